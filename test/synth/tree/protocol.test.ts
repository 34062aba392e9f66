import { join } from 'node:path';
import { Bundle, Job } from 'lakeflow-cdk';
import { PROTOCOL } from '../../../src/synth/tree/protocol';
import { folder, notebook, sales } from '../../support';

/** A construct as a copy of the library with another protocol number, or with none, would make it. */
const withProtocol = (construct, value) => Object.defineProperty(construct, '_protocol', { value });
const REFUSAL = 'was made by another version of lakeflow-cdk';

describe.each([undefined, PROTOCOL - 1, PROTOCOL + 1])('with a copy whose protocol is %s', (protocol) => {
  test('nothing can be added to its bundle', () => {
    expect(() => new Job(withProtocol(new Bundle('b'), protocol), 'j')).toThrow(`'b' ${REFUSAL}`);
  });

  test('a bundle that holds one of its constructs is refused', () => {
    const { bundle, job } = sales();
    withProtocol(notebook(job, 'theirs'), protocol);
    expect(() => bundle.validate()).toThrow(`'sales/orders/theirs' ${REFUSAL}`);
  });
});

test('a bundle is not written into an installed package', () => {
  expect(() => new Bundle('b', { outdir: join(folder(), 'node_modules/p') })).toThrow('node_modules');
  expect(() => new Bundle('b', { outdir: join(folder(), 'node_modules/.pnpm/p@1/node_modules/p') })).toThrow(
    'node_modules',
  );
  const cache = join(folder(), 'node_modules/.cache/b');
  expect(new Bundle('b', { outdir: cache }).outdir).toBe(cache);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLE_BUNDLES } from '../scripts/examples';
import { withApp } from '../src/model/write/generated-files';
import { run } from './support';

describe.each(EXAMPLE_BUNDLES.filter(({ isApp }) => isApp).map(({ name, root }) => [name, root]))('%s', (_, root) => {
  // Each is built in its own test, apart from the others, as the command builds it.
  const load = () => require(join(root, 'bundle.ts')).default;

  test('has no findings, and renders its snapshot', () => {
    expect(load().validate()).toEqual([]);
    expect(load().render()['databricks.yml']).toMatchSnapshot();
  });

  test('has its output committed, which has no findings as YAML either', async () => {
    for (const [path, text] of Object.entries(load().render()))
      expect(withApp(readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n'), undefined)).toBe(text);
    expect(await run(root, ['validate', 'databricks.yml'])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});

import fc from 'fast-check';
import { parseYaml } from '../../../../src/model/read/yaml/parse-yaml';
import { Unreadable } from '../../../../src/model/read/yaml/text';
import { YAML_TEXTS } from '../../../conformance/yaml-texts';

/** All that reading gets from a text: nodes with their offsets, and comments; or else the mistake and its place. */
function parsed(text: string, batchSize?: number) {
  try {
    const { documents, comments } = parseYaml(text, batchSize);
    return { documents, comments };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { mistake: error.message, hint: error.hint, span: error.span };
  }
}

/** Expects the same of a text in the smallest batches as in none, and gives that. */
function expectSameInBatches(text: string) {
  const whole = parsed(text, Infinity);
  for (const size of [1, 2]) expect(JSON.stringify(parsed(text, size))).toBe(JSON.stringify(whole));
  return whole;
}

const indented = (text: string): string => text.replaceAll('\n', '\n  ');

const inline = fc.constantFrom(
  ...['', 'a', '1', 'one\n two', '"b"', '"b\\\'\nc"', "'d'", '&x e', '*x', '!!str 2', '!f g', 'h # beside'],
  ...['[]', '[a, b: c, d]', '{a: 1, b, c: [2]}', '[a,\n# inside\nb]', '{a: 1} # beside', '|\n text\n', '>+\n a\n b\n'],
);
const gap = fc.constantFrom('', '', '', '', '\n', '# above\n', '    # deeper\n', '\n# apart\n\n');
const key = fc.constantFrom('k:', 'name:', '"q":', '<<:', '&k k:', '? k\n:');
const props = fc.constantFrom('', '', '', '&x', '!!map', '# after the key');

/** A block of up to 7 entries, with blocks in it down to `depth`. */
function block(depth: number): fc.Arbitrary<string> {
  const nested = depth ? [fc.tuple(props, block(depth - 1)).map((parts) => parts.join('\n'))] : [];
  const entries = (start: fc.Arbitrary<string>) =>
    fc
      .array(fc.tuple(gap, start, fc.oneof(inline, inline, ...nested)), { minLength: 1, maxLength: 7 })
      .map((all) => all.map(([above, first, value]) => `${above}${first} ${indented(value)}`).join('\n'));
  return fc.oneof(entries(key), entries(fc.constant('-')));
}

const text = fc
  .tuple(
    fc.constantFrom('', '\ufeff', '---\n', '%TAG !! tag:other:\n---\n'),
    block(2),
    fc.constantFrom('', '\n', '\n# last\n', '\n---\na: 1\n'),
  )
  .map((parts) => parts.join(''));

const damage = fc.tuple(
  fc.nat(),
  fc.nat(3),
  fc.constantFrom(
    '',
    ' ',
    '\n',
    '\r\n',
    '\n ',
    '\t',
    ': ',
    '- ',
    '? ',
    '#',
    '\n#\n',
    '"',
    '[',
    ']',
    '[a]: ',
    '&',
    '!e!f ',
  ),
);

function damaged(whole: string, [place, length, put]: [number, number, string]): string {
  const start = place % (whole.length + 1);
  return whole.slice(0, start) + put + whole.slice(start + length);
}

describe('composing long blocks in batches changes nothing', () => {
  test('in random YAML', () => {
    const results = fc.sample(text, { seed: 1, numRuns: 300 }).map(expectSameInBatches);
    expect(results.filter(({ mistake }) => !mistake).length).toBeGreaterThan(200);
  });

  test('in damaged YAML', () => {
    const texts = fc.tuple(text, fc.array(damage, { minLength: 1, maxLength: 3 }));
    const samples = fc.sample(texts, { seed: 2, numRuns: 1000 });
    const results = samples.map(([whole, damages]) => expectSameInBatches(damages.reduce(damaged, whole)));
    expect(new Set(results.map(({ mistake }) => mistake)).size).toBeGreaterThan(15);
  });

  test('in the texts on which readers disagree, with entries after them', () => {
    const more = ['a', 'b', 'c', 'd'].map((name) => `      ${name}: 1\n`).join('');
    for (const files of Object.values(YAML_TEXTS)) expectSameInBatches(files['databricks.yml'] + more);
  });

  test('a key in braces, which would start where its block does, is refused', () => {
    expect(expectSameInBatches('{a: 1}: b\nc: 1\nd: 1\ne: 1\nf: 1\n').mistake).toContain('text follows the }');
  });

  test('at the usual size', () => {
    const long = Array.from({ length: 50 }, (_, index) => `k${index}:\n${'- a\n'.repeat(index)}`).join('');
    expect(parsed(long)).toEqual(parsed(long, Infinity));
  });
});

import { get, getIn } from '../../../../src/base/json';
import { originAt } from '../../../../src/model/origins';
import { readYaml } from '../../../../src/model/read/read-yaml';
import { YAML_TEXTS } from '../../../conformance/yaml-texts';
import { check, resolveYaml } from '../../../support';

/** The fields of the job, as the CLI reads them. */
const READ = {
  'apostrophe with a backslash': { description: "o'clock \\'" },
  'braces not indented': { tags: { a: 'b', c: 'd' } },
  'unquoted text in braces not indented': { tags: { a: 'one two' } },
  'double quotes not indented': { description: 'one two three' },
  'single quotes not indented': { description: "one\nit's" },
  'comment right after a quote': { description: 'one' },
  'comment right after a comma': { tags: { a: 'b', c: 'd' } },
  'comment at the margin in braces': { tags: { a: 'b' } },
  'outdented comment above text': { description: 'two', timeout_seconds: 5 },
  'outdented comment above a block': { description: 'two\n', timeout_seconds: 5 },
  'block mark below its key': { description: 'one two\n' },
  'tab after a colon': { description: 'one' },
  'tab on a deep empty line after text': { description: 'one', timeout_seconds: 5 },
  'tab between comments': { description: 'one' },
  'tab in braces': { tags: { a: 'b' } },
  'tab inside a block': { description: 'one\n\ttwo\n' },
  'version 1.1': { description: 'yes' },
  'key of 1024 characters': { description: 'one' },
  'JSON with tabs': { description: 'café 😀' },
  'JSON with a brace too many': { description: 'one' },
  'block at the end of the file': { description: 'one' },
  'kept block at the end of the file': { description: 'one\n\n' },
  'block of spaces': { description: '  \n' },
  'folded block': { description: 'one two\n\n three\nfour\n' },
  'empty line after a backslash': { description: 'one\ntwo' },
  'next line in quotes': { description: 'one two' },
  'line separator in quotes': { description: 'one\u2028two' },
  'paragraph separator in a block': { description: 'one\u2029two\n' },
  'line separator after text': { description: 'one' },
  'colon before a comma in braces': { tags: { a: 'b:', c: 'd' } },
  'octal with an underscore': { timeout_seconds: 15 },
  'bare tag': { timeout_seconds: 16 },
  'date that does not exist as a key': { tags: { '2023-02-29': 'a' } },
  'date with a tag as a key': { tags: { '2024-02-29': 'a' } },
};

/** The line of the finding, and words from its message or hint. */
const REFUSED = {
  'anchor with a slash': [11, "'&a/b' as the name of an anchor"],
  'anchor with an accent': [11, 'ASCII letters'],
  'question mark in braces': [11, 'an unquoted ?'],
  'colon first in braces': [11, 'starts with :'],
  'colon on the next line in braces': [11, 'on a later line'],
  'colon on the next line': [11, 'not valid YAML'],
  'colon without a key': [12, 'no key before it'],
  'reference in braces': [11, 'an unquoted ${...}'],
  'text after a bracket': [11, 'put it in quotes'],
  'brace never closed': [11, 'never closed'],
  'quote never closed': [11, 'never closed'],
  'quote closed by the next value': [11, 'not closed'],
  'tab on an empty line after text': [12, 'a tab'],
  'tab on an empty line after a quote': [12, 'a tab'],
  'tab before a comment': [12, 'a tab'],
  'tab after a dash': [13, 'a tab'],
  'tab after text in braces': [12, 'a tab'],
  'tab first in a block': [12, 'a tab'],
  'tab after a closing marker': [13, 'a tab'],
  'wide empty line first in a block': [12, 'remove the spaces'],
  'text after a block mark': [11, 'starts a block of text'],
  'version 1.2': [1, '%YAML 1.2'],
  'unknown directive': [1, '%NOTE'],
  'escaped halves': [11, 'write 🍰 itself'],
  'escaped half': [11, 'half of a character'],
  'escaped slash': [11, 'without the backslash'],
  'unknown escape': [11, 'the escape \\d'],
  'JSON with escaped halves': [6, 'ensure_ascii=False'],
  'JSON with an escaped slash': [6, 'without the backslash'],
  'JSON with a tab at its end': [12, 'a tab'],
  'non-character': [11, 'U+FFFF'],
  'line separator in text': [11, 'U+2028'],
  'line separator in a comment': [11, 'U+2028'],
  'key of 1025 characters': [12, '1024 characters'],
  'alias as a key': [12, 'no alias as a key'],
  'merge of an alias of a list': [12, '<< takes'],
  'number with a stray underscore': [11, 'unquoted 2024_01_'],
  'text with the tag of a number': [11, 'as !!int'],
};

describe("the dialect of the CLI's reader", () => {
  test('every text is either read or refused', () => {
    expect(Object.keys({ ...READ, ...REFUSED })).toEqual(Object.keys(YAML_TEXTS));
  });

  test.each(Object.entries(READ))('%s is read', (name, fields) => {
    expect(check(YAML_TEXTS[name]).filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(resolveYaml(YAML_TEXTS[name]).resources.jobs.a).toEqual(expect.objectContaining(fields));
  });

  test.each(Object.entries(REFUSED))('%s is refused', (name, [line, words]) => {
    const findings = check(YAML_TEXTS[name]);
    expect(findings).toMatchObject([{ rule: 'yaml-syntax', severity: 'error', location: { line } }]);
    expect(`${findings[0].message}; ${findings[0].hint}`).toContain(words);
  });

  test('places are those that an editor shows', () => {
    const { value } = readYaml('a:\n  b: ["\\\'\u2028",#c\n{c: 1}]\n  d:\n  |\n   x\n  e: "\n"\n  f: 1\n', 'x');
    const a = get(value, 'a');
    const sites = [originAt(getIn(a, ['b', 1]), 'c'), ...['d', 'e', 'f'].map((key) => originAt(a, key))].map(
      ({ site }) => site,
    );
    expect(sites.map(({ line, column }) => `${line}:${column}`)).toEqual(['3:2', '4:3', '7:3', '9:3']);
  });

  test('a comment counts without a space before it', () => {
    const { acknowledgements } = readYaml('a: 1\nb: "c"# lakeflow-cdk acknowledge some-rule: why\n', 'x');
    expect(acknowledgements).toMatchObject([{ rule: 'some-rule', reach: { lines: [2, 2] } }]);
  });

  test('of two mistakes, the earlier is reported', () => {
    expect(check('bundle:\n  name: b: c\n  uuid: &a.b u\n')).toMatchObject([{ location: { line: 2 } }]);
  });

  test('a later document may hold what the CLI would refuse in the first', () => {
    expect(readYaml('a: 1\n---\nb: 2\nc: 3\nd: &e.f [?]\n', 'x').findings).toMatchObject([
      { rule: 'ignored-yaml-document' },
    ]);
  });
});

import { githubReport } from '../../src/report/ci';
import { check } from '../support';

/** The text that the only finding about a file marks. */
function marked(text) {
  const [{ location }, ...others] = check(text);
  expect(others).toEqual([]);
  const lines = text.split(/\r?\n/).slice(location.line - 1, location.endLine);
  return lines
    .map((line, index) => line.slice(0, index === lines.length - 1 ? location.endColumn - 1 : undefined))
    .join('\n')
    .slice(location.column - 1);
}

const BUNDLE = 'bundle:\n  name: b\n';
const withTask = (task) => `${BUNDLE}resources:\n  jobs:\n    j:\n      name: j\n      tasks:\n        - ${task}\n`;

describe.each(['\n', '\r\n'])('with the line end %j, a finding marks', (end) => {
  test.each([
    ['a key with its value, and not its comment', `${BUNDLE}  odd: value # why\n`, 'odd: value'],
    ['the quotes of a value', `${BUNDLE}  odd: "a b"\n`, 'odd: "a b"'],
    ['a list on one line', `${BUNDLE}  odd: [a, b]\n`, 'odd: [a, b]'],
    ['all lines of a text', `${BUNDLE}  odd: |\n    a\n    b\n\n  uuid: u\n`, 'odd: |\n    a\n    b'],
    ['the first line of a block', `${BUNDLE}  odd:\n    a: 1\n    b: 2\n`, 'odd:'],
    ['the first line of an item', withTask('task_key: a\n          max_retries: 1'), 'task_key: a'],
    ['a key without a value', `${BUNDLE}  uuid:\n\n`, 'uuid'],
    ['an alias, and not its anchor', 'bundle:\n  name: &n b\n  odd: *n\n', 'odd: *n'],
    ['a whole comment', `${BUNDLE}# lakeflow-cdk acknowledge odd: why\n`, '# lakeflow-cdk acknowledge odd: why'],
    ['the rest of the line of a syntax error', `${BUNDLE}  uuid: @a b\n`, '@a b'],
  ])('%s', (_, text, expected) => expect(marked(text.replaceAll('\n', end))).toBe(expected));
});

test('an annotation of several lines has no columns, which GitHub would refuse', () => {
  const annotation = githubReport(check(`${BUNDLE}  odd: |\n    a\n`), () => 'f');
  expect(annotation).toMatch(/^::\w+ file=f,line=3,endLine=4,title=/);
});

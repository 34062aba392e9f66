import { reliabilityRules } from 'lakeflow-cdk';
import { CATALOGUE } from '../../src/rules/catalogue';
import { check, rulesOf, sales } from '../support';
import { APP_CASES } from './app-cases';
import { CASES, RELIABILITY_CASES } from './cases';

const said = ({ message, hint }) => `${message}; ${hint}`;

test('every rule has a case', () => {
  expect(Object.keys({ ...CASES, ...RELIABILITY_CASES, ...APP_CASES }).sort()).toEqual([...CATALOGUE.keys()].sort());
});

describe.each([
  ...Object.entries(CASES).map(([id, cases]) => [id, cases, {}]),
  ...Object.entries(RELIABILITY_CASES).map(([id, cases]) => [id, cases, { rules: reliabilityRules }]),
])('%s', (id, cases, options) => {
  test.each(cases)('gives one %s that says %s, and none for a near miss', (severity, text, wrong, right) => {
    const found = check(wrong, options);
    expect(found).toMatchObject([{ rule: id, severity, location: { line: expect.any(Number) } }]);
    expect(said(found[0])).toContain(text);
    expect(check(right, options)).toEqual([]);
  });
});

test.each(Object.entries(APP_CASES))('%s is reported for an app, and not for a near miss', (id, [text, build]) => {
  const [wrong, right] = [true, false].map((isWrong) => {
    const app = sales();
    build(app, isWrong);
    return app.bundle.validate();
  });
  expect(wrong).toMatchObject([{ rule: id, severity: 'error', location: { file: expect.stringMatching(/^test\//) } }]);
  expect(said(wrong[0])).toContain(text);
  expect(right).toEqual([]);
});

test('a value that is only known at deploy time is not judged, wherever it stands', () => {
  const correct = Object.values(CASES)
    .flat()
    .map(([, , , right]) => right)
    .map((input) => (input['databricks.yml'] ? input : { 'databricks.yml': input }))
    .filter(({ 'databricks.yml': root }) => root.resources?.jobs?.j && !root.variables && !root.targets)
    .filter((files) => JSON.stringify(files).length < 1000);
  const places = (value, path) =>
    typeof value === 'object' && value
      ? [path, ...Object.keys(value).flatMap((key) => places(value[key], [...path, key]))]
      : value === undefined
        ? []
        : [path];
  const seen = new Set();
  const judged = [];
  for (const { 'databricks.yml': input, ...others } of correct) {
    for (const path of places(input.resources.jobs.j, []).slice(1)) {
      const changed = JSON.parse(JSON.stringify({ ...input, variables: { later: {} } }));
      path.slice(0, -1).reduce((value, key) => value[key], changed.resources.jobs.j)[path.at(-1)] = '${var.later}';
      const text = JSON.stringify(changed);
      const found = seen.has(text) ? [] : check({ 'databricks.yml': changed, ...others });
      judged.push(...rulesOf(found).map((rule) => `${rule} at ${path.join('.')}`));
      seen.add(text);
    }
  }
  expect([...new Set(judged)]).toEqual([]);
  expect(seen.size).toBeGreaterThan(500);
});

import fc from 'fast-check';
import { githubReport, sarifReport } from '../../src/report/ci';
import { CATALOGUE } from '../../src/rules/catalogue';
import { folder, runHere } from '../support';

const finding = (rule, message = 'wrong', more = {}) => ({
  rule,
  severity: 'error',
  message,
  path: '',
  targets: [],
  ...more,
});
const sarifOf = (diagnostics, extraRules = []) =>
  JSON.parse(sarifReport(diagnostics, { extraRules, fromRepository: String, sourceFile: 'a.yml', version: '1' }))
    .runs[0];
const textsOf = (parts) => fc.array(fc.constantFrom(...parts), { minLength: 1 }).map((all) => all.join(''));

/** What a viewer shows for a message without arguments. It throws at a brace that is not doubled. */
const shown = ({ text }) =>
  text.replace(/\{\{|\}\}|[{}]/g, (found) => {
    if (found.length === 1) throw new Error(`a single brace in ${text}`);
    return found[0];
  });

describe('SARIF', () => {
  test('shows a run value as it was written', async () => {
    const task = { task_key: 't', notebook_task: { notebook_path: '/a', base_parameters: { run: '{{job.runid}}' } } };
    const root = folder({
      'databricks.yml': { bundle: { name: 'b' }, resources: { jobs: { j: { name: 'j', tasks: [task] } } } },
    });
    const [{ message }] = JSON.parse((await runHere(['validate', root, '--format', 'sarif'])).stdout).runs[0].results;
    expect(message.text).toContain('{{{{job.runid}}}}');
  });

  test("makes neither a placeholder nor a link of a message, or of a team's summary and fix", () => {
    fc.assert(
      fc.property(textsOf(['{', '}', '{0}', '[', ']', '(', ')', '\\', '[a](https://example.com)', 'a']), (text) => {
        const { tool, results } = sarifOf(
          [finding('own', text)],
          [{ id: 'own', severity: 'error', summary: text, fix: text }],
        );
        const [{ shortDescription, fullDescription, help }] = tool.driver.rules;
        for (const message of [results[0].message, shortDescription, fullDescription, help]) {
          expect(message.text).not.toContain('](');
          expect(shown(message).replaceAll('] (', '](')).toBe(text);
        }
      }),
      { seed: 23, numRuns: 200 },
    );
  });

  test("describes every rule, and a team's that has only an id", () => {
    const own = [
      { id: 'bare', severity: 'error' },
      { id: 'empty', severity: 'error', summary: '', fix: '' },
    ];
    const ids = [...CATALOGUE.keys(), 'bare', 'empty'];
    const { rules } = sarifOf(
      ids.map((id) => finding(id)),
      own,
    ).tool.driver;
    expect(rules.map(({ id }) => id)).toEqual(ids);
    // GitHub takes up to 1,024 characters.
    for (const { shortDescription, fullDescription, help } of rules)
      for (const message of [shortDescription, fullDescription, help]) expect(shown(message)).toMatch(/^.{1,1024}$/s);
  });
});

test('an annotation is one command, from which the runner gets back the message and the file', () => {
  const decoded = (text, codes) => text.replace(codes, decodeURIComponent);
  const text = textsOf(['\n', '\r', '%', '%0A', '%25', '::', '::error::', ',', 'line=9', '##[error]', 'a']);
  fc.assert(
    fc.property(text, text, (message, file) => {
      const line = githubReport([finding('own', message, { location: { file, line: 1 } })], String);
      const [, given, data] = /^::error file=([^:,\r\n]*),line=1,title=own::([^\r\n]*)\n$/.exec(line) ?? [];
      expect([decoded(given, /%(?:0D|0A|25|3A|2C)/g), decoded(data, /%(?:0D|0A|25)/g)]).toEqual([file, message]);
    }),
    { seed: 23, numRuns: 200 },
  );
});

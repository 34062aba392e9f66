import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { job, many, nb } from '../rules/cases/builders';
import { BIN, folder, runHere } from '../support';
import { app } from '../support/apps';

/** The exit status of a command whose reader has left, as `head` and `true` do. */
async function statusWithoutReader(cwd, args) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, 'exit'))[0];
}

test('a reader that leaves early changes no exit status', async () => {
  const broken = folder({ 'databricks.yml': job({ tasks: many(400, (index) => nb(`bad key ${index}`)) }) });
  const stale = folder({ 'bundle.ts': app('') });
  expect(await statusWithoutReader(broken, ['validate'])).toBe(1);
  expect(await statusWithoutReader(stale, ['synth', '--check'])).toBe(1);
  expect(await statusWithoutReader(stale, ['resolve'])).toBe(0);
});

test.each([['resources: {}\n'], [''], ['# nothing yet\n']])('every SARIF result has a location: %j', async (text) => {
  const root = folder({ 'databricks.yml': text });
  const { stdout } = await runHere(['validate', root, '--format', 'sarif'], { GITHUB_WORKSPACE: root });
  expect(JSON.parse(stdout).runs[0].results).toMatchObject([
    { locations: [{ physicalLocation: { artifactLocation: { uri: 'databricks.yml' }, region: { startLine: 1 } } }] },
  ]);
});

test('annotations hold no control character', async () => {
  const root = folder({
    'databricks.yml': job({ tasks: [nb('a\u001b[2J\u0007\u2028b', { notebook_task: { notebook_path: '/a' } })] }),
  });
  const { stdout } = await runHere(['validate', root, '--format', 'github']);
  expect(stdout).toContain('a\\u001b[2J\\u0007\\u2028b');
  expect(stdout.trimEnd()).not.toMatch(/[\p{Cc}\u2028]/u);
});

test('a finding in YAML has its start and its end, in each format', async () => {
  const root = folder({ 'databricks.yml': 'bundle: {name: b, nmae: c}\n' });
  const output = async (format) => (await runHere(['validate', root, '--format', format])).stdout;
  expect(JSON.parse(await output('json')).diagnostics[0].location).toMatchObject({
    line: 1,
    column: 19,
    endLine: 1,
    endColumn: 26,
  });
  expect(await output('text')).toContain('databricks.yml:1:19)');
  expect(await output('github')).toContain('line=1,col=19,endLine=1,endColumn=26,');
  expect(await output('sarif')).toMatch(/"startColumn": 19,\s+"endLine": 1,\s+"endColumn": 26/);
});

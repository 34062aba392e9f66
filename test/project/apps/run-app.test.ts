import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, folder, run, runProcess, transformApps } from '../../support';
import { app } from '../../support/apps';

const HELPERS = `const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const addLate = () => new NotebookTask(new Job(bundle, 'late'), 'a', { notebookPath: '/a' });`;

/** Synthesizes an app whose own code is on line 5. */
function synth(code, end?, args = [], seconds = '1') {
  const root = folder({ 'bundle.ts': app(`${HELPERS}\n${code}`, end) });
  // With a shorter wait, the time that the compiler takes to load is part of the test.
  if (seconds === '1') transformApps(root);
  const env = { ...process.env, LAKEFLOW_CDK_WAIT_SECONDS: seconds };
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'synth', ...args], {
    cwd: root,
    env,
    encoding: 'utf8',
    timeout: 30_000,
  });
  const file = join(root, 'databricks.yml');
  return { status, stderr, written: existsSync(file) ? readFileSync(file, 'utf8') : undefined };
}

test.each([
  ['an await in main()', 'async function main() { await sleep(50); addLate(); } main();'],
  ['a sleep past the limit', 'async function main() { await sleep(1300); addLate(); } main();'],
  ['synth() after an await', 'sleep(20).then(() => { addLate(); bundle.synth(); });', ''],
  ['a callback', "require('node:fs').readFile(__filename, () => setTimeout(addLate, 50));"],
  [
    'a poll',
    'let n = 0; new Promise((done) => { const t = setInterval(() => ++n > 3 && done(clearInterval(t)), 30); }).then(addLate);',
  ],
  ['a promise as the export', '', 'export default sleep(20).then(() => (addLate(), bundle));'],
  ['a list of promises', '', 'export default [sleep(20).then(() => (addLate(), bundle))];'],
  ['an async function as the export', '', 'export default async () => { await sleep(20); addLate(); return bundle; };'],
  [
    'an exported function that the app has called',
    'function build() { addLate(); return bundle; } build().synth();',
    'export default build;',
  ],
  ['an interval that clears itself', 'const t = setInterval(() => addLate(clearInterval(t)), 100);'],
  ['lists inside the list', '', 'export default [false, sleep(20).then(() => (addLate(), [bundle]))];'],
  ['the loser of a race', 'Promise.race([sleep(5), new Promise(() => {}).then(() => 1)]).then(addLate);'],
  [
    'work that takes longer than the limit',
    "for (const end = Date.now() + 1300; Date.now() < end; ); require('node:fs').readFile(__filename, addLate);",
  ],
])('the command waits for an app with %s', (_, code, end = undefined) => {
  expect(synth(code, end)).toEqual({ status: 0, stderr: '', written: expect.stringContaining('late:') });
});

test.each([
  ['setTimeout(addLate, 60_000);'],
  ['setInterval(() => {}, 100);'],
  ['(function beat() { setTimeout(beat, 100); })();'],
  ["require('node:net').createServer().listen(0, '127.0.0.1');"],
])('an app that does not end fails, unless it has called synth(): %s', (code) => {
  const open = expect.stringContaining('has left a timer, a connection, a server or a process open');
  expect(synth(code, undefined, [], '0.3')).toEqual({ status: 1, stderr: open, written: undefined });
  expect(synth(code, 'bundle.synth();', [], '0.3')).toEqual({ status: 0, stderr: open, written: expect.any(String) });
});

test('an await that only an interval keeps alive fails in the end', () => {
  expect(synth('setInterval(() => {}, 50); await new Promise(() => {});', undefined, [], '0.05')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('never finishes: it waits at bundle.ts:5'),
  });
});

test.each([
  ['process.exit(0);', /process\.exit\(\).*\n {2}at bundle\.ts:5/],
  ['sleep(10).then(() => process.exit());', /process\.exit\(\)/],
  ['job.adjust(() => process.exit(0));', /process\.exit\(\)/],
  ['await new Promise(() => {});', /never finishes: it waits at bundle\.ts:5/],
  ['(async () => { await new Promise(() => {}); addLate(); })();', /never finishes: it waits at bundle\.ts:5/],
  [
    "(async () => { await sleep(10); throw new Error('no list of tables'); })();",
    /no list of tables\n {2}at bundle\.ts:5/,
  ],
  ["setTimeout(() => { throw new Error('no list of tables'); }, 10);", /no list of tables\n {2}at bundle\.ts:5/],
  ["Promise.reject('plain text');", /plain text/],
  ['sleep(10).then(() => { process.exitCode = 3; });', /set the exit status 3/],
])('an app that does not finish well fails, and nothing is written: %s', (code, message) => {
  const { status, stderr, written } = synth(code);
  expect({ status, written }).toEqual({ status: 1, written: undefined });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\/lib\/|node:internal/);
});

test('a list with something other than bundles is refused', () => {
  expect(synth('', 'export default [bundle, () => bundle];')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('which is no bundle'),
  });
});

test('an export that never settles does not pass the check', () => {
  expect(synth('', 'export default new Promise(() => {});', ['--check'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('never finishes'),
  });
});

test.each([
  ["Promise.resolve().then(() => report('no'))"],
  ["require('node:fs').readFile(__filename, () => report('no'))"],
])('a rule that reports after it has returned fails the command: %s', (late) => {
  const code = `bundle.addRules({ id: 'late', severity: 'error', check({ report }) { ${late}; } });`;
  expect(synth(code)).toEqual({
    status: 1,
    stderr: expect.stringContaining("'late' reported after"),
    written: undefined,
  });
});

test.each([
  [
    'a wait that is left after synth()',
    'new Promise(() => {}).then(addLate); bundle.synth();',
    '',
    'waits at bundle.ts:5',
  ],
  ['an item that is no bundle', '', 'export default [bundle, sleep(1)];', 'holds undefined, which is no bundle'],
])('%s is a warning', (_, code, end, text) => {
  expect(synth(code, end)).toMatchObject({ status: 0, stderr: expect.stringContaining(text) });
});

test.each([['{ "extends": "@tsconfig/none/tsconfig.json" }'], ['{ "extends": "./tsconfig.json" }']])(
  'a tsconfig.json that cannot be read is named, and stops nothing: %s',
  async (text) => {
    const root = folder({ 'tsconfig.json': text, 'app/bundle.ts': app('') });
    expect(await run(join(root, 'app'), ['validate'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('../tsconfig.json or a file that it extends cannot be read'),
    });
  },
);

test('one command can run two apps', () => {
  const root = folder({ 'a.ts': app(''), 'b.ts': app('', 'export default async () => bundle;') });
  expect(runProcess(root, ['diff', 'a.ts', 'b.ts'])).toEqual({ status: 0, stdout: 'no changes\n', stderr: '' });
});

test('two apps that each hand over two bundles can be compared, and one with itself', () => {
  const text = app("bundle.synth(); new Bundle('other', { outdir: 'other' }).synth();", '');
  const root = folder({ 'a.ts': text, 'b.ts': text });
  for (const other of ['a.ts', 'b.ts'])
    expect(runProcess(root, ['diff', 'a.ts', other])).toMatchObject({ status: 0, stdout: 'no changes\n' });
});

test('a finding has its line in a folder with brackets in its name', async () => {
  const root = folder({ 'copy (1)/bundle.ts': app("job.addOverride('max_concurrent_runs', 5000);") });
  expect((await run(root, ['validate', 'copy (1)'])).stdout).toContain('(copy (1)/bundle.ts:3)');
});

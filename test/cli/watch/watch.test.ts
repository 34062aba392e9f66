import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { WATCH_LINES } from '../../../src/cli/watch/lines';
import { BIN, folder, NOTEBOOK, run, writeFiles } from '../../support';
import { app } from '../../support/project';

const running = [];
afterEach(() => {
  for (const child of running.splice(0)) child.kill();
});

/** Starts a watch. The result saves some files, as an editor does that renames, and gives what the next run prints. */
function watching(root, ...args) {
  // One pipe for both streams keeps them in order.
  const child = spawn('sh', ['-c', 'exec "$@" 2>&1', 'sh', process.execPath, BIN, ...args, '--watch'], { cwd: root });
  running.push(child);
  let printed = '';
  child.stdout.on('data', (text) => {
    printed += text;
  });
  const save = async (files = {}) => {
    for (const [path, text] of Object.entries(files)) {
      if (text === undefined) rmSync(join(root, path));
      else renameSync(join(writeFiles(root, { [`${path}.tmp`]: text }), `${path}.tmp`), join(root, path));
    }
    const round = new RegExp(`^${WATCH_LINES.start}\n(.*?)${WATCH_LINES.end}.*?\n`, 's');
    while (!round.test(printed)) await once(child.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const [whole, answer] = round.exec(printed);
    printed = printed.slice(whole.length);
    return answer;
  };
  return Object.assign(save, { unread: () => printed });
}

const job = (path) => ({
  resources: { jobs: { j: { tasks: [{ task_key: 't', notebook_task: { notebook_path: path } }] } } },
});

test('it follows YAML, new files and the code of tasks, and survives a broken file', async () => {
  const root = folder({
    'databricks.yml': 'bundle: { name: b }\ninclude: [r/*.yml]\n',
    'n.py': `${NOTEBOOK}# MAGIC %run ./lib/shared\n`,
    'lib/shared.py': NOTEBOOK,
  });
  const save = watching(root, 'validate');
  expect(await save()).toBe('');
  expect(await save({ 'r/j.yml': job('../m.py') })).toContain('missing-file');
  expect(await save({ 'm.py': NOTEBOOK })).toBe('');
  expect(await save({ 'r/j.yml': 'a: [' })).toContain('yaml-syntax');
  expect(await save({ 'r/j.yml': job('../n.py') })).toBe('');
  expect(await save({ 'lib/shared.py': `${NOTEBOOK}dbutils.widgets.get("day")\n` })).toContain("'day'");
  expect(await save({ 'databricks.yml': undefined })).toContain('error');
  expect(await save({ 'databricks.yml': 'bundle: { name: b }\n' })).toContain('include-misses-files');
});

test("it follows an app's imports and what the app reads, and does not answer its own writes", async () => {
  const body = "for (const key of keys) new cdk.NotebookTask(new cdk.Job(bundle, key), 't', { notebookPath: '/n' });";
  const reading =
    "import { readFileSync } from 'node:fs';\nexport const keys = readFileSync('keys.txt', 'utf8').split(' ');";
  const root = folder({
    'bundle.ts': `import { keys } from './lib/keys';\n${app('b', body)}`,
    'lib/keys.ts': reading,
    'keys.txt': 'a',
  });
  const save = watching(root, 'synth');
  expect(await save()).toBe('wrote databricks.yml\n');
  expect(await save({ 'keys.txt': 'a other' })).toBe('wrote databricks.yml\n');
  expect(readFileSync(join(root, 'databricks.yml'), 'utf8')).toContain('other:');
  expect(await save({ 'lib/keys.ts': 'export const keys = [' })).toContain('lib/keys.ts:1');
  expect(await save({ 'lib/keys.ts': 'process.exit(3);' })).toContain('process.exit()');
  expect(await save({ 'lib/keys.ts': "export const keys = ['a', 'other'];" })).toBe('up to date\n');
  await setTimeout(300);
  expect(save.unread()).toBe('');
});

test('a module of rules is loaded afresh for each run', async () => {
  const rule = (words) =>
    `let runs = 0;\nexport default { id: 'mine', severity: 'warning', checkBundle: ({ report }) => report('${words} ' + ++runs) };`;
  const root = folder({
    'databricks.yml': 'bundle: { name: b }\n',
    'lakeflow-cdk.yml': 'version: 1\nrules: [./rule.mjs]\n',
    'rule.mjs': rule('first'),
  });
  const save = watching(root, 'validate');
  expect(await save()).toContain('first 1');
  expect(await save({ 'rule.mjs': rule('second') })).toContain('second 1');
  expect(await save({ 'databricks.yml': 'bundle: { name: c }\n' })).toContain('second 1');
});

test('wrong usage ends it', async () => {
  const root = folder({ 'databricks.yml': 'bundle: { name: b }\n' });
  expect((await run(root, ['validate', '--watch', '--fix'])).status).toBe(2);
  const child = spawn(process.execPath, [BIN, 'validate', '--watch', '--target', 'nowhere'], {
    cwd: root,
    stdio: 'ignore',
  });
  expect((await once(child, 'exit'))[0]).toBe(2);
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { folder, NOTEBOOK, run, writeFiles } from '../../support';
import { app, committed, findings } from '../../support/project';

const HEAD = 'bundle: { name: b }\ninclude: ["*/*.yml"]\n';
const job = (key, recipients = ['nobody'], path = '/n') =>
  `    ${key}:\n      tasks: [{ task_key: t, notebook_task: { notebook_path: ${path} } }]\n      email_notifications:\n        on_start:\n${recipients.map((one) => `          - ${one}\n`).join('')}`;
const jobs = (...all) => `resources:\n  jobs:\n${all.join('')}`;
const since = (before, after) => findings(writeFiles(committed(folder(before)), after), '--git', 'HEAD');
const root = (...all) => ({ 'databricks.yml': HEAD + jobs(...all) });

test('old warnings pass --strict, and a new one does not', async () => {
  const at = committed(folder(root(job('a'))));
  expect((await run(at, ['validate', '--strict'])).status).toBe(1);
  expect(await run(at, ['validate', '--strict', '--git', 'HEAD'])).toEqual({ status: 0, stdout: '', stderr: '' });
  writeFiles(at, root(job('b'), job('a')));
  expect(await findings(at, '--git', 'HEAD')).toEqual(['invalid-recipient databricks.yml:9']);
  for (const format of ['text', 'github', 'sarif'])
    expect((await run(at, ['validate', '--strict', '--git', 'HEAD', '--format', format])).status).toBe(1);
});

test('a finding that has moved to another line, place in a list or file is not new', async () => {
  const moved = {
    'databricks.yml': HEAD,
    'r/a.yml': `\n\n${jobs(job('a', ['a@example.com', 'nobody'], '../src/gone.py'))}`,
  };
  expect(await since(root(job('a', ['nobody'], './src/gone.py')), moved)).toEqual([]);
});

test('a second of its kind is new, and so is one that takes the place of another', async () => {
  expect(await since(root(job('a')), root(job('a', ['nobody', 'nobody'])))).toHaveLength(1);
  expect(await since(root(job('a')), root(job('a', ['somebody'])))).toHaveLength(1);
  expect(
    await since(root(job('a'), job('b', ['b@example.com'])), root(job('a', ['a@example.com']), job('b'))),
  ).toHaveLength(1);
});

test('a path that is changed to another wrong one is new', async () => {
  const running = (path) => root(job('a', ['a@example.com'], path));
  expect(await since(running('./old/x.py'), running('./typo/x.py'))).toHaveLength(1);
});

test('what an app says of a target today is not taken to have held before', async () => {
  const tables = JSON.stringify(Array.from({ length: 12 }, (_, index) => `c.s.t${index}`));
  const body = (has) =>
    `new cdk.Target(bundle, 't', { fileEvents: ${has} }); const j = new cdk.Job(bundle, 'j'); new cdk.NotebookTask(j, 't', { notebookPath: '/n' }); new cdk.TableUpdateTrigger(j, 's', { tableNames: ${tables} });`;
  const at = folder({ 'bundle.ts': app('b', body(true)) });
  await run(at, ['synth']);
  writeFiles(committed(at), { 'bundle.ts': app('b', body(false)) });
  expect(await findings(at, '--git', 'HEAD')).toEqual(['too-many-tables bundle.ts:3']);
});

test('a finding is new in a new target', async () => {
  const inTargets = (names) => ({ 'databricks.yml': `${HEAD}targets: { ${names} }\n${jobs(job('a'))}` });
  expect(await since(inTargets('dev: {}'), inTargets('dev: {}, qa: {}'))).toHaveLength(1);
});

test('an edit to code alone counts, also in a notebook that an unchanged one runs', async () => {
  const reading = (...names) => names.map((name) => `dbutils.widgets.get("${name}")\n`).join('');
  const before = {
    ...root(job('a', ['a@example.com'], './n.py')),
    'n.py': `${NOTEBOOK}# MAGIC %run ./shared\n`,
    'shared.py': NOTEBOOK + reading('old'),
  };
  expect(await since(before, { 'shared.py': `${NOTEBOOK}\n\n${reading('old')}` })).toEqual([]);
  expect(await since(before, { 'shared.py': NOTEBOOK + reading('new', 'old') })).toEqual([
    expect.stringMatching(/^parameter-not-supplied/),
  ]);
});

test('a file that cannot be read is reported, however old that is', async () => {
  expect(await since({ ...root(job('a')), 'r/b.yml': 'a: [' }, {})).toContain('yaml-syntax r/b.yml:1');
});

test('where the revision cannot be read, or lacks the bundle, every finding is new', async () => {
  const at = committed(folder({ ...root(job('a')), 'r/b.yml': 'a: [' }));
  rmSync(join(at, 'r/b.yml'));
  expect(await run(at, ['validate', '--strict', '--git', 'HEAD'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('each finding in b counts as new'),
  });
  expect(await since({ 'other.txt': '' }, root(job('a')))).toHaveLength(1);
  expect((await run(at, ['validate', '--git', 'nowhere'])).status).toBe(2);
});

test('a deadline that the change adds is new, and a rule that it turns on has only old findings', async () => {
  const writer = `    # lakeflow-cdk writes c.s.t\n    a:\n      schedule: { quartz_cron_expression: "0 0 8 * * ?", timezone_id: UTC }\n      tasks: [{ task_key: t, notebook_task: { notebook_path: /n } }]\n`;
  const config =
    'version: 1\nrules: [reliability]\ndeadlines: [{ tables: [c.s.t], cron: "0 0 7 * * ?", timezone: UTC, maxAge: 1h }]\n';
  const before = root(writer);
  expect(await since(before, { 'lakeflow-cdk.yml': config })).toEqual(['deadline-missed lakeflow-cdk.yml:3']);
  expect(await since({ ...before, 'lakeflow-cdk.yml': config }, {})).toEqual([]);
});

test('an app is compared with the files that it has generated, and its own rules have no earlier findings', async () => {
  const warned = (key) =>
    `new cdk.NotebookTask(new cdk.Job(bundle, '${key}', { emailNotifications: { onStart: ['nobody'] } }), 't', { notebookPath: '/n' });\n`;
  const at = folder({ 'bundle.ts': app('b', warned('a')) });
  await run(at, ['synth']);
  committed(at);
  const rule = "bundle.addRules({ id: 'mine', severity: 'warning', checkBundle: ({ report }) => report('no') });";
  writeFiles(at, { 'bundle.ts': app('b', warned('b') + warned('a') + rule) });
  expect(await findings(at, '--git', 'HEAD')).toEqual(['mine bundle.ts:2', 'invalid-recipient bundle.ts:3']);
});

describe('in code', () => {
  const running = (path, ...lines) => ({
    ...root(job('a', ['a@example.com'], `./${path}`)),
    [path]: NOTEBOOK + lines.join('\n'),
  });
  const codeLines = async (before, after) => {
    const at = writeFiles(committed(folder(before)), after);
    const { stdout } = await run(at, ['validate', '--git', 'HEAD', '--format', 'json']);
    return JSON.parse(stdout).diagnostics.map(({ rule, codeLocation }) => `${rule} ${codeLocation.line}`);
  };

  test.each([
    ['caching-on-serverless', "spark.table('a').cache()", "spark.table('b').cache()"],
    ['code-unsupported-on-compute', "spark.table('a').rdd", "spark.table('b').rdd"],
    ['import-fails', 'from .a import b', 'from .c import d'],
  ])('a second %s below an old one is new', async (rule, old, added) => {
    expect(await codeLines(running('n.py', old), running('n.py', old, added))).toEqual([`${rule} 3`]);
    expect(await codeLines(running('n.py', old, added), running('n.py', added))).toEqual([]);
  });

  test('a notebook that is renamed has nothing new', async () => {
    const old = "spark.table('a').cache()";
    expect(await codeLines(running('n.py', old), running('m.py', old))).toEqual([]);
  });
});

test('of the files that `include` leaves out, one more is new, and one fewer is not', async () => {
  const left = (...keys) =>
    Object.fromEntries(keys.map((key) => [`r/s/${key}.yml`, jobs(job(key, ['a@example.com']))]));
  const before = { 'databricks.yml': HEAD, ...left('a', 'b') };
  expect(await since(before, left('c'))).toEqual(['include-misses-files databricks.yml:2']);
  const at = committed(folder(before));
  rmSync(join(at, 'r/s/a.yml'));
  expect(await findings(at, '--git', 'HEAD')).toEqual([]);
});

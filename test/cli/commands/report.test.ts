import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, REPOSITORY, run, runProcess, writeFiles } from '../../support';
import { bundle, committed, DAILY, job, json, onAll, onFiles, PAUSED, runs } from '../../support/project';
import { report } from '../../support/report';

const TWO_TEAMS = join(REPOSITORY, 'examples/two-teams');
const small = (jobs = [job('a', DAILY)], more = '') => folder({ 'databricks.yml': bundle('b', jobs, more) });
const marks = ({ flow }) =>
  Object.fromEntries(flow.nodes.filter((node) => node.marks.length).map((node) => [node.label, node.marks.join(' ')]));

test('a project of an app and YAML gives each job with its triggers, its data and its line', async () => {
  const { overview, jobs, stdout } = await report(TWO_TEAMS);
  expect(stdout).toMatch(/^wrote .*report\.html: 6 jobs in 2 targets, 0 errors, 0 warnings\n$/);
  expect(overview.targets.map(({ name }) => name)).toEqual(['prod', 'dev']);
  expect(jobs.find(({ key }) => key === 'rates')).toMatchObject({
    id: 'ingestion/rates',
    state: 'live',
    tags: ['team: ingestion'],
    triggers: [{ text: 'at 04:00 every day (UTC)' }, { text: 'when reporting/month_end runs it' }],
    location: { file: 'ingestion/bundle.ts', line: 26 },
  });
  expect(jobs.find(({ key }) => key === 'month_end')).toMatchObject({
    location: { file: 'reporting/databricks.yml', line: 46 },
    tasks: [{ key: 'close', compute: 'serverless', after: [{ key: 'rates' }] }, { kind: 'job ingestion/rates' }],
  });
  expect(overview.targets[1].jobs.map(({ state }) => state)).toEqual(Array(6).fill('paused'));
});

test('the same project gives the same file wherever it lies', async () => {
  const copy = folder();
  cpSync(TWO_TEAMS, copy, { recursive: true });
  expect((await report(copy)).html).toBe((await report(TWO_TEAMS)).html);
});

test('one bundle of a project has its own jobs, and the flow of all', async () => {
  const { overview, jobs, flow } = await report(TWO_TEAMS, ['--bundle', 'reporting', '-t', 'prod']);
  expect([overview.bundles, overview.targets.length, jobs.length]).toEqual([['reporting'], 1, 3]);
  expect(flow.nodes.filter(({ kind }) => kind === 'job')).toHaveLength(6);
});

test('the findings are those of validate, and a job has its own share of one that is folded', async () => {
  const { overview, jobs } = await report(TWO_TEAMS, ['--rules', 'reliability', '-t', 'prod']);
  const { diagnostics } = await json(TWO_TEAMS, 'validate', '--rules', 'reliability', '-t', 'prod');
  expect(overview.targets[0].findings).toEqual(diagnostics);
  expect(jobs.flatMap(({ findings }) => findings)).toHaveLength(
    diagnostics.reduce((sum, { count = 1 }) => sum + count, 0),
  );

  const loop = `import { Bundle, Job, NotebookTask, Schedule } from 'lakeflow-cdk';
const bundle = new Bundle('b');
for (let n = 0; n < 8; n++) {
  const job = new Job(bundle, 'j' + n);
  new NotebookTask(job, 't', { notebookPath: '/n' });
  new Schedule(job, 's', { cron: n + ' 6 * * *', timezone: 'UTC' });
}
export default bundle;`;
  const fleet = await report(folder({ 'bundle.ts': loop }));
  expect(fleet.findings).toMatchObject([{ rule: 'invalid-cron', count: 8 }]);
  expect(fleet.jobs[7].findings).toMatchObject([{ message: expect.stringContaining("'7 6 * * *'"), path: 'b/j7/s' }]);
  expect(fleet.stdout).toContain('1 error');
});

test('the flow marks what is paused, starved, unknown, by hand, unwritten and from outside', async () => {
  const root = small([
    job('off', PAUSED, { writes: 'c.s.a' }),
    job('waits', onAll('c.s.a')),
    job('blind', DAILY, { writes: null }),
    job('manual', '', { reads: 'vendor.s.t, c.s.read' }),
    job('files', onFiles('/Volumes/c/s/in/')),
    job('orphan', onAll('c.s.nobody')),
  ]);
  expect(
    marks(await report(writeFiles(root, { 'lakeflow-cdk.yml': 'version: 1\nexternal: [/Volumes/c/s/in/, vendor.*]' }))),
  ).toEqual({
    off: 'paused',
    waits: 'starved',
    blind: 'unknown-writes',
    manual: 'by-hand',
    '/Volumes/c/s/in/': 'external',
    'c.s.nobody': 'no-writer',
    'vendor.s.t': 'external',
  });
});

test('a job that an unlinked id may stand for is not marked as started by hand', async () => {
  const { jobs } = await report(small([job('a', DAILY, { task: 'run_job_task: { job_id: 7 }' }), job('b')]));
  expect(jobs[1].state).toBe('no-known-start');
});

test('a task that is disabled runs no job, and whoever hears of one task only is told apart', async () => {
  const call = `${runs('resources.jobs.b.id')}, disabled: true`;
  const task = (key, more = '') => `        - { task_key: ${key}, notebook_task: { notebook_path: /n }${more} }\n`;
  const jobs = [
    job('a', DAILY, { task: call }) + task('u', ', email_notifications: { on_failure: [x@example.com] }') + task('v'),
    job('b'),
  ];
  const [a, b] = (await report(small(jobs))).jobs;
  expect([a.notified, b.triggers, b.state]).toEqual([['x@example.com (only of u)'], [], 'by-hand']);
});

describe('with --git', () => {
  const before = [job('a', DAILY, { writes: 'c.s.t' }), job('b', onAll('c.s.t')), job('c', DAILY)];
  const after = [
    job('b', onAll('c.s.t')),
    job('c', DAILY.replace('6', '7')),
    job('d', '', { task: runs('resources.jobs.c.id') }),
  ];

  test('the changes are those of diff, dangers first, and are marked in the flow', async () => {
    const root = writeFiles(committed(small(before)), { 'databricks.yml': bundle('b', after) });
    const page = await report(root, ['--git', 'HEAD']);
    const messages = ({ changes }) => changes.map(({ danger, message }) => [danger, message]);
    expect(messages(page)).toEqual(messages(await json(root, 'diff', '--git', 'HEAD', '--all')));
    expect(page.changes.map(({ kind }) => kind)).toEqual(['deleted', 'writer-removed', 'trigger-changed', 'added']);
    expect(marks(page)).toEqual({
      a: 'danger removed',
      b: 'danger',
      c: 'changed',
      d: 'added by-hand',
      'c.s.t': 'danger no-writer',
    });
  });

  test('only the bundle that changed is marked, where two have the same keys', async () => {
    const files = { 'x/databricks.yml': bundle('x', before), 'y/databricks.yml': bundle('y', before) };
    const root = writeFiles(committed(folder(files)), { 'y/databricks.yml': bundle('y', after) });
    expect(marks(await report(root, ['--git', 'HEAD']))).toEqual({
      'y/a': 'danger removed',
      'y/c': 'changed',
      'y/d': 'added by-hand',
    });
  });

  test('a job that is renamed or moved is marked under both names', async () => {
    const [old, mover] = [
      job('old', DAILY, { name: 'Load' }),
      job('mover', onFiles('/Volumes/c/s/v/'), { task: 'notebook_task: { notebook_path: /m }' }),
    ];
    const root = committed(
      folder({ 'x/databricks.yml': bundle('x', [old, mover]), 'y/databricks.yml': bundle('y', []) }),
    );
    writeFiles(root, {
      'x/databricks.yml': bundle('x', [old.replace('old', 'new')]),
      'y/databricks.yml': bundle('y', [mover]),
    });
    const page = await report(root, ['--git', 'HEAD']);
    expect(marks(page)).toMatchObject({
      'x/old': 'danger removed',
      'x/new': 'danger changed',
      'x/mover': 'danger removed',
      'y/mover': 'danger changed',
    });
    expect(page.flow.nodes.find(({ label }) => label === 'x/old').bundle).toBe('x');
  });

  test('a target that is gone is still there to show that', async () => {
    const root = committed(small(before, 'targets: { dev: { default: true }, prod: {} }'));
    writeFiles(root, { 'databricks.yml': bundle('b', before, 'targets: { dev: { default: true } }') });
    const gone = (await report(root, ['--git', 'HEAD'])).overview.targets.find(({ name }) => name === 'prod');
    expect(gone).toMatchObject({ jobs: [], changes: [{ kind: 'target-removed', danger: true }] });
  });
});

describe('the file', () => {
  test('replaces an earlier report, even with other line ends, and nothing else', async () => {
    const root = small();
    const out = (path) => run(root, ['report', '--out', path]);
    expect((await out('new/r.html')).status).toBe(0);
    writeFiles(root, { 'new/r.html': readFileSync(join(root, 'new/r.html'), 'utf8').replaceAll('\n', '\r\n') });
    expect((await out('new/r.html')).status).toBe(0);
    expect(await out('databricks.yml')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is not a report'),
    });
    expect(readFileSync(join(root, 'databricks.yml'), 'utf8')).toContain('resources');
    expect(await out('new')).toMatchObject({ status: 2, stderr: 'error: --out takes a file, and new is none\n' });
    expect(await run(root, ['report'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--out report.html'),
    });
  });

  test('is not written for a bundle that cannot be read, or a target that is not there', async () => {
    const root = folder({ 'databricks.yml': 'bundle: { name: [' });
    expect(await run(root, ['report', '--out', 'r.html'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('yaml-syntax'),
    });
    expect(existsSync(join(root, 'r.html'))).toBe(false);
    expect((await run(small(), ['report', '--out', 'r.html', '-t', 'prod'])).status).toBe(2);
  });
});

test.each([['synth', '--check'], ['validate'], ['impact', 'rates', '-t', 'prod'], ['--help']])(
  '%s loads nothing of the report',
  (...args) => {
    const spy = join(
      folder({ 'spy.js': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));" }),
      'spy.js',
    );
    const { stderr } = runProcess(TWO_TEAMS, args, { NODE_OPTIONS: `--require "${spy}"` });
    const loaded = stderr.split('\n').filter((file) => /dist.[\w-]+\.js$/.test(file));
    const code = loaded.map((file) => readFileSync(file, 'utf8')).join('');
    expect(code).toContain('function runProcess');
    expect(code).not.toMatch(/function (?:htmlReport|overviewOf)\b/);
  },
);

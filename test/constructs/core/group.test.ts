import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import {
  Bundle,
  Duration,
  FreshnessCheck,
  Group,
  Job,
  NotebookTask,
  perTarget,
  RawResource,
  Schedule,
  Target,
  Variable,
  Volume,
} from 'lakeflow-cdk';
import { parse } from 'yaml';
import { loadYaml } from '../../../src/project/load';
import { folder, NOTEBOOK, notebook, rulesOf, run, writeFiles } from '../../support';
import { app, committed, git } from '../../support/project';

const FILES = {
  'src/a.py': NOTEBOOK,
  'teams/sales/b.py': NOTEBOOK,
  'teams/c.py': NOTEBOOK,
  'requirements.txt': '',
  'dist/a.whl': '',
};

function shop(file, paths = ['./src/a.py'], props = {}) {
  const bundle = new Bundle('shop', { outdir: folder({ ...FILES, ...props.files }), include: props.include });
  new Target(bundle, 'dev', { default: true });
  new Target(bundle, 'prod');
  const group = new Group(bundle, 'sales', { file });
  const job = new Job(new Group(group, 'inner'), 'orders', { maxConcurrentRuns: perTarget({ dev: 1, prod: 2 }) });
  for (const [index, path] of paths.entries())
    new NotebookTask(job, `t${index}`, { notebookPath: typeof path === 'function' ? path(bundle, index) : path });
  notebook(new Job(bundle, 'other'), 'a');
  return { bundle, group, job };
}

/** What each target of the written files deploys. */
const deployed = (bundle) =>
  loadYaml(writeFiles(bundle.outdir, bundle.render()))
    .models()
    .map(({ resources }) => resources);

test("a group's resources and their overrides go to its file, which the root file includes", () => {
  const files = shop('teams/sales/jobs.yml', ['./src/a.py', 'teams/sales/b.py', './teams/c.py']).bundle.render();
  const [root, own] = ['databricks.yml', 'teams/sales/jobs.yml'].map((path) => parse(files[path]));
  expect(root).toMatchObject({ include: ['teams/sales/jobs.yml'], targets: { dev: { default: true }, prod: {} } });
  expect(files['databricks.yml']).not.toContain('orders');
  expect(Object.keys(own)).toEqual(['resources', 'targets']);
  expect(own.targets.prod).toEqual({ resources: { jobs: { orders: { max_concurrent_runs: 2 } } } });
  expect(own.resources.jobs.orders.tasks.map((task) => task.notebook_task.notebook_path)).toEqual([
    '../../src/a.py',
    './b.py',
    '../c.py',
  ]);
});

test('what is deployed does not depend on the file', () => {
  const variable = (value) => (bundle, index) => new Variable(bundle, `v${index}`, { default: value });
  const paths = fc.constantFrom(
    ...[
      './src/a.py',
      'src/a.py',
      './teams/sales/b.py',
      'teams/../src/a.py',
      '/Workspace/a',
      '${workspace.file_path}/src/a',
    ],
    variable('./src/a.py'),
    variable('/Workspace/a'),
    variable(perTarget({ dev: './teams/c.py', prod: '/Workspace/a' })),
    (bundle, index) => `${variable('teams')(bundle, index)}/c.py`,
    (bundle, index) => `./teams/${variable('sales')(bundle, index)}/b.py`,
  );
  const files = fc.constantFrom('jobs.yml', 'teams/jobs.yml', 'teams/sales/jobs.yaml', './r/a/b/../c.yml');
  fc.assert(
    fc.property(files, fc.array(paths, { minLength: 1, maxLength: 4 }), (file, chosen) => {
      const [split, whole] = [file, undefined].map((one) => {
        const { bundle, job } = shop(one, chosen);
        const dependencies = ['-r requirements.txt', './dist/*.whl', 'rich'];
        job.addOverride('environments', [{ environment_key: 'e', spec: { environment_version: '4', dependencies } }]);
        return deployed(bundle);
      });
      expect(split).toEqual(whole);
    }),
    { seed: 2027, numRuns: 25 },
  );
});

test("a path that starts with the deployer's name is a local one", () => {
  const { bundle } = shop('r/jobs.yml', ['${workspace.current_user.short_name}/a.py']);
  expect(bundle.render()['r/jobs.yml']).toContain('../${workspace.current_user.short_name}/a.py');
});

test('a path that the CLI would put the folder in front of is refused, but not in the root folder', () => {
  const errors = (file) => {
    const { bundle, job } = shop(file);
    const volume = new Volume(bundle, 'wheels', { name: 'w', catalogName: 'c', schemaName: 's' });
    const dependencies = [`${volume.field('volumePath')}/a.whl`];
    job.addOverride('environments', [{ environment_key: 'e', spec: { environment_version: '4', dependencies } }]);
    return rulesOf(bundle.validate());
  };
  expect([errors('r/jobs.yml'), errors('jobs.yml')]).toEqual([['invalid-value'], []]);
});

test('so is what looks like a path in a type that we do not know', () => {
  const { bundle, group } = shop('r/jobs.yml');
  new RawResource(group, 'new', { type: 'flying_carpets', definition: { source: './src' } });
  expect(rulesOf(bundle.validate())).toContain('invalid-value');
});

test('a pattern of `include` stands for the files that it matches, unless another file overrides their resources', () => {
  const includeWith = (files) =>
    parse(shop('r/z.yml', undefined, { include: ['r/*.yml'], files }).bundle.render()['databricks.yml']).include;
  const overrides = { targets: { prod: { resources: { jobs: { orders: { max_concurrent_runs: 3 } } } } } };
  expect([includeWith({}), includeWith({ 'r/a.yml': overrides })]).toEqual([['r/*.yml'], ['r/z.yml', 'r/*.yml']]);
});

test('the notes of a job are in its file', () => {
  const { bundle, job } = shop('r/jobs.yml');
  notebook(job, 'slow', { takes: Duration.hours(1) });
  new Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
  new FreshnessCheck(job, 'fresh', { tables: ['a.b.c'], timestampColumn: 'at', maxAge: Duration.hours(2) });
  expect(bundle.render()['r/jobs.yml']).toMatch(
    /takes 1h.*freshness-check\n.*\.\.\/lakeflow_cdk\/freshness_check_1\.sql/s,
  );
});

test.each([
  ['../jobs.yml', 'inside the bundle'],
  ['jobs.json', 'must end in .yml'],
  ['r/*.yml', 'without a pattern'],
  ['r/databricks.yml', "bundle's root file"],
])('the file %s is refused', (file, words) => {
  expect(() => shop(file)).toThrow(words);
});

test('a file that addFile has too is an error', () => {
  const { bundle } = shop('r/jobs.yml');
  bundle.addFile('r/jobs.yml', 'a: b');
  expect(rulesOf(bundle.validate())).toEqual(['duplicate-key']);
});

describe('on disk', () => {
  const job = (key, scope = 'bundle') =>
    `const ${key} = new cdk.Job(${scope}, '${key}'); new cdk.NotebookTask(${key}, 't', { notebookPath: '/n' });`;
  const inFile = (key, file = `r/${key}.yml`) => job(key, `new cdk.Group(bundle, '${key}s', { file: '${file}' })`);
  const withPattern = (body) => ({ 'bundle.ts': app('b', body).replace("'b')", "'b', { include: ['r/*.yml'] })") });

  test('a job moves between files without a change, and the file that it has left is removed', async () => {
    const root = folder(withPattern(inFile('a')));
    await run(root, ['synth']);
    expect((await run(root, ['synth', '--check'])).stdout).toBe('up to date\n');
    writeFiles(root, withPattern(inFile('a', 'other/a.yml')));
    expect((await run(root, ['diff'])).stdout).toBe('no changes\n');
    expect((await run(root, ['synth'])).stdout).toBe('wrote other/a.yml\nremoved r/a.yml\nwrote databricks.yml\n');
  });

  test('a hand-written file is not replaced unasked', async () => {
    const root = folder({ ...withPattern(inFile('a')), 'r/a.yml': '# mine\n' });
    expect(await run(root, ['synth'])).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
    expect([readFileSync(join(root, 'r/a.yml'), 'utf8'), existsSync(join(root, 'databricks.yml'))]).toEqual([
      '# mine\n',
      false,
    ]);
  });

  const checking = (key, ...tables) =>
    `new cdk.Schedule(${key}, 's', { cron: '0 0 6 * * ?', timezone: 'UTC' }); new cdk.FreshnessCheck(${key}, 'f', { tables: ${JSON.stringify(tables)}, timestampColumn: 'at', maxAge: cdk.Duration.hours(2) });`;

  test.each([
    ['a FreshnessCheck', job('a') + job('z'), checking('a', 'c.s.a'), checking('z', 'c.s.a', 'c.s.b')],
    ['a job', job('m'), job('a'), job('z')],
    ['a job in a file of its own, whatever its key', inFile('m'), inFile('a'), inFile('b')],
  ])('two branches that each add %s merge to what synth writes', async (_, base, ours, theirs) => {
    const root = folder({ ...withPattern(base), '.gitignore': 'bundle.ts' });
    const synth = async (body) => expect((await run(writeFiles(root, withPattern(body)), ['synth'])).status).toBe(0);
    await synth(base);
    committed(root);
    const start = git(root, 'rev-parse', 'HEAD').trim();
    for (const [branch, body] of Object.entries({ ours, theirs })) {
      git(root, 'checkout', '--quiet', '-b', branch, start);
      await synth(base + body);
      committed(root);
    }
    git(root, 'merge', '--quiet', '--no-edit', 'ours');
    writeFiles(root, withPattern(base + ours + theirs));
    expect((await run(root, ['synth', '--check'])).stdout).toBe('up to date\n');
  });
});

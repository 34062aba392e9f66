import { Bundle, Job, perTarget, RunJobTask, Schedule, simulate, Target, Variable } from 'lakeflow-cdk';
import { folder, notebook, rulesOf, run, written } from '../support';
import { app, findings } from '../support/project';

function team(name, jobProps = {}, targets = { dev: { mode: 'development' }, prod: {} }) {
  const bundle = new Bundle(name);
  for (const [id, props] of Object.entries(targets)) new Target(bundle, id, props);
  const job = new Job(bundle, 'load', jobProps);
  notebook(job, 'n');
  return { bundle, job };
}

const lookupIn = (bundle, target, options = {}) => bundle.resolve(target, options).variables.theirs_load_id.lookup?.job;

test('each target looks the job up by the name that it has there', () => {
  const theirs = team(
    'theirs',
    { name: 'Load ${var.what} in ${bundle.name}' },
    { dev: { mode: 'development' }, prod: { presets: { namePrefix: 'p_' } } },
  );
  new Variable(theirs.bundle, 'what', { default: perTarget({ dev: 'samples', prod: 'orders' }) });
  const ours = team('ours');
  for (const id of ['a', 'b']) new RunJobTask(ours.job, id, { job: theirs.job });
  expect(ours.bundle.validate()).toEqual([]);
  expect([lookupIn(ours.bundle, 'dev', { user: 'ann@example.com' }), lookupIn(ours.bundle, 'prod')]).toEqual([
    '[dev ann] Load samples in theirs',
    'p_Load orders in theirs',
  ]);
  const { variables, resources } = written(ours.bundle);
  expect([Object.keys(variables), resources.jobs.load.tasks[1].run_job_task]).toEqual([
    ['theirs_load_id'],
    { job_id: '${var.theirs_load_id}' },
  ]);
});

test('a target that does not run the job has no lookup, which would stop its deploy', () => {
  const [theirs, ours] = [team('theirs', { onlyIn: ['prod'] }), team('ours', { name: 'ours' })];
  new RunJobTask(ours.job, 'run', { job: theirs.job, onlyIn: ['prod'] });
  expect([ours.bundle.validate(), lookupIn(ours.bundle, 'dev'), lookupIn(ours.bundle, 'prod')]).toEqual([
    [],
    undefined,
    'load',
  ]);
});

test("the variable keeps clear of the user's own", () => {
  const [theirs, ours] = [team('theirs'), team('ours')];
  new Variable(ours.bundle, 'theirs_load_id', { default: 'mine' });
  new RunJobTask(ours.job, 'run', { job: theirs.job });
  expect(ours.bundle.resolve('prod').variables).toMatchObject({
    theirs_load_id: { default: 'mine' },
    theirs_load_id_2: { lookup: { job: 'load' } },
  });
});

test.each([
  ['does not have the job', () => team('theirs', { onlyIn: ['prod'] }), 'unknown-reference', ['dev']],
  ['has no target of this name', () => team('theirs', {}, { prod: {} }), 'unknown-reference', ['dev']],
  [
    'is only known when',
    () => {
      const theirs = team('theirs', { name: '${var.later}' });
      new Variable(theirs.bundle, 'later');
      return theirs;
    },
    'unknown-reference',
    ['dev', 'prod'],
  ],
  [
    'share that name',
    () => {
      const theirs = team('theirs');
      new Job(theirs.bundle, 'twin', { name: 'load', onlyIn: ['prod'] });
      return theirs;
    },
    'lookup-ambiguous',
    ['prod'],
  ],
])('a job that %s is an error at the task', (text, make, rule, targets) => {
  const ours = team('ours', { name: 'ours' });
  new RunJobTask(ours.job, 'run', { job: make().job });
  expect(ours.bundle.validate()).toMatchObject([
    { rule, severity: 'error', message: expect.stringContaining(text), path: 'ours/load/run', targets },
  ]);
});

test('bundles that run jobs of each other are reported, at any remove', () => {
  const teams = ['a', 'b', 'c'].map((name) => team(name, { name }));
  teams.forEach(
    ({ bundle }, index) =>
      void new RunJobTask(new Job(bundle, `run${index}`), 'run', { job: teams[(index + 1) % 3].job }),
  );
  expect(teams[1].bundle.validate()).toMatchObject([
    { rule: 'deploy-cycle', message: expect.stringContaining('b -> c -> a -> b') },
  ]);
});

test('a job in another workspace is reported', () => {
  const [theirs, ours] = ['theirs', 'ours'].map((name) =>
    team(name, { name }, { prod: { workspace: { host: `https://${name}` } } }),
  );
  new RunJobTask(ours.job, 'run', { job: theirs.job });
  expect(rulesOf(ours.bundle.validate())).toEqual(['lookup-misses']);
});

test('bundles that are simulated together are linked', () => {
  const [theirs, ours] = [team('theirs'), team('ours', { name: 'ours' })];
  new RunJobTask(ours.job, 'run', { job: theirs.job });
  new Schedule(ours.job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
  const period = { from: new Date('2027-01-04'), to: new Date('2027-01-05') };
  expect(
    simulate(
      [theirs, ours].map(({ bundle }) => bundle.resolve('prod')),
      period,
    ).map(({ job }) => job),
  ).toEqual(['ours/load', 'theirs/load']);
});

test('one app imports the job of another, and each is written to its own folder', async () => {
  const root = folder({
    'z/bundle.ts': app(
      'z',
      "export const load = new cdk.Job(bundle, 'load'); new cdk.NotebookTask(load, 't', { notebookPath: '/n' });",
    ),
    'a/bundle.ts': app(
      'a',
      "import { load } from '../z/bundle';\nnew cdk.RunJobTask(new cdk.Job(bundle, 'j'), 't', { job: load });",
    ),
  });
  expect(await run(root, ['synth'])).toEqual({
    status: 0,
    stdout: 'wrote a/databricks.yml\nwrote z/databricks.yml\n',
    stderr: '',
  });
  expect(await findings(root)).toEqual([]);
  expect((await run(root, ['graph', '--format', 'text'])).stdout).toContain(
    'job a/j -> job z/load [runs]\n\nDeploy in this order:\n  1. z\n  2. a\n',
  );
});

import { join } from 'node:path';
import fc from 'fast-check';
import { explain } from '../../../src/analysis/explain/explain';
import { findPath, splitPath } from '../../../src/analysis/explain/find-path';
import { formatPath } from '../../../src/base/json';
import { resolveTarget } from '../../../src/model/resolve/resolve';
import { compile, compileStages } from '../../../src/synth/compile';
import { folder, REPOSITORY, run, runHere } from '../../support';
import { buildTree, treePlans } from '../../support/random-tree';

const told = (layer) => [layer.layer, layer.location?.line, layer.value].filter((part) => part !== undefined).join(' ');

/** The layers that stand, then those that lost, then the same for what it uses. */
const brief = ({ setBy, changedBy, lost, uses }) =>
  [
    [setBy ?? [], changedBy].flat().map(told).join(' > '),
    ...lost.map((one) => `not ${told(one)}`),
    ...uses.map((one) => `${one.path}: ${brief(one)}`),
  ].join('; ');

describe('in an app', () => {
  const root = folder({
    'bundle.ts': `import * as L from 'lakeflow-cdk';
const bundle = new L.Bundle('shop');
new L.Target(bundle, 'dev', { mode: 'development', default: true, previews: ['multiple-triggers'] });
new L.Target(bundle, 'prod', { presets: { tags: { team: 'all' } } });
const catalog = new L.Variable(bundle, 'catalog', {
  default: L.perTarget({ dev: 'd', prod: 'p' }) });
L.Defaults.of(bundle).add({ job: { timeout: L.Duration.hours(1), runsOn: L.Compute.existingCluster('x') }, task: { maxRetries: 1 }, trigger: { timezone: 'UTC', paused: true } });
const team = new L.Group(bundle, 'team');
L.Defaults.of(team).add({ task: { maxRetries: 2 } });
const job = new L.Job(team, 'orders', { companionJobs: true, timeout: null, tags: { team: 'sales' } });
const copy = new L.NotebookTask(job, 'copy', { notebookPath: '/a', baseParameters: { 'a.b': \`\${catalog}.raw\` },
  maxRetries: L.perTarget({ dev: undefined, prod: 3 }) });
copy.addOverride('max_retries', L.perTarget({ dev: undefined, prod: 3 }));
const each = new L.ForEachTask(job, 'each', { inputs: ['a'] });
new L.NotebookTask(each, 'a', { notebookPath: '/a', runsOn: L.Compute.existingCluster('y') });
new L.Schedule(job, 'daily', { cron: '0 0 6 * * ?', paused: false });
new L.FileArrivalTrigger(job, 'files', { url: '/Volumes/a/b/c', paused: null });
job.adjust(({ job }) => { job.description = 'adjusted'; });
bundle.addOverride('targets.prod.resources.jobs.orders.description', 'overridden');
export default bundle;
`,
  });
  const ask = async (path, target) =>
    JSON.parse((await run(root, ['explain', `resources.jobs.${path}`, '-t', target, '--format', 'json'])).stdout);
  const fields = async (path, target) =>
    Object.fromEntries(
      (await ask(path, target)).fields.map((one) => [one.path.replace(`resources.jobs.${path}.`, ''), brief(one)]),
    );

  test('each field of a job has its line and the layers that lost', async () => {
    expect(await fields('orders', 'prod')).toMatchObject({
      'tasks.copy.max_retries': 'perTarget 13 3; not perTarget 12 3; not defaults 9 2; not defaults 7 1',
      'tasks.copy.existing_cluster_id': 'defaults 7 x',
      'tasks.each.for_each_task.task.existing_cluster_id': 'prop 15 y; not defaults 7 x',
      'tasks.copy.notebook_task.base_parameters.a.b':
        'prop 11 ${var.catalog}.raw > variable p.raw; variables.catalog.default: perTarget 6 p',
      'tags.team': 'prop 10 sales; not preset all',
      description: 'override 19 overridden; not adjustment 18 adjusted',
      'trigger.file_arrival.url': 'prop 17 /Volumes/a/b/c > library 17 /Volumes/a/b/c/',
      'trigger.pause_status': 'cli-default UNPAUSED; not prop 17; not defaults 7 PAUSED',
    });
    expect(await fields('orders', 'dev')).toMatchObject({
      'tasks.copy.max_retries': 'defaults 9 2; not defaults 7 1',
      max_concurrent_runs: 'library 10 1; not preset 4; not cli-default 1',
      'triggers[0].pause_status': 'prop 16 UNPAUSED; not defaults 7 PAUSED',
      'triggers[1].pause_status':
        'library 17 PAUSED; not prop 17; not defaults 7 PAUSED; presets.trigger_pause_status: preset 3 PAUSED',
    });
  });

  test('the source before the path is told as such', async () => {
    expect(await run(root, ['explain', 'bundle.ts', 'resources.jobs.orders'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('path comes first'),
    });
  });

  test('a companion says why it is there, and its trigger keeps its layers', async () => {
    expect((await ask('orders_daily.description', 'prod')).setBy.reason).toContain("a companion starts 'orders'");
    expect(await fields('orders_daily.schedule', 'prod')).toMatchObject({ timezone_id: 'defaults 7 UTC' });
  });

  test('a value that is not set says what removed it, or that nothing writes it', async () => {
    expect((await run(root, ['explain', 'resources.jobs.orders.timeout_seconds'])).stdout).toBe(
      'dev: resources.jobs.orders.timeout_seconds is not set\n  removed by own prop at bundle.ts:10 (shop/team/orders)\n  lost: 3600 from Defaults at bundle.ts:7 (shop)\n',
    );
    expect(await run(root, ['explain', 'resources.jobs.orders.health'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('nothing writes it'),
    });
  });
});

describe('where synthesis moves things', () => {
  const root = folder({
    'node_modules/p/index.js': `const L = require(${JSON.stringify(join(REPOSITORY, 'lib'))});
      exports.make = (scope) => { const job = new L.Job(scope, 'made'); new L.NotebookTask(job, 'a', { notebookPath: '/a' }); };`,
    'bundle.ts': `import * as L from 'lakeflow-cdk';
import { make } from 'p';
const bundle = new L.Bundle('shop');
new L.Target(bundle, 'dev', { previews: ['multiple-triggers'] });
const runsOn = L.Compute.serverless('s', { environmentVersion: '4', dependencies: ['own'] });
const job = new L.Job(bundle, 'j', { runsOn, maxConcurrentRuns: 7 });
L.Defaults.of(job).add({ task: { libraries: [{ pypi: { package: 'shared' } }] } });
new L.NotebookTask(job, 'a', { notebookPath: '/a' });
new L.Schedule(job, 'first', { cron: '0 0 1 * * ?', timezone: 'UTC' });
new L.Schedule(job, 'second', { cron: '0 0 2 * * ?', timezone: 'UTC' });
job.addDeletionOverride('triggers.0');
job.addDeletionOverride('max_concurrent_runs');
make(bundle);
export default bundle;
`,
  });
  const ask = async (path) => JSON.parse((await run(root, ['explain', path, '--format', 'json'])).stdout);

  test('a value keeps its line, and a removal is told', async () => {
    expect(
      Object.fromEntries(
        (await ask('shop/j')).fields.map((one) => [one.path.slice('resources.jobs.j.'.length), brief(one)]),
      ),
    ).toMatchObject({
      'environments.s.spec.dependencies[0]': 'prop 5 own',
      'environments.s.spec.dependencies[1]': 'defaults 7 shared',
      'triggers[0].schedule.quartz_cron_expression': 'prop 10 0 0 2 * * ?',
      max_concurrent_runs: 'cli-default 1; not override 12; not prop 6 7',
    });
    expect((await ask('resources.jobs.j.tasks.a.libraries')).setBy.reason).toContain('environment');
  });

  test("what a package makes has the user's line around it", async () => {
    expect((await ask('shop/made/a')).fields.map(({ setBy }) => setBy.location.line)).toEqual([13, 13]);
  });
});

describe('in YAML', () => {
  const root = folder({
    'databricks.yml': `bundle: { name: b }
include: [more.yml]
variables:
  workers: { default: 1 }
  cluster: { type: complex, default: { num_workers: '\${var.workers}' } }
  word: { default: x }
resources:
  secrets:
    s: { catalog_name: c, schema_name: s, name: n, value: hunter2 }
  jobs:
    orders:
      name: orders
      description: "two\\nlines"
      email_notifications: { on_failure: [a] }
      parameters: [{ name: '\${var.word}', default: one }]
      tasks:
        - { task_key: z, max_retries: 1, new_cluster: '\${var.cluster}' }
        - { task_key: a, max_retries: 7 }
targets:
  dev: { mode: development, default: true }
  prod:
    variables: { workers: 8 }
    resources:
      jobs:
        orders:
          email_notifications: { on_failure: [b] }
          tasks: [{ task_key: z, max_retries: 2 }]
`,
    'more.yml':
      'targets:\n  prod:\n    resources: { jobs: { orders: { tasks: [{ task_key: z, max_retries: 2 }] } } }\n',
  });
  const ask = (path, ...flags) => runHere(['explain', path, root, ...flags]);
  const JOB = 'resources.jobs.orders';
  const WORKERS =
    'base 17 ${var.cluster} > variable 8; variables.cluster.default.num_workers: base 5 ${var.workers} > variable 8; variables.workers.default';

  test.each([
    [`${JOB}.tasks.z.max_retries`, ['-t', 'prod'], 'overlay 3 2; not overlay 27 2; not base 17 1'],
    [`targets.prod.${JOB}.tasks.z.max_retries`, [], 'overlay 3 2; not overlay 27 2; not base 17 1'],
    [`${JOB}.tasks[0].max_retries`, [], 'base 17 1'],
    [`${JOB}.email_notifications.on_failure`, ['-t', 'prod'], 'base 14 a > overlay 26 a,b'],
    [`${JOB}.email_notifications.on_failure[1]`, ['-t', 'prod'], 'overlay 26 b'],
    [`${JOB}.tasks.z.new_cluster.num_workers`, ['-t', 'prod'], `${WORKERS}: overlay 22 8; not base 4 1`],
    ['var.workers.default', ['--var', 'workers=3'], 'passed 3; not base 4 1'],
    [`${JOB}.parameters.x.default`, [], 'base 15 one'],
    [`${JOB}.max_concurrent_runs`, [], 'preset 4; not cli-default 1; presets.jobs_max_concurrent_runs: preset 20 4'],
    [
      `${JOB}.name`,
      ['--user', 'me@x'],
      'base 12 orders > preset [dev me] orders; not cli-default Untitled; presets.name_prefix: preset 20 [dev me] ',
    ],
    [`${JOB}.queue.enabled`, [], 'cli-default true'],
    ['resources.secrets.s.value', [], 'cli [redacted]'],
  ])('%s %j', async (path, flags, expected) => {
    expect(brief(JSON.parse((await ask(path, ...flags, '--format', 'json')).stdout))).toBe(expected);
  });

  test("a user's text stays on its line", async () => {
    expect((await ask(`${JOB}.description`)).stdout).toContain('= "two\\nlines"\n');
  });

  test.each([
    [`${JOB}.tasks.z.max_retry`, `did you mean ${JOB}.tasks.z.max_retries?`],
    ['resources.job.order.timeout', `did you mean ${JOB}.timeout_seconds?`],
    ['b/orders/z', `did you mean ${JOB}.tasks.z?`],
    [`${JOB}.tasks.nothing`, 'it has a and z'],
    [`${JOB}.name.first`, "has no 'first'"],
    [`${JOB}.constructor`, "has no 'constructor'"],
    ['resources.jobs', 'name one resource'],
    ['', 'give a path'],
  ])('%j is refused: %s', async (path, message) => {
    expect(await ask(path)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

test('in a project, the bundle that has the resource is taken', async () => {
  const bundle = (name) => ({ bundle: { name }, resources: { jobs: { [name]: { name }, both: { name } } } });
  const root = folder({ 'a/databricks.yml': bundle('a'), 'b/databricks.yml': bundle('b') });
  expect((await runHere(['explain', 'resources.jobs.b.name', root])).stdout).toContain('b/databricks.yml');
  expect(await runHere(['explain', 'resources.jobs.both.name', root])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--bundle'),
  });
});

test('for random trees, each value has a path that leads back to it, and is made by the app, a preset or a default', () => {
  fc.assert(
    fc.property(treePlans, (plan) => {
      const bundle = buildTree(plan);
      const { source } = compile(bundle);
      for (const { name } of plan.targets) {
        const resolution = resolveTarget(source, name);
        for (const key of Object.keys(resolution.bundle.resources.jobs)) {
          const place = ['resources', 'jobs', key];
          const app = compileStages(bundle, source.schema, name, place);
          for (const { path, value, setBy, changedBy, lost } of explain(
            { source, resolution, options: {}, app },
            place,
          )) {
            expect([path, (changedBy.at(-1) ?? setBy).value]).toEqual([path, value]);
            // The layout into base and overlay is the library's, and no layer of the user's.
            expect([
              path,
              [setBy, ...lost].filter(({ layer }) => /^(?:base|overlay|cli|variable)$/.test(layer)),
            ]).toEqual([path, []]);
            expect(formatPath(findPath(resolution.bundle, source.schema.root, splitPath(path), name))).toBe(path);
          }
        }
      }
    }),
    { seed: 20263, numRuns: 40 },
  );
});

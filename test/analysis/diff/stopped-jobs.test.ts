import { join } from 'node:path';
import { nb } from '../../rules/cases';
import { folder, run, writeFiles } from '../../support';
import { changesBetween, dangersBetween } from '../../support/diff';
import { app, bundle, committed, DAILY, job, json, lookup, onAll, PAUSED, runs } from '../../support/project';

const cron = (text = '0 0 6 * * ?', more = {}) => ({ quartz_cron_expression: text, timezone_id: 'UTC', ...more });
const side = (jobs, pipelines = {}) => ({ bundle: { name: 'b' }, resources: { jobs, pipelines } });
const daily = (fields = {}) => ({ schedule: cron(), tasks: [nb('a')], ...fields });
const behind = (key, more = {}, outcome = undefined) => nb('b', { depends_on: [{ task_key: key, outcome }], ...more });
const gated = (left, op = 'EQUAL_TO', right = 'on') => [
  { task_key: 'if', condition_task: { left, op, right } },
  behind('if', {}, 'true'),
];
const switched = (value) => ({ parameters: [{ name: 'p', default: value }], tasks: gated('{{job.parameters.p}}') });
const loop = (inputs, more = {}) => [{ task_key: 'each', for_each_task: { inputs, task: nb('a', more) } }];
const OFF = nb('a', { disabled: true });

const messagesOf = async (...args) =>
  (await changesBetween(...args)).filter(({ kind }) => kind === 'stopped').map(({ message }) => message);

describe('a job by itself', () => {
  const [NO_TASK, ENDED] = ['has no task that can run', 'has a schedule that has ended, or is years away'];

  test.each([
    [{ max_concurrent_runs: 0 }, 'has max_concurrent_runs 0'],
    [{ tasks: [OFF] }, NO_TASK],
    [{ tasks: [] }, NO_TASK],
    [{ tasks: [behind('a'), OFF] }, NO_TASK],
    [{ tasks: [OFF, behind('a', { run_if: 'AT_LEAST_ONE_FAILED' })] }, NO_TASK],
    [{ tasks: gated('off') }, NO_TASK],
    [{ tasks: gated('1', 'GREATER_THAN', '2') }, NO_TASK],
    [switched('off'), NO_TASK],
    [{ tasks: loop('[]') }, NO_TASK],
    [{ tasks: loop('[1]', { disabled: true }) }, NO_TASK],
    [{ schedule: cron('0 0 6 * * ? 2020') }, ENDED],
    [{ schedule: cron('0 0 6 30 2 ?') }, ENDED],
    [{ schedule: cron('0 0 0 1 1 ? 2099') }, ENDED],
  ])('stops with %j', async (fields, reason) => {
    const sides = [side({ j: daily() }), side({ j: daily(fields) })];
    expect(await messagesOf(...sides)).toEqual([`j stops running, since it ${reason}`]);
    expect(await dangersBetween(...sides, 'stopped:j')).toEqual([]);
    expect(await dangersBetween(...sides.reverse())).toEqual([]);
  });

  test.each([
    { tasks: [OFF, nb('b')] },
    { tasks: [OFF, behind('a', { run_if: 'ALL_DONE' })] },
    { tasks: gated('on') },
    { tasks: gated('{{job.start_time.day}}') },
    { tasks: loop('{{tasks.a.values.all}}') },
    switched('on'),
    { schedule: cron('0 0 6 29 2 ?') },
    { schedule: cron('0 0 6 * * ? 2020-2099') },
  ])('goes on with %j', async (fields) => {
    expect(await dangersBetween(side({ j: daily() }), side({ j: daily(fields) }))).toEqual([]);
  });

  test('stops if its last trigger that can fire is removed', async () => {
    const ended = { schedule: cron('0 0 6 * * ? 2020') };
    const sides = [[ended, { schedule: cron() }], [ended]].map((triggers) =>
      side({ j: { triggers, tasks: [nb('a')] } }),
    );
    expect(await dangersBetween(...sides)).toEqual(['stopped jobs.j']);
  });

  test('stops although it is renamed', async () => {
    const sides = [side({ x: daily({ name: 'n' }) }), side({ y: daily({ name: 'n', max_concurrent_runs: 0 }) })];
    expect(await dangersBetween(...sides, 'renamed:x')).toEqual(['stopped jobs.x']);
  });

  test('that is started from outside stops if no run can work, but not for a default that can be passed', async () => {
    const given = (fields) => dangersBetween(side({ j: switched('on') }), side({ j: fields }));
    expect([await given({ ...switched('on'), max_concurrent_runs: 0 }), await given(switched('off'))]).toEqual([
      ['stopped jobs.j'],
      [],
    ]);
  });

  test('a fleet that stops alike is one line', async () => {
    const fleet = (fields) => side(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`j${n}`, daily(fields)])));
    expect(await messagesOf(fleet(), fleet({ max_concurrent_runs: 0 }))).toEqual([
      'each of 20 jobs (j0, j1 and 18 more) stops running, since it has max_concurrent_runs 0',
    ]);
  });
});

test('a freshness check and companions do not stand in for the work of an app', async () => {
  const files = (disabled) => ({
    'bundle.ts': app(
      'b',
      `const job = new cdk.Job(bundle, 'clean', { companionJobs: true });
new cdk.Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
new cdk.TableUpdateTrigger(job, 'raw', { tableNames: ['c.s.raw'] });
new cdk.FreshnessCheck(job, 'fresh', { tables: ['c.s.raw'], timestampColumn: 'at', maxAge: cdk.Duration.hours(1) });
new cdk.NotebookTask(job, 't', { notebookPath: '/n', disabled: ${disabled} });`,
    ),
  });
  const root = folder(files(false));
  await run(root, ['synth']);
  expect((await json(writeFiles(root, files(true)), 'diff')).changes.filter(({ danger }) => danger)).toMatchObject([
    { kind: 'stopped', resources: ['jobs.clean'] },
  ]);
});

describe('what a job runs', () => {
  const call = (key, more = {}, passed = undefined) => ({
    task_key: key,
    run_job_task: { job_id: `\${resources.jobs.${key}.id}`, job_parameters: passed },
    ...more,
  });
  const UPDATE = { task_key: 'p', pipeline_task: { pipeline_id: '${resources.pipelines.p.id}' } };
  const top = (fields = {}) => daily({ name: 'top', tasks: [nb('a'), call('mid')], ...fields });
  const chain = (jobs) =>
    side({ ...jobs, mid: { tasks: [call('low')] }, low: { tasks: [UPDATE] } }, { p: { name: 'p' } });
  const BEFORE = chain({ top: top() });
  const HALTED = cron(undefined, { pause_status: 'PAUSED' });

  test.each([
    ['paused:top', { top: top({ schedule: HALTED }) }, 'is paused'],
    ['last-trigger-removed:top', { top: top({ schedule: undefined }) }, 'is left to be started by hand'],
    ['deleted:top', {}, 'is deleted'],
    ['stopped:top', { top: top({ max_concurrent_runs: 0 }) }, 'has max_concurrent_runs 0'],
  ])('stops with it, and %s accepts that too', async (allowance, jobs, reason) => {
    expect((await messagesOf(BEFORE, chain(jobs))).sort()).toEqual(
      expect.arrayContaining([
        `each of the jobs mid and low stops running, since top ${reason}`,
        `the pipeline p stops running, since top ${reason}`,
      ]),
    );
    expect(await dangersBetween(BEFORE, chain(jobs), allowance)).toEqual([]);
  });

  test.each([
    ['removed', [nb('a')]],
    ['disabled', [nb('a'), call('mid', { disabled: true })]],
    ['behind a disabled one', [OFF, nb('b'), call('mid', { depends_on: [{ task_key: 'a' }] })]],
  ])('stops if the task that runs it is %s', async (_, tasks) => {
    const after = chain({ top: top({ tasks }) });
    expect((await messagesOf(BEFORE, after))[0]).toBe('mid stops running, since it is no longer run by top');
    expect(await dangersBetween(BEFORE, after, 'stopped:mid')).toEqual([]);
  });

  test('stops if it is passed what switches it off', async () => {
    const passing = (p) => side({ top: daily({ tasks: [call('j', {}, { p })] }), j: switched('on') });
    expect(await dangersBetween(passing('on'), passing('off'))).toEqual(['stopped jobs.j']);
  });

  test('goes on if another job runs it, or the same under another key', async () => {
    const twin = top({ name: 'twin' });
    expect(await dangersBetween(chain({ top: top(), twin }), chain({ twin }))).toEqual(['deleted jobs.top']);
    expect(await dangersBetween(BEFORE, chain({ first: top() }))).toEqual(['renamed jobs.top']);
  });

  test('does not stop if it was only run by hand', async () => {
    const sides = [[call('mid')], [nb('a')]].map((tasks) => chain({ top: { tasks } }));
    expect(await dangersBetween(...sides)).toEqual([]);
  });

  test('is open for as long as one of the jobs that ran it is', async () => {
    const both = (fields) => chain({ top: top(fields), twin: top({ name: 'twin', ...fields }) });
    expect(await dangersBetween(both(), both({ schedule: HALTED }), 'paused:top')).toEqual([
      'paused jobs.twin',
      'stopped jobs.mid,jobs.low',
      'stopped pipelines.p',
    ]);
  });

  test('a pipeline stops if it is no longer continuous', async () => {
    const sides = [true, false].map((continuous) => side({}, { p: { continuous } }));
    expect(await messagesOf(...sides)).toEqual([
      'the pipeline p stops running, since it is left to be started by hand',
    ]);
  });
});

describe('what waits for a job', () => {
  const one = (...jobs) => bundle('b', jobs);
  const writer = (trigger, more = '') => job('load', trigger, { writes: 'c.s.t', more });
  const AFTER = job('next', 'trigger: { job_completion: { jobs: ["${resources.jobs.load.id}"] } }');
  const WAITS = job('next', onAll('c.s.t'));

  test('stops with it, if it waits for its end', async () => {
    expect(await messagesOf(one(writer(DAILY), AFTER), one(writer(PAUSED), AFTER))).toEqual([
      'next stops running, since load is paused',
    ]);
  });

  test('has lost a writer, if it waits for its table, and is not told twice', async () => {
    expect(
      await dangersBetween(one(writer(DAILY), WAITS), one(writer(DAILY, 'max_concurrent_runs: 0'), WAITS)),
    ).toEqual(['stopped jobs.load', 'writer-removed jobs.load']);
  });

  test.each([
    [WAITS, 'c.s.t'],
    [AFTER, 'load'],
  ])('stops if it starts to wait for one that is paused', async (after, awaited) => {
    expect(await messagesOf(one(writer(PAUSED), job('next', DAILY)), one(writer(PAUSED), after))).toEqual([
      `next stops running, since it waits in vain for ${awaited}`,
    ]);
  });

  test('does not stop for a paused writer that is added', async () => {
    expect(await dangersBetween(one(WAITS), one(writer(PAUSED), WAITS))).toEqual([]);
  });

  test('loses its writer if only the task that writes is cut off', async () => {
    const load = (first) => `    load:
      ${DAILY}
      tasks:
        - { task_key: other, notebook_task: { notebook_path: /n } }
        - { task_key: first, disabled: ${first}, notebook_task: { notebook_path: /n } }
        # lakeflow-cdk writes c.s.t
        - { task_key: save, depends_on: [{ task_key: first }], notebook_task: { notebook_path: /n } }
`;
    expect(await dangersBetween(one(load(false), WAITS), one(load(true), WAITS))).toEqual(['writer-removed jobs.load']);
  });
});

describe('across bundles', () => {
  const files = (task, name = 'load', ...more) => ({
    'a/databricks.yml': bundle('a', [job('top', DAILY, { task }), ...more], lookup('load')),
    'b/databricks.yml': bundle('b', [job('load', '', { name })]),
  });
  const [CALL, OTHER] = [runs('var.id'), 'notebook_task: { notebook_path: /n }'];

  test('a job that is no longer run is told to the team that ran it', async () => {
    const root = committed(folder({ ...files(CALL), 'lakeflow-cdk.yml': 'version: 1' }));
    writeFiles(root, files(OTHER));
    const dangers = async (name) =>
      (await json(join(root, name), 'diff', '--git', 'HEAD')).changes.filter(({ danger }) => danger);
    expect([await dangers('a'), await dangers('b')]).toMatchObject([
      [{ message: 'b/load stops running, since it is no longer run by a/top' }],
      [],
    ]);
  });

  test("its key needs its bundle if the team has one too, although that team's bundle alone is compared", async () => {
    const sides = [CALL, OTHER].map((task) => files(task, 'load', job('load', '', { name: 'own' })));
    await expect(changesBetween(...sides, '--bundle=a', '--allow=stopped:load')).rejects.toThrow(
      'write stopped:a/load or stopped:b/load',
    );
  });

  test('one that only gets another name has a broken lookup, and keeps running', async () => {
    expect(await dangersBetween(files(CALL), files(CALL, 'ingest'))).toEqual(['lookup-broken jobs.load']);
  });
});

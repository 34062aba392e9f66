import { join } from 'node:path';
import {
  app,
  bundle,
  DAILY,
  findings,
  job,
  json,
  lookup,
  onAll,
  onAny,
  onFiles,
  PAUSED,
  runs,
} from '../project/support';
import { check, folder, NOTEBOOK, REPOSITORY, rulesOf, run, runHere } from '../support';

const one = (...jobs) => bundle('b', jobs);
const writing = (key, trigger, writes, more = {}) => job(key, trigger, { writes, ...more });
const SAVES = `${NOTEBOOK}spark.range(1).write.saveAsTable(dbutils.widgets.get("table"))\n`;
const COPY = job('copy', '', {
  writes: null,
  task: 'notebook_task: { notebook_path: ./n.py }',
  more: 'parameters: [{ name: table, default: c.s.default }]',
});
const copying = (key, trigger, table) =>
  job(key, trigger, { writes: null, task: runs('resources.jobs.copy.id', `job_parameters: { table: ${table} }`) });

describe('trigger-loop', () => {
  const loops = (...jobs) =>
    check({ 'databricks.yml': one(...jobs), 'n.py': SAVES }).filter(({ rule }) => rule === 'trigger-loop');
  const BACK = writing('b', onAll('c.s.b'), 'c.s.a');

  test.each([
    ['a paused trigger', writing('a', onAll('c.s.a').replace('{', '{ pause_status: PAUSED,'), 'c.s.b')],
    ['a table from outside that has to change too', writing('a', onAll('c.s.a', 'c.s.outside'), 'c.s.b')],
    ['a job without concurrent runs', writing('a', onAll('c.s.a'), 'c.s.b', { more: 'max_concurrent_runs: 0' })],
    ['a schedule', writing('a', DAILY, 'c.s.b', { reads: 'c.s.a' })],
  ])('%s breaks a loop', (_, first) => {
    expect(loops(first, BACK)).toEqual([]);
  });

  test('one of several tables keeps a loop going if any may change, and all do if it writes all', () => {
    expect(loops(writing('a', onAny('c.s.a', 'c.s.outside'), 'c.s.b'), BACK)).toHaveLength(1);
    expect(
      loops(writing('a', onAll('c.s.a', 'c.s.a2'), 'c.s.b'), writing('b', onAll('c.s.b'), 'c.s.a c.s.a2')),
    ).toHaveLength(1);
  });

  test('it follows a job that is run, with the parameters of that call', () => {
    expect(loops(COPY, copying('a', onAll('c.s.a'), 'c.s.b'), copying('b', DAILY, 'c.s.a'))).toEqual([]);
    expect(loops(COPY, copying('a', onAll('c.s.a'), 'c.s.a'))).toMatchObject([
      { message: expect.stringContaining('a -> copy -> c.s.a -> a'), codeLocation: { line: 2 } },
    ]);
  });

  test('one across bundles is one finding, in a bundle that is asked about', async () => {
    const root = folder({
      'lakeflow-cdk.yml': 'version: 1',
      'x/databricks.yml': bundle('x', [writing('a', onAll('c.s.a'), 'c.s.b')]),
      'y/databricks.yml': bundle('y', [BACK]),
    });
    expect([await findings(root), await findings(root, 'y')]).toEqual([
      ['trigger-loop x/databricks.yml:7'],
      ['trigger-loop y/databricks.yml:7'],
    ]);
  });

  test('its acknowledgement is not called unused where the other bundle is out of sight', () => {
    expect(rulesOf(check(one(`    # lakeflow-cdk acknowledge trigger-loop: it ends by itself\n${BACK}`)))).toEqual([]);
  });
});

describe('trigger-without-writer', () => {
  const WAITS = job('report', onAll('c.s.t'));
  const reported = async (jobs, config = 'external: []', files = {}) =>
    (
      await findings(
        folder({
          'lakeflow-cdk.yml': `version: 1\n${config}`,
          'a/databricks.yml': bundle('a', jobs, 'variables: { later: {} }'),
          'a/n.py': SAVES,
          ...files,
        }),
      )
    ).some((text) => text.startsWith('trigger-without-writer'));
  const OUTSIDE = 'run_job_task: { job_id: 7 }';

  test.each([
    ['nothing writes it', [WAITS]],
    ['its writer has no concurrent runs', [WAITS, writing('load', DAILY, 'c.s.t', { more: 'max_concurrent_runs: 0' })]],
    ["its writer's schedule has ended", [WAITS, writing('load', DAILY.replace('?', '? 2020'), 'c.s.t')]],
    ['only a job that a paused one runs does', [WAITS, COPY, copying('start', PAUSED, 'c.s.t')]],
    [
      'a declaration replaces the code that does',
      [
        WAITS,
        COPY.replace('c.s.default', 'c.s.t').replace('    copy:', '    # lakeflow-cdk writes c.s.other\n    copy:'),
      ],
    ],
    [
      'a declaration answers for a job that is unknown',
      [WAITS, job('hidden', '', { writes: null }), job('start', DAILY, { task: runs('resources.jobs.hidden.id') })],
    ],
    [
      'a folder beside it is written',
      [job('load', onFiles('/Volumes/c/s/v/in/')), writing('put', DAILY, '/Volumes/c/s/v/inbox')],
    ],
  ])('is reported when %s', async (_, jobs) => {
    expect(await reported(jobs)).toBe(true);
  });

  test.each([
    ['the configuration has no `external`', [WAITS], ''],
    ['it is external', [WAITS], 'external: [C.S.*]'],
    ['a task is unknown', [WAITS, job('other', DAILY, { writes: null })]],
    ['a task runs a job outside', [WAITS, job('other', DAILY, { writes: null, task: OUTSIDE })]],
    ['another bundle cannot be read', [WAITS], 'external: []', { 'b/databricks.yml': '[' }],
    ['another bundle writes it', [WAITS], 'external: []', { 'b/databricks.yml': one(writing('load', DAILY, 'c.s.t')) }],
    ['a job without a trigger writes it', [WAITS, writing('load', '', 'c.s.t')]],
    ['the job that waits cannot run anyway', [job('report', onAll('c.s.t'), { more: 'max_concurrent_runs: 0' })]],
    ['a job that is run writes it', [WAITS, COPY, copying('start', DAILY, 'c.s.t')]],
    ['a name that is only known at deploy time may be it', [WAITS, writing('load', DAILY, '${var.later}.s.t')]],
    [
      'a folder inside it is written',
      [job('load', onFiles('/Volumes/c/s/v/')), writing('put', DAILY, 'dbfs:/Volumes/c/s/v/in')],
    ],
    ['it lies in an external folder', [job('load', onFiles('/Volumes/c/s/v/in/'))], 'external: [/Volumes/c/s/v]'],
  ])('is not reported when %s', async (_, jobs, config = undefined, files = undefined) => {
    expect(await reported(jobs, config, files)).toBe(false);
  });
});

describe('impact, graph and timeline of a project', () => {
  const root = folder({
    'a/databricks.yml': bundle('a', [
      writing('load', onFiles('/Volumes/c/s/v/'), 'c.s.raw'),
      writing('side', DAILY, 'c.s.side'),
      job('hidden', '', { writes: null }),
    ]),
    'b/databricks.yml': bundle(
      'b',
      [
        writing('clean', onAll('c.s.raw', 'c.s.side'), 'c.s.clean'),
        writing('either', onAny('c.s.clean', 'c.s.side'), 'c.s.either'),
        job('weekly', DAILY, { reads: 'c.s.either', writes: null, task: runs('resources.jobs.side.id') }),
        job('side', '', { name: 'b side' }),
        job('after', 'trigger: { job_completion: { jobs: ["${var.id}"] } }'),
        job('idle', PAUSED, { reads: 'c.s.raw' }),
      ],
      lookup('load'),
    ),
  });
  const affected = async (name) =>
    (await json(root, 'impact', name)).affected.map(({ bundle: own, key, effect }) => `${own}/${key} ${effect}`).sort();
  const OF_TABLE = ['b/clean never-starts', 'b/either stale', 'b/weekly stale'];

  test('a stop is followed through tables, triggers on jobs and reads', async () => {
    expect(await affected('`C`.s.raw')).toEqual(OF_TABLE);
    expect(await affected('load')).toEqual(['b/after never-starts', ...OF_TABLE]);
    expect(await affected('/Volumes/c/s/v')).toEqual(['a/load never-starts', 'b/after never-starts', ...OF_TABLE]);
    expect(await affected('b/weekly')).toEqual(['b/side never-starts']);
  });

  test('it says what feeds the thing, and what is unknown', async () => {
    expect((await run(root, ['impact', 'c.s.raw'])).stdout).toMatchSnapshot();
  });

  test.each([
    [['side'], 'write a/side or b/side'],
    [['c.s.rwa'], "did you mean 'c.s.raw'?"],
    [['s.raw'], "did you mean 'c.s.raw'?"],
    [[], 'name a table'],
  ])('impact %j is wrong usage', async (args, text) => {
    expect(await run(root, ['impact', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
  });

  test('graph --around leaves out what is neither upstream nor downstream', async () => {
    const { stdout } = await run(root, ['graph', '--around', 'c.s.raw', '--format', 'text']);
    expect(stdout.split('\n\n')[0]).toMatchSnapshot();
    expect(stdout).not.toMatch(/a\/side|a\/hidden|b\/after/);
  });

  test('timeline carries a run through the chain only with the flag', async () => {
    const events = join(folder({ 'e.yml': '- { at: 2027-01-04T07:00Z, file: /Volumes/c/s/v/1.csv }' }), 'e.yml');
    const starts = async (...flags) =>
      (
        await json(
          root,
          'timeline',
          '--events',
          events,
          '--from',
          '2027-01-04T00:00',
          '--days',
          '1',
          '--job',
          'clean',
          '--job',
          'after',
          ...flags,
        )
      ).jobs.map(({ key, runs: all }) => [key, ...all.map(({ startedAt }) => startedAt.slice(11, 16))]);
    expect(await starts()).toEqual([['b/clean'], ['b/after', '07:10']]);
    expect(await starts('--follow-writes')).toEqual([
      ['b/clean', '07:10'],
      ['b/after', '07:10'],
    ]);
  });
});

test('impact says which FreshnessCheck would notice, and who would be told', async () => {
  const impact = async (target) =>
    JSON.parse(
      (
        await runHere([
          'impact',
          target === 'prod' ? 'shop.silver.orders' : 'report',
          join(REPOSITORY, 'examples/stale-report'),
          '-t',
          target,
          '--format',
          'json',
        ])
      ).stdout,
    );
  expect(await impact('prod')).toMatchObject({
    affected: [{ key: 'report', effect: 'stale', noticed: true, notified: [expect.stringContaining('@example.com')] }],
    freshnessChecks: [{ key: 'report', task: 'fresh_check', certain: true }],
  });
});

describe('impact', () => {
  const affected = async (root, name) =>
    (await json(root, 'impact', name)).affected.map(({ key, effect }) => `${key} ${effect}`);
  const of = (...jobs) => folder({ 'databricks.yml': one(...jobs) });

  test('a writer that cannot start stands in for no other', async () => {
    const root = of(
      writing('idle', PAUSED, 'c.s.never'),
      writing('starved', onAll('c.s.never'), 'c.s.t'),
      writing('load', DAILY, 'c.s.t'),
      job('report', onAll('c.s.t')),
    );
    expect([await affected(root, 'load'), await affected(root, 'c.s.never')]).toEqual([
      ['report never-starts'],
      ['starved never-starts'],
    ]);
  });

  test('nor does one whose schedule has ended, and it is listed as stopped', async () => {
    const root = of(
      writing('old', DAILY.replace('?', '? 2020'), 'c.s.t'),
      writing('load', DAILY, 'c.s.t'),
      job('report', onAll('c.s.t')),
    );
    expect(await affected(root, 'load')).toEqual(['report never-starts']);
    expect((await json(root, 'impact', 'c.s.t')).fedBy.map(({ name, state }) => [name, state])).toEqual([
      ['old', 'stopped'],
      ['load', undefined],
    ]);
  });

  test('a folder inside a watched one stops it only if nothing else writes there', async () => {
    const jobs = [writing('a', DAILY, '/Volumes/c/s/v/a'), job('load', onFiles('/Volumes/c/s/v/'))];
    const shared = of(...jobs, writing('b', DAILY, '/Volumes/c/s/v/b'));
    expect(await Promise.all([of(...jobs), shared].map((root) => affected(root, '/Volumes/c/s/v/a')))).toEqual([
      ['load never-starts'],
      ['load stale'],
    ]);
    expect((await json(shared, 'impact', '/Volumes/c/s/v/a')).upstream).toEqual([{ kind: 'job', name: 'a' }]);
  });

  test.each([
    ['', 'next never-starts'],
    ["new cdk.TableUpdateTrigger(job, 'own', { tableNames: ['c.s.raw'] });", 'next never-starts'],
    ["new cdk.TableUpdateTrigger(job, 'other', { tableNames: ['c.s.other'] });", 'next stale'],
    [
      "new cdk.NotebookTask(job, 'end', { notebookPath: '/n', dependsOn: [task], runIf: 'ALL_DONE', writes: ['c.s.t'] });",
      'next stale',
    ],
  ])('a job whose FreshnessCheck fails in every run writes nothing: %s', async (more, effect) => {
    const body = `new cdk.Target(bundle, 'one');
new cdk.Target(bundle, 'many', { previews: ['multiple-triggers'] });
const job = new cdk.Job(bundle, 'clean');
new cdk.Schedule(job, 'daily', { cron: '0 0 6 * * ?', timezone: 'UTC' });
new cdk.FreshnessCheck(job, 'fresh', { tables: ['c.s.raw'], timestampColumn: 'at', maxAge: cdk.Duration.hours(1) });
const task = new cdk.NotebookTask(job, 't', { notebookPath: '/n', writes: ['c.s.t'] });
const next = new cdk.Job(bundle, 'next');
new cdk.NotebookTask(next, 't', { notebookPath: '/n' });
new cdk.TableUpdateTrigger(next, 'on', { tableNames: ['c.s.t'] });
${more}`;
    const root = folder({ 'bundle.ts': app('b', body) });
    for (const target of ['one', 'many'])
      expect(
        (await json(root, 'impact', 'c.s.raw', '-t', target)).affected.map(({ key, effect: own }) => `${key} ${own}`),
      ).toContain(effect);
  });
});

test('timeline shows the chosen bundle, and follows writes through the others', async () => {
  const root = folder({
    'a/databricks.yml': bundle('a', [writing('load', DAILY, 'c.s.t')]),
    'b/databricks.yml': bundle('b', [job('report', onAll('c.s.t'))]),
  });
  const { jobs } = await json(
    root,
    'timeline',
    '--bundle',
    'b',
    '--follow-writes',
    '--from',
    '2027-01-04T00:00',
    '--days',
    '1',
  );
  expect(jobs.map(({ key, runs: all }) => [key, all.length])).toEqual([['b/report', 1]]);
});

test('graph lists the access to a table once, however it is spelt', async () => {
  const root = folder({ 'databricks.yml': one(job('a', onAll('c.s.t')), job('b', onAll('"`C`.S.t"'))) });
  expect((await run(root, ['graph', '--format', 'text'])).stdout.match(/SELECT|USE \w+/g)).toEqual([
    'SELECT',
    'USE CATALOG',
    'USE SCHEMA',
  ]);
});

test.each([
  ['orders_us', 'orders_eu', []],
  ['load_a', 'load_b', []],
  ['load', 'load_b', []],
  ['orders_us', 'ordres_us', ['lookup-misses']],
  ['orders_us', 'orders-US', ['lookup-misses']],
])('beside the job %s, a lookup of %s gives %j', async (name, wanted, rules) => {
  const root = folder({
    'a/databricks.yml': bundle('a', [job('j', '', { name })]),
    'b/databricks.yml': bundle('b', [job('k', '', { task: runs('var.id') })], lookup(wanted)),
  });
  expect(rulesOf((await json(root, 'validate')).diagnostics)).toEqual(rules);
});

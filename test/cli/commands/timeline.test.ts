import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { job, nb } from '../../rules/cases';
import { BIN, folder, REPOSITORY, runHere } from '../../support';

const STORY = join(REPOSITORY, 'examples/stale-report');
const EACH_MINUTE = { quartz_cron_expression: '0 * * * * ?', timezone_id: 'UTC' };
const timeline = (...args) => runHere(['timeline', STORY, '-t', 'prod', ...args]);
const withEvents = (text, ...args) =>
  timeline('--events', join(folder({ 'e.yml': text }), 'e.yml'), '--format', 'json', ...args);

describe('timeline', () => {
  test('simulates the example', async () => {
    expect(
      await timeline('--events', join(STORY, 'events.yml'), '--days', '3', '--timezone', 'Europe/Warsaw'),
    ).toMatchSnapshot();
  });

  test.each([[[]], [['--run-duration', '90s']]])('writes JSON as JSON.stringify would, with %j', async (flags) => {
    const idle = { resources: { jobs: { idle: { name: 'a\n"b"', tasks: [nb('a')] } } } };
    const root = folder({ 'databricks.yml': job({ schedule: EACH_MINUTE }, idle) });
    const { stdout } = await runHere(['timeline', root, '--days', '1', '--format', 'json', ...flags]);
    const parsed = JSON.parse(stdout);
    expect(stdout).toBe(`${JSON.stringify(parsed, null, 2)}\n`);
    expect(Object.fromEntries(parsed.jobs.map(({ key, runs }) => [key, runs.length]))).toEqual({ j: 1440, idle: 0 });
  });

  test('writes more JSON to a pipe than its memory could hold', () => {
    const root = folder({ 'databricks.yml': job({ schedule: EACH_MINUTE }) });
    const args = ['--max-old-space-size=56', BIN, 'timeline', root, '--days', '220', '--format', 'json'];
    const { status, stdout } = spawnSync(process.execPath, args, { maxBuffer: 2 ** 27 });
    expect(status).toBe(0);
    expect(stdout.length).toBeGreaterThan(56 * 2 ** 20);
    expect(stdout.subarray(-9).toString()).toBe('}\n  ]\n}\n'.padStart(9));
  });

  test('says that development has paused the triggers', async () => {
    expect((await runHere(['timeline', STORY])).stdout).toMatch(
      /every day \(Europe\/Warsaw\) \[paused\]\n\nNo run starts/,
    );
  });

  test('500 jobs stay readable, and their pile-up shows', async () => {
    const cron = (index) => (index < 400 ? '0 0 2 * * ?' : `0 ${index % 60} ${(index % 7) + 8} * * ?`);
    const jobs = Object.fromEntries(
      Array.from({ length: 500 }, (_, index) => [
        `j${index}`,
        { tasks: [nb('a')], schedule: { quartz_cron_expression: cron(index), timezone_id: 'UTC' } },
      ]),
    );
    const { stdout } = await runHere([
      'timeline',
      folder({ 'databricks.yml': { bundle: { name: 'b' }, resources: { jobs } } }),
      '--from',
      '2027-01-04',
      '--days',
      '1',
    ]);
    expect(stdout.split('\n').length).toBeLessThan(140);
    expect(stdout).toContain('j0, j1, j2 and 397 more: 1 run each\n  runs at 02:00 every day (UTC)');
    expect(stdout).toContain(`02:00 ${'█'.repeat(50)} 400`);
    expect(stdout).toContain('Busiest minute: Mon 2027-01-04 02:00, with 400 starts');
  });

  test('refuses a period with millions of runs', async () => {
    const root = folder({
      'databricks.yml': job({ schedule: { quartz_cron_expression: '0/10 * * * * ?', timezone_id: 'UTC' } }),
    });
    expect(await runHere(['timeline', root, '--days', '365'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('choose a shorter one'),
    });
  });

  describe('run-job tasks that multiply the runs', () => {
    const DAILY = { schedule: { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'UTC' } };
    const TIMED = ['--run-duration', '10m'];
    const call = (task_key, key, rest = {}) => ({
      task_key,
      run_job_task: { job_id: `\${resources.jobs.${key}.id}` },
      ...rest,
    });
    const needs = (task_key, outcome?) => ({ depends_on: [{ task_key, outcome }] });
    const together = (key) => [call('a', key), call('b', key)];
    const inTurn = (key) => [call('a', key), call('b', key, needs('a'))];
    const loop = (key) => [
      { task_key: 'each', for_each_task: { inputs: JSON.stringify(Array(200).fill(0)), task: call('a', key) } },
    ];
    /** `length` jobs, each of which has the tasks that `tasksFor` gives for the next. */
    const chain = (length, tasksFor, first: object = DAILY, every = {}) =>
      Object.fromEntries(
        Array.from({ length }, (_, index) => [
          `j${index}`,
          { tasks: index + 1 < length ? tasksFor(`j${index + 1}`) : [nb('a')], ...every, ...(index ? {} : first) },
        ]),
      );
    const diamonds = chain(26, (key) => [call('a', `left_${key}`), call('b', `right_${key}`)]);
    for (const key of Object.keys(diamonds))
      for (const side of ['left', 'right']) diamonds[`${side}_${key}`] = { tasks: [call('a', key)] };
    const EVENTS = ['--events', join(folder({ 'e.yml': '- {at: 2027-01-04 05:00, table: a.b.c}' }), 'e.yml')];
    const onEvent = chain(26, inTurn, { trigger: { table_update: { table_names: ['a.b.c'] } } });
    const day = (jobs, args) => {
      const root = folder({ 'databricks.yml': { bundle: { name: 'b' }, resources: { jobs } } });
      return runHere(['timeline', root, '--from', '2027-01-04', '--days', '1', '--format', 'json', ...args]);
    };

    test.each([
      ['two at once', chain(26, together), [], /\(j0 -> j1 -> .*\); make these jobs start fewer runs\n/],
      ['two in turn, with a duration', chain(26, inTurn), TIMED, /\(j0 -> j1 -> /],
      ['loops', chain(4, loop), [], /\(j0 -> j1 -> j2 -> j3\)/],
      ['diamonds', diamonds, [], /\(j0 -> (left|right)_j1 -> j1 -> /],
      ['after an event', onEvent, EVENTS, /\(j0 -> j1 -> /],
      [
        'a cycle',
        { j0: { ...DAILY, max_concurrent_runs: 1000, queue: { enabled: false }, tasks: loop('j0') } },
        [],
        /\(j0 -> j0\); break the cycle/,
      ],
      [
        'a few, but every minute',
        chain(10, inTurn, { schedule: { quartz_cron_expression: '0 * * * * ?', timezone_id: 'UTC' } }),
        [],
        /at least 1,022 more .*, or choose a shorter period/,
      ],
    ])('are named in the refusal: %s', async (_, jobs, args, detail) => {
      const { status, stderr } = await day(jobs, args);
      expect(stderr).toMatch(/more than 1,000,000 runs, since one run of 'j0' leads to .* through run-job tasks/);
      expect([status, stderr]).toEqual([2, expect.stringMatching(detail)]);
    });

    const ifScheduled = (key) => [
      { task_key: 'if', condition_task: { left: '{{job.trigger.type}}', op: 'EQUAL_TO', right: 'periodic' } },
      ...['a', 'b'].map((name) => call(name, key, needs('if', 'true'))),
    ];

    test.each([
      ['skipped', chain(26, together, DAILY, { queue: { enabled: false } }), [], 51],
      ['expired', chain(26, together), ['--run-duration', '49h'], 51],
      ['on a branch not taken', chain(26, ifScheduled), [], 3],
      ['disabled', chain(26, (key) => [call('a', key), call('b', key, { disabled: true })]), [], 26],
      ['paused', chain(26, together, { schedule: { ...DAILY.schedule, pause_status: 'PAUSED' } }), [], 0],
      ['waiting for an event', onEvent, [], 0],
      ['stuck in a cycle', { j0: { ...DAILY, tasks: together('j0') } }, [], 3],
    ])('are no reason to refuse when they are %s', async (_, jobs, args, count) => {
      const { stdout } = await day(jobs, args);
      expect(JSON.parse(stdout).jobs.flatMap(({ runs }) => runs)).toHaveLength(count);
    });
  });

  test('--job is not held up by a job that has nothing to do with it', async () => {
    const on = (cron) => ({ tasks: [nb('a')], schedule: { quartz_cron_expression: cron, timezone_id: 'UTC' } });
    const jobs = { busy: on('0/10 * * * * ?'), calm: on('0 0 6 * * ?') };
    const root = folder({ 'databricks.yml': { bundle: { name: 'b' }, resources: { jobs } } });
    expect((await runHere(['timeline', root, '--days', '365', '--job', 'calm'])).stdout).toContain('calm: 365 runs');
  });

  test.each([
    ['a time as Spark prints it', '- {at: 2027-01-04 05:50:00.000000 UTC, table: shop.silver.orders}'],
    ['version 1', 'version: 1\nevents:\n  - at: 2027-01-04T05:50:00Z\n    table: shop.silver.orders\n'],
    ['JSON, with a byte-order mark', '\ufeff[{"at": "2027-01-04T06:50:00+01:00", "table": "SHOP.silver.orders"}]\r\n'],
    ['a time in the chosen zone', '- {at: 2027-01-04 14:50, table: shop.silver.orders} # the last one'],
  ])('reads an events file: %s', async (_, text) => {
    const { jobs } = JSON.parse((await withEvents(text, '--timezone', 'Asia/Tokyo', '--job', 'report')).stdout);
    expect([jobs.length, jobs[0].runs[0]]).toMatchObject([
      1,
      { trigger: 'table', firedAt: '2027-01-04T05:55:00.000Z', endedAt: '2027-01-04T06:05:00.000Z' },
    ]);
  });

  test.each([
    ['- at: 2027-02-30\n  table: a.b.c', "e.yml:1: '2027-02-30' is not a time"],
    ['- at: 2027-01-04\n  tabel: a.b.c', "e.yml:2: an event has no field 'tabel'; did you mean 'table'?"],
    ['- at: 2027-01-04', 'either table or file'],
    ['version: 2\nevents: []', 'upgrade lakeflow-cdk'],
    ['', 'must hold a list'],
  ])('refuses the events %j', async (text, message) => {
    expect(await withEvents(text)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('warns of an event that nothing watches', async () => {
    expect((await withEvents('- {at: 2027-01-04, table: shop_dev.silver.orders}')).stderr).toBe(
      'warning: no trigger in prod watches shop_dev.silver.orders\n',
    );
  });
});

// The page answers from its data. These hold those answers to the ones of the commands.
import { join } from 'node:path';
import fc from 'fast-check';
import { impactOf } from '../../src/analysis/lineage/impact/impact';
import { subjectNamed } from '../../src/analysis/lineage/subject';
import { Starts } from '../../src/analysis/overview/starts';
import { Secrets } from '../../src/model/secrets/secrets';
import { loadProject } from '../../src/project/load-project';
import { overviewOf } from '../../src/project/overview';
import { packValues, unpackValues } from '../../src/report/packing';
import { consequencesOf } from '../../src/report/page/flow/consequences';
import { folder, REPOSITORY, writeFiles } from '../support';
import { bundle, committed, DAILY, job, json, onAll, onAny, onFiles, PAUSED, runs } from '../support/project';
import { report } from '../support/report';

const throughFile = (value) => unpackValues(JSON.parse(JSON.stringify(packValues(value, String))));

test('on random projects, the page says of each job, table and folder what impact does', async () => {
  const table = fc.constantFrom('c.s.a', 'c.s.b', 'c.s.c', 'c.s.d');
  const place = fc.constantFrom('/Volumes/c/s/v/', '/Volumes/c/s/v/x/', '/Volumes/c/s/v/y/');
  const tables = fc.uniqueArray(table, { minLength: 1, maxLength: 2 });
  const trigger = fc.oneof(
    fc.constantFrom(DAILY, DAILY, PAUSED, ''),
    tables.map((all) => onAll(...all)),
    tables.map((all) => onAny(...all)),
    place.map(onFiles),
  );
  const one = fc.record({
    trigger,
    writes: fc.oneof(table, place),
    reads: fc.option(table, { freq: 2 }),
    calls: fc.option(fc.nat(5), { freq: 2 }),
  });
  let affected = 0;
  for (const jobs of fc.sample(fc.array(one, { minLength: 6, maxLength: 6 }), { seed: 15, numRuns: 40 })) {
    const yaml = jobs.map(({ trigger: start, calls, ...data }, n) =>
      job(`j${n}`, start, { ...data, task: calls === null ? undefined : runs(`resources.jobs.j${calls}.id`) }),
    );
    const host = { warn: () => {} };
    const project = await loadProject({ paths: [folder({ 'databricks.yml': bundle('b', yaml) })] }, host);
    const pairs = project.entries.map(({ bundle: after, ...entry }) => ({ ...entry, after }));
    const { flow } = throughFile(await overviewOf(pairs, project, host, { rules: [], secrets: new Secrets([]) }))
      .targets[0];
    const target = project.target('default');
    expect(flow.nodes.map(({ label }) => label)).toEqual(
      expect.arrayContaining(jobs.flatMap(({ reads }) => reads ?? [])),
    );
    for (const node of flow.nodes.filter(({ subject }) => subject)) {
      const [page, command] = [consequencesOf(flow, node), impactOf(target, subjectNamed(target, node.label))];
      const told = page.victims.map(({ unit, effect, cause }) => [
        flow.names.units[unit].label,
        effect,
        flow.names[cause.list][cause.place].label,
      ]);
      expect(told).toEqual(command.affected.map(({ name, effect, cause }) => [name, effect, cause]));
      // The page also draws the reads of what nothing in the project writes.
      const upstream = command.upstream.map(({ name }) => name);
      const isKept = (name) => upstream.includes(name) || flow.edges.some(({ to }) => to.label === name);
      expect(
        page.upstream
          .map(({ label }) => label)
          .filter(isKept)
          .sort(),
      ).toEqual(upstream.sort());
      affected += told.length;
    }
  }
  expect(affected).toBeGreaterThan(200);
});

describe('the week', () => {
  const starts = async (root) => new Starts((await report(root, ['-t', 'prod'])).clocks, () => true);
  const at = (cron, zone) => `schedule: { quartz_cron_expression: "${cron}", timezone_id: ${zone} }`;
  const gated = `    gated:
      name: gated
      ${DAILY}
      tasks:
        - { task_key: by_hand, condition_task: { left: "{{job.trigger.type}}", op: EQUAL_TO, right: one_time } }
        - { task_key: t, depends_on: [{ task_key: by_hand, outcome: "true" }], ${runs('resources.jobs.never.id')} }
`;
  const jobs = [
    job('skipped_hour', at('0 30 2 * * ?', 'Europe/Warsaw')),
    job('often', at('0 0/20 * ? * MON-FRI', 'America/New_York'), { task: runs('resources.jobs.called.id') }),
    job('last', at('0 0 23 L * ?', 'Asia/Kathmandu')),
    ...[job('called'), job('never'), job('off', PAUSED), job('broken', at('0 6 * * *', 'UTC')), gated],
  ];
  const mixed = folder({ 'databricks.yml': bundle('b', jobs, 'targets: { prod: {} }') });

  test.each([
    ['with calls, conditions and a change of the clocks', mixed, 'Europe/Warsaw'],
    ['in a zone that is no whole hour from UTC', mixed, 'Asia/Kolkata'],
    ['with a companion', join(REPOSITORY, 'examples/stale-report'), 'UTC'],
    ['across bundles', join(REPOSITORY, 'examples/two-teams'), 'America/Los_Angeles'],
  ])('has the runs of timeline, %s', async (_, root, timeZone) => {
    const period = ['--from', '2027-03-26', '--to', '2027-04-02', '--timezone', timeZone];
    const wall = (time) => new Date(time).toLocaleString('sv', { timeZone });
    const expected = (await json(root, 'timeline', '-t', 'prod', ...period)).jobs.flatMap(({ key, runs: all }) =>
      all.map(({ startedAt }) => `${wall(startedAt)} ${key}`),
    );
    const midnight = Date.UTC(2027, 2, 26);
    const shown = (await starts(root)).week(midnight, timeZone).flatMap(({ wall: hour, batches }) =>
      batches
        .filter(({ derived }) => !derived)
        .flatMap(({ jobs: ids, times }) => {
          expect(times.map((time) => time - (time % 3_600_000))).toEqual(times.map(() => hour));
          return times.flatMap((time) =>
            ids.map((id) => `${new Date(time).toLocaleString('sv', { timeZone: 'UTC' })} ${id}`),
          );
        }),
    );
    expect(expected.length).toBeGreaterThan(6);
    expect(shown.sort()).toEqual(expected.sort());
  });

  test("the next run is a job's own or its caller's, and there is none where no schedule leads", async () => {
    const next = (await starts(mixed)).nextAfter(Date.parse('2027-03-27T12:00Z'));
    const iso = (id) => next(id) && new Date(next(id)).toISOString().slice(0, 16);
    expect(['skipped_hour', 'called', 'last'].map(iso)).toEqual([
      '2027-03-29T00:30',
      '2027-03-29T04:00',
      '2027-03-31T17:15',
    ]);
    expect(['never', 'off', 'broken'].map(iso)).toEqual([undefined, undefined, undefined]);
  });
});

test('a job that cannot run, or whose schedule has ended, is not called paused', async () => {
  const jobs = [
    job('blocked', DAILY, { more: 'max_concurrent_runs: 0' }),
    job('over', DAILY.replace('* * ?', '1 1 ? 2020')),
    job('paused', PAUSED),
  ];
  const page = await report(folder({ 'databricks.yml': bundle('b', jobs) }));
  expect(page.jobs.map(({ state }) => state)).toEqual(['cannot-run', 'ended', 'paused']);
});

test('a deadline has the verdict of the real values, and no path that rests on a hidden one', async () => {
  const timed = (...args) => `    # lakeflow-cdk takes 1h\n${job(...args)}`;
  const source = timed('source', DAILY.replace('* * ?', '? * SUN'), { writes: '${var.catalog}.s.a' });
  const root = folder({
    'databricks.yml': bundle(
      'b',
      [source, timed('last', DAILY, { reads: 'secret.s.a', writes: 'c.s.b' })],
      'variables: { catalog: {} }',
    ),
    'lakeflow-cdk.yml': 'version: 1\ndeadlines: [{ tables: [c.s.b], cron: "0 0 8 * * ?", timezone: UTC, maxAge: 6h }]',
  });
  const [deadline] = (await report(root, ['--var', 'catalog=secret'])).deadlines;
  expect([deadline.slack, deadline.worst, deadline.cause]).toEqual([
    'missed',
    undefined,
    expect.stringContaining('hidden'),
  ]);
});

test('the middle of a long path is one leg', async () => {
  const step = (n) =>
    `    # lakeflow-cdk takes 1m\n${job(`s${n}`, n ? onAll(`c.s.t${n}`) : DAILY, { reads: `c.s.t${n}`, writes: `c.s.t${n + 1}` })}`;
  const root = folder({
    'databricks.yml': bundle(
      'b',
      Array.from({ length: 60 }, (_, n) => step(n)),
    ),
    'lakeflow-cdk.yml':
      'version: 1\ndeadlines: [{ tables: [c.s.t60], cron: "0 0 8 * * ?", timezone: UTC, maxAge: 6h }]',
  });
  const { path } = (await report(root)).deadlines[0].worst;
  expect([path.length, path[25].steps, path[25].end - path[25].start]).toEqual([51, 10, 600_000]);
});

test('a job that stops writing a table, or is removed, keeps that arrow as a lost one', async () => {
  const reader = job('reader', onAll('c.s.a'));
  const root = committed(
    folder({
      'databricks.yml': bundle('b', [
        job('a', DAILY, { writes: 'c.s.a' }),
        job('gone', DAILY, { writes: 'c.s.b', reads: 'c.s.a' }),
        reader,
      ]),
    }),
  );
  writeFiles(root, { 'databricks.yml': bundle('b', [job('a', DAILY), reader]) });
  const { flow } = await report(root, ['--git', 'HEAD']);
  expect(flow.lost.map(({ from, to }) => `${from.label} ${to.label}`).sort()).toEqual([
    'a c.s.a',
    'c.s.a gone',
    'gone c.s.b',
  ]);
});

test('the half hour by which Lord Howe Island goes back is a turn of its own', () => {
  const clocks = {
    schedules: [{ cron: '0 0/15 * * * ?', zone: 'UTC', run: 0 }],
    runs: [{ job: 'a', calls: [] }],
    echoes: [],
  };
  const hours = new Starts(clocks, () => true).week(Date.UTC(2027, 3, 4), 'Australia/Lord_Howe');
  expect(hours.slice(0, 4).map(({ turn, batches }) => [turn, batches[0].times.length])).toEqual([
    [undefined, 4],
    ['first', 4],
    ['second', 2],
    [undefined, 4],
  ]);
});

test('a caller or a callee tells of a failure only as far as it hears of one', async () => {
  const told = (name) => ({ more: `email_notifications: { on_failure: [${name}@example.com] }` });
  const calls = (key) => ({ task: runs(`resources.jobs.${key}.id`) });
  const jobs = [
    ...[job('called'), job('caller', DAILY, { ...told('a'), ...calls('called') })],
    ...[job('nightly', DAILY), job('backfill', '', { ...told('b'), ...calls('nightly') })],
    job('wrapper', DAILY, calls('caller')),
    `${job('both', DAILY, calls('caller'))}        - { task_key: u, ${calls('nightly').task} }\n`,
    `${job('off', DAILY)}        - { task_key: u, disabled: true, ${told('c').more} }\n`,
  ];
  const page = await report(folder({ 'databricks.yml': bundle('b', jobs) }));
  expect(Object.fromEntries(page.jobs.map(({ key, notified }) => [key, notified.join()]))).toMatchObject({
    called: 'a@example.com (through caller)',
    nightly: '',
    wrapper: 'a@example.com (through caller)',
    both: 'a@example.com (only through caller)',
    off: '',
  });
});

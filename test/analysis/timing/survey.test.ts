// What the report says of time, held to the commands that work it out in other ways.
import fc from 'fast-check';
import { Starts } from '../../../src/analysis/overview/starts';
import { folder } from '../../support';
import { bundle, DAILY, job, json, onAll, onAny, onFiles, PAUSED, runs } from '../../support/project';
import { report } from '../../support/report';

const at = (cron, zone = 'UTC') => `schedule: { quartz_cron_expression: "${cron}", timezone_id: ${zone} }`;
const timed = (takes, ...args) => `    # lakeflow-cdk takes ${takes}\n${job(...args)}`;
const project = (jobs, config = '') =>
  folder({ 'databricks.yml': bundle('b', jobs), 'lakeflow-cdk.yml': `version: 1\n${config}` });

const NEXT_YEAR = new Date().getFullYear() + 1;
const SCHEDULES = [
  at('0 0 6 * * ?'),
  at('0 30 2 * * ?', 'Europe/Warsaw'),
  at('0 0 22 ? * MON-FRI', 'America/New_York'),
  at('0 0 0/6 * * ?'),
  at('0 0 9 ? * SUN'),
  at('0 0 5 1 * ?'),
];

/** Five jobs, each of which writes a table, and may wait for or read those before it. */
function randomJobs(seed, numRuns) {
  const one = fc.record({
    schedule: fc.constantFrom(...SCHEDULES),
    start: fc.constantFrom('schedule', 'one', 'one', 'any', 'all'),
    sources: fc.tuple(fc.nat(), fc.nat()),
    takes: fc.constantFrom('10m', '1h', '3h'),
  });
  return fc.sample(fc.array(one, { minLength: 5, maxLength: 5 }), { seed, numRuns }).map((all) =>
    all.map(({ schedule, start, sources, takes }, n) => {
      const tables = n ? [...new Set(sources.map((source) => `c.s.t${source % n}`))] : [];
      const trigger = n && { one: onAll(tables[0]), any: onAny(...tables), all: onAll(...tables) }[start];
      return timed(takes, `j${n}`, trigger || schedule, { writes: `c.s.t${n}`, reads: tables.join(', ') || 'nothing' });
    }),
  );
}

async function timesOf(jobs, config) {
  const { flow } = await report(project(jobs, config));
  const said = ({ text, note }) => [text, note].filter(Boolean).join('. ');
  return Object.fromEntries(
    flow.nodes.flatMap(({ label, table }) => (table?.often ? [[label, [table.often, table.age].map(said)]] : [])),
  );
}

test('on random projects, the derived starts of a week in a later year are those of a simulation', async () => {
  const [from, to] = [Date.UTC(2030, 2, 28), Date.UTC(2030, 3, 4)];
  let [derived, untold] = [0, 0];
  for (const jobs of randomJobs(30, 20)) {
    const root = project(jobs);
    const { clocks } = await report(root);
    const shown = new Starts(clocks, () => true).week(from, 'UTC').flatMap(({ batches }) => batches);
    const played = await json(root, 'timeline', '--follow-writes', '--from', '2030-01-15', '--to', '2030-04-05');
    for (const { key, runs: all } of played.jobs) {
      const starts = all.map(({ startedAt }) => Date.parse(startedAt)).filter((time) => time >= from && time < to);
      const own = shown.filter((batch) => batch.derived && batch.jobs.includes(key)).flatMap(({ times }) => times);
      if (!clocks.echoes.some((echo) => echo.job === key)) untold += Number(all[0]?.trigger === 'table');
      else expect([key, own.sort()]).toEqual([key, starts]);
      derived += Number(own.length > 0);
    }
  }
  expect(derived).toBeGreaterThan(3 * untold);
});

test("on random projects, a table's age is the worst that a deadline finds which is due every ten minutes", async () => {
  const deadline = 'deadlines: [{ tables: [c.s.t2, c.s.t4], cron: "59 9/10 * * * ?", timezone: UTC, maxAge: 400d }]';
  const secondsIn = (text) =>
    [...text.matchAll(/(\d+)([dhm])/g)].reduce((sum, [, n, unit]) => sum + n * { d: 86_400, h: 3600, m: 60 }[unit], 0);
  for (const jobs of randomJobs(31, 10)) {
    const [times, { deadlines }] = [await timesOf(jobs), await json(project(jobs, deadline), 'timeline')];
    expect(deadlines).toHaveLength(2);
    for (const { table, worstAgeSeconds } of deadlines)
      expect([table, secondsIn(times[table][1])]).toEqual([table, worstAgeSeconds + 1]);
  }
});

test('no start is derived from an outside event, a condition or a rhythm that no clock fixes', async () => {
  const { clocks } = await report(
    project([
      job('files', onFiles('/Volumes/c/s/v/'), { writes: 'c.s.a' }),
      job('interval', 'trigger: { periodic: { interval: 1, unit: HOURS } }', { writes: 'c.s.b' }),
      job('daily', DAILY, { writes: 'c.s.c' }),
      ...[job('mixed', onAny('c.s.a', 'c.s.c')), job('drifting', onAll('c.s.b', 'c.s.c'))],
      ...[job('plain', onAll('c.s.c'), { task: runs('resources.jobs.called.id') }), job('called')],
    ]),
  );
  const echo = { cron: '0 0 6 * * ?', zone: 'UTC', delay: 0, dependsOn: 'how long daily takes' };
  expect(clocks.echoes).toEqual(['plain', 'called'].map((key) => ({ ...echo, job: key })));
});

test.each([
  [at('0 0 6 ? * MON-FRI'), '5 times a week. The longest pause is 3d.', 'up to 3d 10m'],
  [at('0 0 6 * * ?', 'Europe/Warsaw'), 'once a day. The longest pause is 25h.', 'up to 25h 10m'],
  [at('0 0 6 1 * ?'), 'once a month. The longest pause is 31d.', 'up to 31d 10m'],
  [at('0 0 6 1 1,7 ?'), 'about twice a year. The longest pause is 184d.', 'up to 184d 10m'],
  ['trigger: { periodic: { interval: 2, unit: HOURS } }', '12 times a day. The longest pause is 2h.', 'up to 2h 10m'],
  [at('0 0 3-9 ? * MON'), '7 times a week. The longest pause is 6d 18h.', 'up to 6d 18h 10m'],
  [at('0 0 3 29 2 ?'), 'only at other times than those of a usual year', 'no limit is known'],
  [
    at(`0 0 6 * * ? ${NEXT_YEAR}`),
    'at most once a day. It depends on the years that the schedule of a names.',
    'about 24h 10m. It depends on the years that the schedule of a names.',
  ],
  [PAUSED, 'never, as things are', 'older without limit'],
  ['', "at no fixed times. It depends on when a, which writes 'c.s.t', is started by hand.", 'no limit is known'],
])('with "%s", a table is written %s', async (trigger, often, age) => {
  expect(await timesOf([timed('10m', 'a', trigger, { writes: 'c.s.t' })])).toEqual({ 'c.s.t': [often, age] });
});

test('a table that is written each day from a paused one gets older without limit', async () => {
  const times = await timesOf([
    job('a', PAUSED, { writes: 'c.s.a' }),
    job('b', DAILY, { writes: 'c.s.b', reads: 'c.s.a' }),
  ]);
  expect(times['c.s.b'][1]).toBe('older without limit. It rests on c.s.a, which is never written as things are.');
});

test('past the limit on runs, only what rests on the busiest jobs is not worked out', async () => {
  const times = await timesOf([
    timed('1s', 'busy', at('* * * * * ?'), { writes: 'c.s.busy' }),
    timed('1m', 'reader', DAILY, { writes: 'c.s.after', reads: 'c.s.busy' }),
    timed('1m', 'apart', DAILY, { writes: 'c.s.apart' }),
  ]);
  const texts = Object.entries(times).map(([table, both]) => [table, ...both.map((text) => text.split('.')[0])]);
  expect(texts).toEqual([
    ['c.s.busy', 'not worked out', 'not worked out'],
    ['c.s.after', 'once a day', 'not worked out'],
    ['c.s.apart', 'once a day', 'up to 24h 1m'],
  ]);
});

test('what a continuous job without a length writes is not said never to be, nor is what follows from it', async () => {
  const times = await timesOf([
    job('stream', 'continuous: { pause_status: UNPAUSED }', { writes: 'c.s.a' }),
    job('waits', onAll('c.s.a'), { writes: 'c.s.b' }),
    job('reads', DAILY, { writes: 'c.s.c', reads: 'c.s.a' }),
  ]);
  const why = expect.stringContaining('It depends on the times at which stream starts');
  expect(times).toEqual({
    'c.s.a': [why, 'no limit is known'],
    'c.s.b': [why, 'no limit is known'],
    'c.s.c': [expect.stringMatching(/^once a day/), why],
  });
});

test('behind a rhythm that no clock fixes, an age is no upper bound', async () => {
  const times = await timesOf([
    timed('10m', 'a', DAILY, { writes: 'c.s.a' }),
    timed('10m', 'b', 'trigger: { periodic: { interval: 1, unit: DAYS } }', { writes: 'c.s.b', reads: 'c.s.a' }),
  ]);
  expect(times['c.s.b'][1]).toMatch(/^at least .* It depends on the times at which b starts/);
});

test('no start is derived where one of several schedules names its years', async () => {
  const jobs = [job('a', DAILY, { writes: 'c.s.a' }), job('b', at(`0 0 15 * * ? ${NEXT_YEAR}`), { writes: 'c.s.b' })];
  expect((await report(project([...jobs, job('both', onAll('c.s.a', 'c.s.b'))]))).clocks.echoes).toEqual([]);
});

import { join } from 'node:path';
import { folder, REPOSITORY, runHere } from '../../support';
import { app, bundle, DAILY, job, json, onAll, onFiles, PAUSED } from '../../support/project';

const one = (...jobs) => bundle('b', jobs);
const writing = (key, trigger, writes, more = {}) => job(key, trigger, { writes, ...more });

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

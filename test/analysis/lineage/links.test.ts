import { join } from 'node:path';
import { folder, run } from '../../support';
import { bundle, DAILY, job, json, lookup, onAll, onAny, onFiles, PAUSED, runs } from '../../support/project';

const one = (...jobs) => bundle('b', jobs);
const writing = (key, trigger, writes, more = {}) => job(key, trigger, { writes, ...more });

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

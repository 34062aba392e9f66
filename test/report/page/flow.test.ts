import { bundleLinks } from '../../../src/report/page/flow/bundle-links';
import { fold, summarize } from '../../../src/report/page/flow/fold';
import { nearestSpots, ofBundle, sceneOf, separateParts, withinReach } from '../../../src/report/page/flow/scene';
import { withoutImplied } from '../../../src/report/page/job/implied-arrows';
import { folder } from '../../support';
import { bundle, DAILY, job, onAll, PAUSED } from '../../support/project';
import { report } from '../../support/report';

const range = (length) => Array.from({ length }, (_, index) => index);
const sceneFrom = async (files) => sceneOf((await report(folder(files))).flow);
const names = ({ spots }) =>
  spots.map(({ members: [{ label }, ...rest] }) => (rest.length ? `${label} and ${rest.length}` : label)).sort();

describe('two layers of ten jobs', () => {
  const minute = (n) => DAILY.replace('0 0 6', `0 ${n} 6`);
  const jobs = range(10).flatMap((n) => [
    job(`load_${n}`, n === 3 ? PAUSED.replace('0 0 6', '0 3 6') : minute(n), { writes: `c.raw.t${n}` }),
    job(`clean_${n}`, onAll(`c.raw.t${n}`)),
  ]);
  let scene;
  beforeAll(async () => {
    scene = await sceneFrom({ 'databricks.yml': bundle('b', jobs) });
  });

  test('fold into a box each, though they run the same notebook, and a paused job stays in sight with what it starves', () => {
    const folded = fold(scene);
    expect(names(folded)).toEqual([
      'at 06:00 every day (UTC) and 8',
      'at 06:03 every day (UTC)',
      'c.raw.t0 and 8',
      'c.raw.t3',
      'clean_0 and 8',
      'clean_3',
      'load_0 and 8',
      'load_3',
    ]);
    expect(folded.links).toHaveLength(6);
  });

  test('never fold the job that was chosen', () => {
    expect(names(fold(scene, new Set(['job load_5'])))).toEqual(expect.arrayContaining(['load_5', 'load_0 and 7']));
  });
});

describe('a chain through three bundles, beside a job with the same schedule', () => {
  const step = (n) => job(`s${n}`, n ? onAll(`c.s.t${n}`) : DAILY, { writes: `c.s.t${n + 1}` });
  let scene;
  beforeAll(async () => {
    scene = await sceneFrom({
      'a/databricks.yml': bundle('a', [...range(6).map(step), job('alone', DAILY)]),
      'b/databricks.yml': bundle('b', [step(6)]),
      'c/databricks.yml': bundle('c', [step(7), step(8)]),
    });
  });

  test('is no fleet, and is cut to what is nearest', () => {
    expect(fold(scene).spots).toHaveLength(scene.spots.length);
    expect(names(nearestSpots(scene, 'job a/s3', 5))).toEqual(['a/s2', 'a/s3', 'a/s4', 'c.s.t3', 'c.s.t4']);
  });

  test('is cut to what lies within some arrows upstream and downstream', () => {
    expect(names(withinReach(scene, ['table c.s.t1'], 1))).toEqual(['a/s0', 'a/s1', 'c.s.t1']);
    // The other job of the schedule is neither.
    expect(names(withinReach(scene, ['job a/s0'], 2))).toEqual(['a/s0', 'a/s1', 'at 06:00 every day (UTC)', 'c.s.t1']);
  });

  test('is two parts', () => {
    expect(separateParts(scene).map(({ length }) => length)).toEqual([18, 1]);
  });

  test('links the bundles, and shows one with who is on the other side of its tables', () => {
    expect(bundleLinks(scene)).toEqual([
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c' },
    ]);
    expect(names(ofBundle(scene, 'b'))).toEqual(['a/s5', 'b/s6', 'c.s.t6', 'c.s.t7', 'c/s7']);
  });
});

test('jobs that run different code are no fleet, and many of them are summarized by their distance from the start', async () => {
  const wheel = (n) => `python_wheel_task: { package_name: p${n}, entry_point: main }`;
  const readers = range(30).map((n) => job(`r${n}`, onAll('c.s.hub'), { writes: `c.out.t${n}`, task: wheel(n) }));
  const scene = fold(
    await sceneFrom({ 'databricks.yml': bundle('b', [job('load', DAILY, { writes: 'c.s.hub' }), ...readers]) }),
  );
  expect(scene.spots).toHaveLength(63);
  expect(names(summarize(scene, 45))).toEqual([
    'at 06:00 every day (UTC)',
    'c.out.t0 and 29',
    'c.s.hub',
    'load',
    'r0 and 29',
  ]);
});

test('an arrow that others imply is left out, unless it is an outcome or part of a circle', () => {
  const kept = (text) =>
    withoutImplied(text.split(' ').map(([from, to, ...label]) => ({ from, to, label: label.join('') })))
      .map(({ from, to }) => from + to)
      .join(' ');
  expect(kept('ab bc cd ac ad')).toBe('ab bc cd');
  expect(kept('ab bc actrue')).toBe('ab bc ac');
  expect(kept('ab ac bc cb')).toBe('ab ac bc cb');
});

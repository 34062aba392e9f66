import { Allowances } from '../../../src/analysis/diff/allowances';
import { folder, runHere } from '../../support';
import { bundle, DAILY, job, lookup, onAll, PAUSED, runs } from '../../support/project';

const one = (...jobs) => ({ 'databricks.yml': bundle('a', [job('stays'), ...jobs]) });
const two = (a, b, more = '') => ({
  'a/databricks.yml': bundle('a', [job('stays'), ...a]),
  'b/databricks.yml': bundle('b', [job('other'), ...b], more),
});
const compare = (before, after, allowed, ...flags) =>
  runHere([
    'diff',
    folder(before),
    folder(after),
    '--fail-on-danger',
    ...allowed.map((text) => `--allow=${text}`),
    ...flags,
  ]);

/** The exit status, and the dangers that are left. */
async function left(before, after, ...allowed) {
  const { status, stdout } = await compare(before, after, allowed, '--format', 'json');
  const open = JSON.parse(stdout).changes.filter(({ danger, allowed }) => danger && !allowed);
  return [status, ...open.map(({ kind, resources }) => `${kind} ${resources}`.trim())];
}

const BEFORE = one(job('orders'), job('refunds'), job('load', DAILY));
const AFTER = one(job('load', PAUSED));

test.each([
  [[], [1, 'paused jobs.load', 'deleted jobs.orders,jobs.refunds']],
  [['paused'], [1, 'deleted jobs.orders,jobs.refunds']],
  [['paused', 'deleted'], [0]],
  [
    ['paused', 'deleted:orders'],
    [1, 'deleted jobs.refunds'],
  ],
  [
    ['paused', 'deleted:order', 'deleted:pipelines.orders', 'deleted:b/orders'],
    [1, 'deleted jobs.orders,jobs.refunds'],
  ],
  [['paused:a/load', 'deleted:jobs.orders', 'deleted:a/jobs.refunds'], [0]],
  [
    ['deleted', 'deleted:load', 'paused:orders'],
    [1, 'paused jobs.load'],
  ],
])('--allow %j', async (allowed, expected) => {
  expect(await left(BEFORE, AFTER, ...allowed)).toEqual(expected);
});

test.each(['text', 'markdown'])(
  'in %s, what is allowed is still told, and so is what matches nothing',
  async (format) => {
    expect(await compare(BEFORE, AFTER, ['deleted:orders', 'paused:*x*'], '--format', format)).toMatchSnapshot();
  },
);

test('for a rename that matches nothing, it says which key is meant', async () => {
  expect((await compare(BEFORE, AFTER, ['renamed:sales'])).stderr).toContain('it takes the old key');
});

test('one that matches nothing is in the JSON, and does not fail', async () => {
  const { status, stdout } = await compare(
    BEFORE,
    AFTER,
    ['paused', 'paused:load', 'deleted', 'moved'],
    '--format=json',
  );
  expect([status, JSON.parse(stdout).unmatchedAllowances]).toEqual([0, ['moved']]);
});

test.each([
  ['pasued', "did you mean 'paused'?"],
  ['delete:orders', "did you mean 'deleted'?"],
  ['added', 'use deleted, renamed,'],
  ['', 'use deleted, renamed,'],
  ['deleted:', 'lacks a key'],
])('--allow %j is wrong usage', async (text, hint) => {
  expect(await compare(BEFORE, AFTER, [text])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(hint),
  });
});

test('a key does not accept the rest of a fleet whose changes are not alike', async () => {
  const fleet = (trigger) => one(...Array.from({ length: 13 }, (_, n) => job(`j${n}`, trigger.replace('6', `${n}`))));
  const [status, line] = await left(fleet(DAILY), fleet(PAUSED), 'paused:j0');
  expect([status, line.split(',').length, line.includes('j0')]).toEqual([1, 12, false]);
});

test('a rename does not accept what else happens to the job', async () => {
  expect(await left(one(job('x', DAILY)), one(job('y', PAUSED, { name: 'x' })), 'renamed:x')).toEqual([
    1,
    'paused jobs.x',
  ]);
});

test('a danger to a target goes by the name of the target, and one to a bundle by its own', async () => {
  const targets = (names) => ({ 'databricks.yml': bundle('a', [job('j')], `targets: { ${names} }`) });
  const sides = [targets('x: {}, y: {}, z: {}'), targets('z: {}')];
  expect(await left(...sides, 'target-removed:x')).toEqual([1, 'target-removed']);
  expect(await left(...sides, 'target-removed:x', 'target-removed:a/y')).toEqual([0]);
  const more = { ...two([], []), 'c/databricks.yml': bundle('c', [job('c')]) };
  expect(await left(more, two([], []), 'bundle-removed:a')).toEqual([1, 'bundle-removed']);
  expect(await left(more, two([], []), 'bundle-removed:c')).toEqual([0]);
});

test.each(['bundle-removed', 'not-compared'])('%s goes by the name of a bundle', (kind) => {
  const allowances = new Allowances([`${kind}:a`]);
  expect(['a', 'b'].map((name) => allowances.accepts(kind, [{ member: { name } }]))).toEqual([true, false]);
});

describe('a key that two types have', () => {
  const SCHEMA = '  schemas: { orders: { name: orders, catalog_name: c } }\n';
  const both = one(job('orders', DAILY), SCHEMA);

  test('needs its type, even if only one of them goes', async () => {
    for (const after of [one(), one(SCHEMA)])
      expect(await compare(both, after, ['deleted:a/orders'])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('write deleted:jobs.orders or deleted:schemas.orders'),
      });
    expect(await left(both, one(), 'deleted:jobs.orders')).toEqual([1, 'deleted schemas.orders']);
  });

  test('does not, if the danger can only happen to one of them', async () => {
    const after = one(job('orders', PAUSED), SCHEMA.replace('catalog_name: c', 'catalog_name: d'));
    expect(await left(both, after, 'paused:orders', 'recreated:orders')).toEqual([0]);
  });

  test('needs its bundle too, if another has it', async () => {
    const before = two([job('orders'), SCHEMA], [job('orders')]);
    expect((await compare(before, two([], []), ['deleted:orders'])).stderr).toContain(
      'write deleted:a/jobs.orders, deleted:a/schemas.orders or deleted:b/jobs.orders',
    );
    expect((await compare(before, two([], []), ['deleted:a/orders'])).stderr).toContain(
      'write deleted:a/jobs.orders or deleted:a/schemas.orders',
    );
  });
});

describe('in a project', () => {
  const targeted = (a, b, ...jobs) => ({
    'a/databricks.yml': bundle('a', [job('j'), ...jobs], `targets: { ${a} }`),
    'b/databricks.yml': bundle('b', [job('k'), ...jobs], `targets: { ${b} }`),
  });

  test('a target that two bundles have needs its bundle', async () => {
    const sides = [targeted('qa: {}, x: {}', 'qa: {}, x: {}'), targeted('x: {}', 'x: {}')];
    expect(await compare(...sides, ['target-removed:qa'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('write target-removed:a/qa or target-removed:b/qa'),
    });
    expect(await left(...sides, 'target-removed:a/qa')).toEqual([1, 'target-removed']);
  });

  test('a target and a job of one name are not taken for each other', async () => {
    const sides = [targeted('qa: {}, x: {}', 'x: {}', job('qa')), targeted('x: {}', 'x: {}')];
    expect(await left(...sides, 'target-removed:qa')).toEqual([1, 'deleted jobs.qa', 'deleted jobs.qa']);
    expect(await left(...sides, 'deleted:a/qa', 'deleted:b/qa')).toEqual([1, 'target-removed']);
  });

  test('a key that two bundles have needs its bundle', async () => {
    const sides = [two([job('orders')], [job('orders')]), two([], [])];
    expect(await left(...sides, 'deleted:a/orders')).toEqual([1, 'deleted jobs.orders']);
    expect(await left(...sides, 'deleted:a/orders', 'deleted:b/orders')).toEqual([0]);
    expect(await compare(...sides, ['deleted:orders'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('write deleted:a/orders or deleted:b/orders'),
    });
  });

  test('a lost writer is accepted by itself, however many are told in one line', async () => {
    const each = (make) => Array.from({ length: 13 }, (_, n) => make(n));
    const readers = each((n) => job(`r${n}`, onAll(`c.s.t${n}`)));
    const sides = [
      two(
        each((n) => job(`w${n}`, DAILY, { writes: `c.s.t${n}` })),
        readers,
      ),
      two([], readers),
    ];
    const [status, line] = await left(...sides, 'deleted', 'writer-removed:w0');
    expect([status, line.split(',').length, line.includes('w0')]).toEqual([1, 12, false]);
  });

  test('a table that loses two writers needs both accepted', async () => {
    const readers = [job('r', onAll('c.s.t'))];
    const sides = [
      two(
        ['x', 'y'].map((key) => job(key, DAILY, { writes: 'c.s.t' })),
        readers,
      ),
      two([], readers),
    ];
    expect(await left(...sides, 'deleted', 'writer-removed:x')).toEqual([1, 'writer-removed jobs.x,jobs.y']);
    expect(await left(...sides, 'deleted', 'writer-removed:x', 'writer-removed:y')).toEqual([0]);
  });

  test('a broken lookup goes by the job that is looked up', async () => {
    const side = (...jobs) => two(jobs, [job('run', '', { task: runs('var.id') })], lookup('load'));
    expect(await left(side(job('load')), side(), 'deleted')).toEqual([1, 'lookup-broken jobs.load']);
    expect(await left(side(job('load')), side(), 'deleted', 'lookup-broken:a/load')).toEqual([0]);
  });
});

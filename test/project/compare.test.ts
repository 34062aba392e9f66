import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { folder, run, writeFiles } from '../support';
import { app, bundle, committed, DAILY, git, job, json, lookup, onAll, onAny, PAUSED, runs } from '../support/project';

const [A, B] = ['a/databricks.yml', 'b/databricks.yml'];
const LOAD = job('load', DAILY, { writes: 'c.s.raw' });
const OTHER = job('other');
const WAITING = bundle('b', [
  job('clean', onAll('c.s.raw'), { writes: 'c.s.clean' }),
  job('report', onAll('c.s.clean')),
  job('weekly', DAILY, { reads: 'c.s.clean' }),
]);

const dangers = async (root, ...args) => (await json(root, 'diff', ...args)).changes.filter(({ danger }) => danger);
const kinds = async (...args) => (await dangers(...args)).map(({ kind }) => kind);

/** The messages of one kind, when the files of a committed project are replaced. */
async function said(kind, before, after) {
  const root = writeFiles(committed(folder(before)), after);
  return (await dangers(root, '--git', 'HEAD')).filter((change) => change.kind === kind).map(({ message }) => message);
}

describe('writer-removed', () => {
  const removed = (before, after, more = {}) =>
    said(
      'writer-removed',
      { [A]: bundle('a', [OTHER, ...before]), [B]: WAITING, ...more },
      { [A]: bundle('a', [OTHER, ...after]) },
    );
  const STARTER = job('start', DAILY, { writes: null, task: runs('resources.jobs.load.id') });
  const CALLED = job('load', '', { writes: 'c.s.raw' });

  test('names the jobs that stop and that go stale, in the other bundle', async () => {
    expect(await removed([LOAD], [])).toEqual([
      'c.s.raw loses its last writer, since a/load is deleted; b/clean and b/report will never start again, and b/weekly will keep running on stale data',
    ]);
  });

  test.each([
    ['a/load is paused', [LOAD], [LOAD.replace(DAILY, PAUSED)]],
    ['a/load stops writing it', [LOAD], [LOAD.replace('c.s.raw', 'c.s.raw2')]],
    ['a/load is no longer known to write it', [LOAD], [job('load', DAILY, { writes: null })]],
    ['a/load is left to be started by hand', [LOAD], [CALLED]],
    ['a/load has no task that can run', [LOAD], [LOAD.replace('task_key: t', 'task_key: t, disabled: true')]],
    ['a/start is deleted', [STARTER, CALLED], [CALLED]],
    ['a/start is paused', [STARTER, CALLED], [STARTER.replace(DAILY, PAUSED), CALLED]],
    ['a/load is deleted', [CALLED], []],
    [
      'a/load is deleted',
      [LOAD, job('backfill', '', { writes: 'c.s.raw' })],
      [job('backfill', '', { writes: 'c.s.raw' })],
    ],
  ])('is reported when %s', async (cause, before, after) => {
    expect(await removed(before, after)).toEqual([expect.stringContaining(`since ${cause}`)]);
  });

  test.each([
    ['another live writer is left', [LOAD, LOAD.replaceAll('load', 'twin')], [LOAD]],
    ['another job takes over', [LOAD], [LOAD.replaceAll('load', 'next')]],
    ['the writer was paused already', [LOAD.replace(DAILY, PAUSED)], []],
    ['the table is external', [LOAD], [], { 'lakeflow-cdk.yml': 'version: 1\nexternal: [c.s.*]' }],
    ['the trigger is paused', [LOAD], [], { [B]: WAITING.replace('trigger: {', 'trigger: { pause_status: PAUSED,') }],
  ])('is not reported when %s', async (_, before, after, more = {}) => {
    expect(await removed(before, after, more)).toEqual([]);
  });

  const AFTER = job('load', 'trigger: { job_completion: { jobs: ["${resources.jobs.first.id}"] } }', {
    writes: 'c.s.raw',
  });
  const IDLE = job('idle', PAUSED, { writes: 'c.s.never' });
  const STARVED = job('starved', onAll('c.s.never'), { writes: 'c.s.raw' });

  test.each([
    ['a/first is paused', [job('first', DAILY), AFTER], [job('first', PAUSED), AFTER]],
    ['a/load is deleted', [IDLE, STARVED, LOAD], [IDLE, STARVED]],
    ['a/load waits in vain for c.s.never', [IDLE, LOAD], [IDLE, LOAD.replace(DAILY, onAll('c.s.never'))]],
  ])('a writer that cannot start is none: %s', async (cause, before, after) => {
    expect(await removed(before, after)).toEqual([
      expect.stringContaining(`since ${cause}; b/clean and b/report will never`),
    ]);
  });

  test('a target that is renamed has not left with its bundle', async () => {
    const named = (name) => `targets: { ${name}: {} }`;
    expect(
      await said(
        'writer-removed',
        { [A]: bundle('a', [LOAD], named('default')), [B]: WAITING },
        { [A]: bundle('a', [LOAD], named('live')) },
      ),
    ).toEqual([expect.stringContaining('a/load loses this target')]);
  });

  test("two copies of one team's bundle are compared within the project", async () => {
    const root = folder({
      'lakeflow-cdk.yml': 'version: 1',
      'old/databricks.yml': bundle('a', [OTHER, LOAD]),
      'new/databricks.yml': bundle('a', [OTHER]),
      [B]: WAITING,
    });
    expect(await kinds(root, 'old', 'new')).toEqual(['deleted', 'writer-removed']);
  });

  test.each([
    [['a'], B, '['],
    [['--bundle', 'a'], B, '['],
    [['--bundle', 'a'], 'b/bundle.ts', app('b', 'throw new Error("no");')],
  ])('diff %j says that %s is out of sight', async (args, file, text) => {
    const root = committed(folder({ 'lakeflow-cdk.yml': 'version: 1', [A]: bundle('a', [LOAD]), [file]: text }));
    expect((await run(root, ['diff', ...args, '--git', 'HEAD'])).stderr).toContain(`${file} cannot be loaded`);
  });

  test('a job that waits for any of two tables goes on', async () => {
    expect(await removed([LOAD], [], { [B]: bundle('b', [job('report', onAny('c.s.raw', 'c.s.more'))]) })).toEqual([
      expect.stringMatching(/; b\/report will keep running on stale data$/),
    ]);
  });

  test("is reported from one team's folder, and only for that team's change", async () => {
    const root = committed(folder({ [A]: bundle('a', [OTHER, LOAD]), [B]: WAITING, 'lakeflow-cdk.yml': 'version: 1' }));
    writeFiles(root, { [A]: bundle('a', [OTHER]) });
    expect(await dangers(join(root, 'a'), '--git', 'HEAD')).toMatchObject([
      { kind: 'deleted' },
      { kind: 'writer-removed', targets: ['default'], resources: ['jobs.load'] },
    ]);
    expect(await dangers(join(root, 'b'), '--git', 'HEAD')).toEqual([]);
  });

  test('many lost writers are one line, unless all are asked for', async () => {
    const each = (make) => Array.from({ length: 12 }, (_, index) => make(index));
    const root = committed(
      folder({
        [A]: bundle('a', [OTHER, ...each((n) => job(`w${n}`, DAILY, { writes: `c.s.t${n}` }))]),
        [B]: bundle(
          'b',
          each((n) => job(`r${n}`, onAll(`c.s.t${n}`))),
        ),
      }),
    );
    writeFiles(root, { [A]: bundle('a', [OTHER]) });
    const count = async (...flags) =>
      (await kinds(root, '--git', 'HEAD', ...flags)).filter((kind) => kind === 'writer-removed').length;
    expect([await count(), await count('--all')]).toEqual([1, 12]);
  });
});

describe('lookup-broken', () => {
  const looking = (name) => bundle('b', [job('run', DAILY, { task: runs('var.id') })], lookup(name));
  const broken = (jobs, name = 'load') =>
    said(
      'lookup-broken',
      { [A]: bundle('a', [OTHER, LOAD]), [B]: looking('load') },
      { [A]: bundle('a', [OTHER, ...jobs]), [B]: looking(name) },
    );

  test.each([
    ['looks up the old name, so its next deploy fails', [job('load', DAILY, { name: 'ingest' })]],
    ['deploy a first', [job('load', DAILY, { name: 'ingest' })], 'ingest'],
    ['a/load is gone', []],
    ['b keeps the old one until it is deployed again', [job('ingest', DAILY, { name: 'load' })]],
  ])('says: %s', async (text, jobs, name = 'load') => {
    expect(await broken(jobs, name)).toEqual([expect.stringContaining(text)]);
  });

  test('is not reported for another change, or if the lookup has moved on', async () => {
    expect([await broken([job('load', PAUSED)]), await broken([], 'other')]).toEqual([[], []]);
  });
});

describe('bundle-removed', () => {
  const FILES = { [A]: bundle('a', [LOAD]), [B]: WAITING, 'c/databricks.yml': bundle('c', [OTHER]) };

  test('a deleted bundle is a danger, and so are the triggers that it leaves waiting', async () => {
    const root = committed(folder(FILES));
    const copy = folder();
    cpSync(root, copy, { recursive: true });
    rmSync(join(root, 'a'), { recursive: true });
    for (const args of [
      ['--git', 'HEAD'],
      [copy, '.'],
    ])
      expect(await dangers(root, ...args)).toMatchObject([
        { kind: 'bundle-removed', targets: ['a/default'] },
        { kind: 'writer-removed', message: expect.stringContaining('a/load leaves with its bundle') },
      ]);
    expect((await run(root, ['diff', '--git', 'HEAD', '--fail-on-danger'])).status).toBe(1);
    expect(await kinds(root, 'c', '--git', 'HEAD')).toEqual([]);
    expect(await kinds(root, '--bundle', 'c', '--git', 'HEAD')).toEqual([]);
  });

  test('so is one that `sources` no longer lists', async () => {
    const root = committed(
      folder({
        ...FILES,
        'old/databricks.yml': bundle('old', [OTHER]),
        'lakeflow-cdk.yml': 'version: 1\nsources: [a, b, c]',
      }),
    );
    writeFiles(root, { 'lakeflow-cdk.yml': 'version: 1\nsources: [a, b]' });
    expect(await dangers(root, '--git', 'HEAD')).toMatchObject([{ kind: 'bundle-removed', targets: ['c/default'] }]);
  });

  test('one that has moved, and a new one of the same name, are none', async () => {
    const root = committed(folder(FILES));
    renameSync(join(root, 'a'), join(root, 'moved'));
    writeFiles(root, { 'copy/databricks.yml': FILES['c/databricks.yml'] });
    expect(await kinds(root, '--git', 'HEAD')).toEqual([]);
  });

  const giving = (...names) =>
    app(
      'unused',
      '',
      `export default ${JSON.stringify(names)}.map((name) => new cdk.Bundle(name, { outdir: 'out/' + name }));`,
    );

  test("one that has left an app's array is a danger, whether or not its file is still there", async () => {
    const root = folder({ 'bundle.ts': giving('x', 'y') });
    await run(root, ['synth']);
    writeFiles(committed(root), { 'bundle.ts': giving('x') });
    for (const args of [[], ['--git', 'HEAD'], ['bundle.ts', '--git', 'HEAD']])
      expect(await dangers(root, ...args)).toMatchObject([{ kind: 'bundle-removed', targets: ['y/default'] }]);
    rmSync(join(root, 'out/y'), { recursive: true });
    expect(await kinds(root, '--git', 'HEAD')).toEqual(['bundle-removed']);
  });

  test.each([[{}], [{ 'lakeflow-cdk.yml': 'version: 1' }]])(
    'a copy of a generated file below its app is no bundle',
    async (more) => {
      const root = folder({ 'bundle.ts': app('x'), ...more });
      await run(root, ['synth']);
      cpSync(join(root, 'databricks.yml'), join(root, 'test/golden/databricks.yml'));
      committed(root);
      for (const args of [[], ['--git', 'HEAD']])
        expect(await run(root, ['diff', ...args])).toEqual({ status: 0, stdout: 'no changes\n', stderr: '' });
    },
  );

  test('so is one that a new `sources` leaves out', async () => {
    const root = writeFiles(committed(folder(FILES)), { 'lakeflow-cdk.yml': 'version: 1\nsources: [a, b]' });
    expect(await dangers(root, '--git', 'HEAD')).toMatchObject([{ kind: 'bundle-removed', targets: ['c/default'] }]);
  });

  test('so is one that has both moved and been renamed, also seen from its new folder', async () => {
    const root = committed(folder(FILES));
    renameSync(join(root, 'c'), join(root, 'new'));
    writeFiles(root, { 'new/databricks.yml': bundle('store', [job('different', DAILY)]) });
    expect(await kinds(join(root, 'new'), '--git', 'HEAD')).toContain('bundle-removed');
  });

  test('an app that gives one name in two outdirs can lose one', async () => {
    const twice = (...outdirs) =>
      app('unused', '', `export default ${JSON.stringify(outdirs)}.map((outdir) => new cdk.Bundle('x', { outdir }));`);
    const root = folder({ 'bundle.ts': twice('eu', 'us') });
    await run(root, ['synth']);
    rmSync(join(writeFiles(committed(root), { 'bundle.ts': twice('eu') }), 'us'), { recursive: true });
    expect(await kinds(root, '--git', 'HEAD')).toEqual(['bundle-removed']);
  });

  test('also where the files of the revision name no app', async () => {
    const header = '# Generated by lakeflow-cdk (format 1). Do not edit.\n';
    const root = committed(
      folder({
        'eu/databricks.yml': `${header}bundle: { name: x }`,
        'us/databricks.yml': `${header}bundle: { name: x }\nworkspace: { profile: us }`,
      }),
    );
    rmSync(join(root, 'us'), { recursive: true });
    writeFiles(root, { 'eu/bundle.ts': app('x') });
    for (const flags of [[], ['--bundle', 'x']])
      expect(await kinds(root, '--git', 'HEAD', ...flags)).toEqual(['bundle-removed']);
  });

  test('one that moves and leaves its folder to a new one is none', async () => {
    const root = committed(folder(FILES));
    renameSync(join(root, 'c'), join(root, 'd'));
    expect(
      await kinds(writeFiles(root, { 'c/databricks.yml': bundle('new', [job('k', DAILY)]) }), '--git', 'HEAD'),
    ).toEqual([]);
  });

  test('one that a sparse checkout leaves out is compared as it is committed', async () => {
    const root = committed(folder(FILES));
    git(root, 'sparse-checkout', 'set', 'a');
    expect(await run(root, ['diff', '--git', 'HEAD', '--fail-on-danger'])).toMatchObject({
      status: 0,
      stdout: 'no changes\n',
      stderr: expect.stringContaining('b is not checked out'),
    });
    expect(await kinds(writeFiles(root, { [A]: bundle('a', [OTHER]) }), '--git', 'HEAD')).toContain('writer-removed');
  });

  test("another app's bundle has not left this one", async () => {
    const root = folder({ 'x.ts': giving('x'), 'y.ts': giving('y') });
    for (const file of ['x.ts', 'y.ts']) await run(root, ['synth', file]);
    for (const args of [[], ['--git', 'HEAD']]) {
      if (args.length) committed(root);
      expect(await run(root, ['diff', 'x.ts', ...args])).toEqual({ status: 0, stdout: 'no changes\n', stderr: '' });
    }
  });
});

describe('not-compared', () => {
  const gate = (root, ...args) => run(root, ['diff', '--fail-on-danger', ...args]);
  const saying = (text) => ({ status: 1, stdout: expect.stringContaining(text) });

  test('a revision that cannot be read is named, fails even without the gate, and can be allowed', async () => {
    const root = writeFiles(committed(folder({ [A]: 'bundle: { name: a' })), { [A]: bundle('a', [LOAD]) });
    expect(await run(root, ['diff', '--git', 'HEAD'])).toMatchObject(
      saying(`the revision 'HEAD' cannot be read, at ${A}:1`),
    );
    expect((await gate(root, '--git', 'HEAD', '--allow', 'not-compared:a')).status).toBe(0);
  });

  test.each([
    ['git ignores the generated file', { '.gitignore': 'databricks.yml' }, 'git ignores a/databricks.yml'],
    ['it was never committed', {}, "'HEAD' has a/bundle.ts and no file that it generated"],
  ])('an app is not new because %s', async (_, more, text) => {
    const root = committed(folder({ 'a/bundle.ts': app('a'), ...more }));
    await run(root, ['synth']);
    expect(await gate(root, '--git', 'HEAD')).toMatchObject(saying(text));
  });

  test('nor are the jobs of an included file that git ignores', async () => {
    const files = {
      '.gitignore': 'gen.yml',
      [A]: 'bundle: { name: a }\ninclude: ["*.yml"]',
      'a/gen.yml': `resources:\n  jobs:\n${LOAD}`,
    };
    expect(await gate(committed(folder(files)), '--git', 'HEAD')).toMatchObject(saying('git ignores a/gen.yml'));
  });

  test('a job is not deleted because a sparse checkout leaves its file out', async () => {
    const root = committed(
      folder({
        [A]: 'bundle: { name: a }\ninclude: ["../shared/*.yml"]',
        'shared/j.yml': `resources:\n  jobs:\n${LOAD}`,
      }),
    );
    git(root, 'sparse-checkout', 'set', 'a');
    expect(await kinds(root, '--git', 'HEAD')).toEqual(['not-compared']);
  });

  test('a new app, and a new bundle of an old one, are new', async () => {
    const root = folder({ 'a/bundle.ts': app('a') });
    await run(root, ['synth']);
    const second = "export default [bundle, new cdk.Bundle('more', { outdir: 'more' })];";
    writeFiles(committed(root), { 'a/bundle.ts': app('a', '', second), 'b/bundle.ts': app('b') });
    expect((await gate(root, '--git', 'HEAD')).status).toBe(0);
  });

  test('an app without a file on disk fails the gate, and is new otherwise', async () => {
    const root = folder({ 'bundle.ts': app('a') });
    expect(await gate(root)).toMatchObject(saying('it has no file on disk'));
    expect(await run(root, ['diff'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('the target is new'),
    });
  });

  test.each([
    [B, '['],
    ['b/bundle.ts', app('b', 'throw new Error("no");')],
  ])('the gate fails while %s, which may depend on the change, is out of sight', async (file, text) => {
    const root = committed(folder({ 'lakeflow-cdk.yml': 'version: 1', [A]: bundle('a', [LOAD]), [file]: text }));
    expect(await gate(root, 'a', '--git', 'HEAD')).toMatchObject(saying('cannot be loaded'));
    expect((await run(root, ['diff', 'a', '--git', 'HEAD'])).status).toBe(0);
  });
});

test('the bundles of a submodule are compared with the commit that the revision pins', async () => {
  const inner = committed(folder({ [A]: bundle('a', [OTHER, LOAD]), [B]: bundle('b', [OTHER]) }));
  const root = committed(folder({ 'own/databricks.yml': bundle('own', [OTHER]) }));
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', inner, 'sub');
  git(root, 'commit', '-m', 'add');
  rmSync(join(root, 'sub/b'), { recursive: true });
  git(writeFiles(join(root, 'sub'), { [A]: bundle('a', [OTHER]) }), 'commit', '-am', 'less');
  git(root, 'commit', '-am', 'bump');
  expect(await kinds(root, '--git', 'HEAD~1')).toEqual(['deleted', 'bundle-removed']);

  const clone = join(folder(), 'clone');
  git(root, 'clone', '.', clone);
  expect(await kinds(clone, '--git', 'HEAD~1')).toEqual(['not-compared']);
  for (const args of [['validate'], ['diff', '--git', 'HEAD', '--fail-on-danger']])
    expect(await run(clone, args)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('the submodule sub is not checked out'),
    });
});

describe('deployment-shared', () => {
  const PLACE = 'workspace: { host: "https://a.example.com", root_path: /Workspace/Prod/shop }';
  const shared = (before, after) => said('deployment-shared', before, after);
  const one = (targets, ...jobs) => ({ [A]: bundle('a', [OTHER, ...jobs], `${PLACE}\ntargets: { ${targets} }`) });

  test.each([
    [
      'a copy keeps the root path',
      { [A]: bundle('a', [LOAD], PLACE) },
      { [B]: bundle('b', [OTHER], PLACE) },
      'of a/default',
    ],
    ['a copy keeps the name', { [A]: bundle('a', [LOAD]) }, { [B]: bundle('a', [OTHER]) }, 'of a/default'],
    ['a new target has the state of prod', one('prod: {}'), one('prod: {}, qa: {}'), 'of a/prod'],
    ['a renamed target keeps its state and loses a job', one('prod: {}', LOAD), one('live: {}'), 'deletes load'],
  ])('is reported when %s', async (_, before, after, text) => {
    expect(await shared(before, after)).toEqual([expect.stringContaining(text)]);
  });

  test.each([
    ['the two have shared it before', one('prod: {}, qa: {}'), one('prod: {}, qa: {}', LOAD)],
    ['the hosts differ', one('prod: {}'), one('prod: {}, qa: { workspace: { host: "https://b.example.com" } }')],
    ['a renamed target keeps all', one('prod: {}'), one('live: {}')],
    [
      'the environment picks the workspace',
      ...['prod: {}', 'prod: {}, qa: {}'].map((targets) => ({ [A]: one(targets)[A].replace(/host: \S+/, '') })),
    ],
  ])('is not reported when %s', async (_, before, after) => {
    expect(await shared(before, after)).toEqual([]);
  });
});

test.each([
  [
    'last-notification-removed',
    'pipelines',
    '{ name: p, notifications: [{ email_recipients: [a@example.com], alerts: [on-update-failure] }] }',
    '{ name: p, notifications: [{ email_recipients: [a@example.com], alerts: [on-update-success] }] }',
  ],
  [
    'last-notification-removed',
    'jobs',
    '{ email_notifications: { on_failure: [a@example.com] } }',
    '{ email_notifications: { on_failure: [""] } }',
  ],
  [
    'paused',
    'alerts',
    '{ schedule: { timezone_id: UTC } }',
    '{ schedule: { timezone_id: UTC, pause_status: PAUSED } }',
  ],
])('%s is a danger for %s, in one direction', async (kind, section, ...definitions) => {
  const [before, after] = definitions.map((one) => ({
    [A]: `bundle: { name: a }\nresources: { ${section}: { x: ${one} } }`,
  }));
  expect([await said(kind, before, after), await said(kind, after, before)].map(({ length }) => length)).toEqual([
    1, 0,
  ]);
});

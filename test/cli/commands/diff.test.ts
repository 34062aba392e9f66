import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { job, nb } from '../../rules/cases';
import { folder, run, runHere, writeFiles } from '../../support';
import { app } from '../../support/apps';

const at = (hour, more = {}) => ({ quartz_cron_expression: `0 0 ${hour} * * ?`, timezone_id: 'UTC', ...more });
const FILES = { file_arrival: { url: '/Volumes/a/b/c/' } };
const jobs = (entries, more = {}) => ({ bundle: { name: 'b' }, resources: { jobs: entries }, ...more });
const compare = (before, after, ...flags) =>
  runHere(['diff', folder({ 'databricks.yml': before }), folder({ 'databricks.yml': after }), ...flags]);
const changes = async (before, after) => JSON.parse((await compare(before, after, '--format', 'json')).stdout).changes;

test('layout, the order of tasks and values that the CLI fills in anyway are no change', async () => {
  const before = job({ tasks: [nb('a'), nb('b')], schedule: at(6) }, { targets: { prod: {} } });
  const overlay = {
    schedule: at(6, { pause_status: 'UNPAUSED' }),
    max_concurrent_runs: 1,
    tasks: [nb('${var.key}', nb('a'))],
  };
  const after = job(
    { tasks: [nb('b')] },
    { variables: { key: { default: 'a' } }, targets: { prod: { resources: { jobs: { j: overlay } } } } },
  );
  expect(await compare(before, after)).toEqual({ status: 0, stdout: 'no changes\n', stderr: '' });
});

test.each([
  [{ schedule: at(6) }, { schedule: at(7) }, 'j now runs at 07:00, was 06:00'],
  [{ schedule: at(6) }, { schedule: at(6, { timezone_id: 'Asia/Tokyo' }) }, 'j now runs in Asia/Tokyo, was in UTC'],
  [
    { schedule: at(6) },
    { trigger: FILES },
    'j now runs when a file arrives in /Volumes/a/b/c/, was at 06:00 every day (UTC)',
  ],
  [{}, { tasks: [nb('a'), nb('b')] }, 'j gains the task b'],
  [
    { tasks: [nb('a'), nb('b')] },
    { tasks: [nb('a'), nb('b', { depends_on: [{ task_key: 'a' }] })] },
    'j now runs b after a',
  ],
  [{}, { tasks: [nb('a', { max_retries: 2 })] }, 'j now has max_retries in the task a: 2'],
  [
    { email_notifications: { on_start: ['a@x', 'b@x'] } },
    { email_notifications: { on_start: ['b@x', 'c@x'] } },
    "j gains 'c@x' and loses 'a@x' in email_notifications.on_start",
  ],
  [
    { description: `${'x'.repeat(200)}a` },
    { description: `${'x'.repeat(200)}b` },
    `j now has description: '...${'x'.repeat(20)}b', was '...${'x'.repeat(20)}a'`,
  ],
  [{ tags: { team: 'a' } }, { tags: { team: 'b' } }, "j now has tags.team: 'b', was 'a'"],
  [{ run_as: { user_name: 'a' } }, { run_as: { user_name: 'b' } }, "j now has run_as.user_name: 'b', was 'a'"],
])('%j to %j is no danger', async (before, after, message) => {
  expect(await changes(job(before), job(after))).toMatchObject([
    { message, danger: false, targets: ['default'], resources: ['jobs.j'] },
  ]);
});

test.each([
  [
    'deleted',
    jobs({ a: { tasks: [nb('a')] }, b: { tasks: [nb('b')] } }),
    jobs({ a: { tasks: [nb('a')] }, c: { tasks: [nb('c')] } }),
  ],
  ['renamed', jobs({ a: { name: 'a', tasks: [nb('x')] } }), jobs({ b: { name: 'b', tasks: [nb('x')] } })],
  ['last-trigger-removed', job({ trigger: FILES }), job()],
  ['paused', job({ schedule: at(6) }), job({ schedule: at(6) }, { presets: { trigger_pause_status: 'PAUSED' } })],
  [
    'paused',
    job({ triggers: [FILES, { schedule: at(6, {}), pause_status: 'PAUSED' }] }),
    job({ triggers: [{ schedule: at(6), pause_status: 'PAUSED' }] }),
  ],
  ['array-to-single', job({ triggers: [FILES] }), job({ trigger: FILES })],
  ['second-trigger', job({ triggers: [FILES] }), job({ triggers: [{ schedule: at(6) }, FILES] })],
  ['run-as-removed', job({}, { run_as: { user_name: 'a' } }), job()],
  ['deployment-moved', job({}, { workspace: { root_path: '/a' } }), job({}, { workspace: { root_path: '/b' } })],
  [
    'deployment-moved',
    job({}, { workspace: { root_path: '/a' } }),
    job({}, { workspace: { root_path: '/a', state_path: '/a/v2/state' } }),
  ],
  ['recreated', ...['a', 'b'].map((name) => job({}, { resources: { schemas: { s: { catalog_name: 'c', name } } } }))],
  ['target-removed', job({}, { targets: { a: {}, b: {} } }), job({}, { targets: { a: {} } })],
])('%s is a danger, comes first, and can fail the build', async (kind, before, after) => {
  const found = await changes(before, after);
  expect([found[0].kind, found.filter(({ danger }) => danger).length]).toEqual([kind, 1]);
  expect([(await compare(before, after)).status, (await compare(before, after, '--fail-on-danger')).status]).toEqual([
    0, 1,
  ]);
});

test('one change across 500 jobs and two targets is one line, even if its values differ', async () => {
  const fleet = (make) =>
    jobs(Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`j${i}`, { tasks: [nb('a')], ...make(i) }])), {
      targets: { qa: {}, prod: {} },
    });
  const sides = [
    fleet((i) => ({ schedule: at(i % 12) })),
    fleet((i) => ({ schedule: at((i % 12) + 1), timeout_seconds: 60 })),
  ];
  expect((await compare(...sides, '--all')).stdout).toMatch(
    /\(j107, j11 and 39 more\) now runs at 12:00.*\n13 changes\n$/s,
  );
  const { stdout } = await compare(...sides);
  expect(
    stdout,
  ).toBe(`change  qa, prod: each of 500 jobs (j0, j1 and 498 more) changes, not all alike: j0 now runs at 01:00, was 00:00 (diff --all shows the rest)
change  qa, prod: each of 500 jobs (j0, j1 and 498 more) now has timeout_seconds: 60

2 changes
`);
});

test('a rename is seen although the tasks read the parameter that companions pass', async () => {
  const [before, after] = ['old', 'new'].map((key) => {
    const name = `${key}_trigger_type`;
    const task = {
      task_key: 'a',
      condition_task: { left: `{{job.parameters.${name}}}`, op: 'EQUAL_TO', right: 'table' },
    };
    return jobs({ [key]: { name: key, parameters: [{ name, default: '{{job.trigger.type}}' }], tasks: [task] } });
  });
  expect((await changes(before, after))[0].kind).toBe('renamed');
});

test("Markdown keeps the user's text as text", async () => {
  const { stdout } = await compare(
    job({ trigger: FILES }),
    job({ name: '<b>[x](y)</b>\n# `a` | *b*' }),
    '--format',
    'markdown',
  );
  expect(stdout).toMatchSnapshot();
});

test('by default the app is compared with its file on disk, and with --git with a revision', async () => {
  const source = (hour) => ({
    'sub/bundle.ts': app(
      `new Target(bundle, 'prod'); new Schedule(job, 's', { cron: '0 0 ${hour} * * ?', timezone: 'UTC' });`,
    ),
  });
  const root = folder(source(6));
  const cwd = join(root, 'sub');
  expect((await run(cwd, ['diff'])).stdout).toContain('prod: j is added');
  await run(cwd, ['synth']);
  execSync(
    'git init -q && git add -A && git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm one',
    { cwd: root },
  );
  writeFiles(root, source(7));
  const line = 'change  prod: j now runs at 07:00, was 06:00\n\n1 change\n';
  expect((await run(cwd, ['diff'])).stdout).toBe(line);
  await run(cwd, ['synth']);
  expect([
    (await run(cwd, ['diff'])).stdout,
    (await run(cwd, ['diff', '--git', 'HEAD'])).stdout,
    (await run(root, ['diff', 'sub', '--git', 'HEAD'])).stdout,
  ]).toEqual(['no changes\n', line, line]);
  expect(await run(cwd, ['diff', '--git', 'nope'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no revision 'nope'"),
  });
});

test('a change of another kind is not folded into that of a fleet', async () => {
  const fleet = (shift, odd) =>
    jobs({
      ...Object.fromEntries(
        Array.from({ length: 12 }, (_, i) => [`j${i}`, { tasks: [nb('a')], schedule: at(i + shift) }]),
      ),
      z: { tasks: [nb('a')], ...odd },
    });
  expect(
    (await changes(fleet(0, { trigger: FILES }), fleet(1, { schedule: at(1) }))).map(
      ({ resources }) => resources.length,
    ),
  ).toEqual([12, 1]);
});

test('a new default target is a change, and a slash after the host is none', async () => {
  const side = (host, name) => job({}, { workspace: { host }, targets: { a: {}, b: {}, [name]: { default: true } } });
  expect(await changes(side('https://h', 'a'), side('https://h/', 'b'))).toMatchObject([
    { targets: ['b'], message: 'this is now the default target' },
  ]);
});

test('a databricks.yaml is the earlier side too, and errors on the new side are mentioned', async () => {
  const { stdout, stderr } = await run(
    folder({ 'databricks.yaml': jobs({ old: { tasks: [nb('x')] } }), 'bundle.ts': app('') }),
    ['diff'],
  );
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('danger  default: old will be deleted'),
    expect.stringContaining('the new side has errors'),
  ]);
});

describe("the bundle's own catalogs and schemas count by their names", () => {
  const lake = (catalog, schema, own = true) => ({
    bundle: { name: 'b' },
    resources: {
      ...(own && { catalogs: { c: { name: catalog } }, schemas: { s: { name: schema, catalog_name: catalog } } }),
      volumes: { v: { name: 'v', catalog_name: catalog, schema_name: schema } },
      pipelines: { p: { name: 'p', catalog, schema } },
    },
  });
  const told = async (before, after) =>
    (await changes(before, after)).map(({ kind, resources }) => `${kind} ${resources}`).sort();

  test.each([
    [
      lake('other', 'silver'),
      ['changed catalogs.c', 'changed pipelines.p', 'recreated schemas.s', 'recreated volumes.v'],
    ],
    [lake('main', 'gold'), ['changed pipelines.p', 'recreated schemas.s', 'recreated volumes.v']],
  ])('what lies in one that is renamed changes too', async (after, expected) => {
    expect(await told(lake('main', 'silver'), after)).toEqual(expected);
  });

  test('what lies in one that the bundle adopts does not change', async () => {
    expect(await told(lake('main', 'silver', false), lake('main', 'silver'))).toEqual([
      'added catalogs.c',
      'added schemas.s',
    ]);
  });
});

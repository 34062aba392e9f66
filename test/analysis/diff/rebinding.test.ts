import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, run, runHere, writeFiles } from '../../support';
import { app } from '../../support/apps';
import { app as appNamed, bundle, committed, DAILY, git, job, json, PAUSED, runs } from '../../support/project';

// That the commands work is shown with the Databricks CLI, in test/conformance/rebinding.suite.ts.

const own = (key, path, more = {}) => job(key, DAILY, { task: `notebook_task: { notebook_path: /${path} }`, ...more });
const one = (jobs, more = '') => ({ 'databricks.yml': bundle('a', jobs, more) });
const two = (a, b, [moreA, moreB] = ['', '']) => ({
  'a/databricks.yml': bundle('a', [own('stays', 's'), ...a], moreA),
  'b/databricks.yml': bundle('b', [own('other', 'o'), ...b], moreB),
});
const compare = async (before, after, format = 'json') =>
  (await runHere(['diff', folder(before), folder(after), '--format', format])).stdout;

/** The kinds of danger, and what the commands bind. */
async function found(before, after) {
  const { changes, rebindings } = JSON.parse(await compare(before, after));
  return [
    ...changes.flatMap(({ danger, kind }) => (danger ? kind : [])),
    ...rebindings.flatMap(({ resources }) =>
      resources.map(({ from, to }) => `${from.bundle}/${from.key} > ${to.bundle}/${to.key}`),
    ),
  ];
}

test.each(['text', 'markdown', 'json'])('a rename and a move, as %s', async (format) => {
  const root = committed(folder(two([own('orders', 'x'), own('load', 'y')], [])));
  writeFiles(root, two([own('sales', 'x')], [own('load', 'y')]));
  const { stdout } = await run(root, ['diff', '--git', 'HEAD', '--format', format]);
  expect(stdout.replace(git(root, 'rev-parse', 'HEAD').trim(), 'COMMIT')).toMatchSnapshot();
});

const hosts = (...names) => names.map((name) => `workspace: { host: "https://${name}.example.com" }`);
const ids = (...all) => all.map((id) => `workspace: { host: "https://example.com/?o=${id}" }`);
const caller = (key, of) => job(key, '', { task: runs(`resources.jobs.${of}.id`) });

test.each([
  [
    'a job that runs a renamed one, and is renamed too',
    one([own('x', 'x'), caller('p', 'x')]),
    one([own('y', 'x'), caller('q', 'y')]),
    ['renamed', 'renamed', 'a/p > a/q', 'a/x > a/y'],
  ],
  ['two that look like one new job', one([own('x', 'x'), own('y', 'x')]), one([own('z', 'x')]), ['deleted']],
  ['one that looks like two new jobs', one([own('x', 'x')]), one([own('y', 'x'), own('z', 'x')]), ['deleted']],
  [
    'a rename in a bundle that changes its host',
    one([own('x', 'x')], hosts('p')[0]),
    one([own('y', 'x')], hosts('q')[0]),
    ['deployment-moved', 'renamed'],
  ],
  [
    'a rename in a bundle that changes its profile',
    one([own('x', 'x')], 'workspace: { profile: p }'),
    one([own('y', 'x')], 'workspace: { profile: q }'),
    ['deployment-moved', 'renamed'],
  ],
  [
    'bundles in two workspaces behind one host',
    two([own('x', 'x')], [], ids('1', '2')),
    two([], [own('x', 'x')], ids('1', '2')),
    ['deleted'],
  ],
  ['a move with a new key', two([own('x', 'x')], []), two([], [own('y', 'x')]), ['moved', 'a/x > b/y']],
  [
    'a move with another name and path',
    two([own('x', 'x')], []),
    two([], [own('x', 'y', { name: 'y' })]),
    ['moved', 'a/x > b/x'],
  ],
  [
    'a move that also pauses the job',
    two([job('x', DAILY)], []),
    two([], [job('x', PAUSED)]),
    ['moved', 'paused', 'a/x > b/x'],
  ],
  ['a rename beside a copy', two([own('x', 'x')], []), two([own('y', 'x')], [own('z', 'x')]), ['renamed', 'a/x > a/y']],
  ['unrelated jobs in two bundles', two([own('x', 'x')], []), two([], [own('y', 'y')]), ['deleted']],
  [
    'bundles in two workspaces',
    two([own('x', 'x')], [], hosts('p', 'q')),
    two([], [own('x', 'x')], hosts('p', 'q')),
    ['deleted'],
  ],
])('%s', async (_, before, after, expected) => {
  expect(await found(before, after)).toEqual(expected);
});

test('a chain of renamed jobs is followed to its end, and so is a job that runs them all and one that goes', async () => {
  const side = (prefix, ...more) => {
    const keys = Array.from({ length: 60 }, (_, n) => `${prefix}${n}`);
    const chain = keys.map((key, n) => (n ? caller(key, keys[n - 1]) : own(key, 'x')));
    const all = [...keys, 'gone'].map((key, n) => `{ task_key: t${n}, ${runs(`resources.jobs.${key}.id`)} }`);
    return one([...chain, `    ${prefix}all: { tasks: [${all}] }\n`, ...more]);
  };
  const pairs = (await found(side('x', own('gone', 'g')), side('y'))).filter((line) => line.includes('>'));
  expect([pairs.length, pairs.filter((line) => !/^a\/x(\w+) > a\/y\1$/.test(line))]).toEqual([61, []]);
});

test.each([
  ['schemas', { name: 'raw', catalog_name: 'c' }, { comment: 'new' }, true],
  ['schemas', { name: 'raw', catalog_name: 'c' }, { name: 'bronze' }, false],
  ['pipelines', { name: 'p', storage: '/a' }, { name: 'q' }, true],
  ['pipelines', { name: 'p', storage: '/a' }, { storage: '/b' }, false],
  ['pipelines', { name: 'p' }, { ingestion_definition: { connection_name: 'c' } }, false],
  ['secret_scopes', { name: 's' }, {}, true],
  ['secret_scopes', { name: 's' }, { name: 't' }, false],
])('one of the %s, %j, with %j has commands only if a deploy would keep it: %s', async (type, fields, edit, isKept) => {
  const side = (key, more) => ({
    'databricks.yml': { bundle: { name: 'a' }, resources: { [type]: { [key]: { ...fields, ...more } } } },
  });
  const result = await found(side('x', {}), side('y', edit));
  expect([result[0], result.includes('a/x > a/y')]).toEqual(['renamed', isKept]);
});

test('a schema that gets another name with its key is lost even under the old key', async () => {
  const side = (name) => ({
    'databricks.yml': { bundle: { name: 'a' }, resources: { schemas: { [name]: { name, catalog_name: 'c' } } } },
  });
  expect(await found(side('x'), side('y'))).toEqual(['renamed', 'recreated']);
});

test.each([
  ['.', ['--bundle', 'a'], {}],
  ['a', [], { 'lakeflow-cdk.yml': 'version: 1' }],
])('in %s with %j, the synth of the commands writes the bundle that a job moves to', async (cwd, flags, more) => {
  const JOB = "new cdk.NotebookTask(new cdk.Job(bundle, 'moves'), 't', { notebookPath: '/t' });";
  const apps = (a, b) => ({ 'a/bundle.ts': appNamed('a', a), 'b/bundle.ts': appNamed('b', b) });
  const root = folder({ ...apps(JOB, ''), ...more });
  await run(root, ['synth']);
  writeFiles(committed(root), apps('', JOB));
  const { commands } = (await json(join(root, cwd), 'diff', ...flags)).rebindings[0];
  await run(join(root, cwd), commands[1].split(' ').slice(4));
  expect(readFileSync(join(root, 'b/databricks.yml'), 'utf8')).toContain('moves');
});

test('each bundle of a move hears of it, and gets the commands', async () => {
  const root = committed(folder({ ...two([own('x', 'x')], []), 'lakeflow-cdk.yml': 'version: 1' }));
  writeFiles(root, two([], [own('x', 'x')]));
  const [a, b] = await Promise.all(['a', 'b'].map((name) => json(join(root, name), 'diff', '--git', 'HEAD')));
  expect([a.changes, b.changes]).toMatchObject([
    [{ kind: 'moved', danger: true }],
    [{ kind: 'added', message: 'x is added, and seems to come from a/x' }],
  ]);
  expect([a, b].map(({ rebindings }) => rebindings[0].commands.at(-1))).toEqual([
    expect.stringMatching(/^\(cd \.\.\/b && databricks bundle deployment bind x /),
    expect.stringMatching(/^databricks bundle deployment bind x /),
  ]);
});

test("an app's companions follow their job, and synth comes between unbind and bind if git lacks the old file", async () => {
  const side = (id) => ({
    'bundle.ts': app(`const main = new Job(bundle, '${id}', { companionJobs: true });
new NotebookTask(main, 'a', { notebookPath: '/b' });
for (const hour of [1, 2, 3]) new Schedule(main, 'at' + hour, { cron: Cron.daily({ hour }), timezone: 'UTC' });
new FileArrivalTrigger(main, 'files', { url: '/Volumes/a/b/c/' });`),
  });
  const root = folder(side('x'));
  await run(root, ['synth']);
  // One companion changes too, so that only its key tells which it is.
  const after = side('y')['bundle.ts'].replace('{ hour }', '{ hour: hour + 1 }');
  const { changes, rebindings } = await json(writeFiles(root, { 'bundle.ts': after }), 'diff');
  expect(changes.filter(({ message }) => message.includes("key: '"))).toMatchObject([{ resources: ['jobs.x'] }]);
  const [{ resources, commands, note }] = rebindings;
  expect(resources.map(({ from, to }) => `${from.key} ${to.key}`)).toEqual([
    'x y',
    ...[1, 2, 3].map((hour) => `x_at${hour} y_at${hour}`),
  ]);
  expect(commands.join('\n')).toMatch(/ unbind x_at3 .*\nnpx .* synth\n.* bind y /);
  expect(note).toContain('commit that file first');
});

test("a key's text cannot leave its command, or the fence", async () => {
  const side = (key) => one([own(JSON.stringify(key), 'x', { name: 'n' })]);
  const markdown = await compare(side('x'), side("y'\n```\n# $(z)"), 'markdown');
  expect(markdown.match(/^\s*```.*/gm).map((line) => line.trim())).toEqual(['```sh', '```']);
  expect(markdown).toContain("bind $'y\\'\\012```\\012# $(z)' \"$id\"");
});

test('Markdown leaves out a script that is too long, and never cuts one', async () => {
  const fleet = (prefix) => one(Array.from({ length: 300 }, (_, n) => own(`${prefix}${n}`, n)));
  const markdown = await compare(fleet('x'), fleet('y'), 'markdown');
  expect([markdown.includes('```'), markdown]).toEqual([
    false,
    expect.stringMatching(/renamed.*1 script did not fit/s),
  ]);
});

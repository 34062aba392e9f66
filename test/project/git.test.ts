import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nb } from '../rules/cases/builders';
import { folder, runHere, writeFiles } from '../support';

const IDENTITY = [
  '-c',
  'user.name=t',
  '-c',
  'user.email=t@example.com',
  '-c',
  'commit.gpgsign=false',
  '-c',
  'advice.addEmbeddedRepo=false',
];
const jobs = (...keys) => ({
  resources: { jobs: Object.fromEntries(keys.map((key) => [key, { name: key, tasks: [nb(key)] }])) },
});
const whole = (name, ...keys) => ({ bundle: { name }, ...jobs(...keys) });
const including = (pattern) => ({ bundle: { name: 'b' }, include: [pattern] });

function commit(root) {
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'one'],
  ])
    execFileSync('git', [...IDENTITY, ...args], { cwd: root, stdio: 'pipe' });
  return root;
}

function repository(files, links = {}) {
  const root = folder(files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(target, join(root, path));
  }
  return commit(root);
}

const gate = (root, path) => runHere(['diff', join(root, path), '--git', 'HEAD', '--fail-on-danger']);
const DELETED = { status: 1, stdout: expect.stringMatching(/^danger .*gone/) };

test.each([
  [
    'the root file',
    { 'real.txt': whole('b', 'kept', 'gone') },
    { 'app/databricks.yml': '../real.txt' },
    { 'real.txt': whole('b', 'kept') },
  ],
  [
    'an included file',
    { 'app/databricks.yml': including('*.yml'), 'j.yml': jobs('kept', 'gone') },
    { 'app/j.yml': '../j.yml' },
    { 'j.yml': jobs('kept') },
  ],
  [
    'a folder, twice over',
    { 'app/databricks.yml': including('r/*.yml'), 'b/j.yml': jobs('kept', 'gone') },
    { 'app/r': '../a', a: 'b', 'app/loop.yml': 'loop.yml' },
    { 'b/j.yml': jobs('kept') },
  ],
  [
    "the bundle's folder",
    { 'real/databricks.yml': whole('b', 'kept', 'gone') },
    { app: 'real' },
    { 'real/databricks.yml': whole('b', 'kept') },
  ],
])('a deleted job is seen through a link to %s', async (_, files, links, changed) => {
  const root = repository(files, links);
  expect(await gate(root, 'app')).toMatchObject({ status: 0, stdout: 'no changes\n' });
  expect(await gate(writeFiles(root, changed), 'app')).toMatchObject(DELETED);
});

test('a deleted job is seen in a submodule, and in JSON outside the folder', async () => {
  const root = folder({
    'app/databricks.yml': { bundle: { name: 'b' }, include: ['sub/*.yml', '../j.json'] },
    'app/sub/j.yml': jobs('gone'),
    'j.json': JSON.stringify(jobs('kept')),
  });
  commit(join(root, 'app/sub'));
  expect(await gate(commit(root), 'app')).toMatchObject({ status: 0, stdout: 'no changes\n' });
  expect(await gate(writeFiles(root, { 'app/sub/j.yml': {} }), 'app')).toMatchObject(DELETED);
});

test('a link out of the repository is refused, since git has not kept what it led to', async () => {
  const outside = folder({ 'j.yml': jobs('kept') });
  const root = repository({ 'databricks.yml': including('*.yml') }, { 'j.yml': join(outside, 'j.yml') });
  expect(await gate(root, '.')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('leads out of the repository'),
  });
});

test('a bundle that has moved is found by its name, even if another has taken its place', async () => {
  const root = repository({
    'old/databricks.yml': whole('b', 'kept', 'gone'),
    'new/databricks.yml': whole('other', 'kept'),
    'broken/databricks.yml': '{',
  });
  renameSync(join(root, 'old'), join(root, 'moved'));
  writeFiles(root, { 'moved/databricks.yml': whole('b', 'kept'), 'new/databricks.yml': whole('b', 'kept') });
  for (const path of ['moved', 'new'])
    expect(await gate(root, path)).toMatchObject({ ...DELETED, stderr: expect.stringMatching(/'b' was in .*old/) });
});

test('it is said when the revision has no bundle of the name, or several', async () => {
  const root = repository({ 'one/databricks.yml': whole('twin', 'a'), 'two/databricks.yml': whole('twin', 'a') });
  writeFiles(root, { 'new/databricks.yml': whole('new', 'a'), 'three/databricks.yml': whole('twin', 'a') });
  expect(await gate(root, 'new')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("has no bundle named 'new'"),
  });
  expect(await gate(root, 'three')).toMatchObject({ status: 0, stderr: expect.stringContaining('no bundle named') });
  for (const path of ['one', 'two']) rmSync(join(root, path), { recursive: true });
  expect(await gate(root, 'three')).toMatchObject({ status: 2, stderr: expect.stringContaining('several bundles') });
});

test('a link to the folder is followed to where it led then', async () => {
  const root = repository(
    { 'v1/databricks.yml': whole('b', 'kept', 'gone'), 'v2/databricks.yml': whole('b', 'kept') },
    { current: 'v1' },
  );
  rmSync(join(root, 'current'));
  symlinkSync('v2', join(root, 'current'));
  expect(await gate(root, 'current')).toMatchObject(DELETED);
});

test('a submodule that the clone lacks stops the diff only if YAML is included from it', async () => {
  const withSubmodule = (document) => {
    const root = repository({ 'databricks.yml': document });
    for (const args of [
      ['update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`],
      ['commit', '-qm', 'two'],
    ])
      execFileSync('git', [...IDENTITY, ...args], { cwd: root, stdio: 'pipe' });
    return root;
  };
  const job = { newer_field: 1, tasks: [nb('a', { notebook_task: { notebook_path: './lib/n.py' } })] };
  const usesNotebook = withSubmodule({ bundle: { name: 'b' }, resources: { jobs: { job } } });
  expect(await gate(usesNotebook, '.')).toMatchObject({ status: 0, stdout: 'no changes\n' });
  expect(await gate(withSubmodule(including('lib/*.yml')), '.')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('lacks the submodule'),
  });
});

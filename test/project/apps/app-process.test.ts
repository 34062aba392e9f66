// Each app has a process to itself, and what it gives crosses to the command's without loss.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, runProcess } from '../../support';
import { app, jsonIn, placesOf } from '../../support/project';

const json = (root, ...args) => jsonIn(runProcess(root, [...args, '--format', 'json']));
const findings = (root, ...args) => placesOf(json(root, 'validate', ...args));

const described = (name, before, text) =>
  app(
    name,
    `${before}\nnew cdk.NotebookTask(new cdk.Job(bundle, 'j', { description: ${text} }), 't', { notebookPath: '/n' });`,
  );
const descriptionIn = (root, name) =>
  /description: (.*)/.exec(readFileSync(join(root, name, 'databricks.yml'), 'utf8'))[1];

test('the environment, globals and packages of one app do not reach the next, wherever the command starts', () => {
  const before = `import { next } from 'common'; import { later } from 'modern';
process.env.TEAM ??= bundle.name; globalThis.team ??= bundle.name;`;
  const text =
    "[process.env.TEAM, globalThis.team, next(), later(), require('node:path').basename(process.cwd()), process.argv.length].join('-')";
  const root = folder({
    'node_modules/common/index.js': 'let count = 0; exports.next = () => ++count;',
    'node_modules/modern/package.json': '{ "type": "module", "main": "index.js" }',
    'node_modules/modern/index.js': 'let count = 0; export const later = () => ++count;',
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/bundle.ts`, described(name, before, text)])),
  });
  expect(runProcess(root, ['synth']).status).toBe(0);
  expect(['a', 'b', 'c'].map((name) => descriptionIn(root, name))).toEqual([
    'a-a-1-1-a-2',
    'b-b-1-1-b-2',
    'c-c-1-1-c-2',
  ]);
  for (const [cwd, ...paths] of [['c'], ['.', 'c'], ['a', '../c/bundle.ts']])
    expect(runProcess(join(root, cwd), ['synth', '--check', ...paths])).toEqual({
      status: 0,
      stdout: 'up to date\n',
      stderr: '',
    });
});

test("what the only app puts in the environment is not the command's", () => {
  const root = folder({
    'bundle.ts': app(
      'a',
      "process.env.BUNDLE_VAR_v = 'set'; process.chdir('/'); new cdk.Variable(bundle, 'v', { default: 'own' });",
    ),
  });
  expect(json(root, 'resolve').variables.v.default).toBe('own');
});

test('an app that ends its process or prints does not disturb the others', () => {
  const root = folder({
    'a/bundle.ts': app('a', 'process.exit(0);'),
    'b/bundle.ts': app('b', "process.kill(process.pid, 'SIGKILL');"),
    'c/bundle.ts': app('c', "console.log('hello'); require('node:fs').writeSync(1, 'raw'); new cdk.Job(bundle, 'j');"),
  });
  expect(findings(root)).toEqual([
    'bundle-not-loaded a/bundle.ts:1',
    'bundle-not-loaded b/bundle.ts:1',
    'job-without-tasks c/bundle.ts:3',
  ]);
});

test("every app's own rules run, also where there are too many apps to keep their processes", () => {
  const names = Array.from({ length: 18 }, (_, index) => `t${String(index).padStart(2, '0')}`);
  const body = `const own = bundle.name; new cdk.Variable(bundle, 'v');
bundle.addRules({ id: 'own', severity: 'error', checkBundle: (it) => it.report(own + ' ' + it.bundle.variables.v.default) });`;
  const root = folder(Object.fromEntries(names.map((name) => [`${name}/bundle.ts`, app(name, body)])));
  expect(
    json(root, 'validate', '--var', 'v=given')
      .diagnostics.map(({ message }) => message)
      .sort(),
  ).toEqual(names.map((name) => `${name} given`));
});

describe('beside another app', () => {
  const body = `cdk.Defaults.of(bundle).add({ task: { maxRetries: 1 } });
new cdk.NotebookTask(new cdk.Job(bundle, 'j'), 't', { notebookPath: '/n', maxRetries: cdk.perTarget({ default: 2 }) });`;
  const root = folder({
    'a/bundle.ts': app('a', body),
    'b/bundle.ts': app(
      'b',
      "bundle.addRules({ id: 'own', severity: 'error', checkBundle() {\nthrow new Error('slip'); } });",
    ),
    'c/bundle.ts': app(
      'c',
      "bundle.addRules({ id: 'late', severity: 'error', checkBundle({ report }) { setTimeout(report, 5, 'no'); } });",
    ),
  });

  test('explain says what it says alone', () => {
    const path = 'resources.jobs.j.tasks.t.max_retries';
    const alone = json(root, 'explain', path, 'a');
    expect(alone).toMatchObject({
      value: 2,
      lost: [{ layer: 'defaults', location: { file: 'a/bundle.ts', line: 3 } }],
    });
    expect(json(root, 'explain', path)).toEqual(alone);
  });

  test('a rule that throws or reports late fails the command', () => {
    expect(findings(root, 'a', 'b')).toEqual(['rule-failed b/bundle.ts:4']);
    expect(runProcess(root, ['validate', 'a', 'c'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("'late' reported after"),
    });
  });
});

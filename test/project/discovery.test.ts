import fs, { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folder, NOTEBOOK, REPOSITORY, run, runProcess, writeFiles } from '../support';
import { app, bundle, committed, DAILY, findings, git, job, json, jsonIn, lookup, placesOf } from '../support/project';

const BAD_CRON = DAILY.replace('0 0 6 * * ?', '0 6 * * *');
const faulty = (name) => bundle(name, [job('j', BAD_CRON)]);
const at = (...folders) => folders.map((path) => `invalid-cron ${path}/databricks.yml:7`);
const FAULTY_JOB = `const job = new cdk.Job(bundle, 'j'); new cdk.NotebookTask(job, 't', { notebookPath: './n.py' });
new cdk.Schedule(job, 's', { cron: '0 6 * * *', timezone: 'UTC' });`;
const GOOD_JOB = FAULTY_JOB.split('\n')[0];

describe('finding bundles', () => {
  const files = {
    'teams/a/databricks.yml': faulty('a'),
    'teams/a/inner/databricks.yaml': faulty('inner').replace(BAD_CRON, DAILY),
    'teams/b/databricks.yml': faulty('b'),
    'teams/b/node_modules/x/databricks.yml': faulty('x'),
    'teams/b/.databricks/databricks.yml': faulty('x'),
    'teams/b/.gitignore': 'build/\n',
    'teams/b/build/databricks.yml': faulty('x'),
    'docs/index.md': '',
    'charm/bundle.yaml': 'applications: {}\n',
    'web/bundle.ts': "require('node:fs').writeFileSync(__dirname + '/ran', '');\n",
  };

  test.each([
    ['without a repository', (root) => root],
    ['in a repository', committed],
    ['before anything is committed', (root) => git(root, 'init', '--quiet') || root],
  ])('%s, it passes over what is ignored, and over files of other tools', async (_, prepare) => {
    const root = prepare(folder(files));
    symlinkSync(root, join(root, 'teams/again'));
    for (const paths of [[], ['.'], ['teams'], ['teams/b', 'teams/a'], ['teams', 'teams/a/databricks.yml']])
      expect(await findings(root, ...paths)).toEqual(at('teams/a', 'teams/b'));
    expect(existsSync(join(root, 'web/ran'))).toBe(false);
  });

  test('an ignored bundle is checked if git tracks it, or if it is named', async () => {
    const root = committed(folder(files));
    expect(await findings(root, 'teams/b/build')).toEqual(at('teams/b/build'));
    git(root, 'add', '--force', 'teams/b/build');
    expect(await findings(root, 'teams/b')).toEqual(at('teams/b/build', 'teams/b'));
  });

  test('a path that does not exist, or holds no bundle, is wrong usage', async () => {
    const root = folder(files);
    expect(await run(root, ['validate', 'teams', 'nope'])).toMatchObject({
      status: 2,
      stderr: 'error: nope does not exist\n',
    });
    expect(await run(root, ['validate', 'teams', 'docs'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('in docs'),
    });
  });

  test('--target passes over the bundles that lack it, unless all do', async () => {
    const root = folder({ 'a/databricks.yml': `${faulty('a')}targets: { prod: {} }`, 'b/databricks.yml': faulty('b') });
    expect(await findings(root, '-t', 'prod')).toEqual(at('a'));
    expect(await run(root, ['validate', '-t', 'prd'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("'prod'"),
    });
  });
});

describe('an included file', () => {
  const JOBS = `resources:\n  jobs:\n${job('j', BAD_CRON, { name: '"${var.n}"' })}`;
  const including = (name, path) =>
    `bundle: { name: ${name} }\ninclude: [${path}]\nvariables: { n: { default: ${name} } }\n`;

  test('stands for its bundle', async () => {
    const root = folder({ 'a/databricks.yml': including('a', 'r/*.yml'), 'a/r/j.yml': JOBS, 'a/r/deep/k.yml': JOBS });
    expect(await findings(root, 'a/r/j.yml')).toEqual(['invalid-cron a/r/j.yml:5']);
    expect(await run(root, ['validate', 'a/r/deep/k.yml'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no bundle includes a/r/deep/k.yml'),
    });
  });

  test('stands for each bundle that shares it, and its mistake is one finding', async () => {
    const root = folder({
      'a/databricks.yml': including('a', '../shared.yml'),
      'b/databricks.yml': including('b', '../shared.yml'),
      'c/databricks.yml': faulty('c'),
      'shared.yml': JOBS,
    });
    expect((await json(root, 'validate', 'shared.yml')).diagnostics).toMatchObject([
      { rule: 'invalid-cron', bundles: ['a', 'b'] },
    ]);
  });

  test('stands for an app that has not been synthesized', async () => {
    const root = folder({
      'a/bundle.ts': app('a').replace("'a')", "'a', { include: ['r/*.yml'] })"),
      'a/r/j.yml': JOBS.replace('${var.n}', 'j'),
    });
    expect(await findings(root, 'a/r/j.yml')).toEqual(['invalid-cron a/r/j.yml:5']);
  });
});

describe('apps', () => {
  test('each is synthesized in its own folder, and counts once with its file', async () => {
    const root = folder({
      'a/bundle.ts': app('a', GOOD_JOB),
      'a/n.py': NOTEBOOK,
      'b/bundle.ts': app('b'),
      'c/databricks.yml': faulty('c'),
    });
    expect(await run(root, ['synth'])).toEqual({
      status: 0,
      stdout: 'wrote a/databricks.yml\nwrote b/databricks.yml\n',
      stderr: '',
    });
    expect(await run(root, ['synth', '--check', 'a', 'b'])).toMatchObject({ status: 0, stdout: 'up to date\n' });
    writeFiles(root, { 'a/n.py': '' });
    expect((await findings(root)).map((text) => text.split(' ')[1])).toEqual(['a/bundle.ts:3', 'c/databricks.yml:7']);
  });

  test('one whose outdirs are elsewhere counts once too', async () => {
    const many =
      "export default ['x', 'y'].map((name) => new cdk.Bundle(name, { outdir: cdk.fromThisFile('../out/' + name) }));";
    const root = folder({ 'app/bundle.ts': app('unused', '', many) });
    await run(root, ['synth']);
    expect((await run(root, ['graph', '--format', 'text'])).stdout).toContain('1. x, y\n');
  });

  test('one mistake in a shared construct is one finding', async () => {
    const using = (name) => `import { make } from '../shared/make';\nexport default make('${name}');\n`;
    const root = folder({
      'shared/make.ts': `import * as cdk from 'lakeflow-cdk';\nexport function make(name) { const bundle = new cdk.Bundle(name);\n${FAULTY_JOB}\nreturn bundle; }`,
      ...Object.fromEntries(
        ['a', 'b', 'c'].flatMap((name) => [
          [`${name}/bundle.ts`, using(name)],
          [`${name}/n.py`, NOTEBOOK],
        ]),
      ),
    });
    expect((await json(root, 'validate')).diagnostics).toMatchObject([
      {
        location: { file: 'shared/make.ts', line: 4 },
        bundles: ['a', 'b', 'c'],
        count: 3,
        otherPaths: ['b/j/s', 'c/j/s'],
      },
    ]);
  });

  test('what one leaves in a shared module does not reach the next', async () => {
    const using = (name) => app(name, "import { next } from '../count';\nnew cdk.Job(bundle, 'j' + next());");
    const root = folder({
      'count.ts': 'let count = 0;\nexport const next = () => ++count;',
      'a/bundle.ts': using('a'),
      'b/bundle.ts': using('b'),
    });
    expect((await run(root, ['graph', '--format', 'text'])).stdout).toContain('job a/j1\njob b/j1\n');
  });

  test("bundles that cannot be read do not hide the others' findings, and stop synth", () => {
    const root = folder({
      'a/bundle.ts': app('a', "throw new Error('no table list');"),
      'b/bundle.ts': app('b', 'process.exitCode = 3;'),
      'c/bundle.ts': app('c', 'const = ;'),
      'd/bundle.ts': app('d'),
      'e/databricks.yml': 'bundle: [',
      'f/databricks.yml': faulty('f'),
    });
    // Only a process has an exit status for an app to set.
    expect(placesOf(jsonIn(runProcess(root, ['validate', '--format', 'json'])))).toEqual([
      'bundle-not-loaded a/bundle.ts:3',
      'bundle-not-loaded b/bundle.ts:1',
      'bundle-not-loaded c/bundle.ts:3',
      expect.stringContaining('yaml-syntax e/databricks.yml'),
      ...at('f'),
    ]);
    for (const command of ['validate', 'synth', 'graph', 'diff']) expect(runProcess(root, [command]).status).toBe(1);
    expect(existsSync(join(root, 'd/databricks.yml'))).toBe(false);
  });
});

describe('the pre-commit hook', () => {
  const [hook] = parse(readFileSync(join(REPOSITORY, '.pre-commit-hooks.yaml'), 'utf8'));
  const asHook = (root, ...files) => findings(root, ...hook.entry.split(' ').slice(2), ...files);
  const root = committed(
    folder({
      'a/databricks.yml': faulty('a'),
      'a/src/n.py': NOTEBOOK,
      'b/databricks.yml': faulty('b'),
      'c/bundle.ts': app('c', FAULTY_JOB),
      'c/n.py': NOTEBOOK,
      'shared/x.ts': '',
      '.github/workflows/ci.yml': 'on: push\n',
    }),
  );

  test('checks the bundles that the changed files belong to, and passes over other files', async () => {
    expect(await asHook(root, 'a/src/n.py', '.github/workflows/ci.yml')).toEqual(at('a'));
    expect(await asHook(root, '.github/workflows/ci.yml')).toEqual([]);
    for (const file of ['shared/x.ts', 'shared/tables.yml'])
      expect(await asHook(root, file)).toEqual(['invalid-cron c/bundle.ts:4']);
  });

  test('a file that a bundle syncs or includes from elsewhere belongs to it', async () => {
    const teams = folder({
      'a/databricks.yml': bundle('a', [job('j')]),
      'a/shared.yml': 'variables: {}',
      'b/databricks.yml': bundle(
        'b',
        [job('k', BAD_CRON)],
        'sync: { paths: [., ../code] }\ninclude: [../a/shared.yml]',
      ),
      'code/n.py': '',
    });
    const rulesFor = async (file) => (await asHook(teams, file)).map((text) => text.split(' ')[0]);
    expect(await Promise.all(['code/n.py', 'a/shared.yml', 'other/n.py'].map(rulesFor))).toEqual([
      ['invalid-cron'],
      ['invalid-cron'],
      [],
    ]);
  });

  test('a file belongs to a bundle that includes it through a link, or from an outdir elsewhere', async () => {
    const jobs = `resources:\n  jobs:\n${job('j', BAD_CRON)}`;
    const teams = folder({
      'lakeflow-cdk.yml': 'version: 1\nsources: [a, infra/main.ts]',
      'a/databricks.yml': 'bundle: { name: a }\ninclude: [j.yml]',
      'shared/j.yml': jobs,
      'infra/main.ts': app('b').replace("'b')", "'b', { outdir: '../out', include: ['r/*.yml'] })"),
    });
    symlinkSync('../shared/j.yml', join(teams, 'a/j.yml'));
    await run(teams, ['synth']);
    expect(await asHook(teams, 'shared/j.yml')).toEqual(['invalid-cron a/j.yml:5']);
    expect(await asHook(writeFiles(teams, { 'out/r/j.yml': jobs }), 'out/r/j.yml')).toEqual([
      'invalid-cron out/r/j.yml:5',
    ]);
  });

  test('reports what a change breaks in another bundle', async () => {
    const teams = folder({
      'a/databricks.yml': bundle('a', [job('j', '', { name: 'Load' })]),
      'b/databricks.yml': bundle('b', [job('k', BAD_CRON)], lookup('load')),
    });
    expect(await asHook(teams, 'a/databricks.yml')).toEqual(['lookup-misses b/databricks.yml:2']);
  });
});

test('a folder of included files stands for their bundle', async () => {
  const root = folder({
    'a/databricks.yml': 'bundle: { name: a }\ninclude: [resources/*.yml]',
    'a/resources/j.yml': `resources:\n  jobs:\n${job('j', BAD_CRON)}`,
  });
  expect(await findings(root, 'a/resources')).toEqual(['invalid-cron a/resources/j.yml:5']);
});

describe('one rule for every command', () => {
  const nested = () =>
    committed(
      folder({
        'databricks.yml': bundle('top', [job('j')]),
        'ads/databricks.yml': bundle('ads', [job('j'), job('old')]),
      }),
    );

  test.each([[[]], [['.']]])('a bundle inside another is read, with the paths %j', async (paths) => {
    const root = writeFiles(nested(), { 'ads/databricks.yml': faulty('ads') });
    expect(await findings(root, ...paths)).toEqual(at('ads'));
    expect((await run(root, ['diff', '--git', 'HEAD', '--fail-on-danger', ...paths])).status).toBe(1);
    expect((await run(root, ['graph', '--format', 'text', ...paths])).stdout).toContain('ads/j');
    expect(await findings(root, 'databricks.yml')).toEqual([]);
  });

  test('a folder stands for its app, and not for the file that was last generated', async () => {
    const root = folder({ 'bundle.ts': app('a'), 'n.py': NOTEBOOK, 'src/x.txt': '' });
    await run(root, ['synth']);
    writeFiles(root, { 'bundle.ts': app('a', FAULTY_JOB) });
    for (const paths of [[], ['.'], ['bundle.ts']])
      expect(await findings(root, ...paths)).toEqual(['invalid-cron bundle.ts:4']);
    expect(await findings(join(root, 'src'))).toEqual(['invalid-cron ../bundle.ts:4']);
    expect(await findings(root, 'databricks.yml')).toEqual([]);
  });

  test('hand-written YAML is checked until its app has replaced it', async () => {
    expect(await findings(folder({ 'a/bundle.ts': app('a'), 'a/databricks.yml': faulty('a') }))).toEqual(at('a'));
  });

  test('a link to a folder is followed, and a root file that git ignores is read', async () => {
    const root = committed(folder({ '.gitignore': 'databricks.yml', 'a/databricks.yml': faulty('a'), 'a/n.py': '' }));
    symlinkSync(folder({ 'databricks.yml': faulty('b') }), join(root, 'b'));
    symlinkSync('a', join(root, 'again'));
    expect(await findings(root)).toEqual(at('a', 'b'));
  });

  test('an app that reaches the library by a path alias is run', async () => {
    const root = folder({
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
      'lib/b.ts': app('b', "new cdk.Job(bundle, 'j');"),
      'a/bundle.ts': app('a'),
      'b/bundle.ts': "export { default } from '@lib/b';",
    });
    expect(await findings(root)).toEqual(['job-without-tasks lib/b.ts:3']);
  });

  test('another work tree of the repository is no part of the project', async () => {
    const root = committed(folder({ 'a/databricks.yml': faulty('a') }));
    git(root, 'worktree', 'add', 'trees/other');
    expect([await findings(root), await findings(root, 'trees/other')]).toEqual([at('a'), at('trees/other/a')]);
  });

  test('it is said that what Python defines is not seen', async () => {
    const root = committed(folder({ 'databricks.yml': bundle('a', [job('j')], 'python: { resources: ["r:load"] }') }));
    for (const args of [['validate'], ['diff', '--git', 'HEAD', '--fail-on-danger']])
      expect(await run(root, args)).toMatchObject({ status: 0, stderr: expect.stringContaining('`python:` defines') });
  });
});

describe('what cannot be read is an error', () => {
  // Permissions do not stop root, so the system's refusal is staged.
  beforeEach(() => {
    for (const name of ['accessSync', 'readdirSync']) {
      const real = fs[name];
      jest.spyOn(fs, name).mockImplementation((path, ...rest) => {
        if (!/closed$/.test(path)) return real(path, ...rest);
        throw Object.assign(new Error('EACCES: permission denied, scandir'), { code: 'EACCES' });
      });
    }
  });
  afterEach(() => jest.restoreAllMocks());
  const closed = (files, ...args) => run(folder(files), args);
  const including = (pattern) => ({ 'databricks.yml': `bundle: { name: a }\ninclude: ['${pattern}']` });

  test.each([['validate'], ['synth', '--check'], ['diff'], ['graph']])(
    'a folder that may hold a bundle, for %s',
    async (...args) => {
      const { status, stdout, stderr } = await closed(
        { 'a/bundle.ts': app('a'), 'closed/databricks.yml': faulty('b') },
        ...args,
      );
      expect([status, stdout + stderr]).toEqual([
        1,
        expect.stringContaining('the folder cannot be read: permission denied'),
      ]);
    },
  );

  test('unless git ignores it', async () => {
    expect(
      (await closed({ 'a/bundle.ts': app('a'), 'closed/x': '', '.gitignore': 'closed/' }, 'validate')).status,
    ).toBe(0);
  });

  test.each(['closed/*.yml', '*/*.yml'])('a folder on the way of the include %s', async (pattern) => {
    expect(await closed({ ...including(pattern), 'closed/j.yml': '' }, 'validate', 'databricks.yml')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('the folder closed cannot be read: permission denied'),
    });
  });

  test('a link that leads nowhere, as an included file or a root file', async () => {
    const root = folder({ ...including('r/*.yml'), 'r/x.txt': '', 'b/x.txt': '' });
    for (const path of ['r/j.yml', 'b/databricks.yml']) symlinkSync('nowhere', join(root, path));
    expect(await findings(root)).toEqual(['bundle-not-loaded b/databricks.yml:1', 'yaml-syntax r/j.yml:1']);
  });

  test('an include that only Windows would match', async () => {
    expect((await json(folder({ ...including('r\\*.yml'), 'r/j.yml': '' }), 'validate')).diagnostics).toMatchObject([
      { rule: 'invalid-include', severity: 'error', hint: expect.stringContaining("'r/*.yml'") },
    ]);
  });
});

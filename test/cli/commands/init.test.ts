import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { shellWord } from '../../../src/base/shell';
import { ownSpec } from '../../../src/cli/own-spec';
import { BIN, folder, run, writeFiles } from '../../support';
import { committed, git } from '../../support/project';

test('a new project is up to date, has no findings, and keeps the files that were there', async () => {
  const root = folder({ 'package.json': '{}' });
  expect((await run(root, ['init', '--name', 'shop'])).stdout).toMatch(
    /kept package.json\n\nNext:\n {2}npm install --save-dev /,
  );
  expect(readFileSync(join(root, 'package.json'), 'utf8')).toBe('{}');
  expect(await run(root, ['synth', '--check', '--strict'])).toEqual({ status: 0, stdout: 'up to date\n', stderr: '' });
  expect(readFileSync(join(root, '.github/workflows/bundle.yml'), 'utf8')).toMatch(
    /synth --check\n.*setup-cli@v\d+\.\d+\.\d+\n.*bundle validate --strict/s,
  );
});

describe('the workflow', () => {
  test('has credentials only in the step that deploys main, after preflight', async () => {
    const root = folder();
    await run(root, ['init', '--name', 'shop']);
    const { on, jobs, ...rest } = parse(readFileSync(join(root, '.github/workflows/bundle.yml'), 'utf8'));
    const { steps, ...deploy } = jobs.deploy;
    expect(on).toEqual({ pull_request: null, push: { branches: ['main'] } });
    expect(deploy).toMatchObject({ needs: 'check', if: "github.event_name == 'push'", environment: 'prod' });
    expect(JSON.stringify([rest, jobs.check, deploy, steps.slice(0, -1)])).not.toContain('secrets');
    expect(steps.at(-1).run).toMatch(/^npx lakeflow-cdk preflight --target prod .*bundle deploy --target prod\n$/s);
  });

  /** Runs the step that has some words as GitHub does, on a commit that edits the new project's app. */
  async function runStep(words, from, to) {
    const root = folder();
    await run(root, ['init', '--name', 'shop']);
    const read = (path) => readFileSync(join(root, path), 'utf8');
    const { defaults, jobs } = parse(read('.github/workflows/bundle.yml'));
    writeFiles(committed(root), { 'bundle.ts': read('bundle.ts').replace(from, to), summary: '' });
    git(root, 'commit', '--all', '--message', 'edit');
    const step = jobs.check.steps.find((one) => one.run?.includes(words));
    const script = step.run.replace('npx lakeflow-cdk', [process.execPath, BIN].map(shellWord).join(' '));
    const flags = defaults?.run.shell === 'bash' ? ['-eo', 'pipefail'] : ['-e'];
    const env = { ...process.env, GITHUB_STEP_SUMMARY: join(root, 'summary'), GITHUB_WORKSPACE: root };
    const { status, stdout } = spawnSync('bash', [...flags, '-c', script], { cwd: root, env, encoding: 'utf8' });
    return { status, stdout, summary: read('summary'), condition: step.if };
  }

  test.each([
    ['hour: 6', 'hour: 7', 0, 'hello now runs at 07:00'],
    ["timezone: 'UTC'", "timezone: 'UTC', paused: true", 1, 'hello is paused'],
  ])('puts the diff in the summary, and fails on a danger: %s to %s', async (from, to, status, text) => {
    expect(await runStep(' diff ', from, to)).toMatchObject({
      status,
      summary: expect.stringContaining(text),
      condition: expect.stringContaining('!cancelled()'),
    });
  });

  test('annotates a mistake', async () => {
    expect(await runStep('lakeflow-cdk validate', 'hello.py', 'gone.py')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^::error file=bundle.ts,line=\d/),
    });
  });
});

test('the next steps are quoted for the shell', async () => {
  expect((await run(folder(), ['init', '$my shop'])).stdout).toContain("  cd '$my shop'\n");
});

test.each(['bundle.ts', 'databricks.yaml', 'src/hello.py'])('with %s in the way, nothing is written', async (path) => {
  const root = folder({ [path]: 'mine' });
  expect(await run(root, ['init'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${path} exists already`),
  });
  expect(readdirSync(root)).toHaveLength(1);
});

test.each([
  ['git+https://example.com/x.git#v1', () => 'git+https://example.com/x.git#v1'],
  ['file:vendor/x.tgz', (root) => `file:${root}/vendor/x.tgz`],
  ['file:gone.tgz', (root) => `file:${root}/node_modules/lakeflow-cdk`],
  [undefined, (root) => `file:${root}/node_modules/lakeflow-cdk`],
])('a copy that was installed from %s is depended on in the same way', (spec, expected) => {
  const root = folder({
    'package.json': JSON.stringify({ devDependencies: { 'lakeflow-cdk': spec } }),
    'vendor/x.tgz': '',
  });
  expect(ownSpec(join(root, 'node_modules/lakeflow-cdk'))).toBe(expected(root));
});

test("the editor's task finds the file, line and message of a finding and of an app's error", async () => {
  const root = folder();
  await run(root, ['init', '--name', 'shop']);
  const [{ problemMatcher }] = JSON.parse(readFileSync(join(root, '.vscode/tasks.json'), 'utf8')).tasks;
  const problemsAfter = async (files) => {
    const { stdout, stderr } = await run(writeFiles(root, files), ['validate']);
    const lines = (stdout + stderr).split('\n');
    return problemMatcher.flatMap(({ pattern }) =>
      lines.flatMap((_, at) => {
        const matches = pattern.map(({ regexp }, step) => new RegExp(regexp).exec(lines[at + step] ?? ''));
        const fields = pattern.flatMap(({ regexp: _, ...groups }, step) =>
          Object.entries(groups).map(([name, group]) => [name, matches[step]?.[group]]),
        );
        return matches.every(Boolean) ? Object.fromEntries(fields) : [];
      }),
    );
  };
  const text = readFileSync(join(root, 'bundle.ts'), 'utf8');
  const included = text.replace('{ outdir', "{ include: ['my (own)/*.yml'], outdir").replace("'UTC'", "'Mars'");
  expect(
    await problemsAfter({ 'bundle.ts': included, 'my (own)/a.yml': 'resources:\n  jobs:\n    j: { name: j }\n' }),
  ).toEqual([
    {
      severity: 'error',
      code: 'invalid-timezone',
      file: 'bundle.ts',
      line: '12',
      message: expect.stringContaining('Mars'),
    },
    {
      severity: 'warning',
      code: 'job-without-tasks',
      file: 'my (own)/a.yml',
      line: '3',
      column: '5',
      message: 'the job has no tasks',
    },
  ]);
  expect(await problemsAfter({ 'bundle.ts': text.replace('\n', "\nthrow new Error('not yet');") })).toEqual([
    { severity: 'error', message: 'not yet', file: 'bundle.ts', line: '2' },
  ]);
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { job } from '../rules/cases';
import { folder, run, runHere } from '../support';

const broken = () =>
  folder({
    'databricks.yml': job(
      { schedule: { quartz_cron_expression: '${var.cron}', timezone_id: 'UTC' } },
      {
        variables: { cron: { default: '0 0 6 * * ?' } },
        targets: { dev: { default: true }, prod: { variables: { cron: '100%\n::error::x' } } },
      },
    ),
  });

test('text shows the line, in colour only on a terminal', async () => {
  const root = broken();
  expect(await run(root, ['validate'])).toMatchSnapshot();
  expect((await runHere(['validate', root], {}, true)).stdout).toContain('\u001b[31merror');
});

test("annotations keep the user's text on one line, with paths from the repository", async () => {
  const root = broken();
  const { stdout } = await runHere(['validate', root, '--format', 'github'], { GITHUB_WORKSPACE: root });
  expect(stdout).toMatch(
    /^::error file=databricks.yml,line=\d+,col=9,endLine=\d+,endColumn=\d+,title=invalid-cron::cron '100%25%0A::error::x' [^\n]*\n$/,
  );
});

test('SARIF names the rule and the place', async () => {
  const [{ tool, results }] = JSON.parse((await run(broken(), ['validate', '--format=sarif'])).stdout).runs;
  expect(tool.driver.rules).toMatchObject([{ id: 'invalid-cron' }]);
  expect(results).toMatchObject([
    {
      ruleId: 'invalid-cron',
      ruleIndex: 0,
      level: 'error',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'databricks.yml' } } }],
    },
  ]);
});

test.each([
  [['--target', 'dev'], {}, 0],
  [['-t', 'dev', '--rules', 'reliability'], {}, 0],
  [['-t', 'dev', '--rules', 'reliability', '--strict'], {}, 1],
  [[], { BUNDLE_VAR_cron: '0 0 7 * * ?' }, 0],
  [['--var', 'cron=bad'], { BUNDLE_VAR_cron: '0 0 7 * * ?' }, 1],
])('%j with %j exits with %i', async (flags, env, status) => {
  expect((await runHere(['validate', broken(), ...flags], env)).status).toBe(status);
});

test.each([
  [['valdate'], "did you mean 'validate'?"],
  [['validate', '--stirct'], "did you mean '--strict'?"],
  [['validate', '--format', 'jsno'], "did you mean 'json'?"],
  [['validate', '--target', 'prd'], "did you mean 'prod'?"],
  [['validate', '--target'], 'needs a value'],
  [['validate', '--var', 'corn=1'], "did you mean 'cron'?"],
  [['validate', 'nowhere'], 'nowhere does not exist'],
  [['synth'], 'no bundle.ts'],
  [['rules', 'invalid-corn'], "did you mean 'invalid-cron'?"],
])('%j is wrong usage', async (args, message) => {
  expect(await run(broken(), args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('every command has help, and there is a version', async () => {
  const names = (await runHere(['--help'])).stdout.match(/(?<=^ {2})\w+/gm);
  expect(names).toContain('synth');
  for (const name of names)
    expect(await runHere([name, '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Usage: lakeflow-cdk ${name}`),
    });
  expect((await runHere(['--version'])).stdout).toBe(`${require('../../package.json').version}\n`);
  expect((await runHere(['rules', 'invalid-cron'])).stdout).toMatch(
    /^invalid-cron \(error\)\n\n.*\n\nFix: .*\nSource: /,
  );
});

test('nothing in a bundle is executed', async () => {
  const touch = 'touch ran';
  const more = {
    scripts: { s: { content: touch } },
    artifacts: { a: { build: touch } },
    experimental: { scripts: { preinit: touch } },
    python: { resources: ['r:load'] },
  };
  const root = folder({ 'databricks.yml': job({}, more), 'r.py': "open('ran', 'w')" });
  expect((await run(root, ['validate'])).status).toBe(0);
  expect(readdirSync(root).sort()).toEqual(['databricks.yml', 'r.py']);
});

describe('resolve', () => {
  test("takes the default target, finds the bundle above, and reads the deployer's overrides", async () => {
    const input = job(
      { name: '${var.v}', stray: 1 },
      { variables: { v: { default: 'a' } }, targets: { dev: { default: true, mode: 'development' }, prod: {} } },
    );
    const root = folder({
      'databricks.yml': input,
      'sub/x': '',
      '.databricks/bundle/dev/variable-overrides.json': '{"v": "mine"}',
    });
    const { j } = parse((await run(join(root, 'sub'), ['resolve', '--user', 'Ada.L@example.com'])).stdout).resources
      .jobs;
    expect([j.name, j.stray]).toEqual(['[dev ada_l] mine', undefined]);
  });

  test('keeps a long id exact in JSON, and refuses a bundle that it could not read', async () => {
    const text =
      'bundle: {name: b}\nresources: {jobs: {j: {tasks: [{task_key: a, run_job_task: {job_id: 1234567890123456789}}]}}}';
    expect((await runHere(['resolve', folder({ 'databricks.yml': text }), '--format', 'json'])).stdout).toContain(
      '"job_id": 1234567890123456789\n',
    );
    expect(await runHere(['resolve', folder({ 'databricks.yml': 'a: [' })])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('yaml-syntax'),
    });
  });
});

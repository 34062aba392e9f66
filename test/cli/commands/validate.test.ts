import { readdirSync } from 'node:fs';
import { main } from '../../../src/cli/main';
import { job } from '../../rules/cases';
import { folder, run, runHere } from '../../support';
import { broken } from '../../support/stories';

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

describe('the end of a run', () => {
  const task = (key, path) => ({ task_key: key, notebook_task: { notebook_path: path } });
  const withTasks = (...tasks) =>
    folder({
      'databricks.yml': {
        bundle: { name: 'b' },
        resources: { jobs: { j: { tasks } } },
        targets: { dev: {}, prod: {} },
      },
      'a.py': '# Databricks notebook source\n',
    });

  test('on a terminal, a clean one says what was checked, and what code could not be read', async () => {
    let printed = '';
    const write = (text) => {
      printed += text;
    };
    const stream = { write, colour: false, isTerminal: true };
    const root = withTasks(task('a', './a.py'), task('b', '/Workspace/b'));
    expect(await main(['validate', root], { out: stream, err: stream, env: {} })).toBe(0);
    expect(printed).toBe('No findings in 1 job and 2 tasks, in 2 targets. The code of 1 task could not be read.\n');
    expect((await run(root, ['validate'])).stdout).toBe('');
  });

  test('many findings are counted by rule', async () => {
    const missing = Array.from({ length: 10 }, (_, index) => task(`t${index}`, `./gone${index}.py`));
    const { stdout } = await run(withTasks(...missing, task('no key', './a.py')), ['validate']);
    expect(stdout).toMatch(/\n\n10 {2}missing-file\n 1 {2}invalid-task-key\n11 errors\n$/);
  });
});

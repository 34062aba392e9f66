import { run, runHere } from '../support';
import { broken } from '../support/stories';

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

import { join } from 'node:path';
import { parse } from 'yaml';
import { job } from '../../rules/cases';
import { folder, run, runHere } from '../../support';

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

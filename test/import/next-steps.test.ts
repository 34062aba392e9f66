import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { job } from '../rules/cases/builders';
import { folder, run } from '../support';
import { app } from '../support/apps';

const { resources } = job();
const twoJobs = { jobs: { ...resources.jobs, other: resources.jobs.j } };

test('an include that matches nothing yet or only files of groups is kept, and one that is replaced is mentioned', async () => {
  const root = folder({
    'databricks.yml': { bundle: { name: 'b' }, include: ['generated/*.yml', 'r/*.yml', 'v/*.yml'] },
    'r/j.yml': { resources },
    'v/v.yml': { variables: { v: { default: 'a' } } },
  });
  const { status, stdout } = await run(root, ['import', '--out', 'app']);
  expect(status).toBe(0);
  expect(stdout).toContain("include 'generated/*.yml' matches no file yet");
  expect(stdout).toContain("include 'v/*.yml' is replaced by the code");
  expect((await run(root, ['synth', '--force', 'app/bundle.ts'])).status).toBe(0);
  expect(parse(readFileSync(join(root, 'databricks.yml'), 'utf8')).include).toEqual(['generated/*.yml', 'r/*.yml']);
});

test.each([
  ['ui.yml', { 'bundle.ts': app('') }, 'move the resources from out/bundle.ts into bundle.ts'],
  ['exports/ui.yml', { 'bundle.ts': app('') }, 'move the resources from out/bundle.ts into bundle.ts'],
  ['ui.yml', { 'databricks.yml': job() }, 'run import on databricks.yml'],
])(
  "several jobs' YAML inside a project never leads to a synth over the project (%#)",
  async (file, project, advice) => {
    const { stdout } = await run(folder({ ...project, [file]: { resources: twoJobs } }), [
      'import',
      file,
      '--out',
      'out',
    ]);
    expect(stdout).toContain(advice);
    expect(stdout).toContain('do not synthesize out/bundle.ts');
    expect(stdout).not.toContain('--force');
  },
);

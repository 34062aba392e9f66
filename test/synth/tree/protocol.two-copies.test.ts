import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folder, REPOSITORY, runProcess, writeFiles } from '../../support';
import { typeErrors } from '../../support/compiler';

const PACKAGE = `const { Compute, Cron, Defaults, Duration, Job, NotebookTask, Schedule, Variable, acknowledge, perTarget, reliabilityRules } = require('lakeflow-cdk');
exports.Job = Job;
exports.rules = reliabilityRules;
exports.Etl = class extends Job {
  constructor(scope, id, { hour, timeout, onlyIn }) {
    super(scope, id, { timeout, onlyIn, maxConcurrentRuns: 2000, runsOn: Compute.existingCluster(perTarget({ dev: 'd' }, { otherwise: 'p' })) });
    Defaults.of(this).add({ task: { timeout: Duration.minutes(1) } });
    acknowledge(this, 'out-of-range', 'raised for us');
    this.load = new NotebookTask(this, 'load', { notebookPath: new Variable(this, 'path', { default: '/a' }) });
    new Schedule(this, 's', { cron: hour < 24 ? Cron.daily({ hour }) : 'never', timezone: 'UTC' });
  }
};`;

const app = (
  hour,
) => `import { Bundle, Defaults, Duration, Job, NotebookTask, reliabilityRules, Target } from 'lakeflow-cdk';
import { Etl, Job as TheirJob, rules } from 'etl';
if (Job === TheirJob) throw new Error('there is only one copy');
const bundle = new Bundle('b');
const dev = new Target(bundle, 'dev', { mode: 'development' });
bundle.addRules(reliabilityRules, rules);
Defaults.of(bundle).add({ job: { tags: { a: 'b' } } });
new Etl(bundle, 'one', { hour: ${hour}, onlyIn: [dev] });
const two = new Etl(bundle, 'two', { hour: 2, timeout: Duration.hours(1) });
new NotebookTask(two, 'after', { notebookPath: '/b', dependsOn: [two.load] });
export default bundle;`;

const root = folder({ 'node_modules/etl/index.js': PACKAGE });
const theirs = join(root, 'node_modules/etl/node_modules');
for (const path of ['dist', 'lib', 'package.json'])
  cpSync(join(REPOSITORY, path), join(theirs, 'lakeflow-cdk', path), { recursive: true });
for (const name of ['constructs', 'cron-parser', 'yaml', 'zod'])
  symlinkSync(join(REPOSITORY, 'node_modules', name), join(theirs, name), 'junction');

test("a package's Job subclass, with its own copy of the library, can be used twice", () => {
  expect(runProcess(writeFiles(root, { 'bundle.ts': app(1) }), ['synth'])).toMatchObject({ status: 0, stderr: '' });
  const { one, two } = parse(readFileSync(join(root, 'databricks.yml'), 'utf8')).resources.jobs;
  expect(one.tasks[0].notebook_task.notebook_path).toBe('${var.one_path}');
  expect(two).toMatchObject({
    tags: { a: 'b' },
    timeout_seconds: 3600,
    tasks: [
      { task_key: 'load' },
      { depends_on: [{ task_key: 'load' }], existing_cluster_id: 'd', timeout_seconds: 60 },
    ],
  });
});

test("a mistake inside the package is shown at the user's line", () => {
  expect(runProcess(writeFiles(root, { 'bundle.ts': app(99) }), ['validate']).stdout).toContain(
    'invalid-cron at b/one/s (bundle.ts:8)',
  );
});

test('the types of two copies fit each other', () => {
  const text = `import * as ours from 'lakeflow-cdk';
import * as theirs from './node_modules/etl/node_modules/lakeflow-cdk/lib';
const bundle = new ours.Bundle('b');
const job = new theirs.Job(bundle, 'j', { timeout: ours.Duration.hours(1), runsOn: ours.Compute.existingCluster('c'), onlyIn: [new ours.Target(bundle, 't')] });
const task = new ours.RunJobTask(job, 'a', { job, description: new theirs.Variable(bundle, 'v') });
new theirs.NotebookTask(job, 'b', { notebookPath: ours.perTarget({ t: '/a' }), dependsOn: [task] });
new ours.Schedule(job, 's', { cron: theirs.Cron.hourly(), timezone: 'UTC' });`;
  // With the same name and version, the compiler would take the two for one.
  writeFiles(theirs, {
    'lakeflow-cdk/package.json': '{ "name": "lakeflow-cdk", "version": "0.0.1", "main": "lib/index.js" }',
  });
  expect(typeErrors([join(writeFiles(root, { 'typed.ts': text }), 'typed.ts')])).toEqual([]);
});

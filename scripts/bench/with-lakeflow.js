const { Bundle, Job, NotebookTask, Schedule, Target } = require('lakeflow-cdk');
const { STEPS, facts } = require('./workload');

const bundle = new Bundle('bench');
new Target(bundle, 'prod', { mode: 'production', workspace: { rootPath: '/Workspace/bench' } });
if (process.env.BENCH_TARGETS === '3') {
  new Target(bundle, 'dev', { mode: 'development' });
  new Target(bundle, 'staging', { presets: { namePrefix: 'staging_' } });
}
for (const { key, team, tags, parameters, cron } of facts()) {
  const job = new Job(bundle, key, {
    tags,
    emailNotifications: { onFailure: [`${team}@example.com`] },
  });
  new Schedule(job, 'daily', { cron, timezone: 'UTC' });
  let previous;
  for (const step of STEPS) {
    previous = new NotebookTask(job, step, {
      notebookPath: `/Workspace/etl/${step}`,
      baseParameters: parameters,
      dependsOn: [previous],
    });
  }
}
bundle.synth();

// A report waits on a table. If nobody writes to that table any more, no run starts, so nothing fails and nobody is told.
// A backup schedule alone would turn that into a green run on stale data; with a freshness check, it fails and alerts.
import {
  Bundle,
  Cron,
  Duration,
  FreshnessCheck,
  fromThisFile,
  Job,
  NotebookTask,
  perTarget,
  RunValue,
  reliabilityRules,
  Schedule,
  TableUpdateTrigger,
  Target,
  Variable,
} from 'lakeflow-cdk';

const bundle = new Bundle('stale-report', { outdir: fromThisFile('.') });
bundle.addRules(reliabilityRules);
new Target(bundle, 'dev', { mode: 'development', default: true, previews: ['multiple-triggers'] });
new Target(bundle, 'prod', { mode: 'production', workspace: { rootPath: '/Workspace/Production/stale-report' } });

const catalog = new Variable(bundle, 'catalog', { default: perTarget({ dev: 'shop_dev', prod: 'shop' }) });
const orders = `${catalog}.silver.orders`;

// In dev both triggers go on the job. Prod lacks the preview, so there the schedule gets a companion job.
const report = new Job(bundle, 'report', {
  companionJobs: true,
  timeout: Duration.hours(1),
  emailNotifications: { onFailure: ['data-oncall@example.com'] },
});
new TableUpdateTrigger(report, 'orders', { tableNames: [orders], waitAfterLastChange: Duration.minutes(5) });
new Schedule(report, 'backup', { cron: Cron.daily({ hour: 7 }), timezone: 'Europe/Warsaw' });
new FreshnessCheck(report, 'fresh', { tables: [orders], timestampColumn: 'ingested_at', maxAge: Duration.hours(26) });

new NotebookTask(report, 'build', {
  notebookPath: './src/build_report.py',
  baseParameters: { catalog, cause: RunValue.triggerType },
});

export default bundle;

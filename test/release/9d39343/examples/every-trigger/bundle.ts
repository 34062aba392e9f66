// One job for each kind of trigger.
import {
  Bundle,
  ContinuousTrigger,
  Duration,
  FileArrivalTrigger,
  fromThisFile,
  Job,
  ModelUpdateTrigger,
  NotebookTask,
  PeriodicTrigger,
  RunValue,
  Schedule,
  TableUpdateTrigger,
  Target,
} from 'lakeflow-cdk';

const bundle = new Bundle('every-trigger', { outdir: fromThisFile('.') });
new Target(bundle, 'dev', { mode: 'development', default: true });
new Target(bundle, 'prod', { mode: 'production', workspace: { rootPath: '/Workspace/Production/every-trigger' } });

/** A job that prints why it started. */
function job(id: string, detail: string): Job {
  const result = new Job(bundle, id);
  new NotebookTask(result, 'show', {
    notebookPath: './src/show_cause.py',
    baseParameters: { cause: RunValue.triggerType, detail },
  });
  return result;
}

new Schedule(job('weekdays', RunValue.triggerTime.isoDate), 'morning', {
  cron: '0 30 7 ? * MON-FRI',
  timezone: 'America/New_York',
});

new PeriodicTrigger(job('periodic', RunValue.startTime.isoDatetime), 'often', { interval: 4, unit: 'HOURS' });

new FileArrivalTrigger(job('files', RunValue.fileArrivalLocation), 'landing', {
  url: '/Volumes/main/raw/landing/',
  waitAfterLastChange: Duration.minutes(5),
});

new TableUpdateTrigger(job('tables', RunValue.updatedTables), 'sources', {
  tableNames: ['main.raw.orders', 'main.raw.refunds'],
  condition: 'ANY_UPDATED',
  minTimeBetweenTriggers: Duration.minutes(30),
});

new ModelUpdateTrigger(job('model', RunValue.modelUpdates), 'promoted', {
  securableName: 'main.ml.churn',
  condition: 'MODEL_ALIAS_SET',
  aliases: ['champion'],
});

new ContinuousTrigger(job('stream', RunValue.jobRunId), 'always', { taskRetryMode: 'ON_FAILURE' });

export default bundle;

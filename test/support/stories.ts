// The bundles that several test files start from.
import { Duration, FreshnessCheck, Schedule, TableUpdateTrigger } from 'lakeflow-cdk';
import { job } from '../rules/cases';
import { folder, jobIn, sales } from '.';

export const DAILY = { cron: '0 0 6 * * ?', timezone: 'UTC' };
export const ALERTS = { emailNotifications: { onFailure: ['a@example.com'], onStart: ['b@example.com'] } };
export const CHECK = { tables: ['a.b.c'], timestampColumn: 'at', maxAge: Duration.hours(26) };

/** A job with a table trigger and a backup schedule: an array in dev, and a companion in prod. */
export function story(jobProps = {}, checkProps = {}) {
  const app = sales({ ...ALERTS, companionJobs: true, ...jobProps });
  new Schedule(app.job, 'backup', DAILY);
  new TableUpdateTrigger(app.job, 'source', { tableNames: ['a.b.c'] });
  new FreshnessCheck(app.job, 'fresh', { ...CHECK, ...checkProps });
  return app;
}

/** The `{{...}}` values of the job's run for a cause, which reaches it through its companion if that has the trigger. */
export function valuesFor(bundle, target, cause) {
  const companion = cause === 'periodic' && jobIn(bundle, target, 'orders_backup');
  const own = companion ? 'run_job_task' : cause;
  const parameters = (jobIn(bundle, target).parameters ?? []).map(({ name, default: fallback }) => {
    const passed = companion ? companion.tasks[0].run_job_task.job_parameters[name] : undefined;
    return [`job.parameters.${name}`, (passed ?? fallback).replace('{{job.trigger.type}}', passed ? cause : own)];
  });
  return { 'job.trigger.type': own, ...Object.fromEntries(parameters) };
}

/** A bundle whose cron is right in dev, and in prod is text that would steer a CI log. */
export const broken = () =>
  folder({
    'databricks.yml': job(
      { schedule: { quartz_cron_expression: '${var.cron}', timezone_id: 'UTC' } },
      {
        variables: { cron: { default: '0 0 6 * * ?' } },
        targets: { dev: { default: true }, prod: { variables: { cron: '100%\n::error::x' } } },
      },
    ),
  });

import { hasUnknownTriggers, isTimeTrigger, notifiesOn, ownAndCompanionTriggers } from '../../config/jobs';
import { asList } from '../../config/json';
import type { model } from '../../config/model';
import { type BuiltInRule, type JobContext, SOURCES } from '../built-in';

/** A check of each task that a `FreshnessCheck` wrote. These read the job's triggers, so they are checks of the job. */
function onChecks(check: (task: model.Task, context: JobContext) => string | false): Pick<BuiltInRule, 'check'> {
  return {
    check(context) {
      for (const { task, path } of context.tasks) {
        const message = task.notebook_task?.base_parameters?.freshness_column !== undefined && check(task, context);
        if (message) context.report(message, { at: path });
      }
    },
  };
}

/** Rules about `FreshnessCheck`. */
export const freshnessRules: BuiltInRule[] = [
  {
    id: 'freshness-check-without-schedule',
    severity: 'error',
    source: SOURCES.library,
    summary:
      'A job has a freshness check and no schedule in this target, so the check never runs. A paused schedule counts as one.',
    fix: 'Add a Schedule, or limit the check to the targets that have one with `onlyIn`.',
    ...onChecks((_, { job, key, bundle }) => {
      const scheduled =
        hasUnknownTriggers(job) ||
        ownAndCompanionTriggers(bundle.resources.jobs, key).some(({ kind }) => isTimeTrigger(kind));
      return !scheduled && 'the check only runs when a schedule starts the job, and the job has none';
    }),
  },
  {
    id: 'freshness-check-unheard',
    severity: 'warning',
    source: SOURCES.docs('notifications'),
    summary:
      'Nobody is told when a freshness check fails. Development targets, where the schedule is paused, are passed over.',
    fix: 'Add an address or a webhook for `on_failure`, to the job or to the check.',
    ...onChecks((task, { key, bundle, target }) => {
      const isIdle =
        target.mode === 'development' &&
        ownAndCompanionTriggers(bundle.resources.jobs, key).every(
          ({ kind, entry }) => !isTimeTrigger(kind) || entry.pause_status === 'PAUSED',
        );
      return !isIdle && !notifiesOn(task, 'on_failure') && 'nobody is told when the check finds stale data';
    }),
  },
  {
    id: 'freshness-check-not-found',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      "In a job with `git_source`, a freshness check looks for its notebook under `${workspace.file_path}`, and `sync.paths` above the bundle's root moves it from there.",
    fix: "Override the check's notebook_task.notebook_path, with the bundle's folder after ${workspace.file_path}.",
    ...onChecks((task, { job, bundle }) => {
      const isMoved = asList(bundle.sync?.paths).some((path) => path.startsWith('..'));
      const atRoot = task.notebook_task?.notebook_path?.startsWith(`${bundle.workspace?.file_path}/lakeflow_cdk/`);
      return (
        Boolean(job.git_source && isMoved && atRoot) &&
        "`sync.paths` reaches above the bundle, so the check's notebook is uploaded to another folder"
      );
    }),
  },
];

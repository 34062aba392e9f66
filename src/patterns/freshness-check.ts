import { Construct } from 'constructs';
import { Bundle } from '../core/bundle';
import type { OnlyIn } from '../core/declaration';
import type { model, PerTarget, Value } from '../core/toolkit';
import type { Duration } from '../duration';
import { Job } from '../jobs/job';
import { RunValue } from '../jobs/run-value';
import { ConditionTask } from '../jobs/tasks/control-flow';
import { NotebookTask } from '../jobs/tasks/generated/tasks';
import type { Task, TaskProps } from '../jobs/tasks/task';
import { freshnessNotebook, quoteName, quoteTable, tableParameter } from './freshness-sql';

/** The props of a {@link FreshnessCheck}. */
export interface FreshnessCheckProps {
  /** The tables to check, each as `catalog.schema.table`. */
  readonly tables: readonly Value<string>[];

  /** The timestamp or date column, in each table, whose largest value is the table's age. */
  readonly timestampColumn: Value<string>;

  /** How old a table may be. */
  readonly maxAge: Duration | PerTarget<Duration>;

  /**
   * A pro or serverless SQL warehouse to run the check on.
   *
   * @default - the check runs on `runsOn`
   */
  readonly warehouseId?: Value<string>;

  /**
   * The compute to run the check on.
   *
   * @default - the job's `runsOn`, and without one serverless
   */
  readonly runsOn?: TaskProps['runsOn'];

  /**
   * Who gets an e-mail when the check fails.
   *
   * @default - the job's `onFailure` addresses
   */
  readonly emailNotifications?: TaskProps['emailNotifications'];

  /**
   * The destinations that are told when the check fails.
   *
   * @default - the job's `onFailure` destinations
   */
  readonly webhookNotifications?: TaskProps['webhookNotifications'];

  /**
   * The targets that have the check.
   *
   * @default - every target that has the job
   */
  readonly onlyIn?: OnlyIn;
}

const FOLDER = 'lakeflow_cdk';
const PROPS = [
  'tables',
  'timestampColumn',
  'maxAge',
  'warehouseId',
  'runsOn',
  'emailNotifications',
  'webhookNotifications',
  'onlyIn',
];

const isCheck = (task: model.Task): boolean => task.notebook_task?.base_parameters?.freshness_column !== undefined;

/** Makes the tasks that would start the run wait for the check, or for the word that none is needed. */
function putFirst(tasks: model.Task[], check: string, scheduled: string): void {
  const checks = tasks.filter(isCheck);
  const gates = new Set(checks.flatMap((task) => [task.task_key, task.depends_on?.[0]?.task_key]));
  for (const task of tasks) {
    const dependencies = task.depends_on ?? [];
    if (
      gates.has(task.task_key) ||
      !Array.isArray(dependencies) ||
      !dependencies.every(({ task_key }) => gates.has(task_key))
    )
      continue;
    // With the check alone, a run that skips it would exclude these tasks too.
    const added = [{ task_key: check }, { task_key: scheduled, outcome: 'false' }];
    task.depends_on = [
      ...dependencies,
      ...added.filter(({ task_key }) => !dependencies.some((one) => one.task_key === task_key)),
    ];
    task.run_if = 'NONE_FAILED';
  }
}

/** A later task can turn the run into a success with failures, of which the job tells nobody, so the check has to. */
function notifyAsJob<Field extends 'email_notifications' | 'webhook_notifications'>(
  task: model.Task,
  job: model.Job,
  field: Field,
): void {
  const [own, inherited] = [task[field], job[field]];
  if (typeof own === 'string' || own?.on_failure) return;
  if (typeof inherited === 'string') task[field] = inherited;
  else if (inherited?.on_failure) task[field] = { ...own, on_failure: inherited.on_failure } as model.Task[Field];
}

/**
 * Fails a run that a schedule started if a source table is too old or empty, so that somebody is told.
 *
 * An event trigger never fires once its source stops, and a backup schedule alone then recomputes stale data and ends
 * green. The check runs before the job's own tasks. Runs that data or a person started go straight on.
 *
 * Synth writes the SQL notebook that it runs to `lakeflow_cdk/`, beside `databricks.yml`. Commit that folder.
 */
export class FreshnessCheck extends Construct {
  /** The task that does the check. */
  readonly task: Task;

  constructor(scope: Construct, id: string, props: FreshnessCheckProps) {
    const job = Job.of(scope);
    const { tables, timestampColumn, maxAge, ...taskProps } = props;
    const stray = Object.keys(props).find((prop) => !PROPS.includes(prop));
    if (stray) throw new Error(`'${stray}' is not a prop of FreshnessCheck, which has ${PROPS.join(', ')}`);
    if (!Array.isArray(tables) || !tables.length || !timestampColumn || typeof maxAge !== 'object') {
      throw new Error('a FreshnessCheck needs a list of tables, a timestampColumn, and a Duration as maxAge');
    }
    super(scope, id);

    const notebook = `${FOLDER}/freshness_check_${tables.length}`;
    Bundle.of(this).addFile(`${notebook}.sql`, freshnessNotebook(tables.length));
    const seconds = (duration: Duration): string => String(Math.floor(duration.toSeconds()));
    const scheduled = new ConditionTask(this, 'scheduled', {
      onlyIn: props.onlyIn,
      left: RunValue.triggerType,
      op: 'EQUAL_TO',
      right: 'periodic',
    });
    this.task = new NotebookTask(this, 'check', {
      ...taskProps,
      dependsOn: [scheduled.whenTrue],
      notebookPath: `./${notebook}.sql`,
      baseParameters: {
        ...Object.fromEntries(tables.map((table, index) => [tableParameter(index + 1), table])),
        freshness_column: timestampColumn,
        freshness_max_age_seconds: 'map' in maxAge ? maxAge.map(seconds) : seconds(maxAge),
      },
      // Stale data does not get better by trying again, and the job's defaults are not meant for this task.
      maxRetries: null,
      libraries: null,
      runIf: null,
    });

    job.adjust(({ job: definition }) => {
      const tasks = definition.tasks ?? [];
      const task = tasks.find(({ task_key }) => task_key === this.task.key);
      const settings = task?.notebook_task;
      if (!task || !settings) return;
      for (const [name, value] of Object.entries(settings.base_parameters ?? {})) {
        if (name !== 'freshness_max_age_seconds')
          Object.assign(settings.base_parameters ?? {}, {
            [name]: (name === 'freshness_column' ? quoteName : quoteTable)(value),
          });
      }
      // The CLI translates no path of a job with a git source, and uploads a notebook without its extension.
      if (definition.git_source)
        Object.assign(settings, { source: 'WORKSPACE', notebook_path: `\${workspace.file_path}/${notebook}` });
      notifyAsJob(task, definition, 'email_notifications');
      notifyAsJob(task, definition, 'webhook_notifications');
      putFirst(tasks, this.task.key, scheduled.key);
    });
  }
}

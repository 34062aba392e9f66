import { camelCase } from '../../schema/names';
import { BACKFILL_PARTS, runValueStep, TIME_PARTS } from '../../schema/run-values';

/** The parts of a date, in UTC, each as a `{{...}}` value. */
export interface RunDate {
  /** Such as `2026-01-31`. */
  readonly isoDate: string;
  /** The date and time in ISO 8601. */
  readonly isoDatetime: string;
  /** 1 for Monday to 7 for Sunday. */
  readonly isoWeekday: string;
  /** `true` from Monday to Friday. */
  readonly isWeekday: string;
  /** The year. */
  readonly year: string;
  /** The month. */
  readonly month: string;
  /** The day of the month. */
  readonly day: string;
  /** Milliseconds since 1970. */
  readonly timestampMs: string;
}

/** The parts of a time, in UTC, each as a `{{...}}` value. */
export interface RunTime extends RunDate {
  /** The hour. */
  readonly hour: string;
  /** The minute. */
  readonly minute: string;
  /** The second. */
  readonly second: string;
  /** This time moved forward, or back if `amount` is negative. Date arithmetic is a Beta that an admin turns on. */
  shift(amount: number, unit: 'minute' | 'hour' | 'day' | 'week' | 'month' | 'year'): Omit<RunTime, 'shift'>;
}

/** The text `{{...}}` for these steps, with backticks where a name needs them. */
export function runValue(...steps: string[]): string {
  return `{{${steps.map(runValueStep).join('.')}}}`;
}

function parts<T>(names: readonly string[], prefix: string): T {
  return Object.fromEntries(names.map((part) => [camelCase(part), `{{${prefix}.${part}}}`])) as T;
}

function time(prefix: string): RunTime {
  return {
    ...parts<RunTime>(TIME_PARTS, prefix),
    shift: (amount, unit) => parts(TIME_PARTS, `(${prefix} ${amount < 0 ? '-' : '+'} ${Math.abs(amount)}.${unit})`),
  };
}

const tableUpdate = (table: string | undefined, ...steps: string[]): string =>
  runValue('job', 'trigger', 'table_update', ...(table === undefined ? [] : [table]), ...steps);

/**
 * The `{{...}}` values that Databricks fills in when a job runs. They are strings, so they fit in template strings.
 *
 * A job's parameters come from `job.parameter()`, and a task's results from `task.value()`, `task.run` and `task.output`.
 */
export const RunValue = {
  /** The job's id. */
  jobId: runValue('job', 'id'),
  /** The job's name. */
  jobName: runValue('job', 'name'),
  /** The id of this run of the job. */
  jobRunId: runValue('job', 'run_id'),
  /** How often this run has been repaired. */
  repairCount: runValue('job', 'repair_count'),
  /** When this run started. */
  startTime: time('job.start_time'),
  /**
   * What started this run: `periodic` (a schedule too), `table`, `file_arrival`, `model`, `job_completion`,
   * `continuous`, `run_job_task`, or `one_time` for a run by hand.
   */
  triggerType: runValue('job', 'trigger', 'type'),
  /** When the trigger fired. */
  triggerTime: time('job.trigger.time'),
  /** The location that the file arrival trigger watches; not the file that arrived. */
  fileArrivalLocation: runValue('job', 'trigger', 'file_arrival', 'location'),
  /** A JSON list of the tables that changed. */
  updatedTables: tableUpdate(undefined, 'updated_tables'),
  /** The version of a watched table that fired the trigger. With one table, the name can be left out. */
  tableVersion: (table?: string): string => tableUpdate(table, 'version'),
  /** When that version was committed, in ISO 8601. */
  tableCommitTime: (table?: string): string => tableUpdate(table, 'commit_timestamp', 'iso_datetime'),
  /** A JSON list of the model updates that fired the trigger. */
  modelUpdates: runValue('job', 'trigger', 'model', 'updates'),
  /** A JSON list of the runs that fired a job completion trigger. */
  completedJobs: runValue('job', 'trigger', 'job_completion', 'completed_jobs'),
  /** The key of the task that reads this. */
  taskName: runValue('task', 'name'),
  /** The id of this run of the task. */
  taskRunId: runValue('task', 'run_id'),
  /** How often the task has run in this job run, retries and repairs included. */
  taskExecutionCount: runValue('task', 'execution_count'),
  /** The path of the task's notebook. */
  taskNotebookPath: runValue('task', 'notebook_path'),
  /** The workspace's id. */
  workspaceId: runValue('workspace', 'id'),
  /** The workspace's URL. */
  workspaceUrl: runValue('workspace', 'url'),
  /** The date that a backfill run is for. */
  backfill: parts<RunDate>(BACKFILL_PARTS, 'backfill'),
  /** The current item, in the task inside a for-each. */
  input: runValue('input'),
  /** One top-level key of the current item, in the task inside a for-each. */
  inputField: (key: string): string => runValue('input', key),
} as const;

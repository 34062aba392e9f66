import { equal, get, isContainer, type Json, type JsonMap } from '../../base/json';
import { childType, type ObjectType, resourceType, type Type } from '../../schema/types';
import { mapChildren, markAt } from '../origins';

const ALERTS = { no_alert_for_skipped_runs: false, no_alert_for_canceled_runs: false };
const IN_WORKSPACE = { source: 'WORKSPACE' };
const LIVE = { pause_status: 'UNPAUSED' };

/** What a field is when it is left out, by the name of its type. */
type DefaultsByType = Readonly<Record<string, JsonMap | undefined>>;

/** The same in every target. Clusters have none, since a policy may fill in what they leave out. */
const ALWAYS: DefaultsByType = {
  // The queue is the CLI's default, not the server's.
  Job: { description: '', timeout_seconds: 0, queue: { enabled: true } },
  JobEmailNotifications: ALERTS,
  JobNotificationSettings: ALERTS,
  PipelineTask: { full_refresh: false },
  Task: {
    disable_auto_optimization: false,
    disabled: false,
    min_retry_interval_millis: 0,
    retry_on_timeout: false,
    run_if: 'ALL_SUCCESS',
    timeout_seconds: 0,
  },
  TaskEmailNotifications: ALERTS,
  TaskNotificationSettings: { ...ALERTS, alert_on_last_attempt: false },
};

/** In a job that has a git source, these would come from git. */
const WITHOUT_GIT: DefaultsByType = {
  DbtTask: IN_WORKSPACE,
  NotebookTask: IN_WORKSPACE,
  SparkPythonTask: IN_WORKSPACE,
  SqlTaskFile: IN_WORKSPACE,
};

/** Written out, these would beat development mode and presets, and so keep a developer's copy running. */
const WITHOUT_MODE: DefaultsByType = {
  Continuous: LIVE,
  CronSchedule: LIVE,
  Job: { max_concurrent_runs: 1 },
  TriggerConfiguration: LIVE,
  TriggerSettings: LIVE,
};

/** What the server reports, or the CLI overwrites. */
const STAMPS: Readonly<Record<string, readonly string[] | undefined>> = {
  GitSource: ['git_snapshot'],
  Job: ['deployment', 'edit_mode', 'format'],
};

/** The objects that say nothing when they are empty. Others, such as `continuous`, speak by being there. */
const SILENT = /Notification|^JobsHealthRules$/;

function saysNothing(value: Json, type: Type): boolean {
  if (!isContainer(value) || Object.keys(value).length) return false;
  return type.kind === 'object' ? SILENT.test(type.name) : type.kind === 'list' || type.kind === 'map';
}

/** A job without what it would deploy anyway. */
export interface PlainJob {
  readonly job: JsonMap;
  /** The names of the fields that were left out. */
  readonly dropped: readonly string[];
}

/** Leaves out the defaults of a job. If a bundle has it already, those that its targets could change stay. */
export function withoutDefaults(job: JsonMap, isInBundle: boolean): PlainJob {
  const tables = isInBundle ? [ALWAYS] : [ALWAYS, WITHOUT_MODE, ...(job.git_source ? [] : [WITHOUT_GIT])];
  const dropped = new Set<string>();
  const isDefault = (type: ObjectType, field: string, value: Json): boolean =>
    STAMPS[type.name]?.includes(field) ||
    tables.some((table) => equal(get(table[type.name], field), value)) ||
    (!type.required.includes(field) && saysNothing(value, childType(type, field)));
  const clean = (value: Json, type: Type): Json => {
    if (!isContainer(value) || type.kind === 'any') return value;
    return mapChildren(value as JsonMap, (written, key, edit) => {
      const child = clean(written, childType(type, key));
      if (type.kind !== 'object' || !isDefault(type, String(key), child)) return child;
      dropped.add(String(key));
      markAt(edit(), key, undefined);
      return undefined;
    });
  };
  return { job: clean(job, resourceType('jobs')) as JsonMap, dropped: [...dropped].sort() };
}

// What Databricks takes a field to be when it is left out.
import { equal, get, isContainer, type Json, type JsonMap } from '../../base/json';
import { childType, type ObjectType, resourceType, type Type } from '../../schema/types';
import { mapChildren, markAt } from '../origins';

const ALERTS = { no_alert_for_skipped_runs: false, no_alert_for_canceled_runs: false };
const IN_WORKSPACE = { source: 'WORKSPACE' };
const LIVE = { pause_status: 'UNPAUSED' };

/** What a field is when it is left out, by the name of its type. */
type DefaultsByType = Readonly<Record<string, JsonMap | undefined>>;

/**
 * The same in every target. Clusters have none, since a policy may fill in what they leave out.
 * `max_retries` has none, since serverless compute retries by itself.
 */
const ALWAYS: DefaultsByType = {
  Job: { description: '', timeout_seconds: 0 },
  JobEmailNotifications: ALERTS,
  JobNotificationSettings: ALERTS,
  Pipeline: { continuous: false, development: false },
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

/** What the CLI fills in, and the server would not. */
const BY_THE_CLI: DefaultsByType = { Job: { queue: { enabled: true } } };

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

type Stamps = Readonly<Record<string, readonly string[] | undefined>>;

/** What the server reports, or the CLI overwrites. */
const STAMPS: Stamps = {
  GitSource: ['git_snapshot'],
  Job: ['deployment', 'edit_mode', 'format'],
};

/** The objects that say nothing when they are empty. Others, such as `continuous`, speak by being there. */
const SILENT = /Notification|^JobsHealthRules$/;

/** The lists that may take something away when they are empty, and leave it alone when they are absent. */
const CLEARING = ['[]JobPermission', '[]PipelinePermission', '[]TriggerConfiguration'];

function saysNothing(value: Json, type: Type): boolean {
  if (!isContainer(value) || Object.keys(value).length || CLEARING.includes(type.name)) return false;
  return type.kind === 'object' ? SILENT.test(type.name) : type.kind === 'list' || type.kind === 'map';
}

/** A job or a pipeline without some fields. */
interface Plain {
  readonly resource: JsonMap;
  /** The names of the fields that were left out. */
  readonly dropped: readonly string[];
}

/** Whether a value stays although it says nothing. */
type Keeps = (value: Json) => boolean;

function leaveOut(
  kind: string,
  resource: JsonMap,
  tables: readonly DefaultsByType[],
  { stamps = {}, keeps }: { stamps?: Stamps; keeps?: Keeps },
): Plain {
  const dropped = new Set<string>();
  const isDefault = (type: ObjectType, field: string, value: Json): boolean =>
    stamps[type.name]?.includes(field) ||
    tables.some((table) => equal(get(table[type.name], field), value)) ||
    (!type.required.includes(field) && saysNothing(value, childType(type, field)));
  const clean = (value: Json, type: Type): Json => {
    if (!isContainer(value) || type.kind === 'any') return value;
    return mapChildren(value as JsonMap, (written, key, edit) => {
      const child = clean(written, childType(type, key));
      if (type.kind !== 'object' || !isDefault(type, String(key), child) || keeps?.(child)) return child;
      dropped.add(String(key));
      markAt(edit(), key, undefined);
      return undefined;
    });
  };
  return { resource: clean(resource, resourceType(kind)) as JsonMap, dropped: [...dropped].sort() };
}

/** A resource of one target without what the API assumes anyway. Only jobs and pipelines are known that well. */
export function withoutAssumed(kind: string, resource: JsonMap, keeps?: Keeps): JsonMap {
  if (kind !== 'jobs' && kind !== 'pipelines') return resource;
  return leaveOut(kind, resource, resource.git_source ? [ALWAYS] : [ALWAYS, WITHOUT_GIT], { keeps }).resource;
}

/** An exported job without its defaults. If a bundle has it already, those that its targets could change stay. */
export function withoutDefaults(job: JsonMap, isInBundle: boolean): Plain {
  const ofNewJob = [WITHOUT_MODE, ...(job.git_source ? [] : [WITHOUT_GIT])];
  return leaveOut('jobs', job, [ALWAYS, BY_THE_CLI, ...(isInBundle ? [] : ofNewJob)], { stamps: STAMPS });
}

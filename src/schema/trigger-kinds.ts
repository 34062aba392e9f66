import { childType, type ObjectType, objectType, Schema } from './types';

/** What is known of one kind of trigger. */
export interface TriggerKind {
  /** The construct that declares it. */
  readonly className: string;
  /** What makes it fire. */
  readonly firesOn: 'time' | 'event' | 'end of run';
  /** What `{{job.trigger.type}}` is in a run that it started. */
  readonly cause: string;
  /** In the single form it is a field of the job. The other kinds go under `trigger`. */
  readonly isJobField?: boolean;
  /** How many jobs of a workspace may have one, where the storage has no file events. */
  readonly jobsWithoutFileEvents?: number;
  /** The type of its settings, for a kind that is newer than the bundle schema. */
  readonly settings?: ObjectType;
}

/** The values of a job completion trigger's `if_status`. */
export const COMPLETION_STATUSES: readonly string[] = ['SUCCESS', 'FAILED', 'DONE'];

/** The settings of a job completion trigger, from `databricks-sdk` 0.178. */
const JOB_COMPLETION: ObjectType = new Schema({
  Root: { fields: { jobs: '[]MonitoredJob', if_status: 'IfStatus' }, required: ['jobs'] },
  MonitoredJob: { fields: { job_id: 'string', workspace_id: 'string' }, required: ['workspace_id'] },
  IfStatus: { enum: COMPLETION_STATUSES },
}).root;

const KINDS = {
  schedule: { className: 'Schedule', firesOn: 'time', cause: 'periodic', isJobField: true },
  periodic: { className: 'PeriodicTrigger', firesOn: 'time', cause: 'periodic' },
  file_arrival: { className: 'FileArrivalTrigger', firesOn: 'event', cause: 'file_arrival', jobsWithoutFileEvents: 50 },
  table_update: { className: 'TableUpdateTrigger', firesOn: 'event', cause: 'table', jobsWithoutFileEvents: 1000 },
  model: { className: 'ModelUpdateTrigger', firesOn: 'event', cause: 'model' },
  job_completion: {
    className: 'JobCompletionTrigger',
    firesOn: 'event',
    cause: 'job_completion',
    settings: JOB_COMPLETION,
  },
  continuous: { className: 'ContinuousTrigger', firesOn: 'end of run', cause: 'continuous', isJobField: true },
} satisfies Record<string, TriggerKind>;

/** The kinds of trigger that the library knows, by the field that holds their settings. */
export const TRIGGER_KINDS: ReadonlyMap<string | undefined, TriggerKind> = new Map(Object.entries(KINDS));

/** The type of the settings of a kind that has a class. */
export function settingsType(kind: string): ObjectType {
  return TRIGGER_KINDS.get(kind)?.settings ?? (childType(objectType('TriggerConfiguration'), kind) as ObjectType);
}

/** The kinds that the single form writes as a field of the job. */
export const JOB_FIELD_KINDS: readonly string[] = Object.keys(KINDS).filter(
  (kind) => TRIGGER_KINDS.get(kind)?.isJobField,
);

/** Whether a trigger fires by the clock. */
export function isTimeTrigger(kind: string | undefined): boolean {
  return TRIGGER_KINDS.get(kind)?.firesOn === 'time';
}

/** Whether a trigger is of a known kind that waits for something to happen. */
export function isKnownEventTrigger(kind: string | undefined): boolean {
  return TRIGGER_KINDS.get(kind)?.firesOn === 'event';
}

/** Whether a trigger is of a kind that is newer than the library. */
export function isNewerTrigger(kind: string | undefined): boolean {
  return kind !== undefined && !TRIGGER_KINDS.has(kind);
}

/** Whether a trigger fires by the clock, or is of a newer kind that may. */
export function mayBeTimeTrigger(kind: string | undefined): boolean {
  return isTimeTrigger(kind) || isNewerTrigger(kind);
}

/** Whether a trigger waits for something to happen, as one of a kind that is newer than the library is taken to. */
export function isEventTrigger(kind: string | undefined): boolean {
  return isKnownEventTrigger(kind) || isNewerTrigger(kind);
}

/** Whether a trigger starts the next run when one ends. */
export function isContinuous(kind: string | undefined): boolean {
  return TRIGGER_KINDS.get(kind)?.firesOn === 'end of run';
}

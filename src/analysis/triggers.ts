import { asList } from '../base/json';
import { counted, listed } from '../base/wording';
import { describeCron } from '../cron/describe';
import type { ResolvedBundle } from '../model/bundle';
import { type Completion, completionOf, type WatchedJob } from '../model/completion';
import { type TriggerEntry, triggersOf } from '../model/jobs';
import type * as model from '../schema/generated/model';
import { isContinuous } from '../schema/trigger-kinds';

const SECONDS = { day: 86_400, hour: 3600, minute: 60 };

/** `90 seconds`, `5 minutes`. A reference that is not known yet is shown as it is. */
function describeSeconds(seconds: number | string): string {
  if (typeof seconds !== 'number') return `${seconds} seconds`;
  const [unit, size] = Object.entries(SECONDS).find(([, one]) => seconds && seconds % one === 0) ?? ['second', 1];
  return counted(seconds / size, unit);
}

function timers(settings: model.FileArrivalTriggerConfiguration): string {
  const { wait_after_last_change_seconds: wait, min_time_between_triggers_seconds: cooldown } = settings;
  return `${wait ? `, after ${describeSeconds(wait)} of quiet` : ''}${cooldown ? `, at most once in ${describeSeconds(cooldown)}` : ''}`;
}

/** A job of the bundle by its key, and another by its id. */
export function labelOf({ name, isOwn }: WatchedJob): string {
  return isOwn ? name : `id ${name}`;
}

const ENDINGS: ReadonlyMap<string, string> = new Map([
  ['SUCCESS', 'succeeded'],
  ['FAILED', 'failed'],
  ['DONE', 'ended'],
]);

/** How the jobs of a completion trigger must have ended: `succeeded`. */
export function describeEnding({ status }: Completion): string {
  return ENDINGS.get(status) ?? `ended as ${status}`;
}

function describeCompletion(completion: Completion): string {
  const names = listed(completion.jobs.map(labelOf));
  if (!names) return 'on a job_completion trigger that watches no job';
  return `when the ${completion.jobs.length > 1 ? `jobs ${names} have all` : `job ${names} has`} ${describeEnding(completion)}`;
}

/** Such as `at 06:00 every day (UTC)`. */
export function describeSchedule(cron: string, zone: string | undefined): string {
  const { times, days } = describeCron(cron);
  return `${times}${days ? ` ${days}` : times.startsWith('at') ? ' every day' : ''} (${zone})`;
}

function describeKind(trigger: TriggerEntry): string {
  const { entry, kind } = trigger;
  const completion = completionOf(trigger);
  if (completion) return describeCompletion(completion);
  const { schedule, periodic, file_arrival: files, table_update: tables, model: models } = entry;
  if (schedule) return describeSchedule(schedule.quartz_cron_expression ?? '', schedule.timezone_id);
  if (periodic)
    return `every ${periodic.interval === 1 ? '' : `${periodic.interval} `}${String(periodic.unit)
      .toLowerCase()
      .slice(0, periodic.interval === 1 ? -1 : undefined)}`;
  if (files) return `when a file arrives in ${files.url}${timers(files)}`;
  if (tables) {
    const names = asList(tables.table_names);
    const all = names.length > 1 && tables.condition !== 'ANY_UPDATED';
    return `when ${listed(names, all ? 'and' : 'or', 25) || tables.table_names} ${all ? 'have all changed' : 'changes'}${timers(tables)}`;
  }
  if (models)
    return `on ${models.condition} in ${models.securable_name ?? 'the metastore'}${models.aliases?.length ? ` for ${listed(asList(models.aliases), 'or')}` : ''}${timers(models)}`;
  return isContinuous(kind) ? 'continuously' : `on a ${kind ?? 'malformed'} trigger`;
}

/** When a trigger starts its job, to follow the word "runs": `at 06:00 every day (UTC)`. */
export function describeTrigger(trigger: TriggerEntry): string {
  return `${describeKind(trigger)}${trigger.entry.sql_condition ? ', if its SQL condition holds' : ''}`;
}

/** Whether a trigger is known to be off. */
export function isPaused({ entry }: TriggerEntry): boolean {
  return entry.pause_status === 'PAUSED';
}

/** Whether only a value that is not known says if a trigger is off. */
export function mayBePaused({ entry }: TriggerEntry): boolean {
  return !['PAUSED', 'UNPAUSED'].includes(entry.pause_status ?? 'UNPAUSED');
}

/** Whether a trigger waits for tables or for files. */
export const waitsForData = ({ entry }: TriggerEntry): boolean => Boolean(entry.table_update ?? entry.file_arrival);

/** The tables, the folder or the jobs that a trigger watches, as it names them. */
export function watchedBy(trigger: TriggerEntry, subject: 'table' | 'file' | 'job'): readonly string[] {
  if (subject === 'job') return completionOf(trigger)?.jobs.map(({ name }) => name) ?? [];
  const names = subject === 'table' ? trigger.entry.table_update?.table_names : trigger.entry.file_arrival?.url;
  return typeof names === 'string' ? [names] : asList(names);
}

/** The triggers that are not paused, each with the key of its job. */
export function liveTriggers({ resources }: ResolvedBundle): { key: string; trigger: TriggerEntry }[] {
  return Object.entries(resources.jobs).flatMap(([key, job]) =>
    triggersOf(job)
      .filter((trigger) => !isPaused(trigger))
      .map((trigger) => ({ key, trigger })),
  );
}

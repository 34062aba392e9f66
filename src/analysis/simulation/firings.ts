import { asList, getIn } from '../../base/json';
import { CronError } from '../../cron/errors';
import { fireDays, firesPerDay, fireTimes } from '../../cron/fire-times';
import { tryParseCron } from '../../cron/parse';
import { isZone, Zone } from '../../cron/zones';
import { completionOf } from '../../model/completion';
import type { TriggerEntry } from '../../model/jobs';
import { COMPLETION_STATUSES, isTimeTrigger } from '../../schema/trigger-kinds';
import { folderId, tableId } from '../lineage/links';

/** A table changed. */
export interface TableEvent {
  /** When. */
  readonly at: Date;
  /** The table, as `catalog.schema.table`. */
  readonly table: string;
}

/** A file was written. */
export interface FileEvent {
  /** When. */
  readonly at: Date;
  /** The file's whole path or URL. Writing one a second time fires nothing. */
  readonly file: string;
}

/** The time from `from` up to but not including `to`, in milliseconds since 1970. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

/** The changes of a simulation, in order of time. */
export interface DataChanges {
  readonly tables: ReadonlyMap<string, readonly number[]>;
  /** Only the first write of each file. */
  readonly files: readonly { readonly at: number; readonly file: string }[];
}

const UNIT_MILLIS: Readonly<Record<string, number | undefined>> = {
  MINUTES: 60_000,
  HOURS: 3_600_000,
  DAYS: 86_400_000,
  WEEKS: 604_800_000,
};

function cronOf({
  entry: { schedule },
}: TriggerEntry): { fields: Exclude<ReturnType<typeof tryParseCron>, CronError>; zone: Zone } | undefined {
  const fields = schedule && tryParseCron(schedule.quartz_cron_expression ?? '');
  const zone = schedule?.timezone_id ?? '';
  return fields && !(fields instanceof CronError) && isZone(zone) ? { fields, zone: Zone.of(zone) } : undefined;
}

function intervalOf({ entry: { periodic } }: TriggerEntry): number | undefined {
  const millis = Number(periodic?.interval) * (UNIT_MILLIS[periodic?.unit ?? ''] ?? Number.NaN);
  return millis > 0 ? millis : undefined;
}

/** Whether a trigger that needs no event to fire has settings that are invalid, or are still a reference. */
export function hasUnknownSettings(trigger: TriggerEntry): boolean {
  const completion = completionOf(trigger);
  if (completion) {
    const isWhole = Array.isArray(getIn(trigger.entry, ['job_completion', 'jobs']));
    return !isWhole || !COMPLETION_STATUSES.includes(completion.status);
  }
  return isTimeTrigger(trigger.kind) && cronOf(trigger) === undefined && intervalOf(trigger) === undefined;
}

/** About how often a clock trigger fires, found without listing the times. It stops counting at `enough`. */
export function estimateFirings(trigger: TriggerEntry, { from, to }: Period, enough: number): number {
  const cron = cronOf(trigger);
  if (!cron) return (to - from) / (intervalOf(trigger) ?? Infinity);
  let count = 0;
  for (const midnight of fireDays(cron.fields, from)) {
    if (midnight >= to || count > enough) break;
    count += (firesPerDay(cron.fields) * (Math.min(to, midnight + 86_400_000) - Math.max(from, midnight))) / 86_400_000;
  }
  return count;
}

/** When an event trigger fires: once its sources have changed, the debounce has passed, and so has the cooldown. */
function* debounced(
  changes: readonly { at: number; source: string }[],
  needed: number,
  wait: number,
  cooldown: number,
): Generator<number> {
  const changed = new Set<string>();
  let lastFiring = -Infinity;
  for (const [index, { at, source }] of changes.entries()) {
    const due = Math.max(at + wait, lastFiring + cooldown);
    if (changed.add(source).size < needed || changes[index + 1]?.at <= due) continue;
    lastFiring = due;
    changed.clear();
    yield due;
  }
}

/** The debounce and the cooldown of a table or file trigger, in milliseconds. */
export function timersOf({ entry }: TriggerEntry): [wait: number, cooldown: number] {
  const settings = entry.file_arrival ?? entry.table_update;
  const millis = (seconds: unknown): number => (typeof seconds === 'number' ? seconds * 1000 : 0);
  return [millis(settings?.wait_after_last_change_seconds), millis(settings?.min_time_between_triggers_seconds)];
}

function* unbounded(trigger: TriggerEntry, from: number, { tables, files }: DataChanges): Generator<number> {
  const { file_arrival: arrival, table_update: update } = trigger.entry;
  const [cron, interval] = [cronOf(trigger), intervalOf(trigger)];
  const timers = timersOf(trigger);
  if (cron) yield* fireTimes(cron.fields, cron.zone, from - 1);
  else if (interval) for (let at = from + interval; ; at += interval) yield at;
  else if (arrival?.url) {
    const folder = folderId(arrival.url);
    yield* debounced(
      files.filter(({ file }) => file.startsWith(folder)).map(({ at }) => ({ at, source: folder })),
      1,
      ...timers,
    );
  } else if (update) {
    const names = [...new Set(asList(update.table_names).map(tableId))];
    const changes = names
      .flatMap((source) => (tables.get(source) ?? []).map((at) => ({ at, source })))
      .sort((a, b) => a.at - b.at);
    yield* debounced(changes, update.condition === 'ANY_UPDATED' ? 1 : names.length, ...timers);
  }
}

/** The times in a period at which a trigger that is not paused fires. */
export function* firings(trigger: TriggerEntry, { from, to }: Period, changes: DataChanges): Generator<number> {
  for (const at of unbounded(trigger, from, changes)) {
    if (at >= to) return;
    yield at;
  }
}

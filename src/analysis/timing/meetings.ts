// How the runs of two tasks fall beside each other.

import { memo } from '../../base/memo';
import { DAY_MILLIS } from '../../cron/zones';
import { Activity, type Work } from '../lineage/works';
import type { Unit } from '../project/project-target';
import { dayOf, periodOf, YEAR } from './calendar';
import type { RunHistory, TaskSpan } from './history';
import { earlierKeys, type WorkTask, workTasksIn } from './tasks';
import type { Timing } from './timing';

const HOUR_MILLIS = 3_600_000;

/** A reader starts "shortly" before a writer within this share of the writer's interval, and within an hour. */
const SHORTLY = 1 / 12;
/** A load that is missed by this much matters even to a monthly reader. */
const LONG_MILLIS = 12 * HOUR_MILLIS;
/** One that is missed by less matters from this much on, if the two jobs run about as often. */
const NOTICEABLE_MILLIS = HOUR_MILLIS / 2;

/** A task, and the history that it is in. */
export interface PlayedTask {
  readonly task: WorkTask;
  readonly history: RunHistory;
}

/** The days that show all that the year has for two tasks. Those that both go as a week before are left out. */
export function tellingDays(one: PlayedTask, other: PlayedTask = one): number[] {
  const first = dayOf(YEAR.from);
  const fresh = [...one.history.newDays, ...other.history.newDays].flatMap((day) => [day - 1, day, day + 1]);
  const days = new Set([...Array.from({ length: 7 }, (_, index) => first + index), ...fresh]);
  return [...days].filter((day) => day >= first && day < dayOf(YEAR.to)).sort((a, b) => a - b);
}

/** The runs of the first of those tasks that end on those days. */
export function* tellingRuns(one: PlayedTask, other?: PlayedTask): Generator<TaskSpan> {
  for (const day of tellingDays(one, other)) yield* one.history.within(one.task, periodOf(day));
}

/** The first run of a task that starts at or after a time. */
function firstFrom({ task, history }: PlayedTask, time: number): TaskSpan | undefined {
  for (const span of history.within(task, { from: time, to: Infinity })) if (span.start >= time) return span;
  return undefined;
}

/** The time that usually lies between two runs of a task, to the nearest day, hour, minute or second, or `Infinity` if it has none in the year. */
export function usualSpacing({ task, history }: PlayedTask): number {
  const mean = (YEAR.to - YEAR.from) / history.countWithin(task, YEAR);
  const unit = [DAY_MILLIS, HOUR_MILLIS, 60_000].find((size) => mean >= size * 0.99) ?? 1000;
  return Math.round(mean / unit) * unit;
}

/** The jobs whose schedules start a work. Unset if anything else does too, or nothing. */
export const clocksOf = memo((work: Work): ReadonlySet<Unit> | undefined => {
  const works = new Set([work]);
  for (const { callers } of works)
    for (const caller of callers) if (caller.activity === Activity.live) works.add(caller);
  const starts = [...works].flatMap((one) => one.starts.filter(({ isLive }) => isLive));
  const isScheduled = starts.length > 0 && starts.every(({ trigger }) => trigger.kind === 'schedule');
  return isScheduled ? new Set(starts.map((start) => start.work.unit)) : undefined;
});

/** Whether schedules start two works, and none starts both. */
function haveOwnClocks(one: Work, other: Work): boolean {
  const [first, second] = [clocksOf(one), clocksOf(other)];
  return !!first && !!second && ![...first].some((unit) => second.has(unit));
}

const playedIn = memo((timing: Timing) =>
  memo((task: WorkTask) => {
    const history = timing.fixedHistoryOf(task);
    return history && { task, history, spacing: usualSpacing({ task, history }) };
  }),
);

/** A run of one task, and that of another which has not ended by its start. */
export interface Meeting {
  readonly span: TaskSpan;
  readonly other: TaskSpan;
}

/** The run of a task that is going when another run starts, or that starts no more than `lead` later. */
function runAround({ start }: TaskSpan, { task, history }: PlayedTask, lead: number): TaskSpan | undefined {
  // A run that takes no known time is not over at the instant when it starts.
  for (const span of history.within(task, { from: start, to: Infinity }))
    if (span.end > start || span.start === start) return span.start - start <= lead ? span : undefined;
  return undefined;
}

/** How many tasks a task waits for, in its job and in those that run it. It is 0 if each of them has a length. */
function untimedBefore(timing: Timing, task: WorkTask): number {
  if (!timing.circuitOf(task.work.unit)?.caveatOf(task, 'length')) return 0;
  const before = new Map([[task.work, task.key]]);
  for (const work of before.keys())
    for (const caller of work.callers)
      if (caller.activity === Activity.live) before.set(caller, caller.calls.find((call) => call.work === work)?.task);
  const earlier = [...before].flatMap(([work, key]) =>
    [...earlierKeys({ work, key })].map((one) => workTasksIn(timing.lineage)(work, one)),
  );
  return earlier.filter((one) => timing.circuitOf(one.work.unit)?.caveatOf(one, 'length')).length;
}

/** Two tasks that schedules of their own start, as they are played. */
function scheduledApart(timing: Timing, one: WorkTask, other: WorkTask) {
  return haveOwnClocks(one.work, other.work) ? [one, other].map(playedIn(timing)) : [];
}

/** The first time that a scheduled task starts while another is going. */
export function collisionOf(timing: Timing, task: WorkTask, otherTask: WorkTask): Meeting | undefined {
  const [one, second] = scheduledApart(timing, task, otherTask);
  // Behind tasks without a length, when each starts is anybody's guess.
  if (!one || !second || [task, otherTask].some((each) => untimedBefore(timing, each) > 1)) return undefined;
  for (const span of tellingRuns(one, second)) {
    const other = runAround(span, second, 0);
    if (other) return { span, other };
  }
  return undefined;
}

/** The first time that a scheduled reader just misses the load of a scheduled writer, if that matters. */
export function raceOf(timing: Timing, readerTask: WorkTask, writerTask: WorkTask): Meeting | undefined {
  const [reader, writer] = scheduledApart(timing, readerTask, writerTask);
  // A reader behind more tasks without a length than the writer is may well come after it.
  if (!reader || !writer || untimedBefore(timing, readerTask) > untimedBefore(timing, writerTask) + 1) return undefined;
  // What is read instead is as old as the writer's interval, and stays for the reader's.
  const [often, seldom] = [reader.spacing, writer.spacing].sort((a, b) => a - b);
  if (often < NOTICEABLE_MILLIS || seldom > often * (often < LONG_MILLIS ? 3 : 31)) return undefined;
  const lead = Math.min(HOUR_MILLIS, writer.spacing * SHORTLY);
  for (const span of tellingRuns(reader, writer)) {
    const other = runAround(span, writer, lead);
    const next = other && firstFrom(reader, Math.max(other.end, span.start + 1));
    // A reader that soon runs again has lost little.
    if (other && (next?.start ?? Infinity) - span.start >= Math.min(often, LONG_MILLIS) / 2) return { span, other };
  }
  return undefined;
}

import { isDeepStrictEqual } from 'node:util';
import { addTo } from '../../base/json';
import { DAY_MILLIS } from '../../cron/zones';
import { dayOf, firstDayFor, LAST_DAY, likenessOf, periodOf } from './calendar';
import type { Debounce } from './simulation/debounce';
import type { Period } from './simulation/firings';
import { type PlayedTrigger, Playing, type PlayScript } from './simulation/playing';
import type { FiredRun } from './simulation/simulation';
import type { WorkTask } from './tasks';

/** One time that a task ran, or a whole run. */
export interface TaskSpan {
  readonly start: number;
  /** When its writes show. */
  readonly end: number;
  readonly run: FiredRun;
  /** What has to be added to the times of `run`, which may have been played for another day. */
  readonly shift: number;
}

/** The lengths, in days, of the rounds in which jobs may have repeated themselves. Others than a week or a day are rare. */
const roundsAfter = (played: number): number[] => [
  7,
  1,
  ...Array.from({ length: (played >> 1) - 1 }, (_, index) => index + 2),
];

/** The same span, some time later. */
export function shifted({ start, end, run, shift }: TaskSpan, by: number): TaskSpan {
  return { start: start + by, end: end + by, run, shift: shift + by };
}

/** How many of some spans end by a time. */
function countUpTo(spans: readonly TaskSpan[], time: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * When each task of some jobs runs, for more than a year.
 *
 * It is played day by day. Once a day, a week or another round of days has gone exactly as the one before it, and has left the same to do, it
 * stands for all that follow until a schedule fires differently. So jobs that run daily take a few days of playing.
 */
export class RunHistory {
  /** The days that do not go as the same day of the week before did. */
  readonly newDays: number[] = [];
  private readonly playing: Playing;
  private readonly firstDay: number;
  /** In the simulation's own time, which stands still while days are repeated. */
  private readonly spans = new Map<WorkTask, TaskSpan[]>();
  /** For each day from the first: the day of the simulation that stands for it, and all that happened then. */
  private readonly days: { readonly played: number; readonly events: Float64Array }[] = [];

  /** Plays the script. Throws if that takes more runs than a simulation holds. */
  constructor(
    script: Pick<PlayScript, 'planner' | 'triggers' | 'cooldownStart'>,
    taskOf: (run: FiredRun, key?: string) => WorkTask | undefined,
  ) {
    const crons = script.triggers.flatMap(({ cron }) => cron ?? []);
    this.firstDay = firstDayFor(crons);
    const ended: [WorkTask, TaskSpan][] = [];
    this.playing = new Playing({
      ...script,
      period: { from: this.firstDay * DAY_MILLIS, to: Infinity },
      changesOf: (run, given, start) => {
        const task = taskOf(run, given?.task_key);
        if (task) ended.push([task, { start, end: this.playing.simulation.now, run, shift: 0 }]);
        return task?.changes ?? [];
      },
    });
    const areAlike = likenessOf(crons);
    let inARow = 0;
    for (let played = this.firstDay; this.today < LAST_DAY; played++) {
      const day = periodOf(this.today);
      this.playing.fireSchedules(day, played * DAY_MILLIS - day.from);
      this.playing.simulation.play((played + 1) * DAY_MILLIS);
      this.addDay({ played, events: this.record(ended.splice(0), played * DAY_MILLIS) });
      const { today } = this;
      for (const round of roundsAfter(++inARow)) this.repeat(round, areAlike);
      if (this.today > today) inARow = 0;
    }
  }

  /** What a table or file trigger has done on the days that were played. */
  countsOf(trigger: PlayedTrigger): Debounce['counts'] | undefined {
    return this.playing.debounces.get(trigger)?.counts;
  }

  /** The last run of a task that has ended by a time. */
  lastBy(task: WorkTask, time: number): TaskSpan | undefined {
    const spans = this.spans.get(task);
    for (let day = Math.min(dayOf(time), LAST_DAY - 1); spans && day >= this.firstDay; day--) {
      const shift = this.shiftOn(day);
      const span = spans[countUpTo(spans, Math.min(time, (day + 1) * DAY_MILLIS - 1) - shift) - 1];
      if (span && dayOf(span.end + shift) === day) return shifted(span, shift);
    }
    return undefined;
  }

  /** The runs of a task that end in a period, in order. */
  *within(task: WorkTask, { from, to }: Period): Generator<TaskSpan> {
    const spans = this.spans.get(task);
    for (let day = Math.max(dayOf(from), this.firstDay); spans && day < LAST_DAY && day * DAY_MILLIS < to; day++) {
      const shift = this.shiftOn(day);
      const [first, last] = [Math.max(from, day * DAY_MILLIS), Math.min(to, (day + 1) * DAY_MILLIS)];
      for (let index = countUpTo(spans, first - 1 - shift); spans[index]?.end + shift < last; index++)
        yield shifted(spans[index], shift);
    }
  }

  /** How many of those there are, in a period of whole days. */
  countWithin(task: WorkTask, { from, to }: Period): number {
    const spans = this.spans.get(task) ?? [];
    let count = 0;
    for (let day = dayOf(from); day < dayOf(to); day++) {
      const midnight = day * DAY_MILLIS - this.shiftOn(day);
      count += countUpTo(spans, midnight + DAY_MILLIS - 1) - countUpTo(spans, midnight - 1);
    }
    return count;
  }

  /** The first run of a task that ends after a time. */
  firstAfter(task: WorkTask, time: number): TaskSpan | undefined {
    return this.within(task, { from: time + 1, to: Infinity }).next().value;
  }

  private get today(): number {
    return this.firstDay + this.days.length;
  }

  private shiftOn(day: number): number {
    return (day - this.days[day - this.firstDay].played) * DAY_MILLIS;
  }

  private addDay(day: RunHistory['days'][number]): void {
    if (this.days.at(-7) !== day) this.newDays.push(this.today);
    this.days.push(day);
  }

  /** Keeps what has ended on a day, and gives that and what is left to do as numbers, with times from its midnight. */
  private record(ended: readonly [WorkTask, TaskSpan][], midnight: number): Float64Array {
    const { queued, times } = this.playing.simulation.outlook;
    const numbers = [queued, times.length, ...Float64Array.from(times, (time) => time - midnight).sort()];
    for (const [task, span] of ended) {
      addTo(this.spans, task, span);
      numbers.push(task.id, span.run.firedAt - midnight, span.start - midnight, span.end - midnight);
    }
    return Float64Array.from(numbers);
  }

  /** Lets the last round of days stand for the coming ones, if it has repeated the one before, and while the schedules do. */
  private repeat(round: number, areAlike: (day: number, other: number) => boolean): void {
    const { days } = this;
    if (!isDeepStrictEqual(days.at(-1)?.events, days.at(-1 - round)?.events)) return;
    const last = days.slice(-round);
    const hasRepeated = last.every(({ events }, index) =>
      isDeepStrictEqual(events, days.at(index - 2 * round)?.events),
    );
    const goesOn = (): boolean =>
      this.today + round <= LAST_DAY &&
      last.every((_, index) => areAlike(this.today + index, this.today + index - round));
    while (hasRepeated && goesOn()) for (const day of last) this.addDay(day);
  }
}

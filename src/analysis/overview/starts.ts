// When jobs start by the clock. It runs in the report's page, so that the answers hold on the day when that is read.
import { groupBy, groupByEach } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { CronError } from '../../cron/errors';
import { fireTimes } from '../../cron/fire-times';
import { tryParseCron } from '../../cron/parse';
import { DAY_MILLIS, isZone, Zone } from '../../cron/zones';
import type { Clocks } from './overview';

export const HOUR_MILLIS = 3_600_000;

/** Some jobs that start at the same times. A job that two schedules start then is there twice. */
export interface Batch {
  readonly jobs: readonly string[];
  /** As a clock in the chosen zone shows them, in milliseconds since 1970. */
  readonly times: readonly number[];
}

type ClockSchedule = Clocks['schedules'][number];

const fieldsOf = memoByText(tryParseCron);

function* timesOf({ cron, zone }: ClockSchedule, after: number): Generator<number> {
  const fields = fieldsOf(cron);
  if (!(fields instanceof CronError)) yield* fireTimes(fields, Zone.of(zone), after);
}

/** The zones that times can be shown in, of those that are offered. */
export const knownZones = (offered: readonly string[]): string[] => [...new Set(offered)].filter(isZone);

/** What a clock in a zone shows at an instant, in milliseconds since 1970. */
export const wallClock = (instant: number, zone: string): number => Zone.of(zone).wall(instant);

/** The starts that follow from the schedules of a target. A job that another runs starts when that one does. */
export class Starts {
  private readonly groups: readonly { schedule: ClockSchedule; jobs: readonly string[] }[];

  constructor(
    private readonly clocks: Clocks,
    isShown: (job: string) => boolean,
  ) {
    const same = groupBy(clocks.schedules, ({ cron, zone }) => `${cron} ${zone}`);
    this.groups = [...same.values()]
      .map((all) => ({ schedule: all[0], jobs: all.flatMap(({ run }) => this.jobsIn(run)).filter(isShown) }))
      .filter(({ jobs }) => jobs.length);
  }

  /** Gives the first instant after `now` at which a job starts, if there is one. */
  nextAfter(now: number): (job: string) => number | undefined {
    const next = memo(({ schedule }: { schedule: ClockSchedule }) => timesOf(schedule, now).next().value ?? Infinity);
    const byJob = groupByEach(this.groups, ({ jobs }) => jobs);
    return (job) => {
      const first = (byJob.get(job) ?? []).reduce((least, group) => Math.min(least, next(group)), Infinity);
      return first < Infinity ? first : undefined;
    };
  }

  /** The starts in each of the 168 hours from a midnight on the clocks of a zone. */
  week(midnight: number, zone: string): Batch[][] {
    const hours: Batch[][] = Array.from({ length: 7 * 24 }, () => []);
    for (const { schedule, jobs } of this.groups) {
      const walls: number[] = [];
      // No zone is a day from UTC.
      for (const instant of timesOf(schedule, midnight - DAY_MILLIS)) {
        if (instant > midnight + 8 * DAY_MILLIS) break;
        walls.push(wallClock(instant, zone));
      }
      for (const [hour, times] of groupBy(walls, (wall) => Math.floor((wall - midnight) / HOUR_MILLIS)))
        hours[hour]?.push({ jobs, times });
    }
    return hours;
  }

  private jobsIn(first: number): string[] {
    const runs = new Set([first]);
    for (const run of runs) for (const call of this.clocks.runs[run].calls) runs.add(call);
    return [...new Set([...runs].map((run) => this.clocks.runs[run].job))];
  }
}

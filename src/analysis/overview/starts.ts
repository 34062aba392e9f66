// When jobs start by the clock. It runs in the report's page, so that the answers hold on the day when that is read.
import { groupBy, groupByEach } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { CronError } from '../../cron/errors';
import { fireTimes } from '../../cron/fire-times';
import { tryParseCron } from '../../cron/parse';
import { DAY_MILLIS, ZONE_IDS, Zone } from '../../cron/zones';
import type { Clocks } from './overview';

export const HOUR_MILLIS = 3_600_000;

/** Some jobs that start at the same times. A job that two schedules start then is there twice. */
export interface Batch {
  readonly jobs: readonly string[];
  /** As a clock in the chosen zone shows them, in milliseconds since 1970. */
  readonly times: readonly number[];
  /** Set if an event starts them, with what their times depend on. */
  readonly derived?: { readonly dependsOn?: string };
}

/** An hour on the clocks of a zone. One that they go through twice is two of these. */
export interface ClockHour {
  /** Its start, as those clocks show it. */
  readonly wall: number;
  /** Set where they change: whether it is left out, or which time they go through it. */
  readonly turn?: 'skipped' | 'first' | 'second';
  readonly batches: Batch[];
  /** The starts that do not happen, since the clocks of their schedules skip them. */
  readonly skipped: Batch[];
}

/** A schedule, and the jobs that start `delay` milliseconds after it fires. */
interface Cohort extends Pick<Batch, 'jobs' | 'derived'> {
  readonly cron: string;
  readonly zone: string;
  readonly delay: number;
}

const fieldsOf = memoByText(tryParseCron);

/** Whether times can be worked out in a zone. A browser does not know all that Java does. */
export const isUsableZone = memoByText((zone): boolean => {
  try {
    return Boolean(Zone.of(zone));
  } catch {
    return false;
  }
});

/** The zones that are named after a place. A browser's own list has only the oldest name of each. */
export const PLACE_ZONES: readonly string[] = ZONE_IDS.filter((id) =>
  /^(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)\//.test(id),
);

/** What a clock in a zone shows at an instant, in milliseconds since 1970. */
export const wallClock = (instant: number, zone: string): number => Zone.of(zone).wall(instant);

function* firings(cron: string, zone: string, after: number, until = Infinity): Generator<number> {
  const fields = fieldsOf(cron);
  if (fields instanceof CronError) return;
  for (const time of fireTimes(fields, Zone.of(zone), after)) {
    if (time > until) return;
    yield time;
  }
}

/** The hours of the seven days from a midnight on the clocks of a zone, with the instants that belong to them. */
class WeekOfHours {
  readonly hours: ClockHour[];
  /** No zone is a day from UTC, so these instants lie around it. */
  readonly from: number;
  readonly until: number;
  private readonly changes: ReturnType<Zone['transitions']>;
  private readonly byWall: ReadonlyMap<number, ClockHour[]>;

  constructor(
    midnight: number,
    private readonly zone: Zone,
  ) {
    [this.from, this.until] = [midnight - DAY_MILLIS, midnight + 8 * DAY_MILLIS];
    this.changes = zone.transitions(this.from, 9);
    const walls = Array.from({ length: 7 * 24 }, (_, index) => midnight + index * HOUR_MILLIS);
    this.hours = walls.flatMap((wall) => this.turnsOf(wall).map((turn) => ({ wall, turn, batches: [], skipped: [] })));
    this.byWall = groupBy(this.hours, ({ wall }) => wall);
  }

  /** Adds the starts at some instants. Those that are `skipped` go by the clocks as they were before a change. */
  add(list: 'batches' | 'skipped', { jobs, derived }: Cohort, instants: Iterable<number>): void {
    const starts = [...instants].map((instant) => {
      const gap = this.changes.find(({ at, before, after }) => instant >= at && instant < at + after - before);
      const wall = list === 'skipped' && gap ? instant + gap.before : this.zone.wall(instant);
      const [first, second] = this.byWall.get(Math.floor(wall / HOUR_MILLIS) * HOUR_MILLIS) ?? [];
      return { wall, hour: second && this.changes.some(({ at }) => instant >= at) ? second : first };
    });
    for (const [hour, own] of groupBy(starts, (start) => start.hour))
      hour?.[list].push({ jobs, derived, times: own.map(({ wall }) => wall) });
  }

  private turnsOf(wall: number): ClockHour['turn'][] {
    const overlaps = (from: number, to: number): boolean => from < to && wall < to && wall + HOUR_MILLIS > from;
    if (this.changes.some(({ at, before, after }) => overlaps(at + after, at + before))) return ['first', 'second'];
    const isSkipped = this.changes.some(
      ({ at, before, after }) => wall >= at + before && wall + HOUR_MILLIS <= at + after,
    );
    return [isSkipped ? 'skipped' : undefined];
  }
}

/** The instants in a week at which a schedule would fire, if its clocks did not skip those times. */
function skippedIn({ from }: WeekOfHours, { cron, zone }: Cohort): number[] {
  return Zone.of(zone)
    .transitions(from, 9)
    .flatMap(({ at, before, after }) =>
      [...firings(cron, 'UTC', at + before - 1, at + after - 1)].map((wall) => wall - before),
    );
}

/** The starts that follow from the schedules of a target. A job that another runs starts when that one does. */
export class Starts {
  /** The zones of schedules that cannot be worked out here. */
  readonly unusableZones: readonly string[];
  private readonly cohorts: readonly Cohort[];

  constructor(
    private readonly clocks: Clocks,
    isShown: (job: string) => boolean,
  ) {
    const scheduled = [...groupBy(clocks.schedules, ({ cron, zone }) => `${cron} ${zone}`).values()].map(
      (all): Cohort => ({ ...all[0], delay: 0, jobs: all.flatMap(({ run }) => this.jobsIn(run)) }),
    );
    const echoed = [...groupBy(clocks.echoes, ({ job, ...rest }) => JSON.stringify(rest)).values()].map(
      (all): Cohort => ({ ...all[0], derived: { dependsOn: all[0].dependsOn }, jobs: all.map(({ job }) => job) }),
    );
    const shown = [...scheduled, ...echoed]
      .map((cohort) => ({ ...cohort, jobs: cohort.jobs.filter(isShown) }))
      .filter(({ jobs }) => jobs.length);
    this.cohorts = shown.filter(({ zone }) => isUsableZone(zone));
    this.unusableZones = [...new Set(shown.map(({ zone }) => zone))].filter((zone) => !isUsableZone(zone));
  }

  /** Gives the first instant after `now` at which a schedule starts a job, if there is one. */
  nextAfter(now: number): (job: string) => number | undefined {
    const next = memo(({ cron, zone }: Cohort): number => firings(cron, zone, now).next().value ?? Infinity);
    const byJob = groupByEach(this.cohorts, ({ jobs, derived }) => (derived ? [] : jobs));
    return (job) => {
      const first = (byJob.get(job) ?? []).reduce((least, cohort) => Math.min(least, next(cohort)), Infinity);
      return first < Infinity ? first : undefined;
    };
  }

  /** The starts in each hour of the seven days from a midnight on the clocks of a zone. */
  week(midnight: number, zone: string): ClockHour[] {
    const week = new WeekOfHours(midnight, Zone.of(zone));
    for (const cohort of this.cohorts) {
      const { cron, delay, derived } = cohort;
      const fired = [...firings(cron, cohort.zone, week.from - delay, week.until - delay)];
      week.add(
        'batches',
        cohort,
        fired.map((time) => time + delay),
      );
      if (!derived) week.add('skipped', cohort, skippedIn(week, cohort));
    }
    return week.hours;
  }

  private jobsIn(first: number): string[] {
    const runs = new Set([first]);
    for (const run of runs) for (const call of this.clocks.runs[run].calls) runs.add(call);
    return [...new Set([...runs].map((run) => this.clocks.runs[run].job))];
  }
}

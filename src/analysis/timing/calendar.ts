// The year that timing looks at, and which of its days are alike for some schedules.
import { memo, memoByText } from '../../base/memo';
import { fireDays } from '../../cron/fire-times';
import { DAY_MILLIS, Zone } from '../../cron/zones';
import type { Period, ZonedCron } from './simulation/firings';

/** The number of the day that holds a time, in UTC and since 1970. */
export const dayOf = (time: number): number => Math.floor(time / DAY_MILLIS);

/** The time from the start of such a day to that of the next. */
export const periodOf = (day: number): Period => ({ from: day * DAY_MILLIS, to: (day + 1) * DAY_MILLIS });

const FIRST_MONDAY = Date.UTC(2027, 0, 4);

/** The 53 weeks that answers are about. They are fixed, so that no answer depends on the day on which it is asked. */
export const YEAR: Period = { from: FIRST_MONDAY, to: FIRST_MONDAY + 53 * 7 * DAY_MILLIS };

/** The day after the last that is played. What follows the end of the year has to be known too. */
export const LAST_DAY = dayOf(YEAR.to) + 7;

const SETTLING_DAYS = { usual: 9 * 7, withLongPauses: 62 * 7 };
const EARLIEST_DAY = dayOf(YEAR.from) - SETTLING_DAYS.withLongPauses;

/** The day on which playing starts, early enough for the jobs to have settled, and for each schedule to have fired. */
export function firstDayFor(crons: readonly ZonedCron[]): number {
  return crons.some(({ fields }) => fields.months.length < 12) ? EARLIEST_DAY : dayOf(YEAR.from) - SETTLING_DAYS.usual;
}

/** For each day from the earliest, a text that is the same on two days only if a cron fires at the same times on both. */
const patternsIn = memo((zone: Zone) =>
  memoByText((json): string[] => {
    const days = new Set<number>();
    for (const midnight of fireDays(JSON.parse(json), (EARLIEST_DAY - 1) * DAY_MILLIS)) {
      if (dayOf(midnight) > LAST_DAY) break;
      days.add(dayOf(midnight));
    }
    const offset = (day: number): number => zone.wall(day * DAY_MILLIS) - day * DAY_MILLIS;
    // A day in UTC overlaps up to three on the zone's clocks.
    return Array.from({ length: LAST_DAY - EARLIEST_DAY }, (_, index) =>
      [-1, 0, 1]
        .map((by) => EARLIEST_DAY + index + by)
        .map((day) => `${days.has(day)} ${offset(day)} ${offset(day + 1)}`)
        .join(),
    );
  }),
);

/** A test of whether all of some schedules fire at the same times on two days. */
export function likenessOf(crons: readonly ZonedCron[]): (day: number, other: number) => boolean {
  const patternOf = ({ fields: { days, months }, zone }: ZonedCron): string[] =>
    patternsIn(zone)(JSON.stringify({ days, months }));
  const patterns = [...new Set(crons.map(patternOf))];
  return (day, other) => patterns.every((pattern) => pattern[day - EARLIEST_DAY] === pattern[other - EARLIEST_DAY]);
}

/** `Mon 2027-01-04 06:00`, with seconds only if there are any. */
export function formatTime(time: number, timezone: string): string {
  const wall = new Date(Zone.of(timezone).wall(time));
  return `${wall.toUTCString().slice(0, 3)} ${wall.toISOString().slice(0, 19).replace('T', ' ').replace(/:00$/, '')}`;
}

/** The same for a time that is told after another. On the same day, it is clear without its date. */
export function formatLater(time: number, earlier: number, timezone: string): string {
  return formatTime(time, timezone).replace(formatTime(earlier, timezone).slice(0, 15), '');
}

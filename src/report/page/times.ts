// A "wall" time is what a clock shows, held as milliseconds since 1970 and so formatted in UTC.
import { HOUR_MILLIS, isUsableZone, PLACE_ZONES, wallClock } from '../../analysis/overview/starts';

export const ONE_DAY = 24 * HOUR_MILLIS;

/** A zone that is not known here gives way to UTC, so that all who follow its link see the same. */
export const usableZone = (zone: string | undefined): string => (zone && isUsableZone(zone) ? zone : 'UTC');

export const OWN_ZONE = usableZone(Intl.DateTimeFormat().resolvedOptions().timeZone);

/** The reader's own zone comes first, and then the one that a link has named. */
export const zonesWith = (zone: string): string[] => [
  ...new Set([OWN_ZONE, 'UTC', ...(PLACE_ZONES.includes(zone) ? [] : [zone]), ...PLACE_ZONES]),
];

const days = new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', weekday: 'short', day: 'numeric', month: 'short' });

/** `Mon 4 Jan`. */
export const dayText = (wall: number): string => days.format(wall).replace(',', '');
/** `06:30`. */
export const clockText = (wall: number): string => new Date(wall).toISOString().slice(11, 16);
/** `2027-01-04`. */
export const isoDate = (wall: number): string => new Date(wall).toISOString().slice(0, 10);

/** `Mon 4 Jan 06:30`, with the year if that is far off. */
export function instantText(instant: number, zone: string, now: number): string {
  const wall = wallClock(instant, zone);
  return `${dayText(wall)}${instant - now > 300 * ONE_DAY ? ` ${isoDate(wall).slice(0, 4)}` : ''} ${clockText(wall)}`;
}

/** The midnight that starts a date such as `2027-01-04`, or else the day that holds `now`. */
export function midnightOf(date: string | undefined, zone: string, now: number): number {
  const given = /^2\d{3}-\d\d-\d\d$/.test(date ?? '') ? Date.parse(`${date}T00:00Z`) : Number.NaN;
  return Number.isNaN(given) ? Math.floor(wallClock(now, zone) / ONE_DAY) * ONE_DAY : given;
}

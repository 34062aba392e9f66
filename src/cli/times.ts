import { Zone } from '../cron/zones';

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?(Z|UTC|[-+]\d\d:?\d\d)?$/i;

/** What a time looks like, for messages. */
export const TIME_FORM = 'write it as 2027-01-31, 2027-01-31T06:00 or 2027-01-31T06:00:00Z';

/** An ISO 8601 date or time, read in `timezone` unless it has an offset. Unset if it is none, or does not exist there. */
export function parseTime(text: string, timezone: string): Date | undefined {
  const [, date, clock = '00:00', seconds = ':00', offset] = TIME.exec(text.trim()) ?? [];
  const wall = new Date(`${date}T${clock}${seconds}Z`);
  // JavaScript would read 30 February as a day in March.
  if (Number.isNaN(wall.getTime()) || !wall.toISOString().startsWith(date)) return undefined;
  const instant = offset
    ? Date.parse(`${date}T${clock}${seconds}${offset.replace(/z|utc/i, 'Z')}`)
    : Zone.of(timezone).instant(wall.getTime());
  return instant === undefined || Number.isNaN(instant) ? undefined : new Date(instant);
}

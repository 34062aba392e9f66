import { memoByText } from '../base/memo';
import ids from './generated/zone-ids.json';

/** The ids that `java.util.TimeZone` lists. */
export const ZONE_IDS: readonly string[] = ids;

export const DAY_MILLIS = 86_400_000;

const known = new Set(ZONE_IDS);
const FIXED_OFFSET = /^GMT([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?$/;

/** Abbreviations that people write, with the zone that they most likely mean. */
const MEANT: Readonly<Record<string, string>> = {
  AEDT: 'Australia/Sydney',
  AEST: 'Australia/Sydney',
  AST: 'America/Halifax',
  BST: 'Europe/London',
  CDT: 'America/Chicago',
  CEST: 'Europe/Berlin',
  CST: 'America/Chicago',
  EDT: 'America/New_York',
  EEST: 'Europe/Helsinki',
  EST: 'America/New_York',
  IST: 'Asia/Kolkata',
  MDT: 'America/Denver',
  MST: 'America/Denver',
  NZDT: 'Pacific/Auckland',
  NZST: 'Pacific/Auckland',
  PDT: 'America/Los_Angeles',
  PST: 'America/Los_Angeles',
  SGT: 'Asia/Singapore',
  WEST: 'Europe/Lisbon',
  Z: 'UTC',
};

/** Whether Java knows this zone: a listed id in its exact letter case, or a fixed offset such as `GMT+02:00`. */
export function isZone(zone: string): boolean {
  return known.has(zone) || FIXED_OFFSET.test(zone);
}

/** The zone that `text` most likely means. */
export function suggestZone(text: string): string | undefined {
  const upper = text.trim().toUpperCase().replaceAll(' ', '_');
  const offset = upper.replace(/^(UTC|GMT)?(?=[+-])/, 'GMT');
  if (FIXED_OFFSET.test(offset)) return offset;
  if (Object.hasOwn(MEANT, upper)) return MEANT[upper];
  const city = `/${upper.slice(upper.lastIndexOf('/') + 1)}`;
  return ZONE_IDS.find((id) => id.toUpperCase() === upper) ?? ZONE_IDS.find((id) => id.toUpperCase().endsWith(city));
}

/** A moment at which a zone's offset from UTC changes. All in milliseconds. */
export interface Transition {
  readonly at: number;
  readonly before: number;
  readonly after: number;
}

/** Converts between instants and wall-clock times, both as milliseconds since 1970. */
export class Zone {
  /** The zone with this id. Throws if Java would not know it. */
  static readonly of = memoByText((id) => new Zone(id));

  private readonly measure: (instant: number) => number;
  private readonly midnights = new Map<number, number>();
  private readonly changes = new Map<number, Transition>();

  private constructor(id: string) {
    if (!isZone(id)) {
      const meant = suggestZone(String(id));
      throw new Error(
        `time zone '${id}' is not a Java zone id; use ${meant ? `'${meant}'` : "one such as 'Europe/Warsaw'"}`,
      );
    }
    const fixed = FIXED_OFFSET.exec(id === 'UTC' ? 'GMT+0' : id);
    if (fixed) {
      const offset = Number(`${fixed[1]}1`) * (Number(fixed[2]) * 60 + Number(fixed[3] ?? 0)) * 60_000;
      this.measure = () => offset;
      return;
    }
    const format = new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset' });
    this.measure = (instant) => {
      const [, sign = '+', hours = 0, minutes = 0, seconds = 0] =
        /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(instant)) ?? [];
      return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000;
    };
  }

  private offsetAtStartOf(day: number): number {
    const offset = this.midnights.get(day) ?? this.measure(day * DAY_MILLIS);
    this.midnights.set(day, offset);
    return offset;
  }

  /** The change during a UTC day, if there is one. No zone changes twice in a day. */
  private changeOn(day: number): Transition | undefined {
    const [before, after] = [this.offsetAtStartOf(day), this.offsetAtStartOf(day + 1)];
    if (before === after) return undefined;
    if (!this.changes.has(day)) {
      let [low, high] = [day * 86_400, (day + 1) * 86_400];
      while (high - low > 1) {
        const middle = Math.floor((low + high) / 2);
        if (this.measure(middle * 1000) === before) low = middle;
        else high = middle;
      }
      this.changes.set(day, { at: high * 1000, before, after });
    }
    return this.changes.get(day);
  }

  private offsetAt(instant: number): number {
    const day = Math.floor(instant / DAY_MILLIS);
    const change = this.changeOn(day);
    return change && instant >= change.at ? change.after : this.offsetAtStartOf(day);
  }

  /** The wall-clock time at an instant. */
  wall(instant: number): number {
    return instant + this.offsetAt(instant);
  }

  /** The instant of a wall-clock time: none if clocks skip it, and the later one if they repeat it, as in Quartz. */
  instant(wall: number): number | undefined {
    const candidates = [wall - this.offsetAt(wall + DAY_MILLIS), wall - this.offsetAt(wall - DAY_MILLIS)];
    return candidates.find((instant) => this.wall(instant) === wall);
  }

  /** The changes of offset in the `days` days from an instant. */
  transitions(from: number, days: number): Transition[] {
    const first = Math.floor(from / DAY_MILLIS);
    return Array.from({ length: days }, (_, index) => this.changeOn(first + index) ?? []).flat();
  }
}

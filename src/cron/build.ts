import { sha256 } from '../base/hash';
import { type CronFields, DAY_NAMES, type FieldSpec, WEEKDAY } from './fields';

/** A day of the week. */
export type Weekday = 'MON' | 'TUE' | 'WED' | 'THU' | 'FRI' | 'SAT' | 'SUN';

/** A time of day, on a 24-hour clock. */
export interface TimeOfDay {
  /** The hour, from 0 to 23. */
  readonly hour: number;

  /**
   * The minute, from 0 to 59.
   *
   * @default 0
   */
  readonly minute?: number;
}

/** `value`, if it is a whole number that the field allows. */
export function inRange(value: number, { name, min, max }: FieldSpec): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Error(`the ${name} must be a whole number from ${min} to ${max}, not ${value}`);
}

/** The weekday field for these days. */
export function weekdayField(days: Weekday | readonly Weekday[]): string {
  const given: readonly string[] = [days].flat();
  if (!given.length || given.some((day) => !DAY_NAMES.includes(day)))
    throw new Error(`a weekday is one of ${DAY_NAMES.join(', ')}, not '${given}'`);
  return DAY_NAMES.filter((name) => given.includes(name)).join(',');
}

/**
 * `expression` moved later by a whole number of minutes below `window`, which depends only on `key`.
 *
 * Users' schedules rest on this hash, so it must never change.
 */
export function spreadExpression(
  expression: string,
  { minutes, hours, days, months, years }: CronFields,
  key: string,
  window: number,
): string {
  const refuse = (reason: string): never => {
    throw new Error(`cannot spread '${expression}' over ${window} minutes: ${reason}`);
  };
  if (typeof key !== 'string' || !key) refuse("the key must be text, such as the job's key");
  if (!Number.isInteger(window) || window < 1) refuse('the window must be a whole number of minutes');
  if (minutes.length > 1) refuse('it fires more than once an hour');
  const gap = Math.min(...hours.map((hour, index) => (hours[index + 1] ?? hours[0] + 24) - hour));
  if (window > gap * 60)
    refuse(`the window is longer than the ${gap === 1 ? 'hour' : `${gap} hours`} between two runs`);

  // Decided by the window and not by this key's slot, so that a fleet never fails on just the next job that is added.
  const mayPassMidnight = hours[hours.length - 1] * 60 + minutes[0] + window > 24 * 60;
  const allYear = months.length === 12 && !years;
  const everyDay =
    allYear &&
    (days.kind === 'dates' ? days.dates.length === 31 : days.kind === 'weekdays' && days.weekdays.length === 7);
  const byWeekday = allYear && days.kind === 'weekdays' && hours.length === 1;
  if (mayPassMidnight && !everyDay && !byWeekday) refuse('the window runs past midnight; start earlier, or shorten it');

  const shifted = minutes[0] + (sha256(key).readUInt32BE() % window);
  const later = hours.map((hour) => hour + Math.floor(shifted / 60));
  const fields = expression.trim().split(/\s+/);
  fields[1] = String(shifted % 60);
  if (hours.length < 24)
    fields[2] = later
      .map((hour) => hour % 24)
      .sort((a, b) => a - b)
      .join(',');
  if (byWeekday && !everyDay && later[0] >= 24)
    fields[5] = weekdayField(days.weekdays.map((day) => DAY_NAMES[day % WEEKDAY.max] as Weekday));
  return fields.join(' ');
}

/** One of the seven fields of a Quartz expression. */
export interface FieldSpec {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** Full names of the values, from `min` upwards. */
  readonly names?: readonly string[];
}

export const WEEKDAYS = ['SUNDAY', 'MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY'];
export const DAY_NAMES = WEEKDAYS.map((name) => name.slice(0, 3));
export const MONTHS = 'JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER'.split(
  ' ',
);

export const SECOND: FieldSpec = { name: 'second', min: 0, max: 59 };
export const MINUTE: FieldSpec = { name: 'minute', min: 0, max: 59 };
export const HOUR: FieldSpec = { name: 'hour', min: 0, max: 23 };
export const DAY: FieldSpec = { name: 'day of the month', min: 1, max: 31 };
export const MONTH: FieldSpec = { name: 'month', min: 1, max: 12, names: MONTHS };
export const WEEKDAY: FieldSpec = { name: 'weekday', min: 1, max: 7, names: WEEKDAYS };
export const YEAR: FieldSpec = { name: 'year', min: 1970, max: 2199 };

/** Which days of a month an expression selects. Weekdays run from 1 (Sunday) to 7. */
export type Days =
  | { readonly kind: 'dates'; readonly dates: readonly number[] }
  | { readonly kind: 'weekdays'; readonly weekdays: readonly number[] }
  | { readonly kind: 'last'; readonly offset: number; readonly nearestWeekday: boolean }
  | { readonly kind: 'nearest-weekday'; readonly date: number }
  | { readonly kind: 'nth'; readonly weekday: number; readonly nth: number | 'last' };

/** A parsed expression, with each field as a sorted list. */
export interface CronFields {
  readonly seconds: readonly number[];
  readonly minutes: readonly number[];
  readonly hours: readonly number[];
  readonly days: Days;
  readonly months: readonly number[];
  /** Unset for every year. */
  readonly years?: readonly number[];
}

/** Every `step`th value from `from` to `to`, wrapping past the field's end. */
export function span(spec: FieldSpec, from: number, to: number, step = 1): number[] {
  const size = spec.max - spec.min + 1;
  const values: number[] = [];
  for (let value = from; value <= (to < from ? to + size : to); value += step) {
    values.push(((value - spec.min) % size) + spec.min);
  }
  return values;
}

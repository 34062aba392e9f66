import { listed } from '../base/wording';
import { CronError } from './errors';
import { type CronFields, type Days, MONTHS, WEEKDAYS } from './fields';
import { tryParseCron } from './parse';

/** A schedule in words, such as `at 06:00` and `on Monday`. `days` is empty for every day. */
export interface CronWords {
  readonly times: string;
  readonly days: string;
}

const two = (value: number): string => String(value).padStart(2, '0');
const title = (name: string): string => name[0] + name.slice(1).toLowerCase();
const weekday = (day: number): string => title(WEEKDAYS[day - 1]);

const joined = (names: readonly string[]): string => listed(names, 'and', Infinity);

/** `a, b and c`, or `a to c` for a longer run of neighbours. */
function series(values: readonly number[], name: (value: number) => string): string {
  if (values.length > 2 && values[values.length - 1] - values[0] === values.length - 1)
    return `${name(values[0])} to ${name(values[values.length - 1])}`;
  return joined(values.map(name));
}

/** The step, if `values` divide a cycle of `size` evenly. */
function evenStep(values: readonly number[], size: number): number | undefined {
  const step = size / values.length;
  return values.length > 1 && values.every((value, index) => value === values[0] + index * step) ? step : undefined;
}

function describeTimes({ seconds, minutes, hours }: CronFields): string | undefined {
  if (seconds.length > 1) return undefined;
  const second = seconds[0] ? `:${two(seconds[0])}` : '';
  if (hours.length * minutes.length <= 4) {
    return `at ${joined(hours.flatMap((hour) => minutes.map((minute) => `${two(hour)}:${two(minute)}${second}`)))}`;
  }
  const [minuteStep, hourStep] = [evenStep(minutes, 60), evenStep(hours, 24)];
  const during = hours.length === 24 ? '' : ` in the hour${hours.length > 1 ? 's' : ''} ${series(hours, two)}`;
  if (minuteStep && !minutes[0] && !second)
    return `every ${minuteStep === 1 ? 'minute' : `${minuteStep} minutes`}${during}`;
  if (minutes.length > 4) return undefined;
  const past = series(minutes, (minute) => `:${two(minute)}${second}`);
  if (hourStep && hourStep > 1 && minutes.length === 1) return `every ${hourStep} hours from ${two(hours[0])}${past}`;
  return `every hour at ${past}${during}`;
}

function describeDays(days: Days): string {
  switch (days.kind) {
    case 'dates':
      return days.dates.length === 31 ? '' : `on day ${series(days.dates, String)} of the month`;
    case 'weekdays':
      return days.weekdays.length === 7 ? '' : `on ${series(days.weekdays, weekday)}`;
    case 'nth':
      return `on the ${days.nth === 'last' ? 'last' : ['first', 'second', 'third', 'fourth', 'fifth'][days.nth - 1]} ${weekday(days.weekday)} of the month`;
    case 'nearest-weekday':
      return `on the weekday nearest day ${days.date} of the month`;
    case 'last': {
      const day = days.offset ? `${days.offset} day${days.offset > 1 ? 's' : ''} before the last day` : 'the last day';
      return `${days.nearestWeekday ? 'on the weekday nearest ' : days.offset ? '' : 'on '}${day} of the month`;
    }
  }
}

/** A cron expression in words. One that is invalid, or too intricate for words, is quoted. */
export function describeCron(text: string): CronWords {
  const fields = tryParseCron(text);
  const times = fields instanceof CronError ? undefined : describeTimes(fields);
  if (fields instanceof CronError || !times) return { times: `on the cron '${text}'`, days: '' };
  const months = fields.months.length === 12 ? '' : `in ${series(fields.months, (month) => title(MONTHS[month - 1]))}`;
  const years = fields.years ? `in ${series(fields.years, String)}` : '';
  return { times, days: [describeDays(fields.days), months, years].filter(Boolean).join(' ') };
}

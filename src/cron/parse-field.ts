import { CronError } from './errors';
import { DAY, type Days, type FieldSpec, HOUR, span, WEEKDAY, YEAR } from './fields';

const abbreviate = (text: string): string => text.replace(/([A-Z]{3})[A-Z]+/g, '$1');

function allowed(spec: FieldSpec): string {
  const names = spec.names ? `, or ${abbreviate(`${spec.names[0]} to ${spec.names.at(-1)}`)}` : '';
  return `write ${spec.min} to ${spec.max}${names}`;
}

function numberIn(spec: FieldSpec, digits: string): number {
  const value = Number(digits);
  if (value >= spec.min && value <= spec.max) return value;
  const fix = spec === WEEKDAY ? 'weekdays run from 1 (SUN) to 7 (SAT), so write the name' : allowed(spec);
  throw new CronError(`has ${digits} as the ${spec.name}`, fix);
}

/** The value of a name such as `MON`, `THURS` or `JANUARY`. */
function named(spec: FieldSpec, word: string): number | undefined {
  const index = word.length < 3 ? -1 : (spec.names?.findIndex((name) => name.startsWith(word)) ?? -1);
  return index < 0 ? undefined : index + spec.min;
}

function unreadable(spec: FieldSpec, item: string): CronError {
  const clock = spec === HOUR ? /^(\d{1,2})([AP])M$/.exec(item) : null;
  if (clock) {
    const hour = (Number(clock[1]) % 12) + (clock[2] === 'P' ? 12 : 0);
    return new CronError(`has '${item}' as the hour, and Quartz ignores the letters`, `write ${hour}`);
  }
  const fix =
    /^\w+-\w+$/.test(item) && spec.names ? 'use names on both ends of a range, or numbers on both' : allowed(spec);
  return new CronError(`has '${item.slice(0, 40)}' as the ${spec.name}`, fix);
}

function parseNames(spec: FieldSpec, item: string): number[] {
  const match = /^([A-Z]+)(?:-([A-Z]+))?(?:\/(\d+))?$/.exec(item);
  const from = match ? named(spec, match[1]) : undefined;
  const to = match?.[2] ? named(spec, match[2]) : from;
  if (!match || from === undefined || to === undefined) throw unreadable(spec, item);
  if (match[3]) {
    const range = match[2] ? `${from}-${to}` : from;
    throw new CronError(`has '${item}', and Quartz ignores a step after a name`, `write ${range}/${match[3]}`);
  }
  if (match[2] && match[1].length > 3) {
    throw new CronError(`has '${item}', which Quartz reads as ${match[1]} alone`, `write ${abbreviate(item)}`);
  }
  return span(spec, from, to);
}

function parseItem(spec: FieldSpec, item: string): number[] {
  if (item === '') throw new CronError(`has an empty item in the ${spec.name} list`, 'remove the extra comma or space');
  if (/^[A-Z]/.test(item)) return parseNames(spec, item);
  const match = /^(?:\*|(\d+)(?:-(\d+))?)?(?:\/(\d+))?$/.exec(item);
  if (!match) throw unreadable(spec, item);
  const [, first, last, stepText] = match;
  const step = Number(stepText ?? 1);
  if (step === 0) throw new CronError(`has a step of 0 in '${item}'`, 'use a step of 1 or more');
  if (step > spec.max && last === undefined) {
    throw new CronError(
      `has a step of ${stepText} in the ${spec.name} field, which ends at ${spec.max}`,
      'put the step in the next larger field, or use a periodic trigger',
    );
  }
  const from = first === undefined ? spec.min : numberIn(spec, first);
  const open = first === undefined || stepText !== undefined;
  const to = last === undefined ? (open ? spec.max : from) : numberIn(spec, last);
  if (spec === YEAR && to < from) throw new CronError(`has the years ${item} backwards`, `write ${to}-${from}`);
  return span(spec, from, to, step);
}

/** The sorted values of a field that holds lists, ranges, steps and names. */
export function parseList(spec: FieldSpec, text: string): number[] {
  const values = new Set(text.split(',').flatMap((item) => parseItem(spec, item)));
  return [...values].sort((a, b) => a - b);
}

function refuseList(text: string, marks: RegExp): void {
  if (text.includes(',') && marks.test(text)) {
    throw new CronError(`has '${text}', but L, W and # cannot be part of a list`, 'use one schedule for each');
  }
}

/** The day-of-month field, with `L`, `L-3`, `LW` and `15W`. */
export function parseDates(text: string): Days {
  refuseList(text, /L|\dW/);
  const last = /^L(?:-(\d+))?(W)?$/.exec(text);
  if (last) {
    const offset = Number(last[1] ?? 0);
    if (offset > 30) throw new CronError(`counts ${offset} days back from the month's end`, 'write L-30 or less');
    return { kind: 'last', offset, nearestWeekday: last[2] !== undefined };
  }
  const nearest = /^(\d+)W$/.exec(text);
  if (nearest) return { kind: 'nearest-weekday', date: numberIn(DAY, nearest[1]) };
  if (/^\d+-\d+W$/.test(text)) {
    throw new CronError(`has '${text}', and Quartz ignores W after a range`, 'name one day, as in 15W');
  }
  return { kind: 'dates', dates: parseList(DAY, text) };
}

/** The weekday field, with `6L` and `FRI#2`. */
export function parseWeekdays(text: string): Days {
  if (text === 'L') return { kind: 'weekdays', weekdays: [WEEKDAY.max] };
  refuseList(text, /[L#]/);
  const match = /^(\d+|[A-Z]{3})(?:L|#(\d+))$/.exec(text);
  if (!match) {
    if (/^[A-Z]{4,9}(L|#\d)$/.test(text) && named(WEEKDAY, text.slice(0, 3))) {
      const short = text.slice(0, 3) + text.slice(text.endsWith('L') ? -1 : -2);
      throw new CronError(`has '${text}', and Quartz ignores what follows a full name`, `write ${short}`);
    }
    if (/^\w+-\w+(L|#\d)$/.test(text)) {
      throw new CronError(`has '${text}', and Quartz ignores L and # after a range`, 'name one weekday, as in MON#1');
    }
    return { kind: 'weekdays', weekdays: parseList(WEEKDAY, text) };
  }
  const weekday = /\d/.test(match[1]) ? numberIn(WEEKDAY, match[1]) : named(WEEKDAY, match[1]);
  if (weekday === undefined) throw unreadable(WEEKDAY, text);
  const nth = match[2] === undefined ? 'last' : Number(match[2]);
  if (nth !== 'last' && (nth < 1 || nth > 5)) throw new CronError(`has '${text}'`, 'write #1 to #5, or L for the last');
  return { kind: 'nth', weekday, nth };
}

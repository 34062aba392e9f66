import { CronError } from './errors';
import { DAY_NAMES, type FieldSpec } from './fields';
import { parseList } from './parse-field';

const MACROS: Readonly<Record<string, string>> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
};
const UNIX_WEEKDAY: FieldSpec = { name: 'Unix weekday', min: 0, max: 7 };

/** Unix counts Sunday as 0 or 7 and Quartz as 1, so the days are written by name. */
function weekdayNames(field: string): string {
  const numeric = field.replace(/[A-Z]+/g, (name) =>
    DAY_NAMES.includes(name) ? String(DAY_NAMES.indexOf(name)) : name,
  );
  const days = [...new Set(parseList(UNIX_WEEKDAY, numeric).map((day) => day % 7))].sort();
  const contiguous = days.length > 2 && days.every((day, index) => day === days[0] + index);
  return contiguous
    ? `${DAY_NAMES[days[0]]}-${DAY_NAMES[days[days.length - 1]]}`
    : days.map((day) => DAY_NAMES[day]).join(',');
}

/** The Quartz text for a five-field expression or a macro such as `@daily`. The result is not checked. */
export function unixToQuartz(text: string): string {
  const trimmed = text.trim();
  const fields = (trimmed.startsWith('@') ? (MACROS[trimmed.toLowerCase()] ?? '') : trimmed).toUpperCase().split(/\s+/);
  if (fields.length !== 5) {
    throw new CronError('is not a Unix expression', "write minute, hour, day, month and weekday, as in '0 6 * * *'");
  }
  const [minute, hour, day, month, weekday] = fields;
  if (weekday === '*' || weekday === '?') return `0 ${minute} ${hour} ${day} ${month} ?`;
  if (day !== '*' && day !== '?') {
    throw new CronError('sets both day fields, which Quartz cannot do', 'use one schedule for each');
  }
  return `0 ${minute} ${hour} ? ${month} ${weekdayNames(weekday)}`;
}

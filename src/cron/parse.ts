import { memoByText } from '../base/memo';
import { CronError } from './errors';
import { type CronFields, HOUR, MINUTE, MONTH, SECOND, YEAR } from './fields';
import { parseDates, parseList, parseWeekdays } from './parse-field';
import { unixToQuartz } from './unix';

const MAX_LENGTH = 2000;
const CACHE_SIZE = 20_000;
const FORM = "write second, minute, hour, day, month and weekday, as in '0 0 6 * * ?'";
/** The fix for text that is not Quartz's form: its translation, if it is a valid Unix expression. */
function quartzForm(text: string): string {
  try {
    const quartz = unixToQuartz(text);
    parseFields(quartz);
    return `write '${quartz}'`;
  } catch {
    return FORM;
  }
}

function checkDayFields(fields: string[]): void {
  const [day, weekday] = [fields[3], fields[5]];
  const withField = (index: number, value: string): string => `'${fields.with(index, value).join(' ')}'`;
  if (fields.some((field, index) => field === '?' && index !== 3 && index !== 5)) {
    throw new CronError("has '?' outside the two day fields", "use '*' there");
  }
  if (day === '?' && weekday === '?') throw new CronError("has '?' in both day fields", `write ${withField(3, '*')}`);
  if (day !== '?' && weekday !== '?') {
    const example = withField(day === '*' && weekday !== '*' ? 3 : 5, '?');
    throw new CronError('sets both day fields', `put '?' in one of them, as in ${example}`);
  }
}

function parseFields(text: string): CronFields {
  if (text.length > MAX_LENGTH) throw new CronError(`is longer than ${MAX_LENGTH} characters`, 'use ranges and steps');
  const fields = text
    .trim()
    .toUpperCase()
    .split(/[ \t]+/);
  if (fields.length < 6) {
    const problem =
      fields.length === 5 ? 'has five fields, but Databricks uses Quartz, which has six' : 'is not a Quartz expression';
    throw new CronError(problem, quartzForm(text));
  }
  checkDayFields(fields);
  const [second, minute, hour, day, month, weekday, year = '*'] = fields;
  const parsed = {
    seconds: parseList(SECOND, second),
    minutes: parseList(MINUTE, minute),
    hours: parseList(HOUR, hour),
    days: day === '?' ? parseWeekdays(weekday) : parseDates(day),
    months: parseList(MONTH, month),
    years: year === '*' ? undefined : parseList(YEAR, year),
  };
  if (fields.length > 7) {
    throw new CronError('has text after the year, which Quartz ignores', `write '${fields.slice(0, 7).join(' ')}'`);
  }
  return parsed;
}

/** The fields of a Quartz expression, or the reason why it is refused. */
export const tryParseCron = memoByText((text): CronFields | CronError => {
  try {
    return parseFields(text);
  } catch (error) {
    if (error instanceof CronError) return error;
    throw error;
  }
}, CACHE_SIZE);

import { getIn, type Path } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { CronError } from '../../cron/errors';
import type { CronFields } from '../../cron/fields';
import { datesIn, fireDays, firesPerDay } from '../../cron/fire-times';
import { tryParseCron } from '../../cron/parse';
import { DAY_MILLIS, isZone, suggestZone, ZONE_IDS, Zone } from '../../cron/zones';
import type { Mend } from '../../model/mends';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, type Reporter, SOURCES, type TriggerContext } from '../built-in';

const MIN_GAP_SECONDS = 10;
const MAX_INTERVAL: Readonly<Record<string, number | undefined>> = { HOURS: 72, DAYS: 31, WEEKS: 8 };
/** Three-letter ids that Java's older API knows, and that often do not mean what people think. */
const OLD_ID = /^(?!UTC|GMT|UCT|CET|EET|MET|WET|PRC|ROK)[A-Z]{3}$/;
const OTHER_SCHEDULES: Readonly<Record<string, string | undefined>> = {
  alerts: 'quartz_cron_schedule',
  quality_monitors: 'quartz_cron_expression',
};

/** The same check for a field of a job's schedule or maintenance window, and of the schedules that alerts and monitors have. */
function onEverySchedule(
  field: 'cron' | 'zone',
  check: (text: string, at: Path, report: Reporter) => void,
): Partial<BuiltInRule> {
  const run = (value: unknown, at: Path, report: Reporter): void =>
    void (value && isKnownText(value) && check(value, at, report));
  return {
    checkTrigger({ entry, setting, report }) {
      const name = field === 'cron' ? 'quartz_cron_expression' : 'timezone_id';
      run(entry.schedule?.[name], setting(name), report);
      if (field === 'zone')
        run(entry.continuous?.maintenance_window?.timezone_id, setting('maintenance_window', name), report);
    },
    checkResource({ kind, resource, report }) {
      const cron = OTHER_SCHEDULES[kind];
      const at = ['schedule', field === 'cron' ? String(cron) : 'timezone_id'];
      if (cron) run(getIn(resource, at), at, report);
    },
  };
}

/**
 * Puts `?` in the day field that says nothing. A weekday with a number may have been counted as Unix does, which starts a
 * day later, and a list of dates beside one of weekdays has no form in Quartz.
 */
function mendDayField(from: string): Mend | undefined {
  const [, start, day, month, weekday, year] = /^(\s*(?:\S+\s+){3})(\S+)(\s+\S+\s+)(\S+)(.*)$/.exec(from) ?? [];
  if (start === undefined) return undefined;
  const withDays = (one: string, other: string): Mend | undefined => {
    const to = start + one + month + other + year;
    return tryParseCron(to) instanceof CronError ? undefined : { part: 'end', from, to };
  };
  if (weekday === '*') return withDays(day, '?');
  if (day === '?' && weekday === '?') return withDays('*', '?');
  return day === '*' && !/(?<![#\d])\d/.test(weekday) ? withDays('?', weekday) : undefined;
}

function validCron({ entry }: TriggerContext): CronFields | undefined {
  const text = entry.schedule?.quartz_cron_expression;
  const parsed = isKnownText(text) ? tryParseCron(text) : undefined;
  return parsed instanceof CronError ? undefined : parsed;
}

const firesAfter = memo((now: Date) =>
  memo((fields: CronFields) => !fireDays(fields, now.getTime() - DAY_MILLIS).next().done),
);
const transitionsAfter = memo((now: Date) => memoByText((zone) => Zone.of(zone).transitions(now.getTime(), 366)));

function checkDaylightSaving(context: TriggerContext): void {
  const { entry, now, setting, report } = context;
  const [fields, zone] = [validCron(context), entry.schedule?.timezone_id];
  if (!fields || firesPerDay(fields) > 1 || !zone || !isZone(zone)) return;
  const transitions = transitionsAfter(now)(zone);
  if (!transitions.length) return;
  const timeOfDay = ((fields.hours[0] * 60 + fields.minutes[0]) * 60 + fields.seconds[0]) * 1000;
  const effects = transitions.flatMap(({ at, before, after }) => {
    const [start, end] = [at + Math.min(before, after), at + Math.max(before, after)];
    const wall = start + ((timeOfDay - (start % DAY_MILLIS) + DAY_MILLIS) % DAY_MILLIS);
    const date = new Date(wall);
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + 1];
    if (wall >= end || !fields.months.includes(month) || fields.years?.includes(year) === false) return [];
    if (!datesIn(fields.days, year, month).includes(date.getUTCDate())) return [];
    const day = date.toISOString().slice(0, 10);
    return after > before
      ? `does not exist on ${day}, so that run goes missing`
      : `happens twice on ${day}, and the run moves to the second`;
  });
  const time = new Date(timeOfDay).toISOString().slice(11, 16);
  if (effects.length) report(`${time} in ${zone} ${effects.join('; it ')}`, { at: setting('quartz_cron_expression') });
}

/** Rules about cron schedules and periodic triggers. */
export const scheduleRules: BuiltInRule[] = [
  {
    id: 'invalid-cron',
    severity: 'error',
    strikes: 'deploy',
    source: `Quartz 2.3.2; ${SOURCES.report('MicrosoftDocs/azure-docs', 44132)}`,
    summary:
      'Quartz refuses a cron expression, or ignores a part of it, as in `MONDAY-FRIDAY`. The CLI does not look at it.',
    fix: "Write six fields, seconds first, with `?` in one day field, as in '0 0 6 * * ?'.",
    ...onEverySchedule('cron', (text, at, report) => {
      const parsed = tryParseCron(text);
      if (!(parsed instanceof CronError)) return;
      report(`cron ${quoted(text)} ${parsed.problem}`, { at, hint: parsed.fix, mend: () => mendDayField(text) });
    }),
  },
  {
    id: 'cron-never-fires',
    severity: 'warning',
    strikes: 'never',
    source: 'Quartz 2.3.2',
    summary: 'A cron expression is valid but has no time left to fire at, as with 30 February or a past year.',
    fix: 'Correct the date; to keep a job from running, pause its trigger.',
    checkTrigger(context) {
      const fields = validCron(context);
      if (!fields || firesAfter(context.now)(fields)) return;
      context.report(`cron ${quoted(context.entry.schedule?.quartz_cron_expression)} never fires`, {
        at: context.setting('quartz_cron_expression'),
      });
    },
  },
  {
    id: 'cron-too-frequent',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('scheduled'),
    summary:
      'A cron expression fires less than 10 seconds apart, which Databricks does not do. Usually the first field was taken for minutes.',
    fix: 'The first field is seconds, so write 0 there.',
    checkTrigger(context) {
      const seconds = validCron(context)?.seconds ?? [];
      if (!seconds.some((second, index) => index > 0 && second - seconds[index - 1] < MIN_GAP_SECONDS)) return;
      const message = `cron ${quoted(context.entry.schedule?.quartz_cron_expression)} fires less than ${MIN_GAP_SECONDS} seconds apart`;
      context.report(message, { at: context.setting('quartz_cron_expression') });
    },
  },
  {
    id: 'invalid-timezone',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'A time zone is not a Java zone id.',
    fix: "Use an id such as 'UTC' or 'Europe/Warsaw', in its exact letter case.",
    ...onEverySchedule('zone', (zone, at, report) => {
      if (isZone(zone) && !OLD_ID.test(zone)) return;
      const meant = suggestZone(zone);
      const general = "use an id such as 'UTC' or 'Europe/Warsaw'";
      const hint = meant ? (meant === zone ? general : `write '${meant}'`) : didYouMean(zone, ZONE_IDS, general);
      if (isZone(zone) || /^(?:UTC)?[+-]\d\d:\d\d$/.test(zone))
        report(`the time zone ${quoted(zone)} may be refused, or read as another than you mean`, {
          at,
          hint,
          rule: 'ambiguous-timezone',
        });
      else report(`the time zone ${quoted(zone)} is not a Java zone id`, { at, hint });
    }),
  },
  {
    id: 'ambiguous-timezone',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.schema,
    summary: 'A time zone is an id that only one of the two Java APIs reads as meant, such as `BST` or `UTC+02:00`.',
    fix: "Use an id such as 'UTC' or 'Europe/Warsaw'.",
  },
  {
    id: 'daylight-saving',
    severity: 'warning',
    strikes: 'never',
    source: `Quartz 2.3.2; ${SOURCES.docs('scheduled')}`,
    summary:
      'A schedule that runs daily or less often is set to a time that daylight saving skips or repeats within a year.',
    fix: "Choose another hour, or use 'UTC'.",
    checkTrigger: checkDaylightSaving,
  },
  {
    id: 'periodic-interval',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.page('sql/language-manual/sql-ref-syntax-ddl-alter-materialized-view.html'),
    summary:
      'A periodic trigger is longer than 72 hours, 31 days or 8 weeks, which are the limits of a schedule in SQL and may hold for jobs too. An interval below 1 is an error.',
    fix: 'Use a cron schedule, or a larger unit.',
    needs: ['periodic'],
    checkTrigger({ entry, setting, report }) {
      const { interval, unit = '' } = entry.periodic ?? {};
      if (typeof interval !== 'number') return;
      const at = setting('interval');
      if (interval < 1) report(`\`interval\` is ${interval}`, { at, hint: 'write 1 or more', severity: 'error' });
      else if (interval > (MAX_INTERVAL[unit] ?? Infinity))
        report(`an interval of ${interval} ${unit} may be refused`, { at });
    },
  },
];

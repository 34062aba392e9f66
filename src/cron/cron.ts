import type { Duration } from '../base/duration';
import { quoted } from '../base/wording';
import { inRange, spreadExpression, type TimeOfDay, type Weekday, weekdayField } from './build';
import { CronError } from './errors';
import { type CronFields, DAY, HOUR, MINUTE } from './fields';
import { fireTimes } from './fire-times';
import { tryParseCron } from './parse';
import { unixToQuartz } from './unix';
import { Zone } from './zones';

/** The options of {@link Cron.next}. */
export interface CronNextOptions {
  /** A Java zone id, such as `Europe/Warsaw`. */
  readonly timezone: string;

  /**
   * The times returned are later than this.
   *
   * @default - now
   */
  readonly from?: Date;

  /**
   * How many times to return, at most.
   *
   * @default 1
   */
  readonly count?: number;
}

/** The first three fields. A misspelt option is refused, since an app runs without type checks. */
function clock(time: Partial<TimeOfDay> | undefined, options: readonly string[]): string {
  const stray = Object.keys(time ?? {}).find((option) => !options.includes(option));
  if (stray) throw new Error(`'${stray}' is not an option of this schedule, which takes ${options.join(', ')}`);
  return `0 ${inRange(time?.minute ?? 0, MINUTE)} ${options.includes('hour') ? inRange(time?.hour as number, HOUR) : '*'}`;
}

const refusal = (text: string, { message }: CronError): Error => new Error(`cron ${quoted(text)} ${message}`);

/** A checked Quartz cron expression, the dialect that Databricks uses. */
export class Cron {
  /**
   * Reads `second minute hour day month weekday [year]`.
   *
   * Throws on what Quartz refuses, and on text that Quartz half-ignores, such as `MONDAY-FRIDAY` or `9pm`.
   */
  static parse(text: string): Cron {
    return new Cron(text);
  }

  /** Converts a five-field Unix expression, or a macro such as `@daily`. Weekdays are renumbered. */
  static fromUnix(text: string): Cron {
    try {
      return new Cron(unixToQuartz(text));
    } catch (error) {
      throw error instanceof CronError ? refusal(text, error) : error;
    }
  }

  /** Every hour, at `minute` past it or else on the hour. */
  static hourly(time: Pick<TimeOfDay, 'minute'> = {}): Cron {
    return new Cron(`${clock(time, ['minute'])} * * ?`);
  }

  /** Every day, as in `Cron.daily({ hour: 6, minute: 30 })`. */
  static daily(time: TimeOfDay): Cron {
    return new Cron(`${clock(time, ['hour', 'minute'])} * * ?`);
  }

  /** On one or more days of the week, as in `Cron.weekly({ day: 'MON', hour: 7 })`. */
  static weekly(time: TimeOfDay & { readonly day: Weekday | readonly Weekday[] }): Cron {
    return new Cron(`${clock(time, ['day', 'hour', 'minute'])} ? * ${weekdayField(time.day)}`);
  }

  /** On one day of the month. A month that is too short for `day` is passed over, so use `'last'` for its end. */
  static monthly(time: TimeOfDay & { readonly day: number | 'last' }): Cron {
    return new Cron(
      `${clock(time, ['day', 'hour', 'minute'])} ${time.day === 'last' ? 'L' : inRange(time.day, DAY)} * ?`,
    );
  }

  /** The Quartz text. */
  readonly expression: string;

  /** @internal */
  readonly _fields: CronFields;

  private constructor(expression: string) {
    if (typeof expression !== 'string') throw new Error(`a cron expression is a string, not ${typeof expression}`);
    const parsed = tryParseCron(expression);
    if (parsed instanceof CronError) throw refusal(expression, parsed);
    this.expression = expression;
    this._fields = parsed;
  }

  /**
   * This schedule moved to a minute within `window` after it, so that a fleet of jobs does not start at once.
   *
   * The minute depends only on `key`, in every release, so adding a job moves no other.
   *
   * @example
   * Cron.daily({ hour: 2 }).spread(job.key, Duration.hours(2))
   */
  spread(key: string, window: Duration): Cron {
    return new Cron(spreadExpression(this.expression, this._fields, key, window.toSeconds() / 60));
  }

  /**
   * The next times at which Quartz fires: fewer than `count` if the schedule ends.
   *
   * A time that daylight saving skips does not fire, and one that it repeats fires on the second pass.
   */
  next({ timezone, from = new Date(), count = 1 }: CronNextOptions): Date[] {
    if (Number.isNaN(from.getTime())) throw new Error("'from' is not a valid date");
    if (!Number.isInteger(count) || count < 0) throw new Error(`'count' is a whole number, not ${count}`);
    const dates: Date[] = [];
    for (const instant of fireTimes(this._fields, Zone.of(timezone), from.getTime())) {
      if (dates.length === count) break;
      dates.push(new Date(instant));
    }
    return dates;
  }

  /** The Quartz text. */
  toString(): string {
    return this.expression;
  }
}
Object.defineProperty(Cron.prototype, Symbol.for('lakeflow-cdk.Text'), { value: true });

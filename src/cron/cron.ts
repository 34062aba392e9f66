import { CronError } from './errors';
import type { CronFields } from './fields';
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
    return new Cron(unixToQuartz(text));
  }

  /** The Quartz text. */
  readonly expression: string;

  /** @internal */
  readonly _fields: CronFields;

  private constructor(expression: string) {
    if (typeof expression !== 'string') throw new Error(`a cron expression is a string, not ${typeof expression}`);
    const parsed = tryParseCron(expression);
    if (parsed instanceof CronError) throw new Error(parsed.message);
    this.expression = expression;
    this._fields = parsed;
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

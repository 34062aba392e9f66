import type { Reference } from './value';

const MILLIS = { millis: 1, seconds: 1000, minutes: 60_000, hours: 3_600_000, days: 86_400_000 } as const;
const BRAND = Symbol.for('lakeflow-cdk.Duration');

/** A length of time, for the fields that Databricks counts in seconds or milliseconds. */
export class Duration {
  /** A number of milliseconds. A variable is allowed in fields that count milliseconds. */
  static millis(amount: number | Reference<number | string>): Duration {
    return new Duration(amount, 'millis');
  }

  /** A number of seconds. A variable is allowed in fields that count seconds. */
  static seconds(amount: number | Reference<number | string>): Duration {
    return new Duration(amount, 'seconds');
  }

  /** A number of minutes. */
  static minutes(amount: number): Duration {
    return new Duration(amount, 'minutes');
  }

  /** A number of hours. */
  static hours(amount: number): Duration {
    return new Duration(amount, 'hours');
  }

  /** A number of 24-hour days. */
  static days(amount: number): Duration {
    return new Duration(amount, 'days');
  }

  /** @internal Works on a duration from another installed copy of the library too. */
  static _is(value: unknown): value is Duration {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  /** @internal */
  readonly _amount: number | Reference<number | string>;
  /** @internal */
  readonly _unit: keyof typeof MILLIS;

  private constructor(amount: number | Reference<number | string>, unit: keyof typeof MILLIS) {
    const isReference = typeof amount === 'object' && amount !== null && Symbol.for('lakeflow-cdk.Reference') in amount;
    if (isReference ? MILLIS[unit] > MILLIS.seconds : !(Number.isFinite(amount) && (amount as number) >= 0)) {
      const advice = isReference
        ? 'use Duration.seconds() for a variable'
        : 'to vary it, put the Duration inside perTarget()';
      const got =
        typeof amount === 'object' ? `; ${advice}` : `, not ${typeof amount === 'string' ? `'${amount}'` : amount}`;
      throw new Error(`Duration.${unit}() takes a number that is zero or more${got}`);
    }
    this._amount = amount;
    this._unit = unit;
  }

  /** The length in milliseconds. Throws if it is a variable. */
  toMillis(): number {
    if (typeof this._amount !== 'number') throw new Error(`the length of ${this} is not known until deploy`);
    return Math.round(this._amount * MILLIS[this._unit]);
  }

  /** The length in seconds. Throws if it is a variable. */
  toSeconds(): number {
    return this.toMillis() / MILLIS.seconds;
  }

  /** The length in words, such as `5 minutes`. */
  toString(): string {
    const unit = this._unit === 'millis' ? 'milliseconds' : this._unit;
    return `${this._amount} ${this._amount === 1 ? unit.slice(0, -1) : unit}`;
  }
}
Object.defineProperty(Duration.prototype, BRAND, { value: true });

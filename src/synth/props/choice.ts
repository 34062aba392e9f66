import type { Site } from '../../base/site';
import type { PerTarget } from '../../base/value';
import type { Origin } from '../../model/origins';
import { FAILED, IMMUTABLE } from './brands';
import type { Evaluation } from './evaluation';
import { snapshot } from './snapshot';

const BRAND = Symbol.for('lakeflow-cdk.PerTarget');

/** The one implementation of `PerTarget`. */
export class TargetChoice<T> implements PerTarget<T> {
  static is(value: unknown): value is TargetChoice<unknown> {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  declare readonly perTargetOf: T;

  constructor(
    readonly choose: (evaluation: Evaluation, origin: Origin) => unknown,
    readonly site: Site,
  ) {}

  map<const U>(derive: (value: T) => U): PerTarget<U> {
    return new TargetChoice((evaluation, origin) => {
      const value = evaluation.unwrap(this, origin);
      return value === FAILED ? FAILED : derive(snapshot(value as T));
    }, this.site);
  }

  [Symbol.toPrimitive](): never {
    throw new Error(
      'a perTarget() value cannot be put into a string, since it has no single value; use .map((value) => `...${value}...`)',
    );
  }

  toJSON(): never {
    throw new Error(
      'a perTarget() value cannot be turned into JSON, since it has no single value; use .map((value) => JSON.stringify(value))',
    );
  }
}
Object.defineProperties(TargetChoice.prototype, { [BRAND]: { value: true }, [IMMUTABLE]: { value: true } });

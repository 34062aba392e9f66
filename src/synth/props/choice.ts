import type { Site } from '../../base/site';
import type { PerTarget } from '../../base/value';
import type { EarlyRule } from '../../model/findings';
import type { TargetNode } from '../tree/nodes';
import { FAILED, IMMUTABLE } from './brands';
import { snapshot } from './snapshot';

const BRAND = Symbol.for('lakeflow-cdk.PerTarget');

/** What a choice needs to know, and how it says that it cannot be made. */
export interface Chooser {
  readonly target: TargetNode;
  readonly targetNames: readonly string[];
  unwrap(value: unknown): unknown;
  problem(rule: EarlyRule, site: Site, message: string, hint: string): void;
}

/** The one implementation of `PerTarget`. */
export class TargetChoice<T> implements PerTarget<T> {
  static is(value: unknown): value is TargetChoice<unknown> {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  declare readonly perTargetOf: T;

  constructor(
    readonly choose: (chooser: Chooser) => unknown,
    readonly site: Site,
  ) {}

  map<const U>(derive: (value: T) => U): PerTarget<U> {
    return new TargetChoice((chooser) => {
      const value = chooser.unwrap(this);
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

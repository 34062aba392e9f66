import type { Construct } from 'constructs';
import type { NotLiteral, PerTarget, Reference, Value } from '../../base/value';
import type * as api from '../../schema/generated/api';
import { REFERENCE } from '../../synth/props/brands';
import { tagOf } from '../../synth/props/bundle-tags';
import { Declaration, keyOf } from './declaration';
import { PathReference } from './reference';

/** The props of a {@link Variable}. */
export interface VariableProps<T> {
  /**
   * The value, which `--var` and `BUNDLE_VAR_<name>` can replace at deploy time. Use `perTarget` to vary it.
   *
   * Write an object in camelCase, as the prop that it is used for would be written.
   *
   * @default - a value must be given at deploy time, unless there is a `lookup`
   */
  readonly default?: T | Reference<T> | PerTarget<T | Reference<T> | undefined>;

  /**
   * Finds the id of an object in the workspace by its name, as in `{ warehouse: 'Starter' }`. In a target where it
   * is set, it takes the place of `default`.
   *
   * @default - no lookup
   */
  readonly lookup?: Value<api.Lookup>;

  /**
   * What the variable is for.
   *
   * @default - none is written
   */
  readonly description?: string;

  /**
   * Declares that the value is an object or a list.
   *
   * @default - `complex` if `default` is an object or a list in any target
   */
  readonly type?: 'complex';

  /**
   * The variable's name.
   *
   * @default - the ids below the bundle, joined by `_`
   */
  readonly key?: string;
}

/** A bundle variable. Use it as a prop's value or in a template string. */
export class Variable<const T = string> extends Declaration implements Reference<T> {
  /** Carries the type for the compiler, and has no value at run time. */
  declare readonly referenceTo: T;

  /** The variable's name. */
  readonly key: string;

  constructor(scope: Construct, id: string, props: VariableProps<T> = {}) {
    super(scope, id, 'variable', props);
    this.key = keyOf(this, props.key ?? undefined);
  }

  /** Refers to a field or an item of a complex value, named as it was written. */
  field<V, K extends keyof V & (string | number)>(
    this: { readonly referenceTo: V },
    name: K,
  ): Reference<Exclude<V[K], NotLiteral>>;
  field(name: string | number): Reference<unknown> {
    return this.as<Record<string | number, unknown>>().field(name);
  }

  /** The same variable with another type, where the CLI converts the value (`'900'` in a number field, say). */
  as<U>(): Reference<U> {
    return new PathReference(`var.${this.key}${tagOf(this.node.root)}`, this.node.root);
  }

  /** Text that synth writes as `${var.<name>}`. Until then it also has a tag that says which bundle's variable it is. */
  override toString(): string {
    return this.as().toString();
  }

  /** The same text, so that a variable can be part of a `JSON.stringify()`. */
  toJSON(): string {
    return this.toString();
  }
}
Object.defineProperty(Variable.prototype, REFERENCE, { value: true });

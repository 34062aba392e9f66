/**
 * What a prop accepts, at any depth: a literal, a reference that the Databricks CLI fills in, or a `perTarget` choice.
 */
export type Value<T> = T | Reference<T> | PerTarget<Value<T> | undefined>;

/** A list in props. An item that is `undefined` in a target is left out there. */
export type List<T> = readonly (Value<T> | undefined)[];

/** A map in props. Its keys are written as given; `null` clears an entry that a default set. */
export interface Dictionary<T> {
  readonly [key: string]: Value<T> | null | undefined;
}

/** The type that a reference to a field yields: the field's own, without the forms that props add. */
export type Referenced<T> =
  T extends PerTarget<infer U>
    ? Exclude<U, PerTarget<unknown> | Reference<unknown> | undefined>
    : T extends Reference<infer U>
      ? U
      : NonNullable<T>;

/** A `${...}` reference, which the Databricks CLI replaces with a `T`. It also works in template strings. */
export interface Reference<out T = string> {
  /** Carries the type for the compiler, and has no value at run time. */
  readonly referenceTo: T;

  /** Refers to a field or an item of this value, named as in props. */
  field<V, K extends keyof V & (string | number)>(
    this: { readonly referenceTo: V },
    name: K,
  ): Reference<Referenced<V[K]>>;

  /** The same reference with another type, where the CLI converts the value (`'900'` in a number field, say). */
  as<U>(): Reference<U>;

  /** The text `${...}`. */
  toString(): string;
}

/** A value that differs between targets, made by `perTarget`. */
export interface PerTarget<out T> {
  /** Carries the type for the compiler, and has no value at run time. */
  readonly perTargetOf: T;

  /** Derives another value from this one, in each target. */
  map<const U>(derive: (value: T) => U): PerTarget<U>;
}

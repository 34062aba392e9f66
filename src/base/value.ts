/**
 * What a prop accepts, at any depth: a literal, a reference that the Databricks CLI fills in, or a `perTarget` choice.
 */
export type Value<T> = T | Reference<T> | PerTarget<Value<T> | null | undefined>;

/** A list in props. An item that is `undefined` in a target is left out there. */
export type List<T> = readonly (Value<T> | undefined)[];

/** A map in props. Its keys are written as given; `null` clears an entry that a default set. */
export interface Dictionary<T> {
  readonly [key: string]: Value<T> | null | undefined;
}

/** The forms that props add to a type. It is structural, so that the types of two installed copies fit each other. */
export type NotLiteral = { readonly referenceTo: unknown } | { readonly perTargetOf: unknown } | null | undefined;

/** A `${...}` reference, which the Databricks CLI replaces with a `T`. It also works in template strings. */
export interface Reference<out T = string> {
  /** Carries the type for the compiler, and has no value at run time. */
  readonly referenceTo: T;

  /** Refers to a field or an item of this value, named as in props. */
  field<V, K extends keyof V & (string | number)>(
    this: { readonly referenceTo: V },
    name: K,
  ): Reference<Exclude<V[K], NotLiteral>>;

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

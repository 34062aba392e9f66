// Global symbols, in place of `instanceof`, so that the values of two installed copies of the library mix.

/** Marks a `${...}` reference. */
export const REFERENCE = Symbol.for('lakeflow-cdk.Reference');

/** Marks a value that is written as its text, as a `Cron` is. */
export const TEXT = Symbol.for('lakeflow-cdk.Text');

/** Marks a value of the library that never changes, such as a `perTarget` choice, so that it needs no copy. */
export const IMMUTABLE = Symbol.for('lakeflow-cdk.immutable');

/** Stands for a value that could not be worked out, which has been reported. */
export const FAILED = Symbol.for('lakeflow-cdk.failed');

/** Marks a list from `Defaults.plus`, which adds to the one below it. */
export const ADDS = Symbol.for('lakeflow-cdk.adds');

/** Whether a value is such a list. */
export const isAdding = (value: unknown): boolean => Array.isArray(value) && ADDS in value;

/** `list`, marked as one that adds if `like` is. */
export function addingLike<T extends object>(list: T, like: object): T {
  return isAdding(like) ? Object.defineProperty(list, ADDS, { value: true }) : list;
}

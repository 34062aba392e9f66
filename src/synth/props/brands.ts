// Global symbols, in place of `instanceof`, so that the values of two installed copies of the library mix.

/** Marks a `${...}` reference. */
export const REFERENCE = Symbol.for('lakeflow-cdk.Reference');

/** Marks a value that is written as its text, as a `Cron` is. */
export const TEXT = Symbol.for('lakeflow-cdk.Text');

/** Marks a value of the library that never changes, such as a `perTarget` choice, so that it needs no copy. */
export const IMMUTABLE = Symbol.for('lakeflow-cdk.immutable');

/** Stands for a value that could not be worked out, which has been reported. */
export const FAILED = Symbol.for('lakeflow-cdk.failed');

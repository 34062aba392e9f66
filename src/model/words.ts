// What `analysis/` needs of `schema/`, which it may not import itself.

export { counted, listed } from '../base/suggest';
export { TRIGGER_TYPES } from '../schema/run-values';

// What `analysis/` needs of `schema/`, which it may not import itself.
export { TRIGGER_TYPES } from '../schema/run-values';
export { counted, listed } from '../schema/suggest';

// What `analysis/` needs of `schema/`, which it may not import itself.
export { TRIGGER_TYPES } from '../schema/run-values';
export { counted, didYouMean, listed, quoted } from '../schema/suggest';

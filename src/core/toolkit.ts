// What constructs outside `core/` need of the model, which they may not import themselves.
export { CAUSE_SUFFIX, COMPUTE_FIELDS, isEventTrigger, takesCompute, triggerKinds, triggersOf } from '../config/jobs';
export {
  asList,
  asMap,
  equal,
  get,
  getIn,
  isContainer,
  isMap,
  type Json,
  type JsonMap,
  put,
  toJsonText,
} from '../config/json';
export type { model } from '../config/model';
export {
  carry,
  copy,
  deepCopy,
  describeOrigin,
  describeSite,
  droppedKeys,
  mapChildren,
  mapStrings,
  mark,
  markAt,
  type Origin,
  originAt,
  originOf,
  setIn,
} from '../config/origins';
export { namesDataFile } from '../config/paths';
export { isKnownText } from '../config/references';
export type { Rule } from '../rules/rule';
export type { Dictionary, List, PerTarget, Value } from '../schema/value';

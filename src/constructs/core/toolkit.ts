// What constructs outside `core/` need of the model, which they may not import themselves.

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
} from '../../base/json';
export type { Dictionary, List, PerTarget, Value } from '../../base/value';
export type { model } from '../../model/bundle';
export { CAUSE_SUFFIX, COMPUTE_FIELDS, isEventTrigger, takesCompute, triggerKinds, triggersOf } from '../../model/jobs';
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
} from '../../model/origins';
export { namesDataFile } from '../../model/paths';
export { isKnownText } from '../../model/references';
export type { Rule } from '../../rules/rule';

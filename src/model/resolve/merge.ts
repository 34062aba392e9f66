import {
  asMap,
  compareText,
  formatPath,
  get,
  getIn,
  isContainer,
  isMap,
  type Json,
  type JsonMap,
  type Path,
  put,
} from '../../base/json';
import { didYouMeanKey } from '../../base/suggest';
import { childType, ROOT, type Type } from '../../schema/types';
import type { EarlyRule, Log, Wording } from '../findings';
import { mendName } from '../mends';
import { carry, concat, copy, mapChildren, mark, originAt, originOf, setIn, without } from '../origins';
import { pureReference } from '../references';

function kindOf(value: Json, type: Type): string {
  if (isContainer(value)) return Array.isArray(value) ? 'a list' : 'a mapping';
  if (typeof value === 'string') return type.kind !== 'string' && pureReference(value) ? 'a reference' : 'a string';
  return typeof value === 'boolean' ? 'a boolean' : 'a number';
}

function mergeEntry(result: JsonMap, overlay: JsonMap, key: string, type: Type, path: Path, log?: Log): void {
  const [base, value] = [get(result, key), overlay[key]];
  if (base === undefined || base === null) {
    carry(result, key, overlay);
    return;
  }
  const note = (rule: EarlyRule, message: Wording, hint: string): void =>
    log?.report({
      rule,
      message,
      hint,
      path: [...path, key],
      origins: [originOf(overlay), originAt(overlay, key)].filter((o) => !!o),
    });
  const ownPlace = 'set it only in the targets that need it, and not in what they share';
  if (value === null) {
    // An empty section is harmless; it is a field of a resource that people try to remove this way.
    if (path.length < 3 || path[0] !== 'resources') return;
    note('null-override', (spell) => `null does not remove ${spell(key)}: the inherited value stays`, ownPlace);
    const origin = originAt(result, key);
    if (log && origin && isContainer(base))
      put(result, key, mark(copy(base), log.flawed(origin, { cause: 'reported', severity: 'warning' })));
  } else if (kindOf(base, type) !== kindOf(value, type) && !(typeof base === 'string' && typeof value === 'string')) {
    note(
      'merge-conflict',
      `the CLI cannot merge ${kindOf(value, type)} into ${kindOf(base, type)} at ${formatPath([...path, key])}`,
      ownPlace,
    );
  } else if (Array.isArray(base)) {
    if (base.length && !(value as Json[]).length)
      note('null-override', (spell) => `[] does not clear ${spell(key)}: lists are appended`, ownPlace);
    put(result, key, concat(base, value as Json[]));
  } else if (isMap(base)) {
    put(result, key, merge(base, value as JsonMap, type, [...path, key], log));
  } else {
    carry(result, key, overlay);
  }
}

/**
 * The CLI's merge: mappings unite, lists append, the overlay's scalar wins, and null removes nothing. `log` gets what
 * the CLI would pass over in silence, or stop at.
 */
export function merge(base: JsonMap, overlay: JsonMap, type: Type = ROOT, path: Path = [], log?: Log): JsonMap {
  const result = copy(base);
  for (const key of Object.keys(overlay)) mergeEntry(result, overlay, key, childType(type, key), path, log);
  return result;
}

function overrideVariables(config: JsonMap, overrides: JsonMap, log?: Log): JsonMap {
  const variables = copy(asMap(config.variables));
  for (const [name, override] of Object.entries(overrides)) {
    const declared = get(variables, name);
    if (declared === undefined) {
      log?.report({
        rule: 'undefined-variable',
        message: `the target sets the variable '${name}', which is not declared`,
        hint: didYouMeanKey(
          name,
          asMap(config.variables),
          'declare it under the top-level variables, or correct the name',
        ),
        mend: mendName('key', name, () => Object.keys(variables)),
        path: ['variables', name],
        origins: [originAt(overrides, name)].filter((origin) => !!origin),
      });
    } else if (isMap(override)) {
      const variable = copy(asMap(declared));
      if (override.default !== undefined || override.lookup !== undefined) {
        delete variable.default;
        delete variable.lookup;
      }
      for (const field of Object.keys(override)) if (override[field] !== null) carry(variable, field, override);
      put(variables, name, variable);
    }
  }
  return setIn(config, ['variables'], variables);
}

/** The fields of a target that go into the `bundle` section. */
export const BUNDLE_SETTINGS = ['mode', 'cluster_id', 'compute_id', 'git'];

/** Lays one entry of `targets` over the rest of a configuration. */
export function applyTarget(root: JsonMap, target: JsonMap, log?: Log): JsonMap {
  const sections = without(target, ['default', 'run_as', 'variables', ...BUNDLE_SETTINGS]);
  let config = merge(root, sections, ROOT, [], log);
  delete config.targets;
  if (target.run_as) carry(config, 'run_as', target);
  if (isMap(target.variables)) config = overrideVariables(config, target.variables, log);
  const intoBundle: JsonMap = {};
  for (const key of BUNDLE_SETTINGS) if (target[key]) carry(intoBundle, key, target);
  if (Object.keys(intoBundle).length)
    config.bundle = merge(asMap(config.bundle), intoBundle, childType(ROOT, 'bundle'));
  return config;
}

/** The configuration of one target of a document, before variables are resolved and keyed lists are folded. */
export function selectTarget(document: JsonMap, name: string, log?: Log): JsonMap {
  return applyTarget(document, asMap(getIn(document, ['targets', name])), log);
}

/** How the items of a list are matched up. */
export interface ListKey {
  readonly field: string;
  readonly of: (item: Json) => string;
  readonly sorted?: boolean;
}

const keyedBy = (field: string): ListKey => ({ field, of: (item) => String(get(item, field) ?? '') });

/** The lists whose items the CLI merges by key, by the name of the list's type. */
export const LIST_KEYS: Readonly<Record<string, ListKey | undefined>> = {
  '[]Task': { ...keyedBy('task_key'), sorted: true },
  '[]JobCluster': keyedBy('job_cluster_key'),
  '[]JobParameterDefinition': keyedBy('name'),
  '[]PipelineCluster': { field: 'label', of: (item) => String(get(item, 'label') ?? 'default').toLowerCase() },
  '[]AppResource': keyedBy('name'),
  '[]PrivilegeAssignment': keyedBy('principal'),
};

function foldList(list: Json[], type: Type, key: ListKey, path: Path, log?: Log): Json[] {
  const items = new Map<string, JsonMap>();
  const positions = new Map<string, number>();
  for (const item of list) {
    if (!isMap(item)) return list; // A reference that is not known yet.
    // Items without a key stay apart, so that each is reported as it was written.
    const name = key.of(item) || `\0${items.size}`;
    const earlier = items.get(name);
    const position = positions.get(name) ?? positions.size;
    positions.set(name, position);
    const step = key.field === 'task_key' ? name : position;
    if (!earlier || type.name === '[]AppResource') items.set(name, item);
    else items.set(name, merge(earlier, item, childType(type, 0), [...path, step], log));
  }
  const names = key.sorted ? [...items.keys()].sort(compareText) : [...items.keys()];
  const folded = names.map((name) => {
    const item = items.get(name) as JsonMap;
    if (Array.isArray(item.privileges)) return setIn(item, ['privileges'], [...new Set(item.privileges)]);
    return key.field === 'label' && item.label !== name && !name.includes('${') ? setIn(item, ['label'], name) : item;
  });
  return folded.length === list.length && folded.every((item, i) => item === list[i])
    ? list
    : mark(folded, originOf(list));
}

/** A resource with the items of each keyed list merged by key, and tasks sorted. */
export function foldKeyedLists(resource: JsonMap, type: Type, path: Path, log?: Log): JsonMap {
  return mapChildren(resource, (value, field) => {
    const key = Array.isArray(value) ? LIST_KEYS[childType(type, field).name] : undefined;
    return key ? foldList(value as Json[], childType(type, field), key, [...path, field], log) : value;
  });
}

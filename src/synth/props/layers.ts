import type { IConstruct } from 'constructs';
import { equal, get, isMap, type Json, type JsonMap, put } from '../../base/json';
import { memo } from '../../base/memo';
import {
  carry,
  concat,
  copy,
  droppedKeys,
  mapChildren,
  mark,
  markAt,
  type Origin,
  originAt,
  originOf,
} from '../../model/origins';
import type { Step } from '../../model/stages';
import type { DeclaredNode, GivenProps } from '../tree/nodes';
import { FAILED, isAdding } from './brands';
import { type Conversion, convertProps, fail, type PropTable, placeOfGiven } from './convert';
import type { Evaluation } from './evaluation';

/** What defaults can be given for. */
export const DEFAULTED = ['job', 'task', 'trigger', 'cluster', 'pipeline'] as const;
type Defaulted = (typeof DEFAULTED)[number];

/** One call of `Defaults.add`. */
interface DefaultsEntry extends Partial<Readonly<Record<Defaulted, GivenProps>>> {
  readonly origin: Origin;
}

/** Props with the line that gave them. */
export interface PropLayer {
  readonly props: GivenProps;
  readonly origin: Origin;
}

const ENTRIES = Symbol.for('lakeflow-cdk.defaults');
/** Merged, these could name two identities, git revisions, images or places for logs. */
const REPLACED = ['run_as', 'git_source', 'docker_image', 'cluster_log_conf'];

/** The defaults set on one construct, latest first, after adding `added`. */
export function entriesOn(scope: IConstruct, added?: DefaultsEntry): readonly DefaultsEntry[] {
  const holder = scope as { [ENTRIES]?: readonly DefaultsEntry[] };
  if (added) holder[ENTRIES] = [added, ...(holder[ENTRIES] ?? [])];
  return holder[ENTRIES] ?? [];
}

/** The defaults that reach a construct, nearest first. */
export function defaultsFor(construct: IConstruct, kind: Defaulted): PropLayer[] {
  const layers: PropLayer[] = [];
  for (let scope: IConstruct | undefined = construct; scope; scope = scope.node.scope) {
    for (const { [kind]: props, origin } of entriesOn(scope)) if (props) layers.push({ props, origin });
  }
  return layers;
}

/** A construct's own props as a layer. */
export const ownLayer = ({ _props, _origin }: DeclaredNode): PropLayer => ({ props: _props, origin: _origin });

/** A hand-written prop: its value in this target, what was given, and where. */
export interface PropSetting extends Conversion {
  readonly value: unknown;
  readonly given: unknown;
}

/** A hand-written prop in the nearest layer that sets it in this target. `null` ends the search. */
function nearestSetting(layers: readonly PropLayer[], prop: string, evaluation: Evaluation): PropSetting | undefined {
  for (const { props, origin } of layers) {
    const given = props[prop];
    const value = evaluation.unwrap(given, origin);
    if (value === null || typeof value === 'symbol') break;
    if (value !== undefined) return { value, given, origin, evaluation };
  }
  return undefined;
}

/** The first of some values of `field` after the items of those that it adds to. They are nearest first. */
function sumOf([own, ...farther]: readonly Json[], field: string, evaluation: Evaluation): Json {
  const below = isAdding(own) && farther.length ? sumOf(farther, field, evaluation) : null;
  if (!Array.isArray(own) || below === null) return own;
  if (Array.isArray(below)) {
    const added = mapChildren(own, (item) => (below.some((one) => equal(one, item)) ? undefined : item));
    const origin = originOf(own);
    return mark(concat(below, added), origin && { ...origin, adds: true });
  }
  evaluation.report(
    'conflicting-fields',
    originOf(own) ?? evaluation.shared.bundle._origin,
    (spell) => `Defaults.plus() cannot add to the default of ${spell(field)}, which is a reference`,
    'write the default as a list, whose items can be variables',
  );
  return own;
}

/** `maps`, nearest first, as one: mappings merge, a list may add, anything else replaces, and null clears. */
export function combine(maps: readonly JsonMap[], evaluation: Evaluation, skipped: readonly string[] = []): JsonMap {
  const result = mark<JsonMap>({}, originOf(maps[0]));
  for (const key of new Set(maps.flatMap((map) => Object.keys(map)))) {
    const holders = maps.filter((map, index) => get(map, key) !== undefined && !(index > 0 && skipped.includes(key)));
    const value = holders[0]?.[key];
    // A task's cluster has defaults of its own, for which it keeps its nulls.
    if (isMap(value) && key !== 'new_cluster') {
      const end = REPLACED.includes(key) ? 1 : holders.findIndex((map) => !isMap(map[key]));
      const merged = holders.slice(0, end < 0 ? undefined : end).map((map) => map[key] as JsonMap);
      put(result, key, combine(merged, evaluation));
    } else if (isAdding(value)) {
      const lists = holders.map((map) => map[key]);
      put(result, key, sumOf(lists, key, evaluation));
    } else if (value !== undefined && value !== null) {
      carry(result, key, holders[0]);
      if (holders[0] !== maps[0] && !Array.isArray(value))
        markAt(result, key, originAt(holders[0], key) ?? originOf(holders[0]));
    }
  }
  for (const key of droppedKeys(maps[0])) markAt(result, key, originAt(maps[0], key));
  return result;
}

/** The same defaults come to other fields for each kind of trigger. */
const keyFor = memo((_table: PropTable) => memo((_props: object) => ({})));

/** One layer of defaults as fields of the model, with its nulls. */
export function convertDefaults({ props, origin }: PropLayer, table: PropTable, evaluation: Evaluation): JsonMap {
  return evaluation.once(keyFor(table)(props), () =>
    convertProps(props, table, { evaluation, origin, keepNull: true, keepNullInClusters: true }),
  );
}

/** The props of a construct that takes defaults. */
export interface DefaultedTable extends PropTable {
  readonly kind: Defaulted;
  readonly defaults: PropTable;
}

/** The `props` of `owner` over its defaults, as a new object of the model. `skipped` fields take no default. */
export function withDefaults(
  owner: DeclaredNode,
  props: object,
  table: DefaultedTable,
  evaluation: Evaluation,
  skipped?: (own: JsonMap) => readonly string[],
): JsonMap {
  const defaults = defaultsFor(owner, table.kind);
  const place = { evaluation, origin: owner._origin, keepNull: defaults.length > 0, keepNullInClusters: true };
  const own = convertProps(props, table, place);
  const inherited = defaults.map((layer) => convertDefaults(layer, table.defaults, evaluation));
  const result = defaults.length ? combine([own, ...inherited], evaluation, skipped?.(own)) : own;
  for (let first = defaults.length - 1; evaluation.history && first >= 0; first--) {
    const soFar = combine([mark({}, defaults[first].origin), ...inherited.slice(first)], evaluation, skipped?.(own));
    evaluation.history.record(owner, { layer: 'defaults' }, soFar);
  }
  evaluation.history?.record(owner, { layer: 'prop' }, result);
  return result;
}

/** The step in which a hand-written prop of `owner` takes effect, be it the owner's or a default. */
function stepOf(owner: DeclaredNode, setting: PropSetting): Step {
  const isOwn = owner.node.scopes.some((scope) => (scope as DeclaredNode)._origin === setting.origin);
  return { layer: isOwn ? 'prop' : 'defaults', origin: placeOfGiven(setting.given, setting).origin };
}

/** Gives effect to a hand-written prop by the nearest layer that sets it. `apply` changes a definition in place. */
export function applyNearest<T>(
  { owner, prop, layers }: { owner: DeclaredNode; prop: string; layers: readonly PropLayer[] },
  definition: JsonMap,
  evaluation: Evaluation,
  apply: (setting: PropSetting, definition: JsonMap) => T | typeof FAILED,
): T | undefined {
  const applyFrom = (first: number, changed: JsonMap): T | undefined => {
    const setting = nearestSetting(layers.slice(first), prop, evaluation);
    const outcome = setting && apply(setting, changed);
    if (!setting || outcome === FAILED) return undefined;
    evaluation.history?.record(owner, stepOf(owner, setting), changed);
    return outcome;
  };
  // Only for `explain`, each default that loses is tried on a copy.
  for (let first = layers.length - 1; evaluation.history && first > 0; first--) applyFrom(first, copy(definition));
  const outcome = applyFrom(0, definition);
  evaluation.history?.record(owner, { layer: 'prop' }, definition);
  return outcome;
}

/** A hand-written prop of a job, which a default may give. */
export function jobSetting(job: DeclaredNode, prop: string, evaluation: Evaluation): PropSetting | undefined {
  return nearestSetting([ownLayer(job), ...defaultsFor(job, 'job')], prop, evaluation);
}

/** The same for a prop that is true or false. Anything else is reported. */
export function jobSwitch(job: DeclaredNode, prop: string, evaluation: Evaluation): PropSetting | undefined {
  const setting = jobSetting(job, prop, evaluation);
  if (!setting || typeof setting.value === 'boolean') return setting;
  fail(setting, `\`${prop}\` must be true or false`, 'vary it with perTarget(); a variable is known too late');
  return undefined;
}

import type { IConstruct } from 'constructs';
import { get, isMap, type JsonMap, put } from '../../base/json';
import { memo } from '../../base/memo';
import { carry, copy, droppedKeys, mark, markAt, type Origin, originAt, originOf } from '../../model/origins';
import type { Step } from '../../model/stages';
import type { DeclaredNode, GivenProps } from '../tree/nodes';
import { FAILED } from './brands';
import { type Conversion, convertProps, fail, type PropTable, placeOfGiven } from './convert';
import type { Evaluation } from './evaluation';

/** What defaults can be given for. */
export const DEFAULTED = ['job', 'task', 'trigger', 'pipeline'] as const;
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
/** Merged, these could name two identities or two git revisions. */
const REPLACED = ['run_as', 'git_source'];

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

/** `maps`, nearest first, as one: mappings merge, anything else replaces, and null clears. */
function combine(maps: readonly JsonMap[], skipped: readonly string[] = []): JsonMap {
  const result = mark<JsonMap>({}, originOf(maps[0]));
  for (const key of new Set(maps.flatMap((map) => Object.keys(map)))) {
    const holders = maps.filter((map, index) => get(map, key) !== undefined && !(index > 0 && skipped.includes(key)));
    const value = holders[0]?.[key];
    if (isMap(value)) {
      const end = REPLACED.includes(key) ? 1 : holders.findIndex((map) => !isMap(map[key]));
      put(result, key, combine(holders.slice(0, end < 0 ? undefined : end).map((map) => map[key] as JsonMap)));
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
  const own = convertProps(props, table, { evaluation, origin: owner._origin, keepNull: defaults.length > 0 });
  const inherited = defaults.map(({ props: given, origin }) =>
    evaluation.once(keyFor(table.defaults)(given), () =>
      convertProps(given, table.defaults, { evaluation, origin, keepNull: true }),
    ),
  );
  const result = defaults.length ? combine([own, ...inherited], skipped?.(own)) : own;
  for (let first = defaults.length - 1; evaluation.history && first >= 0; first--) {
    const soFar = combine([mark({}, defaults[first].origin), ...inherited.slice(first)], skipped?.(own));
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

import type { IConstruct } from 'constructs';
import { get, isMap, type JsonMap, put } from '../../base/json';
import { memo } from '../../base/memo';
import type { Declaration } from '../../constructs/core/declaration';
import type { Job } from '../../constructs/jobs/job';
import { carry, droppedKeys, mark, markAt, type Origin, originAt, originOf } from '../../model/origins';
import type { Step } from '../../model/stages';
import { convertProps, type PropTable } from './convert';
import { type Evaluation, originOfGiven } from './evaluation';

/** What defaults can be given for. */
export const DEFAULTED = ['job', 'task', 'trigger', 'pipeline'] as const;
type Defaulted = (typeof DEFAULTED)[number];

/** One call of `Defaults.add`. */
export interface DefaultsEntry extends Partial<Readonly<Record<Defaulted, object>>> {
  readonly origin: Origin;
}

/** Props with the line that gave them. */
export interface Layer {
  readonly props: object;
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
export function defaultsFor(construct: IConstruct, kind: Defaulted): Layer[] {
  const layers: Layer[] = [];
  for (let scope: IConstruct | undefined = construct; scope; scope = scope.node.scope) {
    for (const { [kind]: props, origin } of entriesOn(scope)) if (props) layers.push({ props, origin });
  }
  return layers;
}

/** The value of a hand-written prop in the nearest layer that sets it in this target. `null` ends the search. */
export function nearestValue(
  layers: readonly Layer[],
  prop: string,
  evaluation: Evaluation,
): { value: unknown; given: unknown; origin: Origin } | undefined {
  for (const { props, origin } of layers) {
    const given = (props as Record<string, unknown>)[prop];
    const value = evaluation.unwrap(given, origin);
    if (value !== undefined) return value === null || typeof value === 'symbol' ? undefined : { value, given, origin };
  }
  return undefined;
}

/** The layers as they would be without the nearest few, from the farthest alone. `explain` shows what each would give. */
export function beatenLayers(layers: readonly Layer[]): (readonly Layer[])[] {
  return layers
    .map((_, index) => layers.slice(index))
    .slice(1)
    .reverse();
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

/** A construct's own props, and how they are converted. */
interface OwnProps {
  readonly owner: Declaration;
  readonly props: object;
  readonly table: PropTable;
}

/** A construct's own props over its defaults, as a new object of the model. `skipped` fields take no default. */
export function withDefaults(
  { owner, props, table }: OwnProps,
  defaults: readonly Layer[],
  defaultsTable: PropTable,
  evaluation: Evaluation,
  skipped?: (own: JsonMap) => readonly string[],
): JsonMap {
  const own = convertProps(props, table, { evaluation, origin: owner._origin, keepNull: defaults.length > 0 });
  const inherited = defaults.map(({ props: given, origin }) =>
    evaluation.once(keyFor(defaultsTable)(given), () =>
      convertProps(given, defaultsTable, { evaluation, origin, keepNull: true }),
    ),
  );
  const result = defaults.length ? combine([own, ...inherited], skipped?.(own)) : own;
  for (let nearest = defaults.length - 1; evaluation.history && nearest >= 0; nearest--) {
    const soFar = combine([mark({}, defaults[nearest].origin), ...inherited.slice(nearest)], skipped?.(own));
    evaluation.history.record(owner, { layer: 'defaults' }, soFar);
  }
  evaluation.history?.record(owner, { layer: 'prop' }, result);
  return result;
}

/** The step in which a hand-written prop of `owner` takes effect, be it the owner's or a default. */
export function stepOf(owner: Declaration, setting: { given: unknown; origin: Origin }, evaluation: Evaluation): Step {
  const isOwn = owner.node.scopes.some((scope) => (scope as Declaration)._origin === setting.origin);
  return { layer: isOwn ? 'prop' : 'defaults', origin: originOfGiven(setting.given, setting.origin, evaluation) };
}

/** The value of a hand-written prop of a job, which a default may give. */
export function jobSetting(job: Job, prop: string, evaluation: Evaluation): ReturnType<typeof nearestValue> {
  return nearestValue([{ props: job._props, origin: job._origin }, ...defaultsFor(job, 'job')], prop, evaluation);
}

/** The same for a prop that is true or false. Anything else is reported. */
export function jobSwitch(
  job: Job,
  prop: string,
  evaluation: Evaluation,
): { value: boolean; origin: Origin } | undefined {
  const { value, origin } = jobSetting(job, prop, evaluation) ?? {};
  if (!origin) return undefined;
  if (typeof value === 'boolean') return { value, origin };
  evaluation.report(
    'wrong-type',
    origin,
    `\`${prop}\` must be true or false`,
    'vary it with perTarget(); a variable is known too late',
  );
  return undefined;
}

import { asMap, equal, get, getIn, isContainer, isMap, type Json, type JsonMap, put } from '../../base/json';
import { childType, ROOT, type Type } from '../../schema/types';
import { SINGLE_FORMS } from '../jobs';
import { carry, mark, originAt, originOf, setIn, without } from '../origins';
import { LIST_KEYS, type ListKey } from '../resolve/merge';

/** The whole configuration of one target. */
export interface TargetConfig {
  readonly name: string;
  /** What can only be said in the target's own section: `mode` and `default`. */
  readonly header: JsonMap;
  readonly config: JsonMap;
}

/** A value divided into what the base holds and what each target adds. */
interface Split {
  readonly base?: Json;
  readonly overlays: readonly (Json | undefined)[];
}

/** Types that only make sense whole. Half a trigger or an identity in the base would mislead whoever reads it. */
const WHOLE = new Set([
  'CronSchedule',
  'TriggerSettings',
  'Continuous',
  'ClusterSpec',
  'JobRunAs',
  'RunAs',
  'AlertV2RunAs',
  'Lookup',
]);

/** The sections that a target cannot change. */
const ROOT_ONLY: readonly (readonly string[])[] = [
  ['include'],
  ['scripts'],
  ['experimental'],
  ['python'],
  ['bundle', 'name'],
  ['bundle', 'databricks_cli_version'],
];

/** Whether `holder[key]` is an `UNPAUSED` that its target asked for. */
function askedToRun(holder: Json | undefined, key: string): boolean {
  return get(holder, key) === 'UNPAUSED' && originAt(holder, key)?.layer === 'target';
}

/** The required fields of `value`, for an overlay to repeat, or `undefined` if repeating them would append to a list. */
function skeleton(value: Json, type: Type): Json | undefined {
  if (!isContainer(value)) return value;
  if (Array.isArray(value) || WHOLE.has(type.name)) return undefined;
  const result: JsonMap = mark({}, originOf(value));
  for (const field of type.kind === 'object' ? type.required : []) {
    const child = field in value ? skeleton(value[field], childType(type, field)) : undefined;
    if (child === undefined) return undefined;
    result[field] = child;
  }
  return result;
}

/** Splits the configurations of all targets so that the CLI's merge gives each back. */
class Splitter {
  private readonly nothing: undefined[];
  /** Whether each target pauses triggers, by its mode or by a preset. */
  private readonly pauses: boolean[];

  constructor(private readonly targets: readonly TargetConfig[]) {
    this.nothing = targets.map(() => undefined);
    this.pauses = targets.map(
      ({ header, config }) =>
        header.mode === 'development' || (get(config.presets, 'trigger_pause_status') ?? 'UNPAUSED') !== 'UNPAUSED',
    );
  }

  /** Whether a value holds something that must be written inside its target even if all targets share it. */
  private pinned(value: Json | undefined, type: Type, index: number): boolean {
    if (!isContainer(value)) return false;
    switch (type.name) {
      case 'Root':
      case 'Resources':
      case '{}Job':
      case '{}Variable':
      case '[]TriggerConfiguration':
        return Object.entries(value).some(([key, child]) => this.pinned(child, childType(type, key), index));
      case 'Job':
        return (
          this.pauses[index] &&
          [...SINGLE_FORMS, 'triggers'].some((key) => this.pinned(get(value, key), childType(type, key), index))
        );
      case 'Variable':
        return this.pauses[index] && askedToRun(value, 'default');
      case 'Workspace':
        return this.targets[index].header.mode === 'production' && 'root_path' in value;
      default:
        return askedToRun(value, 'pause_status');
    }
  }

  split(values: readonly (Json | undefined)[], type: Type, pin = false): Split {
    const apart = { overlays: values };
    if (pin || values.includes(undefined)) return apart;
    const [first] = values;
    if (values.every((value, index) => equal(value, first) && !this.pinned(value, type, index))) {
      return { base: first, overlays: this.nothing };
    }
    if (values.every(isMap) && type.kind !== 'any' && !WHOLE.has(type.name))
      return this.splitMaps(values, type) ?? apart;
    const key = LIST_KEYS[type.name];
    // A later item of an app's `resources` replaces an earlier one, and grants belong in one place.
    if (!key || type.name === '[]AppResource' || type.name === '[]PrivilegeAssignment') return apart;
    if (
      !values.every(
        (list) => Array.isArray(list) && list.every(isMap) && new Set(list.map(key.of)).size === list.length,
      )
    )
      return apart;
    const lists = values as JsonMap[][];
    return key.sorted ? this.splitTasks(lists, childType(type, 0), key) : this.splitPrefix(lists);
  }

  private splitMaps(maps: readonly JsonMap[], type: Type): Split | undefined {
    const base: JsonMap = mark({}, originOf(maps[0]));
    const overlays: (JsonMap | undefined)[] = [...this.nothing];
    const place = (into: JsonMap, key: string, value: Json, from: JsonMap): void => {
      carry(into, key, from);
      put(into, key, value);
    };
    for (const key of new Set(maps.flatMap((map) => Object.keys(map)))) {
      const pinsValue = type.name === 'Workspace' ? key === 'root_path' : type.name === 'Variable' && key === 'default';
      const pin = pinsValue && maps.some((map, index) => this.pinned(map, type, index));
      const child = this.split(
        maps.map((map) => get(map, key)),
        childType(type, key),
        pin,
      );
      if (child.base !== undefined) place(base, key, child.base, maps[0]);
      child.overlays.forEach((value, index) => {
        if (value === undefined) return;
        overlays[index] ??= mark({}, originOf(maps[index]));
        place(overlays[index], key, value, maps[index]);
      });
    }
    // A variable must be declared in the base even if nothing else about it is shared.
    if (!Object.keys(base).length && type.name !== 'Variable') return undefined;
    for (const field of type.kind === 'object' ? type.required : []) {
      if (!(field in base)) return undefined;
      for (const overlay of overlays) {
        if (!overlay || field in overlay) continue;
        const repeated = skeleton(base[field], childType(type, field));
        if (repeated === undefined) return undefined;
        place(overlay, field, repeated, base);
      }
    }
    return { base, overlays };
  }

  private splitTasks(lists: readonly JsonMap[][], type: Type, key: ListKey): Split {
    const byKey = lists.map((list) => new Map(list.map((task) => [key.of(task), task])));
    const splits = new Map<string, Split>();
    for (const name of byKey[0].keys()) {
      const split = this.split(
        byKey.map((tasks) => tasks.get(name)),
        type,
      );
      // A key alone in the base says nothing, so such a task is left to the targets.
      if (split.base && (Object.keys(split.base).length > 1 || split.overlays === this.nothing))
        splits.set(name, split);
    }
    return this.fromParts(
      lists,
      [...splits.values()].map((split) => split.base as Json),
      lists.map((list, index) =>
        list.flatMap((task) => (splits.has(key.of(task)) ? (splits.get(key.of(task))?.overlays[index] ?? []) : [task])),
      ),
    );
  }

  private splitPrefix(lists: readonly JsonMap[][]): Split {
    const differs = lists[0].findIndex((item, position) => !lists.every((list) => equal(list[position], item)));
    const length = differs < 0 ? lists[0].length : differs;
    return this.fromParts(
      lists,
      lists[0].slice(0, length),
      lists.map((list) => list.slice(length)),
    );
  }

  private fromParts(lists: readonly JsonMap[][], base: Json[], overlays: Json[][]): Split {
    if (!base.length) return { overlays: lists };
    return {
      base: mark(base, originOf(lists[0])),
      overlays: overlays.map((items, index) => (items.length ? mark(items, originOf(lists[index])) : undefined)),
    };
  }
}

function agree(config: JsonMap, first: JsonMap, path: readonly string[]): JsonMap {
  return equal(getIn(config, path), getIn(first, path)) ? config : setIn(config, path, getIn(first, path));
}

/** An overlay as a section of `targets`, where two settings of `bundle` have a shorter spelling. */
function targetSection(header: JsonMap, overlay: JsonMap): JsonMap {
  const section = mark<JsonMap>({}, originOf(header));
  for (const source of [header, overlay]) for (const key of Object.keys(source)) carry(section, key, source);
  if (!isMap(overlay.bundle)) return section;
  const settings = overlay.bundle;
  const moved = ['cluster_id', 'git'].filter((key) => settings[key]);
  for (const key of moved) carry(section, key, settings);
  const rest = without(settings, moved);
  return setIn(section, ['bundle'], Object.keys(rest).some((key) => key !== 'name') ? rest : undefined);
}

/**
 * The document whose base holds what all targets share, such that the CLI's merge of the base with a target's overlay
 * equals that target's configuration. Every target must declare the same variables. What the CLI reads only once comes
 * from the first target; {@link rootOnlyConflict} tells if that loses anything.
 */
export function layOut(targets: readonly TargetConfig[]): JsonMap {
  const { base, overlays } = new Splitter(targets).split(
    targets.map(({ config }) => ROOT_ONLY.reduce((result, path) => agree(result, targets[0].config, path), config)),
    ROOT,
  );
  const sections: JsonMap = {};
  targets.forEach(({ name, header }, index) => void put(sections, name, targetSection(header, asMap(overlays[index]))));
  return setIn(asMap(base), ['targets'], sections);
}

/** The first setting that differs between targets although the CLI reads it only once. */
export function rootOnlyConflict(targets: readonly TargetConfig[]): readonly string[] | undefined {
  return ROOT_ONLY.find((path) =>
    targets.some(({ config }) => !equal(getIn(config, path), getIn(targets[0].config, path))),
  );
}

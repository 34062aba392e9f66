import { asMap, get, isContainer, isMap, type Json, type JsonMap, keysOf, type Path, put } from '../base/json';
import { memoLatest, sharedByCopies } from '../base/memo';
import { describeSite, type Site } from '../base/site';

/** Where a value of the model was written, and which layer gave it. */
export interface Origin {
  readonly site: Site;
  /** In an app, the place in its tree. Unset for YAML. */
  readonly construct?: { readonly node: { readonly path: string } };
  /** Whether the value is shared by all targets, was asked for in one, or was filled in by a mode or preset. */
  readonly layer: 'base' | 'target' | 'preset';
  /** `site` is a call of `perTarget`. Only a synthesis for `explain` tells these apart. */
  readonly isChoice?: boolean;
  /** The list here has added its items to a default one. */
  readonly adds?: boolean;
}

/** The path in an app's tree at which a value was declared, such as `sales/orders/daily`. Unset for YAML. */
export function treePathOf(origin: Origin | undefined): string | undefined {
  return origin?.construct?.node.path;
}

/** Whether a value was written in an app, and not in YAML. */
export function isFromApp(origin: Origin | undefined): boolean {
  return origin?.construct !== undefined;
}

/** One without `children` may be shared by many containers. */
interface OriginEntry {
  readonly origin?: Origin;
  /** The origins of scalars, of dropped values, and of references that a container has replaced. */
  readonly children?: Map<string | number, Origin>;
}

type Container = Json[] | JsonMap;

/** Returns its argument, so that a subclass puts its private field on an existing object. */
class Host {
  constructor(host: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is the purpose of this class
    return host;
  }
}

/** Works as a WeakMap from containers to entries, and is as invisible, but costs the garbage collector far less. */
class Entries extends Host {
  #entry?: OriginEntry;

  static get(container: object): OriginEntry | undefined {
    return #entry in container ? container.#entry : undefined;
  }

  static set(container: object, entry: OriginEntry): void {
    (#entry in container ? container : new Entries(container)).#entry = entry;
  }
}

// One table for the process, so that constructs from two installed copies of the library can share a bundle.
const table = sharedByCopies('origins', Entries);

/** The containers of one construct are marked one after another. */
const plainEntry = memoLatest((origin: Origin): OriginEntry => ({ origin, children: undefined }));

/** Records where a list or mapping came from. What it holds has the same origin, unless marked otherwise. */
export function mark<T extends object>(container: T, origin: Origin | undefined): T {
  if (!origin) return container;
  const children = table.get(container)?.children;
  table.set(container, children ? { origin, children } : plainEntry(origin));
  return container;
}

/** Records where the scalar at `key` came from. */
export function markAt(container: object, key: string | number, origin: Origin | undefined): void {
  const entry = table.get(container);
  if (!origin) entry?.children?.delete(key);
  else if (entry?.children) entry.children.set(key, origin);
  else table.set(container, { origin: entry?.origin, children: new Map().set(key, origin) });
}

export function originOf(container: unknown): Origin | undefined {
  return isContainer(container) ? table.get(container)?.origin : undefined;
}

/** The origin recorded for the child at `key`, whether it is a scalar, a container or was dropped. */
export function originAt(container: unknown, key: string | number): Origin | undefined {
  if (!isContainer(container)) return undefined;
  return originOf(get(container, key)) ?? table.get(container)?.children?.get(key);
}

/** The origins that a container keeps for its children, by their keys. */
export function childOrigins(container: object): ReadonlyMap<string | number, Origin> | undefined {
  return table.get(container)?.children;
}

/** The keys that have an origin and no value, because what was written there was dropped. */
export function droppedKeys(container: object): (string | number)[] {
  return [...(table.get(container)?.children?.keys() ?? [])].filter((key) => !Object.hasOwn(container, key));
}

/** The origins on the way to a place, outermost first. The last is the most exact. */
export function originsOnPath(root: unknown, path: Path): Origin[] {
  const origins: Origin[] = [];
  let value = root;
  for (let index = 0; isContainer(value); value = get(value, path[index++])) {
    const entry = table.get(value);
    if (entry?.origin) origins.push(entry.origin);
    if (index === path.length) break;
    const ofChild = entry?.children?.get(path[index]);
    if (ofChild) origins.push(ofChild);
  }
  return origins;
}

/** A shallow copy that keeps its origins. */
export function copy<T extends object>(container: T): T {
  const result = (Array.isArray(container) ? [...container] : { ...container }) as T;
  const entry = table.get(container);
  if (entry) table.set(result, entry.children ? { origin: entry.origin, children: new Map(entry.children) } : entry);
  return result;
}

/** A deep copy that keeps its origins. */
export function deepCopy<T>(value: T): T {
  if (!isContainer(value)) return value;
  const result = copy(value as Container);
  for (const key of keysOf(result)) put(result, key, deepCopy(get(result, key) as Json));
  return result as T;
}

/** Sets `target[key]` to `source[sourceKey]`, with its origin. */
export function carry(target: Container, key: string | number, source: Container, sourceKey = key): void {
  const value = get(source, sourceKey);
  if (value !== undefined) put(target, key, value);
  markAt(target, key, table.get(source)?.children?.get(sourceKey));
}

/** A copy of `container` with each child passed through `change`, or `container` itself if none changed. */
export function mapChildren<T extends Container>(
  container: T,
  change: (child: Json, key: string | number, edit: () => T) => Json | undefined,
): T {
  let result: T | undefined;
  let dropped = false;
  const edit = (): T => {
    result ??= copy(container);
    return result;
  };
  const keys = Array.isArray(container) ? undefined : Object.keys(container);
  for (let index = 0; index < (keys ?? (container as Json[])).length; index++) {
    const key = keys ? keys[index] : index;
    const child = (container as JsonMap)[key];
    const changed = change(child, key, edit);
    if (changed === undefined) dropped = delete (edit() as JsonMap)[key];
    else if (!Object.is(changed, child)) put(edit(), key, changed);
  }
  if (!dropped || !Array.isArray(result)) return result ?? container;
  // A dropped item has no index any more, so its origin is kept under a name that no item can have.
  const compact = concat(result);
  for (const index of droppedKeys(result)) markAt(compact, `item ${index}`, originAt(result, index));
  return compact as T;
}

/** `value` with each string that holds `needle` passed through `change`. What does not change is not copied. */
export function mapStrings<T extends Json>(value: T, needle: string, change: (text: string) => string): T {
  if (typeof value === 'string') return value.includes(needle) ? (change(value) as T) : value;
  return isContainer(value)
    ? (mapChildren(value as JsonMap, (child) => mapStrings(child, needle, change)) as T)
    : value;
}

/** The items of the lists in one list, with their origins and without holes. */
export function concat(...lists: Json[][]): Json[] {
  const result = mark<Json[]>([], originOf(lists[0]));
  for (const list of lists) list.forEach((_, index) => void carry(result, result.length, list, index));
  return result;
}

/** A copy of `root` with `value` at `path`, or without that place if `value` is `undefined`. */
export function setIn<T extends Container>(root: T, [key, ...rest]: Path, value: Json | undefined, origin?: Origin): T {
  const result = copy(root);
  const child = get(root, key);
  if (rest.length) {
    if (value === undefined && !isContainer(child)) return root;
    put(result, key, setIn(isContainer(child) ? child : mark({}, origin), rest, value, origin));
  } else if (value === undefined) {
    delete (result as JsonMap)[key];
    markAt(result, key, origin);
    if (Array.isArray(result)) return concat(result) as T;
  } else {
    put(result, key, value);
    if (origin) markAt(result, key, origin);
  }
  return result;
}

/** `jobs/orders.ts:14`, with the construct's path in front if there is one. */
export function describeOrigin(origin: Origin | undefined): string {
  if (!origin?.construct) return describeSite(origin?.site);
  return origin.site.file ? `${origin.construct.node.path} (${describeSite(origin.site)})` : origin.construct.node.path;
}

/** A mapping without some of its fields. Anything that is not a mapping gives an empty one. */
export function without(map: unknown, fields: readonly string[]): JsonMap {
  return mapChildren(asMap(map), (value, key) => (fields.includes(key as string) ? undefined : value));
}

/** Applies `change` to each resource of a `resources` section. */
export function mapResources(
  resources: JsonMap,
  change: (resource: JsonMap, kind: string, key: string) => Json,
): JsonMap {
  return mapChildren(resources, (entries, kind) =>
    isMap(entries) && Object.keys(entries).length
      ? mapChildren(entries, (resource, key) =>
          isMap(resource) ? change(resource, kind as string, key as string) : undefined,
        )
      : undefined,
  );
}

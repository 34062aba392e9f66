import { memo } from './memo';

/** The model is plain data. Integers past 2^53 are `bigint`s, so that ids stay exact. */
export type Json = string | number | bigint | boolean | null | Json[] | JsonMap;

/** A mapping of the model. */
export interface JsonMap {
  [key: string]: Json;
}

/** A place in the model. */
export type Path = readonly (string | number)[];

export function isContainer(value: unknown): value is Json[] | JsonMap {
  return typeof value === 'object' && value !== null;
}

export function isMap(value: unknown): value is JsonMap {
  return isContainer(value) && !Array.isArray(value);
}

/** `value` if it is a mapping, and otherwise an empty one. */
export function asMap(value: unknown): JsonMap {
  return isMap(value) ? value : {};
}

/** `value` if it is a list, and otherwise an empty one: a list may be missing, or a reference that is not known yet. */
export function asList<T>(value: readonly T[] | undefined): readonly T[] {
  return Array.isArray(value) ? value : [];
}

/** The items of a list as text. One that is a list or a mapping is empty. */
export function asTexts(value: unknown): string[] {
  return Array.isArray(value) ? value.map((item) => (isContainer(item) ? '' : String(item))) : [];
}

/** The entries of a map, or none where it is missing or a reference. */
export function entriesOf<T>(value: Readonly<Record<string, T>> | undefined): [string, T][] {
  return isMap(value) ? Object.entries<T>(value) : [];
}

/** An own entry, so that a user's key such as `constructor` finds nothing inherited. */
export function get(container: unknown, key: string | number): Json | undefined {
  return isContainer(container) && Object.hasOwn(container, key) ? (container as JsonMap)[key] : undefined;
}

export function getIn(value: unknown, path: Path): Json | undefined {
  let found = value as Json | undefined;
  for (let index = 0; index < path.length; index++) found = get(found, path[index]);
  return found;
}

function UserMap(): void {}
UserMap.prototype = Object.prototype;

/**
 * `{}`, for keys that a user chose. V8 remembers about 1,500 first keys of objects that start as `{}`. Past that, each
 * new kind of object is several times as slow, in the YAML library too. These have a list of their own.
 */
export function emptyMap(): JsonMap {
  return Reflect.construct(UserMap, []);
}

/** Sets an own entry, even one named `__proto__`. */
export function put(container: Json[] | JsonMap, key: string | number, value: Json): void {
  if (key === '__proto__') {
    Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    (container as JsonMap)[key] = value;
  }
}

/** The keys of a mapping, or the indexes of a list. */
export function keysOf(container: Json[] | JsonMap): (string | number)[] {
  return Array.isArray(container) ? container.map((_, index) => index) : Object.keys(container);
}

/** Deep equality, in which the order of a mapping's keys does not count. */
export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!equal(a[index], b[index])) return false;
    return true;
  }
  if (!isMap(a) || !isMap(b)) return false;
  for (const key in a) if (!equal(a[key], get(b, key))) return false;
  return Object.keys(a).length === Object.keys(b).length;
}

/** Whether `${` or `{{` may be in a resource or a list of tasks. Rules and targets share these, so each is searched once. */
export const hasBraces = memo((value: object): boolean => holdsText(value, '{'));

/** Whether any string below `value` holds `needle`. It allocates nothing, so it is a cheap test before a walk that does. */
export function holdsText(value: unknown, needle: string, isTasks = false): boolean {
  if (typeof value === 'string') return value.includes(needle);
  if (!isContainer(value)) return false;
  if (Array.isArray(value)) {
    if (isTasks && needle.includes('{') && !hasBraces(value)) return false;
    for (const item of value) if (holdsText(item, needle)) return true;
  } else {
    for (const key in value) if (holdsText(value[key], needle, key === 'tasks')) return true;
  }
  return false;
}

/** Calls `visit` for each string below `value` that holds `needle`. `path` is reused, so copy it to keep it. */
export function eachString(
  value: unknown,
  needle: string,
  visit: (text: string, path: Path) => void,
  path: (string | number)[] = [],
): void {
  if (typeof value === 'string') {
    if (value.includes(needle)) visit(value, path);
  } else if (isContainer(value) && holdsText(value, needle, path.at(-1) === 'tasks')) {
    for (const key of keysOf(value)) {
      path.push(key);
      eachString((value as JsonMap)[key], needle, visit, path);
      path.pop();
    }
  }
}

/** Orders strings as the CLI does, by their UTF-8 bytes, and the same in every locale. */
export function compareText(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index))
      return (a.codePointAt(index) as number) - (b.codePointAt(index) as number);
  }
  return a.length - b.length;
}

/** `resources.jobs.orders.tasks[0]`. */
export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

/** An integer as the model holds it. */
export function integer(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** JSON text in which a `bigint` is an exact number. */
export function toJsonText(value: unknown, indent = 2): string {
  const tag = `bigint:${Math.random()}:`;
  const text = JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? tag + item : item), indent);
  return text.replace(/"(bigint:[\d.e-]+:)(-?\d+)"/g, (whole, found, digits) => (found === tag ? digits : whole));
}

/** The items of each group, in order of first appearance. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** The same where an item belongs to any number of groups. */
export function groupByEach<T, K>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) for (const key of keysOf(item)) addTo(groups, key, item);
  return groups;
}

/** Adds an item to its group. */
export function addTo<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** JSON with sorted keys, which is the same text for equal values. */
export function fingerprint(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint)}]`;
  if (!isMap(value)) return toJsonText(value ?? null, 0);
  const keys = Object.keys(value).sort(compareText);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${fingerprint(value[key])}`)}}`;
}

/** A deep copy of plain data. */
export function plainCopy<T>(value: T): T {
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return value.map(plainCopy) as T;
  const result = emptyMap();
  for (const key of Object.keys(value)) put(result, key, plainCopy((value as JsonMap)[key]));
  return result as T;
}

/** The mapping in JSON text, or nothing if that is not what it holds. */
export function jsonMapIn(text: string | undefined): JsonMap | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The items without those that are the same as an earlier one, as JSON. */
export function withoutRepeats<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

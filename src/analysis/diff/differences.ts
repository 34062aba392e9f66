import { equal, get, isMap, type Json, toJsonText } from '../../base/json';

/** One place at which two values differ. A side that lacks the place is unset. */
export interface Difference {
  readonly path: readonly string[];
  readonly before?: Json;
  readonly after?: Json;
}

/** The lists whose items are matched by a key, and whose order does not count. */
const KEYS: Readonly<Record<string, string | undefined>> = {
  tasks: 'task_key',
  depends_on: 'task_key',
  job_clusters: 'job_cluster_key',
  environments: 'environment_key',
  parameters: 'name',
};

/** A list as a mapping by key, if every item has its own. */
function byKey(value: Json | undefined, field: string | undefined): Json | undefined {
  if (!field || !Array.isArray(value)) return value;
  const entries = value.map((item) => [get(item, field), item] as const);
  const keys = new Set(entries.map(([key]) => key));
  return keys.size === value.length && entries.every(([key]) => typeof key === 'string')
    ? Object.fromEntries(entries)
    : value;
}

/** Every place at which two values differ. */
export function differences(
  before: Json | undefined,
  after: Json | undefined,
  path: readonly string[] = [],
): Difference[] {
  if (equal(before, after)) return [];
  const name = path.at(-1) ?? '';
  const field = Object.hasOwn(KEYS, name) ? KEYS[name] : undefined;
  const [a, b] = [byKey(before, field), byKey(after, field)];
  // A mapping that appears is told field by field, unless it is an item of a list, or empty.
  const opens = (value: Json | undefined): boolean =>
    isMap(value) && Object.keys(value).length > 0 && !Object.hasOwn(KEYS, path.at(-2) ?? '');
  if (!(isMap(a) && isMap(b)) && !(a === undefined && opens(b)) && !(b === undefined && opens(a)))
    return [{ path, before, after }];
  const keys = new Set([...Object.keys(a ?? {}), ...Object.keys(b ?? {})]);
  return [...keys].flatMap((key) => differences(get(a, key), get(b, key), [...path, key]));
}

const SHOWN = 160;

/** A value for a sentence, cut short if it is long. */
export function show(value: Json | undefined): string {
  const text = typeof value === 'string' ? `'${value}'` : toJsonText(value, 0);
  return text.length > SHOWN ? `${text.slice(0, SHOWN - 3)}...` : text;
}

/** A difference as what follows a subject: `now has timeout_seconds 60, was 30`. */
export function describeDifference({ path, before, after }: Difference): string {
  const [list, key, ...rest] = path;
  if (list === 'tasks' && key !== undefined) {
    if (!rest.length) return `${before === undefined ? 'gains' : 'loses'} the task ${key}`;
    if (rest[0] === 'depends_on' && rest.length === 2)
      return `${before === undefined ? 'now runs' : 'no longer runs'} ${key} after ${rest[1]}`;
  }
  const place = list === 'tasks' && rest.length ? `${rest.join('.')} in the task ${key}` : path.join('.');
  if (after === undefined) return `no longer has ${place}, was ${show(before)}`;
  if (before === undefined) return `now has ${place}: ${show(after)}`;
  if (Array.isArray(before) && Array.isArray(after)) {
    const only = (list: Json[], other: Json[]): string =>
      list
        .filter((item) => !other.some((one) => equal(one, item)))
        .map(show)
        .join(', ');
    const changes = [
      only(after, before) && `gains ${only(after, before)}`,
      only(before, after) && `loses ${only(before, after)}`,
    ].filter(Boolean);
    if (changes.length) return `${changes.join(' and ')} in ${place}`;
    if (before.length === after.length) return `has ${place} in another order`;
  }
  // Two long texts are shown from shortly before the place where they part.
  const [was, now] = [before, after].map((value) => (typeof value === 'string' ? value : ''));
  const common =
    Math.max(was.length, now.length) > SHOWN ? [...was].findIndex((_, index) => was[index] !== now[index]) : 0;
  const start = Math.max(0, (common < 0 ? was.length : common) - 20);
  const [a, b] = start ? [was, now].map((text) => `...${text.slice(start)}`) : [before, after];
  return `now has ${place}: ${show(b)}, was ${show(a)}`;
}

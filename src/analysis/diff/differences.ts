import { equal, fingerprint, get, groupBy, isMap, type Json, toJsonText } from '../../base/json';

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

/** The fields of an item that say who or what it is. */
const NAMING = ['user_name', 'group_name', 'service_principal_name', 'principal'];

/** An item of a list in words: `group_name 'admins' (level 'CAN_VIEW')`, or `pypi.package 'rich'`. */
function showItem(item: Json): string {
  const parts = differences(undefined, item).filter(({ path }) => path.length);
  if (!parts.length) return show(item);
  const [first, ...others] = parts
    .toSorted((a, b) => Number(NAMING.includes(b.path[0])) - Number(NAMING.includes(a.path[0])))
    .map(({ path, after }) => `${path.join('.')} ${show(after)}`);
  return others.length ? `${first} (${others.join(', ')})` : first;
}

/** The items that one list has more often than another. */
function surplus(list: readonly Json[], other: readonly Json[]): Json[] {
  const unmatched = groupBy(other, fingerprint);
  return list.filter((item) => unmatched.get(fingerprint(item))?.pop() === undefined);
}

function describeList(before: readonly Json[], after: readonly Json[], place: string): string {
  const [gained, lost] = [surplus(after, before), surplus(before, after)].map((items) =>
    items.map(showItem).join(', '),
  );
  const changes = [gained && `gains ${gained}`, lost && `loses ${lost}`].filter(Boolean);
  return changes.length ? `${changes.join(' and ')} in ${place}` : `has ${place} in another order`;
}

/**
 * A difference as what follows a subject: `now has timeout_seconds 60, was 30`.
 *
 * @param tasks - The words for the tasks that have it, where that is more than the one in its path.
 */
export function describeDifference({ path, before, after }: Difference, tasks?: string): string {
  const [list, key, ...rest] = path;
  if (list === 'tasks' && key !== undefined) {
    if (!rest.length) return `${before === undefined ? 'gains' : 'loses'} the task ${key}`;
    if (rest[0] === 'depends_on' && rest.length === 2)
      return `${before === undefined ? 'now runs' : 'no longer runs'} ${tasks ?? key} after ${rest[1]}`;
  }
  const place = list === 'tasks' && rest.length ? `${rest.join('.')} in ${tasks ?? `the task ${key}`}` : path.join('.');
  const [earlier, later] = [before ?? [], after ?? []];
  if (Array.isArray(earlier) && Array.isArray(later) && earlier.length + later.length > 0)
    return describeList(earlier, later, place);
  if (after === undefined) return `no longer has ${place}, was ${show(before)}`;
  if (before === undefined) return `now has ${place}: ${show(after)}`;
  // Two long texts are shown from shortly before the place where they part.
  const [was, now] = [before, after].map((value) => (typeof value === 'string' ? value : ''));
  const common =
    Math.max(was.length, now.length) > SHOWN ? [...was].findIndex((_, index) => was[index] !== now[index]) : 0;
  const start = Math.max(0, (common < 0 ? was.length : common) - 20);
  const [a, b] = start ? [was, now].map((text) => `...${text.slice(start)}`) : [before, after];
  return `now has ${place}: ${show(b)}, was ${show(a)}`;
}

import { UsageError } from '../../base/errors';
import { entriesOf, formatPath, get, isContainer, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { likeliest } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { originOf, treePathOf } from '../../model/origins';
import { isKnownText, pureReference } from '../../model/references';
import { itemKey } from '../../model/stages';
import { nameInApp } from '../../schema/names';
import { ANY, childType, type Type } from '../../schema/types';

/** The steps of a path as it is typed, in which a key may hold dots. */
export function splitPath(text: string): string[] {
  return text.replace(/\[(\d+)\]/g, '.$1').split('.');
}

/** How a path names an item of a list: by its key if no other item has that, and otherwise by its index. */
export function itemSteps(list: readonly Json[]): (string | number)[] {
  const keys = list.map(itemKey);
  return new Set(keys).size === keys.length ? keys.map((key, index) => key ?? index) : [...keys.keys()];
}

/** The children of a value by the steps that lead to them. A field that is not set counts too. */
function childrenOf(value: Json | undefined, type: Type): Map<string | number, Json | undefined> {
  if (Array.isArray(value)) return new Map(itemSteps(value).map((step, index) => [step, value[index]]));
  const fields = type.kind === 'object' ? [...type.fields.keys()].map((name) => [name, undefined] as const) : [];
  return new Map([...fields, ...entriesOf<Json>(isMap(value) ? value : undefined)]);
}

/** The child that the first few steps name, with how many they are. */
function childAt(
  value: Json | undefined,
  names: Path,
  steps: readonly string[],
): [string | number, number] | undefined {
  for (let count = steps.length; count > 0; count--) {
    const name = steps.slice(0, count).join('.');
    if (names.includes(name)) return [name, count];
  }
  const isIndex = Array.isArray(value) && /^\d+$/.test(steps[0]) && Number(steps[0]) < value.length;
  return isIndex ? [names[Number(steps[0])], 1] : undefined;
}

/** The field or key that a word is a slip of, or that an app calls by it. */
function meantBy(word: string, names: Path): string | undefined {
  const texts = names.filter((name) => typeof name === 'string');
  return texts.find((name) => nameInApp(name) === word) ?? likeliest(word, texts);
}

/** How far some steps lead, and the names that could have come next if they end early. */
interface Walk {
  readonly path: Path;
  readonly left: readonly string[];
  readonly choices: Path;
}

/** Follows steps through the model and then through its schema. `mends` takes a slip for the name that it is near to. */
function walk(root: JsonMap, rootType: Type, steps: readonly string[], mends: boolean): Walk {
  const path: (string | number)[] = [];
  let [value, type, left]: [Json | undefined, Type, readonly string[]] = [root, rootType, steps];
  while (left.length) {
    const children = childrenOf(value, type);
    const names = [...children.keys()];
    const meant = mends ? meantBy(left[0], names) : undefined;
    const [name, count]: [string | number | undefined, number] = childAt(value, names, left) ?? [meant, 1];
    if (name === undefined) {
      // A key of a free map, such as a tag, may be asked for although it is not there.
      const isFree = type.kind === 'map' && type.item.kind === 'string' && !meantBy(left.join('.'), names);
      const choices = names.filter((one) => children.get(one) !== undefined);
      return isFree && !pureReference(value)
        ? { path: [...path, left.join('.')], left: [], choices }
        : { path, left, choices };
    }
    path.push(name);
    [value, type, left] = [children.get(name), childType(type, name), left.slice(count)];
  }
  return { path, left, choices: [] };
}

/** Steps with a task's index in `document` replaced by its key, since the model has its tasks in another order. */
export function stepsByTaskKey(document: JsonMap, steps: readonly string[]): string[] {
  let value: Json | undefined = document;
  return steps.map((step, index) => {
    value = get(value, step);
    const key = steps[index - 1] === 'tasks' ? get(value, 'task_key') : undefined;
    return isKnownText(key) ? key : step;
  });
}

/** The place of the construct that has this path in an app's tree, as a diagnostic gives it. */
function placeOfConstruct(model: JsonMap, treePath: string): Path | undefined {
  const queue: [Json | undefined, Path][] = [[model.resources, ['resources']]];
  for (const [value, path] of queue) {
    if (isMap(value) && treePathOf(originOf(value)) === treePath) return path;
    for (const [step, child] of childrenOf(value, ANY)) if (isContainer(child)) queue.push([child, [...path, step]]);
  }
  return undefined;
}

/** Steps that start at a resource, or that are the path of a construct, as steps from the root. */
function fromRoot(model: JsonMap, steps: readonly string[]): string[] | undefined {
  const words = steps.flatMap((step) => step.split('/'));
  for (const [at, word] of words.entries()) {
    const [kind] = entriesOf<Json>(model.resources as JsonMap).find(([, section]) => get(section, word)) ?? [];
    if (!kind) continue;
    const rest = words.slice(at + 1);
    const tasks = get(get(get(model.resources, kind), word), 'tasks');
    const isTask = isContainer(tasks) && Object.values(tasks).some((task) => itemKey(task) === rest[0]);
    return ['resources', kind, word, ...(isTask ? ['tasks'] : []), ...rest];
  }
  return undefined;
}

/** The place in a model that some steps name, with list items by key. Throws, with a near path, if there is none. */
export function findPath(model: JsonMap, type: Type, steps: readonly string[], target: string): Path {
  const { path, left, choices } = walk(model, type, steps[0] === 'var' ? steps.with(0, 'variables') : steps, false);
  const found = left.length ? placeOfConstruct(model, steps.join('.')) : path;
  if (found) return found;
  const near = [steps, fromRoot(model, steps) ?? steps]
    .map((tried) => walk(model, type, tried, true))
    .find((one) => !one.left.length);
  const where = path.length ? formatPath(path) : 'the bundle';
  const otherwise = choices.length
    ? `it has ${listed(choices.map(String))}`
    : 'explain what is around it, to see what there is';
  throw new UsageError(
    `in the target ${quoted(target)}, ${where} has no ${quoted(left[0])}; ${near ? `did you mean ${formatPath(near.path)}?` : otherwise}`,
  );
}

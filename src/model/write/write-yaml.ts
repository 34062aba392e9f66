import { Document, type Node, Pair, Scalar, type ScalarTag, YAMLMap, YAMLSeq } from 'yaml';
import { stringifyString } from 'yaml/util';
import { compareText, getIn, isContainer, isMap, type Json, type JsonMap } from '../../base/json';
import { unicodeEscape } from '../../base/wording';
import { childType, isTaskKind, type ObjectType, ROOT, type Type } from '../../schema/types';
import { commentsAt, type Notes, type ResourceComments } from './note-comments';

const LEADING = (
  'bundle name task_key job_cluster_key environment_key label display_name mode description type default lookup ' +
  'pause_status depends_on run_if <task> include sync artifacts workspace variables presets schedule trigger triggers continuous'
).split(' ');
const TRAILING = 'job_clusters environments tasks task resources targets'.split(' ');

/** Text that every YAML reader takes for a string, outside flow collections. */
const PLAIN = /^(?:[\p{L}_/$]|\.\.?\/)(?:[\p{L}\p{N}_./$@{}[\]()*+=<>,;?!%&|~^'"`\\-]|[: ](?=[^\s#]))*$/u;
const KEYWORD = /^(?:true|false|null|yes|no|on|off|y|n)$/i;
/** What Go's reader refuses, or takes for a line break, unless it is escaped. */
const UNPRINTABLE = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;
/** What a literal block would not hold unchanged, or not through an editor that trims lines. */
const NOT_LITERAL = /^\s| \n| $|\n\n$|[^\P{Cc}\n]|\p{Cs}/u;

function isLiteral(text: unknown): boolean {
  return typeof text === 'string' && text.includes('\n') && !NOT_LITERAL.test(text) && text.search(UNPRINTABLE) < 0;
}

/** A scalar on one line. The library's own tags would leave strings bare that the CLI reads as numbers or dates. */
function inline(value: unknown): string {
  if (typeof value === 'number' && !Number.isFinite(value))
    return Number.isNaN(value) ? '.nan' : `${value < 0 ? '-' : ''}.inf`;
  if (typeof value !== 'string') return String(value);
  if (value.length < 10_000 && PLAIN.test(value) && !KEYWORD.test(value)) return value;
  if (value.includes('"') && /^[ -&(-~]*$/.test(value)) return `'${value}'`;
  return JSON.stringify(value).replace(UNPRINTABLE, unicodeEscape);
}

/** The place of a resource's nth scalar. Its number is written between two NULs, which no YAML holds. */
class Hole extends Scalar<number> {}

const scalarTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) => !isContainer(value),
  resolve: (text) => text,
  stringify(item, context, onComment, onChompKeep) {
    const { value } = item;
    if (item instanceof Hole) return `\0${value}\0`;
    if (context.implicitKey || !isLiteral(value)) return inline(value);
    const block = Object.assign(new Scalar(value), { type: Scalar.BLOCK_LITERAL });
    return stringifyString(block, context, onComment, onChompKeep);
  },
};

function rank(key: string, type: ObjectType): number {
  const isTask = type.name === 'Task';
  // On a task these two choose compute, and come after what it runs.
  const name = isTask && isTaskKind(key) ? '<task>' : key;
  const leading =
    isTask && (key === 'job_cluster_key' || key === 'environment_key') ? LEADING.length : LEADING.indexOf(name);
  if (leading >= 0) return leading;
  if (TRAILING.includes(key)) return 300 + TRAILING.indexOf(key);
  return type.required.includes(key) ? 100 : 200;
}

/** The keys of a mapping in the order in which they are written: names and keys first, long lists last. */
export function orderedKeys(map: JsonMap, type: Type): string[] {
  const keys = Object.keys(map);
  if (keys.length < 2 || type.name === '{}Target') return keys;
  if (type.kind !== 'object') return keys.sort(compareText);
  return keys.sort((a, b) => rank(a, type) - rank(b, type) || compareText(a, b));
}

type Context = Parameters<YAMLMap['toString']>[0];

/** A block mapping whose text is worked out when it is written, so that the nodes of a fleet never exist at once. */
class LateMap extends YAMLMap {
  override flow = false;

  constructor(private readonly write: (context: Context) => string) {
    super();
  }

  override toString(context: Context): string {
    return this.write(context);
  }
}

const mapOf = (items: Pair[]): YAMLMap => Object.assign(new YAMLMap(), { items });

const plainScalar = (value: Json): Scalar => new Scalar(value);

function nodeOf(value: Json, type: Type, scalar = plainScalar): Node {
  if (!isContainer(value)) return scalar(value);
  if (Array.isArray(value))
    return Object.assign(new YAMLSeq(), { items: value.map((item) => nodeOf(item, childType(type, 0), scalar)) });
  return mapOf(
    orderedKeys(value, type).map((key) => new Pair(new Scalar(key), nodeOf(value[key], childType(type, key), scalar))),
  );
}

type TaskComments = ResourceComments['tasks'];

function resourceText(
  resource: JsonMap,
  type: Type,
  comments: TaskComments,
  context: Context,
  scalar = plainScalar,
): string {
  const node = nodeOf(resource, type, scalar) as YAMLMap;
  comments.forEach(
    (commentBefore, index) => void Object.assign(node.getIn(['tasks', index], true) as Node, { commentBefore }),
  );
  return node.toString(context);
}

/** Whether a value is written the same wherever it stands, as a block of text is not. */
const fitsHole = (value: Json): boolean => !isContainer(value) && !isLiteral(value);

/** A resource with a number in place of each value that fits a hole, counted in the order of its keys. */
function withHoles(resource: JsonMap): JsonMap {
  let count = 0;
  return JSON.parse(JSON.stringify(resource, (_, value) => (fitsHole(value) ? count++ : value)));
}

/** A text that is the same for values that differ only in their holes. Those are added to `scalars`, in the same order. */
function shapeOf(value: Json, scalars: Json[]): string {
  if (fitsHole(value)) {
    scalars.push(value);
    return '.';
  }
  if (!isContainer(value)) return JSON.stringify(value);
  let shape = Array.isArray(value) ? '[' : '{';
  if (Array.isArray(value)) for (const item of value) shape += shapeOf(item, scalars);
  else for (const key in value) shape += `${key.length}:${key}${shapeOf(value[key], scalars)}`;
  return `${shape})`;
}

/** Generated jobs differ in little but their scalars, so the library lays each shape out once, with holes for those. */
function cachingWriter(): typeof resourceText {
  const layouts = new Map<string, string[]>();
  const hole = (value: Json): Scalar => (typeof value === 'number' ? new Hole(value) : new Scalar(value));
  return (resource, type, comments, context) => {
    const scalars: Json[] = [];
    const key = `${shapeOf(resource, scalars)}${comments}`;
    const layout = layouts.get(key) ?? resourceText(withHoles(resource), type, comments, context, hole).split('\0');
    layouts.set(key, layout);
    return layout.map((part, index) => (index % 2 ? inline(scalars[Number(part)]) : part)).join('');
  };
}

/** How {@link toYaml} writes. */
export interface WriteOptions extends Notes {
  /** With `false`, each resource is laid out by itself, which is slower and gives the same text. */
  readonly layoutCache?: boolean;
}

/** The levels down to the resources, which have a blank line between their entries. */
function outline(document: JsonMap, path: readonly string[], type: Type, options: WriteOptions, parent?: Type): Node {
  const value = getIn(document, path) as Json;
  if (!isMap(value) || !Object.keys(value).length) return nodeOf(value, type);
  const { layoutCache = true } = options;
  const holdsResources = parent?.name === 'Resources';
  const write = layoutCache ? cachingWriter() : resourceText;
  const pair = (key: string): Pair => {
    const [child, inner] = [value[key], childType(type, key)];
    if (!holdsResources || !isMap(child) || !Object.keys(child).length)
      return new Pair(new Scalar(key), outline(document, [...path, key], inner, options, type));
    const { above, tasks } = commentsAt(document, [...path, key], options);
    const name = Object.assign(new Scalar(key), { commentBefore: above });
    return new Pair(name, new LateMap((context) => write(child, inner, tasks, context)));
  };
  const keys = orderedKeys(value, type);
  if (!holdsResources && type !== ROOT && type.name !== '{}Target' && type.name !== 'Resources')
    return mapOf(keys.map(pair));
  return new LateMap((context) =>
    keys.map((key) => mapOf([pair(key)]).toString(context)).join(`\n\n${context?.indent}`),
  );
}

/** YAML that is the same on every machine, has no anchors or folded lines, and keeps every string a string. */
export function toYaml(value: JsonMap, options: WriteOptions = {}): string {
  const document = new Document(undefined, {
    schema: 'failsafe',
    customTags: (tags) => [scalarTag, ...tags.slice(0, 2)],
  });
  document.contents = outline(value, [], ROOT, options);
  document.directives = undefined; // With them, the library walks the whole document to look for tags.
  return document.toString({ lineWidth: 0 });
}

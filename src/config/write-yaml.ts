import { Document, type Node, Pair, Scalar, type ScalarTag, YAMLMap, YAMLSeq } from 'yaml';
import { stringifyString } from 'yaml/util';
import { childType, isTaskKind, type ObjectType, ROOT, type Type } from '../schema/types';
import { compareText, equal, isContainer, type Json, type JsonMap } from './json';
import { memo } from './memo';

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

function isLiteral(text: string): boolean {
  return text.includes('\n') && !NOT_LITERAL.test(text) && text.search(UNPRINTABLE) < 0;
}

/** Writes every scalar. The library's own tags would leave strings bare that the CLI reads as numbers or dates. */
const scalarTag: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) => !isContainer(value),
  resolve: (text) => text,
  stringify(item, context, onComment, onChompKeep) {
    const { value } = item;
    if (typeof value === 'number' && !Number.isFinite(value))
      return Number.isNaN(value) ? '.nan' : `${value < 0 ? '-' : ''}.inf`;
    if (typeof value !== 'string') return String(value);
    if (value.length < 10_000 && PLAIN.test(value) && !KEYWORD.test(value)) return value;
    if (!context.implicitKey && isLiteral(value)) {
      return stringifyString(
        Object.assign(new Scalar(value), { type: Scalar.BLOCK_LITERAL }),
        context,
        onComment,
        onChompKeep,
      );
    }
    if (value.includes('"') && /^[ -&(-~]*$/.test(value)) return `'${value}'`;
    return JSON.stringify(value).replace(
      UNPRINTABLE,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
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

/** The order of each set of fields that has been seen in a type. Jobs share a few such sets. */
const ordersOf = memo((_type: ObjectType) => new Map<string, readonly string[]>());

/** The keys of a mapping in the order in which they are written: names and keys first, long lists last. */
export function orderedKeys(map: JsonMap, type: Type): readonly string[] {
  const keys = Object.keys(map);
  if (keys.length < 2 || type.name === '{}Target') return keys;
  if (type.kind !== 'object') return keys.sort(compareText);
  const sort = (): string[] => keys.sort((a, b) => rank(a, type) - rank(b, type) || compareText(a, b));
  if (!keys.every((key) => type.fields.has(key))) return sort();
  const [orders, name] = [ordersOf(type), keys.join()];
  const order = orders.get(name) ?? sort();
  orders.set(name, order);
  return order;
}

/** The library's constructors are slow, as they define hidden fields, so nodes inherit those from a blank one. */
function factory<T extends object>(blank: T): () => T {
  return () => Object.create(blank);
}

/** A pair that stands in many places. Its text depends only on how far it is indented. */
class SharedPair extends Pair {
  private text?: string;
  private indent?: string;

  override toString(...args: Parameters<Pair['toString']>): string {
    const indent = args[0]?.indent;
    if (this.text === undefined || this.indent !== indent) {
      this.text = super.toString(...args);
      this.indent = indent;
    }
    return this.text;
  }
}

/**
 * A mapping with a blank line between its entries. Each is built only while it is written, so that the nodes of ten
 * thousand jobs never exist at once.
 */
class SpacedMap extends YAMLMap {
  override flow = false;

  constructor(
    private readonly keys: readonly string[],
    private readonly build: (key: string) => Pair,
  ) {
    super();
  }

  override toString(...args: Parameters<YAMLMap['toString']>): string {
    const entry = new YAMLMap();
    const texts = this.keys.map((key) => {
      entry.items = [this.build(key)];
      return entry.toString(...args);
    });
    return texts.join(`\n\n${args[0]?.indent}`);
  }
}

const [newMap, newList, newPair] = [factory(new YAMLMap()), factory(new YAMLSeq()), factory(new SharedPair(null))];
const newScalar = factory(new Scalar<Json>(null));

function pairOf(key: Node, value: Node): Pair {
  const pair = newPair();
  pair.key = key;
  pair.value = value;
  return pair;
}

/** How many of a field's latest lists or mappings are kept, for the next ones to be compared with. */
const REMEMBERED = 4;

/** Builds the library's nodes. Generated jobs repeat much, so a field with the value that it had before is made once. */
class Nodes {
  private readonly scalars = new Map<Json, Scalar>();
  private readonly pairs = new Map<string, Map<Json, Pair>>();
  private readonly latest = new Map<Type, { key: string; value: Json; pair: Pair }[]>();

  private scalar(value: Json): Scalar {
    let node = this.scalars.get(value);
    if (!node) {
      node = newScalar();
      node.value = value;
      this.scalars.set(value, node);
    }
    return node;
  }

  private scalarPair(key: string, value: Json): Pair {
    const byValue = this.pairs.get(key) ?? new Map<Json, Pair>();
    let pair = byValue.get(value);
    if (!pair) {
      pair = pairOf(this.scalar(key), this.scalar(value));
      this.pairs.set(key, byValue.set(value, pair));
    }
    return pair;
  }

  private pair(key: string, value: Json, parent: Type): Pair {
    if (!isContainer(value)) return this.scalarPair(key, value);
    const type = childType(parent, key);
    const latest = this.latest.get(type) ?? [];
    const same = latest.find((one) => one.key === key && equal(one.value, value));
    if (same) return same.pair;
    const pair = pairOf(this.scalar(key), this.of(value, type, parent));
    if (latest.unshift({ key, value, pair }) > REMEMBERED) latest.pop();
    this.latest.set(type, latest);
    return pair;
  }

  of(value: Json, type: Type, parent?: Type): Node {
    if (!isContainer(value)) return this.scalar(value);
    if (Array.isArray(value)) {
      const list = newList();
      list.items = value.map((item) => this.of(item, childType(type, 0), type));
      return list;
    }
    const spaced =
      type === ROOT || type.name === '{}Target' || type.name === 'Resources' || parent?.name === 'Resources';
    const keys = orderedKeys(value, type);
    if (spaced && keys.length)
      return new SpacedMap(keys, (key) => new Pair(new Scalar(key), this.of(value[key], childType(type, key), type)));
    const map = newMap();
    map.items = keys.map((key) => this.pair(key, value[key], type));
    return map;
  }
}

/** YAML that is the same on every machine, has no anchors or folded lines, and keeps every string a string. */
export function toYaml(value: JsonMap, type: Type = ROOT): string {
  const document = new Document(undefined, {
    schema: 'failsafe',
    customTags: (tags) => [scalarTag, ...tags.slice(0, 2)],
  });
  document.contents = new Nodes().of(value, type);
  document.directives = undefined; // With them, the library walks the whole document to look for tags.
  return document.toString({ lineWidth: 0 });
}

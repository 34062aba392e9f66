import { Document, type Node, Pair, Scalar, type ScalarTag, YAMLMap, YAMLSeq } from 'yaml';
import { stringifyString } from 'yaml/util';
import { childType, isTaskKind, type ObjectType, ROOT, type Type } from '../schema/types';
import { compareText, isContainer, type Json, type JsonMap } from './json';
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

const ranksOf = memo((type: ObjectType) => new Map([...type.fields.keys()].map((key) => [key, rank(key, type)])));

/** The keys of a mapping in the order in which they are written: names and keys first, long lists last. */
export function orderedKeys(map: JsonMap, type: Type): string[] {
  const keys = Object.keys(map);
  if (keys.length < 2 || type.name === '{}Target') return keys;
  if (type.kind !== 'object') return keys.sort(compareText);
  const ranks = ranksOf(type);
  const rankOf = (key: string): number => ranks.get(key) ?? rank(key, type);
  return keys.sort((a, b) => rankOf(a) - rankOf(b) || compareText(a, b));
}

/** A pair of scalars, which has the same text wherever it stands, if that is one line. */
class ScalarPair extends Pair {
  private line?: string;

  override toString(...args: Parameters<Pair['toString']>): string {
    if (this.line) return this.line;
    const text = super.toString(...args);
    if (!text.includes('\n')) this.line = text;
    return text;
  }
}

/** A pair whose value is built only while it is written, so that the nodes of ten thousand jobs never exist at once. */
class LatePair extends Pair {
  constructor(
    key: Scalar,
    private readonly build: () => Node,
  ) {
    super(key, true);
  }

  override toString(...args: Parameters<Pair['toString']>): string {
    return new Pair(this.key, this.build()).toString(...args);
  }
}

/** Builds the library's nodes. Scalars, and pairs of them, repeat across jobs, so each is made once. */
class Nodes {
  private readonly scalars = new Map<Json, Scalar>();
  private readonly pairs = new Map<string, Map<Json, Pair>>();

  private scalar(value: Json): Scalar {
    let node = this.scalars.get(value);
    if (!node) {
      node = new Scalar(value);
      this.scalars.set(value, node);
    }
    return node;
  }

  private pair(key: string, value: Json, type: Type): Pair {
    if (isContainer(value)) return new Pair(this.scalar(key), this.of(value, childType(type, key), type));
    const byValue = this.pairs.get(key) ?? new Map<Json, Pair>();
    let pair = byValue.get(value);
    if (!pair) {
      pair = new ScalarPair(this.scalar(key), this.scalar(value));
      this.pairs.set(key, byValue.set(value, pair));
    }
    return pair;
  }

  of(value: Json, type: Type, parent?: Type): Node {
    if (!isContainer(value)) return this.scalar(value);
    if (Array.isArray(value)) {
      const list = new YAMLSeq();
      list.items = value.map((item) => this.of(item, childType(type, 0), type));
      return list;
    }
    const spaced =
      type === ROOT || type.name === '{}Target' || type.name === 'Resources' || parent?.name === 'Resources';
    const map = new YAMLMap();
    map.items = orderedKeys(value, type).map((key, index) => {
      if (!spaced) return this.pair(key, value[key], type);
      const name = Object.assign(new Scalar(key), { spaceBefore: index > 0 });
      return new LatePair(name, () => this.of(value[key], childType(type, key), type));
    });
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

import { Document, type Node, Pair, Scalar, type ScalarTag, YAMLMap, YAMLSeq } from 'yaml';
import { stringifyString } from 'yaml/util';
import { childType, isTaskKind, ROOT, type Type } from '../schema/types';
import { compareText, isContainer, type Json, type JsonMap } from './json';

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

function rank(key: string, type: Type): number {
  if (type.kind !== 'object') return 0;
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
  return keys.sort((a, b) => rank(a, type) - rank(b, type) || compareText(a, b));
}

function toNode(value: Json, type: Type, parent?: Type): Node {
  if (!isContainer(value)) return new Scalar(value);
  if (Array.isArray(value)) {
    const list = new YAMLSeq();
    list.items = value.map((item) => toNode(item, childType(type, 0), type));
    return list;
  }
  const spaced = type === ROOT || type.name === '{}Target' || type.name === 'Resources' || parent?.name === 'Resources';
  const map = new YAMLMap();
  map.items = orderedKeys(value, type).map((key, index) => {
    const name = new Scalar(key);
    if (spaced && index > 0) name.spaceBefore = true;
    return new Pair(name, toNode(value[key], childType(type, key), type));
  });
  return map;
}

/** YAML that is the same on every machine, has no anchors or folded lines, and keeps every string a string. */
export function toYaml(value: JsonMap, type: Type = ROOT): string {
  const document = new Document(undefined, {
    schema: 'failsafe',
    customTags: (tags) => [scalarTag, ...tags.slice(0, 2)],
  });
  document.contents = toNode(value, type);
  return document.toString({ lineWidth: 0 });
}

import { equal, get, isContainer, isMap, type Json, type JsonMap, put } from '../../base/json';
import { quoted } from '../../base/wording';
import type { DataNote } from '../data-notes';
import type { DeadlineNote } from '../deadlines';
import { type Acknowledgement, type Finding, withTaskKeys } from '../findings';
import { LIMITS } from '../limits';
import type { Note } from '../notes';
import { carry, mark, markAt, type Origin, originAt } from '../origins';
import { Comments, type Remarks } from './comments';
import { DataComments, deadlinesAmong } from './data-comments';
import type { AliasNode, ListNode, MapNode, ScalarNode, YamlNode } from './yaml/nodes';
import { type ParsedYaml, parseYaml, tooDeep } from './yaml/parse-yaml';
import { loadScalar, type PlainType, plainType } from './yaml/scalars';
import { YamlSite } from './yaml/syntax';
import { type Span, Unreadable } from './yaml/text';

/** What one YAML file says. */
export interface YamlFile {
  readonly value: Json;
  readonly findings: readonly Finding[];
  readonly acknowledgements: readonly Acknowledgement[];
  readonly notes: readonly Note[];
  readonly dataNotes: readonly DataNote[];
  readonly deadlines: readonly DeadlineNote[];
  /** What is wrong with the comments that declare those two, which mean something only in a bundle's file. */
  readonly dataFindings: readonly Finding[];
}

const TAGS = new Map(
  (['str', 'null', 'bool', 'int', 'float', 'timestamp'] as const).map((type) => [`tag:yaml.org,2002:${type}`, type]),
);

const isTagged = (node: ScalarNode): boolean => node.tag !== undefined && node.tag !== '!';

/** The type that the CLI's loader gives to a scalar, unless it has a tag that the loader does not know. */
function typeOf(node: ScalarNode): PlainType | undefined {
  if (isTagged(node)) return TAGS.get(String(node.tag));
  return node.isPlain ? plainType(node.text) : 'str';
}

function isMergeKey(node: YamlNode): boolean {
  if (node.kind !== 'scalar') return false;
  return isTagged(node) ? node.tag === 'tag:yaml.org,2002:merge' : node.isPlain && node.text === '<<';
}

/** Whether a value is an anchor or holds nothing but anchors. The CLI lets such a value stand under any key. */
function holdsAnchors(node: YamlNode | undefined): boolean {
  if (node?.anchor) return true;
  if (node?.kind === 'map') return node.pairs.length > 0 && node.pairs.every((pair) => holdsAnchors(pair.value));
  return node?.kind === 'list' && node.items.length > 0 && node.items.every(holdsAnchors);
}

/** Turns the syntax tree into values as the CLI's loader does, and records the place of each. */
class ValueReader {
  readonly findings: Finding[] = [];
  readonly notes: Note[] = [];
  readonly comments: Comments;
  readonly dataComments: DataComments;
  private readonly path: (string | number)[] = [];
  private readonly anchors = new Map<string, YamlNode>();
  private readonly aliases = new Map<AliasNode, YamlNode>();
  private readonly open = new Set<YamlNode>();
  private aliasDepth = 0;
  private expanded = 0;

  constructor(
    private readonly file: string,
    private readonly parsed: ParsedYaml,
    private readonly takesNumberKeys: boolean,
  ) {
    this.comments = new Comments(file, parsed.comments);
    this.dataComments = new DataComments(file, parsed.comments);
  }

  /**
   * What a finding marks of an entry, which starts with its key if it has one. Of a list or mapping on several lines that
   * is only the first line, since code scanning shows a finding only in a pull request that changes all of its lines.
   */
  spanOf(start: YamlNode, value = start): Span {
    const whole = this.parsed.spanOf(start.start, value.start < value.end ? value.end : start.end);
    return whole.endLine === whole.line || value.kind === 'scalar' ? whole : this.parsed.spanOf(start.start);
  }

  private refuse(node: YamlNode, message: string, hint: string): never {
    throw new Unreadable('yaml-syntax', message, hint, this.spanOf(node));
  }

  read(node: YamlNode | undefined): Json {
    if (!node) return null;
    if (node.kind === 'alias') return this.alias(node);
    if (this.path.length > LIMITS.nesting) throw tooDeep(this.spanOf(node));
    if (this.aliasDepth && ++this.expanded > LIMITS.expansion) {
      throw new Unreadable(
        'input-too-large',
        `aliases expand to more than ${LIMITS.expansion} values`,
        'use fewer aliases',
        this.spanOf(node),
      );
    }
    if (node.anchor && !this.aliasDepth) this.anchors.set(node.anchor, node);
    if (node.kind === 'scalar') return this.scalar(node);
    if (node.anchor) this.open.add(node);
    const result = node.kind === 'map' ? this.mapping(node) : this.list(node);
    this.open.delete(node);
    return result;
  }

  private target(node: AliasNode): YamlNode {
    const target = this.aliases.get(node) ?? this.anchors.get(node.name);
    if (!target)
      this.refuse(
        node,
        `the alias *${node.name} has no anchor above it`,
        'define the anchor earlier in this same file',
      );
    if (this.open.has(target)) this.refuse(node, `the anchor &${node.name} contains itself`, 'remove the alias');
    this.aliases.set(node, target);
    return target;
  }

  private alias(node: AliasNode): Json {
    const target = this.target(node);
    if (++this.aliasDepth > LIMITS.nesting) throw tooDeep(this.spanOf(node));
    const value = this.read(target);
    this.aliasDepth--;
    return value;
  }

  private typeOf(node: ScalarNode): PlainType {
    return typeOf(node) ?? this.refuse(node, `the CLI does not know the tag ${node.tag}`, 'remove the tag');
  }

  private scalar(node: ScalarNode): Json {
    const { text } = node;
    const type = this.typeOf(node);
    const value = isMergeKey(node) ? undefined : loadScalar(text, type);
    if (value !== undefined) return value;
    if (isTagged(node)) this.refuse(node, `the CLI cannot load ${quoted(text)} as !!${type}`, 'remove the tag');
    return this.refuse(node, `the CLI cannot load unquoted ${text}`, 'put it in quotes');
  }

  private key(node: YamlNode): string {
    if (node.kind === 'alias')
      this.refuse(node, `the CLI takes no alias as a key`, `write out what *${node.name} stands for`);
    if (node.kind !== 'scalar') {
      this.refuse(node, 'a key here is not plain text', 'if this is a {{...}} value, put it in quotes');
    }
    if (node.anchor && !this.aliasDepth) this.anchors.set(node.anchor, node);
    const { text } = node;
    const type = this.typeOf(node);
    if (type !== 'str' && type !== 'null' && !(this.takesNumberKeys && /^\d+$/.test(text))) {
      this.refuse(
        node,
        `the key ${text} is not read as a string, so the CLI refuses the file`,
        `put it in quotes: "${text}"`,
      );
    }
    return text;
  }

  private remarksOn(first: YamlNode, last: YamlNode, line: number, inTarget: boolean): Remarks | undefined {
    if (this.aliasDepth) return undefined;
    return this.comments.take({
      line,
      lastLine: () => this.parsed.spanOf(Math.max(first.start, last.end - 1)).line,
      target: inTarget && this.path.length === 2 ? String(this.path[1]) : undefined,
      // What is said above `resources` or `jobs` is about the first resource.
      isHeading: this.path[0] === 'resources' && this.path.length < 3,
    });
  }

  private addNote(kind: Note['kind'], value: Json): void {
    const [section, job, list] = this.path.slice(-4);
    const task = get(value, 'task_key');
    if (section === 'jobs' && list === 'tasks' && typeof task === 'string')
      this.notes.push({ kind, job: String(job), task });
  }

  private entry(container: Json[] | JsonMap, key: string | number, start: YamlNode, node: YamlNode | undefined): void {
    this.path.push(key);
    const span = this.spanOf(start, node);
    const inTarget = this.path[0] === 'targets' || this.path[0] === 'environments';
    const remarks = this.remarksOn(start, node ?? start, span.line, inTarget);
    if (this.aliasDepth) this.dataComments.repeat(start, this.path);
    else this.dataComments.enter(start, this.path, span);
    const value = this.read(node);
    for (const kind of remarks?.notes ?? []) this.addNote(kind, value);
    const written = node?.kind === 'alias' ? this.aliases.get(node) : node;
    const scalar = written?.kind === 'scalar' ? written : undefined;
    const type = scalar && typeOf(scalar);
    const site = new YamlSite(this.file, span, {
      text: typeof value === 'string' ? undefined : scalar?.text,
      timestamp: type === 'timestamp',
      float: type === 'float',
      anchors: holdsAnchors(node),
      comment: remarks?.prose,
    });
    const origin: Origin = { site, layer: inTarget ? 'target' : 'base' };
    put(container, key, value);
    if (isContainer(value)) mark(value, origin);
    markAt(container, key, isContainer(value) ? undefined : origin);
    this.path.pop();
  }

  /** In `<<: [*a, *b]` the CLI lets `b` win, against the YAML convention. */
  private merged(node: YamlNode | undefined, key: YamlNode): JsonMap[] {
    const value = this.read(node);
    const maps = node?.kind === 'list' && Array.isArray(value) ? value : [value];
    if (node?.kind === 'map' || !maps.every(isMap))
      this.refuse(key, '<< takes an alias of a mapping, or a list of them', 'write <<: *name');
    return maps as JsonMap[];
  }

  private list(node: ListNode): Json[] {
    const result: Json[] = [];
    node.items.forEach((item, index) => void this.entry(result, index, item, item));
    return result;
  }

  private mapping(node: MapNode): JsonMap {
    const result: JsonMap = {};
    let inherited: JsonMap[] | undefined;
    for (const pair of node.pairs) {
      if (isMergeKey(pair.key)) {
        if (inherited) this.refuse(pair.key, '<< appears twice in one mapping', 'write <<: [*first, *second]');
        inherited = this.merged(pair.value, pair.key);
        continue;
      }
      const key = this.key(pair.key);
      const earlier = Object.hasOwn(result, key) ? originAt(result, key) : undefined;
      const replaced = earlier && result[key];
      this.entry(result, key, pair.key, pair.value);
      if (earlier && !this.aliasDepth && !equal(replaced, result[key])) {
        this.findings.push({
          rule: 'duplicate-yaml-key',
          message: `the key ${quoted(key)} is also on line ${earlier.site.line}, and the CLI silently keeps only this one`,
          hint: 'join the two entries, or remove one',
          path: [...this.path, key],
          origins: [originAt(result, key) as Origin],
        });
      }
    }
    for (const map of inherited?.reverse() ?? []) {
      for (const key of Object.keys(map)) if (!Object.hasOwn(result, key)) carry(result, key, map);
    }
    return result;
  }
}

/**
 * Reads YAML text as the CLI does. Throws {@link Unreadable} where the CLI would refuse the whole file.
 *
 * @param takesNumberKeys - The file is one of ours, in which a key may be digits without quotes.
 */
export function readYaml(text: string, file: string, takesNumberKeys = false): YamlFile {
  const parsed = parseYaml(text);
  const reader = new ValueReader(file, parsed, takesNumberKeys);
  const [first, ...others] = parsed.documents;
  const value = reader.read(first);
  reader.comments.take({ line: Infinity, lastLine: () => Infinity });
  const ignored = others.find((root) => root.kind !== 'scalar' || root.text);
  if (ignored) {
    reader.findings.push({
      rule: 'ignored-yaml-document',
      message: 'the CLI reads only the first document of a file, and ignores everything after ---',
      hint: 'remove the --- and join the documents, or move this one to a file of its own',
      path: [],
      origins: [{ site: { file, ...reader.spanOf(ignored) }, layer: 'base' }],
    });
  }
  const declared = reader.dataComments.finish(value);
  const due = deadlinesAmong(parsed.comments, file);
  return {
    value,
    findings: reader.findings.map((finding) => ({ ...finding, path: withTaskKeys(value, finding.path) })),
    acknowledgements: reader.comments.acknowledgements,
    notes: reader.notes,
    dataNotes: declared.notes,
    deadlines: due.deadlines,
    dataFindings: [...declared.findings, ...due.findings],
  };
}

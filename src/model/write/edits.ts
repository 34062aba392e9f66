// Edits to hand-written YAML, which leave every other byte as it is.
import { addTo, groupBy } from '../../base/json';
import type { Site } from '../../base/site';
import type { Mend } from '../mends';
import type { ScalarNode, YamlNode } from '../read/yaml/nodes';
import { type ParsedYaml, parseYaml } from '../read/yaml/parse-yaml';

/** New text for a stretch of one line. Columns count from 1, and `endColumn` is the one after the stretch. */
export interface Edit {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  readonly text: string;
}

/** The texts that some files are to have, by each path that they are read by. */
export type EditedTexts = ReadonlyMap<string, string>;

/** An entry of a mapping, or an item of a list. */
interface YamlEntry {
  readonly key?: YamlNode;
  readonly value?: YamlNode;
  /** It is, or lies in, an anchor that an alias uses. */
  readonly isShared: boolean;
}

/** What means the same in each style of scalar. */
const NEEDS_NO_ESCAPE = /^[\p{L}\p{M}\p{N} _./*?+=@()-]*$/u;

function childrenOf(node: YamlNode | undefined): { key?: YamlNode; value?: YamlNode }[] {
  if (node?.kind === 'map') return [...node.pairs];
  return node?.kind === 'list' ? node.items.map((value) => ({ value })) : [];
}

function aliasesIn(node: YamlNode | undefined): string[] {
  return node?.kind === 'alias' ? [node.name] : childrenOf(node).flatMap(({ value }) => aliasesIn(value));
}

/** Where two texts differ: the length of what they share at the start, and at the end. */
function sharedEnds(a: string, b: string): [start: number, end: number] {
  const [x, y] = [[...a], [...b]];
  const sharedStart = (one: string[], other: string[]): string[] => {
    const differs = one.findIndex((char, index) => char !== other[index]);
    return differs < 0 ? one : one.slice(0, differs);
  };
  const start = sharedStart(x, y);
  const end = sharedStart(x.slice(start.length).reverse(), y.slice(start.length).reverse());
  return [start.join('').length, end.join('').length];
}

/** The text of a YAML file, in which the places of findings are looked up. */
export class EditableYaml {
  private readonly parsed: ParsedYaml;
  /** With the offsets that the parser counts. */
  private readonly text: string;
  /** By where they start. An item that is a mapping may start where its first entry does, and comes before that. */
  private readonly entries = new Map<string, YamlEntry[]>();

  constructor(
    private readonly file: string,
    text: string,
  ) {
    this.parsed = parseYaml(text);
    this.text = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
    const [root] = this.parsed.documents;
    this.index(root, new Set(aliasesIn(root)), false);
  }

  private index(node: YamlNode | undefined, aliases: ReadonlySet<string>, isInAnchor: boolean): void {
    for (const { key, value } of childrenOf(node)) {
      const isShared = isInAnchor || [key, value].some((one) => one?.anchor !== undefined && aliases.has(one.anchor));
      const { line, column } = this.parsed.spanOf(((key ?? value) as YamlNode).start);
      addTo(this.entries, `${line}:${column}`, { key, value, isShared });
      this.index(value, aliases, isShared);
    }
  }

  /** The edit that makes a mend at a site. Unset if the text there is not plainly what the mend speaks of, or is shared. */
  editFor(site: Site, mend: Mend): Edit | undefined {
    const entry = this.entryAt(site, mend.field);
    const node = mend.part === 'key' ? entry?.key : entry?.value;
    if (entry?.isShared || node?.kind !== 'scalar') return undefined;
    const offset = this.offsetIn(node, mend);
    if (offset === undefined) return undefined;
    const [start, end] = sharedEnds(mend.from, mend.to);
    const text = mend.to.slice(start, mend.to.length - end);
    if (!NEEDS_NO_ESCAPE.test(text) || mend.from.includes('\n')) return undefined;
    const at = this.parsed.spanOf(offset + start);
    const endColumn = at.column + mend.from.length - start - end;
    return { file: this.file, line: at.line, column: at.column, endColumn, text };
  }

  private entryAt({ line, column }: Site, field?: string): YamlEntry | undefined {
    const entries = this.entries.get(`${line}:${column}`) ?? [];
    if (field === undefined) return entries.at(-1);
    const { key } =
      childrenOf(entries[0]?.value).findLast((one) => one.key?.kind === 'scalar' && one.key.text === field) ?? {};
    return key && this.entryAt(this.parsed.spanOf(key.start));
  }

  private offsetIn({ start, end, text }: ScalarNode, { part, from }: Mend): number | undefined {
    const written = this.text.slice(start, end);
    const fits = { key: text === from, end: text.endsWith(from), reference: text.includes(from) }[part];
    // An escape or a folded line may hide a copy, and then the last that is written is not the last that is meant.
    const isLiteral = written.split(from).length === text.split(from).length;
    return fits && isLiteral ? start + written.lastIndexOf(from) : undefined;
  }
}

/** A text with edits that do not overlap. It keeps its line ends and its byte-order mark. */
export function withEdits(text: string, edits: readonly Edit[]): string {
  const [mark = ''] = /^\ufeff/.exec(text) ?? [];
  const lines = text.slice(mark.length).split(/(?<=\n|\r(?!\n))/);
  for (const [line, own] of groupBy(edits, (edit) => edit.line)) {
    for (const { column, endColumn, text: inserted } of own.sort((a, b) => b.column - a.column))
      lines[line - 1] = lines[line - 1].slice(0, column - 1) + inserted + lines[line - 1].slice(endColumn - 1);
  }
  return mark + lines.join('');
}

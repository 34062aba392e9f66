import { LineCounter, type YAMLError } from 'yaml';
import { LIMITS } from '../../limits';
import { Dialect, TooDeep } from './dialect';
import type { YamlNode } from './nodes';
import { beforeGap, lineEnd, lineStart, Refusal, type Source } from './source';
import { type Span, Unreadable } from './text';
import { TreeBuilder } from './tree-builder';

/** A comment, without its `#`. */
export interface Comment extends Span {
  readonly text: string;
  /** It follows something else on its line. */
  readonly trailing: boolean;
}

/** The syntax of a YAML file. */
export interface ParsedYaml {
  /** The root of each document. There is at least one. */
  readonly documents: readonly YamlNode[];
  readonly comments: readonly Comment[];
  /** The text between two offsets, without the white space at its end. Without `end`, it is the rest of the line. */
  spanOf(start: number, end?: number): Span;
}

export function tooDeep(span: Span): Unreadable {
  return new Unreadable(
    'input-too-large',
    `the file nests more than ${LIMITS.nesting} levels deep`,
    'flatten it',
    span,
  );
}

const codeOf = (character: string): string =>
  `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

/** Places as an editor counts them, to which only `\n` ends a line. */
function spansIn(text: string): ParsedYaml['spanOf'] {
  const lines = new LineCounter();
  for (let start = 0; start <= text.length; start = lineEnd(text, start) + 1) lines.addNewLine(start);
  return (start, end = lineEnd(text, start)) => {
    const first = lines.linePos(start);
    const last = lines.linePos(Math.max(start, beforeGap(text, end)));
    return { line: first.line, column: first.col, endLine: last.line, endColumn: last.col };
  };
}

function characterRefusal(text: string): Refusal | undefined {
  const match = /[^\P{Cc}\t\n\u0085]|[\ufffe\uffff]/u.exec(text);
  if (!match) return undefined;
  const kind = match[0] < '\ufffe' ? 'control character' : 'non-character';
  const message = `the file holds the ${kind} ${codeOf(match[0])}`;
  return new Refusal(match.index, message, 'remove it, and save the file as UTF-8');
}

function syntaxRefusal({ code, message, pos: [offset] }: YAMLError): Refusal {
  const hint =
    code === 'BAD_SCALAR_START'
      ? 'put the value in quotes'
      : 'check the indentation and quotes on this line and the one before';
  return new Refusal(offset, `the file is not valid YAML: ${message}`, hint, true);
}

/** The hint about what copying and pasting left near `offset`, which is then the likeliest cause. */
function pastedCause(text: string, offset: number): string | undefined {
  const near = text.slice(lineStart(text, Math.max(0, lineStart(text, offset) - 1)), lineEnd(text, offset));
  if (/^```/m.test(near)) return 'remove the lines that start with ```, which belong to Markdown';
  const [separator] = /[\u0085\u2028\u2029]/.exec(near) ?? [];
  if (separator)
    return `this line or the one before holds ${codeOf(separator)}, which ends a line for the CLI; remove it`;
  if (!near.includes('\u00a0')) return undefined;
  return 'this line or the one before holds a no-break space; replace it with an ordinary one';
}

/** The documents of a text and the offsets of its comments. Throws the first {@link Refusal}. */
function compose(source: Source, tree: TreeBuilder): { documents: YamlNode[]; comments: number[] } {
  const dialect = new Dialect(source, tree);
  const refusal = dialect.run();
  const { documents, error } = tree.finish(dialect.tokens, source.text.length);
  // Parsing ends at a refusal, which can make an error of what stands before it on its line.
  if (error && (!refusal || error.pos[0] < lineStart(source.text, refusal.offset) - 1)) throw syntaxRefusal(error);
  if (refusal) throw refusal;
  return { documents, comments: dialect.comments };
}

/**
 * Parses YAML text as the CLI does, and leaves every scalar a string. Throws {@link Unreadable} at the first error.
 * `batchSize` changes only time and memory.
 */
export function parseYaml(given: string, batchSize?: number): ParsedYaml {
  const shown = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const written = shown.replaceAll('\u0085', '\n');
  const text = written.replace(/[\u2028\u2029]/g, '\n');
  const spanOf = spansIn(shown);
  const commentAt = (offset: number): Comment => {
    const trailing = text.slice(lineStart(text, offset), offset).trim() !== '';
    return { ...spanOf(offset), text: text.slice(offset + 1, lineEnd(text, offset)), trailing };
  };
  try {
    const refusal = characterRefusal(shown);
    if (refusal) throw refusal;
    const { documents, comments } = compose({ text, written }, new TreeBuilder(batchSize));
    return { documents, comments: comments.map(commentAt), spanOf };
  } catch (error) {
    if (error instanceof TooDeep) throw tooDeep(spanOf(error.offset));
    if (!(error instanceof Refusal)) throw error;
    const hint = (error.isVague && pastedCause(shown, error.offset)) || error.hint;
    throw new Unreadable('yaml-syntax', error.message, hint, spanOf(error.offset));
  }
}

import { CST } from 'yaml';
import { afterBlanks, beforeGap, find, Refusal, type ScalarText, type Source, tabRefusal } from './source';

const SEPARATOR = /[\u2028\u2029]/;
const GAP = /[ \t\n\u2028\u2029]+/g;
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gsu;
const ESCAPE_OR_GAP = /\\[^\n\u2028\u2029]|\\?[ \t\n\u2028\u2029]+/g;
const DOCUMENT_MARKER = /\n(?:---|\.\.\.)[ \t\n]/;

const breaksIn = (gap: string): string => gap.replace(/[ \t]/g, '');

/** What white space inside a scalar stands for. Only `\n` is folded; U+2028 and U+2029 stay, but lose their spaces. */
function folded(gap: string): string {
  const breaks = breaksIn(gap);
  return breaks[0] === '\n' ? breaks.slice(1) || ' ' : breaks || gap;
}

function escapeRefusal(text: string, sequence: string, offset: number): Refusal | undefined {
  if ([...sequence].length === 2) {
    if (/[0abtnvfre "'\\N_LP\t\n]/.test(sequence[1])) return undefined;
    const hint =
      sequence === '\\/' ? 'write / without the backslash' : 'write \\\\ for a backslash, or use single quotes in YAML';
    return new Refusal(offset, `the CLI does not know the escape ${sequence.trim()} in double quotes`, hint);
  }
  const code = Number.parseInt(sequence.slice(2), 16);
  if (code > 0x10ffff) return new Refusal(offset, `the escape ${sequence} is no character`, 'correct or remove it');
  if (code < 0xd800 || code > 0xdfff) return undefined;
  const [pair] = /^\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}/.exec(text.slice(offset)) ?? [];
  if (!pair) return new Refusal(offset, `the escape ${sequence} is half of a character`, 'write the whole character');
  const character: string = JSON.parse(`"${pair}"`);
  return new Refusal(
    offset,
    `the CLI cannot read a character that is escaped in two halves, as ${pair} is`,
    `write ${character} itself; from Python, pass ensure_ascii=False to json.dump`,
  );
}

function doubleQuotedValue(written: string): string {
  const source = written.replace(ESCAPE_OR_GAP, (part) => {
    if (/^\\[^\n\u2028\u2029]/.test(part)) return part === "\\'" ? "'" : part;
    return (part[0] === '\\' ? breaksIn(part).slice(2) : folded(part)).replaceAll('\n', '\\n');
  });
  return CST.resolveAsScalar({ type: 'double-quoted-scalar', offset: 0, indent: 0, source }).value;
}

function quotedEnd(text: string, start: number): number {
  const stop = text[start] === '"' ? /\\.|"/gs : /''?/g;
  stop.lastIndex = start + 1;
  for (let match = stop.exec(text); match; match = stop.exec(text)) if (match[0].length === 1) return stop.lastIndex;
  throw new Refusal(start, `the quote ${text[start]} that opens here is never closed`, 'close it');
}

function checkQuoted(text: string, start: number, end: number): void {
  const lexeme = text.slice(start, end);
  if (lexeme.includes('\n')) {
    // A forgotten quote is closed by the one that opens a later value.
    const isFollowed = /[^\n#,\]}]/.test(text.charAt(afterBlanks(text, end)));
    if (isFollowed || DOCUMENT_MARKER.test(lexeme))
      throw new Refusal(start, `the quote ${lexeme[0]} that opens here is not closed where its text ends`, 'close it');
  }
  if (lexeme[0] !== '"' || !lexeme.includes('\\')) return;
  for (const { 0: sequence, index } of lexeme.matchAll(ESCAPE)) {
    const refusal = escapeRefusal(text, sequence, start + index);
    if (refusal) throw refusal;
  }
}

/** The quoted scalar at `start`. For the CLI, its further lines need no indentation, and `\'` is an apostrophe. */
export function quotedScalar({ text, written }: Source, start: number): ScalarText {
  const end = quotedEnd(text, start);
  checkQuoted(text, start, end);
  const lexeme = written.slice(start, end);
  if (!/\\['\n]|[\u2028\u2029]/.test(lexeme)) return { end };
  if (lexeme[0] === '"') return { end, value: doubleQuotedValue(lexeme) };
  return { end, value: lexeme.slice(1, -1).replace(GAP, folded).replaceAll("''", "'") };
}

/** Refuses a tab in the indentation of any line that starts inside `span`, which stands at `start`. */
export function checkTabs(span: string, start: number, parentIndent: number): void {
  for (const { 0: indentation, index } of span.matchAll(/\n *\t/g)) {
    if (indentation.length - 2 <= parentIndent) throw tabRefusal(start + index + indentation.length - 1);
  }
}

/** The unquoted scalar between `start` and `end`. */
export function plainScalar({ written }: Source, start: number, end: number): ScalarText {
  const lexeme = written.slice(start, end);
  return SEPARATOR.test(lexeme) ? { end, value: lexeme.replace(GAP, folded) } : { end };
}

/** Where unquoted text ends inside brackets or braces. For the CLI a `?` ends it, and a `:` only before white space. */
export function plainEndInFlow(text: string, start: number): number {
  const stop = /[,?[\]{}]|:(?![^ \t\n])|[ \t\n]#|\n(?:---|\.\.\.)(?![^ \t\n])/g;
  return beforeGap(text, find(text, stop, start + 1));
}

/** How much of `lexeme` is one unquoted scalar. After an outdented comment, the package takes in lines too many. */
export function plainLengthInBlock(lexeme: string, parentIndent: number): number {
  for (const { 0: indentation, index } of lexeme.matchAll(/\n *(?=[^ \n])/g)) {
    if (indentation.length - 1 <= parentIndent) return beforeGap(lexeme, index);
  }
  return lexeme.length;
}

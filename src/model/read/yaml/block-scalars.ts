import { find, lineEnd, Refusal, type ScalarText, type Source, tabRefusal } from './source';

/** A line of a block of text, without the block's indentation. */
interface BlockLine {
  readonly text: string;
  /** What ends it, which is nothing at the end of the file. */
  readonly lineBreak: string;
  readonly end: number;
}

/** The indentation of a block that does not state it: the widest up to its first line of text. */
function detectIndent(text: string, start: number, parentIndent: number): number {
  const first = find(text, /[^ \n]/g, start);
  if (text[first] === '\t') throw tabRefusal(first);
  const widths = text
    .slice(start, first)
    .split('\n')
    .map(({ length }) => length);
  const indent = widths.reduce((a, b) => Math.max(a, b), Math.max(1, parentIndent + 1));
  const own = widths[widths.length - 1];
  if (own < indent && own > Math.max(0, parentIndent) && /[^#]/.test(text.charAt(first))) {
    throw new Refusal(
      text.indexOf(' '.repeat(indent), start),
      'this empty line holds more spaces than the text below it is indented by',
      'remove the spaces',
    );
  }
  return indent;
}

function linesOf({ text, written }: Source, start: number, indent: number): BlockLine[] {
  const lines: BlockLine[] = [];
  for (let offset = start; offset < text.length; ) {
    const [first, end] = [find(text, /[^ ]/g, offset), lineEnd(text, offset)];
    if (first - offset < indent && first < end) {
      if (text[first] === '\t') throw tabRefusal(first);
      break;
    }
    const next = Math.min(end + 1, text.length);
    lines.push({ text: text.slice(offset + indent, end), lineBreak: written.charAt(end), end: next });
    offset = next;
  }
  return lines;
}

/** The lines up to the last one with text, without that one's line break. */
function joined(lines: readonly BlockLine[], folds: boolean): string {
  const isProse = (line: BlockLine): boolean => folds && !/^[ \t]/.test(line.text);
  let [value, empty] = ['', ''];
  let previous: BlockLine | undefined;
  for (const line of lines) {
    if (!line.text) {
      empty += line.lineBreak;
      continue;
    }
    const isFolded = previous?.lineBreak === '\n' && isProse(previous) && isProse(line);
    value += (isFolded ? empty || ' ' : (previous?.lineBreak ?? '') + empty) + line.text;
    [previous, empty] = [line, ''];
  }
  return value;
}

/**
 * The block of text that starts at `start`, under a `header` such as `|` or `>-`.
 *
 * The CLI adds no line break that the file lacks at its end, and keeps the spaces of a block that has nothing else.
 */
export function blockScalar(source: Source, header: string, start: number, parentIndent: number): ScalarText {
  const stated = Number(/[1-9]/.exec(header)?.[0] ?? 0);
  const indent = stated ? Math.max(0, parentIndent) + stated : detectIndent(source.text, start, parentIndent);
  const lines = linesOf(source, start, indent);
  const last = lines.findLastIndex(({ text }) => text !== '');
  const kept = header.includes('+') ? lines : lines.slice(0, last + 1);
  const ending = header.includes('-') ? [] : kept.slice(Math.max(0, last));
  return {
    end: kept.at(-1)?.end ?? start,
    value: joined(lines, header[0] === '>') + ending.map(({ lineBreak }) => lineBreak).join(''),
  };
}

/** Text that the CLI's reader stops at, by its offset. */
export class Refusal extends Error {
  constructor(
    readonly offset: number,
    message: string,
    readonly hint: string,
    /** The message names what follows from the cause, and the hint is a guess. */
    readonly isVague = false,
  ) {
    super(message);
  }
}

/** A YAML text, seen in two ways that have the same offsets. */
export interface Source {
  /** Every character that ends a line for the CLI is `\n` here. */
  readonly text: string;
  /** U+2028 and U+2029 are kept here, as they are in values. */
  readonly written: string;
}

/** A scalar's end in its text, and its value where the `yaml` package would give another than the CLI. */
export interface ScalarText {
  readonly end: number;
  readonly value?: string;
}

const isGap = (char: string | undefined): boolean => char === ' ' || char === '\n' || char === '\t';

/** The offset of the first match of a global `pattern` from `start` on, or else the end of the text. */
export function find(text: string, pattern: RegExp, start: number): number {
  pattern.lastIndex = start;
  return pattern.exec(text)?.index ?? text.length;
}

export const lineStart = (text: string, offset: number): number =>
  offset ? text.lastIndexOf('\n', offset - 1) + 1 : 0;

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** The offset of what follows the spaces and tabs at `offset`. */
export const afterBlanks = (text: string, offset: number): number => find(text, /[^ \t]/g, offset);

/** The offset of what follows the spaces, tabs and line breaks at `offset`. */
export function afterGap(text: string, offset: number): number {
  let end = offset;
  while (isGap(text[end])) end++;
  return end;
}

/** The offset at which the spaces, tabs and line breaks before `offset` start. */
export function beforeGap(text: string, offset: number): number {
  let start = offset;
  while (isGap(text[start - 1])) start--;
  return start;
}

export function tabRefusal(offset: number): Refusal {
  return new Refusal(
    offset,
    'a tab stands where only spaces are allowed',
    'indent with spaces, also on an empty line and before a comment',
  );
}

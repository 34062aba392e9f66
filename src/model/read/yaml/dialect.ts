import { CST, Lexer, Parser } from 'yaml';
import { quoted } from '../../../base/wording';
import { LIMITS } from '../../limits';
import { blockScalar } from './block-scalars';
import { flowPieces, type Piece } from './flow-pieces';
import { checkTabs, plainLengthInBlock, plainScalar, quotedScalar } from './inline-scalars';
import {
  afterBlanks,
  afterGap,
  find,
  lineEnd,
  lineStart,
  Refusal,
  type ScalarText,
  type Source,
  tabRefusal,
} from './source';
import type { TreeBuilder } from './tree-builder';

/** How far the CLI looks for the colon after a key, in characters. */
const LONGEST_KEY = 1024;
/** How far the CLI looks past a comment for the next one. */
const COMMENT_REACH = 512;

/** The nesting limit has been passed at this offset. */
export class TooDeep extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

/** The package's lexemes from `offset` on, which lies inside a document unless it is the start. */
function lexemesFrom(text: string, offset: number): Iterable<string> {
  const lexer = new Lexer();
  if (offset) Array.from(lexer.lex('---\n', true));
  return lexer.lex(text.slice(offset));
}

/**
 * Stands between the `yaml` package's lexer and its parser, and makes them read the dialect of the CLI's Go reader.
 *
 * Where that reader ends a value elsewhere, the parser gets the value whole and the lexer starts again behind it.
 * The parser gets as many characters as the text has, so every offset is true.
 */
export class Dialect {
  readonly tokens: CST.Token[] = [];
  /** The offset of each comment. */
  readonly comments: number[] = [];
  private readonly parser = new Parser();
  private readonly text: string;
  /** The first character of the last lexeme on this line that is no space. It is `a` for unquoted text. */
  private last = '';
  /** Where the value starts that a colon would make a key. It is unset after `?`, whose key may be of any size. */
  private keyStart?: number;
  /** Up to here the CLI skips tabs, together with the text or comment before them. */
  private tabsSkippedTo = 0;
  /** Nothing but white space, anchors and tags has come since a comment. */
  private isAfterComment = false;
  private stage: 'prelude' | 'document' | 'ended' | 'ignored' = 'prelude';

  constructor(
    private readonly source: Source,
    private readonly tree: TreeBuilder,
  ) {
    this.text = source.text;
  }

  /** Parses up to the first {@link Refusal}, if there is one, and returns it. */
  run(): Refusal | undefined {
    try {
      while (this.offset < this.text.length && this.lexOn());
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Brackets that are open here would count as a mistake of their own.
      const open = this.parser.stack.findIndex(({ type }) => type === 'flow-collection');
      if (open >= 0) this.parser.stack.length = open;
      return error;
    } finally {
      this.tokens.push(...this.parser.end());
    }
  }

  private get offset(): number {
    return this.parser.offset;
  }

  /** The column of the innermost list or mapping that is not in brackets or braces. */
  private get parentIndent(): number {
    const parent = this.parser.stack.findLast(({ type }) => type === 'block-map' || type === 'block-seq');
    return parent && 'indent' in parent ? parent.indent : -1;
  }

  private send(lexeme: string): void {
    for (const token of this.parser.next(lexeme)) this.tokens.push(token);
    if (this.parser.stack.length > LIMITS.nesting + 2) throw new TooDeep(this.offset);
  }

  /** Returns whether the lexer has to start again. */
  private lexOn(): boolean {
    let isPlain = false;
    for (const lexeme of lexemesFrom(this.text, this.offset)) {
      const end = this.offset + lexeme.length;
      if (this.stage === 'ended' && /^[^ \t\n#]/.test(lexeme)) this.stage = 'ignored';
      if (this.stage === 'ignored') this.ignored(lexeme, isPlain);
      else if (lexeme === CST.DOCUMENT) this.send(lexeme);
      else if (lexeme !== CST.SCALAR) {
        if (isPlain) this.plainInBlock(lexeme);
        else this.inBlock(lexeme);
        if (this.offset !== end || (!isPlain && '|>'.includes(lexeme[0]))) return true;
      }
      isPlain = lexeme === CST.SCALAR;
    }
    return false;
  }

  /** The CLI does not read past the first document. */
  private ignored(lexeme: string, isPlain: boolean): void {
    if (lexeme[0] === '#' && !isPlain) this.comments.push(this.offset);
    this.send(lexeme);
  }

  private inBlock(lexeme: string): void {
    const [first] = lexeme;
    if (first === ' ' || first === '\t') this.blanksInBlock(lexeme);
    else if (first === '\n') this.lineBreak();
    else if (first === '#') this.comment();
    else if (first === '"' || first === "'") this.inQuotes(quotedScalar(this.source, this.offset));
    else if (first === '[' || first === '{') this.flow();
    else if (first === '|' || first === '>') this.block(lexeme);
    else if (first === '&' || first === '*' || first === '!') this.name(lexeme);
    else if (first === '%') this.directive(lexeme);
    else if (lexeme === '---' || lexeme === '...') this.marker(lexeme);
    else if (lexeme === ':') this.colonInBlock();
    else this.indicator(lexeme);
  }

  /** Notes that something starts here which is neither white space nor a comment. */
  private begin(first: string): void {
    if (this.last !== '&' && this.last !== '!') this.keyStart = this.last === '?' ? undefined : this.offset;
    this.isAfterComment &&= first === '&' || first === '!';
    this.last = first;
    this.stage = 'document';
  }

  private blanks(length: number): void {
    if (length) this.send(' '.repeat(length));
  }

  /** The CLI takes no tab where a key could start, which is at the start of a line and after `-` and `?`. */
  private blanksInBlock(lexeme: string): void {
    const tab = lexeme.indexOf('\t');
    if (tab >= 0 && this.offset >= this.tabsSkippedTo && ['', '-', '?'].includes(this.last))
      throw tabRefusal(this.offset + tab);
    this.blanks(lexeme.length);
  }

  private lineBreak(): void {
    this.last = '';
    this.send('\n');
    this.tree.takeBatches(this.parser.stack);
  }

  private comment(isInFlow = false): void {
    const { text, offset } = this;
    const end = lineEnd(text, offset);
    this.comments.push(offset);
    this.isAfterComment = true;
    if (this.last === '' || this.last === '-') {
      const next = afterGap(text, end);
      if (text[next] === '#' && next - end < COMMENT_REACH) this.tabsSkippedTo = next;
    }
    // The package wants a space before a comment, in brackets even at the start of a line, and the CLI does not.
    if (isInFlow || /[^ \t\n]/.test(text.charAt(offset - 1))) this.blanks(end - offset);
    else this.send(text.slice(offset, end));
  }

  private indicator(lexeme: string): void {
    if (lexeme === ':') this.checkKeyLength();
    this.begin(lexeme);
    this.send(lexeme);
  }

  /** Whether an entry that began with `?` is open in this column. */
  private isBelowQuestionMark(): boolean {
    const column = this.offset - lineStart(this.text, this.offset);
    return this.parser.stack.some(
      (token) => token.type === 'block-map' && token.indent === column && token.items.at(-1)?.explicitKey,
    );
  }

  private colonInBlock(): void {
    const answers = !this.last && this.isBelowQuestionMark();
    if (!answers && ['', '-', '?', ':'].includes(this.last))
      throw new Refusal(
        this.offset,
        'a colon here has no key before it',
        'add the key, or put the value in quotes',
        true,
      );
    this.indicator(':');
    // What may follow a `?` may follow its colon too.
    if (answers) this.last = '?';
  }

  private checkKeyLength(): void {
    const { keyStart = this.offset, offset } = this;
    if (offset - keyStart <= LONGEST_KEY) return;
    const key = this.text.slice(keyStart, offset);
    if (key.includes('\n') || [...key].length <= LONGEST_KEY) return;
    throw new Refusal(keyStart, `the CLI takes no key of more than ${LONGEST_KEY} characters`, 'shorten it');
  }

  private checkKeyLine(): void {
    const { keyStart = this.offset } = this;
    if (!this.text.slice(keyStart, this.offset).includes('\n')) return;
    throw new Refusal(keyStart, 'the colon after this key is on a later line', 'add a comma, or join the lines');
  }

  private marker(lexeme: string): void {
    if (lexeme === '...' && this.stage === 'prelude')
      throw new Refusal(this.offset, '... ends a document, but none has begun', 'remove the line');
    this.stage = this.stage === 'prelude' ? 'document' : 'ended';
    this.last = '.';
    this.send(lexeme);
  }

  private directive(lexeme: string): void {
    if (!/^%(?:YAML[ \t]+0?1\.0?1$|TAG[ \t])/.test(lexeme)) {
      const hint = 'remove the line; of the versions of YAML, the CLI takes only 1.1';
      throw new Refusal(this.offset, `the CLI refuses the directive ${quoted(lexeme)}`, hint);
    }
    // A batch is composed without the directives, which can change what a tag means.
    this.tree.stopBatches();
    this.last = '%';
    this.send(lexeme);
  }

  /** An anchor, an alias or a tag. */
  private name(lexeme: string): void {
    if (lexeme[0] !== '!' && !/^.[\w-]+$/.test(lexeme)) {
      throw new Refusal(
        this.offset,
        `the CLI cannot read ${quoted(lexeme)} as the name of an ${lexeme[0] === '&' ? 'anchor' : 'alias'}`,
        'use only ASCII letters, digits, - and _ in a name; if this is text, put it in quotes',
      );
    }
    this.begin(lexeme[0]);
    this.send(lexeme);
  }

  private scalar({ end, value }: ScalarText, lexeme = this.text.slice(this.offset, end)): void {
    if (value !== undefined) this.tree.values.set(this.offset, value);
    this.send(lexeme);
  }

  private plainInBlock(lexeme: string): void {
    this.plain(this.offset + (this.isAfterComment ? plainLengthInBlock(lexeme, this.parentIndent) : lexeme.length));
  }

  private plain(end: number): void {
    const { text, offset } = this;
    // The CLI reads the white space after unquoted text by the same rule as that within it.
    this.tabsSkippedTo = afterGap(text, end);
    const span = text.slice(offset, this.tabsSkippedTo);
    if (span.includes('\t')) checkTabs(span, offset, this.parentIndent);
    this.begin('a');
    this.send(CST.SCALAR);
    this.scalar(plainScalar(this.source, offset, end));
  }

  private inQuotes(scalar: ScalarText): void {
    const lexeme = this.text.slice(this.offset, scalar.end);
    this.begin(lexeme[0]);
    // The package does not know the escape `\'`.
    this.scalar(scalar, scalar.value === undefined || lexeme[0] === "'" ? lexeme : lexeme.replaceAll("\\'", '\\t'));
  }

  /** For the CLI, a `|` on a line of its own may stand right below its key. */
  private indentFurther(): void {
    this.blanks(1);
    this.parser.offset--;
  }

  private block(header: string): void {
    const { text, offset } = this;
    const rest = afterBlanks(text, offset + header.length);
    if (!/^.(?:[-+]?[1-9]?|[1-9][-+])$/.test(header) || /[^#\n]/.test(text.charAt(rest))) {
      const hint = 'start the text on the next line, or put the whole value in quotes';
      throw new Refusal(offset, `${header[0]} starts a block of text, so no text may follow it on its line`, hint);
    }
    if (!this.last) this.indentFurther();
    this.begin(header[0]);
    this.send(header);
    this.blanks(rest - this.offset);
    if (text[rest] === '#') this.comment();
    if (this.offset < text.length) this.lineBreak();
    const { end, value = '' } = blockScalar(this.source, header, this.offset, this.parentIndent);
    this.tree.values.set(offset, value);
    this.send(CST.SCALAR);
    this.send(text.slice(this.offset, end));
  }

  private flow(): void {
    const { text, offset } = this;
    for (const piece of flowPieces(this.source, offset)) this.inFlow(piece);
    // The CLI stops reading at the brace that closes a whole file, so one too many does no harm.
    if (this.parentIndent < 0 && find(text, /[^ \n,\]}]/g, this.offset) === text.length)
      this.blanks(text.length - this.offset);
    if (/[^#\n]/.test(text.charAt(afterBlanks(text, this.offset)))) {
      const message = `text follows the ${text[this.offset - 1]} that ends a list or mapping`;
      const start = Math.max(offset, lineStart(text, this.offset));
      throw new Refusal(start, message, 'remove it; if the whole value is text, put it in quotes');
    }
  }

  private inFlow(piece: Piece): void {
    const lexeme = this.text.slice(piece.start, piece.end);
    if (lexeme === ':') this.checkKeyLine();
    if (lexeme === '\n') this.send(lexeme);
    else if (piece.kind === 'gap') this.blanks(lexeme.length);
    else if (piece.kind === 'comment') this.comment(true);
    else if (piece.kind === 'quoted') this.inQuotes(piece);
    else if (piece.kind === 'plain') this.plain(piece.end);
    else if (piece.kind === 'name') this.name(lexeme);
    else this.indicator(lexeme);
  }
}

import { Composer, CST, type Document, Lexer, LineCounter, Parser } from 'yaml';
import { InputError, reasonOf } from '../../base/errors';
import type { Files } from '../../base/files';
import { LIMITS } from '../limits';

/** A place in a text, counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The start of a text. */
const START: Position = { line: 1, column: 1 };

/** Why a file cannot be read at all. */
export class Unreadable extends Error {
  constructor(
    readonly rule: 'yaml-syntax' | 'input-too-large',
    message: string,
    readonly hint: string,
    readonly position = START,
  ) {
    super(message);
  }
}

/** A comment, without its `#`. */
export interface Comment extends Position {
  readonly text: string;
  /** It follows something else on its line. */
  readonly trailing: boolean;
}

/** The syntax of a YAML file. */
export interface ParsedYaml {
  readonly documents: readonly Document.Parsed[];
  readonly comments: readonly Comment[];
  positionAt(offset: number): Position;
}

function readBytes(files: Files, file: string): Buffer {
  try {
    if (files.kindOf(file) !== 'file') throw new Error('it is not a regular file');
    return files.read(file, LIMITS.fileBytes + 1);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new Unreadable(
      'yaml-syntax',
      `the file cannot be read: ${reasonOf(error)}`,
      'check its path and permissions',
    );
  }
}

/** The text of a file in UTF-8 or, with a byte-order mark, UTF-16. */
export function readText(files: Files, file: string): string {
  const bytes = readBytes(files, file);
  if (bytes.length > LIMITS.fileBytes) {
    throw new Unreadable(
      'input-too-large',
      `the file is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`,
      'split it, and list the parts under include',
    );
  }
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = bytes.toString('utf8').split('\ufffd', 1)[0].split('\n').length;
    throw new Unreadable('yaml-syntax', 'the file is not valid UTF-8, so the CLI refuses it', 'save it as UTF-8', {
      line,
      column: 1,
    });
  }
}

export function tooDeep(position: Position): Unreadable {
  return new Unreadable(
    'input-too-large',
    `the file nests more than ${LIMITS.nesting} levels deep`,
    'flatten it',
    position,
  );
}

/** Parses YAML text and leaves every scalar a string. Throws {@link Unreadable} at the first syntax error. */
export function parseYaml(source: string): ParsedYaml {
  const text = source.replace(/\r\n?/g, '\n');
  const lines = new LineCounter();
  lines.addNewLine(0);
  const positionAt = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
  const parser = new Parser(lines.addNewLine);
  const comments: Comment[] = [];

  const control = /[^\P{Cc}\t\n\u0085]/u.exec(text);
  if (control) {
    const code = control[0].charCodeAt(0).toString(16).padStart(4, '0');
    const before = text.slice(0, control.index).split('\n');
    throw new Unreadable(
      'yaml-syntax',
      `the file holds the control character U+${code}`,
      'remove it, and save the file as UTF-8',
      { line: before.length, column: before[before.length - 1].length + 1 },
    );
  }

  // The stages are driven by hand, to stop at the nesting limit before the recursive one runs.
  function* tokens(): Generator<CST.Token> {
    let previous = '';
    for (const lexeme of new Lexer().lex(text)) {
      if (lexeme[0] === '#' && previous !== CST.SCALAR) {
        const before = text.slice(text.lastIndexOf('\n', parser.offset) + 1, parser.offset);
        comments.push({
          line: lines.lineStarts.length,
          column: before.length + 1,
          text: lexeme.slice(1),
          trailing: before.trim() !== '',
        });
      }
      previous = lexeme;
      yield* parser.next(lexeme);
      if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(positionAt(parser.offset));
    }
    yield* parser.end();
  }

  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false, strict: false });
  const documents = [...composer.compose(tokens(), true, text.length)];
  const [error] = documents[0].errors;
  if (error) {
    const position = positionAt(error.pos[0]);
    const hint =
      error.code === 'TAB_AS_INDENT'
        ? 'indent with spaces'
        : text.split('\n', position.line).slice(-2).join().includes('\u00a0')
          ? 'this line or the one before holds a no-break space; replace it with an ordinary one'
          : 'check the indentation and quotes on this line and the one before';
    throw new Unreadable('yaml-syntax', `the file is not valid YAML: ${error.message}`, hint, position);
  }
  return { documents, comments, positionAt };
}

// A file of YAML as text. This needs no parser, which synth loads only for a file that is included.
import { InputError, reasonOf } from '../../../base/errors';
import type { Files } from '../../../base/files';
import { LIMITS } from '../../limits';

/** A stretch of a text, counted from 1. `endColumn` is the column after its last character. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

const startOfLine = (line: number): Span => ({ line, column: 1, endLine: line, endColumn: 1 });

/** Why a file cannot be read at all. */
export class Unreadable extends Error {
  constructor(
    readonly rule: 'yaml-syntax' | 'input-too-large',
    message: string,
    readonly hint: string,
    readonly span = startOfLine(1),
  ) {
    super(message);
  }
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
    throw new Unreadable(
      'yaml-syntax',
      'the file is not valid UTF-8, so the CLI refuses it',
      'save it as UTF-8',
      startOfLine(line),
    );
  }
}

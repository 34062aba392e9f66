import { join, resolve } from 'node:path';
import ts from 'typescript';

/** A built package. `edits` gives texts, by absolute path, that are read in place of the files on disk. */
export interface Declarations {
  readonly entry: string;
  readonly edits?: Readonly<Record<string, string>>;
}

const OPTIONS: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Node16,
  lib: ['lib.es2023.d.ts'],
  types: [],
};

export const declarationsOf = (checkout: string): Declarations => ({ entry: join(checkout, 'lib/index.d.ts') });

/** A program that starts at `entry`, and the parsed `entry`. */
export function compile({ entry, edits = {} }: Declarations): { program: ts.Program; file: ts.SourceFile } {
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (path) => edits[resolve(path)] ?? ts.sys.readFile(path);
  host.fileExists = (path) => resolve(path) in edits || ts.sys.fileExists(path);
  const program = ts.createProgram([entry], OPTIONS, host);
  const file = program.getSourceFile(entry);
  if (!file) throw new Error(`${entry} does not exist; build the checkout first`);
  return { program, file };
}

/** Whether the language or the `constructs` package declares this. */
export const isForeign = (node: ts.Node): boolean =>
  /\/node_modules\/(?:typescript|constructs)\//.test(node.getSourceFile().fileName);

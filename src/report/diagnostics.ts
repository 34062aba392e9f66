import { resolve } from 'node:path';
import type { Files } from '../base/files';
import { disk } from '../base/files';
import { formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic, SourceLocation } from '../model/diagnostics';
import { readText } from '../model/read/parse-yaml';

/** Gives the text of a line, reading each file once. */
export function sourceLines(tree: Files = disk): (location: SourceLocation) => string | undefined {
  const files = new Map<string, string[]>();
  return ({ file, line }) => {
    try {
      if (!files.has(file)) files.set(file, readText(tree, resolve(file)).split(/\r\n?|\n/));
    } catch {
      files.set(file, []); // The finding may be that the file cannot be read.
    }
    return files.get(file)?.[line - 1];
  };
}

/** Findings for a person, each with its source line. */
export function textReport(diagnostics: readonly Diagnostic[], colour: boolean, files: Files = disk): string {
  return formatDiagnostics(diagnostics, { colour, sourceLine: sourceLines(files) });
}

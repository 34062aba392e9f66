import { resolve } from 'node:path';
import { disk, type Files } from '../base/files';
import { memoByText } from '../base/memo';
import { formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic, SourceLocation } from '../model/diagnostics';
import { readText } from '../model/read/yaml/parse-yaml';

/** Gives the text of a line, reading each file once. */
export function sourceLines(files: Files = disk): (location: SourceLocation) => string | undefined {
  const linesOf = memoByText((file) => {
    try {
      return readText(files, resolve(file)).split(/\r\n?|\n/);
    } catch {
      return []; // The finding may be that the file cannot be read.
    }
  });
  return ({ file, line }) => linesOf(file)[line - 1];
}

/** Findings for a person, each with its source line. */
export function textReport(diagnostics: readonly Diagnostic[], colour: boolean, files: Files = disk): string {
  return formatDiagnostics(diagnostics, { colour, sourceLine: sourceLines(files) });
}

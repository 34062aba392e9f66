import { resolve } from 'node:path';
import type { Coverage } from '../analysis/code/coverage';
import { disk, type Files } from '../base/files';
import { memoByText } from '../base/memo';
import { counted, listed, printable, quoted } from '../base/wording';
import { formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic, SourceLocation } from '../model/diagnostics';
import { readText } from '../model/read/yaml/text';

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

/** The line that ends a check without findings. With a `revision`, only new ones were looked for. */
export function describeCleanRun(coverage: Coverage, revision: string | undefined): string {
  const { bundles, targets, jobs, pipelines, tasks, unread } = coverage;
  const parts = [counted(jobs, 'job'), counted(tasks, 'task'), ...(pipelines ? [counted(pipelines, 'pipeline')] : [])];
  const where = `${counted(targets, 'target')}${bundles > 1 ? ` of ${counted(bundles, 'bundle')}` : ''}`;
  const verdict = revision === undefined ? 'No findings' : `No new findings since ${printable(quoted(revision))}`;
  const code = unread ? `The code of ${counted(unread, 'task')} could not be read.` : "Each task's code was read.";
  return `${verdict} in ${listed(parts)}, in ${where}.${tasks ? ` ${code}` : ''}\n`;
}

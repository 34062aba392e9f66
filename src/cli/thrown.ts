import { displayPath } from '../base/files';
import { printable } from '../base/wording';
import { explainThrown } from '../project/apps/thrown';
import { sourceLines } from '../report/diagnostics';

/** An error from the user's app: its message and their line, without our stack. */
export function describeThrown(thrown: unknown): string {
  const { message, site } = explainThrown(thrown);
  const lines = [`error: ${message}`];
  if (site.file && site.line) {
    const location = { file: displayPath(site.file), line: site.line };
    lines.push(
      `  at ${location.file}:${location.line}`,
      `  ${location.line} | ${printable(sourceLines()(location)?.trim() ?? '')}`,
    );
  }
  return `${lines.join('\n')}\n`;
}

import { locationOf } from '../base/site';
import { printable } from '../base/wording';
import { explainThrown } from '../project/apps/thrown';
import { sourceLines } from '../report/diagnostics';

/** An error from the user's app: its message and their line, without our stack. */
export function describeThrown(thrown: unknown): string {
  const { message, site } = explainThrown(thrown);
  const location = site.line ? locationOf(site) : undefined;
  if (!location) return `error: ${message}\n`;
  const source = printable(sourceLines()(location)?.trim() ?? '');
  return `error: ${message}\n  at ${location.file}:${location.line}\n  ${location.line} | ${source}\n`;
}

import type { Site } from '../base/site';
import { type Diagnostic, sourceLocation } from '../model/diagnostics';

/** A finding about a file of the project, and about no target of a bundle. */
export function fileFinding(
  rule: string,
  { message, hint, severity = 'error', path = '' }: Pick<Diagnostic, 'message'> & Partial<Diagnostic>,
  file: string,
  site: Site = {},
): Diagnostic {
  return { rule, severity, message, ...(hint && { hint }), targets: [], path, location: sourceLocation(file, site) };
}

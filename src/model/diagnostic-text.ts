import { compareText, groupBy } from '../base/json';
import { counted, listed, printable, withCommas } from '../base/wording';
import type { Diagnostic, SourceLocation } from './diagnostics';

/** How {@link formatDiagnostics} prints. */
export interface TextStyle {
  readonly colour?: boolean;
  /** The text of a line, to show below the message. */
  readonly sourceLine?: (location: SourceLocation) => string | undefined;
}

/** Where else a folded finding applies, such as `in 1,000 places: also a, b and 997 more`. */
export function describeCount({ count, otherPaths = [] }: Diagnostic): string | undefined {
  return count ? `in ${counted(count, 'place')}: also ${listed(otherPaths, 'and', 2)}` : undefined;
}

function formatOne(diagnostic: Diagnostic, { colour, sourceLine }: TextStyle): string {
  const paint = (code: number, text: string): string => (colour ? `\u001b[${code}m${text}\u001b[0m` : text);
  const { severity, rule, path, location, codeLocation, targets, bundles, message, hint } = diagnostic;
  const line = location && [location.file, location.line, location.column].filter(Boolean).join(':');
  const place = path && line ? `${path} (${line})` : path || line;
  const some = (noun: string, names: readonly string[] = [], most = Infinity): string =>
    names.length
      ? `, ${noun}${names.length > 1 ? 's' : ''} ${names.length > most ? listed(names, 'and', most) : names.join(', ')}`
      : '';
  const where = `${place ? ` at ${place}` : ''}${some('bundle', bundles, 5)}${some('target', targets)}`;
  const excerpt = (at: SourceLocation | undefined): string | undefined => {
    const text = at && sourceLine?.(at)?.trim();
    return text && ` | ${printable(text.length > 160 ? `${text.slice(0, 157)}...` : text)}`;
  };
  const source = excerpt(location);
  const count = describeCount(diagnostic);
  return [
    `${paint(severity === 'error' ? 31 : 33, severity)} ${paint(1, printable(rule))}${printable(where)}`,
    // A message that tells a sequence has a line for each step.
    `  ${printable(message).replace(/; (?=first |then )/g, message.includes('; first ') ? ';\n    ' : '$&')}`,
    source && paint(2, `  ${location?.line}${source}`),
    codeLocation && paint(2, `  ${printable(codeLocation.file)}:${codeLocation.line}${excerpt(codeLocation) ?? ''}`),
    hint && `  ${paint(36, 'fix:')} ${printable(hint)}`,
    count && `  ${printable(count)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** `2 errors, 1 warning`. */
function summarize(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  return [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')].filter(Boolean).join(', ');
}

/** From this many findings on, each rule's are counted. */
const MANY = 10;

/** A line for each rule, with the most frequent first. */
function countsByRule(diagnostics: readonly Diagnostic[]): string {
  const rows = [...groupBy(diagnostics, ({ rule }) => rule)]
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .map(([rule, { length }]) => [withCommas(length), printable(rule)]);
  return rows.map(([count, rule]) => `${count.padStart(rows[0][0].length)}  ${rule}\n`).join('');
}

/** Findings as text for people, with a closing count. Empty if there are none. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[], style: TextStyle = {}): string {
  if (!diagnostics.length) return '';
  const counts = diagnostics.length < MANY ? '' : countsByRule(diagnostics);
  return `${[...diagnostics.map((one) => formatOne(one, style)), counts + summarize(diagnostics)].join('\n\n')}\n`;
}

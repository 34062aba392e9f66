import { firstSentence, listed, printable, quoted } from '../base/wording';
import { describeCount } from '../model/diagnostic-text';
import type { Diagnostic, SourceLocation } from '../model/diagnostics';
import { worded } from '../model/findings';
import type { Edit } from '../model/write/edits';
import type { BuiltInRule } from '../rules/built-in';
import { CATALOGUE } from '../rules/catalogue';
import type { Rule } from '../rules/rule';

function fullMessage(diagnostic: Diagnostic, fromRepository: (file: string) => string): string {
  const { message, hint, path, targets, bundles, codeLocation } = diagnostic;
  const code = codeLocation && `see ${fromRepository(codeLocation.file)}:${codeLocation.line}`;
  const where = [
    path && `at ${path}`,
    targets.length && `in ${targets.join(', ')}${bundles ? ` of ${listed(bundles)}` : ''}`,
  ]
    .filter(Boolean)
    .join(', ');
  return [message, code, hint && `fix: ${hint}`, where, describeCount(diagnostic)].filter(Boolean).join('\n');
}

/** GitHub takes columns only for what lies on one line. */
function annotatedRange({ line, column, endLine, endColumn }: SourceLocation): object {
  if (column === undefined) return { line };
  return endLine === line ? { line, col: column, endLine, endColumn } : { line, endLine };
}

/** Findings as GitHub Actions annotations. Only a line break has an escape there, so other control characters are spelt out. */
export function githubReport(diagnostics: readonly Diagnostic[], fromRepository: (file: string) => string): string {
  const encode = (text: string, characters: RegExp): string => printable(text.replace(characters, encodeURIComponent));
  return diagnostics
    .map((diagnostic) => {
      const { severity, rule, location } = diagnostic;
      const properties = Object.entries({
        ...(location && { file: fromRepository(location.file), ...annotatedRange(location) }),
        title: rule,
      });
      const list = properties.map(([key, value]) => `${key}=${encode(String(value), /[%\r\n:,]/g)}`).join(',');
      return `::${severity} ${list}::${encode(fullMessage(diagnostic, fromRepository), /[%\r\n]/g)}\n`;
    })
    .join('');
}

/** What a format may need beyond the findings. */
export interface FormatOptions {
  readonly colour?: boolean;
  /** The edits that mend some of the findings. */
  readonly edits?: ReadonlyMap<Diagnostic, Edit>;
  readonly extraRules: readonly Rule[];
  readonly fromRepository: (file: string) => string;
  /** The app or root file, for a finding that has no line. GitHub refuses a log in which a result has no location. */
  readonly sourceFile: string;
  readonly version: string;
}

/**
 * Text as a SARIF message. A brace is doubled, since `{0}` is a placeholder (3.11.5). `[text](url)` is a link (3.11.6),
 * and a backslash is an escape only inside one, so a space takes it apart.
 */
function sarifText(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}

/** GitHub requires both descriptions and the help, which a team's rule need not have. */
function sarifRule({ id, summary, fix, severity }: Rule | BuiltInRule): object {
  const description = String(summary || `The rule ${quoted(id)} has a finding.`);
  return {
    id,
    shortDescription: sarifText(summary ? firstSentence(description) : id),
    fullDescription: sarifText(description),
    help: sarifText(fix ? String(worded(fix)) : 'See the message of each finding.'),
    defaultConfiguration: { level: severity },
  };
}

/** Findings as a SARIF 2.1.0 log, for code scanning. */
export function sarifReport(
  diagnostics: readonly Diagnostic[],
  { edits, extraRules, fromRepository, sourceFile, version }: FormatOptions,
): string {
  const ids = [...new Set(diagnostics.map(({ rule }) => rule))];
  const rules = ids.map((id) =>
    sarifRule(extraRules.find((rule) => rule.id === id) ?? (CATALOGUE.get(id) as BuiltInRule)),
  );
  const artifactAt = (file: string): object => ({
    uri: fromRepository(file).split('/').map(encodeURIComponent).join('/'),
  });
  const fixBy = ({ line, column, endColumn, text }: Edit, file: string): object => ({
    description: { text: 'Make the edit that `lakeflow-cdk validate --fix` would.' },
    artifactChanges: [
      {
        artifactLocation: artifactAt(file),
        replacements: [
          {
            deletedRegion: { startLine: line, startColumn: column, endLine: line, endColumn },
            insertedContent: { text },
          },
        ],
      },
    ],
  });
  const located = ({ file, line, column, endLine, endColumn }: SourceLocation): object => ({
    physicalLocation: {
      artifactLocation: artifactAt(file),
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  });
  const results = diagnostics.map((diagnostic) => {
    const { rule, severity, location = { file: sourceFile, line: 1 }, codeLocation } = diagnostic;
    const edit = edits?.get(diagnostic);
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: severity,
      message: sarifText(fullMessage(diagnostic, fromRepository)),
      locations: [located(location)],
      ...(codeLocation && { relatedLocations: [located(codeLocation)] }),
      ...(edit && { fixes: [fixBy(edit, location.file)] }),
    };
  });
  const log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'lakeflow-cdk', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

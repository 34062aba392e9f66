import type { Stream } from '../cli/command';
import { VERSION } from '../cli/version';
import { describeCount, formatDiagnostics } from '../model/diagnostic-text';
import type { Diagnostic, SourceLocation } from '../model/diagnostics';
import { readText } from '../model/read/parse-yaml';
import { CATALOGUE } from '../rules/catalogue';
import type { Rule } from '../rules/rule';

/** Gives the text of a line, reading each file once. */
export function sourceLines(): (location: SourceLocation) => string | undefined {
  const files = new Map<string, string[]>();
  return ({ file, line }) => {
    try {
      if (!files.has(file)) files.set(file, readText(file).split(/\r\n?|\n/));
    } catch {
      files.set(file, []); // The finding may be that the file cannot be read.
    }
    return files.get(file)?.[line - 1];
  };
}

/** Findings for a person, each with its source line. */
export function textReport(diagnostics: readonly Diagnostic[], stream: Pick<Stream, 'colour'>): string {
  return formatDiagnostics(diagnostics, { colour: stream.colour, sourceLine: sourceLines() });
}

function fullMessage(diagnostic: Diagnostic): string {
  const { message, hint, path, targets } = diagnostic;
  const where = `${path ? `at ${path}, ` : ''}in ${targets.join(', ')}`;
  return [message, hint && `fix: ${hint}`, where, describeCount(diagnostic)].filter(Boolean).join('\n');
}

/** Findings as GitHub Actions annotations. */
export function githubReport(diagnostics: readonly Diagnostic[], fromRepository: (file: string) => string): string {
  const encode = (text: string, characters: RegExp): string => text.replace(characters, encodeURIComponent);
  return diagnostics
    .map((diagnostic) => {
      const { severity, rule, location } = diagnostic;
      const properties = Object.entries({
        ...(location && { file: fromRepository(location.file), line: location.line }),
        title: rule,
      });
      const list = properties.map(([key, value]) => `${key}=${encode(String(value), /[%\r\n:,]/g)}`).join(',');
      return `::${severity} ${list}::${encode(fullMessage(diagnostic), /[%\r\n]/g)}\n`;
    })
    .join('');
}

/** Findings as a SARIF 2.1.0 log, for code scanning. */
export function sarifReport(
  diagnostics: readonly Diagnostic[],
  extraRules: readonly Rule[],
  fromRepository: (file: string) => string,
): string {
  const ids = [...new Set(diagnostics.map(({ rule }) => rule))];
  const rules = ids.map((id) => {
    const { summary = id, fix, severity } = (extraRules.find((rule) => rule.id === id) ?? CATALOGUE.get(id)) as Rule;
    return {
      id,
      shortDescription: { text: summary },
      ...(fix && { help: { text: fix } }),
      defaultConfiguration: { level: severity },
    };
  });
  const results = diagnostics.map((diagnostic) => {
    const { rule, severity, location } = diagnostic;
    const physicalLocation = location && {
      artifactLocation: { uri: fromRepository(location.file).split('/').map(encodeURIComponent).join('/') },
      region: { startLine: location.line },
    };
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: severity,
      message: { text: fullMessage(diagnostic) },
      locations: physicalLocation ? [{ physicalLocation }] : [],
    };
  });
  const log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'lakeflow-cdk', version: VERSION, rules } }, results }],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** Whether findings fail a build. */
export function fails(diagnostics: readonly Diagnostic[], strict: boolean): boolean {
  return diagnostics.some(({ severity }) => strict || severity === 'error');
}

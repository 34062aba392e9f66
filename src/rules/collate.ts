import { displayPath } from '../base/files';
import { compareText, formatPath, groupBy } from '../base/json';
import type { Diagnostic, Finding, Severity } from '../model/diagnostics';
import { propName } from '../schema/names';

/** A finding with its rule's defaults filled in. */
export interface Judged extends Finding {
  readonly severity: Severity;
  readonly target: string;
  /** Its texts are ours, and put the bundle's field names in backticks. */
  readonly builtIn: boolean;
}

/** How many different messages one line may give for one rule before they count as one mistake in a loop. */
const DISTINCT_MESSAGES = 5;

const HAND_WRITTEN_PROPS: Readonly<Record<string, string | undefined>> = {
  quartz_cron_expression: 'cron',
  timezone_id: 'timezone',
  task_key: 'key',
};

/** Field names as an app spells them. Text in quotes is the user's own, and is left alone. */
function inPropNames(text: string): string {
  return text.replace(/(?<!\w)'[^']*'|`([a-z_.]+)`/g, (whole, field?: string) =>
    field?.includes('_') ? `\`${HAND_WRITTEN_PROPS[field] ?? field.split('.').map(propName).join('.')}\`` : whole,
  );
}

function toDiagnostic(finding: Judged): Diagnostic {
  const { rule, severity, origins, target } = finding;
  const site = origins.findLast((origin) => origin.site.file)?.site;
  const isConstruct = origins.at(-1)?.construct !== undefined;
  // A default or a shared value belongs to an outer construct, but it is the inner one that has the finding.
  const constructs = isConstruct ? origins.map((origin) => origin.construct?.node.path ?? '') : [];
  const spell = isConstruct && finding.builtIn ? inPropNames : String;
  return {
    rule,
    severity,
    message: spell(finding.message),
    ...(finding.hint ? { hint: spell(finding.hint) } : {}),
    targets: [target],
    path: isConstruct ? constructs.reduce((a, b) => (b.length > a.length ? b : a)) : formatPath(finding.path),
    ...(site?.file ? { location: { file: displayPath(site.file), line: site.line ?? 1 } } : {}),
  };
}

function join(group: readonly Diagnostic[], order: readonly string[]): Diagnostic {
  const targets = new Set(group.flatMap((diagnostic) => diagnostic.targets));
  const [, ...otherPaths] = new Set(group.map(({ path }) => path));
  const places = otherPaths.length ? { count: otherPaths.length + 1, otherPaths } : {};
  return { ...group[0], targets: order.filter((name) => targets.has(name)), ...places };
}

/** One diagnostic for each cause, however many targets and generated jobs share it, in the order of the files. */
export function collate(findings: readonly Judged[], targets: readonly string[]): Diagnostic[] {
  const lineOf = ({ rule, severity, location, path }: Diagnostic): string =>
    JSON.stringify([rule, severity, location ?? path]);
  const diagnostics = [...groupBy(findings.map(toDiagnostic), lineOf).values()].flatMap((line) => {
    const byMessage = [...groupBy(line, ({ message }) => message).values()];
    const isLoop =
      byMessage.length > DISTINCT_MESSAGES && new Set(line.map(({ path }) => path)).size >= byMessage.length;
    return (isLoop ? [line] : byMessage).map((group) => join(group, targets));
  });
  return diagnostics.sort(
    (a, b) =>
      compareText(a.location?.file ?? '', b.location?.file ?? '') || (a.location?.line ?? 0) - (b.location?.line ?? 0),
  );
}

import { groupBy } from '../base/json';
import { didYouMean } from '../base/suggest';
import { quoted } from '../base/wording';
import type { BundleSource, ResolveOptions } from '../model/bundle';
import type { Acknowledgement, Diagnostic, Finding } from '../model/diagnostics';
import { resolveTarget } from '../model/resolve/resolve';
import type { BuiltInRule } from './built-in';
import { ALWAYS, CATALOGUE } from './catalogue';
import { collate, type Judged } from './collate';
import type { Rule } from './rule';
import { runRules } from './run';

/** What {@link validate} checks. */
export interface ValidateOptions extends ResolveOptions {
  /** Rules to run as well as the built-in ones. */
  readonly rules?: readonly Rule[];
  /** The one target to check. Unset for all. */
  readonly target?: string;
  readonly now?: Date;
}

type Rules = ReadonlyMap<string, Rule | BuiltInRule>;

/** A finding at a place that an earlier one already explains, at least as gravely, is its consequence. */
function isConsequence({ origins, severity }: Judged): boolean {
  const reported = origins.at(-1)?.reported;
  return reported === 'error' || reported === severity;
}

/** A misspelt field is one finding, which is as grave as the absence of the field that was meant. */
function withMisspellingsJoined(findings: readonly Judged[]): Judged[] {
  const isAbsence = ({ origins, severity }: Judged): boolean =>
    severity === 'error' && origins.at(-1)?.misspelt === true;
  const absences = groupBy(findings.filter(isAbsence), ({ origins }) => origins.at(-1)?.site);
  return findings
    .filter((finding) => !isAbsence(finding))
    .map((finding) => {
      const causes =
        finding.rule === 'unknown-field' &&
        absences.get(finding.origins.at(-1)?.site)?.some(({ target }) => target === finding.target);
      return causes ? { ...finding, severity: 'error' } : finding;
    });
}

function whyInvalid({ rule, reason }: Acknowledgement, known: Rules): Pick<Finding, 'message' | 'hint'> | undefined {
  if (!known.has(rule)) {
    return {
      message: `there is no rule ${quoted(rule)} to acknowledge`,
      hint: didYouMean(rule, known.keys(), 'run `lakeflow-cdk rules` for the ids'),
    };
  }
  if (known.get(rule)?.acknowledgeable === false)
    return { message: `the rule ${quoted(rule)} cannot be acknowledged`, hint: 'fix what it reports' };
  if (!reason)
    return {
      message: `the acknowledgement of ${quoted(rule)} gives no reason`,
      hint: `write "acknowledge ${rule}: why this is fine"`,
    };
  return undefined;
}

/** Finds the acknowledgements that apply to a finding. Each job of a fleet may have its own, so those are looked up. */
function coverage(all: readonly Acknowledgement[]): (finding: Judged) => Acknowledgement[] {
  const byScope = groupBy(all, ({ covers, origin }) => (covers ? undefined : origin.construct));
  return (finding) => {
    const scopes = all.length ? finding.origins.flatMap(({ construct }) => construct?.node.scopes ?? []) : [];
    return [undefined, ...scopes]
      .flatMap((scope) => byScope.get(scope) ?? [])
      .filter(({ rule, covers }) => rule === finding.rule && (covers?.(finding, finding.target) ?? true));
  };
}

/** Checks the targets of a bundle, and returns everything that is wrong and not acknowledged. */
export function validate(source: BundleSource, options: ValidateOptions = {}): Diagnostic[] {
  const targets = source.targets.map(({ name }) => name).filter((name) => name === (options.target ?? name));
  const running: Rules = new Map([...ALWAYS, ...(options.rules ?? [])].map((rule) => [rule.id, rule]));
  const known: Rules = new Map([...CATALOGUE, ...running]);
  const judge = (finding: Finding): Judged[] => {
    const rule = known.get(finding.rule) as Rule;
    const { severity, fix } = rule;
    const complete = { ...finding, severity: finding.severity ?? severity, builtIn: 'source' in rule };
    const hint =
      finding.hint ??
      (complete.builtIn ? fix?.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/\.$/, '') : fix);
    return targets.filter((name) => name === (finding.target ?? name)).map((target) => ({ ...complete, hint, target }));
  };

  const readable = Object.keys(source.document).length > 0 || !source.incomplete;
  const checked = (readable ? targets : []).flatMap((name) => {
    const resolution = resolveTarget(source, name, options);
    const fromRules = runRules([...running.values()], source, resolution, options.now ?? new Date());
    return [
      ...resolution.findings.flatMap(judge),
      ...fromRules.flatMap(judge).filter((finding) => !isConsequence(finding)),
    ];
  });

  const coveringOf = coverage(source.acknowledgements.filter((one) => !whyInvalid(one, known)));
  const used = new Set<string>();
  // A reusable construct acknowledges once for each use, and that line has done its work if any use needed it.
  const lineOf = ({ rule, origin }: Acknowledgement): string => `${rule} ${origin.site.file}:${origin.site.line}`;
  const findings = withMisspellingsJoined([...source.findings.flatMap(judge), ...checked]).filter((finding) => {
    const covering = coveringOf(finding);
    for (const one of covering) used.add(lineOf(one));
    return !covering.length;
  });

  const sawEverything = targets.length === source.targets.length && !source.incomplete;
  const aboutAcknowledgements = source.acknowledgements.flatMap((one) => {
    const place = { path: [], origins: [one.origin] };
    const invalid = whyInvalid(one, known);
    if (invalid) return judge({ rule: 'invalid-acknowledgement', ...invalid, ...place });
    if (!sawEverything || !running.has(one.rule) || used.has(lineOf(one))) return [];
    return judge({
      rule: 'unused-acknowledgement',
      message: `${quoted(one.rule)} is acknowledged here, but reports nothing`,
      ...place,
    });
  });
  return collate([...findings, ...aboutAcknowledgements], targets);
}

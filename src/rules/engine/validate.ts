import { asMember, withNeighbours } from '../../analysis/project/neighbours';
import { ProjectTarget } from '../../analysis/project/project-target';
import { memoByText } from '../../base/memo';
import type { BundleSource } from '../../model/bundle';
import type { Diagnostic, Severity } from '../../model/diagnostics';
import { type Acknowledgement, type Finding, type Wording, worded } from '../../model/findings';
import { type Resolution, resolveTarget } from '../../model/resolve/resolve';
import type { WorkspaceView } from '../../model/workspace';
import { ALWAYS, CATALOGUE, IN_WORKSPACE } from '../catalogue';
import { Acknowledgements } from './acknowledgements';
import type { AddedRule, RuleFacts } from './added-rules';
import { runRules } from './built-in-rules';
import { collate, type TargetFinding } from './collate';
import { withoutConsequences } from './consequences';
import { placeReport } from './team-rules';

/** How {@link validate} checks. */
export interface ValidateOptions {
  /** Rules to run as well as the built-in ones. Those that share an id all run, and the first says how grave it is. */
  readonly rules?: readonly AddedRule[];
  readonly now?: Date;
  /** The severity of all findings of a rule, by its id. */
  readonly severities?: ReadonlyMap<string, Severity | 'off'>;
  /** Those that stand outside the bundle's own files. */
  readonly acknowledgements?: readonly Acknowledgement[];
  /** The project's target of a name. Unset where the bundle is looked at by itself. */
  readonly project?: (target: string) => ProjectTarget;
  /** With this, the rules about the workspace run in place of all others. */
  readonly workspace?: WorkspaceView;
  /** Reports each place that has a mistake, where the first in a file would else stand for all. */
  readonly eachPlace?: boolean;
  /** Sees a bundle's findings before those with one cause are joined, and gives those that are to be reported. */
  readonly review?: (findings: readonly TargetFinding[], source: BundleSource) => readonly TargetFinding[];
}

/** What a rule gives to each of its findings that does not say otherwise. */
interface RuleDefaults extends Pick<RuleFacts, 'severity' | 'acknowledgeable'> {
  readonly hint?: Wording;
}

/** A rule's `fix` is a sentence, and a hint is a clause. */
function asHint(fix: Wording): Wording {
  const clause = (text: string): string => {
    const isWord = /^[A-Z][a-z]/.test(text);
    return (isWord ? text[0].toLowerCase() : text[0]) + text.slice(1, text.endsWith('.') ? -1 : undefined);
  };
  return typeof fix === 'string' ? clause(fix) : (spell) => clause(fix(spell));
}

const OUR_DEFAULTS: ReadonlyMap<string, RuleDefaults> = new Map(
  [...CATALOGUE].map(([id, { severity, acknowledgeable, fix }]) => [
    id,
    { severity, acknowledgeable, hint: asHint(fix) },
  ]),
);

function defaultsOfRules(added: readonly AddedRule[]): ReadonlyMap<string, RuleDefaults> {
  const theirs = added.map((rule) => {
    const original = rule.isOfPack ? CATALOGUE.get(rule.id)?.fix : undefined;
    return { ...rule, hint: original && worded(original) === rule.fix ? asHint(original) : rule.fix };
  });
  return new Map([...OUR_DEFAULTS, ...theirs.reverse().map((rule) => [rule.id, rule] as const)]);
}

/** Gives each target of a bundle that is looked at by itself, with the bundles whose jobs it runs. */
function alone(source: BundleSource, resolutions: readonly Resolution[]): (target: string) => ProjectTarget {
  return memoByText((name) => {
    const { bundle } = resolutions.find((one) => one.bundle.target.name === name) ?? resolveTarget(source, name);
    return new ProjectTarget(name, withNeighbours([asMember({ source, bundle })]));
  });
}

/** What the rules find in one target. It does not depend on which other targets are checked. */
function findInTarget(
  source: BundleSource,
  resolution: Resolution,
  added: readonly AddedRule[],
  { now = new Date(), project, eachPlace, workspace }: ValidateOptions & Required<Pick<ValidateOptions, 'project'>>,
): Finding<string>[] {
  const { bundle } = resolution;
  const projectTarget = (name = bundle.target.name): ProjectTarget => project(name);
  const ofPacks = new Set(added.flatMap(({ id, isOfPack }) => (isOfPack && CATALOGUE.get(id)) || []));
  const ours = workspace ? IN_WORKSPACE : [...ALWAYS, ...ofPacks];
  const reports = added.flatMap((rule) => (rule.isOfPack ? [] : rule.run(bundle, source)));
  // A resource of a type that the schema lacks, or that we know by name alone, is not judged.
  const found = runRules(ours, source, resolution, { now, eachPlace, project: projectTarget, workspace }).filter(
    ({ path: [section, kind, key] }) =>
      section !== 'resources' || key === undefined || source.schema.hasResourceType(String(kind)),
  );
  return [...found, ...reports.map((report) => placeReport(report, bundle))];
}

function withSeverities(
  findings: readonly TargetFinding[],
  severities: Required<ValidateOptions>['severities'],
): TargetFinding[] {
  return findings.flatMap((finding) => {
    const severity = severities.get(finding.rule) ?? finding.severity;
    return severity === 'off' ? [] : { ...finding, severity };
  });
}

/** The rules that find nothing but that the user's files are not there. */
const WITHOUT_FILES = [
  'invalid-include',
  'include-misses-files',
  'missing-file',
  'absolute-local-path',
  'sync-matches-nothing',
  'nothing-to-upload',
  'wheel-not-built',
  'artifact-cannot-build',
].map((id) => [id, 'off'] as const);

/** Checks some or all targets of a bundle, and returns everything that is wrong and not acknowledged. */
export function validate(
  source: BundleSource,
  resolutions: readonly Resolution[],
  options: ValidateOptions = {},
): Diagnostic[] {
  const { rules: added = [], review, project = alone(source, resolutions) } = options;
  const severities = source.seesNoFiles
    ? new Map([...(options.severities ?? []), ...WITHOUT_FILES])
    : options.severities;
  const known = defaultsOfRules(added);
  const inTarget = (findings: readonly Finding<string>[], target: string): TargetFinding[] =>
    findings
      .filter((finding) => (finding.target ?? target) === target)
      .map((finding) => {
        const { severity, hint, acknowledgeable } = known.get(finding.rule) as RuleDefaults;
        return {
          ...finding,
          severity: finding.severity ?? severity,
          hint: finding.hint ?? hint,
          target,
          acknowledgeable,
        };
      });

  const isReadable = Object.keys(source.document).length > 0 || !source.incomplete;
  const acknowledgements = new Acknowledgements(
    [...source.acknowledgements, ...(options.acknowledgements ?? [])],
    known,
  );
  const findings = resolutions
    .flatMap((resolution) => {
      const { name } = resolution.bundle.target;
      return withoutConsequences(
        inTarget([...source.findings, ...resolution.findings], name),
        inTarget(isReadable ? findInTarget(source, resolution, added, { ...options, project }) : [], name),
        new Map([...source.flaws, ...resolution.flaws]),
      );
    })
    .filter((finding) => !acknowledgements.covers(finding));

  const targets = resolutions.map(({ bundle }) => bundle.target.name);
  const sawEverything = targets.length === source.targets.length && !source.incomplete;
  const running = new Set([...ALWAYS, ...added].flatMap(({ id }) => (CATALOGUE.get(id)?.seesProject ? [] : id)));
  const leftOver = options.workspace ? [] : acknowledgements.findings((rule) => sawEverything && running.has(rule));
  const all = [...findings, ...targets.flatMap((name) => inTarget(leftOver, name))];
  const graded = severities ? withSeverities(all, severities) : all;
  return collate(review?.(graded, source) ?? graded, targets, source);
}

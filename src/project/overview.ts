import { lineageOf } from '../analysis/lineage/lineage';
import { clocksOf } from '../analysis/overview/clocks';
import { flowOf } from '../analysis/overview/flow';
import { jobOverview } from '../analysis/overview/jobs';
import type { Overview, PlacedChange, TargetOverview } from '../analysis/overview/overview';
import { joined } from '../analysis/project/joined';
import type { ProjectTarget } from '../analysis/project/project-target';
import { memo } from '../base/memo';
import type { BundleSource, ResolvedBundle, ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { Secrets } from '../model/secrets';
import type { AddedRule } from '../rules/added-rules';
import type { AppHost } from './apps/wait-for-app';
import { checkProject } from './check';
import { JobFindings } from './job-findings';
import type { LoadedBundle } from './loaded-bundle';
import { type Pair, projectOf } from './pairs';
import { placedChanges } from './placed-changes';
import type { Project } from './project';
import { withheldVariables, withholding } from './withheld';

/** What {@link overviewOf} shows. The values of `variables` are never used. */
export interface OverviewOptions extends ResolveOptions {
  /** The one target. Unset for all. */
  readonly target?: string;
  readonly rules: readonly AddedRule[];
  /** What the earlier side of the pairs is. Unset where they have none. */
  readonly revision?: string;
}

const sidesOf = (pairs: readonly Pair[]): LoadedBundle[] =>
  pairs.flatMap(({ before, after }) => [after ?? [], before ?? []].flat());

const mapSides = (pairs: readonly Pair[], change: (bundle: LoadedBundle) => LoadedBundle): Pair[] =>
  pairs.map(({ before, after, ...pair }) => ({
    ...pair,
    before: before && change(before),
    after: after && change(after),
  }));

/** The targets of the chosen bundles. Production comes first, and development, where triggers are paused, last. */
function targetsOf(pairs: readonly Pair[]): string[] {
  const targets = sidesOf(pairs.filter(({ isChosen }) => isChosen)).flatMap((bundle) => bundle.models());
  const rank = ({ target: { name, mode } }: ResolvedBundle): number =>
    mode === 'development' ? 3 : /^pro?d/i.test(name) ? 0 : mode === 'production' ? 1 : 2;
  return [...new Set(targets.sort((a, b) => rank(a) - rank(b)).map(({ target }) => target.name))];
}

function targetOverview(
  project: ProjectTarget,
  diagnostics: readonly Diagnostic[],
  byJob: JobFindings,
  changes: readonly PlacedChange[],
): Omit<TargetOverview, 'withheld'> {
  const { name, units } = project;
  const lineage = lineageOf(project);
  const jobs = units.flatMap((unit) =>
    unit.section === 'jobs' && project.isChosen(unit.member) ? jobOverview(lineage, unit, byJob.of(unit)) : [],
  );
  return {
    name,
    jobs,
    flow: flowOf(lineage, changes),
    clocks: clocksOf(joined(project)),
    findings: diagnostics.filter(({ targets }) => !targets.length || targets.includes(name)),
    changes,
    hasGaps: lineage.hasGaps,
  };
}

/** All that the report shows of the later side of some pairs, without the values that may be secret. */
export async function overviewOf(
  given: readonly Pair[],
  { facts }: Project,
  host: AppHost,
  { target, rules, revision, user, variables = {} }: OverviewOptions,
): Promise<Overview> {
  const secrets = new Secrets();
  const withheldIn = (source: BundleSource, name: string): string[] =>
    withheldVariables(source, name, Object.keys(variables));
  // The earlier side lacks the same values, or those would seem to have changed.
  const later = new Map(given.map(({ before, after }) => [before, after]));
  const formsOf = memo((bundle: LoadedBundle) =>
    withholding(bundle, (name) => withheldIn((later.get(bundle) ?? bundle).source, name), secrets, user),
  );
  const pairs = mapSides(given, (bundle) => formsOf(bundle).shown);
  // Rules see the real values, so all of those have to be known before a message is searched for them.
  for (const bundle of sidesOf(pairs)) bundle.models(target);
  const byJob = new JobFindings(secrets, withheldIn);
  const checked = projectOf(
    mapSides(given, (bundle) => formsOf(bundle).checked),
    'after',
    facts,
  );
  const { diagnostics } = await checkProject(checked, host, { target, rules, review: byJob.take.bind(byJob) });
  const project = projectOf(pairs, 'after', facts);
  const targets = (target === undefined ? targetsOf(pairs) : [target]).map((name) => {
    const shown = project.target(name);
    const changes = revision === undefined ? [] : placedChanges(shown, pairs, facts);
    const withheld = [...new Set(shown.members.flatMap(({ source }) => withheldIn(source, name)))].sort();
    return { ...targetOverview(shown, diagnostics, byJob, changes), withheld };
  });
  return { bundles: project.chosen.map(({ name }) => name), targets, revision };
}

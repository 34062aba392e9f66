import { LineageGraph } from '../analysis/graph/lineage-graph';
import { lineageOf } from '../analysis/lineage/lineage';
import { clocksOf } from '../analysis/overview/clocks';
import { deadlinesOverview, unjudgedDeadlines } from '../analysis/overview/deadlines';
import { flowOf } from '../analysis/overview/flow';
import { jobOverview } from '../analysis/overview/jobs';
import type { Overview, TargetOverview } from '../analysis/overview/overview';
import { asMap } from '../base/json';
import type { BundleSource, ResolvedBundle, ResolveOptions } from '../model/bundle';
import type { Secrets } from '../model/secrets/secrets';
import type { AddedRule } from '../rules/engine/added-rules';
import type { AppHost } from './apps/wait-for-app';
import { checkProject } from './check';
import { type BundlePair, bundlesOf, pairsWith, projectOf } from './compare/pairs';
import { lostEdges, placedChanges } from './compare/placed-changes';
import { JobFindings } from './job-findings';
import type { LoadedProject } from './project';
import { rewording } from './shown/findings';
import { shownPairs, withheldVariables } from './shown/withheld';

/** What {@link overviewOf} shows. The values of `variables` only serve to find what is wrong. */
export interface OverviewOptions extends ResolveOptions {
  /** The one target. Unset for all. */
  readonly target?: string;
  readonly secrets: Secrets;
  readonly rules: readonly AddedRule[];
  /** What the earlier side of the pairs is. Unset where they have none. */
  readonly revision?: string;
}

/** The targets of the chosen bundles. Production comes first, and development, where triggers are paused, last. */
function targetsOf(pairs: readonly BundlePair[]): string[] {
  const targets = bundlesOf(pairs.filter(({ isChosen }) => isChosen)).flatMap((bundle) => bundle.models());
  const rank = ({ target: { name, mode } }: ResolvedBundle): number =>
    mode === 'development' ? 3 : /^pro?d/i.test(name) ? 0 : mode === 'production' ? 1 : 2;
  return [...new Set(targets.sort((a, b) => rank(a) - rank(b)).map(({ target }) => target.name))];
}

/** All that the report shows of the later side of some pairs, without the values that may be secret. */
export async function overviewOf(
  given: readonly BundlePair[],
  { facts }: LoadedProject,
  host: AppHost,
  { target, rules, revision, ...options }: OverviewOptions,
): Promise<Overview> {
  const { secrets, variables = {} } = options;
  const real = pairsWith(given, options);
  const pairs = shownPairs(real, options);
  const project = projectOf(pairs, 'after', facts);
  const byJob = new JobFindings();
  const check = { target, rules, review: byJob.take };
  const realProject = projectOf(real, 'after', facts);
  const found = await checkProject(realProject, host, check);
  const reword = await rewording(found, project, host, check, secrets);
  const diagnostics = found.diagnostics.map(reword);
  const withheldIn = (source: BundleSource, name: string): string[] => [
    ...withheldVariables(source, name, Object.keys(variables)),
    ...Object.keys(asMap(source.document.variables)).filter((one) => secrets.hidesForEnvironment(one)),
  ];
  const targets = (target === undefined ? targetsOf(pairs) : [target]).map((name): TargetOverview => {
    const shown = project.target(name);
    const lineage = lineageOf(shown);
    const graph = new LineageGraph(lineage, 'all reads');
    const chosen = shown.jobs.filter(({ member }) => shown.isChosen(member));
    const changes = revision === undefined ? [] : placedChanges(shown, graph, pairs, facts);
    const lost = changes.length ? lostEdges(shown, graph, projectOf(pairs, 'before', facts).target(name), changes) : [];
    return {
      name,
      jobs: chosen.map((job) => jobOverview(lineage, job, byJob.of(job).map(reword))),
      flow: flowOf(lineage, graph, changes, lost),
      clocks: clocksOf(lineage),
      deadlines: deadlinesOverview(shown, realProject.target(name), graph),
      unjudgedDeadlines: unjudgedDeadlines(shown),
      findings: diagnostics.filter(({ targets }) => !targets.length || targets.includes(name)),
      changes,
      hasGaps: lineage.hasGaps,
      withheld: [...new Set(shown.members.flatMap(({ source }) => withheldIn(source, name)))].sort(),
    };
  });
  return { bundles: project.chosen.map(({ name }) => name), targets, revision };
}

import { Allowances } from '../analysis/diff/allowances';
import type { Change } from '../analysis/diff/effect';
import type { GraphNode } from '../analysis/graph';
import { lineageOf } from '../analysis/lineage/lineage';
import { clocksOf } from '../analysis/overview/clocks';
import { flowOf } from '../analysis/overview/flow';
import { jobOverview } from '../analysis/overview/jobs';
import type { Overview, PlacedChange, TargetOverview } from '../analysis/overview/overview';
import { joined } from '../analysis/project/joined';
import { NOUNS, type ProjectTarget, SECTIONS } from '../analysis/project/project-target';
import { getIn } from '../base/json';
import type { ResolvedBundle, ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { Secrets } from '../model/secrets';
import type { Rule } from '../rules/rule';
import type { AppHost } from './app';
import { checkProject } from './check';
import { compareProject } from './compare';
import { JobFindings } from './job-findings';
import { LoadedBundle } from './loaded-bundle';
import { type Pair, projectOf } from './pairs';
import type { Project, ProjectFacts } from './project';
import { withheldVariables, withholding } from './withheld';

/** What {@link overviewOf} shows. The values of `variables` are never used. */
export interface OverviewOptions extends ResolveOptions {
  /** The one target. Unset for all. */
  readonly target?: string;
  readonly rules: readonly Rule[];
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

/** The jobs and pipelines that a change is about. Where several bundles are chosen, its targets are `bundle/target`. */
function nodesOf({ resources, targets }: Change, project: ProjectTarget, chosen: readonly Pair[]): GraphNode[] {
  const bundles = chosen.filter(({ name }) => chosen.length === 1 || targets.includes(`${name}/${project.name}`));
  return bundles.flatMap(({ name, before }) =>
    SECTIONS.flatMap((section) => {
      const keys = resources.flatMap((one) => (one.startsWith(`${section}.`) ? one.slice(section.length + 1) : []));
      const isAlone = project.members.length === 1 && project.members[0].name === name;
      const isOwn = (key: string): boolean =>
        bundles.length === 1 || getIn(before?.models(project.name)[0]?.resources, [section, key]) !== undefined;
      return keys.filter(isOwn).map((key) => ({ kind: NOUNS[section], label: isAlone ? key : `${name}/${key}` }));
    }),
  );
}

function changesIn(project: ProjectTarget, pairs: readonly Pair[], facts: ProjectFacts): PlacedChange[] {
  const chosen = pairs.filter(({ isChosen }) => isChosen);
  const { changes } = compareProject(pairs, facts, { only: project.name, all: true, allowances: new Allowances() });
  return changes.map((change) => {
    const { kind, danger, message, targets } = change;
    const where = chosen.length > 1 ? `${targets.join(', ')}: ` : '';
    return { kind, danger, message: where + message, nodes: nodesOf(change, project, chosen) };
  });
}

function targetOverview(
  project: ProjectTarget,
  diagnostics: readonly Diagnostic[],
  byJob: JobFindings,
  changes: readonly PlacedChange[],
): TargetOverview {
  const { name, units } = project;
  const lineage = lineageOf(project);
  const jobs = units.flatMap((unit) =>
    unit.section === 'jobs' && project.isChosen(unit.member) ? jobOverview(lineage, unit, byJob.of(unit)) : [],
  );
  return {
    name,
    jobs,
    flow: flowOf(lineage, jobs, changes),
    clocks: clocksOf(joined(project)),
    findings: diagnostics.filter(({ targets }) => !targets.length || targets.includes(name)),
    changes,
  };
}

/** All that the report shows of the later side of some pairs, without the values that may be secret. */
export async function overviewOf(
  given: readonly Pair[],
  { facts }: Project,
  host: AppHost,
  { target, rules, revision, user, variables = {} }: OverviewOptions,
): Promise<Overview> {
  const sources = sidesOf(given).map(({ source }) => source);
  const withheld = withheldVariables(sources, Object.keys(variables));
  const whole = mapSides(given, ({ source, app }) => new LoadedBundle(withholding(source, withheld), app, { user }));
  const secrets = new Secrets();
  const pairs = mapSides(whole, (bundle) => bundle.showing((model) => secrets.hideIn(model)));
  // Rules see the real values, so all of those have to be known before a message is searched for them.
  for (const bundle of sidesOf(pairs)) bundle.models(target);
  const byJob = new JobFindings(secrets);
  const check = { target, rules, review: byJob.take.bind(byJob) };
  const { diagnostics } = await checkProject(projectOf(whole, 'after', facts), host, check);
  const project = projectOf(pairs, 'after', facts);
  const targets = (target === undefined ? targetsOf(pairs) : [target]).map((name) => {
    const shown = project.target(name);
    const changes = revision === undefined ? [] : changesIn(shown, pairs, facts);
    return targetOverview(shown, diagnostics, byJob, changes);
  });
  return { bundles: project.chosen.map(({ name }) => name), targets, withheld, revision };
}

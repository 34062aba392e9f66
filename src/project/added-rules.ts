// The rules that each bundle of a project is checked by, beside the built-in ones.
import { groupBy } from '../base/json';
import type { ResolvedBundle } from '../model/bundle';
import type { AddedRule } from '../rules/engine/added-rules';
import type { TeamReport } from '../rules/engine/team-rules';
import { forEachApp } from './apps/apps';
import { type HouseRule, houseRules, requireDistinct } from './config/house-rules';
import { severityProblems } from './config/severities';
import type { LoadedBundle } from './loaded-bundle';
import type { LoadedProject } from './project';

/** The rules of each bundle's configurations. Throws if those of a chosen one are wrong about rules or their severities. */
async function configuredRules(project: LoadedProject): Promise<Map<LoadedBundle, readonly HouseRule[]>> {
  const house = new Map<LoadedBundle, readonly HouseRule[]>();
  for (const bundle of project.bundles) house.set(bundle, await houseRules(project.chainOf(bundle)));
  const added = [...house].flatMap(([{ app }, own]) => [...(app?.rules ?? []), ...own.map(({ rule }) => rule)]);
  const checked = new Set<object>();
  for (const { bundle } of project.chosen) {
    const [chain, own = []] = [project.chainOf(bundle), house.get(bundle)];
    requireDistinct(own, bundle.app?.rules ?? [], bundle.file);
    chain.forEach((config, index) => {
      if (!checked.has(config)) config.refuse(severityProblems(chain.slice(0, index + 1), own, added, project.hasGaps));
      checked.add(config);
    });
  }
  return house;
}

/** What the apps' own rules say of each target of the chosen bundles. They run where their app does. */
async function reportsOfApps(
  { chosen }: LoadedProject,
  target: string | undefined,
): Promise<Map<ResolvedBundle, TeamReport[]>> {
  const bundles = chosen.map(({ bundle }) => bundle).filter(({ app }) => app?.rules.some(({ isOfPack }) => !isOfPack));
  const answers = await forEachApp([...groupBy(bundles, ({ app }) => app?.process)], async ([app, own]) => {
    const questions = own.flatMap((bundle) =>
      bundle
        .models(bundle.source.incomplete ? undefined : target)
        .map((model) => ({ root: bundle.source.root, model })),
    );
    const reports = (await app?.check(questions)) ?? [];
    return questions.map(({ model }, index) => [model, reports[index]] as const);
  });
  return new Map(answers.flat());
}

/** The rules of an app, which tell what they have already said. */
function rulesOfApp({ app }: LoadedBundle, reports: ReadonlyMap<ResolvedBundle, readonly TeamReport[]>): AddedRule[] {
  const first = app?.rules.find(({ isOfPack }) => !isOfPack);
  // The reports are those of all the rules together.
  return (app?.rules ?? []).map((facts) => ({
    ...facts,
    run: (model) => (facts === first && reports.get(model)) || [],
  }));
}

/** For each bundle, its app's rules, those of its configurations, and `given`. None takes the place of another. */
export async function addedRules(
  project: LoadedProject,
  given: readonly AddedRule[],
  target: string | undefined,
): Promise<Map<LoadedBundle, AddedRule[]>> {
  const house = await configuredRules(project);
  const reports = await reportsOfApps(project, target);
  // A rule of the pack may come with several severities, and the first counts.
  const mildness = ({ isOfPack, severity }: AddedRule): number => Number(isOfPack && severity !== 'error');
  return new Map(
    [...house].map(([bundle, own]) => [
      bundle,
      [...own.map(({ rule }) => rule), ...rulesOfApp(bundle, reports), ...given].sort(
        (a, b) => mildness(a) - mildness(b),
      ),
    ]),
  );
}

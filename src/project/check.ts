import { withNeighbours } from '../analysis/project/neighbours';
import { groupBy } from '../base/json';
import { memoByText } from '../base/memo';
import type { Diagnostic } from '../model/diagnostics';
import { CATALOGUE } from '../rules/catalogue';
import type { AddedRule, RuleFacts } from '../rules/engine/added-rules';
import { acrossBundles } from '../rules/engine/collate';
import type { ValidateOptions } from '../rules/engine/validate';
import { addedRules } from './added-rules';
import { type AppHost, waitForApp } from './apps/wait-for-app';
import type { Config } from './config/config';
import type { Chain } from './config/configs';
import { severitiesOf } from './config/severities';
import { strayIds, strayNames } from './config/stray-names';
import type { LoadedBundle } from './loaded-bundle';
import { LoadedProject, type ProjectEntry } from './project';
import { staleFinding } from './stale-bundles';

/** What {@link checkProject} checks. */
export interface ProjectCheck extends Pick<ValidateOptions, 'rules' | 'eachPlace' | 'review' | 'workspace'> {
  readonly target?: string;
  /** Also reports what the rules on links find in the bundles that are not chosen. */
  readonly withLinks?: boolean;
  /** A generated file for which no app is found is an error too. */
  readonly needsApps?: boolean;
}

/** The target may be declared in a file that cannot be read, and that is then the finding to show. */
const isMeant = ({ bundle }: ProjectEntry, target: string | undefined): boolean =>
  target === undefined || bundle.hasTarget(target) || bundle.source.incomplete === true;

/** What is wrong in bundles that have one outermost configuration, or none. Only those have links to each other. */
function findingsOf(
  project: LoadedProject,
  rules: ReadonlyMap<LoadedBundle, readonly AddedRule[]>,
  check: ProjectCheck,
): { name: string; diagnostics: Diagnostic[] }[] {
  const { target, eachPlace, review, withLinks, workspace } = check;
  // Lineage is worked out once for all bundles that agree on what is written from outside.
  const views = new Map<Config | undefined, ValidateOptions['project']>();
  const viewFor = (chain: Chain): ValidateOptions['project'] => {
    const key = chain.findLast(({ settings }) => settings.external);
    const view = views.get(key) ?? memoByText((name) => project.target(name, withNeighbours, chain));
    views.set(key, view);
    return view;
  };
  const ofChosen = new Set(project.chosen.flatMap(({ bundle }) => project.chainOf(bundle)));
  return project.entries.flatMap((entry) => {
    const { name, bundle, isChosen } = entry;
    const chain = project.chainOf(bundle);
    // What breaks the deadline of a bundle that is not asked about is a fault of those that are.
    const hasDeadlines = [bundle.source, ...chain.filter((one) => !ofChosen.has(one))].some(
      ({ deadlines }) => deadlines.length,
    );
    if (!isMeant(entry, target) || !(isChosen || withLinks || (hasDeadlines && !workspace))) return [];
    const all = bundle.validate({
      rules: rules.get(bundle),
      eachPlace,
      review,
      workspace,
      severities: chain.length ? severitiesOf(chain) : undefined,
      acknowledgements: chain.flatMap((config) => config.acknowledgements),
      project: viewFor(chain),
      target: bundle.hasTarget(target) ? target : undefined,
    });
    const isLink = ({ rule }: Diagnostic): boolean =>
      withLinks ? !!CATALOGUE.get(rule)?.seesProject : rule === 'deadline-missed';
    return { name, diagnostics: isChosen ? all : all.filter(isLink) };
  });
}

function configFindings(project: LoadedProject): Diagnostic[] {
  const configs = new Set(project.chosen.flatMap(({ bundle }) => project.chainOf(bundle)));
  const sources = project.bundles.map(({ source }) => source);
  if (project.hasGaps) return [];
  return [...configs].flatMap((config) => [
    ...strayNames(config, sources),
    ...strayIds(config, (name) => project.target(name)),
  ]);
}

function staleFindings({ facts: { stale, configs } }: LoadedProject, { needsApps }: ProjectCheck): Diagnostic[] {
  return stale.flatMap((one) => {
    const finding = staleFinding(one);
    const severity =
      severitiesOf(configs.of(one.formerApp ?? one.file, one.file)).get(finding.rule) ?? finding.severity;
    return severity !== 'off' && (one.formerApp || needsApps) ? { ...finding, severity } : [];
  });
}

/**
 * The findings of a project, and the rules that ran beside the built-in ones. A mistake that several bundles share is one
 * finding. What a house rule starts is waited for, since it may report too late.
 */
export async function checkProject(
  project: LoadedProject,
  host: AppHost,
  check: ProjectCheck = {},
): Promise<{ diagnostics: Diagnostic[]; added: RuleFacts[] }> {
  const { entries, facts } = project;
  const rules = check.workspace
    ? new Map<LoadedBundle, AddedRule[]>()
    : await addedRules(project, check.rules ?? [], check.target);
  const homes = [...groupBy(entries, ({ bundle }) => project.chainOf(bundle)[0]).values()].map(
    (own) => new LoadedProject(own, facts),
  );
  const validate = async (): Promise<Diagnostic[]> => {
    const found = homes.flatMap((home) => findingsOf(home, rules, check));
    const own =
      entries.length + facts.failures.length > 1 ? acrossBundles(found) : found.flatMap((one) => one.diagnostics);
    return [...homes.flatMap(configFindings), ...facts.failures, ...staleFindings(project, check), ...own];
  };
  const owner = project.chosen.flatMap(({ bundle }) => project.chainOf(bundle)).find(({ settings }) => settings.rules);
  const diagnostics = await (owner ? waitForApp(owner.file, host, validate) : validate());
  return { diagnostics, added: [...rules.values()].flat() };
}

import type { Diagnostic } from '../model/diagnostics';
import type { AddedRule } from '../rules/added-rules';
import type { AppHost } from './apps/run-app';
import { waitForApp } from './apps/wait-for-app';
import type { Project, ProjectCheck } from './project';

/** The rules that the configuration adds. Throws if it is wrong about them, or about their severities. */
async function configuredRules({ facts: { config, hasGaps }, bundles }: Project): Promise<AddedRule[]> {
  if (!config) return [];
  const { houseRules, severityProblems }: typeof import('./config/house-rules') = require('./config/house-rules');
  const rules = await houseRules(config);
  config.refuse(severityProblems(config, [...rules, ...bundles.flatMap(({ app }) => app?.rules ?? [])], hasGaps));
  return rules;
}

/**
 * The findings of a project, and the rules that ran beside the built-in ones. If a team's own rules run, what they start
 * is waited for, since it may report too late.
 */
export async function checkProject(
  project: Project,
  host: AppHost,
  check: ProjectCheck = {},
): Promise<{ diagnostics: Diagnostic[]; added: AddedRule[] }> {
  const house = await configuredRules(project);
  const apps = project.chosen.flatMap(({ bundle }) => bundle.app ?? []);
  const validate = async (): Promise<Diagnostic[]> =>
    project.validate({ ...check, rules: [...(check.rules ?? []), ...house] });
  const owner = apps.find(({ rules }) => rules.length) ?? (house.length ? project.facts.config : undefined);
  const diagnostics = await (owner ? waitForApp(owner.file, host, validate) : validate());
  return { diagnostics, added: [...apps.flatMap(({ rules }) => rules), ...house] };
}

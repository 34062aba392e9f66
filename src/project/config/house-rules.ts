import { resolve } from 'node:path';
import { disk } from '../../base/files';
import { entriesOf } from '../../base/json';
import { describeSite } from '../../base/site';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { AddedRule } from '../../rules/added-rules';
import { PACK_RULES, RuleSet, whyRefused } from '../../rules/added-rules';
import { CATALOGUE } from '../../rules/catalogue';
import { reliabilityRules } from '../../rules/reliability';
import type { Rule } from '../../rules/rule';
import { explainThrown } from '../apps/thrown';
import type { Config, ConfigProblem } from './config';

const PACK = 'reliability';

/** The rules that one entry of `rules` names, or else why it names none. */
async function rulesIn(entry: string, { folder }: Config): Promise<readonly Rule[] | Omit<ConfigProblem, 'at'>> {
  if (entry === PACK) return reliabilityRules;
  const isPath = /^[./]|\.[cm]?[jt]s$/.test(entry);
  const { importRules }: typeof import('../apps/run-app') = require('../apps/run-app');
  try {
    const exported = await importRules(isPath ? resolve(folder, entry) : entry, folder);
    if (exported === undefined) {
      const hint = didYouMean(
        entry,
        [PACK],
        `name '${PACK}', a file such as ./house-rules.js, or an installed package`,
      );
      return {
        message: `${quoted(entry)} ${isPath && !disk.kindOf(resolve(folder, entry)) ? 'does not exist' : 'cannot be found'}`,
        hint,
      };
    }
    const rules = [exported].flat(2) as Rule[];
    const refusal = rules.map(whyRefused).find(Boolean);
    return refusal
      ? {
          message: `${quoted(entry)} exports something that is no rule: ${refusal}`,
          hint: 'export a rule or an array of them, as the default',
        }
      : rules;
  } catch (error) {
    const { message, site } = explainThrown(error);
    return { message: `${quoted(entry)} fails to load${site.file ? ` at ${describeSite(site)}` : ''}: ${message}` };
  }
}

/** The rules that a configuration adds. An opt-in rule that it gives a severity is one of them. */
export async function houseRules(config: Config): Promise<AddedRule[]> {
  const { rules: entries = [], severity = {} } = config.settings;
  const problems: ConfigProblem[] = [];
  const added = new RuleSet();
  for (const [index, entry] of entries.entries()) {
    const found = await rulesIn(entry, config);
    if ('message' in found) problems.push({ at: ['rules', index], ...found });
    for (const rule of 'message' in found ? [] : found) {
      const message = added.add(rule);
      if (message) problems.push({ at: ['rules', index], message });
    }
  }
  config.refuse(problems);
  const named = PACK_RULES.filter(({ id }) => Object.hasOwn(severity, id) && !added.all.some((rule) => rule.id === id));
  return [...added.all, ...named];
}

/** What is wrong with `severity`, given the rules that the project adds. With `hasGaps`, some of those are not known. */
export function severityProblems({ settings }: Config, added: readonly AddedRule[], hasGaps: boolean): ConfigProblem[] {
  const rules = [...CATALOGUE.values(), ...added];
  return entriesOf(settings.severity).flatMap(([id, severity]): ConfigProblem[] => {
    const [at, same] = [['severity', id], rules.filter((rule) => rule.id === id)];
    if (!same.length && !hasGaps) {
      const hint = didYouMean(
        id,
        rules.map((rule) => rule.id),
        'run `lakeflow-cdk rules` for the ids',
      );
      return [{ at, message: `there is no rule ${quoted(id)}`, hint }];
    }
    const isLowered = same.some(
      (rule) => rule.acknowledgeable === false && severity !== 'error' && severity !== rule.severity,
    );
    const message = `the rule ${quoted(id)} cannot be acknowledged, so it cannot be ${severity === 'off' ? 'turned off' : 'made a warning'} either`;
    return isLowered ? [{ at, message, hint: 'remove this entry, and fix what the rule reports' }] : [];
  });
}

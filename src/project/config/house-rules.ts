import { resolve } from 'node:path';
import { disk, displayPath } from '../../base/files';
import type { Path } from '../../base/json';
import { memo } from '../../base/memo';
import { describeSite } from '../../base/site';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import {
  type AddedRule,
  looksAlike,
  PACK_RULES,
  type RuleFacts,
  RuleSet,
  whyRefused,
} from '../../rules/engine/added-rules';
import { reliabilityRules } from '../../rules/reliability/reliability';
import type { Rule } from '../../rules/rule';
import { explainThrown } from '../apps/thrown';
import type { Config, ConfigProblem } from './config';
import type { Chain } from './configs';

const PACK = 'reliability';

let hasImported = false;

/** Whether a module of rules has been run in this process. */
export const hasLoadedRules = (): boolean => hasImported;

/** The rules that one entry of `rules` names, or else why it names none. */
async function rulesIn(entry: string, { folder }: Config): Promise<readonly Rule[] | Omit<ConfigProblem, 'at'>> {
  if (entry === PACK) return reliabilityRules;
  const isPath = /^[./]|\.[cm]?[jt]s$/.test(entry);
  const specifier = isPath ? resolve(folder, entry) : entry;
  const { importRules }: typeof import('../apps/run-app') = require('../apps/run-app');
  hasImported = true;
  try {
    const exported = await importRules(specifier, folder);
    if (exported === undefined) {
      const message = `${quoted(entry)} ${isPath && !disk.kindOf(specifier) ? 'does not exist' : 'cannot be found'}`;
      const otherwise = `name '${PACK}', a file such as ./house-rules.js, or an installed package`;
      return { message, hint: didYouMean(entry, [PACK], otherwise) };
    }
    const rules = [exported].flat(2) as Rule[];
    const refusal = rules.map(whyRefused).find(Boolean);
    if (!refusal) return rules;
    const hint = 'export a rule or an array of them, as the default';
    return { message: `${quoted(entry)} exports something that is no rule: ${refusal}`, hint };
  } catch (error) {
    const { message, site } = explainThrown(error);
    return { message: `${quoted(entry)} fails to load${site.file ? ` at ${describeSite(site)}` : ''}: ${message}` };
  }
}

/** A rule that a configuration adds, with the entry that names it. */
export interface HouseRule {
  readonly rule: AddedRule;
  readonly config: Config;
  readonly at: Path;
}

async function loadRules(config: Config): Promise<HouseRule[]> {
  const problems: ConfigProblem[] = [];
  const [added, found] = [new RuleSet(), [] as HouseRule[]];
  for (const [index, entry] of (config.settings.rules ?? []).entries()) {
    const [at, rules] = [['rules', index], await rulesIn(entry, config)];
    if ('message' in rules) problems.push({ at, ...rules });
    for (const rule of 'message' in rules ? [] : rules) {
      const message = added.add(rule);
      if (message) problems.push({ at, message });
    }
    found.push(...added.all.slice(found.length).map((rule) => ({ rule, config, at })));
  }
  config.refuse(problems);
  // An opt-in rule that is given a severity is turned on.
  const named = PACK_RULES.filter(({ id }) => Object.hasOwn(config.settings.severity ?? {}, id));
  return [...found, ...named.map((rule) => ({ rule, config, at: ['severity', rule.id] }))];
}

const rulesOf = memo(loadRules);

/** Throws if one of some house rules has the id of another rule, which `owner` adds. */
export function requireDistinct(house: readonly HouseRule[], others: readonly RuleFacts[], owner: string): void {
  for (const { rule, config, at } of house) {
    const isRival = (other: RuleFacts): boolean =>
      other.id === rule.id && !(other.isOfPack && rule.isOfPack) && !looksAlike(other, rule);
    const message = `${displayPath(owner)} adds another rule with the id ${quoted(rule.id)}`;
    if (others.some(isRival)) config.refuse([{ at, message, hint: 'give each its own id' }]);
  }
}

/** The rules that some configurations add together. Throws if they are wrong about them. */
export async function houseRules(chain: Chain): Promise<HouseRule[]> {
  const all: HouseRule[] = [];
  for (const config of chain) {
    const own = await rulesOf(config);
    for (const outer of all) requireDistinct(own, [outer.rule], outer.config.file);
    all.push(...own);
  }
  return all;
}

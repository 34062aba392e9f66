import { displayPath } from '../../base/files';
import { entriesOf } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Severity } from '../../model/diagnostics';
import { CATALOGUE } from '../../rules/catalogue';
import type { RuleFacts } from '../../rules/engine/added-rules';
import type { Config, ConfigProblem } from './config';
import type { Chain } from './configs';
import type { HouseRule } from './house-rules';

type Level = Severity | 'off';

/** The severities that some configurations set, by the rules' ids. */
export function severitiesOf(chain: Chain): Map<string, Level> {
  return new Map(chain.flatMap(({ settings }) => entriesOf(settings.severity)));
}

/** Whether a level may make a finding less grave than it is at `present`. A rule's single findings can be errors. */
const lowers = (level: Level, present: Level): boolean => level !== 'error' && level !== present && present !== 'off';

/** Why a configuration may not give a rule a level, if it may not. */
function whyFirm(
  id: string,
  level: Level,
  outer: Chain,
  house: readonly HouseRule[],
  added: readonly RuleFacts[],
): string | undefined {
  const rules = [...CATALOGUE.values(), ...added].filter((rule) => rule.id === id);
  if (rules.some((rule) => rule.acknowledgeable === false && lowers(level, rule.severity)))
    return 'cannot be acknowledged';
  const setter = outer.findLast(({ settings }) => Object.hasOwn(settings.severity ?? {}, id));
  const adder = house.find(({ rule, config }) => rule.id === id && outer.includes(config));
  const present = severitiesOf(outer).get(id) ?? adder?.rule.severity;
  const owner = setter ?? adder?.config;
  return owner && present && lowers(level, present)
    ? `is set by ${displayPath(owner.file)}, which is further up`
    : undefined;
}

/**
 * What is wrong with the `severity` of the last of some configurations, given their rules and all that the project adds.
 * With `hasGaps`, some of those are not known.
 */
export function severityProblems(
  chain: Chain,
  house: readonly HouseRule[],
  added: readonly RuleFacts[],
  hasGaps: boolean,
): ConfigProblem[] {
  const ids = [...CATALOGUE.keys(), ...added.map(({ id }) => id)];
  return entriesOf((chain.at(-1) as Config).settings.severity).flatMap(([id, level]): ConfigProblem[] => {
    const at = ['severity', id];
    if (!ids.includes(id) && !hasGaps) {
      const hint = didYouMean(id, ids, 'run `lakeflow-cdk rules` for the ids');
      return [{ at, message: `there is no rule ${quoted(id)}`, hint }];
    }
    const reason = whyFirm(id, level, chain.slice(0, -1), house, added);
    const message = `the rule ${quoted(id)} ${reason}, so it cannot be ${level === 'off' ? 'turned off' : 'made a warning'} here`;
    return reason ? [{ at, message, hint: 'remove this entry, and fix what the rule reports' }] : [];
  });
}

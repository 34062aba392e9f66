import { asMap, equal, type JsonMap } from '../../../base/json';
import { quoted } from '../../../base/wording';
import { pauseOn } from '../../../model/data-notes';
import { isFreshnessCheck } from '../../../model/freshness';
import { hasUnknownTriggers, SINGLE_FORMS } from '../../../model/jobs';
import { without } from '../../../model/origins';
import { withoutAssumed } from '../../../model/resolve/api-defaults';
import { type Difference, describeDifference, differences, show } from '../differences';
import type { Effect } from '../effect';
import { recreationsOf } from '../recreation';
import type { SideResource } from '../sides';
import { diffAlarms, diffOtherAlarms } from './alarms';
import { diffTriggers } from './triggers';

/** The fields that only repeat others. */
export const DERIVED = ['volume_path'];

function fieldEffect(difference: Difference): Effect {
  const [list, , ...rest] = difference.path;
  const field =
    list === 'tasks' ? `tasks.${rest[0] === 'depends_on' ? rest[0] : rest.join('.')}` : difference.path.join('.');
  const inTask = list === 'tasks' && rest.length > 0;
  return {
    kind: 'changed',
    text: describeDifference(difference),
    topic: `${field} ${difference.before === undefined} ${difference.after === undefined}`,
    inTask: inTask ? difference : undefined,
  };
}

/** Leaving out what the API assumes is no change. Where a value comes or goes, the one that is written says more. */
function fieldDifferences(
  section: string,
  before: JsonMap,
  after: JsonMap,
  apart: readonly string[] = [],
): Difference[] {
  const own = (fields: JsonMap): JsonMap => without(fields, [...apart, ...DERIVED]);
  const placeOf = ({ path }: Difference): string => path.join('\0');
  const written = new Map(differences(own(before), own(after)).map((one) => [placeOf(one), one]));
  if (!written.size) return [];
  const real = differences(own(withoutAssumed(section, before)), own(withoutAssumed(section, after)));
  return real.map((one) => written.get(placeOf(one)) ?? one);
}

function lostIdentity(before: JsonMap, after: JsonMap): Effect[] {
  if (before.run_as === undefined || after.run_as !== undefined) return [];
  const identity = Object.values(asMap(before.run_as)).map(show).join();
  const text = `loses its run_as, but Databricks keeps running it as ${identity}; name the new identity`;
  return [{ kind: 'run-as-removed', text }];
}

function diffJob({ member, key, fields: before }: SideResource, after: JsonMap): Effect[] {
  const identity = lostIdentity(before, after);
  // A list of triggers that is still a reference cannot be told in words, so it is compared like any other field.
  const inWords = hasUnknownTriggers(before) || hasUnknownTriggers(after) ? [] : [...SINGLE_FORMS, 'triggers'];
  return [
    ...identity,
    ...(inWords.length ? diffTriggers(before, after) : []),
    ...diffAlarms(before, after, (task) => isFreshnessCheck(task, key, member.source.notes)),
    ...fieldDifferences('jobs', before, after, [...inWords, ...(identity.length ? ['run_as'] : [])]).map(fieldEffect),
  ];
}

/** Adds the reason of a `pause()` to what it has brought about. */
function withPauseReason(effects: Effect[], { member: { source, bundle }, section, key }: SideResource): Effect[] {
  const isUnit = section === 'jobs' || section === 'pipelines';
  const [reason] = (isUnit && pauseOn(source.dataNotes, { section, key }, bundle.target.name)?.names) || [];
  if (!reason) return effects;
  return effects.map((effect) =>
    effect.kind === 'paused' || (section === 'pipelines' && effect.topic?.startsWith('continuous '))
      ? { ...effect, text: `${effect.text}; the reason is ${quoted(reason)}`, topic: reason }
      : effect,
  );
}

function diffFields(before: SideResource, after: SideResource): Effect[] {
  if (before.section === 'jobs') return equal(before.fields, after.fields) ? [] : diffJob(before, after.fields);
  const recreations = recreationsOf(before, after);
  const told = new Set(recreations.map(({ path }) => path?.join('.')));
  const others = fieldDifferences(before.section, before.fields, after.fields).filter(
    ({ path }) => !told.has(path.join('.')),
  );
  return [...recreations, ...diffOtherAlarms(before.section, before.fields, after.fields), ...others.map(fieldEffect)];
}

/** What happens to a resource that stays, or that lives on as another. */
export function diffResource(before: SideResource, after: SideResource): Effect[] {
  return withPauseReason(diffFields(before, after), after);
}

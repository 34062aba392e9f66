import { equal, type JsonMap } from '../../../base/json';
import { describeCron } from '../../../cron/describe';
import { type TriggerEntry, triggersOf } from '../../../model/jobs';
import type * as model from '../../../schema/generated/model';
import { describeTrigger, isPaused } from '../../triggers';
import { describeDifference, differences } from '../differences';
import type { Effect } from '../effect';

const settingsOf = ({ entry: { pause_status: _, ...settings } }: TriggerEntry): JsonMap => settings as JsonMap;

/** What is new about a schedule, without what stays. */
function scheduleChange(
  before: model.CronTriggerConfiguration,
  after: model.CronTriggerConfiguration,
): [string, string] {
  const [was, now] = [before, after].map(({ quartz_cron_expression: text = '', timezone_id: zone }) => {
    const { times, days } = describeCron(text);
    return [times, days || 'every day', `in ${zone}`];
  });
  const changed = (parts: string[]): string => parts.filter((_, index) => was[index] !== now[index]).join(' ');
  return [changed(now), changed(was).replace(/^at /, '')];
}

function comparePair(before: TriggerEntry, after: TriggerEntry): Effect[] {
  const effects: Effect[] = [];
  if (!equal(settingsOf(before), settingsOf(after))) {
    const [was, now] = [before.entry.schedule, after.entry.schedule];
    const sameCondition = equal(before.entry.sql_condition as JsonMap, after.entry.sql_condition as JsonMap);
    const [next, previous] =
      was && now && sameCondition ? scheduleChange(was, now) : [describeTrigger(after), describeTrigger(before)];
    const all = differences(settingsOf(before), settingsOf(after));
    const inWords: unknown[] = [before.kind, after.kind, 'sql_condition'];
    const beside = all.filter(({ path }) => !inWords.includes(path[0]));
    const texts =
      next !== previous
        ? [`now runs ${next}, was ${previous}`, ...beside.map((one) => describeDifference(one))]
        : all.map((one) => describeDifference(one));
    effects.push(
      ...texts.map((text): Effect => ({ kind: 'trigger-changed', text, topic: `${before.kind} ${after.kind}` })),
    );
  }
  if (isPaused(after) && !isPaused(before))
    effects.push({ kind: 'paused', text: `is paused, and no longer runs ${describeTrigger(before)}` });
  else if ((before.entry.pause_status ?? 'UNPAUSED') !== (after.entry.pause_status ?? 'UNPAUSED')) {
    const text =
      (after.entry.pause_status ?? 'UNPAUSED') === 'UNPAUSED'
        ? `is unpaused, and runs ${describeTrigger(after)}`
        : `is paused or not by ${after.entry.pause_status}`;
    effects.push({ kind: 'unpaused', text });
  }
  return effects;
}

const FORM_CHANGES = {
  'array-to-single':
    'moves from the triggers array back to the single form, which Databricks may refuse for a job that has the array',
  'single-to-array': 'moves to the triggers array, which needs the Multiple Triggers preview',
  'second-trigger':
    'gets a second trigger, so system.lakeflow.jobs shows an empty trigger and the trigger_type MULTIPLE',
};

const formEffect = (kind: keyof typeof FORM_CHANGES): Effect => ({ kind, text: FORM_CHANGES[kind] });

/** How the triggers of a job change, whichever forms they are written in. */
export function diffTriggers(beforeJob: model.Job, afterJob: model.Job): Effect[] {
  const [before, after] = [triggersOf(beforeJob), triggersOf(afterJob)];
  if (before.length && !after.length) {
    const how = before.every(isPaused) ? 'was paused, and set to run' : 'ran';
    const text = `loses its last trigger; it ${how} ${before.map(describeTrigger).join(' and ')}`;
    return [{ kind: 'last-trigger-removed', text }];
  }
  const effects: Effect[] = [];
  const [gone, added] = [new Set(before), new Set(after)];
  const sameSettings = (a: TriggerEntry, b: TriggerEntry): boolean => equal(settingsOf(a), settingsOf(b));
  for (const matches of [
    sameSettings,
    (a: TriggerEntry, b: TriggerEntry) => a.kind === b.kind,
    () => before.length === 1 && after.length === 1,
  ]) {
    for (const old of gone) {
      const match = [...added].find((candidate) => matches(old, candidate));
      if (!match) continue;
      gone.delete(old);
      added.delete(match);
      effects.push(...comparePair(old, match));
    }
  }
  for (const old of gone)
    effects.push({ kind: 'trigger-removed', topic: old.kind, text: `no longer runs ${describeTrigger(old)}` });
  for (const one of added)
    effects.push({
      kind: 'trigger-added',
      topic: one.kind,
      text: `gains a ${isPaused(one) ? 'paused ' : ''}trigger, to run ${describeTrigger(one)}`,
    });
  const isLeftPaused = after.length > 0 && after.every(isPaused) && !before.every(isPaused);
  if (isLeftPaused && !effects.some(({ kind }) => kind === 'paused'))
    effects.push({ kind: 'paused', text: 'is left with paused triggers only' });

  const [wasArray, isArray] = [before, after].map((triggers) => triggers.some(({ form }) => form === 'array'));
  if (wasArray && !isArray) effects.push(formEffect('array-to-single'));
  if (isArray && !wasArray && before.length) effects.push(formEffect('single-to-array'));
  if (before.length < 2 && after.length > 1) effects.push(formEffect('second-trigger'));
  return effects;
}

import { memo } from '../../../base/memo';
import type * as model from '../../../schema/generated/model';
import { mayBeTimeTrigger } from '../../../schema/trigger-kinds';
import { companionOfUnit, type JobUnit } from '../../project/project-target';
import { checkOf, type Lineage, type WantedData } from '../lineage';
import type { Work } from '../works';

/** A `FreshnessCheck` that a schedule runs. In a network, its job is a place among the units. */
export interface ScheduledCheck<Job = number> {
  readonly unit: Job;
  readonly task: string;
  /** The e-mail addresses, and the destinations by their ids. */
  readonly notified: readonly string[];
}

/** Who hears when a job or a task fails. A list that is still a reference stands as its text. */
export function toldOfFailure({
  email_notifications: mail,
  webhook_notifications: hooks,
}: model.Job | model.Task): string[] {
  const [addresses, destinations] = [mail, hooks].map((block) =>
    [typeof block === 'string' ? block : (block?.on_failure ?? [])].flat(),
  );
  return [
    ...addresses.map(String),
    ...destinations.map((one) => `destination ${typeof one === 'string' ? one : one.id}`),
  ];
}

/** Who hears when a pipeline fails. A list that is still a reference stands as its text. */
export function toldOfPipeline({ notifications = [] }: model.Pipeline): string[] {
  return [notifications].flat().flatMap((one) => {
    if (typeof one === 'string') return one;
    return /failure|\$\{/.test(String(one.alerts)) ? [one.email_recipients ?? []].flat() : [];
  });
}

/** Whether a live schedule starts a job, or one of its companions. */
function isScheduled({ byUnit }: Lineage, unit: JobUnit): boolean {
  const isCompanion = (caller: Work): boolean => companionOfUnit(caller.unit) === unit.key;
  return (byUnit.get(unit) ?? [])
    .flatMap((work) => (work.obstacle ? [] : [work, ...[...work.callers].filter(isCompanion)]))
    .some(({ starts }) => starts.some(({ trigger, isLive }) => isLive && mayBeTimeTrigger(trigger.kind)));
}

/** The checks that would notice if a table stopped. */
export function alarmsOn(lineage: Lineage, { readers }: WantedData): ScheduledCheck<JobUnit>[] {
  const scheduled = memo((unit: JobUnit) => isScheduled(lineage, unit));
  const all = readers.flatMap((use) => {
    const [{ unit }, task] = [use.work, checkOf(use)];
    if (!task || unit.section !== 'jobs' || !scheduled(unit)) return [];
    return { unit, task: String(use.task), notified: [...new Set([task, unit.resource].flatMap(toldOfFailure))] };
  });
  return [...new Map(all.map((check) => [JSON.stringify([check.unit.id, check.task]), check])).values()];
}

import { ownAndCompanionTriggers } from '../../model/companions';
import type * as model from '../../schema/generated/model';
import { mayBeTimeTrigger } from '../../schema/trigger-kinds';
import { isPaused } from '../describe-trigger';
import type { JobUnit } from '../project/project-target';
import { checkOf, type Wanted } from './lineage';

/** A `FreshnessCheck` that a schedule runs. */
interface Check {
  readonly unit: JobUnit;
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

function isScheduled({ member, key }: JobUnit): boolean {
  return ownAndCompanionTriggers(member.bundle.resources.jobs, key).some(
    (trigger) => mayBeTimeTrigger(trigger.kind) && !isPaused(trigger),
  );
}

/** The checks that would notice if a table stopped. */
export function alarmsOn({ readers }: Wanted): Check[] {
  const all = readers.flatMap((use) => {
    const [{ unit }, task] = [use.work, checkOf(use)];
    if (!task || unit.section !== 'jobs' || !isScheduled(unit)) return [];
    return { unit, task: String(use.task), notified: [...new Set([task, unit.resource].flatMap(toldOfFailure))] };
  });
  return [...new Map(all.map((check) => [JSON.stringify([check.unit.id, check.task]), check])).values()];
}

import { ownAndCompanionTriggers } from '../../model/companions';
import type * as model from '../../schema/generated/model';
import { mayBeTimeTrigger } from '../../schema/trigger-kinds';
import { isPaused } from '../describe-trigger';
import type { JobUnit, Unit } from '../project/project-target';
import { checkOf, type Wanted } from './lineage';
import type { Stoppage } from './stoppage';

/** A `FreshnessCheck` on a table that has stopped, or that is written from one that has. */
export interface Alarm {
  readonly unit: Unit;
  readonly task: string;
  readonly table: string;
  /** False if the table is still written, since its timestamps may then stay new. */
  readonly isCertain: boolean;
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

function alarmsOn({ data, readers }: Wanted, isCertain: boolean): Alarm[] {
  return readers.flatMap((use) => {
    const [{ unit }, task] = [use.work, checkOf(use)];
    if (!task || unit.section !== 'jobs' || !isScheduled(unit)) return [];
    const notified = [...new Set([task, unit.resource].flatMap(toldOfFailure))];
    return { unit, task: String(use.task), table: data.name, isCertain, notified };
  });
}

/** The checks that would notice a stoppage. One in a job that has stopped would not. */
export function alarmsFor({ unwritten, outdated }: Stoppage, stopped: (unit: Unit) => boolean): Alarm[] {
  const all = [...unwritten, ...outdated].flatMap((wanted) => alarmsOn(wanted, unwritten.has(wanted)));
  const distinct = new Map(all.map((alarm) => [JSON.stringify([alarm.unit.id, alarm.task, alarm.table]), alarm]));
  return [...distinct.values()].filter(({ unit }) => !stopped(unit));
}

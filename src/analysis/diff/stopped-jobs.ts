// Which jobs and pipelines a change keeps from working, and through which of them that starts.
import { asMap, equal, get, groupByEach } from '../../base/json';
import { listed } from '../../base/wording';
import { hasUnknownTriggers, SINGLE_FORMS } from '../../model/jobs';
import type { Standing } from '../lineage/impact/standing';
import { obstacleOf } from '../lineage/obstacles';
import { type DataOrUnit, isUnit } from '../lineage/subject';
import { Activity, runsByItself } from '../lineage/works';
import { describeUnit, type Unit } from '../project/project-target';
import { diffTriggers } from './changes/triggers';
import type { Danger } from './effect';

/** A job or pipeline of the earlier side that stops for a reason of its own. */
export interface StopOrigin {
  readonly unit: Unit;
  /** What follows its name in a sentence. */
  readonly reason: string;
  /** The danger that says so. Any but `stopped` is told with the job's other changes. */
  readonly kind: Danger;
  /** Whose change it is. */
  readonly blamed: readonly Unit[];
}

/** Both sides of a target, and what each job or pipeline of the earlier one has become. */
export interface Revisions {
  readonly before: Standing;
  readonly after: Standing;
  readonly heirOf: (unit: Unit) => Unit | undefined;
}

type StopReason = Omit<StopOrigin, 'unit'> | undefined;

/** The jobs whose runs that start by themselves run a job or a pipeline. */
function callersOf(side: Standing, unit: Unit): Unit[] {
  const callers = side.lineage.worksOf(unit).flatMap((work) => [...work.callers]);
  return [...new Set(callers.filter(({ activity }) => activity === Activity.live).map((work) => work.unit))];
}

const liveStartsOf = (side: Standing, unit: Unit) =>
  side.lineage.worksOf(unit).flatMap(({ starts }) => starts.filter(({ isLive }) => isLive));

function startsItself(side: Standing, unit: Unit): boolean {
  if (unit.section === 'pipelines') return runsByItself(unit);
  return hasUnknownTriggers(unit.resource) || liveStartsOf(side, unit).length > 0;
}

/** What was written or run until this change. */
function wasSupplied({ before }: Revisions, awaited: DataOrUnit): boolean {
  const { project } = before.lineage;
  if (!isUnit(awaited))
    return before.activityOf(before.lineage.writersOf(awaited).map(({ work }) => work)) > Activity.paused;
  const earlier = project.selfOf(awaited);
  return earlier !== undefined && before.isWorking(earlier);
}

/** A job that is started by hand can be given other parameters, so its defaults are no obstacle. */
function newObstacle({ before, after }: Revisions, unit: Unit, heir: Unit): StopReason {
  if (unit.section !== 'jobs' || heir.section !== 'jobs') return undefined;
  const reason = after.obstacleOf(heir);
  const isNew = reason && (before.isWorking(unit) || (!obstacleOf(unit, {}) && obstacleOf(heir, {})));
  if (!isNew) return undefined;
  const blamed = equal(asMap(unit.resource), asMap(heir.resource)) ? callersOf(before, unit) : [unit];
  return { kind: 'stopped', reason, blamed };
}

function triggerDanger(unit: Unit, heir: Unit): Danger | undefined {
  if (unit.section !== 'jobs' || heir.section !== 'jobs') return undefined;
  if (hasUnknownTriggers(unit.resource) || hasUnknownTriggers(heir.resource)) return undefined;
  const kinds = diffTriggers(unit.resource, heir.resource).map(({ kind }) => kind);
  return (['last-trigger-removed', 'paused'] as const).find((kind) => kinds.includes(kind));
}

function lostTrigger(revisions: Revisions, unit: Unit, heir: Unit): StopReason {
  const { before, after } = revisions;
  if (!startsItself(before, unit)) return undefined;
  const cause = { reason: after.whyNot(heir) ?? '', blamed: [unit] };
  const [kind, awaited] = [triggerDanger(unit, heir), after.starved.units.get(heir)];
  if (kind || !startsItself(after, heir) || !awaited) return { ...cause, kind: kind ?? 'stopped' };
  const isSame = [...SINGLE_FORMS, 'triggers'].every((form) =>
    equal(get(unit.resource, form), get(heir.resource, form)),
  );
  return isSame || wasSupplied(revisions, awaited) ? undefined : { ...cause, kind: 'stopped' };
}

function lostCall({ before, after, heirOf }: Revisions, unit: Unit, heir: Unit): StopReason {
  const still = new Set(callersOf(after, heir));
  const blamed = callersOf(before, unit).filter((caller) => {
    const later = heirOf(caller);
    return before.isWorking(caller) && later && after.isWorking(later) && !still.has(later);
  });
  const reason = `is no longer run by ${listed(blamed.map(describeUnit), 'or', 3)}`;
  return blamed.length ? { kind: 'stopped', reason, blamed } : undefined;
}

function causeOf(revisions: Revisions, unit: Unit): StopReason {
  const { before, after, heirOf } = revisions;
  const heir = heirOf(unit);
  // What a bundle or a target that is gone has deployed keeps running.
  const isManaged = (): boolean => after.lineage.project.members.some(({ name }) => name === unit.member.name);
  if (!heir) return isManaged() ? { kind: 'deleted', reason: 'is deleted', blamed: [unit] } : undefined;
  const obstacle = newObstacle(revisions, unit, heir);
  if (obstacle || !before.isWorking(unit) || after.isWorking(heir)) return obstacle;
  return lostTrigger(revisions, unit, heir) ?? lostCall(revisions, unit, heir);
}

/** Where a change starts to stop work. What only stops for want of data is not among it: that has lost a writer. */
export function originsOf(revisions: Revisions): StopOrigin[] {
  return revisions.before.lineage.project.units.flatMap((unit) => {
    const cause = causeOf(revisions, unit);
    return cause ? { unit, ...cause } : [];
  });
}

/** What stops because some origins run it or because it waits for their end, each with the first that reaches it. */
export function followersOf(
  { before, after, heirOf }: Revisions,
  origins: readonly StopOrigin[],
): Map<Unit, StopOrigin> {
  const own = new Set(origins.map(({ unit }) => unit));
  const stopped = before.lineage.project.units.filter((unit) => {
    const heir = heirOf(unit);
    return heir && !own.has(unit) && before.isWorking(unit) && !after.isWorking(heir);
  });
  const needsOf = (unit: Unit): Unit[] => [
    ...callersOf(before, unit),
    ...liveStartsOf(before, unit).flatMap(({ jobs }) => jobs),
  ];
  const dependents = groupByEach(stopped, needsOf);
  const followers = new Map<Unit, StopOrigin>();
  for (const origin of origins) {
    const reached = [origin.unit];
    for (const one of reached)
      for (const unit of dependents.get(one) ?? []) {
        if (followers.has(unit)) continue;
        followers.set(unit, origin);
        reached.push(unit);
      }
  }
  return followers;
}

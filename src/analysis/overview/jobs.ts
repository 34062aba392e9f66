import { asMap, entriesOf } from '../../base/json';
import { memo } from '../../base/memo';
import { locationOf } from '../../base/site';
import { pauseOn } from '../../model/data-notes';
import type { Diagnostic } from '../../model/diagnostics';
import { hasUnknownTriggers, triggersOf } from '../../model/jobs';
import { originOf } from '../../model/origins';
import type * as model from '../../schema/generated/model';
import { Standing } from '../lineage/impact/standing';
import { activityOf, type Lineage } from '../lineage/lineage';
import { Activity, type Work } from '../lineage/works';
import { joined } from '../project/joined';
import type { JobUnit, Unit } from '../project/project-target';
import { hasUnknownSettings } from '../timing/simulation/firings';
import { describeTrigger, isPaused, mayBePaused } from '../triggers';
import { notifiedOf } from './notified';
import type { JobOverview, TriggerOverview, UnitState } from './overview';
import { tasksOverview } from './tasks';

/** What can do its work by itself in a target. */
export const standingOf = memo((lineage: Lineage) => new Standing(lineage));

/** The works that are live whatever the values that are not known. */
const surelyLiveIn = memo((lineage: Lineage) => {
  const isSure = ({ activity, starts, callers }: Work): boolean =>
    activity === Activity.live &&
    (starts.length ? starts.some(({ trigger }) => !isPaused(trigger) && !mayBePaused(trigger)) : !callers.size);
  const live = new Set(lineage.works.filter((work) => isSure(work) || work.startsItself));
  for (const { callees } of live) for (const callee of callees.keys()) live.add(callee);
  return live;
});

/** Whether a job or a pipeline starts by itself. */
export function stateOf(lineage: Lineage, unit: Unit): UnitState {
  const standing = standingOf(lineage);
  const works = lineage.worksOf(unit);
  const activity = activityOf(works);
  if (activity === Activity.manual) return lineage.idThatMayRun(unit) ? 'no-known-start' : 'by-hand';
  if (standing.obstacleOf(unit)) return 'cannot-run';
  if (activity !== Activity.live) return standing.hasEnded(unit) ? 'ended' : 'paused';
  if (standing.starved.units.has(unit)) return 'starved';
  return works.some((work) => surelyLiveIn(lineage).has(work)) ? 'live' : 'may-be-paused';
}

function triggersOverview(job: model.Job, works: readonly Work[]): TriggerOverview[] {
  const callers = new Set(works.flatMap((work) => [...work.callers].map(({ unit }) => unit.id)));
  const unknown = { kind: 'unknown', text: 'on a trigger that is not known yet', isPaused: false, isUnclear: true };
  return [
    ...triggersOf(job).map((trigger) => ({
      kind: trigger.kind ?? 'unknown',
      text: describeTrigger(trigger) + (mayBePaused(trigger) ? `, unless ${trigger.entry.pause_status} pauses it` : ''),
      isPaused: isPaused(trigger),
      isUnclear: !trigger.kind || mayBePaused(trigger) || hasUnknownSettings(trigger) || undefined,
    })),
    ...(hasUnknownTriggers(job) ? [unknown] : []),
    ...[...callers].map((caller) => ({ kind: 'run_job_task', text: `when ${caller} runs it`, isPaused: false })),
  ];
}

/** One job of a target. */
export function jobOverview(lineage: Lineage, unit: JobUnit, findings: readonly Diagnostic[]): JobOverview {
  const { id, key, member, resource: job } = unit;
  const { jobs } = joined(lineage.project).resources;
  return {
    id,
    bundle: member.name,
    key,
    name: job.name ?? key,
    description: job.description,
    tags: entriesOf(job.tags).map(([name, value]) => (value ? `${name}: ${value}` : name)),
    triggers: triggersOverview(jobs[id], lineage.worksOf(unit)),
    state: stateOf(lineage, unit),
    pauseReason: pauseOn(member.source.dataNotes, unit, member.bundle.target.name)?.names[0],
    notified: notifiedOf(lineage, unit),
    tasks: tasksOverview(job, jobs[id]),
    location: locationOf(originOf(job)?.site),
    findings,
    settings: asMap(job),
  };
}

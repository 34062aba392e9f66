import { asMap, entriesOf } from '../../base/json';
import { memo } from '../../base/memo';
import { locationOf } from '../../base/site';
import type { Diagnostic } from '../../model/diagnostics';
import { callersIn, hasUnknownTriggers, tasksOf, triggersOf } from '../../model/jobs';
import { originOf } from '../../model/origins';
import type * as model from '../../schema/generated/model';
import { describeTrigger, isPaused } from '../describe-trigger';
import { toldOfFailure } from '../lineage/alarms';
import { activityOf, type Lineage } from '../lineage/lineage';
import { standingStops, stoppedBy } from '../lineage/stops';
import { Activity } from '../lineage/works';
import { joined } from '../project/joined';
import type { JobUnit, Unit } from '../project/project-target';
import type { JobOverview, TriggerOverview } from './overview';
import { tasksOverview } from './tasks';

const starvedIn = memo((lineage: Lineage) => stoppedBy(lineage, standingStops(lineage)).units);

/** Whether a job or a pipeline starts by itself. */
export function stateOf(lineage: Lineage, unit: Unit): JobOverview['state'] {
  const activity = activityOf(lineage.byUnit.get(unit) ?? []);
  if (activity === Activity.live) return starvedIn(lineage).has(unit) ? 'starved' : 'live';
  return activity === Activity.manual ? 'by-hand' : 'paused';
}

function triggersOverview(jobs: Record<string, model.Job>, id: string): TriggerOverview[] {
  const other = (kind: string, text: string): TriggerOverview => ({ kind, text, isPaused: false });
  return [
    ...triggersOf(jobs[id]).map((trigger) => ({
      kind: trigger.kind ?? 'unknown',
      text: describeTrigger(trigger),
      isPaused: isPaused(trigger),
    })),
    ...(hasUnknownTriggers(jobs[id]) ? [other('unknown', 'on a trigger that is not known before the deploy')] : []),
    ...[...new Set(callersIn(jobs).get(id))].map((caller) => other('run_job_task', `when ${caller} runs it`)),
  ];
}

/** One job of a target. */
export function jobOverview(lineage: Lineage, unit: JobUnit, findings: readonly Diagnostic[]): JobOverview {
  const { id, key, member, resource: job } = unit;
  const { jobs } = joined(lineage.project).resources;
  const names = (access: 'writes' | 'reads'): string[] => [
    ...new Set(lineage.byUnit.get(unit)?.flatMap((work) => lineage.uses(work, access).map(({ link }) => link.name))),
  ];
  return {
    id,
    bundle: member.name,
    key,
    name: job.name ?? key,
    description: job.description,
    tags: entriesOf(job.tags).map(([name, value]) => (value ? `${name}: ${value}` : name)),
    triggers: triggersOverview(jobs, id),
    state: stateOf(lineage, unit),
    notified: [...new Set([job, ...tasksOf(job).map(({ task }) => task)].flatMap(toldOfFailure))],
    writes: names('writes'),
    reads: names('reads'),
    tasks: tasksOverview(job, jobs[id]),
    location: locationOf(originOf(job)?.site),
    findings,
    settings: asMap(job),
  };
}

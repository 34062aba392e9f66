import type { Lineage } from '../lineage/lineage';
import { joined } from '../project/joined';
import { lengthsOf } from '../timing/lengths';
import { limitOf } from '../timing/simulation/capacity';
import { hasUnknownSettings } from '../timing/simulation/firings';
import { Planner } from '../timing/simulation/planner';
import { causeOf, type RunCause } from '../timing/simulation/run-cause';
import { callsIn, type Plan } from '../timing/simulation/run-plan';
import { echoesOf } from '../timing/survey/echoes';
import { timingOf } from '../timing/timing';
import { liveTriggers, mayBePaused } from '../triggers';
import type { Clocks } from './overview';

/** Past this many, the runs of a job that differ by their parameters count as one, so that a loop of jobs ends. */
const MAX_KINDS_OF_RUN = 50_000;

/** The live schedules of a target, and the jobs that each leads to through run-job tasks and events if all succeeds. */
export function clocksOf(lineage: Lineage): Clocks {
  const bundle = joined(lineage.project);
  const { jobs } = bundle.resources;
  const planner = new Planner(jobs, lengthsOf(jobs, undefined, 'least'));
  const places = new Map<Plan | string, number>();
  const found: { job: string; plan: Plan }[] = [];
  const runOf = (job: string, cause: RunCause): number[] => {
    if (limitOf(jobs[job]) === 0) return [];
    const plan = planner.planOf(job, cause);
    const id = found.length < MAX_KINDS_OF_RUN ? plan : job;
    if (!places.has(id)) places.set(id, found.push({ job, plan }) - 1);
    return [places.get(id) as number];
  };
  const schedules = liveTriggers(bundle).flatMap(({ key, trigger }) => {
    const { quartz_cron_expression: cron, timezone_id: zone } = trigger.entry.schedule ?? {};
    if (!cron || !zone || hasUnknownSettings(trigger) || mayBePaused(trigger)) return [];
    return runOf(key, causeOf(trigger)).map((run) => ({ cron, zone, run }));
  });
  const runs: Clocks['runs'][number][] = [];
  // `found` grows on the way.
  for (const { job, plan } of found)
    runs.push({
      job,
      calls: [...new Set(callsIn(plan).flatMap((call) => call.causes.flatMap((one) => runOf(call.job, one))))],
    });
  const echoes = lineage.waiting.length ? echoesOf(timingOf(lineage)) : [];
  return { schedules, runs, echoes };
}

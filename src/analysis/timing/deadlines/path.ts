// The way that the oldest data takes to a table, as steps and waits.
import type { Site } from '../../../base/site';
import type { TriggerEntry } from '../../../model/jobs';
import type { Data } from '../../lineage/links';
import type { Unit } from '../../project/project-target';
import type { FiredRun } from '../simulation/simulation';
import { placeOfTrigger, siteAt, type WorkTask } from '../tasks';
import type { Occasion } from './ages';
import type { Judgement } from './judge';

/** The trigger that started a run, itself or through the jobs that ran it. */
export interface RunOrigin {
  readonly unit: Unit;
  readonly trigger: TriggerEntry;
  readonly site: Site;
}

/** One write on the way. Times and lengths are in milliseconds. */
export interface PathStep {
  readonly task: WorkTask;
  readonly data: Data;
  readonly start: number;
  readonly end: number;
  /** Unset if the run is not played, but taken to come at the best time. */
  readonly origin: () => RunOrigin | undefined;
  /** How the time from the end of the step before it is spent. */
  readonly waits: { readonly trigger: number; readonly queue: number; readonly tasks: number };
  /** When the same task next has written it. */
  readonly nextEnd: () => number | undefined;
}

/** The steps, the first write first. With `source`, that is never written, or comes from outside. */
export interface CriticalPath {
  readonly steps: readonly PathStep[];
  readonly source?: Data;
}

/** A run, and the runs that have led to it through their tasks. The last was started by a trigger. */
const withCallers = (run: FiredRun): FiredRun[] => [run, ...(run.caller ? withCallers(run.caller) : [])];

/** The run that a trigger started, of those that have led to one. */
export const firstRunOf = (run: FiredRun): FiredRun => (run.caller ? firstRunOf(run.caller) : run);

/** The trigger that a run goes back to. */
export function originOf(run: FiredRun): RunOrigin | undefined {
  const { work, firedBy: trigger } = firstRunOf(run).cause;
  const site = work && trigger && siteAt(work.unit, placeOfTrigger(work.unit, trigger));
  return site && { unit: work.unit, trigger, site };
}

function waitsOf({ start, span }: Occasion, since: number): PathStep['waits'] {
  const runs = span ? withCallers(span.run) : [];
  const after = (time: number): number => Math.max(0, time + (span?.shift ?? 0) - since);
  const trigger = runs.length ? after(runs[runs.length - 1].firedAt) : 0;
  const queue = runs.reduce((sum, { firedAt, startedAt }) => sum + after(startedAt) - after(firedAt), 0);
  return { trigger, queue, tasks: Math.max(0, start - since - trigger - queue) };
}

function stepOf(data: Data, occasion: Occasion, since: number): PathStep {
  const { writer, start, end, span } = occasion;
  const { task } = writer.write;
  // Of a long path, few steps are asked for these.
  return {
    task,
    data,
    start,
    end,
    waits: waitsOf(occasion, since),
    origin: () => span && originOf(span.run),
    nextEnd: () => (span && !writer.drift ? writer.history?.firstAfter(task, end)?.end : undefined),
  };
}

/** The path of a judgement's worst age. */
export function pathOf({ worst }: Judgement): CriticalPath {
  const steps: PathStep[] = [];
  let version = worst?.version;
  for (; version?.occasion; version = version.oldest)
    steps.push(stepOf(version.data, version.occasion, version.oldest?.occasion?.end ?? version.occasion.start));
  return { steps: steps.reverse(), source: version?.data };
}

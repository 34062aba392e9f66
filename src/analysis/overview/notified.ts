// Who hears when a job fails.
import { asList, groupByEach } from '../../base/json';
import { counted, listed } from '../../base/wording';
import { tasksOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { toldOfFailure, toldOfPipeline } from '../lineage/impact/alarms';
import type { Lineage } from '../lineage/lineage';
import type { Work } from '../lineage/works';
import { describeUnit, type JobUnit, type Unit } from '../project/project-target';
import { definitionOf } from '../timing/tasks';

/** Databricks refuses to nest run-job tasks deeper. */
const MOST_CALLERS = 3;
const MOST_NAMED = 3;

/** Another job or a pipeline that tells of a failure, and whom. */
type Relay = readonly [Unit, readonly string[]];

const named = (names: readonly string[], noun: string): string =>
  names.length > MOST_NAMED ? counted(names.length, noun) : listed(names);

const enabledTasks = ({ tasks }: model.Job): model.Task[] => asList(tasks).filter((task) => task?.disabled !== true);

/** Those whom the job's tasks tell, each with the keys of those tasks unless all do. */
function toldByTasks(job: model.Job): [string, string][] {
  const tasks = tasksOf(job).filter(({ task, loop = task }) => loop.disabled !== true);
  return [...groupByEach(tasks, ({ task }) => toldOfFailure(task))].map(([name, own]) => {
    const keys = [...new Set(own.map(({ task, loop = task }) => String(loop.task_key)))];
    return [name, keys.length < enabledTasks(job).length ? `${name} (only of ${named(keys, 'task')})` : name];
  });
}

const toldByUnit = (unit: Unit): string[] =>
  unit.section === 'jobs' ? toldOfFailure(unit.resource) : toldOfPipeline(unit.resource);

/** A job fails with the one that it runs, and then tells its own recipients and those of the task. */
function callersOf(work: Work, removes: number): Relay[] {
  return [...(removes ? work.callers : [])].flatMap((caller) => {
    const calls = caller.calls.filter((call) => call.work === work);
    const tasks = calls.flatMap(({ task: key }) => definitionOf({ work: caller, key }) ?? []);
    const told = [...toldByUnit(caller.unit), ...tasks.flatMap(toldOfFailure)];
    return told.length ? [[caller.unit, told] as const] : callersOf(caller, removes - 1);
  });
}

/** The pipelines that a job runs answer for their own failures, and so do the jobs if it does nothing else. */
function calleesOf({ callees }: Work, job: model.Job): Relay[] {
  const onlyRunsJobs = enabledTasks(job).every((task) => task?.run_job_task);
  return [...callees.keys()].flatMap(({ unit }) =>
    unit.section === 'pipelines' || onlyRunsJobs ? [[unit, toldByUnit(unit)] as const] : [],
  );
}

/** Each recipient of some relays, with the words that say so. Fewer than `whole` relays cover only a part of the job. */
function relayed(relays: readonly Relay[], whole = 0): [string, string][] {
  return [...groupByEach(relays, ([, told]) => told)].map(([name, own]) => {
    const through = [...new Set(own.map(([other]) => describeUnit(other)))];
    return [name, `${name} (${through.length < whole ? 'only ' : ''}through ${named(through, 'other')})`];
  });
}

/** Who hears of a failure of a job. One who hears only of some tasks, or through something else, comes with that. */
export function notifiedOf(lineage: Lineage, unit: JobUnit): string[] {
  const [job, works] = [unit.resource, lineage.worksOf(unit)];
  // No caller hears of the runs that the job's own triggers start.
  const startsItself = works.some(({ starts }) => starts.some(({ isLive }) => isLive));
  const others = [
    ...toldByTasks(job),
    ...relayed(startsItself ? [] : works.flatMap((work) => callersOf(work, MOST_CALLERS))),
    ...relayed(
      works.flatMap((work) => calleesOf(work, job)),
      enabledTasks(job).length,
    ),
  ];
  const told = new Map<string, string>();
  for (const [name, text] of [...toldOfFailure(job).map((one) => [one, one]), ...others])
    if (!told.has(name)) told.set(name, text);
  return [...told.values()];
}

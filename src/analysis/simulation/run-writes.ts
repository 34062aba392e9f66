import { memo } from '../../base/memo';
import type { Data } from '../lineage/links';
import { callsOf, parametersOf, partsOf } from '../lineage/runs';
import type { JobUnit, ProjectTarget } from '../project/project-target';
import { type Cause, tasksThatRun } from './run-plan';

/** What a run of a job writes by its own tasks and pipelines. A job that it starts has a run of its own. */
export type RunWrites = (job: string, cause: Cause) => readonly Data[];

function writesOf(project: ProjectTarget, unit: JobUnit, cause: Cause): Data[] {
  const run = { unit, parameters: parametersOf(unit.resource, cause.parameters ?? new Map()) };
  const tasks = tasksThatRun(unit.resource, cause);
  const pipelines = callsOf(project, run).filter((call) => call.unit.section === 'pipelines' && tasks.has(call.task));
  const parts = [
    ...partsOf(project, run).filter(({ task }) => task === undefined || tasks.has(task)),
    ...pipelines.flatMap((call) => partsOf(project, call)),
  ];
  return parts.flatMap(({ writes }) => writes);
}

/** What the runs in a project write. Jobs go by their ids. */
export function runWritesIn(project: ProjectTarget): RunWrites {
  const jobs = new Map(project.units.flatMap((unit) => (unit.section === 'jobs' ? [[unit.id, unit] as const] : [])));
  const known = memo((unit: JobUnit) => memo((cause: Cause) => writesOf(project, unit, cause)));
  return (job, cause) => known(jobs.get(job) as JobUnit)(cause);
}

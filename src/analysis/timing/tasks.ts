import { reachable } from '../../base/graph';
import { asList, groupBy, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import type { Site } from '../../base/site';
import { dependencyGraph, type TriggerEntry, tasksInOrder } from '../../model/jobs';
import { originsOnPath } from '../../model/origins';
import type * as model from '../../schema/generated/model';
import type { Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import type { TaskEffects } from '../lineage/runs';
import { updatesOf, type Work } from '../lineage/works';
import { describeUnit, type Unit } from '../project/project-target';

/** One round of a task, or the update of a pipeline that it runs, with the job or pipeline whose code that is. */
export interface TaskPart extends TaskEffects {
  readonly unit: Unit;
}

/** A top-level task in the runs of one work, with all that it reads and writes, but for the jobs that it runs. */
export interface WorkTask {
  /** No other has the same. */
  readonly id: number;
  readonly work: Work;
  /** Unset for the run as a whole, which has what the job declares. */
  readonly key?: string;
  readonly parts: readonly TaskPart[];
  /** The tables, views and folders that it changes. */
  readonly changes: readonly Data[];
}

/** Gives the one object that stands for a task of a work. */
export const workTasksIn = memo((lineage: Lineage) => {
  let count = 0;
  const tasksOf = memo((work: Work) => {
    const own = lineage.partsOf(work).map((part) => ({ ...part, unit: work.unit }));
    const updates = updatesOf(work).flatMap(({ task, work: update }) =>
      lineage.partsOf(update).map((part) => ({ ...part, task, unit: update.unit })),
    );
    return { parts: groupBy([...own, ...updates], ({ task }) => task), made: new Map<string | undefined, WorkTask>() };
  });
  return (work: Work, key?: string): WorkTask => {
    const { parts: all, made } = tasksOf(work);
    const known = made.get(key);
    if (known) return known;
    const parts = all.get(key) ?? [];
    const changes = parts.flatMap(({ writes }) => writes.flatMap((link) => lineage.changedBy(link)));
    const task = { id: count++, work, key, parts, changes };
    made.set(key, task);
    return task;
  };
});

/** The keys of the top-level tasks of a work, and then `undefined` for the run as a whole. */
export function keysOf({ unit }: Work): (string | undefined)[] {
  return [
    ...(unit.section === 'jobs' ? tasksInOrder(unit.resource) : []).map(({ task_key }) => String(task_key)),
    undefined,
  ];
}

/** What tells a task, or without a key a job or a pipeline, in a message. */
interface NamedTask {
  readonly work: Pick<Work, 'unit'>;
  readonly key?: string;
}

/** `the task load of nightly`, or just the job if it has no other. */
export function describeTask({ work: { unit }, key }: NamedTask): string {
  const isOneOfMany = key !== undefined && unit.section === 'jobs' && asList(unit.resource.tasks).length > 1;
  return isOneOfMany ? `the task ${key} of ${unit.id}` : describeUnit(unit);
}

/** The place of a task in its bundle, or else that of its job or pipeline. */
export function placeOfTask({ work: { unit }, key }: NamedTask): Path {
  const index = unit.section === 'jobs' ? asList(unit.resource.tasks).findIndex((task) => task?.task_key === key) : -1;
  return ['resources', unit.section, unit.key, ...(key === undefined || index < 0 ? [] : ['tasks', index])];
}

/** The place of a job's trigger in its bundle. */
export const placeOfTrigger = ({ key }: Unit, { path }: TriggerEntry): Path => ['resources', 'jobs', key, ...path];

/** The line of the user's own at which a place of a job's or a pipeline's bundle is written. */
export function siteAt({ member }: Unit, place: Path): Site {
  return originsOnPath(member.bundle, place).findLast(({ site }) => site.file)?.site ?? {};
}

/** A task as its job has it. */
export const definitionOf = ({ work: { unit }, key }: NamedTask): model.Task | undefined =>
  unit.section === 'jobs' ? asList(unit.resource.tasks).find((task) => task?.task_key === key) : undefined;

const graphOf = memo((unit: Unit) => dependencyGraph(unit.section === 'jobs' ? unit.resource : {}));

/** The keys of the tasks that a task waits for, at any remove. The run as a whole waits for all. */
export const earlierKeys = ({ work: { unit }, key }: NamedTask): ReadonlySet<string> =>
  key === undefined ? new Set(graphOf(unit).keys()) : reachable(graphOf(unit), key);

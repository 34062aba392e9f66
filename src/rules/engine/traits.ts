// What a resource has, which decides the rules that are asked about it.
import { fileOfTask } from '../../analysis/code/task-code';
import { hasBraces } from '../../base/json';
import { isOutputCheck } from '../../model/freshness';
import type { JobContext, ResourceContext } from '../built-in';
import { pathsOf } from '../files/named-paths';

function addTraitsOfJob(context: JobContext, add: (trait: string) => void): void {
  const { job, tasks, triggers } = context;
  if (hasBraces(job)) add('braces');
  for (const { entry } of triggers) for (const field in entry) add(field);
  for (const { task } of tasks) {
    for (const field in task) add(field);
    if (task.python_wheel_task || fileOfTask(context, job, task)) add('code');
    if (task.notebook_task?.base_parameters?.freshness_column !== undefined || isOutputCheck(task))
      add('a check of freshness');
  }
}

/**
 * Tells `add` what a resource has: its type, such as `jobs`, and the names of its own fields and of those of its tasks and
 * triggers. Beyond that it may have `a local path`, `code` that may be among the bundle's files, `a check of freshness`,
 * and `braces` in some text.
 */
export function addTraits(resource: ResourceContext, job: JobContext | undefined, add: (trait: string) => void): void {
  add(resource.kind);
  for (const field in resource.resource) add(field);
  if (pathsOf(resource).length) add('a local path');
  if (job) addTraitsOfJob(job, add);
}

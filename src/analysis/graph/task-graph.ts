import { asList } from '../../base/json';
import { kindsOf } from '../../model/jobs';
import { referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import type { Graph, GraphNode } from './graph';

/** The job or pipeline that a task starts. One outside the bundle is shown by its id. */
export function startedBy({ run_job_task: run, pipeline_task: update }: model.Task): GraphNode | undefined {
  if (run) return { kind: 'job', label: referencedKey(run.job_id, 'jobs') ?? `id ${run.job_id}` };
  return (
    update && { kind: 'pipeline', label: referencedKey(update.pipeline_id, 'pipelines') ?? `id ${update.pipeline_id}` }
  );
}

/** What a task is, in a word or two: `notebook`, `job orders`, or its condition. */
export function describeTask(task: model.Task): string {
  const { condition_task: condition, for_each_task: loop } = task;
  const started = startedBy(task);
  if (condition) return `${condition.left} ${condition.op} ${condition.right}`;
  if (loop?.task) return `for each: ${describeTask(loop.task)}`;
  return started
    ? `${started.kind} ${started.label}`
    : (kindsOf(task)[0] ?? 'no type').replace(/_task$/, '').replaceAll('_', ' ');
}

/** The outcome or the rule that lets a task run after another, unless that is plain success. */
export function dependencyLabel({ run_if: rule }: model.Task, { outcome }: model.TaskDependency): string | undefined {
  return [outcome, rule === 'ALL_SUCCESS' ? undefined : rule].filter(Boolean).join(', ') || undefined;
}

/** The tasks of one job, with what they wait for. */
export function taskGraph(job: model.Job): Graph {
  const nodes = new Map(
    asList(job.tasks).map((task): [string | undefined, GraphNode] => [
      task.task_key,
      { kind: task.condition_task ? 'condition' : 'task', label: `${task.task_key} (${describeTask(task)})` },
    ]),
  );
  const edges = asList(job.tasks).flatMap((task) =>
    asList(task.depends_on).map((dependency) => ({
      from: nodes.get(dependency.task_key) ?? { kind: 'task' as const, label: `${dependency.task_key} (missing)` },
      to: nodes.get(task.task_key) as GraphNode,
      label: dependencyLabel(task, dependency),
    })),
  );
  return { nodes: [...nodes.values()], edges };
}

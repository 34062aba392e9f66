import { asList, get } from '../../base/json';
import type { ResolvedBundle } from '../../model/bundle';
import { completionOf } from '../../model/completion';
import { kindsOf, type TriggerEntry, tasksOf, triggersOf } from '../../model/jobs';
import { referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { isContinuous, isTimeTrigger } from '../../schema/trigger-kinds';
import { watchedBy } from '../simulation/events';
import { describeEnding, describeTrigger, isPaused, labelOf } from '../triggers';

/** Something that starts or is started. Two nodes are the same if both fields are. */
export interface GraphNode {
  readonly kind: 'files' | 'table' | 'model' | 'schedule' | 'trigger' | 'job' | 'pipeline' | 'task' | 'condition';
  readonly label: string;
}

export interface GraphEdge {
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly label?: string;
  readonly paused?: boolean;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

function sourcesOf(trigger: TriggerEntry): { node: GraphNode; label?: string }[] {
  const { file_arrival: files, table_update: tables, model: models } = trigger.entry;
  const completion = completionOf(trigger);
  if (completion?.jobs.length) {
    const label = `${completion.jobs.length > 1 ? 'all ' : ''}${describeEnding(completion)}`;
    return completion.jobs.map((job) => ({ node: { kind: 'job', label: labelOf(job) }, label }));
  }
  if (files) return [{ node: { kind: 'files', label: String(files.url) }, label: 'new file' }];
  if (models)
    return [{ node: { kind: 'model', label: models.securable_name ?? 'any model' }, label: models.condition }];
  if (!tables)
    return [
      {
        node: {
          kind: isTimeTrigger(trigger.kind) || isContinuous(trigger.kind) ? 'schedule' : 'trigger',
          label: describeTrigger(trigger),
        },
      },
    ];
  const names = watchedBy(trigger, 'table');
  const label = names.length < 2 ? 'update' : tables.condition === 'ANY_UPDATED' ? 'any updated' : 'all updated';
  return names.map((name) => ({ node: { kind: 'table', label: name }, label }));
}

/** The job or pipeline that a task starts. One outside the bundle is shown by its id. */
export function startedBy({ run_job_task: run, pipeline_task: update }: model.Task): GraphNode | undefined {
  if (run) return { kind: 'job', label: referencedKey(run.job_id, 'jobs') ?? `id ${run.job_id}` };
  return (
    update && { kind: 'pipeline', label: referencedKey(update.pipeline_id, 'pipelines') ?? `id ${update.pipeline_id}` }
  );
}

/** What starts what in a target. */
export function targetGraph({ resources }: ResolvedBundle): Graph {
  const edges = Object.entries(resources.jobs).flatMap(([key, job]): GraphEdge[] => {
    const node: GraphNode = { kind: 'job', label: key };
    return [
      ...triggersOf(job).flatMap((trigger) =>
        sourcesOf(trigger).map(({ node: from, label }) => ({ from, to: node, label, paused: isPaused(trigger) })),
      ),
      ...tasksOf(job)
        .flatMap(({ task }) => startedBy(task) ?? [])
        .map((to) => ({ from: node, to, label: 'runs' })),
    ];
  });
  const nodes = (['job', 'pipeline'] as const).flatMap((kind) =>
    Object.keys(get(resources, `${kind}s`) ?? {}).map((label) => ({ kind, label })),
  );
  return { nodes, edges };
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

import type { Construct } from 'constructs';
import type { Reference, Value } from '../../../base/value';
import type * as api from '../../../schema/generated/api';
import { FAILED } from '../../../synth/props/brands';
import { fail } from '../../../synth/props/convert';
import type { Evaluation } from '../../../synth/props/evaluation';
import { isKind } from '../../../synth/tree/nodes';
import type { Job } from '../job';
import { Task, type TaskProps } from './task';

/** The id of the job or pipeline that a task names in `prop`. */
function idOf(resource: unknown, task: Task, prop: 'job' | 'pipeline', evaluation: Evaluation): unknown {
  const [idProp, place] = [`${prop}Id`, { evaluation, origin: task._origin }];
  if (resource === FAILED) return FAILED;
  if (!isKind(resource, 'resource') || resource.resourceType !== `${prop}s`)
    return fail(
      place,
      `\`${prop}\` must be a ${prop} construct`,
      `for one that is defined elsewhere, set \`${idProp}\``,
    );
  if (evaluation.unwrap(task._props[idProp], task._origin) !== undefined)
    return fail(place, `the task sets both \`${prop}\` and \`${idProp}\``, 'keep one of them', 'conflicting-fields');
  if (resource.node.root === task.node.root) return resource.field('id');
  if (prop === 'job') return evaluation.shared.foreignJobs.use(resource, evaluation.target.name, task._origin);
  const hint = `set \`${idProp}\` to a Variable with a lookup`;
  return fail(place, `${resource.node.path} is in another bundle`, hint, 'unknown-reference');
}

/** The task's props with the construct in `prop` turned into its id. */
function withId(task: Task, prop: 'job' | 'pipeline', evaluation: Evaluation): object {
  const { [prop]: given, ...props } = task._props;
  const resource = evaluation.unwrap(given, task._origin);
  if (resource === undefined || resource === null) return props;
  return { ...props, [`${prop}Id`]: idOf(resource, task, prop, evaluation) };
}

/** The props of a {@link RunJobTask}. Give `job` or `jobId`. */
export interface RunJobTaskProps extends TaskProps, Omit<api.RunJobTask, 'jobId'> {
  /**
   * The job to run. For one of another bundle, each target gets a variable that looks it up by the name that it has
   * in the target of the same name there, so that bundle has to be deployed first.
   *
   * @default - `jobId` says which
   */
  readonly job?: Value<Job>;

  /**
   * The id of a job that is defined elsewhere. Write a long one as a string or a `bigint`, to keep it exact.
   *
   * @default - `job` says which
   */
  readonly jobId?: Value<number | bigint | string>;
}

/**
 * Runs another job and waits for it.
 *
 * @see https://docs.databricks.com/aws/en/jobs/tasks/run-job
 */
export class RunJobTask extends Task {
  constructor(scope: Construct, id: string, props: RunJobTaskProps) {
    super(scope, id, 'run_job_task', props);
  }

  /** @internal */
  override _fields(evaluation: Evaluation): object {
    return withId(this, 'job', evaluation);
  }
}

/** The props of a {@link PipelineTask}. Give `pipeline` or `pipelineId`. */
export interface PipelineTaskProps extends TaskProps, Omit<api.PipelineTask, 'pipelineId'> {
  /**
   * The `Pipeline` to update, from this bundle.
   *
   * @default - `pipelineId` says which
   */
  readonly pipeline?: Value<{ readonly pipelineId: Reference<string> }>;

  /**
   * The id of a pipeline that is defined elsewhere.
   *
   * @default - `pipeline` says which
   */
  readonly pipelineId?: Value<string>;
}

/**
 * Runs an update of a pipeline.
 *
 * @see https://docs.databricks.com/aws/en/jobs/tasks/pipeline
 */
export class PipelineTask extends Task {
  constructor(scope: Construct, id: string, props: PipelineTaskProps) {
    super(scope, id, 'pipeline_task', props);
  }

  /** @internal */
  override _fields(evaluation: Evaluation): object {
    return withId(this, 'pipeline', evaluation);
  }
}

import type { Construct } from 'constructs';
import type { Reference, Value } from '../../../base/value';
import type { EarlyRule } from '../../../model/findings';
import type * as api from '../../../schema/generated/api';
import type { Evaluation } from '../../../synth/props/evaluation';
import { kindOf } from '../../core/declaration';
import { FAILED } from '../../core/per-target';
import type { Resource } from '../../core/resource';
import type { Job } from '../job';
import { Task, type TaskProps } from './task';

/** The task's props with the construct in `prop` turned into its id. */
function withId(task: Task, prop: 'job' | 'pipeline', evaluation: Evaluation): object {
  const { [prop]: given, ...props } = task._props as Record<string, unknown>;
  const idProp = `${prop}Id`;
  const resource = evaluation.unwrap(given, task._origin) as Resource | undefined | typeof FAILED;
  const fail = (rule: EarlyRule, message: string, hint: string): object => {
    evaluation.report(rule, task._origin, message, hint);
    return { ...props, [idProp]: FAILED };
  };
  if (resource === undefined || resource === null) return props;
  if (resource === FAILED) return { ...props, [idProp]: FAILED };
  if (kindOf(resource) !== 'resource' || resource.resourceType !== `${prop}s`) {
    return fail(
      'wrong-type',
      `\`${prop}\` must be a ${prop} construct`,
      `for one that is defined elsewhere, set \`${idProp}\``,
    );
  }
  if (evaluation.unwrap(props[idProp], task._origin) !== undefined) {
    return fail('conflicting-fields', `the task sets both \`${prop}\` and \`${idProp}\``, 'keep one of them');
  }
  if (resource.node.root !== task.node.root) {
    if (prop === 'job') return { ...props, jobId: evaluation.lookUp(resource, task._origin) };
    return fail(
      'unknown-reference',
      `${resource.node.path} is in another bundle`,
      `set \`${idProp}\` to a Variable with a lookup`,
    );
  }
  return { ...props, [idProp]: resource.field('id') };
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

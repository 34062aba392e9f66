import type { Construct, IConstruct } from 'constructs';
import { CallSite } from '../../base/site';
import type { Reference, Value } from '../../base/value';
import type * as api from '../../schema/generated/api';
import type * as model from '../../schema/generated/model';
import { defineJob, type JobAdjustment } from '../../synth/jobs/define-job';
import type { Evaluation } from '../../synth/props/evaluation';
import { requireUnread } from '../../synth/tree/guard';
import { enclosing, isJob, type ResourceEntry } from '../../synth/tree/nodes';
import type { LineageProps } from '../core/lineage-props';
import { Resource, type ResourceProps } from '../core/resource';
import type { Target } from '../core/target';
import type { Compute } from './compute';
import { runValue } from './run-value';

/** The props of a {@link Job}. Tasks and triggers are constructs inside it. */
export interface JobProps
  extends ResourceProps,
    LineageProps,
    Omit<api.Job, 'name' | 'tasks' | 'schedule' | 'trigger' | 'triggers' | 'continuous'> {
  /**
   * The name that the workspace shows.
   *
   * @default - the job's key
   */
  readonly name?: Value<string>;

  /**
   * Where tasks run that need compute and name none themselves.
   *
   * @default - notebooks run on serverless, and other tasks that need compute must name it
   */
  readonly runsOn?: Value<Compute> | null;

  /**
   * `single` writes `schedule`, `trigger` or `continuous` even in a target with the `multiple-triggers` preview.
   *
   * @default - a `triggers` array in targets with the preview, and the single form in others
   */
  readonly triggerForm?: Value<'single'> | null;

  /**
   * Allows several triggers where the single form applies. The job keeps one, an event trigger if it has any, and each
   * other trigger gets a small job that runs this one, with the key `<job key>_<trigger id>`.
   *
   * Companions have this job's `runAs`, `permissions`, `tags` and `onFailure` recipients, so one that cannot start the
   * job alerts. A run that a companion started and that fails alerts twice.
   *
   * The job gains a parameter, through which `RunValue.triggerType` still tells the real cause.
   *
   * @default false
   */
  readonly companionJobs?: Value<boolean> | null;

  /**
   * Whether companions add the job parameter `<job key>_trigger_type`. Like every job parameter, it reaches a wheel as
   * a flag. Without it, no task may read `RunValue.triggerType`, which would be `run_job_task` in a companion's runs.
   *
   * @default true
   */
  readonly triggerTypeParameter?: Value<boolean> | null;
}

/** What a function given to {@link Job.adjust} receives. */
export interface AdjustContext {
  /** The target that the job is being written for. */
  readonly target: Target;
  /** The job in the bundle's own snake_case, with references still as `${...}`. Change it in place. */
  readonly job: model.Job;
}

/**
 * A Lakeflow job.
 *
 * @see https://docs.databricks.com/api/workspace/jobs/create
 */
export class Job extends Resource<api.Job> {
  /** The job that a construct is in. Throws if it is in none. */
  static of(construct: IConstruct): Job {
    const job = enclosing<Job>(construct, isJob);
    if (!job) throw new Error(`'${construct.node.path}' is not inside a Job`);
    return job;
  }

  /** @internal */
  readonly _takesDefaults = 'job';
  /** @internal */
  _adjustments: readonly JobAdjustment[] = [];

  constructor(scope: Construct, id: string, props: JobProps = {}) {
    super(scope, id, 'jobs', props);
  }

  /** The id that the job has once it is deployed, for a number field or a text field. */
  get jobId(): Reference<number> & Reference<string> {
    return this.field<never>('id');
  }

  /** The `{{...}}` value of one of this job's `parameters`, for its tasks. */
  parameter(name: string): string {
    return runValue('job', 'parameters', name);
  }

  /**
   * Changes the job in each target once the tree is complete, so that a pattern also reaches tasks added after it.
   *
   * Adjustments run in order, before overrides and validation. They cannot add constructs or change other ones.
   */
  adjust(adjustment: (context: AdjustContext) => void): void {
    requireUnread(this, 'adjust()');
    const origin = { ...this._origin, site: new CallSite(this.adjust) };
    this._adjustments = [...this._adjustments, { adjust: adjustment, origin }];
  }

  /** @internal */
  override _entries(evaluation: Evaluation): ResourceEntry[] {
    return defineJob(this, evaluation);
  }
}

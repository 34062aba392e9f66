import type { Construct } from 'constructs';
import { getIn, isContainer } from '../../../base/json';
import type { List, Value } from '../../../base/value';
import type { EarlyRule } from '../../../model/findings';
import { REFERENCE } from '../../../synth/props/brands';
import type { Evaluation } from '../../../synth/props/evaluation';
import { kindOf } from '../../core/declaration';
import { FAILED } from '../../core/per-target';
import { Ref } from '../../core/reference';
import type { Resource } from '../../core/resource';
import type { Job } from '../job';
import { Trigger, type TriggerProps } from './trigger';

/** A job that a {@link JobCompletionTrigger} watches, with the workspace that it is in. */
export interface MonitoredJob {
  /** The job's id. Write a long one as a string or a `bigint`, to keep it exact. */
  readonly jobId: Value<number | bigint | string>;

  /**
   * The id of its workspace, which must use the same metastore.
   *
   * @default - the trigger's `workspaceId`
   */
  readonly workspaceId?: Value<number | bigint | string>;
}

/** The props of a {@link JobCompletionTrigger}. */
export interface JobCompletionTriggerProps extends TriggerProps {
  /**
   * The jobs to watch, up to 10: jobs of this bundle, or the ids of others.
   *
   * The trigger fires once all of them have ended since it last fired. For "any of them", give each its own trigger.
   */
  readonly jobs: Value<List<Job | number | bigint | string | MonitoredJob>>;

  /**
   * The id of the workspace of the jobs that name none. Databricks needs it for a job of the same workspace too.
   *
   * @default - the target's `workspace.workspaceId`; without that, it is required
   */
  readonly workspaceId?: Value<number | bigint | string>;

  /**
   * How their runs must end. `SUCCESS` includes a success with failures, `FAILED` is any other end, and `DONE` is both.
   *
   * @default - not written; Databricks then uses `SUCCESS`
   */
  readonly ifStatus?: Value<'SUCCESS' | 'FAILED' | 'DONE'>;
}

const isUnset = (value: unknown): boolean => value === undefined || value === null;

/**
 * Starts a job when other jobs have ended. It is a Beta that an admin turns on.
 *
 * A Databricks CLI that does not know this trigger drops it from the job. So it gives an `unknown-field` warning, unless
 * the bundle's `schema` is that of a CLI which knows it.
 *
 * @example
 * new JobCompletionTrigger(report, 'loaded', { jobs: [orders, customers], workspaceId: '1234567890' });
 *
 * @see https://docs.databricks.com/aws/en/jobs/triggers
 */
export class JobCompletionTrigger extends Trigger {
  constructor(scope: Construct, id: string, props: JobCompletionTriggerProps) {
    super(scope, id, 'job_completion', props);
  }

  /** @internal */
  override _fields(evaluation: Evaluation): object {
    const { jobs, workspaceId: _, ...props } = this._props as JobCompletionTriggerProps;
    const list = evaluation.unwrap(jobs, this._origin);
    if (list === FAILED || (isContainer(list) && REFERENCE in list)) return { ...props, jobs: list };
    if (!Array.isArray(list))
      return { ...props, jobs: this.fail(evaluation, 'wrong-type', '`jobs` must be a list', 'write jobs: [job]') };
    const items = list.map((item) => evaluation.unwrap(item, this._origin)).filter((item) => !isUnset(item));
    const watched = items.map((item) => this.monitored(item, evaluation));
    const lacksWorkspace = (job: Partial<MonitoredJob>): boolean =>
      isUnset(evaluation.unwrap(job.workspaceId, this._origin));
    const workspaceId = watched.some(lacksWorkspace) ? this.workspace(evaluation) : undefined;
    return { ...props, jobs: watched.map((job) => (lacksWorkspace(job) ? { ...job, workspaceId } : job)) };
  }

  private fail(evaluation: Evaluation, rule: EarlyRule, message: string, hint: string): typeof FAILED {
    evaluation.report(rule, this._origin, message, hint);
    return FAILED;
  }

  /** An item of `jobs` in the form that has room for a workspace. */
  private monitored(item: unknown, evaluation: Evaluation): object {
    if (!isContainer(item) || REFERENCE in item) return { jobId: item };
    if (kindOf(item)) return { jobId: this.idOf(item, evaluation) };
    if (!isUnset(evaluation.unwrap(getIn(item, ['jobId']), this._origin))) return item;
    const hint = 'give a Job, an id or { jobId, workspaceId }';
    return { ...item, jobId: this.fail(evaluation, 'wrong-type', 'an item of `jobs` has no `jobId`', hint) };
  }

  private idOf(construct: unknown, evaluation: Evaluation): unknown {
    const resource = construct as Resource;
    const { path, root } = resource.node;
    if (resource.resourceType !== 'jobs')
      return this.fail(evaluation, 'wrong-type', `${path} is not a job`, 'give a Job, or the id of one');
    if (root === this.node.root) return resource.field('id');
    return this.fail(evaluation, 'unknown-reference', `${path} is in another bundle`, 'give a Variable with a lookup');
  }

  private workspace(evaluation: Evaluation): unknown {
    const given = evaluation.unwrap((this._props as JobCompletionTriggerProps).workspaceId, this._origin);
    if (!isUnset(given)) return given;
    if (getIn(evaluation.settings, ['workspace', 'workspace_id'])) return Ref.to('workspace.workspace_id');
    return this.fail(
      evaluation,
      'invalid-value',
      'the trigger does not say which workspace its jobs are in, and Databricks requires that',
      "set `workspaceId` on the trigger, or in the target's `workspace`",
    );
  }
}

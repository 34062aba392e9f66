import type { Construct } from 'constructs';
import { get, getIn, isContainer, type JsonMap } from '../../../base/json';
import type { List, Value } from '../../../base/value';
import { convertTrigger } from '../../../synth/jobs/define-trigger';
import { FAILED, REFERENCE } from '../../../synth/props/brands';
import { type Conversion, fail } from '../../../synth/props/convert';
import type { Evaluation } from '../../../synth/props/evaluation';
import { type DeclaredNode, type GivenProps, isDeclared, isKind } from '../../../synth/tree/nodes';
import { Ref } from '../../core/reference';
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

function idOf(construct: DeclaredNode, place: Conversion): unknown {
  const { path, root } = construct.node;
  if (!isKind(construct, 'resource') || construct.resourceType !== 'jobs')
    return fail(place, `${path} is not a job`, 'give a Job, or the id of one');
  if (root === place.evaluation.shared.bundle) return construct.field('id');
  return fail(place, `${path} is in another bundle`, 'give a Variable with a lookup', 'unknown-reference');
}

/** An item of `jobs` in the form that has room for a workspace. */
function monitored(item: unknown, place: Conversion): GivenProps {
  if (!isContainer(item) || REFERENCE in item) return { jobId: item };
  if (isDeclared(item)) return { jobId: idOf(item, place) };
  if (!isUnset(place.evaluation.unwrap(get(item, 'jobId'), place.origin))) return item as GivenProps;
  const hint = 'give a Job, an id or { jobId, workspaceId }';
  return { ...item, jobId: fail(place, 'an item of `jobs` has no `jobId`', hint) };
}

/** The workspace of the jobs that name none: the trigger's, or else the target's. */
function workspaceOf(workspaceId: unknown, place: Conversion): unknown {
  const given = place.evaluation.unwrap(workspaceId, place.origin);
  if (!isUnset(given)) return given;
  if (getIn(place.evaluation.settings, ['workspace', 'workspace_id'])) return Ref.to('workspace.workspace_id');
  const message = 'the trigger does not say which workspace its jobs are in, and Databricks requires that';
  return fail(place, message, "set `workspaceId` on the trigger, or in the target's `workspace`", 'invalid-value');
}

/** The prop `jobs`, with an id and a workspace in each item. */
function watchedJobs(jobs: unknown, fallback: unknown, place: Conversion): unknown {
  const unwrap = (value: unknown): unknown => place.evaluation.unwrap(value, place.origin);
  const list = unwrap(jobs);
  if (list === FAILED || (isContainer(list) && REFERENCE in list)) return list;
  if (!Array.isArray(list)) return fail(place, '`jobs` must be a list', 'write jobs: [job]');
  const watched = list.map(unwrap).flatMap((item) => (isUnset(item) ? [] : [monitored(item, place)]));
  const lacksWorkspace = (job: GivenProps): boolean => isUnset(unwrap(job.workspaceId));
  const workspaceId = watched.some(lacksWorkspace) ? workspaceOf(fallback, place) : undefined;
  return watched.map((job) => (lacksWorkspace(job) ? { ...job, workspaceId } : job));
}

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
  override _entry(evaluation: Evaluation): JsonMap {
    const { jobs, workspaceId, ...props } = this._props;
    const watched = watchedJobs(jobs, workspaceId, { evaluation, origin: this._origin });
    return convertTrigger(this, { ...props, jobs: watched }, evaluation);
  }
}

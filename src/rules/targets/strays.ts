import { asList, isMap } from '../../base/json';
import { kindsOf, tasksOf } from '../../model/jobs';
import { isFromApp, originOf } from '../../model/origins';
import type * as model from '../../schema/generated/model';

/** Whether something stands in a hand-written target with nothing of its key in the base. */
export function onlyInOverlay(value: unknown): boolean {
  const origin = originOf(value);
  return origin?.layer === 'target' && !isFromApp(origin);
}

/** Whether a job is an overlay that found nothing to lie on: only a target has it, and it runs nothing. */
export function isStrayJob(job: model.Job): boolean {
  return (
    onlyInOverlay(job) &&
    typeof job.tasks !== 'string' &&
    asList(job.tasks).every((task) => isMap(task) && !kindsOf(task).length)
  );
}

/** The same for a job cluster: only a target has it, no task uses it, and it is not a whole cluster. */
export function isStrayCluster(job: model.Job, { job_cluster_key: key, new_cluster: spec }: model.JobCluster): boolean {
  const item = asList(job.job_clusters).find((one) => one.job_cluster_key === key);
  if (!onlyInOverlay(item) || isStrayJob(job) || typeof spec === 'string') return false;
  if (tasksOf(job).some(({ task }) => task.job_cluster_key === key)) return false;
  return !spec?.policy_id && !(spec?.spark_version && (spec.node_type_id || spec.instance_pool_id));
}

import { asList, asMap, isMap, type JsonMap, type Path } from '../../base/json';
import type * as model from '../../schema/generated/model';
import { COMPUTE_FIELDS, tasksOf } from '../jobs';
import { mapChildren, setIn, without } from '../origins';
import { fill } from './fill';

/** What the CLI removes from a cluster that comes from a pool, apart from most cloud attributes. */
export const POOL_DECIDES = ['node_type_id', 'driver_node_type_id', 'enable_elastic_disk'] as const;
const CLOUD_ATTRIBUTES = ['aws_attributes', 'azure_attributes', 'gcp_attributes'];

/** A cluster without what its pool decides or, if it has no pool, without a pool for its driver. */
export function fitToPool(cluster: JsonMap): JsonMap {
  return mapChildren(cluster, (value, key) => {
    if (!cluster.instance_pool_id) return key === 'driver_instance_pool_id' ? undefined : value;
    if ((POOL_DECIDES as readonly unknown[]).includes(key)) return undefined;
    if (!CLOUD_ATTRIBUTES.includes(key as string) || !isMap(value)) return value;
    return mapChildren(value, (kept, field) =>
      field === 'instance_profile_arn' || field === 'google_service_account' ? kept : undefined,
    );
  });
}

/** The clusters that a job defines, with their places. */
export function clustersOf(job: model.Job): { cluster: model.ClusterSpec; path: Path }[] {
  if (!job.job_clusters && !asList(job.tasks).some((task) => task.new_cluster ?? task.for_each_task)) return [];
  return [
    ...asList(job.job_clusters).map((item, index) => ({
      cluster: item.new_cluster,
      path: ['job_clusters', index, 'new_cluster'],
    })),
    ...tasksOf(job).flatMap(({ task, path }) =>
      task.new_cluster ? { cluster: task.new_cluster, path: [...path, 'new_cluster'] } : [],
    ),
  ].filter((found): found is { cluster: model.ClusterSpec; path: (string | number)[] } => isMap(found.cluster));
}

/** A job whose clusters fit their pools, and whose shared clusters have a size. The CLI passes over those in a for-each. */
export function fixJobClusters(written: JsonMap): JsonMap {
  let job = written;
  for (const { cluster, path } of clustersOf(written)) {
    const fitted = path.includes('for_each_task') ? cluster : fitToPool(asMap(cluster));
    if (fitted !== cluster) job = setIn(job, path, asMap(fitted));
  }
  asList((written as model.Job).job_clusters).forEach((item, index) => {
    const spec = item.new_cluster ?? {};
    if (isMap(item) && isMap(spec) && spec.autoscale === undefined && spec.num_workers === undefined)
      job = fill(job, ['job_clusters', index, 'new_cluster', 'num_workers'], 0);
  });
  return job;
}

/** A job whose tasks all run on one existing cluster, as `cluster_id` on a bundle or target asks. */
export function overrideCompute(job: JsonMap, clusterId: string): JsonMap {
  return tasksOf(job).reduce((result, { task, path }) => {
    if (task.for_each_task || !COMPUTE_FIELDS.some((field) => task[field])) return result;
    const bare = without(task, COMPUTE_FIELDS);
    return setIn(result, path, setIn(bare, ['existing_cluster_id'], clusterId));
  }, job);
}

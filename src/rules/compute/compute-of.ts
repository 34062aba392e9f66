import { asList, isMap, type JsonMap, type Path } from '../../base/json';
import { CLUSTER_FIELDS, kindsOf, takesCompute } from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { clustersOf } from '../../model/resolve/clusters';
import type * as model from '../../schema/generated/model';
import { asDeclared } from '../as-declared';
import type { BuiltInRule, TargetContext } from '../built-in';

/** Whether a task's code runs on serverless. */
export function isServerless(task: model.Task): boolean {
  const isUnplaced = !CLUSTER_FIELDS.some((field) => task[field]) && !droppedKeys(task).length;
  return isUnplaced && takesCompute(task, kindsOf(task)[0]) && !!(task.environment_key ?? task.notebook_task);
}

/** Whether a cluster is in the standard access mode, once called shared. */
export function isStandard(cluster: model.ClusterSpec | undefined): boolean {
  return ['USER_ISOLATION', 'DATA_SECURITY_MODE_STANDARD'].includes(cluster?.data_security_mode ?? '');
}

/** The clusters of a resource of the type `kind`, with their places. */
export function clustersIn(kind: string, resource: JsonMap): { cluster: model.ClusterSpec; path: Path }[] {
  if (kind === 'jobs') return clustersOf(resource);
  if (kind === 'clusters') return [{ cluster: resource, path: [] }];
  const list = kind === 'pipelines' ? asList(resource.clusters as JsonMap[]) : [];
  return list.flatMap((cluster, index) => (isMap(cluster) ? { cluster, path: ['clusters', index] } : []));
}

/** The same check for the clusters of jobs and pipelines, and for those that are resources. `report` starts at the cluster. */
export function onEveryCluster(
  check: (cluster: model.ClusterSpec, context: TargetContext) => void,
): Required<Pick<BuiltInRule, 'checkCluster' | 'checkResource'>> {
  return {
    checkCluster: (context) => check(context.cluster, context),
    checkResource(context) {
      if (context.kind !== 'clusters' && context.kind !== 'pipelines') return;
      const { resource, report } = asDeclared(context);
      for (const { cluster, path } of clustersIn(context.kind, resource))
        check(cluster, {
          ...context,
          report: (message, options) => report(message, { ...options, at: [...path, ...(options?.at ?? [])] }),
        });
    },
  };
}

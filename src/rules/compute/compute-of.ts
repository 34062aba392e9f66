import { asList, get, isMap, type JsonMap, type Path } from '../../base/json';
import { isKnownText } from '../../model/references';
import { clustersOf } from '../../model/resolve/clusters';
import type * as model from '../../schema/generated/model';
import { asDeclared } from '../as-declared';
import type { BuiltInRule, ClusterContext, TargetContext } from '../built-in';

/** A version of the Databricks Runtime. */
interface RuntimeVersion {
  readonly major: number;
  /** `Infinity` for the latest, as in `13.x`. */
  readonly minor: number;
  readonly name: string;
}

/** The runtime of a cluster, if its `spark_version` tells. */
export function runtimeOf(cluster: model.ClusterSpec | undefined): RuntimeVersion | undefined {
  const [name, major, minor] = /^(\d+)\.(\d+(?=\.|$)|x)/.exec(cluster?.spark_version ?? '') ?? [];
  return name ? { name, major: Number(major), minor: minor === 'x' ? Infinity : Number(minor) } : undefined;
}

/** Whether a cluster is in the standard access mode, once called shared. */
export function isStandard(cluster: model.ClusterSpec | undefined): boolean {
  return ['USER_ISOLATION', 'DATA_SECURITY_MODE_STANDARD'].includes(cluster?.data_security_mode ?? '');
}

/** Whether a cluster is, or may be, set up as a single node. */
export function isSingleNode({ is_single_node, spark_conf, custom_tags }: model.ClusterSpec): boolean {
  if (is_single_node || typeof spark_conf === 'string' || typeof custom_tags === 'string') return true;
  const profile = get(spark_conf, 'spark.databricks.cluster.profile');
  return (
    profile === 'singleNode' &&
    String(get(spark_conf, 'spark.master')).startsWith('local') &&
    get(custom_tags, 'ResourceClass') === 'SingleNode'
  );
}

/** Whether a node type has a GPU, going by its name on any cloud. */
export function hasGpu(node = ''): boolean {
  return /^(?:[gp]\d\w*\.|Standard_N[CDV]|[ag]\d-)/.test(node);
}

/** Whether a cluster has a runtime for machine learning. */
export function hasMlRuntime({ spark_version: version, use_ml_runtime }: model.ClusterSpec): boolean {
  return use_ml_runtime === true || (isKnownText(version) && version.includes('-ml-'));
}

/** The clusters of a resource of the type `kind`, with their places. */
export function clustersIn(kind: string, resource: JsonMap): { cluster: model.ClusterSpec; path: Path }[] {
  if (kind === 'jobs') return clustersOf(resource);
  if (kind === 'clusters') return [{ cluster: resource, path: [] }];
  const list = kind === 'pipelines' ? asList(resource.clusters as JsonMap[]) : [];
  return list.flatMap((cluster, index) => (isMap(cluster) ? { cluster, path: ['clusters', index] } : []));
}

/** Whether the cluster that `onEveryCluster` has at hand is a pipeline's. */
export const isInPipeline = (context: TargetContext): boolean => get(context, 'kind') === 'pipelines';

/** Whether a cluster is a task's own, which is never deployed since the target runs every task on an existing one. */
function isReplaced({ cluster, declared, bundle }: ClusterContext): boolean {
  const isOverridden = bundle.bundle?.cluster_id || bundle.bundle?.compute_id;
  return !!isOverridden && !asList(declared.job_clusters).some((one) => one.new_cluster === cluster);
}

/** The same check for the clusters of jobs and pipelines, and for those that are resources. `report` starts at the cluster. */
export function onEveryCluster(
  check: (cluster: model.ClusterSpec, context: TargetContext) => void,
): Required<Pick<BuiltInRule, 'needs' | 'checkCluster' | 'checkResource'>> {
  return {
    needs: ['clusters', 'pipelines'],
    checkCluster(context) {
      if (!isReplaced(context)) check(context.cluster, context);
    },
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

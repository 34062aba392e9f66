import { getIn, isMap, type Json, type JsonMap } from '../../base/json';
import { memo } from '../../base/memo';
import { describeSite } from '../../base/site';
import { mapChildren, setIn, without } from '../../model/origins';
import { objectType } from '../../schema/types';
import { fail } from '../props/convert';
import type { Evaluation } from '../props/evaluation';
import { combine, convertDefaults, defaultsFor } from '../props/layers';
import type { DeclaredNode } from '../tree/nodes';

const TABLE = { name: 'the cluster defaults', props: objectType('ClusterSpec').props };

/** The fields that cannot go with another, and so take no default where a nearer layer sets that. */
const RULES_OUT: Readonly<Record<string, readonly string[]>> = {
  autoscale: ['num_workers', 'is_single_node'],
  num_workers: ['autoscale', 'is_single_node'],
  is_single_node: ['autoscale', 'num_workers'],
  instance_pool_id: ['node_type_id', 'driver_node_type_id'],
  driver_instance_pool_id: ['driver_node_type_id'],
  node_type_id: ['instance_pool_id', 'driver_instance_pool_id'],
  driver_node_type_id: ['instance_pool_id', 'driver_instance_pool_id'],
};

const PROFILE = ['spark_conf', 'spark.databricks.cluster.profile'];
/** The older way to ask for a single node, with which workers would stand idle. */
const SINGLE_NODE = [PROFILE, ['spark_conf', 'spark.master'], ['custom_tags', 'ResourceClass']];

function withoutSingleNode(cluster: JsonMap): JsonMap {
  if (getIn(cluster, PROFILE) !== 'singleNode') return cluster;
  return SINGLE_NODE.reduce((result, at) => setIn(result, at, undefined), cluster);
}

function over(nearer: JsonMap, farther: JsonMap, evaluation: Evaluation): JsonMap {
  const isSet = (field: string): boolean => (nearer[field] ?? false) !== false;
  const ruledOut = Object.entries(RULES_OUT).flatMap(([field, others]) => (isSet(field) ? others : []));
  const hasWorkers = isSet('autoscale') || Boolean(nearer.num_workers);
  return combine([nearer, without(hasWorkers ? withoutSingleNode(farther) : farther, ruledOut)], evaluation);
}

/** Many jobs share one cluster, and then go on sharing it. */
const withoutNulls = memo(
  (map: JsonMap): JsonMap => mapChildren(map, (value) => (isMap(value) ? withoutNulls(value) : (value ?? undefined))),
);

function refuseReference(field: string, owner: DeclaredNode, evaluation: Evaluation): void {
  const [nearest] = defaultsFor(owner, 'cluster');
  if (!nearest) return;
  fail(
    { evaluation, origin: owner._origin },
    `the cluster defaults at ${describeSite(nearest.origin.site)} cannot be added to ${field}, which is a reference`,
    'write the cluster out, with variables for its single fields, or move the job out of their scope',
    'conflicting-fields',
  );
}

/** A task or an item of `job_clusters`, whose `new_cluster` has the defaults that reach `owner`. */
export function withClusterDefaults(holder: JsonMap, owner: DeclaredNode, evaluation: Evaluation): JsonMap {
  const cluster = holder.new_cluster;
  if (typeof cluster === 'string') refuseReference('the cluster', owner, evaluation);
  if (!isMap(cluster)) return holder;
  const layers = defaultsFor(owner, 'cluster').map((layer) => convertDefaults(layer, TABLE, evaluation));
  const merged = layers.length
    ? [cluster, ...layers].reduceRight((farther, nearer) => over(nearer, farther, evaluation), {})
    : withoutNulls(cluster);
  return merged === cluster ? holder : setIn(holder, ['new_cluster'], merged);
}

/** The `job_clusters` that a job lists by itself, with their defaults. */
export function listWithClusterDefaults(list: Json, job: DeclaredNode, evaluation: Evaluation): Json {
  const hasReference = [list].flat().some((item) => typeof item === 'string');
  if (hasReference) refuseReference('`jobClusters`', job, evaluation);
  if (!Array.isArray(list)) return list;
  return mapChildren(list, (item) => (isMap(item) ? withClusterDefaults(item, job, evaluation) : item));
}

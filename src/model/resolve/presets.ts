import {
  asList,
  asMap,
  get,
  getIn,
  isContainer,
  isMap,
  type Json,
  type JsonMap,
  type Path,
  put,
} from '../../base/json';
import type * as model from '../../schema/generated/model';
import { childType, type Type } from '../../schema/types';
import { COMPUTE_FIELDS, SINGLE_FORMS, tasksOf } from '../jobs';
import { copy, mapChildren, markAt, type Origin, originAt, originOf, originsOnPath, setIn, without } from '../origins';

/** What a target does to each of its resources. */
export interface TargetEffects {
  readonly presets: model.Presets;
  readonly runAs?: Json;
  readonly clusterId?: string;
}

/** The presets of a target, with what development mode fills in. */
export function presetsOf(config: JsonMap, shortName: string): JsonMap {
  const presets = copy(asMap(config.presets));
  if (getIn(config, ['bundle', 'mode']) !== 'development') return presets;
  presets.name_prefix ||= `[dev ${shortName}] `;
  presets.jobs_max_concurrent_runs ||= 4;
  presets.trigger_pause_status ||= 'PAUSED';
  presets.pipelines_development ??= true;
  if (get(presets.tags, 'dev') === undefined) presets.tags = setIn(asMap(presets.tags), ['dev'], shortName);
  return presets;
}

/** Sets a value that the user did not write. Findings about it point at the block that holds it. */
function fill(container: JsonMap, key: string, value: Json, near: Origin | undefined): void {
  put(container, key, value);
  if (near) markAt(container, key, { ...near, layer: 'preset' });
}

function applyShared(resource: JsonMap, { presets, runAs }: TargetEffects): JsonMap {
  const result = copy(resource);
  if (presets.name_prefix) result.name = presets.name_prefix + (result.name ?? '');
  if (isMap(presets.tags) && Object.keys(presets.tags).length && typeof result.tags !== 'string') {
    const tags = copy(asMap(result.tags));
    for (const [key, value] of Object.entries(presets.tags)) {
      if (get(tags, key)) continue;
      put(tags, key, value);
      markAt(tags, key, originAt(presets.tags, key));
    }
    result.tags = tags;
  }
  if (runAs) result.run_as ??= runAs;
  return result;
}

/** What the CLI removes from a cluster that comes from a pool, apart from most cloud attributes. */
export const POOL_DECIDES = ['node_type_id', 'driver_node_type_id', 'enable_elastic_disk'] as const;
const CLOUD_ATTRIBUTES = ['aws_attributes', 'azure_attributes', 'gcp_attributes'];

function fixCluster(cluster: JsonMap, shared: boolean): JsonMap {
  let result = mapChildren(cluster, (value, key) => {
    if (!cluster.instance_pool_id) return key === 'driver_instance_pool_id' ? undefined : value;
    if ((POOL_DECIDES as readonly unknown[]).includes(key)) return undefined;
    if (!CLOUD_ATTRIBUTES.includes(key as string) || !isMap(value)) return value;
    return mapChildren(value, (kept, field) =>
      field === 'instance_profile_arn' || field === 'google_service_account' ? kept : undefined,
    );
  });
  if (!shared) return result;
  if (result.autoscale === undefined && result.num_workers === undefined) {
    result = copy(result);
    fill(result, 'num_workers', 0, originOf(cluster));
  }
  const clients = getIn(result, ['workload_type', 'clients']);
  return isMap(clients)
    ? setIn(result, ['workload_type', 'clients'], { notebooks: true, jobs: true, ...clients })
    : result;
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

function overrideCompute(job: JsonMap, clusterId: string): JsonMap {
  return tasksOf(job).reduce((result, { task, path }) => {
    if (task.for_each_task || !COMPUTE_FIELDS.some((field) => task[field])) return result;
    const bare = without(task, COMPUTE_FIELDS);
    return setIn(result, path, setIn(bare, ['existing_cluster_id'], clusterId));
  }, job);
}

/** A job after cluster fix-ups, `run_as`, the cluster override, presets and the CLI's defaults. */
export function finishJob(written: JsonMap, effects: TargetEffects): JsonMap {
  let job = written;
  for (const { cluster, path } of clustersOf(written)) {
    const fixed = path.includes('for_each_task') ? cluster : fixCluster(cluster as JsonMap, path[0] === 'job_clusters');
    if (fixed !== cluster) job = setIn(job, path, fixed as JsonMap);
  }
  job = applyShared(effects.clusterId ? overrideCompute(job, effects.clusterId) : job, effects);
  const { jobs_max_concurrent_runs: concurrency, trigger_pause_status: status } = effects.presets;
  if (concurrency ? !job.max_concurrent_runs : job.max_concurrent_runs === undefined) {
    fill(job, 'max_concurrent_runs', concurrency || 1, originOf(job));
  }
  // Entries of `triggers` get nothing here: the CLI passes them over.
  for (const form of SINGLE_FORMS) {
    const block = job[form];
    if (!isMap(block) || block.pause_status) continue;
    job[form] = copy(block);
    fill(job[form], 'pause_status', status || 'UNPAUSED', originsOnPath(job, [form]).at(-1));
  }
  job.name ??= 'Untitled';
  job.queue ??= { enabled: true };
  return job;
}

/** A pipeline after `run_as`, presets and the CLI's defaults. */
export function finishPipeline(written: JsonMap, effects: TargetEffects): JsonMap {
  const pipeline = applyShared(written, effects);
  if (effects.presets.pipelines_development === true) fill(pipeline, 'development', true, originOf(pipeline));
  if (effects.presets.trigger_pause_status === 'PAUSED' && pipeline.continuous === true) delete pipeline.continuous;
  pipeline.edition ??= 'ADVANCED';
  pipeline.channel ??= 'CURRENT';
  return pipeline;
}

/** Removes nulls, and `""` from optional fields, as the CLI does before it sends a resource. */
export function dropEmpty<T extends Json>(value: T, type: Type): T {
  if (!isContainer(value) || type.kind === 'any') return value;
  return mapChildren(value as JsonMap, (child, key) => {
    if (isContainer(child)) return dropEmpty(child, childType(type, key));
    if (child === '' && type.kind === 'object') return type.required.includes(key as string) ? child : undefined;
    return child ?? undefined;
  }) as T;
}

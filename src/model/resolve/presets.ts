import { posix } from 'node:path';
import { asList, asMap, compareText, get, getIn, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import type * as model from '../../schema/generated/model';
import { SINGLE_FORMS } from '../jobs';
import { copy, originAt, setIn } from '../origins';
import { fill, fillEmpty } from './fill';
import { cloudTag, identifierPrefix } from './names';

/** The presets of a target, and what decides how they apply. */
export interface PresetContext {
  readonly presets: model.Presets;
  readonly host?: string;
  readonly keepsSchemaNames: boolean;
  readonly pausesTriggerEntries: boolean;
}

type PresetChange = (resource: JsonMap, context: PresetContext) => JsonMap;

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

/** Changes a name, if there is a prefix. A resource without a name gets the bare prefix. */
const named =
  (field: string, change = (prefix: string, name: string): string => prefix + name): PresetChange =>
  (resource, { presets: { name_prefix: prefix } }) =>
    prefix ? setIn(resource, [field], change(prefix, String(resource[field] ?? ''))) : resource;

const identifierNamed = named('name', (prefix, name) => identifierPrefix(prefix) + name);

/** An experiment's name is a path, of which the last step gets the prefix. */
const pathNamed = named('name', (prefix, name) => {
  const folder = posix.dirname(posix.normalize(`${name}_`));
  return `${folder === '.' ? '' : `${folder}/`}${prefix}${posix.basename(name) || '.'}`;
});

/** The preset tags, each with its key as written. Compute passes tags to its cloud, which limits their characters. */
function tagsOf({ presets, host }: PresetContext, onCompute: boolean): [key: string, value: Json, written: string][] {
  return Object.entries(asMap(presets.tags)).map(([key, value]) =>
    onCompute ? [cloudTag(key, 'key', host), cloudTag(String(value), 'value', host), key] : [key, value, key],
  );
}

/** Adds the tags that a mapping lacks. On a job or pipeline, an empty tag counts as lacking. */
const tagMap =
  (field: string, onCompute = false): PresetChange =>
  (resource, context) =>
    tagsOf(context, onCompute).reduce((result, [key, value, written]) => {
      const own = getIn(result, [field, key]);
      if (typeof result[field] === 'string' || (onCompute ? own !== undefined : own)) return result;
      return setIn(result, [field, key], value, originAt(context.presets.tags, written));
    }, resource);

/** Appends the tags that a list of keys and values lacks. */
const tagList =
  (at: Path, onCompute = false): PresetChange =>
  (resource, context) => {
    const own = getIn(resource, at) ?? [];
    if (!Array.isArray(own) || typeof resource[at[0]] === 'string') return resource;
    const added = tagsOf(context, onCompute)
      .filter(([key]) => !own.some((tag) => get(tag, 'key') === key))
      .sort(([, , a], [, , b]) => compareText(a, b));
    if (!added.length) return resource;
    const tags = copy(own);
    for (const [key, value] of added) tags.push(value === '' ? { key } : { key, value });
    return setIn(resource, at, tags);
  };

const limitRuns: PresetChange = (job, { presets: { jobs_max_concurrent_runs: runs } }) =>
  runs ? fillEmpty(job, ['max_concurrent_runs'], runs) : job;

const pauseJob: PresetChange = (job, { presets: { trigger_pause_status: status }, pausesTriggerEntries }) => {
  if (!status) return job;
  const entries = pausesTriggerEntries ? asList(job.triggers as Json[]).map((_, index) => ['triggers', index]) : [];
  const blocks = [...SINGLE_FORMS.map((form) => [form]), ...entries];
  return blocks.reduce((result, block) => fillEmpty(result, [...block, 'pause_status'], status), job);
};

const settlePipeline: PresetChange = (written, { presets }) => {
  const pipeline = presets.pipelines_development === true ? fill(written, ['development'], true) : written;
  const isStopped = presets.trigger_pause_status === 'PAUSED' && pipeline.continuous === true;
  return isStopped ? setIn(pipeline, ['continuous'], undefined) : pipeline;
};

const pauseAlert: PresetChange = (alert, { presets: { trigger_pause_status: status } }) =>
  status && get(alert.schedule, 'quartz_cron_schedule')
    ? fillEmpty(alert, ['schedule', 'pause_status'], status)
    : alert;

/** A monitor cannot be paused, so it loses its schedule. */
const pauseMonitor: PresetChange = (monitor, { presets }) =>
  presets.trigger_pause_status === 'PAUSED' && isMap(monitor.schedule) && monitor.schedule.pause_status !== 'UNPAUSED'
    ? setIn(monitor, ['schedule'], undefined)
    : monitor;

/** What presets do to each type of resource. They leave the other types alone. */
const PRESET_STEPS: ReadonlyMap<string, readonly PresetChange[]> = new Map(
  Object.entries<PresetChange[]>({
    alerts: [named('display_name'), pauseAlert],
    clusters: [named('cluster_name'), tagMap('custom_tags', true)],
    dashboards: [named('display_name')],
    experiments: [pathNamed, tagList(['tags'])],
    genie_spaces: [named('title')],
    instance_pools: [named('instance_pool_name'), tagMap('custom_tags', true)],
    jobs: [named('name'), tagMap('tags'), limitRuns, pauseJob],
    model_serving_endpoints: [identifierNamed],
    models: [named('name'), tagList(['tags'])],
    pipelines: [named('name'), tagMap('tags'), settlePipeline],
    quality_monitors: [pauseMonitor],
    registered_models: [identifierNamed],
    schemas: [(schema, context) => (context.keepsSchemaNames ? schema : identifierNamed(schema, context))],
    sql_warehouses: [named('name'), tagList(['tags', 'custom_tags'], true)],
  }),
);

/** A resource with its target's presets applied. */
export function applyPresets(kind: string, resource: JsonMap, context: PresetContext): JsonMap {
  return (PRESET_STEPS.get(kind) ?? []).reduce((result, step) => step(result, context), resource);
}

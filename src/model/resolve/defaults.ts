import { posix } from 'node:path';
import { asList, asMap, getIn, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { SINGLE_FORMS } from '../jobs';
import { mapChildren, setIn } from '../origins';
import { fill } from './fill';

type Default = readonly [at: Path, value: Json];

const clientsOf = (...cluster: Path): Default[] =>
  ['notebooks', 'jobs'].map((client) => [[...cluster, 'workload_type', 'clients', client], true]);

const plain = (values: JsonMap): Default[] => Object.entries(values).map(([field, value]) => [[field], value]);

/** What the CLI sets where the key is absent. A default inside a block applies only if the block is there. */
const DEFAULTS: ReadonlyMap<string, readonly Default[]> = new Map(
  Object.entries<Default[]>({
    clusters: [...plain({ autotermination_minutes: 60 }), ...clientsOf()],
    dashboards: plain({ embed_credentials: false }),
    jobs: [
      ...plain({ max_concurrent_runs: 1, name: 'Untitled', queue: { enabled: true } }),
      ...SINGLE_FORMS.map((form): Default => [[form, 'pause_status'], 'UNPAUSED']),
    ],
    pipelines: plain({ edition: 'ADVANCED', channel: 'CURRENT' }),
    sql_warehouses: plain({
      auto_stop_mins: 120,
      enable_photon: true,
      max_num_clusters: 1,
      spot_instance_policy: 'COST_OPTIMIZED',
    }),
    volumes: plain({ volume_type: 'MANAGED' }),
  }),
);

/** The types that live in a folder of the workspace. */
const IN_FOLDER = ['alerts', 'dashboards', 'genie_spaces'];

function defaultsOf(kind: string, resource: JsonMap, resourcePath: string): readonly Default[] {
  const fixed = DEFAULTS.get(kind) ?? [];
  if (IN_FOLDER.includes(kind)) return [...fixed, [['parent_path'], resourcePath]];
  if (!resource.job_clusters) return fixed;
  return [
    ...fixed,
    ...asList(resource.job_clusters as Json[]).flatMap((_, at) => clientsOf('job_clusters', at, 'new_cluster')),
  ];
}

function inWorkspace(path: string): string {
  return /^(?:\/Workspace(?:\/|$)|\$\{)/.test(path) ? path : posix.join('/Workspace', path).replace(/\/$/, '');
}

/** A resource with the CLI's defaults. `written` still has its empty values, which keep a default away, but for a pause status. */
export function applyDefaults(kind: string, resource: JsonMap, written: JsonMap, resourcePath: string): JsonMap {
  const result = defaultsOf(kind, resource, resourcePath).reduce((sum, [at, value]) => {
    const own = getIn(written, at);
    const isAbsent = getIn(sum, at) === undefined && own !== null && (own !== '' || at.includes('pause_status'));
    return isAbsent && isMap(getIn(sum, at.slice(0, -1))) ? fill(sum, at, value) : sum;
  }, resource);
  if (kind === 'volumes' && written.volume_type === '') return setIn(result, ['volume_type'], '');
  if (kind === 'apps') return result.description === undefined ? fill(result, ['description'], '') : result;
  if (kind !== 'dashboards' && kind !== 'genie_spaces') return result;
  return setIn(result, ['parent_path'], inWorkspace(String(result.parent_path ?? '')));
}

/** A serving endpoint with the deprecated `served_models` rewritten as `served_entities`. */
export function withServedEntities(endpoint: JsonMap): JsonMap {
  const { served_models: models, served_entities: entities } = asMap(endpoint.config);
  if (!Array.isArray(models) || !models.length || asList(entities as Json[]).length) return endpoint;
  const rewritten = mapChildren(models, (model) =>
    isMap(model)
      ? Object.fromEntries(
          Object.entries(model)
            .filter(([field]) => field !== 'burst_scaling_enabled')
            .map(([field, value]) => [field.replace(/^model_/, 'entity_'), value]),
        )
      : model,
  );
  return setIn(setIn(endpoint, ['config', 'served_models'], undefined), ['config', 'served_entities'], rewritten);
}

import { getIn, isMap, type JsonMap } from '../../base/json';
import { listed } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { pureReference } from '../../model/references';
import { type BuiltInRule, SOURCES } from '../built-in';
import { type FieldRow, isSet, tableChecks } from './field-table';

/** Fields of one block, of which at most one may be set. */
interface Exclusive extends FieldRow {
  readonly fields: readonly string[];
  readonly hint?: Wording;
}

const SUBSCRIBERS = ['sql_task.alert.subscriptions', 'sql_task.dashboard.subscriptions', 'alert_task.subscribers'];

const EXCLUSIVE: readonly Exclusive[] = [
  {
    at: 'task.dbt_task',
    fields: ['warehouse_id', 'profiles_directory'],
    hint: 'keep one: with a warehouse, Databricks writes the profile',
  },
  { at: 'task.alert_task', fields: ['alert_id', 'workspace_path'] },
  { at: 'task.sql_task', fields: ['alert', 'parameters'], severity: 'warning' },
  { at: SUBSCRIBERS.map((list) => `task.${list}.*`).join(' '), fields: ['user_name', 'destination_id'] },
  { at: 'cluster', fields: ['aws_attributes', 'azure_attributes', 'gcp_attributes'], severity: 'warning' },
  { at: 'cluster', fields: ['is_single_node', 'num_workers'], severity: 'warning' },
  { at: 'cluster', fields: ['is_single_node', 'autoscale'], severity: 'warning' },
  { at: 'cluster.cluster_log_conf', fields: ['dbfs', 's3', 'volumes'] },
  {
    at: 'cluster.init_scripts.*',
    fields: ['abfss', 'dbfs', 'file', 'gcs', 's3', 'volumes', 'workspace'],
    severity: 'warning',
  },
  { at: 'pipelines', fields: ['schema', 'target'] },
  { at: 'pipelines', fields: ['catalog', 'storage'] },
  { at: 'pipelines', fields: ['libraries', 'ingestion_definition'] },
  { at: 'pipelines.libraries.*', fields: ['notebook', 'file', 'glob'], severity: 'warning' },
  { at: 'pipelines.ingestion_definition', fields: ['connection_name', 'ingestion_gateway_id'], severity: 'warning' },
  { at: 'pipelines.run_as alerts.run_as', fields: ['user_name', 'service_principal_name'] },
  { at: 'apps.config.env.*', fields: ['value', 'value_from'], severity: 'warning' },
  { at: 'quality_monitors', fields: ['snapshot', 'time_series', 'inference_log'], severity: 'warning' },
  { at: 'synced_database_tables.spec', fields: ['existing_pipeline_id', 'new_pipeline_spec'] },
  { at: 'model_serving_endpoints.config.served_entities.*', fields: ['external_model', 'entity_name'] },
  {
    at: 'model_serving_endpoints.config.served_entities.*',
    fields: ['workload_size', 'max_provisioned_concurrency'],
    severity: 'warning',
  },
];

/** The checks for the fields that Databricks' descriptions say exclude each other. */
export const exclusiveFields = tableChecks(EXCLUSIVE, ({ fields, hint }, { value, report }) => {
  const set = fields.filter((field) => isSet(getIn(value, [field])));
  if (set.length > 1)
    report((spell) => `${listed(set.map(spell))} cannot be set together`, { at: set.slice(-1), hint });
});

/** A field that needs another in its block, or a value of another. */
interface Needs extends FieldRow {
  /** A field, or `field=value`. Unset for every block. */
  readonly when?: string;
  /** Fields, or `field=value`, of which one will do. */
  readonly needs: readonly string[];
  /** What may stand in for them, unseen. */
  readonly unless?: readonly string[];
  /** What happens without it, if it is not refused. */
  readonly effect?: string;
}

const POLICY = ['policy_id'];
const NOT_FROM_CODE = ['ingestion_definition', 'gateway_definition'];

const NEEDS: readonly Needs[] = [
  { at: 'task.dbt_task', when: 'catalog', needs: ['warehouse_id'] },
  {
    at: 'task.dbt_task',
    when: 'schema',
    needs: ['warehouse_id'],
    unless: ['catalog'],
    effect: 'is ignored',
    severity: 'warning',
  },
  { at: 'task.alert_task', needs: ['alert_id', 'workspace_path'], severity: 'warning' },
  { at: 'task.dashboard_task', needs: ['dashboard_id'], severity: 'warning' },
  { at: 'cluster', when: 'is_single_node', needs: ['kind'], unless: POLICY },
  { at: 'cluster', when: 'use_ml_runtime', needs: ['kind'], unless: POLICY },
  { at: 'cluster.cluster_log_conf.s3 cluster.init_scripts.*.s3', needs: ['region', 'endpoint'], severity: 'warning' },
  {
    at: 'pipelines',
    when: 'serverless',
    needs: ['catalog'],
    unless: [...NOT_FROM_CODE, 'clusters'],
    severity: 'warning',
  },
  { at: 'pipelines', when: 'serverless', needs: ['edition=ADVANCED'], unless: NOT_FROM_CODE, severity: 'warning' },
  { at: 'pipelines', when: 'catalog', needs: ['schema', 'target'], unless: NOT_FROM_CODE, severity: 'warning' },
  { at: 'volumes', when: 'storage_location', needs: ['volume_type=EXTERNAL'] },
  { at: 'volumes', when: 'volume_type=EXTERNAL', needs: ['storage_location'] },
  { at: 'sql_warehouses', when: 'enable_serverless_compute', needs: ['warehouse_type=PRO'], severity: 'warning' },
  { at: 'secret_scopes', when: 'backend_type=AZURE_KEYVAULT', needs: ['keyvault_metadata'], severity: 'warning' },
  { at: 'vector_search_indexes', when: 'index_type=DELTA_SYNC', needs: ['delta_sync_index_spec'], severity: 'warning' },
  {
    at: 'vector_search_indexes',
    when: 'index_type=DIRECT_ACCESS',
    needs: ['direct_access_index_spec'],
    severity: 'warning',
  },
];

function holds(block: JsonMap, condition: string): boolean {
  const [field, wanted] = condition.split('=');
  return wanted ? String(block[field]).toUpperCase() === wanted : isSet(block[field]);
}

const mayHold = (block: JsonMap, condition: string): boolean =>
  holds(block, condition) || !!pureReference(block[condition.split('=')[0]]);

/** The rule about fields that do not stand alone. */
export const neededFieldRule: BuiltInRule = {
  id: 'field-needs-another',
  severity: 'error',
  strikes: 'deploy',
  source: `${SOURCES.descriptions}; ${SOURCES.report('databricks/cli', 3622)}`,
  summary:
    "A field is set without another that it needs, such as `is_single_node` without `kind`, or a dbt task's `catalog` without a warehouse. It is a warning where no refusal is on record.",
  fix: 'Set the other field, or remove this one.',
  ...tableChecks(NEEDS, ({ when, needs, unless = [], effect }, { value, name, context, report }) => {
    if (!isMap(value) || (when && !holds(value, when)) || droppedKeys(value).length || context.partial) return;
    if ([...needs, ...unless].some((one) => mayHold(value, one))) return;
    const message: Wording = (spell) => {
      const shown = (condition: string): string => condition.replace(/^\w+/, spell).replace('=', ' ');
      const others = listed(needs.map(shown), 'or');
      return effect ? `${shown(when ?? name)} ${effect} without ${others}` : `${shown(when ?? name)} needs ${others}`;
    };
    const hint = needs[0] === 'kind' ? 'set `kind` to CLASSIC_PREVIEW' : undefined;
    report(message, { at: when ? [when.split('=')[0]] : [], hint });
  }),
};

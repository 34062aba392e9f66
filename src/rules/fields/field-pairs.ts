import { asMap, entriesOf, get, getIn, isMap, type JsonMap, type Path } from '../../base/json';
import { listed } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { pureReference } from '../../model/references';
import { objectType } from '../../schema/types';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type FindingOptions, type Reporter, type ResourceContext, SOURCES } from '../built-in';
import { BESIDE_ALERT_FILE, besideAlertFile } from '../resources/alert-file';
import { type FieldRow, isSet, tableChecks } from './field-table';

/**
 * Fields of one block, of which at most one may be set. A row is a warning unless it says otherwise: that takes a refusal
 * on record, or fields that cannot both take effect.
 */
interface ExclusiveRow extends FieldRow {
  readonly fields: readonly string[];
  readonly hint?: Wording;
}

const SUBSCRIBERS = ['sql_task.alert.subscriptions', 'sql_task.dashboard.subscriptions', 'alert_task.subscribers'];

const EXCLUSIVE: readonly ExclusiveRow[] = [
  { at: 'jobs.git_source', fields: ['git_branch', 'git_tag', 'git_commit'], severity: 'error' },
  { at: 'jobs.environments.*.spec', fields: ['environment_version', 'base_environment'], severity: 'error' },
  { at: 'task.python_wheel_task', fields: ['parameters', 'named_parameters'] },
  { at: 'task.libraries.*', fields: [...objectType('Library').fields.keys()] },
  { at: 'task.sql_task', fields: ['alert', 'dashboard', 'file', 'query'], severity: 'error' },
  {
    at: 'task.dbt_task',
    fields: ['warehouse_id', 'profiles_directory'],
    hint: 'keep one: with a warehouse, Databricks writes the profile',
  },
  { at: 'task.alert_task', fields: ['alert_id', 'workspace_path'] },
  { at: 'task.sql_task', fields: ['alert', 'parameters'] },
  { at: SUBSCRIBERS.map((list) => `task.${list}.*`).join(' '), fields: ['user_name', 'destination_id'] },
  { at: 'cluster', fields: ['aws_attributes', 'azure_attributes', 'gcp_attributes'] },
  { at: 'cluster', fields: ['is_single_node', 'num_workers'] },
  { at: 'cluster', fields: ['is_single_node', 'autoscale'] },
  { at: 'cluster.cluster_log_conf', fields: ['dbfs', 's3', 'volumes'] },
  {
    at: 'cluster.init_scripts.*',
    fields: ['abfss', 'dbfs', 'file', 'gcs', 's3', 'volumes', 'workspace'],
  },
  { at: 'pipelines', fields: ['schema', 'target'] },
  { at: 'pipelines', fields: ['catalog', 'storage'] },
  { at: 'pipelines', fields: ['libraries', 'ingestion_definition'] },
  { at: 'pipelines.libraries.*', fields: ['notebook', 'file', 'glob'] },
  { at: 'pipelines.ingestion_definition', fields: ['connection_name', 'ingestion_gateway_id'] },
  { at: 'pipelines.run_as alerts.run_as', fields: ['user_name', 'service_principal_name'], severity: 'error' },
  { at: 'apps.config.env.*', fields: ['value', 'value_from'] },
  { at: 'quality_monitors', fields: ['snapshot', 'time_series', 'inference_log'] },
  { at: 'synced_database_tables.spec', fields: ['existing_pipeline_id', 'new_pipeline_spec'] },
  { at: 'model_serving_endpoints.config.served_entities.*', fields: ['external_model', 'entity_name'] },
  {
    at: 'model_serving_endpoints.config.served_entities.*',
    fields: ['workload_size', 'max_provisioned_concurrency'],
  },
];

/** Reports a block that sets more than one of `fields`. */
function atMostOne(
  block: unknown,
  fields: readonly string[],
  report: Reporter,
  { at = [], ...options }: FindingOptions,
): void {
  const set = fields.filter((field) => isSet(get(block, field)));
  if (set.length > 1)
    report((spell) => `${listed(set.map(spell))} cannot be set together`, {
      at: [...at, ...set.slice(-1)],
      ...options,
    });
}

const exclusiveFields = tableChecks(EXCLUSIVE, ({ fields, hint, severity = 'warning' }, { value, report }) =>
  atMostOne(value, fields, report, { hint, severity }),
);

/** Reports the fields that exclude each other, in other resources than jobs. */
function checkResourceConflicts(context: ResourceContext): void {
  const { kind } = context;
  if (kind === 'jobs') return;
  const { resource: declared, report } = asDeclared(context);
  const together = (block: Path, first: string, second: string): void => {
    if ([first, second].every((field) => Object.keys(getIn(declared, [...block, field]) ?? {}).length))
      report((spell) => `${spell(first)} and ${spell(second)} cannot be set together`, { at: [...block, second] });
  };
  if (kind === 'apps') together([], 'source_code_path', 'git_source');
  if (kind === 'genie_spaces') together([], 'file_path', 'serialized_space');
  if (kind === 'model_serving_endpoints') together(['config'], 'served_entities', 'served_models');
  if (kind === 'dashboards' && declared.file_path && declared.serialized_dashboard) {
    report((spell) => `the file replaces ${spell('serialized_dashboard')}, which is lost`, {
      at: ['serialized_dashboard'],
    });
  }
  for (const field of besideAlertFile(context)) {
    report((spell) => `${spell(field)} cannot be set beside ${spell('file_path')}`, {
      at: [field],
      hint: (spell) => `move it to the file; beside one, an alert takes only ${listed(BESIDE_ALERT_FILE.map(spell))}`,
    });
  }
}

/** A field that needs another in its block, or a value of another. */
interface NeedsRow extends FieldRow {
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

const NEEDS: readonly NeedsRow[] = [
  { at: 'task.dbt_task', when: 'catalog', needs: ['warehouse_id'], severity: 'error' },
  {
    at: 'task.dbt_task',
    when: 'schema',
    needs: ['warehouse_id'],
    unless: ['catalog'],
    effect: 'is ignored',
  },
  { at: 'task.alert_task', needs: ['alert_id', 'workspace_path'] },
  { at: 'task.dashboard_task', needs: ['dashboard_id'] },
  { at: 'cluster', when: 'is_single_node', needs: ['kind'], unless: POLICY, severity: 'error' },
  { at: 'cluster', when: 'use_ml_runtime', needs: ['kind'], unless: POLICY, severity: 'error' },
  { at: 'cluster.cluster_log_conf.s3 cluster.init_scripts.*.s3', needs: ['region', 'endpoint'] },
  {
    at: 'pipelines',
    when: 'serverless',
    needs: ['catalog'],
    unless: [...NOT_FROM_CODE, 'clusters'],
    severity: 'error',
  },
  { at: 'pipelines', when: 'serverless', needs: ['edition=ADVANCED'], unless: NOT_FROM_CODE },
  { at: 'pipelines', when: 'catalog', needs: ['schema', 'target'], unless: NOT_FROM_CODE },
  { at: 'volumes', when: 'storage_location', needs: ['volume_type=EXTERNAL'], severity: 'error' },
  { at: 'volumes', when: 'volume_type=EXTERNAL', needs: ['storage_location'], severity: 'error' },
  { at: 'sql_warehouses', when: 'enable_serverless_compute', needs: ['warehouse_type=PRO'] },
  { at: 'secret_scopes', when: 'backend_type=AZURE_KEYVAULT', needs: ['keyvault_metadata'] },
  { at: 'vector_search_indexes', when: 'index_type=DELTA_SYNC', needs: ['delta_sync_index_spec'] },
  {
    at: 'vector_search_indexes',
    when: 'index_type=DIRECT_ACCESS',
    needs: ['direct_access_index_spec'],
  },
];

function holds(block: JsonMap, condition: string): boolean {
  const [field, wanted] = condition.split('=');
  return wanted ? String(block[field]).toUpperCase() === wanted : isSet(block[field]);
}

const mayHold = (block: JsonMap, condition: string): boolean =>
  holds(block, condition) || !!pureReference(block[condition.split('=')[0]]);

/** Rules about fields that exclude or need each other. */
export const fieldPairRules: BuiltInRule[] = [
  {
    id: 'conflicting-fields',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.descriptions}; ${SOURCES.cli}; ${SOURCES.plugin}`,
    summary:
      'Fields that exclude each other are set together. A target that adds one does not remove the other. It is a warning where no refusal is on record.',
    fix: 'Keep one of them.',
    ...exclusiveFields,
    needs: undefined,
    checkResource(context) {
      checkResourceConflicts(context);
      exclusiveFields.checkResource(context);
    },
    checkBundle({ bundle, report }) {
      for (const [name, variable] of entriesOf(bundle.variables))
        atMostOne(variable?.lookup, Object.keys(asMap(variable?.lookup)), report, {
          at: ['variables', name, 'lookup'],
        });
    },
  },
  {
    id: 'field-needs-another',
    severity: 'warning',
    strikes: 'deploy',
    source: `${SOURCES.descriptions}; ${SOURCES.report('databricks/cli', 3622)}; ${SOURCES.inCli('acceptance/bundle/resources/volumes/set-storage-location')}`,
    summary:
      "A field is set without another that it needs. It is an error where a refusal is on record, as for `is_single_node` without `kind`, a dbt task's `catalog` without a warehouse, and a serverless pipeline without a catalog.",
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
  },
];

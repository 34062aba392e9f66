import { RESOURCE_STATE } from './hidden-fields';
import type { Type } from './types';

/**
 * The fields that Databricks fills in, which the bundle schema leaves out, as CLI 1.13 knows them, or the SDK for a later
 * type. A type whose hidden fields are all of them has no row.
 */
const OUTPUTS: Readonly<Record<string, string | undefined>> = {
  catalogs:
    'browse_only catalog_type created_at created_by effective_predictive_optimization_flag enable_predictive_optimization full_name isolation_mode metastore_id owner provisioning_info securable_type storage_location updated_at updated_by',
  cluster_policies: 'created_at_timestamp creator_user_name is_default policy_id',
  clusters:
    'cluster_cores cluster_id cluster_log_status cluster_memory_mb cluster_source creator_user_name default_tags driver executors jdbc_port last_restarted_time last_state_loss_time spark_context_id spec start_time state state_message terminated_time termination_reason',
  dashboards: 'published',
  experiments: 'creation_time experiment_id last_update_time lifecycle_stage',
  external_locations:
    'browse_only created_at created_by credential_id effective_enable_file_events effective_file_event_queue isolation_mode metastore_id owner updated_at updated_by',
  features: 'catalog_name created_at created_by name output_type_text schema_name',
  instance_pools: 'default_tags instance_pool_id state stats status',
  job_runs: 'idempotency_token resolved_job_id result_state run_id run_name run_page_url run_type state',
  jobs: 'created_time creator_user_name deployment edit_mode effective_budget_policy_id effective_usage_policy_id format job_id run_as_user_name trigger_details trigger_state',
  mcp_services: 'create_time created_by effective_owner etag metastore_id name update_time updated_by',
  model_provider_services: 'create_time created_by effective_owner etag metastore_id name update_time updated_by',
  model_services:
    'create_time created_by effective_owner etag metastore_id name supported_api_types update_time updated_by',
  model_serving_endpoints: 'endpoint_details endpoint_id',
  models: 'creation_timestamp last_updated_timestamp latest_versions model_id permission_level user_id',
  pipelines:
    'cause cluster_id creator_user_name deployment dry_run effective_budget_policy_id effective_publishing_mode health last_modified latest_updates pipeline_id run_as_user_name state',
  postgres_branches: 'create_time name status uid update_time',
  postgres_catalogs: 'create_time name status uid update_time',
  postgres_databases: 'create_time name status update_time',
  postgres_endpoints: 'create_time name status uid update_time',
  postgres_projects: 'create_time delete_time initial_endpoint_spec name purge_time status uid update_time',
  postgres_roles: 'create_time name status update_time',
  postgres_synced_tables: 'create_time name status uid',
  quality_monitors: 'dashboard_id drift_metrics_table_name monitor_version profile_metrics_table_name status',
  schemas:
    'browse_only catalog_type created_at created_by effective_predictive_optimization_flag enable_predictive_optimization full_name metastore_id owner schema_id storage_location updated_at updated_by',
  secret_scopes: 'backend_azure_keyvault scope scope_backend_type',
  sql_warehouses: 'health jdbc_url num_active_sessions num_clusters odbc_params state',
  vector_search_endpoints:
    'creation_timestamp creator custom_tags effective_budget_policy_id endpoint_status endpoint_uuid last_updated_timestamp last_updated_user num_indexes scaling_info',
  vector_search_indexes: 'creator endpoint_id endpoint_uuid status',
  volumes:
    'access_point browse_only created_at created_by encryption_details full_name metastore_id owner updated_at updated_by volume_id volume_path',
};

/** The fields of a resource that a reference can name. Unset for a type that is newer than the schema. */
export function referableFields(kind: string, type: Type): string[] | undefined {
  if (type.kind !== 'object') return undefined;
  const outputs = OUTPUTS[kind]?.split(' ') ?? type.hidden.keys();
  return [...RESOURCE_STATE.split(' '), ...type.fields.keys(), ...outputs];
}

// Which changes make the Databricks CLI delete a resource and create it again. The conformance suite holds these facts
// to the CLI's own table.

/** Stands for all the fields of a type that cannot be updated at all. */
export const EVERY_FIELD = '*';

/** For each type of our schema, the fields that cannot be updated in place. What is below a field counts too. */
export const RECREATING_FIELDS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    alerts: [],
    apps: ['name'],
    catalogs: ['connection_name', 'provider_name', 'share_name', 'storage_root'],
    cluster_policies: [],
    clusters: [],
    dashboards: ['parent_path'],
    database_catalogs: [EVERY_FIELD],
    database_instances: ['name', 'parent_instance_ref'],
    experiments: ['artifact_location', 'trace_location'],
    external_locations: ['credential_name', 'encryption_details', 'file_event_queue'],
    features: ['entities', 'full_name', 'function', 'lineage_context', 'source', 'timeseries_column'],
    genie_spaces: [],
    instance_pools: ['disk_spec', 'node_type_flexibility', 'preloaded_docker_images', 'preloaded_spark_versions'],
    job_runs: [EVERY_FIELD],
    jobs: [],
    mcp_services: ['mcp_service_id', 'parent'],
    model_provider_services: ['config.provider_type', 'model_provider_service_id', 'parent'],
    model_services: ['model_service_id', 'parent'],
    model_serving_endpoints: [
      'config.auto_capture_config.catalog_name',
      'config.auto_capture_config.schema_name',
      'config.auto_capture_config.table_name_prefix',
      'description',
      'name',
      'route_optimized',
    ],
    models: ['name'],
    pipelines: [
      'gateway_definition.connection_id',
      'gateway_definition.connection_name',
      'gateway_definition.gateway_storage_catalog',
      'gateway_definition.gateway_storage_schema',
      'ingestion_definition.connection_name',
      'ingestion_definition.ingest_from_uc_foreign_catalog',
      'ingestion_definition.ingestion_gateway_id',
      'storage',
    ],
    postgres_branches: ['branch_id', 'parent', 'source_branch', 'source_branch_lsn', 'source_branch_time'],
    postgres_catalogs: [EVERY_FIELD],
    postgres_databases: ['database_id', 'parent'],
    postgres_endpoints: ['endpoint_id', 'endpoint_type', 'parent'],
    postgres_projects: ['pg_version', 'project_id'],
    postgres_roles: ['auth_method', 'identity_type', 'parent', 'postgres_role', 'role_id'],
    postgres_synced_tables: [EVERY_FIELD],
    quality_monitors: ['assets_dir', 'table_name'],
    registered_models: ['catalog_name', 'name', 'schema_name', 'storage_location'],
    schemas: ['catalog_name', 'name', 'storage_root'],
    secret_scopes: ['backend_type', 'keyvault_metadata', 'name'],
    secrets: ['catalog_name', 'name', 'schema_name'],
    sql_warehouses: [],
    synced_database_tables: [EVERY_FIELD],
    vector_search_endpoints: ['endpoint_type', 'name'],
    vector_search_indexes: [
      'delta_sync_index_spec',
      'direct_access_index_spec',
      'endpoint_name',
      'index_subtype',
      'index_type',
      'name',
      'primary_key',
    ],
    volumes: ['catalog_name', 'schema_name', 'storage_location', 'volume_type'],
  }),
);

/** The fields that are updated in place, but give the resource another id. */
export const RENAMING_FIELDS: readonly string[] = ['catalogs.name', 'external_locations.name', 'volumes.name'];

/** The fields in which a slash at the end makes no difference. */
export const SLASH_BLIND_FIELDS: readonly string[] = ['schemas.storage_root', 'volumes.storage_location'];

/** What Databricks puts into a field that is unset. To write that value changes nothing, but to remove it again does. */
export const SERVER_DEFAULTS: ReadonlyMap<string, string> = new Map([['secret_scopes.backend_type', 'DATABRICKS']]);

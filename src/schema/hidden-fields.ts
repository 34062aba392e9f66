import type { SchemaData } from './data';

/** What every resource has. */
export const RESOURCE_STATE = 'id url modified_status';

/**
 * The fields that CLI 1.13 reads without a warning although its schema leaves them out, by the name of their type.
 * Each is `name:type`, or just the name for a string.
 */
export const HIDDEN_FIELDS: Readonly<Record<string, string | undefined>> = {
  Alert: 'create_time effective_run_as:AlertV2RunAs lifecycle_state owner_user_name update_time',
  AlertV2Evaluation: 'last_evaluated_at state',
  App: 'active_deployment:any app_status:any compute_status:any create_time creator default_source_code_path effective_budget_policy_id effective_usage_policy_id effective_user_api_scopes:[]string oauth2_app_client_id oauth2_app_integration_id pending_deployment:any service_principal_client_id service_principal_id:int64 service_principal_name thumbnail_url update_time updater',
  AppResourceUcSecurable: 'securable_kind',
  AppsGitSource: 'git_repository:GitRepository resolved_commit',
  ArtifactFile: 'patched remote_path',
  AwsSqsQueue: 'managed_resource_id',
  AzureQueueStorage: 'managed_resource_id',
  Bundle: 'environment force:bool mode target terraform:Terraform',
  DatabaseCatalog: 'uid',
  DatabaseInstance:
    'child_instance_refs:[]DatabaseInstanceRef creation_time creator effective_capacity effective_custom_tags:[]CustomTag effective_enable_pg_native_login:bool effective_enable_readable_secondaries:bool effective_node_count:int effective_retention_window_in_days:int effective_stopped:bool effective_usage_policy_id pg_version read_only_dns read_write_dns state uid',
  DatabaseInstanceRef: 'effective_lsn uid',
  ExternalLocation: 'effective_enable_file_events:bool effective_file_event_queue:FileEventQueue',
  GcpPubsub: 'managed_resource_id',
  Git: 'actual_branch bundle_root_path commit',
  GitSource: 'git_snapshot:GitSnapshot job_source:JobSource',
  IngestionPipelineDefinition: 'source_type',
  Job: 'deployment:DeploymentStamp edit_mode:JobEditMode format:JobFormat',
  JobRun: 'idempotency_token resolved_job_id:int64',
  Pipeline: 'deployment:DeploymentStamp dry_run:bool',
  RegisteredModel: 'browse_only:bool',
  Root: '__locations:any definitions:any',
  Secret:
    'create_time:timestamp created_by effective_owner effective_value full_name metastore_id update_time:timestamp updated_by',
  SyncedDatabaseTable:
    'data_synchronization_status:any effective_database_instance_name effective_logical_database_name unity_catalog_provisioning_state',
  TargetVariable: 'value:any',
  TelemetryInferenceTableConfig: 'name',
  UcTraceLocation: 'effective_table_prefix',
  Variable: 'value:any',
  Volume: 'volume_path',
  Workspace: 'current_user:any metadata_service_url snapshot_path',
};

/** The types that only hidden fields have. */
export const HIDDEN_TYPES: SchemaData = {
  DeploymentKind: { enum: ['BUNDLE', 'SYSTEM_MANAGED'] },
  DeploymentStamp: {
    fields: { deployment_id: 'string', kind: 'DeploymentKind', metadata_file_path: 'string', version_id: 'string' },
    required: ['kind'],
  },
  GitSnapshot: { fields: { used_commit: 'string' } },
  JobEditMode: { enum: ['EDITABLE', 'UI_LOCKED'] },
  JobFormat: { enum: ['MULTI_TASK', 'SINGLE_TASK'] },
  JobSource: {
    fields: { dirty_state: 'JobSourceState', import_from_git_branch: 'string', job_config_path: 'string' },
    required: ['import_from_git_branch', 'job_config_path'],
  },
  JobSourceState: { enum: ['DISCONNECTED', 'NOT_SYNCED'] },
  Terraform: { fields: { exec_path: 'string' } },
};

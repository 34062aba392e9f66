import { get, type Path } from '../base/json';

/** Terraform's names for the fields that a bundle names otherwise. The CLI translates them in references. */
const RENAMED: ReadonlyMap<string, Readonly<Record<string, string | undefined>>> = new Map(
  Object.entries({
    jobs: { task: 'tasks', job_cluster: 'job_clusters', environment: 'environments', parameter: 'parameters' },
    models: { registered_model_id: 'model_id' },
    pipelines: { cluster: 'clusters', library: 'libraries', notification: 'notifications' },
  }),
);

/** The fields that only Terraform has, to which the direct engine refuses a reference. */
const TERRAFORM_ONLY: ReadonlyMap<string, string> = new Map(
  Object.entries({
    alerts: 'purge_on_delete',
    apps: 'no_compute',
    clusters: 'clear_cloud_attributes_on_remove cluster_mount_info idempotency_token is_pinned library no_wait url',
    dashboards: 'dashboard_change_detected md5',
    database_instances: 'purge_on_delete',
    experiments: 'description',
    jobs: 'always_running control_run_state dbt_task existing_cluster_id library max_retries min_retry_interval_millis new_cluster notebook_task pipeline_task python_wheel_task retry_on_timeout run_job_task spark_jar_task spark_python_task spark_submit_task url',
    model_serving_endpoints: 'endpoint_url serving_endpoint_id',
    pipelines: 'expected_last_modified url',
    schemas: 'force_destroy',
    secret_scopes: 'initial_manage_principal',
    sql_warehouses: 'data_source_id no_wait',
  }),
);

/** Whether a field of a resource is one that only Terraform has. */
export function isTerraformOnly(kind: string, field: string): boolean {
  return TERRAFORM_ONLY.get(kind)?.split(' ').includes(field) ?? false;
}

/** A path into a resource, in the bundle's own names where it was written in Terraform's. */
export function inBundleNames(kind: string, [field, ...rest]: Path): Path {
  if (field === undefined) return [];
  // Terraform keeps the settings of Postgres resources in a block.
  if (field === 'spec' && kind.startsWith('postgres_') && rest.length) return rest;
  const renamed = get(RENAMED.get(kind), field) ?? field;
  const inner = (step: string | number): string | number => {
    if (renamed === 'tasks' && step === 'library') return 'libraries';
    return field === 'git_source' && /^(?:branch|commit|provider|tag|url)$/.test(String(step)) ? `git_${step}` : step;
  };
  return [String(renamed), ...rest.map(inner)];
}

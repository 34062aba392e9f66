import { isContainer } from '../../base/json';
import { type BuiltInRule, SOURCES } from '../built-in';
import { type FieldRow, tableChecks } from './field-table';

/** The numbers that a field takes. */
interface Range extends FieldRow {
  readonly min: number;
  readonly max?: number;
  /** 0 turns the thing off, or leaves it to Databricks. */
  readonly mayBeZero?: boolean;
}

const RANGES: readonly Range[] = [
  { at: 'jobs.max_concurrent_runs', min: 0, max: 1000 },
  { at: 'jobs.timeout_seconds task.timeout_seconds task.min_retry_interval_millis', min: 0 },
  { at: 'task.max_retries', min: -1 },
  { at: 'task.for_each_task.concurrency', min: 1, max: 100 },
  { at: 'clusters.autotermination_minutes', min: 10, max: 10_000, mayBeZero: true },
  { at: 'cluster.aws_attributes.ebs_volume_count', min: 0, max: 10, severity: 'warning' },
  { at: 'cluster.aws_attributes.spot_bid_price_percent', min: 0, max: 10_000, severity: 'warning' },
  { at: 'instance_pools.idle_instance_autotermination_minutes', min: 0, max: 10_000 },
  { at: 'pipelines.restart_window.start_hour', min: 0, max: 23 },
  { at: 'sql_warehouses.min_num_clusters', min: 1, max: 30, mayBeZero: true, severity: 'warning' },
  { at: 'sql_warehouses.max_num_clusters', min: 1, max: 40, mayBeZero: true, severity: 'warning' },
  { at: 'database_instances.retention_window_in_days', min: 2, max: 35, severity: 'warning' },
  { at: 'model_serving_endpoints.config.traffic_config.routes.*.traffic_percentage', min: 0, max: 100 },
];

/** The checks for numbers outside their range. */
export const numberRanges = tableChecks(RANGES, ({ min, max = Infinity, mayBeZero }, { value, name, report }) => {
  if (typeof value !== 'number' || (value >= min && value <= max) || (mayBeZero && value === 0)) return;
  report((spell) => `${spell(name)} is ${value}`, {
    hint: `write ${min} ${max === Infinity ? 'or more' : `to ${max}`}`,
  });
});

/** How many items a list or a mapping may have. */
interface Count extends FieldRow {
  readonly most: number;
}

const COUNTS: readonly Count[] = [
  { at: 'task.dbt_task.commands', most: 10, severity: 'error' },
  { at: 'task.alert_task.subscribers', most: 100 },
  { at: 'apps.resources', most: 20 },
  { at: 'cluster.custom_tags', most: 45 },
  { at: 'cluster.init_scripts cluster.ssh_public_keys database_instances.custom_tags', most: 10 },
  { at: 'instance_pools.custom_tags', most: 43 },
  { at: 'instance_pools.preloaded_spark_versions', most: 1 },
  { at: 'pipelines.tags', most: 25, severity: 'error' },
  { at: 'quality_monitors.notifications.on_failure.email_addresses', most: 5 },
];

/** The rule about the lengths of lists that have no rule of their own. */
export const itemCountRule: BuiltInRule = {
  id: 'too-many-items',
  severity: 'warning',
  strikes: 'deploy',
  source: SOURCES.descriptions,
  summary:
    "A list is longer than Databricks describes, such as a cluster's init scripts or tags. More than 10 dbt commands, or 25 tags on a pipeline, is an error.",
  fix: 'Use fewer.',
  ...tableChecks(COUNTS, ({ most }, { value, name, report }) => {
    const count = isContainer(value) ? Object.keys(value).length : 0;
    if (count > most) report((spell) => `${spell(name)} has ${count} items, and the limit is ${most}`);
  }),
};

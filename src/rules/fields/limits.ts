import { asMap, entriesOf, getIn, isContainer, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import { counted, quoted, withCommas } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import type { Severity } from '../../model/diagnostics';
import type { Wording } from '../../model/findings';
import { triggersOf } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import { clustersOf } from '../../model/resolve/clusters';
import { isContinuous, TRIGGER_KINDS } from '../../schema/trigger-kinds';
import { type BuiltInRule, type JobContext, type Reporter, SOURCES } from '../built-in';
import { cloudOfHost, cloudOfNode } from '../compute/clouds';
import { type FieldAtHand, type FieldRow, tableChecks } from './field-table';

/** Reports a text that is longer than `limit`. Counting costs time, so a text that is plainly short is not counted. */
function checkLength(
  report: Reporter,
  field: 'name' | 'description',
  text: string,
  limit: number,
  severity?: Severity,
): void {
  if (text.length < limit / 4) return;
  const [length, unit] = field === 'name' ? [Buffer.byteLength(text), 'byte'] : [[...text].length, 'character'];
  if (length > limit)
    report((spell) => `${spell(field)} has ${counted(length, unit)}, and the limit is ${limit}`, {
      at: [field],
      severity,
    });
}

function countRule(
  id: string,
  field: 'tasks' | 'job_clusters' | 'environments' | 'tags' | 'triggers',
  limit: number,
  source: string,
  fix: Wording,
): BuiltInRule {
  return {
    id,
    severity: 'error',
    strikes: 'deploy',
    source,
    fix,
    summary: `A job has more than ${withCommas(limit)} \`${field}\`${field === 'tags' ? ', counting those that presets and development mode add' : ''}.`,
    checkJob({ job, report }) {
      const count = Array.isArray(job[field]) ? job[field].length : Object.keys(asMap(job[field])).length;
      if (count > limit)
        report((spell) => `the job has ${count} ${spell(field)}, and the limit is ${limit}`, { at: [field] });
    },
  };
}

const GCP_LABEL = /^(?:[\p{L}\p{N}](?:[\p{L}\p{N}_.-]*[\p{L}\p{N}])?)?$/u;
const AWS_TAG = /^[\p{L}\p{N}\s+=._:/@-]*$/u;
const TAG_RULES = {
  AWS: {
    key: 127,
    value: 255,
    keyPattern: AWS_TAG,
    valuePattern: AWS_TAG,
    allows: 'letters, digits, spaces and + - = . _ : / @',
  },
  Azure: {
    key: 512,
    value: 256,
    keyPattern: /^[^<>*&%;\\/+?]*$/,
    valuePattern: /^/,
    allows: 'none of < > * & % ; \\ / + ? in keys',
  },
  GCP: {
    key: 63,
    value: 63,
    keyPattern: GCP_LABEL,
    valuePattern: GCP_LABEL,
    allows: 'letters and digits, with - _ . between them',
  },
};

/** The cloud that a target is on, if its host or one of its clusters gives it away. */
const cloudOf = memo((bundle: ResolvedBundle): keyof typeof TAG_RULES | undefined => {
  const byHost = cloudOfHost(bundle);
  if (byHost && byHost !== 'AWS') return byHost;
  for (const job of Object.values(bundle.resources.jobs)) {
    for (const { cluster } of clustersOf(job)) {
      const byNode = cloudOfNode(cluster.node_type_id);
      if (cluster.gcp_attributes || byNode === 'GCP') return 'GCP';
      if (cluster.azure_attributes || byNode === 'Azure') return 'Azure';
      if (cluster.aws_attributes || byNode === 'AWS') return 'AWS';
    }
  }
  return byHost;
});

function checkTags({ bundle, report }: JobContext, tags: Record<string, string> | undefined, field: string): void {
  const cloud = tags && cloudOf(bundle);
  if (!cloud) return;
  const rules = TAG_RULES[cloud];
  for (const [key, value] of entriesOf(tags)) {
    for (const [part, text] of [
      ['key', key],
      ['value', value],
    ] as const) {
      if (!isKnownText(text) || text.includes('{{')) continue;
      const at = [field, key];
      if (text.length > rules[part])
        report(`the tag ${part} ${quoted(text)} is longer than the ${rules[part]} characters that ${cloud} allows`, {
          at,
          hint: 'shorten it',
        });
      else if (!rules[`${part}Pattern`].test(text)) {
        // Only the lengths are on record as refused for AWS.
        report(`the tag ${part} ${quoted(text)} is not valid on ${cloud}`, {
          at,
          hint: `use ${rules.allows}`,
          severity: cloud === 'AWS' ? 'warning' : undefined,
        });
      }
    }
  }
}

/** The numbers that a field takes. */
interface RangeRow extends FieldRow {
  readonly min: number;
  readonly max?: number;
  /** 0 turns the thing off, or leaves it to Databricks. */
  readonly mayBeZero?: boolean;
}

const RANGES: readonly RangeRow[] = [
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

function checkRange(
  { min, max = Infinity, mayBeZero }: Omit<RangeRow, 'at'>,
  { value, name, report }: Omit<FieldAtHand, 'context'>,
  at?: Path,
): void {
  if (typeof value !== 'number' || (value >= min && value <= max) || (mayBeZero && value === 0)) return;
  report((spell) => `${spell(name)} is ${value}`, {
    at,
    hint: `write ${min} ${max === Infinity ? 'or more' : `to ${max}`}`,
  });
}

const numberRanges = tableChecks(RANGES, checkRange);

/** How many items a list or a mapping may have. */
interface CountRow extends FieldRow {
  readonly most: number;
}

const COUNTS: readonly CountRow[] = [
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

/** Rules about the numbers and sizes that Databricks allows. */
export const limitRules: BuiltInRule[] = [
  countRule('too-many-tasks', 'tasks', 1000, SOURCES.schema, 'Use a for-each task, or split the job.'),
  {
    ...countRule(
      'too-many-job-clusters',
      'job_clusters',
      100,
      'The Jobs API 2.1 specification',
      'Share clusters between tasks.',
    ),
    // The current API states no limit, and has raised that on tasks from 100.
    severity: 'warning',
  },
  countRule('too-many-environments', 'environments', 10, SOURCES.plugin, 'Share environments between tasks.'),
  countRule('too-many-tags', 'tags', 25, SOURCES.schema, 'Remove some.'),
  countRule(
    'too-many-triggers',
    'triggers',
    5,
    SOURCES.schema,
    'Watch several tables with one trigger, or start the job from another.',
  ),
  {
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
  },
  {
    id: 'text-too-long',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary:
      "A job's name is longer than 4,096 bytes with its prefix, or its description than 27,700 characters. A task's description of over 4,096, a limit of API 2.1, is a warning.",
    fix: 'Shorten it.',
    checkJob({ job: { name = '', description = '' }, report }) {
      if (isKnownText(name)) checkLength(report, 'name', name, 4096);
      checkLength(report, 'description', description, 27_700);
    },
    checkTask: ({ task: { description = '' }, report }) =>
      checkLength(report, 'description', description, 4096, 'warning'),
  },
  {
    id: 'out-of-range',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary:
      'A number is outside its range, such as concurrency, a timeout, retries, workers or the minutes until a cluster stops. It is a warning where the range may have grown.',
    fix: 'Write a number in the range.',
    ...numberRanges,
    checkTrigger({ trigger, job, setting, report }) {
      const at = setting('maintenance_window', 'start_hour');
      const value = isContinuous(trigger.kind) && getIn(job, at);
      if (value) checkRange({ min: 0, max: 23 }, { value, name: 'start_hour', report }, at);
    },
    checkCluster(context) {
      numberRanges.checkCluster(context);
      const [value, { report }] = [context.cluster.num_workers, context];
      if (value) checkRange({ min: 0 }, { value, name: 'num_workers', report }, ['num_workers']);
    },
  },
  {
    id: 'every-run-skipped',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.schema,
    summary: '`max_concurrent_runs` is 0, so every run is skipped. Development mode hides this by writing 4.',
    fix: 'Write 1 or more; to stop a job, pause its triggers.',
    checkJob({ job, report }) {
      const field = 'max_concurrent_runs';
      if (job[field] === 0) report((spell) => `${spell(field)} is 0, so every run is skipped`, { at: [field] });
    },
  },
  {
    id: 'invalid-tag',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 809),
    summary:
      "A tag is not valid on the target's cloud, as told by its host or its clusters. Unusual characters on AWS are a warning.",
    fix: 'Use letters, digits, `-` and `_`.',
    checkJob: (context) => checkTags(context, context.job.tags, 'tags'),
    checkCluster: (context) => checkTags(context, context.cluster.custom_tags, 'custom_tags'),
  },
  {
    id: 'workspace-limit',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.docs('triggers'),
    summary:
      'A target has more than 12,000 jobs or unpaused triggers, so its deploy stops part-way. More than 50 file-arrival or 1,000 table-update jobs without file events is a warning, and so are more than 1,000 unpaused job completion triggers.',
    fix: 'Combine jobs, or spread them over workspaces.',
    checkBundle({ bundle, target, report }) {
      const jobs = Object.values(bundle.resources.jobs).map(triggersOf);
      const at = ['resources', 'jobs'];
      const unpaused = jobs.flat().filter(({ entry }) => (entry.pause_status ?? 'UNPAUSED') === 'UNPAUSED');
      const [live, completions] = [unpaused.length, unpaused.filter(({ kind }) => kind === 'job_completion').length];
      if (jobs.length > 12_000)
        report(`there are ${counted(jobs.length, 'job')}, and a workspace holds 12,000`, { at });
      else if (live > 12_000)
        report(`there are ${counted(live, 'unpaused trigger')}, and a workspace allows 12,000`, { at });
      else if (completions > 1000)
        report(`there are ${counted(completions, 'unpaused job completion trigger')}, and their Beta allows 1,000`, {
          at,
          severity: 'warning',
        });
      for (const [kind, { jobsWithoutFileEvents: limit }] of TRIGGER_KINDS) {
        if (target.fileEvents || !limit) continue;
        const count = jobs.filter((triggers) => triggers.some((trigger) => trigger.kind === kind)).length;
        const hint = 'turn file events on for the storage, then set `fileEvents` on the target or acknowledge this';
        if (count > limit)
          report(
            `${counted(count, 'job')} have a ${kind} trigger, and without file events a workspace allows ${limit}`,
            { at, hint, severity: 'warning' },
          );
      }
    },
  },
];

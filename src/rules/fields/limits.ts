import { asMap, getIn, isContainer, type Path } from '../../base/json';
import { counted, withCommas } from '../../base/wording';
import type { Severity } from '../../model/diagnostics';
import type { Wording } from '../../model/findings';
import { triggersOf } from '../../model/jobs';
import { isContinuous, TRIGGER_KINDS } from '../../schema/trigger-kinds';
import { type BuiltInRule, SOURCES } from '../built-in';
import { type FieldAtHand, type FieldRow, tableChecks } from './field-table';
import { withStandIns } from './stand-ins';
import { checkTags } from './tags';

/** How long a text may be, with its prefix. */
interface LengthRow extends FieldRow {
  readonly most: number;
  readonly unit: 'byte' | 'character';
}

const LENGTHS: readonly LengthRow[] = [
  { at: 'jobs.name', most: 4096, unit: 'byte' },
  { at: 'jobs.description', most: 27_700, unit: 'character' },
  { at: 'task.description', most: 4096, unit: 'character', severity: 'warning' },
  { at: 'pipelines.name', most: 255, unit: 'character' },
];

function checkLength({ most, unit }: LengthRow, { value, name, report }: FieldAtHand): void {
  // Counting costs time, so a text that is plainly short is not counted.
  if (typeof value !== 'string' || value.length < most / 4) return;
  const text = withStandIns(value) ?? '';
  const length = unit === 'byte' ? Buffer.byteLength(text) : [...text].length;
  const size = `${text === value ? '' : 'at least '}${counted(length, unit)}`;
  if (length > most) report((spell) => `${spell(name)} has ${size}, and the limit is ${most}`);
}

function countRule(
  id: string,
  field: 'tasks' | 'job_clusters' | 'environments' | 'tags' | 'triggers',
  limit: number,
  severity: Severity,
  source: string,
  fix: Wording,
): BuiltInRule {
  return {
    id,
    severity,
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

/** The numbers that a field takes. Beyond a limit that is only described, it is a warning, but a negative one is nonsense. */
interface RangeRow extends FieldRow {
  readonly min: number;
  readonly max?: number;
  /** 0 turns the thing off, or leaves it to Databricks. */
  readonly mayBeZero?: boolean;
}

const HOUR = { min: 0, max: 23, severity: 'error' } as const;

const RANGES: readonly RangeRow[] = [
  { at: 'jobs.max_concurrent_runs', min: 0, max: 1000 },
  { at: 'jobs.timeout_seconds task.timeout_seconds task.min_retry_interval_millis', min: 0 },
  { at: 'task.max_retries', min: -1 },
  { at: 'task.for_each_task.concurrency', min: 1, max: 100 },
  { at: 'clusters.autotermination_minutes', min: 10, max: 10_000, mayBeZero: true },
  { at: 'cluster.aws_attributes.ebs_volume_count', min: 0, max: 10 },
  { at: 'cluster.aws_attributes.spot_bid_price_percent', min: 0, max: 10_000 },
  { at: 'instance_pools.idle_instance_autotermination_minutes', min: 0, max: 10_000 },
  { at: 'pipelines.restart_window.start_hour', ...HOUR },
  { at: 'sql_warehouses.min_num_clusters', min: 1, max: 30, mayBeZero: true },
  { at: 'sql_warehouses.max_num_clusters', min: 1, max: 40, mayBeZero: true },
  { at: 'database_instances.retention_window_in_days', min: 2, max: 35 },
  {
    at: 'model_serving_endpoints.config.traffic_config.routes.*.traffic_percentage',
    min: 0,
    max: 100,
    severity: 'error',
  },
];

function checkRange(
  { min, max = Infinity, mayBeZero, severity = 'warning' }: Omit<RangeRow, 'at'>,
  { value, name, report }: Omit<FieldAtHand, 'context'>,
  at?: Path,
): void {
  if (typeof value !== 'number' || (value >= min && value <= max) || (mayBeZero && value === 0)) return;
  report((spell) => `${spell(name)} is ${value}`, {
    at,
    hint: `write ${min} ${max === Infinity ? 'or more' : `to ${max}`}`,
    severity: value < 0 ? 'error' : severity,
  });
}

const numberRanges = tableChecks(RANGES, checkRange);

/** How many items a list or a mapping may have. */
interface CountRow extends FieldRow {
  readonly most: number;
}

const COUNTS: readonly CountRow[] = [
  { at: 'task.dbt_task.commands', most: 10 },
  { at: 'task.alert_task.subscribers', most: 100 },
  { at: 'apps.resources', most: 20 },
  { at: 'cluster.custom_tags', most: 45 },
  { at: 'cluster.init_scripts cluster.ssh_public_keys database_instances.custom_tags', most: 10 },
  { at: 'instance_pools.custom_tags', most: 43 },
  { at: 'instance_pools.preloaded_spark_versions', most: 1 },
  { at: 'pipelines.tags', most: 25 },
  { at: 'quality_monitors.notifications.on_failure.email_addresses', most: 5 },
];

const ALL_JOBS = ['resources', 'jobs'];

/** Rules about the numbers and sizes that Databricks allows. */
export const limitRules: BuiltInRule[] = [
  countRule('too-many-tasks', 'tasks', 1000, 'warning', SOURCES.schema, 'Use a for-each task, or split the job.'),
  countRule(
    'too-many-job-clusters',
    'job_clusters',
    100,
    'warning',
    'The Jobs API 2.1 specification',
    'Share clusters between tasks.',
  ),
  countRule('too-many-environments', 'environments', 10, 'error', SOURCES.plugin, 'Share environments between tasks.'),
  countRule('too-many-tags', 'tags', 25, 'error', SOURCES.plugin, 'Remove some.'),
  countRule(
    'too-many-triggers',
    'triggers',
    5,
    'warning',
    SOURCES.schema,
    'Watch several tables with one trigger, or start the job from another.',
  ),
  {
    id: 'too-many-items',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.descriptions,
    summary:
      "A list is longer than Databricks describes, such as a dbt task's commands, or a cluster's init scripts or tags.",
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
    source: SOURCES.plugin,
    summary:
      "A job's name is longer than 4,096 bytes or a pipeline's than 255 characters, each with its prefix, or a job's description than 27,700 characters. A task's description of over 4,096, a limit of API 2.1, is a warning.",
    fix: 'Shorten it.',
    ...tableChecks(LENGTHS, checkLength),
  },
  {
    id: 'out-of-range',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary:
      'A number is outside its range, such as concurrency, a timeout, retries, workers or the minutes until a cluster stops. It is an error where the number has no meaning, as a negative timeout has none, and a warning beyond a limit that Databricks only describes.',
    fix: 'Write a number in the range.',
    ...numberRanges,
    needs: [...numberRanges.needs, 'continuous'],
    checkTrigger({ trigger, job, setting, report }) {
      const at = setting('maintenance_window', 'start_hour');
      const value = isContinuous(trigger.kind) && getIn(job, at);
      if (value) checkRange(HOUR, { value, name: 'start_hour', report }, at);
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
    source: SOURCES.inCli('integration/libs/tags/tags_test.go'),
    summary:
      "A job's tag is not valid on the target's cloud, as told by its host or its clusters, or on any cloud. For a cluster's tag, it is a warning.",
    fix: 'Use letters from A to Z, digits, `-` and `_`.',
    needs: ['tags'],
    checkJob: (context) => checkTags(context, context.job.tags, 'tags', 'error'),
    checkCluster: (context) => checkTags(context, context.cluster.custom_tags, 'custom_tags', 'warning'),
  },
  {
    id: 'workspace-full',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.docs('triggers'),
    summary:
      'A target has more than Databricks describes for a whole workspace: 12,000 jobs, 12,000 unpaused triggers, or 1,000 unpaused job completion triggers.',
    fix: 'Combine jobs, or spread them over workspaces.',
    checkBundle({ bundle, report }) {
      const jobs = Object.values(bundle.resources.jobs);
      const unpaused = jobs
        .flatMap(triggersOf)
        .filter(({ entry }) => (entry.pause_status ?? 'UNPAUSED') === 'UNPAUSED');
      const counts = [
        ['job', jobs.length, 12_000],
        ['unpaused trigger', unpaused.length, 12_000],
        ['unpaused job completion trigger', unpaused.filter(({ kind }) => kind === 'job_completion').length, 1000],
      ] as const;
      for (const [noun, count, limit] of counts)
        if (count > limit)
          report(`there are ${counted(count, noun)}, and a workspace allows ${withCommas(limit)}`, { at: ALL_JOBS });
    },
  },
  {
    id: 'workspace-limit',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.docs('triggers'),
    summary:
      'More than 50 jobs have a file-arrival trigger, or more than 1,000 a table-update trigger, which needs file events.',
    fix: ({ inApp }) =>
      `Turn file events on for the storage, then set \`fileEvents\` on the target${inApp ? '' : ' in lakeflow-cdk.yml'}.`,
    checkBundle({ bundle, target, report }) {
      if (target.fileEvents) return;
      const jobs = Object.values(bundle.resources.jobs).map(triggersOf);
      for (const [kind, { jobsWithoutFileEvents: limit }] of TRIGGER_KINDS) {
        if (!limit) continue;
        const count = jobs.filter((triggers) => triggers.some((trigger) => trigger.kind === kind)).length;
        if (count > limit)
          report(
            `${counted(count, 'job')} have a ${kind} trigger, and without file events a workspace allows ${limit}`,
            { at: ALL_JOBS },
          );
      }
    },
  },
];

import { hasCluster } from '../../analysis/code/compute';
import { describePath } from '../../base/graph';
import { asList, entriesOf, get, type Path } from '../../base/json';
import { slipOf } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Severity } from '../../model/diagnostics';
import { jobsRunBy, kindsOf } from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { isKnownText, referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { childType, isTaskKind, objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, type Reporter, SOURCES, type TaskContext } from '../built-in';
import { isStrayJob, onlyInOverlay } from '../targets/strays';

const MAX_KEY = 100;
const MAX_NESTED_JOBS = 3;

const TASK_KINDS = [...objectType('Task').fields.keys()].filter(isTaskKind);

function checkKey(report: Reporter, key: string | undefined, at: Path, severity?: Severity): void {
  if (!key || !isKnownText(key)) return;
  const field = String(at.at(-1));
  if (!/^[\w-]+$/.test(key))
    report((spell) => `the ${spell(field)} ${quoted(key)} may only hold letters, digits, - and _`, {
      at,
      hint: `use ${quoted(key.replace(/[^\w-]+/g, '_'))}`,
      severity,
    });
  else if (key.length > MAX_KEY)
    report((spell) => `the ${spell(field)} has ${key.length} characters, and the limit is ${MAX_KEY}`, {
      at,
      hint: 'shorten it',
      severity,
    });
}

function checkFlowNames({ task: { pipeline_task: settings }, bundle, report }: TaskContext): void {
  if (!settings?.refresh_flow_selection) return;
  const key = referencedKey(settings.pipeline_id, 'pipelines');
  const pipeline = key ? (get(bundle.resources.pipelines, key) as model.Pipeline | undefined) : undefined;
  // Outside Unity Catalog, no name has three parts.
  if (pipeline ? !pipeline.catalog : !isKnownText(settings.pipeline_id)) return;
  asList(settings.refresh_flow_selection).forEach((flow, index) => {
    if (!isKnownText(flow) || !/^[^.{]+$/.test(flow)) return;
    report(`the flow ${quoted(flow)} is not found by its short name`, {
      at: ['pipeline_task', 'refresh_flow_selection', index],
    });
  });
}

/** The task type that `field` is a slip of, unless the team's schema has that field. */
function meantKind(field: string, { source }: TaskContext): string | undefined {
  if (TASK_KINDS.includes(field)) return undefined;
  const type = ['tasks', 0, field].reduce(childType, source.schema.resourceType('jobs'));
  return type.kind === 'any' ? slipOf(field, TASK_KINDS) : undefined;
}

/** The longest chain of run-job tasks from a job, cut off just past the limit. */
function deepestChain(
  calls: ReadonlyMap<string, readonly string[]>,
  chain: readonly string[],
): readonly string[] | undefined {
  if (chain.length > MAX_NESTED_JOBS + 1) return chain;
  for (const next of calls.get(chain[chain.length - 1]) ?? []) {
    const found = chain.includes(next) ? undefined : deepestChain(calls, [...chain, next]);
    if (found) return found;
  }
  return undefined;
}

/** Rules about what a task runs, and what it is called. */
export const taskRules: BuiltInRule[] = [
  {
    id: 'job-without-tasks',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'A job has no tasks, so it does nothing.',
    fix: 'Add a task, or leave the job out of this target.',
    checkJob({ job, partial, report }) {
      if (job.tasks?.length || partial || isStrayJob(job) || droppedKeys(job).includes('tasks')) return;
      if (job.job_clusters?.length)
        report((spell) => `the job has ${spell('job_clusters')} and no tasks, which Databricks refuses`, {
          rule: 'clusters-without-tasks',
        });
      else report('the job has no tasks');
    },
  },
  {
    id: 'clusters-without-tasks',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.inCli('acceptance/bundle/resources/jobs/create-error'),
    summary: 'A job has `job_clusters` and no tasks, which Databricks refuses.',
    fix: 'Add a task, or leave the job out of this target.',
  },
  {
    id: 'task-type',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('JenspederM/kedro-databricks', 171),
    summary: 'A task has no type, or a SQL task has nothing to run.',
    fix: (spell) => `Give it exactly one, such as ${spell('notebook_task')}.`,
    checkTask(context) {
      const { task, loop, partial, report } = context;
      const kinds = kindsOf(task);
      if (kinds.length > 1) report(`the task has more than one type: ${listed(kinds)}`, { rule: 'several-task-types' });
      const sql = task.sql_task;
      if (
        typeof sql === 'object' &&
        !(sql.alert ?? sql.dashboard ?? sql.file ?? sql.query) &&
        !hasNewerField(sql, objectType('SqlTask'))
      ) {
        report('the SQL task has nothing to run', {
          at: ['sql_task', ...droppedKeys(sql).slice(0, 1)],
          hint: 'set `file`, `query`, `alert` or `dashboard`',
        });
      }
      const slip = kinds.length ? meantKind(kinds[0], context) : undefined;
      if (kinds.length ? !slip : !loop && onlyInOverlay(task) && (task.task_key || partial)) return;
      const meant = slip ?? droppedKeys(task).find((key) => isTaskKind(String(key)));
      report('the task does not say what it runs', { at: meant ? [meant] : [] });
    },
  },
  {
    id: 'several-task-types',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.recorded,
    summary: 'A task has several types, often because a target adds one, and only one of them runs.',
    fix: 'Keep one; a target cannot swap one for another.',
  },
  {
    id: 'invalid-task-key',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary:
      "A task's key is longer than 100 characters, or holds others than letters, digits, `-` and `_`. For a job cluster's key, it is a warning.",
    fix: 'Rename it.',
    checkJob({ job, report }) {
      for (const [index, { job_cluster_key: key }] of asList(job.job_clusters).entries())
        checkKey(report, key, ['job_clusters', index, 'job_cluster_key'], 'warning');
    },
    checkTask: ({ task, report }) => checkKey(report, task.task_key, ['task_key']),
  },
  {
    id: 'task-command',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.terraform,
    summary: 'A command of a dbt task does not start with `dbt`.',
    fix: 'Start it with dbt.',
    needs: ['dbt_task'],
    checkTask({ task, report }) {
      asList(task.dbt_task?.commands).forEach((command, index) => {
        if (isKnownText(command) && !/^\s*(?:dbt\b|\{\{)/.test(command))
          report(`the command ${quoted(command)} does not start with dbt`, {
            at: ['dbt_task', 'commands', index],
          });
      });
    },
  },
  {
    id: 'spark-submit-settings',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.terraform,
    summary: 'A spark-submit task has libraries, Spark settings or a cluster that is not its own.',
    fix: (spell) => `Give it a ${spell('new_cluster')}, and pass --jars and --conf as parameters.`,
    needs: ['spark_submit_task'],
    checkTask({ task, report }) {
      if (!task.spark_submit_task) return;
      if (task.existing_cluster_id || (task.environment_key && !hasCluster(task)))
        report('spark-submit only runs on a new cluster');
      if (asList(task.libraries).length) report('spark-submit takes no `libraries`', { at: ['libraries'] });
      if (entriesOf(task.new_cluster?.spark_conf).length)
        report((spell) => `spark-submit takes no ${spell('spark_conf')}`, { at: ['new_cluster', 'spark_conf'] });
    },
  },
  {
    id: 'flow-name-short',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary:
      "A pipeline task's `refresh_flow_selection` names a flow without its catalog and schema. That works for a table, but not for a flow.",
    fix: 'Write it as catalog.schema.flow.',
    needs: ['pipeline_task'],
    checkTask: checkFlowNames,
  },
  {
    id: 'run-job-depth',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('tasks/run-job'),
    summary:
      'Run-job tasks nest more than three deep, which Databricks does not support, although it does not block it yet.',
    fix: 'Start the inner jobs from further out.',
    checkBundle({ bundle, report }) {
      const calls = new Map(
        Object.entries(bundle.resources.jobs).map(([key, job]) => [key, [...new Set(jobsRunBy(job))]]),
      );
      const called = new Set([...calls.values()].flat());
      for (const key of calls.keys()) {
        const chain = called.has(key) ? undefined : deepestChain(calls, [key]);
        if (chain)
          report(`run-job tasks nest more than ${MAX_NESTED_JOBS} deep: ${describePath(chain)}`, {
            at: ['resources', 'jobs', chain[MAX_NESTED_JOBS]],
          });
      }
    },
  },
];

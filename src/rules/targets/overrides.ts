import { asList, asMap, get, type Path } from '../../base/json';
import { didYouMean, didYouMeanKey } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { kindsOf } from '../../model/jobs';
import { originAt } from '../../model/origins';
import { type BuiltInRule, type Reporter, SOURCES } from '../built-in';
import { isStrayCluster, isStrayJob, onlyInOverlay } from './strays';

const DEFINE_IT = 'correct the key, or define it in full';

/** Reports an item from the target that is the like of one from the base. */
function checkAppended(
  list: string[] | undefined,
  likeness: (item: string) => string | undefined,
  at: Path,
  report: Reporter,
): void {
  const fromTarget = (index: number): boolean => originAt(list, index)?.layer === 'target';
  const inherited = new Map(
    asList(list).flatMap((item, index) => (fromTarget(index) || !likeness(item) ? [] : [[likeness(item), item]])),
  );
  const index = asList(list).findIndex((item, position) => fromTarget(position) && inherited.has(likeness(item)));
  if (!list || index < 0) return;
  report(
    (spell) =>
      `the target adds ${quoted(list[index])} to ${spell(String(at.at(-1)))}, and the inherited ${quoted(inherited.get(likeness(list[index])))} stays`,
    { at: [...at, index] },
  );
}

/** Rules about what a target lays over the base. */
export const overrideRules: BuiltInRule[] = [
  {
    id: 'override-misses',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      'A target overrides a job, pipeline, task or job cluster that nothing defines, so the CLI adds an empty one and the intended one is unchanged. Except for a task, it is a warning where no other key is close.',
    fix: 'Correct the key, or define it in full.',
    checkResource({ kind, key, resource, bundle, partial, report }) {
      if (partial || !onlyInOverlay(resource)) return;
      const runsNothing =
        kind === 'pipelines' && !resource.libraries && !resource.ingestion_definition && !resource.gateway_definition;
      if (!runsNothing && !(kind === 'jobs' && isStrayJob(resource))) return;
      const hint = didYouMeanKey(key, asMap(get(bundle.resources, kind)), DEFINE_IT);
      report(`the target overrides the ${kind.slice(0, -1)} ${quoted(key)}, which nothing defines`, {
        hint,
        severity: hint === DEFINE_IT ? 'warning' : undefined,
      });
    },
    checkJob({ job, partial, report }) {
      asList(job.job_clusters).forEach((cluster, index, all) => {
        if (partial || !isStrayCluster(job, cluster)) return;
        const key = cluster.job_cluster_key ?? '';
        const others = all.flatMap((other) => (other !== cluster && other.job_cluster_key) || []);
        const hint = didYouMean(key, others, DEFINE_IT);
        report(`the target overrides the job cluster ${quoted(key)}, which the job does not have`, {
          at: ['job_clusters', index],
          hint,
          severity: hint === DEFINE_IT ? 'warning' : undefined,
        });
      });
    },
    checkTask({ task, job, loop, partial, report }) {
      if (partial || loop || !task.task_key || !onlyInOverlay(task) || kindsOf(task).length || isStrayJob(job)) return;
      const others = asList(job.tasks).flatMap((other) => (other !== task && other.task_key) || []);
      report(`the target overrides the task ${quoted(task.task_key)}, which the job does not have`, {
        hint: didYouMean(task.task_key, others, 'correct the key, or define the task in full'),
      });
    },
  },
  {
    id: 'list-appended',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 864),
    summary:
      "A target seems to replace a task's arguments or a trigger's tables, but lists are appended, so the inherited items stay.",
    fix: 'Set the list only in the targets, or use a variable for what differs.',
    needs: ['spark_python_task', 'python_wheel_task', 'spark_jar_task', 'spark_submit_task', 'table_update'],
    checkTask({ task, report }) {
      for (const kind of ['spark_python_task', 'python_wheel_task', 'spark_jar_task', 'spark_submit_task'] as const) {
        const flagOf = (item: string): string | undefined => (/^--(?!conf\b)[\w-]+/.exec(item) ?? undefined)?.[0];
        if (task[kind]) checkAppended(task[kind].parameters, flagOf, [kind, 'parameters'], report);
      }
    },
    checkTrigger({ entry, setting, report }) {
      if (entry.table_update)
        checkAppended(entry.table_update.table_names, (name) => name.split('.').at(-1), setting('table_names'), report);
    },
  },
];

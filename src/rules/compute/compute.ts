import { clusterOf, hasCluster } from '../../analysis/code/compute';
import { asList, get } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Spell, Wording } from '../../model/findings';
import { CLUSTER_FIELDS, COMPUTE_FIELDS } from '../../model/jobs';
import { mendName } from '../../model/mends';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { namesInAnyTarget } from '../job-names';
import { runtimeOf } from './compute-of';

const NEEDS_COMPUTE = [
  'spark_python_task',
  'python_wheel_task',
  'dbt_task',
  'spark_jar_task',
  'spark_submit_task',
] as const;

/** The first runtime that has Environments mode. */
const ENVIRONMENTS_SINCE = 19;

/** Why a cluster cannot be in Environments mode, going by the documentation. */
function withoutEnvironments(cluster: model.ClusterSpec): ((spell: Spell) => string) | undefined {
  if (cluster.dependency_mode === 'DEPENDENCY_MODE_CLUSTER_LIBRARIES')
    return (spell) => `its ${spell('dependency_mode')} is ${cluster.dependency_mode}`;
  const runtime = cluster.policy_id ? undefined : runtimeOf(cluster);
  if (!runtime || runtime.major >= ENVIRONMENTS_SINCE) return undefined;
  return () => `it has runtime ${runtime.name}, and that mode needs ${ENVIRONMENTS_SINCE}`;
}

/** Checks a task that has an environment beside its one cluster, which is right in Environments mode. */
function checkEnvironmentOnCluster(context: TaskContext): void {
  const { task, report } = context;
  const cluster = clusterOf(context);
  // A job cluster without a spec is serverless, or is not known yet.
  if (!cluster && !task.existing_cluster_id) return;
  if (cluster?.dependency_mode && cluster.dependency_mode !== 'DEPENDENCY_MODE_CLUSTER_LIBRARIES') return;
  const reason = cluster && withoutEnvironments(cluster);
  const set = COMPUTE_FIELDS.filter((field) => task[field]);
  const message: Wording = (spell) =>
    `the task has more than one compute: ${listed(set.map(spell))}, which needs a cluster in Environments mode${reason ? `, but ${reason(spell)}` : ''}`;
  const hint: Wording = (spell) =>
    `keep one, or give the cluster runtime ${ENVIRONMENTS_SINCE} or later and the ${spell('dependency_mode')} DEPENDENCY_MODE_ENVIRONMENTS`;
  report(message, { at: ['environment_key'], hint: cluster && hint, rule: 'environment-needs-mode' });
}

function checkListed(
  context: TaskContext,
  field: 'job_cluster_key' | 'environment_key' | 'environment_variables_key',
  list: 'job_clusters' | 'environments' | 'environment_variables',
): void {
  const { task, job, report } = context;
  const key = task[field];
  if (!key || !isKnownText(key) || typeof job[list] === 'string' || droppedKeys(job).includes(list)) return;
  const keys = asList<unknown>(job[list]).map((item) =>
    typeof item === 'string' ? item : String(get(item, field) ?? ''),
  );
  if (keys.includes(key) || !keys.every(isKnownText)) return;
  report((spell) => `${quoted(key)} is not defined in the job's ${spell(list)}`, {
    at: [field],
    hint: (spell) => didYouMean(key, keys, `add it to ${spell(list)}`),
    mend: mendName('end', key, () => namesInAnyTarget(context, list, field)),
  });
}

/** Rules about where tasks run. */
export const computeRules: BuiltInRule[] = [
  {
    id: 'unknown-job-cluster',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 2668),
    summary: 'A task names a job cluster that its job does not define.',
    fix: 'Define it, or correct the key.',
    needs: ['job_cluster_key'],
    checkTask: (context) => checkListed(context, 'job_cluster_key', 'job_clusters'),
  },
  {
    id: 'unknown-environment',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'A task names an environment, or a set of environment variables, that its job does not define.',
    fix: 'Define it, or correct the key.',
    needs: ['environment_key', 'environment_variables_key'],
    checkTask(context) {
      checkListed(context, 'environment_key', 'environments');
      checkListed(context, 'environment_variables_key', 'environment_variables');
    },
  },
  {
    id: 'compute-missing',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.inCli('bundle/config/validate/job_task_cluster_spec.go')}; ${SOURCES.report('databricks/databricks-sdk-py', 1228)}`,
    summary:
      'A Python, wheel, dbt, JAR or spark-submit task has neither a cluster nor a serverless environment. One without an environment on a cluster in Environments mode is a warning.',
    fix: (spell) => (spell.inApp ? 'Set `runsOn`.' : 'Set `environment_key` or `job_cluster_key`.'),
    checkTask(context) {
      const { task, report } = context;
      const kind = NEEDS_COMPUTE.find((one) => task[one]);
      if (!kind || task.environment_key) return;
      if (hasCluster(task)) {
        if (clusterOf(context)?.dependency_mode !== 'DEPENDENCY_MODE_ENVIRONMENTS') return;
        report(`a ${kind} on a cluster in Environments mode needs an environment too`, {
          hint: (spell) => `set ${spell('environment_key')} on the task, beside its cluster`,
          severity: 'warning',
        });
        return;
      }
      const isSubmit = kind === 'spark_submit_task';
      report(`a ${kind} needs a cluster${isSubmit ? '' : ' or a serverless environment'}`, {
        hint: isSubmit ? (spell) => `give it a ${spell('new_cluster')}` : undefined,
        at: COMPUTE_FIELDS.filter((field) => droppedKeys(task).includes(field)).slice(0, 1),
      });
    },
  },
  {
    id: 'compute-conflict',
    severity: 'error',
    strikes: 'deploy',
    source: 'https://github.com/databricks/cli/pull/1784',
    summary: 'A task names more than one cluster, often because a target adds one and cannot remove the other.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
    needs: ['job_cluster_key', 'existing_cluster_id', 'new_cluster'],
    checkTask(context) {
      const { task, report } = context;
      const set = CLUSTER_FIELDS.filter((field) => task[field]);
      if (set.length > 1)
        report((spell) => `the task has more than one compute: ${listed(set.map(spell))}`, {
          at: [set[set.length - 1]],
        });
      else if (set.length && task.environment_key) checkEnvironmentOnCluster(context);
    },
  },
  {
    id: 'environment-needs-mode',
    severity: 'warning',
    strikes: 'deploy',
    source: 'https://github.com/databricks/cli/pull/1784',
    summary:
      'A task has an environment and a cluster, and the cluster is not in Environments mode, or the bundle does not show that it is.',
    fix: 'Keep one, or acknowledge this if the cluster is in that mode.',
  },
];

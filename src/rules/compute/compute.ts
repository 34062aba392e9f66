import { asList, entriesOf, get, type Path } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { CLUSTER_FIELDS, COMPUTE_FIELDS, isNewerTask } from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { aiCodeRule } from './ai-code';
import { environmentRules } from './environments';
import { clusterOf, runtimeOf, runtimeRule } from './runtimes';

const NEEDS_COMPUTE = [
  'spark_python_task',
  'python_wheel_task',
  'dbt_task',
  'spark_jar_task',
  'spark_submit_task',
] as const;

/** The first runtime that has Environments mode. */
const ENVIRONMENTS_SINCE = 19;

const hasCluster = (task: model.Task): boolean => CLUSTER_FIELDS.some((field) => task[field]);

/** Why a cluster cannot be in Environments mode, if that is certain. */
function withoutEnvironments(cluster: model.ClusterSpec): Wording | undefined {
  if (cluster.dependency_mode === 'DEPENDENCY_MODE_CLUSTER_LIBRARIES')
    return (spell) => `its ${spell('dependency_mode')} is ${cluster.dependency_mode}`;
  const runtime = cluster.policy_id ? undefined : runtimeOf(cluster);
  if (!runtime || runtime.major >= ENVIRONMENTS_SINCE) return undefined;
  return `it has runtime ${runtime.name}, and that mode needs ${ENVIRONMENTS_SINCE}`;
}

/** Checks a task that has an environment beside its one cluster, which is right in Environments mode. */
function checkEnvironmentOnCluster(context: TaskContext): void {
  const { task, report } = context;
  const cluster = clusterOf(context);
  // A job cluster without a spec is serverless, or is not known yet.
  if (!cluster && !task.existing_cluster_id) return;
  if (cluster?.dependency_mode && cluster.dependency_mode !== 'DEPENDENCY_MODE_CLUSTER_LIBRARIES') return;
  const reason = cluster && withoutEnvironments(cluster);
  report(
    (spell) => {
      const both = listed(COMPUTE_FIELDS.filter((field) => task[field]).map(spell));
      const problem = typeof reason === 'function' ? reason(spell) : reason;
      return `the task has more than one compute: ${both}, which needs a cluster in Environments mode${problem ? `, but ${problem}` : ''}`;
    },
    {
      at: ['environment_key'],
      hint: (spell) =>
        cluster
          ? `keep one, or give the cluster runtime ${ENVIRONMENTS_SINCE} or later and the ${spell('dependency_mode')} DEPENDENCY_MODE_ENVIRONMENTS`
          : 'keep one, or acknowledge this if the cluster is in that mode',
      severity: reason ? undefined : 'warning',
    },
  );
}

function checkListed(
  { task, job, report }: TaskContext,
  field: 'job_cluster_key' | 'environment_key' | 'environment_variables_key',
  list: 'job_clusters' | 'environments' | 'environment_variables',
): void {
  const key = task[field];
  if (!key || !isKnownText(key) || typeof job[list] === 'string' || droppedKeys(job).includes(list)) return;
  const keys = asList<unknown>(job[list]).map((item) =>
    typeof item === 'string' ? item : String(get(item, field) ?? ''),
  );
  if (keys.includes(key) || !keys.every(isKnownText)) return;
  report((spell) => `${quoted(key)} is not defined in the job's ${spell(list)}`, {
    at: [field],
    hint: (spell) => didYouMean(key, keys, `add it to ${spell(list)}`),
  });
}

/** Reports a package that a list pins to two versions. */
function checkVersions(specs: readonly (string | undefined)[], at: Path, report: TaskContext['report']): void {
  const seen = new Map<string, string>();
  specs.forEach((spec, index) => {
    const [, name, version] =
      /^([\w.-]+)(?:\[[^\]]*\])?\s*==\s*([\w.]+)$/.exec(spec ?? '') ??
      /^([\w.-]+:[\w.-]+):([\w.-]+)$/.exec(spec ?? '') ??
      [];
    if (!name) return;
    const id = name.toLowerCase().replace(/[_.]/g, '-');
    if ((seen.get(id) ?? version) !== version)
      report(`two versions of ${name} are requested: ${seen.get(id)} and ${version}`, { at: [...at, index] });
    seen.set(id, version);
  });
}

/** Rules about where tasks run, and what is installed there. */
export const computeRules: BuiltInRule[] = [
  {
    id: 'unknown-job-cluster',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 2668),
    summary: 'A task names a job cluster that its job does not define.',
    fix: 'Define it, or correct the key.',
    checkTask: (context) => checkListed(context, 'job_cluster_key', 'job_clusters'),
  },
  {
    id: 'unknown-environment',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/dbt-databricks', 1055),
    summary: 'A task names an environment, or a set of environment variables, that its job does not define.',
    fix: 'Define it, or correct the key.',
    checkTask(context) {
      checkListed(context, 'environment_key', 'environments');
      checkListed(context, 'environment_variables_key', 'environment_variables');
    },
  },
  {
    id: 'compute-missing',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/databricks-sdk-py', 1228),
    summary:
      'A Python, wheel, dbt, JAR or spark-submit task has neither a cluster nor a serverless environment. One without an environment on a cluster in Environments mode is a warning.',
    fix: 'Set `runsOn` in an app; in YAML, set environment_key or job_cluster_key.',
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
      report(`a ${kind} needs a cluster or a serverless environment`, {
        at: COMPUTE_FIELDS.filter((field) => droppedKeys(task).includes(field)).slice(0, 1),
      });
    },
  },
  {
    id: 'compute-conflict',
    severity: 'error',
    strikes: 'deploy',
    source: 'https://github.com/databricks/cli/pull/1784',
    summary:
      'A task chooses its compute in more than one way, often because a target adds one and cannot remove the other. An environment goes with a cluster in Environments mode, and is a warning where the mode cannot be seen.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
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
  ...environmentRules,
  {
    id: 'libraries-on-serverless',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/dbt-databricks', 943),
    summary: 'A serverless task has `libraries`.',
    fix: (spell) =>
      `List them in the environment's \`dependencies\` or ${spell('java_dependencies')} (Compute.serverless does that for PyPI packages, wheels and JARs), or use a cluster.`,
    checkTask({ task, report }) {
      const serverless = !hasCluster(task) && (task.environment_key || task.notebook_task);
      if (serverless && asList(task.libraries).length && !isNewerTask(task))
        report('the task runs on serverless, which does not take `libraries`', { at: ['libraries'] });
    },
  },
  {
    id: 'library-version-conflict',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 864),
    summary:
      'Two versions of one package are requested, usually because a target adds to a list that it means to replace.',
    fix: 'Keep one; where targets differ, list it only in the targets.',
    checkJob: ({ job, report }) =>
      asList(job.environments).forEach(
        ({ spec }, index) =>
          void checkVersions(asList(spec?.dependencies), ['environments', index, 'spec', 'dependencies'], report),
      ),
    checkTask: ({ task, report }) =>
      void (
        task.libraries &&
        checkVersions(
          asList(task.libraries).map((one) => one.pypi?.package ?? one.maven?.coordinates),
          ['libraries'],
          report,
        )
      ),
  },
  runtimeRule,
  aiCodeRule,
  {
    id: 'task-command',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.terraform,
    summary:
      'A dbt command does not start with `dbt`, or a spark-submit task has libraries, Spark settings or a cluster that is not its own.',
    fix: 'Start each command with dbt; give spark-submit a new cluster, and pass --jars and --conf as parameters.',
    checkTask({ task, report }) {
      asList(task.dbt_task?.commands).forEach((command, index) => {
        if (isKnownText(command) && !/^\s*(?:dbt\b|\{\{)/.test(command))
          report(`the command ${quoted(command)} does not start with dbt`, {
            at: ['dbt_task', 'commands', index],
            hint: 'start it with dbt',
          });
      });
      if (!task.spark_submit_task) return;
      const hint: Wording = (spell) => `give it a ${spell('new_cluster')}, and pass --jars and --conf as parameters`;
      if (task.existing_cluster_id || (task.environment_key && !hasCluster(task)))
        report('spark-submit only runs on a new cluster', { hint });
      if (asList(task.libraries).length) report('spark-submit takes no `libraries`', { at: ['libraries'], hint });
      if (entriesOf(task.new_cluster?.spark_conf).length)
        report((spell) => `spark-submit takes no ${spell('spark_conf')}`, { at: ['new_cluster', 'spark_conf'], hint });
    },
  },
];

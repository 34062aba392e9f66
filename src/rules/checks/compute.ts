import { asList, entriesOf, get, type Path } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { COMPUTE_FIELDS } from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { isRemotePath } from '../../model/paths';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';

const NEEDS_COMPUTE = [
  'spark_python_task',
  'python_wheel_task',
  'dbt_task',
  'spark_jar_task',
  'spark_submit_task',
] as const;

const hasCluster = (task: model.Task): boolean =>
  Boolean(task.job_cluster_key || task.existing_cluster_id || task.new_cluster);

/** The spec of the cluster that a task starts, if the job defines it. */
function clusterOf({ task, job }: TaskContext): model.ClusterSpec | undefined {
  return (
    task.new_cluster ??
    asList(job.job_clusters).find((one) => task.job_cluster_key && one.job_cluster_key === task.job_cluster_key)
      ?.new_cluster
  );
}

function checkListed(
  { task, job, report }: TaskContext,
  field: 'job_cluster_key' | 'environment_key',
  list: 'job_clusters' | 'environments',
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
    source: SOURCES.report('databricks/terraform-provider-databricks', 2668),
    summary: 'A task names a job cluster that its job does not define.',
    fix: 'Define it, or correct the key.',
    checkTask: (context) => checkListed(context, 'job_cluster_key', 'job_clusters'),
  },
  {
    id: 'unknown-environment',
    severity: 'error',
    source: SOURCES.report('databricks/dbt-databricks', 1055),
    summary: 'A task names an environment that its job does not define.',
    fix: 'Define it, or correct the key.',
    checkTask: (context) => checkListed(context, 'environment_key', 'environments'),
  },
  {
    id: 'compute-missing',
    severity: 'error',
    source: SOURCES.report('databricks/databricks-sdk-py', 1228),
    summary: 'A Python, wheel, dbt, JAR or spark-submit task has neither a cluster nor a serverless environment.',
    fix: 'Set `runsOn` in an app; in YAML, set environment_key or job_cluster_key.',
    checkTask({ task, report }) {
      const kind = NEEDS_COMPUTE.find((one) => task[one]);
      if (!kind || hasCluster(task) || task.environment_key) return;
      report(`a ${kind} needs a cluster or a serverless environment`, {
        at: COMPUTE_FIELDS.filter((field) => droppedKeys(task).includes(field)).slice(0, 1),
      });
    },
  },
  {
    id: 'compute-conflict',
    severity: 'error',
    source: 'https://github.com/databricks/cli/pull/1784',
    summary:
      'A task chooses its compute in more than one way, often because a target adds one and cannot remove the other.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
    checkTask({ task, report }) {
      const set = COMPUTE_FIELDS.filter((field) => task[field]);
      if (set.length > 1)
        report((spell) => `the task has more than one compute: ${listed(set.map(spell))}`, {
          at: [set[set.length - 1]],
        });
    },
  },
  {
    id: 'environment-version',
    severity: 'error',
    source: SOURCES.schema,
    summary: 'A serverless environment has neither `environment_version` nor `base_environment`.',
    fix: (spell) => `Set ${spell('environment_version')}.`,
    check({ job, report }) {
      asList(job.environments).forEach((environment, index) => {
        const { spec } = environment;
        if (
          typeof environment === 'string' ||
          typeof spec === 'string' ||
          spec?.environment_version ||
          spec?.base_environment ||
          spec?.client
        )
          return;
        report(
          (spell) => `the environment ${quoted(environment.environment_key)} has no ${spell('environment_version')}`,
          {
            at: ['environments', index, 'spec', 'environment_version'],
          },
        );
      });
    },
  },
  {
    id: 'libraries-on-serverless',
    severity: 'error',
    source: SOURCES.report('databricks/dbt-databricks', 943),
    summary: 'A serverless task has `libraries`.',
    fix: (spell) =>
      `List them in the environment's \`dependencies\` or ${spell('java_dependencies')} (Compute.serverless does that for PyPI packages, wheels and JARs), or use a cluster.`,
    checkTask({ task, report }) {
      const serverless = !hasCluster(task) && (task.environment_key || task.notebook_task);
      if (serverless && asList(task.libraries).length)
        report('the task runs on serverless, which does not take `libraries`', { at: ['libraries'] });
    },
  },
  {
    id: 'library-version-conflict',
    severity: 'warning',
    source: SOURCES.report('databricks/cli', 864),
    summary:
      'Two versions of one package are requested, usually because a target adds to a list that it means to replace.',
    fix: 'Keep one; where targets differ, list it only in the targets.',
    check: ({ job, report }) =>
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
  {
    id: 'runtime-too-old',
    severity: 'error',
    source: SOURCES.report('databricks/cli', 1000),
    summary:
      'A runtime before 13.1 cannot install a wheel from the workspace or a volume, which is where local wheels are uploaded to.',
    fix: 'Use runtime 13.3 or later.',
    checkTask(context) {
      const { task, bundle, report } = context;
      const version = task.libraries && /^(\d+)\.(\d+)\./.exec(clusterOf(context)?.spark_version ?? '');
      if (!version || Number(version[1]) * 100 + Number(version[2]) >= 1301) return;
      asList(task.libraries).forEach(({ whl }, index) => {
        if (
          !whl ||
          !(/^\/(?:Workspace|Volumes)\//.test(whl) || !isRemotePath(whl)) ||
          (task.python_wheel_task && bundle.experimental?.python_wheel_wrapper)
        )
          return;
        report(`runtime ${version[1]}.${version[2]} cannot install the wheel ${quoted(whl)}`, {
          at: ['libraries', index],
        });
      });
    },
  },
  {
    id: 'task-command',
    severity: 'error',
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
      if (task.existing_cluster_id || task.environment_key) report('spark-submit only runs on a new cluster', { hint });
      if (asList(task.libraries).length) report('spark-submit takes no `libraries`', { at: ['libraries'], hint });
      if (entriesOf(task.new_cluster?.spark_conf).length)
        report((spell) => `spark-submit takes no ${spell('spark_conf')}`, { at: ['new_cluster', 'spark_conf'], hint });
    },
  },
];

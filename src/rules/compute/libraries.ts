import { clusterOf, hasCluster } from '../../analysis/code/compute';
import { asList, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import { quoted } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { isLocalDependency, isRemotePath } from '../../model/files/path-forms';
import { isNewerTask, kindsOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type Reporter, SOURCES, type TaskContext } from '../built-in';
import { runtimeOf } from './compute-of';

/** Reports a package that a list pins to two versions. */
function checkVersions(specs: readonly (string | undefined)[], at: Path, report: Reporter): void {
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

function oldRuntime(cluster: model.ClusterSpec | undefined): string | undefined {
  const runtime = runtimeOf(cluster);
  return runtime && (runtime.major < 13 || (runtime.major === 13 && runtime.minor < 1)) ? runtime.name : undefined;
}

/** The job clusters of a target that have an old runtime, by their key. */
const oldJobClusters = memo(
  ({ resources }: ResolvedBundle) =>
    new Map(
      Object.entries(resources.jobs).flatMap(([owner, job]) =>
        asList(job.job_clusters).flatMap(({ job_cluster_key: key, new_cluster: cluster }) => {
          const runtime = oldRuntime(cluster);
          return key && runtime ? [[key, { owner, runtime }] as const] : [];
        }),
      ),
    ),
);

interface LocalLibrary {
  readonly path: string;
  readonly at: Path;
}

/** The first library that makes the CLI look at a task's runtime: a local one of the task, or of any of its job's environments. */
function localLibrary({ task, job, loop, bundle }: TaskContext): LocalLibrary | undefined {
  if (loop || bundle.experimental?.python_wheel_wrapper) return undefined;
  const own = asList(task.libraries).map(({ whl, jar, egg }, index) => ({
    path: whl || jar || egg || '',
    at: ['libraries', index],
  }));
  const shared = asList(job.environments).flatMap(({ spec }) =>
    asList(spec?.dependencies).map((path) => ({ path, at: [] })),
  );
  return [...own, ...shared].find(({ path }) => path && isLocalDependency(path));
}

/** The wheels of a task that are in the workspace or a volume once the bundle is deployed. */
function uploadedWheels({ task, bundle }: TaskContext): LocalLibrary[] {
  if (task.python_wheel_task && bundle.experimental?.python_wheel_wrapper) return [];
  return asList(task.libraries).flatMap(({ whl }, index) =>
    whl && (/^\/(?:Workspace|Volumes)\//.test(whl) || !isRemotePath(whl))
      ? { path: whl, at: ['libraries', index] }
      : [],
  );
}

function checkRuntime(context: TaskContext): void {
  const { task, job, bundle, report } = context;
  if (!task.libraries && !job.environments) return;
  const runtime = oldRuntime(clusterOf(context));
  const wheels = runtime ? uploadedWheels(context) : [];
  for (const { path, at } of wheels) report(`runtime ${runtime} cannot install the wheel ${quoted(path)}`, { at });
  const namesake = task.job_cluster_key && oldJobClusters(bundle).get(task.job_cluster_key);
  const local = (runtime || namesake) && !wheels.length && localLibrary(context);
  if (!local) return;
  const refusal = `the CLI refuses the local library ${quoted(local.path)}`;
  if (runtime) report(`${refusal} in a job with a task on runtime ${runtime}`, { at: local.at });
  else if (namesake)
    report(
      `${refusal}, since ${quoted(namesake.owner)} has a job cluster of the same key on runtime ${namesake.runtime}`,
      {
        at: ['job_cluster_key'],
        hint: 'give the two clusters different keys, or both runtime 13.3 or later',
      },
    );
}

/** The task types that run on no compute of the job's, and so have nowhere to install a library. */
const INSTALL_NOTHING = [
  'sql_task',
  'pipeline_task',
  'run_job_task',
  'condition_task',
  'dashboard_task',
  'alert_task',
  'power_bi_task',
];

/** What a task is, in words, if it has nowhere to install a library. */
function withoutCompute(task: model.Task): string | undefined {
  const [kind, another] = kindsOf(task);
  if (another) return undefined;
  if (task.notebook_task?.warehouse_id && !hasCluster(task)) return 'a notebook on a SQL warehouse';
  return INSTALL_NOTHING.includes(kind) ? `the ${kind}` : undefined;
}

/** Rules about the libraries that a task asks its compute to install. */
export const libraryRules: BuiltInRule[] = [
  {
    id: 'libraries-on-serverless',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/dbt-databricks', 943),
    summary: 'A serverless task has `libraries`.',
    fix: (spell) =>
      spell.inApp
        ? 'Use Compute.serverless, which takes in PyPI packages, wheels and JARs, or use a cluster.'
        : "List them in the environment's `dependencies` or `java_dependencies`, or use a cluster.",
    needs: ['libraries'],
    checkTask({ task, report }) {
      const serverless = !hasCluster(task) && (task.environment_key || task.notebook_task);
      if (serverless && asList(task.libraries).length && !isNewerTask(task) && !withoutCompute(task))
        report('the task runs on serverless, which does not take `libraries`', { at: ['libraries'] });
    },
  },
  {
    id: 'libraries-without-compute',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databrickslabs/dbx', 860),
    summary:
      "A task that runs on no cluster or environment of its job's, such as a pipeline, run-job or condition task, has `libraries`. On a SQL task it is an error.",
    fix: 'Remove them, or list them where the code that needs them runs.',
    needs: ['libraries'],
    checkTask({ task, report }) {
      const what = asList(task.libraries).length && withoutCompute(task);
      if (what)
        report(`${what} has nowhere to install \`libraries\``, {
          at: ['libraries'],
          severity: task.sql_task ? 'error' : undefined,
        });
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
    needs: ['libraries', 'environments'],
    checkJob: ({ job, report }) =>
      asList(job.environments).forEach(
        ({ spec }, index) =>
          void checkVersions(asList(spec?.dependencies), ['environments', index, 'spec', 'dependencies'], report),
      ),
    checkTask({ task: { libraries }, report }) {
      if (!libraries) return;
      const specs = asList(libraries).map((one) => one.pypi?.package ?? one.maven?.coordinates);
      checkVersions(specs, ['libraries'], report);
    },
  },
  {
    id: 'runtime-too-old',
    severity: 'error',
    strikes: 'validate',
    source: `${SOURCES.cli}; ${SOURCES.report('databricks/cli', 1000)}`,
    summary:
      'A runtime before 13.1 cannot install a wheel from the workspace or a volume, which is where local wheels are uploaded to. The CLI refuses any local library there.',
    fix: 'Use runtime 13.3 or later.',
    needs: ['libraries', 'environments'],
    checkTask: checkRuntime,
  },
];

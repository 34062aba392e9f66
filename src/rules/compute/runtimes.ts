import { asList, get, isMap, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import { quoted } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { isLocalDependency, isRemotePath } from '../../model/files/path-forms';
import { referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';

/** A version of the Databricks Runtime. */
interface Runtime {
  readonly major: number;
  /** `Infinity` for the latest, as in `13.x`. */
  readonly minor: number;
  readonly name: string;
}

/** The runtime of a cluster, if its `spark_version` tells. */
export function runtimeOf(cluster: model.ClusterSpec | undefined): Runtime | undefined {
  const [name, major, minor] = /^(\d+)\.(\d+(?=\.|$)|x)/.exec(cluster?.spark_version ?? '') ?? [];
  return name ? { name, major: Number(major), minor: minor === 'x' ? Infinity : Number(minor) } : undefined;
}

/** The spec of a task's cluster, if the bundle defines it. */
export function clusterOf({ task, job, bundle }: TaskContext): model.ClusterSpec | undefined {
  const own = referencedKey(task.existing_cluster_id, 'clusters');
  const spec = own
    ? get(bundle.resources.clusters, own)
    : (task.new_cluster ??
      asList(job.job_clusters).find((one) => task.job_cluster_key && one.job_cluster_key === task.job_cluster_key)
        ?.new_cluster);
  return isMap(spec) ? spec : undefined;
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

interface Library {
  readonly path: string;
  readonly at: Path;
}

/** The first library that makes the CLI look at a task's runtime: a local one of the task, or of any of its job's environments. */
function localLibrary({ task, job, loop, bundle }: TaskContext): Library | undefined {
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
function uploadedWheels({ task, bundle }: TaskContext): Library[] {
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

/** The rule about runtimes that cannot install what a bundle uploads. */
export const runtimeRule: BuiltInRule = {
  id: 'runtime-too-old',
  severity: 'error',
  strikes: 'validate',
  source: `${SOURCES.cli}; ${SOURCES.report('databricks/cli', 1000)}`,
  summary:
    'A runtime before 13.1 cannot install a wheel from the workspace or a volume, which is where local wheels are uploaded to. The CLI refuses any local library there.',
  fix: 'Use runtime 13.3 or later.',
  checkTask: checkRuntime,
};

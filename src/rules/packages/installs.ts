import { codeOf } from '../../analysis/code/task-code';
import { buildsOf, distributionOf, projectOfWheel, type Requirement, requirementsOf } from '../../analysis/code/wheels';
import { asList, isMap, toJsonText } from '../../base/json';
import { memo, memoLatest } from '../../base/memo';
import { quoted } from '../../base/wording';
import { distributionName, type PythonProject, projectIn, requiredName } from '../../code/python/project';
import { hasUnknownEdges, hasUnknownTasks, upstreamOf } from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { isKnownText, pureReference } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { isServerless } from '../compute/compute-of';
import { clusterOf } from '../compute/runtimes';

/** Whether the compute may bring packages of its own: through a policy, an image, a script or a base environment. */
function bringsPackages(context: TaskContext): boolean {
  const { task, job } = context;
  const environments = asList(job.environments);
  const spec = environments.find((one) => one.environment_key === task.environment_key)?.spec;
  if (task.environment_key && (!isMap(spec) || typeof spec.dependencies === 'string')) return true;
  if (spec && Object.keys(spec).some((field) => !/^(?:client|environment_version|(?:java_)?dependencies)$/.test(field)))
    return true;
  if (isServerless(task)) return false;
  const cluster = task.existing_cluster_id ? undefined : clusterOf(context);
  return !cluster || !!(cluster.policy_id ?? cluster.docker_image ?? cluster.init_scripts ?? cluster.instance_pool_id);
}

/** The tasks whose libraries are on a task's cluster when it starts: itself, and those before it that share it. */
function sharers({ task, loop, job, tasks }: TaskContext): model.Task[] {
  const upstream = task.job_cluster_key ? upstreamOf(job, loop ?? task) : new Set();
  const before = upstream.size ? tasks.filter((one) => upstream.has((one.loop ?? one.task).task_key)) : [];
  return [
    task,
    ...before
      .map((one) => one.task)
      .filter(({ job_cluster_key: key }) => key === task.job_cluster_key || pureReference(key)),
  ];
}

const isHidden = memo(
  (task: model.Task): boolean =>
    droppedKeys(task).length > 0 || /^"|"\$\{(?!workspace|resources)/.test(toJsonText(task.libraries ?? [], 0)),
);

const requirementsIn = memoLatest((job: model.Job) => memo((task: model.Task) => requirementsOf(job, task)));

/** All that is installed for a task, each once. Unset if more may be. */
export const installedFor = memoLatest((context: TaskContext): Requirement[] | undefined => {
  const { job, loop, partial } = context;
  if (partial || bringsPackages(context) || hasUnknownTasks(job) || hasUnknownEdges(job)) return undefined;
  const all = sharers(context);
  // Libraries in the wrong place have a finding of their own.
  if (all.some(isHidden) || loop?.libraries) return undefined;
  return [...new Map(all.flatMap(requirementsIn(job)).map((one) => [one.text, one])).values()];
});

/** The Python projects among the bundle's files that are easy to find. */
function ownProjects(context: TaskContext): PythonProject[] {
  const atRoot = projectIn(codeOf(context))(context.source.root);
  return [...buildsOf(context).flatMap(({ project }) => project ?? []), ...(atRoot ? [atRoot] : [])];
}

/** The way to install something for a task. */
export const howToInstall = ({ task }: TaskContext, what: string): string =>
  `add ${what} to ${isServerless(task) ? "the `dependencies` of the task's environment" : "the task's `libraries`"}`;

const arePackages = (installed: readonly Requirement[]): boolean =>
  installed.every(({ text }) => isKnownText(text) && requiredName(text));

function checkWheelTask(context: TaskContext, name: string): void {
  const wanted = distributionName(name);
  const mayBeIt = (one: Requirement): boolean =>
    (distributionOf(context, one) ?? wanted) === wanted ||
    !!projectOfWheel(context, one)?.dependencies?.some((text) => requiredName(text) === wanted);
  const installed = requirementsOf(context.job, context.task).some(mayBeIt) ? undefined : installedFor(context);
  if (!installed || installed.some(mayBeIt)) return;
  const own = ownProjects(context).find((project) => distributionName(project.name) === wanted);
  // A package from an index may bring another with it, though not one that is built here.
  if (own || !installed.length)
    context.report(`nothing installs the package ${quoted(name)} for the task`, {
      at: ['python_wheel_task', 'package_name'],
      hint: howToInstall(context, 'its wheel'),
      code: own?.placeOf('name'),
    });
}

function checkDbtTask(context: TaskContext): void {
  const installed = installedFor(context);
  const mayBringDbt = ({ text }: Requirement): boolean => /dbt|elementary/i.test(text);
  if (installed && arePackages(installed) && !installed.some(mayBringDbt))
    context.report('nothing installs dbt for the task', {
      at: ['dbt_task'],
      hint: howToInstall(context, 'dbt-databricks'),
    });
}

function checkJarTask(context: TaskContext): void {
  const { task, job } = context;
  const hasNothing = (one: model.Task): boolean => !one.libraries;
  const mayHaveJar = task.spark_jar_task?.jar_uri ?? (task.environment_key && job.environments);
  if (!mayHaveJar && installedFor(context) && sharers(context).every(hasNothing))
    context.report('nothing installs a JAR for the task', {
      at: ['spark_jar_task'],
      hint: howToInstall(context, 'it'),
    });
}

/** The rule about code that a task needs and does not get. */
export const installRule: BuiltInRule = {
  id: 'package-not-installed',
  severity: 'warning',
  strikes: 'run',
  source: SOURCES.report('databrickslabs/ucx', 974),
  summary:
    'Nothing installs the wheel, the JAR or dbt that a task runs. An earlier task on the same cluster, a policy, an init script or an image counts as installing it.',
  fix: "Add it to the task's `libraries`, or to the `dependencies` of its environment.",
  checkTask(context) {
    const { python_wheel_task: wheel, dbt_task: dbt, spark_jar_task: jar } = context.task;
    if (isKnownText(wheel?.package_name) && wheel.package_name) checkWheelTask(context, wheel.package_name);
    else if (isMap(dbt)) checkDbtTask(context);
    else if (isMap(jar)) checkJarTask(context);
  },
};

import { codeOf } from '../../analysis/code/task-code';
import { buildsOf, distributionOf, projectOfWheel, type Requirement, requirementsOf } from '../../analysis/code/wheels';
import { isMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { distributionName, type PythonProject, projectIn, requiredName } from '../../code/python/project';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { howToInstall, installedFor, sharers } from './installed';

/** The Python projects among the bundle's files that are easy to find. */
function ownProjects(context: TaskContext): PythonProject[] {
  const atRoot = projectIn(codeOf(context))(context.source.root);
  return [...buildsOf(context).flatMap(({ project }) => project ?? []), ...(atRoot ? [atRoot] : [])];
}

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

/** Rules about code that a task needs and does not get. */
export const installRules: BuiltInRule[] = [
  {
    id: 'package-not-installed',
    severity: 'warning',
    strikes: 'run',
    joinsAlike: true,
    source: SOURCES.report('databrickslabs/ucx', 974),
    summary:
      'Nothing installs the wheel, the JAR or dbt that a task runs. An earlier task on the same cluster, a policy, an init script or an image counts as installing it.',
    fix: "Add it to the task's `libraries` on a cluster, or to the `dependencies` of its environment on serverless.",
    needs: ['python_wheel_task', 'dbt_task', 'spark_jar_task'],
    checkTask(context) {
      const { python_wheel_task: wheel, dbt_task: dbt, spark_jar_task: jar } = context.task;
      if (isKnownText(wheel?.package_name) && wheel.package_name) checkWheelTask(context, wheel.package_name);
      else if (isMap(dbt)) checkDbtTask(context);
      else if (isMap(jar)) checkJarTask(context);
    },
  },
];

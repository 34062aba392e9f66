import { projectOfWheel, type Requirement } from '../../analysis/code/wheels';
import { asList, asMap } from '../../base/json';
import { didYouMean, isSameWord } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { neededVariables, setsVariables } from '../../code/python/environment';
import { requiredName } from '../../code/python/project';
import { argument } from '../../code/python/values';
import type { TaskContext } from '../built-in';
import { clusterOf, isServerless } from '../compute/compute-of';
import { installedFor } from '../packages/installed';
import { executionFor, type RunCode, reportOfFile } from './in-code';

/** Those that Databricks may set. It sets no host or token. */
const GIVEN =
  /^(?:DATABRICKS_(?!HOST$|TOKEN$)|DB_|SPARK_|PYSPARK_|MLFLOW_|JAVA_|IS_SERVERLESS|CUDA|(?:LOCAL_)?RANK$|WORLD_SIZE$)/;

/** The environment variables that the bundle sets for a task. Unset if something else may set more. */
function variablesOf(context: TaskContext): string[] | undefined {
  const { task, job, partial } = context;
  if (partial || job.environment_variables) return undefined;
  if (isServerless(task)) return [];
  const cluster = task.existing_cluster_id ? undefined : clusterOf(context);
  const isOpen = !cluster || cluster.policy_id || cluster.init_scripts || cluster.docker_image;
  return isOpen || typeof cluster.spark_env_vars === 'string' ? undefined : Object.keys(asMap(cluster.spark_env_vars));
}

function parametersOf({ task, job }: TaskContext): string[] {
  const own = task.notebook_task?.base_parameters ?? task.python_wheel_task?.named_parameters;
  return [...Object.keys(asMap(own)), ...asList(job.parameters).flatMap(({ name }) => name ?? [])];
}

/** The lookups with a default, in a notebook that has no other way to get at its parameters. */
function quietLookups({ program, programs }: RunCode): { name: string; line: number }[] {
  const { python } = program;
  if (!program.isNotebook || programs.length > 1 || program.mentions('dbutils') || setsVariables(program)) return [];
  return [...python.calls('environ.get'), ...python.calls('getenv')].flatMap(({ given, line }) => {
    const name = argument(given, 0, 'key')?.text;
    return name ? { name, line } : [];
  });
}

/** A team's own library may set variables. */
function hasUnseenCode(context: TaskContext, { programs }: RunCode): boolean {
  const isSeen = (one: Requirement): boolean => !!(requiredName(one.text) ?? projectOfWheel(context, one));
  return !installedFor(context)?.every(isSeen) || programs.some((program) => program.mentions('pip install'));
}

/** Reports code that looks for an environment variable which nothing sets, often since it is passed as a parameter. */
export function checkEnvironment(context: TaskContext, code: RunCode): void {
  const mentionsAny = executionFor(context).some(({ program }) => program.python.matches(/environ|getenv/));
  const set = mentionsAny && code.isComplete ? variablesOf(context) : undefined;
  if (!set || hasUnseenCode(context, code)) return;
  const parameterFor = (name: string): string | undefined => parametersOf(context).find((one) => isSameWord(one, name));
  const quiet = quietLookups(code).filter(({ name }) => parameterFor(name));
  for (const { name, ...place } of [
    ...neededVariables(executionFor(context)),
    ...quiet.map((one) => ({ ...one, program: code.program })),
  ]) {
    if (set.includes(name) || GIVEN.test(name)) continue;
    const parameter = parameterFor(name);
    const how = code.program.isNotebook
      ? `with dbutils.widgets.get(${JSON.stringify(parameter)})`
      : 'from the command line';
    const reason = parameter ? 'but a parameter does not become a variable' : 'and nothing sets it';
    const hint = parameter
      ? `read it ${how}`
      : didYouMean(name, set, 'pass it as a parameter, or read it from a secret');
    reportOfFile(context, `looks for ${quoted(name)} in the environment, ${reason}`, { ...place, at: code.at, hint });
  }
}

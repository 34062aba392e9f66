import { clusterOf } from '../../analysis/code/compute';
import { asList, entriesOf } from '../../base/json';
import { quoted } from '../../base/wording';
import type { CodePlace } from '../../code/program';
import type { Spell } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { clustersOf } from '../../model/resolve/clusters';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type JobContext, SOURCES, type TargetContext, type TaskContext } from '../built-in';
import { codeRunBy, named, traceOf } from '../code/in-code';
import { hasGpu, hasMlRuntime, isSingleNode, isStandard, onEveryCluster, runtimeOf } from './compute-of';

/** The parameters that a task is given, by name. */
function parametersOf({ task, job }: TaskContext): [name: string, value: unknown][] {
  const list = asList(task.spark_python_task?.parameters ?? task.python_wheel_task?.parameters);
  return [
    ...entriesOf(task.notebook_task?.base_parameters ?? task.python_wheel_task?.named_parameters),
    ...list.map((value, index): [string, string] => [list[index - 1] ?? '', value]),
    ...asList(job.parameters).map(({ name = '', default: value }): [string, unknown] => [name, value]),
  ];
}

function isOfCatalog(name: string, value: unknown): boolean {
  if (typeof value !== 'string' || !value || /^(?:true|false)$|hive_metastore|spark_catalog|^\$\{var\./i.test(value))
    return false;
  if (/^(?:dbfs:)?\/Volumes\/|\$\{resources\.(?:schemas|volumes|registered_models|catalogs)\./.test(value)) return true;
  return /catalog(?:[-_]?name)?$/i.test(name) || (/table/i.test(name) && /^[a-z_]\w*\.\w+\.\w+$/i.test(value));
}

/** What shows that a task needs Unity Catalog. */
function signOfCatalog(context: TaskContext): { sign: string; code?: CodePlace } | undefined {
  const [name] = parametersOf(context).find(([key, value]) => isOfCatalog(key, value)) ?? [];
  if (name !== undefined) return { sign: `the parameter ${quoted(name)} points into it` };
  const library = asList(context.task.libraries).some(({ whl, jar }) => (whl ?? jar)?.startsWith('/Volumes/'));
  if (library) return { sign: 'a library is in a volume' };
  const use = traceOf(context)?.facts.features.find(({ feature }) => feature === 'unityCatalog');
  return use && { sign: `${named(context, use.place.file)} uses ${use.shown}`, code: use.place };
}

function mayLackCatalog(cluster: model.ClusterSpec): boolean {
  const { data_security_mode: mode, single_user_name: user } = cluster;
  if (cluster.policy_id || cluster.kind || droppedKeys(cluster).length) return false;
  // A workspace's default is mostly a mode with Unity Catalog, but these cannot have the standard one.
  if (mode === undefined) return !user && (hasMlRuntime(cluster) || isSingleNode(cluster));
  return mode === 'NONE' || mode.startsWith('LEGACY_');
}

/** What shows that some task on a cluster needs Unity Catalog. */
function firstSign(context: JobContext, cluster: model.ClusterSpec): ReturnType<typeof signOfCatalog> {
  for (const { task, loop } of context.tasks) {
    const inTask = { ...context, task, loop };
    const found = clusterOf(inTask) === cluster && signOfCatalog(inTask);
    if (found) return found;
  }
  return undefined;
}

function checkCatalog(context: JobContext): void {
  for (const { cluster, path } of clustersOf(context.job)) {
    const { sign, code } = (mayLackCatalog(cluster) && firstSign(context, cluster)) || {};
    if (!sign) continue;
    const mode = cluster.data_security_mode;
    const lack = (spell: Spell): string =>
      mode
        ? `has the access mode ${mode}, and so no`
        : `sets no ${spell('data_security_mode')}, and so may start without`;
    context.report((spell) => `the cluster ${lack(spell)} Unity Catalog, but ${sign}`, {
      at: [...path, 'data_security_mode'],
      code,
    });
  }
}

function checkStandard(cluster: model.ClusterSpec, { report }: TargetContext): void {
  if (!isStandard(cluster)) return;
  const at = ['data_security_mode'];
  if (hasMlRuntime(cluster)) report('the standard access mode does not take an ML runtime', { at });
  else if (hasGpu(cluster.node_type_id))
    report('the standard access mode does not take nodes with a GPU', { at, severity: 'warning' });
}

function checkTaskOnStandard(context: TaskContext): void {
  const cluster = clusterOf(context);
  if (!isStandard(cluster)) return;
  const { program } = codeRunBy(context) ?? {};
  const [cell] = program?.cellsIn('r') ?? [];
  const runtime = runtimeOf(cluster);
  if (context.task.spark_submit_task)
    context.report('the standard access mode does not run spark-submit', { at: ['spark_submit_task'] });
  else if (program && cell)
    context.report(`the standard access mode runs no R, and ${named(context, program.file)} has some`, {
      code: program.placeOf({ line: cell.lineAt(0) }),
    });
  else if (runtime && runtime.major < 13 && (context.task.spark_jar_task ?? program?.cellsIn('scala')[0]))
    context.report(`the standard access mode runs no Scala on runtime ${runtime.name}`);
}

/** Rules about a cluster's access mode. */
export const accessModeRules: BuiltInRule[] = [
  {
    id: 'access-mode-conflict',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databrickslabs/dbx', 618),
    summary: 'A cluster in the standard access mode has an ML runtime. A GPU is a warning.',
    fix: (spell) =>
      `Set ${spell('data_security_mode')} to SINGLE_USER, with a ${spell('single_user_name')} if it is no job's cluster.`,
    ...onEveryCluster(checkStandard),
  },
  {
    id: 'access-mode-cannot-run',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('aws/en/compute/standard-limitations'),
    summary: 'A task on a cluster in the standard access mode runs R, spark-submit, or Scala before runtime 13.',
    fix: (spell) => `Set ${spell('data_security_mode')} to SINGLE_USER.`,
    needs: ['job_cluster_key', 'existing_cluster_id', 'new_cluster'],
    checkTask: checkTaskOnStandard,
  },
  {
    id: 'cluster-without-unity-catalog',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/mlops-stacks', 173),
    summary:
      "A task's parameters or code use Unity Catalog, and its cluster has an access mode without it. Or it is an ML or single-node cluster with no access mode, whose default depends on the workspace.",
    fix: (spell) => `Set the cluster's ${spell('data_security_mode')} to SINGLE_USER or USER_ISOLATION.`,
    needs: ['job_clusters', 'new_cluster'],
    checkJob: checkCatalog,
  },
];

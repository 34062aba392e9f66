import { clusterOf } from '../../analysis/code/compute';
import { asList, asMap, get, holdsText, isMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TargetContext, type TaskContext } from '../built-in';
import { type FieldAtHand, tableChecks } from '../fields/field-table';
import { cloudOfHost, cloudOfNode, cloudOfWorkspace } from './clouds';
import { hasGpu, hasMlRuntime, isInPipeline, onEveryCluster, runtimeOf } from './compute-of';

const NODE_FIELDS = ['node_type_id', 'driver_node_type_id'] as const;

/** On AWS, the general, compute and memory families have a local disk only if a `d` follows their generation. */
const WITHOUT_DISK = /^[mcr](?:[4-9][abginz]*(?:-flex)?|g?-fleet)\./;
/** Those of them for which a refusal is on record. */
const REFUSED_WITHOUT_DISK = /^(?:m4|m5|c5)\./;

const ATTRIBUTES = [
  { field: 'aws_attributes', cloud: 'AWS', isRefused: true },
  { field: 'azure_attributes', cloud: 'Azure' },
  { field: 'gcp_attributes', cloud: 'GCP' },
];

function checkDisk(cluster: model.ClusterSpec, { bundle, report }: TargetContext): void {
  const { aws_attributes: aws, policy_id, instance_pool_id, enable_elastic_disk, node_type_id: node } = cluster;
  // A pipeline's cluster has no runtime of its own, and is given disks.
  const mayGetDisk = policy_id || instance_pool_id || enable_elastic_disk || cluster.kind || !cluster.spark_version;
  if (mayGetDisk || droppedKeys(cluster).length || typeof aws === 'string' || aws?.ebs_volume_count) return;
  if ((cloudOfHost(bundle) ?? 'AWS') !== 'AWS' || !WITHOUT_DISK.test(node ?? '')) return;
  report(`a node of the type ${quoted(node)} has no disk of its own, and the cluster attaches none`, {
    at: ['node_type_id'],
    severity: REFUSED_WITHOUT_DISK.test(node ?? '') ? 'error' : undefined,
  });
}

function checkCloud(cluster: model.ClusterSpec, context: TargetContext): void {
  const { bundle, report } = context;
  const cloud = cluster.instance_pool_id ? undefined : cloudOfWorkspace(bundle);
  const field = NODE_FIELDS.find((one) => cloud && (cloudOfNode(cluster[one]) ?? cloud) !== cloud);
  if (field)
    report(`${quoted(cluster[field])} is a node type of ${cloudOfNode(cluster[field])}, but the host is on ${cloud}`, {
      at: [field],
      hint: `use one of ${cloud}`,
      // A bundle for several clouds takes the type from a variable, which a deploy may pass.
      severity: isInPipeline(context) || holdsText(bundle.variables, String(cluster[field])) ? 'warning' : undefined,
    });
}

function checkAttributes(cluster: model.ClusterSpec, context: TargetContext): void {
  const host = cloudOfWorkspace(context.bundle);
  for (const { field, cloud, isRefused } of ATTRIBUTES) {
    const attributes = get(cluster, field);
    if (!host || cloud === host || !isMap(attributes) || !Object.keys(attributes).length) continue;
    // The CLI removes most of them from a cluster that comes from a pool.
    const isCertain = isRefused && !cluster.instance_pool_id && !isInPipeline(context);
    context.report((spell) => `the cluster has ${spell(field)}, but the host is on ${host}`, {
      at: [field],
      severity: isCertain ? 'error' : undefined,
    });
  }
}

function checkRuntimeFits(cluster: model.ClusterSpec, { report }: TargetContext): void {
  const { spark_version: version, runtime_engine: engine, node_type_id: node, docker_image: image } = cluster;
  const runtime = isKnownText(version) && runtimeOf(cluster);
  if (!runtime) return;
  const at = ['spark_version'];
  const isBefore15_2 = runtime.major < 15 || (runtime.major === 15 && runtime.minor < 2);
  if (engine === 'PHOTON' && version.includes('-photon-'))
    report((spell) => `the runtime's key has -photon, which is refused beside ${spell('runtime_engine')}`, {
      at,
      hint: 'remove -photon from the key',
    });
  else if (engine === 'PHOTON' && hasMlRuntime(cluster) && (isBefore15_2 || version.includes('-gpu-')))
    report(`the ML runtime ${quoted(version)} has no Photon`, {
      at: ['runtime_engine'],
      hint: 'remove Photon, or use a CPU runtime from 15.2 on',
    });
  else if (image && typeof image !== 'string' && hasMlRuntime(cluster))
    report('an ML runtime does not take a Docker image', { at: ['docker_image'], hint: 'use a plain runtime' });
  else if (hasGpu(node) && !image && !cluster.kind && !cluster.instance_pool_id && !version.includes('-gpu-'))
    report(`the node type ${quoted(node)} has a GPU, but the runtime has no drivers for it`, {
      at,
      hint: 'use a key with -gpu-ml-',
    });
}

const isOnDbfs = (path: unknown): boolean =>
  typeof path === 'string' && /^dbfs:\/+(?!Volumes\/|mnt\/|\$)[^/]/.test(path);

function checkInitScripts(cluster: model.ClusterSpec, { report }: TargetContext): void {
  asList(cluster.init_scripts).forEach(({ dbfs }, index) => {
    const path = dbfs?.destination;
    if (isKnownText(path) && !path.includes('/Volumes/'))
      report('init scripts can no longer be loaded from DBFS', {
        at: ['init_scripts', index, 'dbfs'],
        hint: 'move it to a volume or the workspace, and list it under `volumes` or `workspace`',
      });
  });
}

function checkLibraries(context: TaskContext): void {
  const { task, report } = context;
  const cluster = task.libraries && clusterOf(context);
  const runtime = runtimeOf(cluster);
  if (!cluster || !runtime) return;
  const { policy_id, spark_conf: settings } = cluster;
  const mayAllowDbfs =
    policy_id ||
    typeof settings === 'string' ||
    get(settings, 'spark.databricks.driver.dbfsLibraryInstallationAllowed');
  asList(task.libraries).forEach(({ whl, jar, egg, requirements }, index) => {
    const warn = (message: string, hint?: string): void => report(message, { at: ['libraries', index], hint });
    if (isOnDbfs(whl ?? jar) && runtime.major >= 15 && !mayAllowDbfs)
      warn(`runtime ${runtime.name} installs no libraries from the DBFS root`);
    if (isKnownText(egg) && runtime.major >= 14) warn(`runtime ${runtime.name} installs no eggs`, 'build a wheel');
    if (isKnownText(requirements) && runtime.major < 15)
      warn(`runtime ${runtime.name} installs no requirements file`, 'use runtime 15.4 or later, or list the packages');
  });
}

const WITH_SECRETS = {
  at: 'cluster.spark_conf cluster.spark_env_vars model_serving_endpoints.config.served_entities.*.environment_vars',
};

function checkSecrets(_: unknown, { value: settings, report }: FieldAtHand): void {
  for (const [key, value] of Object.entries(asMap(settings))) {
    const isMeant = isKnownText(value) && /\{\s*secrets?\/[^/]+\/|^secrets\/[^/]+\/[^/.]+$/.test(value);
    if (isMeant && !/^\{\{secrets\/[^/\s{}]+\/[^\s{}]+\}\}$/.test(value))
      report(`${quoted(key)} is not just a reference to a secret, so it is taken as text`, { at: [key] });
  }
}

/** Rules about a cluster's nodes, and what is loaded onto them. */
export const nodeRules: BuiltInRule[] = [
  {
    id: 'node-without-disk',
    severity: 'warning',
    strikes: 'deploy',
    source: `${SOURCES.report('JenspederM/kedro-databricks', 134)}; ${SOURCES.report('databricks/terraform-provider-databricks', 2171)}`,
    summary:
      'A cluster on AWS has nodes with no local disk, such as m5 or m6i, and no EBS volume, elastic disk, pool or policy. For m4, m5 and c5 it is an error.',
    fix: (spell) =>
      `Use a type with a disk, such as m6id, or set ${spell('ebs_volume_count')}, ${spell('ebs_volume_size')} and ${spell('ebs_volume_type')} in ${spell('aws_attributes')}.`,
    ...onEveryCluster(checkDisk),
  },
  {
    id: 'node-mismatch',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 220),
    summary:
      "A node type is another cloud's than the host's. In a pipeline, or if a variable holds it, it is a warning.",
    fix: "Choose a node type of the host's cloud.",
    ...onEveryCluster(checkCloud),
  },
  {
    id: 'cloud-attributes-mismatch',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/terraform-provider-databricks', 3394),
    summary:
      "A cluster has the attributes of another cloud than the host's. `aws_attributes` are an error, except with a pool or in a pipeline.",
    fix: "Use those of the host's cloud; where targets are on different clouds, set them only in the targets.",
    ...onEveryCluster(checkAttributes),
  },
  {
    id: 'runtime-mismatch',
    severity: 'warning',
    strikes: 'deploy',
    source: `https://learn.microsoft.com/azure/databricks/runtime/photon; ${SOURCES.report('databrickslabs/dbx', 782)}`,
    summary: "A runtime does not go with the cluster's GPU, Photon or Docker image.",
    fix: 'Choose a runtime that does.',
    ...onEveryCluster(checkRuntimeFits),
  },
  {
    id: 'storage-retired',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('microsoft/Purview-ADB-Lineage-Solution-Accelerator', 234),
    summary: 'An init script is on DBFS, which has reached its end of life.',
    fix: 'Move it to a volume or the workspace.',
    ...onEveryCluster(checkInitScripts),
  },
  {
    id: 'library-unsupported',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('libraries.html'),
    summary:
      'A runtime does not install a library: one on the DBFS root from 15, an egg from 14, a requirements file before 15.',
    fix: 'Move it to a volume or the workspace.',
    needs: ['libraries'],
    checkTask: checkLibraries,
  },
  {
    id: 'malformed-secret',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.page('en/security/secrets/secrets-spark-conf-env-var.html'),
    summary: 'A Spark setting or environment variable refers to a secret with spaces, other text or too few braces.',
    fix: 'Write {{secrets/scope/key}}, and nothing else.',
    ...tableChecks([WITH_SECRETS], checkSecrets),
  },
];

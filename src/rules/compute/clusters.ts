import { asList, getIn, isMap } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { namesOlderCli } from '../../model/cli-versions';
import type { Spell } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { POOL_DECIDES } from '../../model/resolve/clusters';
import { objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext } from '../built-in';
import { isStrayCluster } from '../targets/strays';
import { clustersIn, isSingleNode } from './compute-of';

/** The clusters of a resource that the CLI warns of. It looks at each block alone, before it merges those of one key. */
function withZeroWorkers({ resolution }: TargetContext, kind: string, key: string): ReturnType<typeof clustersIn> {
  const resource = getIn(resolution.substituted, [kind, key]);
  // In a job, a negative number is an error of its own.
  const isNone = (count: unknown): boolean => count === 0 || (kind !== 'jobs' && Number(count) < 0);
  return (isMap(resource) ? clustersIn(kind, resource) : []).filter(
    ({ cluster }) => isNone(cluster.num_workers) && !cluster.policy_id && !isSingleNode(cluster),
  );
}

function checkZeroWorkers(context: ResourceContext): void {
  const { kind, key, resolution, reportIn } = context;
  for (const { cluster, path } of withZeroWorkers(context, kind, key)) {
    const message = cluster.autoscale
      ? 'the CLI takes a cluster with no workers for a single node, even if it scales'
      : 'the cluster has no workers, and is not set up here as a single node';
    reportIn({ resources: resolution.substituted }, message, {
      at: ['resources', kind, key, ...path, 'num_workers'],
      hint: cluster.autoscale && ((spell) => `remove ${spell('num_workers')}`),
    });
  }
}

/** Rules about cluster specs. */
export const clusterRules: BuiltInRule[] = [
  {
    id: 'cluster-size-conflict',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 592),
    summary: 'A cluster has both `autoscale` and `num_workers`, which is refused or drifts.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
    checkCluster({ cluster: { autoscale, num_workers }, report }) {
      if (autoscale && num_workers)
        report((spell) => `the cluster has both \`autoscale\` and ${spell('num_workers')}`, { at: ['autoscale'] });
    },
  },
  {
    id: 'autoscale-reversed',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.descriptions,
    summary: "A cluster's least number of workers is above its greatest.",
    fix: 'Swap them.',
    checkCluster({ cluster: { autoscale }, report }) {
      const [min, max, at] = [autoscale?.min_workers, autoscale?.max_workers, ['autoscale', 'min_workers']];
      if (typeof min === 'number' && typeof max === 'number' && min > max)
        report((spell) => `${spell('min_workers')} is ${min}, above ${spell('max_workers')}, which is ${max}`, { at });
    },
  },
  {
    id: 'cluster-without-workers',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 1546),
    summary:
      'A cluster has no workers and is not set up as a single node, so Spark commands wait forever. The CLI warns of `num_workers: 0` unless the same block makes it a single node.',
    fix: (spell) =>
      `Set ${spell('num_workers')} or \`autoscale\`, or set ${spell('is_single_node')} with \`kind\` CLASSIC_PREVIEW.`,
    checkResource: checkZeroWorkers,
    checkCluster(context) {
      const { cluster, declared, key, report } = context;
      if (asList(declared.job_clusters).some((one) => one.new_cluster === cluster && isStrayCluster(declared, one)))
        return;
      const mayHaveWorkers = cluster.num_workers || cluster.autoscale || cluster.policy_id;
      if (mayHaveWorkers || isSingleNode(cluster) || droppedKeys(cluster).length) return;
      if (cluster.num_workers === 0 && withZeroWorkers(context, 'jobs', key).length) return;
      report('the cluster has no workers, and is not a single-node cluster', { at: ['num_workers'] });
    },
  },
  {
    id: 'job-cluster-without-spec',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.cli,
    summary: 'A job cluster has a key and nothing else. The CLI sends it as a cluster with no runtime and no workers.',
    fix: (spell) => `Add its ${spell('new_cluster')}, or remove it.`,
    needs: ['job_clusters'],
    checkJob({ declared, partial, report }) {
      asList(declared.job_clusters).forEach((item, index) => {
        if (partial || typeof item === 'string' || item.new_cluster || item.serverless_compute_id) return;
        if (hasNewerField(item, objectType('JobCluster')) || isStrayCluster(declared, item)) return;
        report((spell) => `the job cluster ${quoted(item.job_cluster_key ?? '')} has no ${spell('new_cluster')}`, {
          at: ['job_clusters', index, 'new_cluster'],
        });
      });
    },
  },
  {
    id: 'pool-overrides-setting',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      'A cluster from a pool sets a node type, or one without a pool sets a driver pool. The CLI silently removes the setting.',
    fix: 'Remove it.',
    checkCluster({ cluster, report }) {
      const dropped = (cluster.instance_pool_id ? POOL_DECIDES : (['driver_instance_pool_id'] as const)).filter(
        (field) => cluster[field],
      );
      if (!dropped.length) return;
      const reason = (spell: Spell): string =>
        cluster.instance_pool_id ? 'the pool decides that' : `there is no ${spell('instance_pool_id')}`;
      report((spell) => `the CLI discards ${listed(dropped.map(spell))}, because ${reason(spell)}`, {
        at: [dropped[0]],
      });
    },
  },
  {
    id: 'job-cluster-autotermination',
    severity: 'error',
    strikes: 'deploy',
    source: 'https://github.com/databricks/terraform-provider-databricks/pull/3641',
    summary:
      'A job cluster has `autotermination_minutes`, which Databricks refuses. The Terraform engine drops it, so it is a warning where the bundle asks for that, or names a CLI before 1.13.',
    fix: 'Remove it; a job cluster ends with its run.',
    checkCluster({ cluster: { autotermination_minutes: minutes }, bundle, source, report }) {
      if (typeof minutes !== 'number' || minutes === 0) return;
      const engine = bundle.bundle?.engine ?? (namesOlderCli(source) ? 'terraform' : 'direct');
      report('job clusters do not support autotermination, which only the Terraform engine drops', {
        at: ['autotermination_minutes'],
        severity: engine === 'terraform' ? 'warning' : undefined,
      });
    },
  },
];

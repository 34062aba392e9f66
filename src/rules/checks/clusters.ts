import { asList, entriesOf, get } from '../../base/json';
import { listed } from '../../base/wording';
import type { Spell } from '../../model/findings';
import { droppedKeys } from '../../model/origins';
import { POOL_DECIDES } from '../../model/resolve/presets';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES } from '../built-in';
import { isStrayCluster } from './targets';

function isSingleNode({ is_single_node, spark_conf, custom_tags }: model.ClusterSpec): boolean {
  if (is_single_node || typeof spark_conf === 'string' || typeof custom_tags === 'string') return true;
  const profile = get(spark_conf, 'spark.databricks.cluster.profile');
  return (
    profile === 'singleNode' &&
    String(get(spark_conf, 'spark.master')).startsWith('local') &&
    get(custom_tags, 'ResourceClass') === 'SingleNode'
  );
}

/** Rules about cluster specs, and about pipelines. */
export const clusterRules: BuiltInRule[] = [
  {
    id: 'cluster-size-conflict',
    severity: 'warning',
    source: SOURCES.report('databricks/cli', 592),
    summary:
      'A cluster has both `autoscale` and `num_workers`, which is refused or drifts. A minimum above the maximum is an error.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
    checkCluster({ cluster: { autoscale, num_workers }, report }) {
      if (autoscale && num_workers)
        report((spell) => `the cluster has both \`autoscale\` and ${spell('num_workers')}`, { at: ['autoscale'] });
      const [min, max] = [autoscale?.min_workers, autoscale?.max_workers];
      if (typeof min === 'number' && typeof max === 'number' && min > max) {
        report((spell) => `${spell('min_workers')} is ${min}, above ${spell('max_workers')}, which is ${max}`, {
          at: ['autoscale', 'min_workers'],
          hint: 'swap them',
          severity: 'error',
        });
      }
    },
  },
  {
    id: 'cluster-without-workers',
    severity: 'warning',
    source: SOURCES.report('databricks/cli', 1546),
    summary: 'A cluster has no workers and is not set up as a single node, so Spark commands wait forever.',
    fix: (spell) =>
      `Set ${spell('num_workers')} or \`autoscale\`, or set ${spell('is_single_node')} with \`kind\` CLASSIC_PREVIEW.`,
    checkCluster({ cluster, declared, report }) {
      if (asList(declared.job_clusters).some((one) => one.new_cluster === cluster && isStrayCluster(declared, one)))
        return;
      if (
        cluster.num_workers ||
        cluster.autoscale ||
        cluster.policy_id ||
        isSingleNode(cluster) ||
        droppedKeys(cluster).length
      )
        return;
      report('the cluster has no workers, and is not a single-node cluster', { at: ['num_workers'] });
    },
  },
  {
    id: 'pool-overrides-setting',
    severity: 'warning',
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
    source: 'https://github.com/databricks/terraform-provider-databricks/pull/3641',
    summary: 'A job cluster has `autotermination_minutes`, which Databricks refuses.',
    fix: 'Remove it; a job cluster ends with its run.',
    checkCluster({ cluster: { autotermination_minutes: minutes }, report }) {
      if (typeof minutes === 'number' && minutes !== 0)
        report('job clusters do not support autotermination', { at: ['autotermination_minutes'] });
    },
  },
  {
    id: 'serverless-pipeline-clusters',
    severity: 'error',
    source: SOURCES.report('databricks/cli', 1688),
    summary: 'A serverless pipeline defines clusters.',
    fix: 'Remove `clusters`, or turn `serverless` off.',
    checkBundle({ bundle, report }) {
      for (const [key, { serverless, clusters }] of entriesOf(bundle.resources.pipelines)) {
        if (serverless === true && asList(clusters).length)
          report('a serverless pipeline cannot have `clusters`', { at: ['resources', 'pipelines', key, 'clusters'] });
      }
    },
  },
  {
    id: 'pipeline-cron-trigger',
    severity: 'warning',
    source: SOURCES.report('databricks/cli', 618),
    summary: "A pipeline's own cron trigger is deprecated, and is reported not to schedule anything.",
    fix: 'Run the pipeline from a job that has the schedule.',
    checkBundle({ bundle, report }) {
      for (const [key, { trigger }] of entriesOf(bundle.resources.pipelines)) {
        if (trigger?.cron)
          report("a pipeline's cron trigger is deprecated, and may never start it", {
            at: ['resources', 'pipelines', key, 'trigger'],
          });
      }
    },
  },
];

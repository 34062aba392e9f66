import { Compute, Defaults, ForEachTask, Group, Job, perTarget, Variable } from 'lakeflow-cdk';
import { folder, jobIn, notebook, rulesOf, run, sales, taskIn } from '../../support';
import { app } from '../../support/project';

const RUNTIME = '16.4.x-scala2.12';
const CLUSTER = {
  policyId: 'P',
  sparkVersion: RUNTIME,
  customTags: { team: 'a' },
  nodeTypeId: 'm6i.large',
  numWorkers: 2,
};
const DEFAULTS = {
  policy_id: 'P',
  spark_version: RUNTIME,
  custom_tags: { team: 'a' },
  node_type_id: 'm6i.large',
  num_workers: 2,
};

describe('defaults for clusters', () => {
  const ways = {
    'Compute.jobCluster': (spec) => sales({ runsOn: Compute.jobCluster('c', spec) }),
    jobClusters: (spec) => sales({ jobClusters: [{ jobClusterKey: 'c', newCluster: spec }] }),
    "a task's newCluster": (spec) => {
      const made = sales();
      Defaults.of(made.job).add({ task: { maxRetries: 1 } });
      notebook(made.job, 'a', { newCluster: spec });
      return made;
    },
    'a task in a loop': (spec) => {
      const made = sales();
      notebook(new ForEachTask(made.job, 'a', { inputs: ['x'] }), 'inner', { newCluster: spec });
      return made;
    },
  };

  describe.each(Object.entries(ways))('in %s', (_, make) => {
    const clusterWith = (spec, defaults = CLUSTER) => {
      const { bundle } = make(spec);
      if (defaults) Defaults.of(bundle).add({ cluster: defaults });
      const { job_clusters: shared, tasks } = jobIn(bundle, 'prod');
      return (shared?.[0] ?? tasks[0].for_each_task?.task ?? tasks[0]).new_cluster;
    };

    test('maps merge, its own value wins, and null clears', () => {
      expect(clusterWith({})).toEqual(DEFAULTS);
      expect(clusterWith({ customTags: { tier: 'b' }, numWorkers: 4, policyId: null })).toEqual({
        ...DEFAULTS,
        custom_tags: { team: 'a', tier: 'b' },
        num_workers: 4,
        policy_id: undefined,
      });
    });

    test('a default gives way to what contradicts it', () => {
      const own = clusterWith({ autoscale: { minWorkers: 1, maxWorkers: 2 }, instancePoolId: 'pool' });
      expect(own).toEqual({
        ...DEFAULTS,
        num_workers: undefined,
        node_type_id: undefined,
        autoscale: { min_workers: 1, max_workers: 2 },
        instance_pool_id: 'pool',
      });
    });

    test('the older settings for a single node give way to workers', () => {
      const sparkConf = { 'spark.databricks.cluster.profile': 'singleNode', 'spark.master': 'local[*]', a: 'b' };
      const single = { ...CLUSTER, numWorkers: 0, sparkConf, customTags: { team: 'a', ResourceClass: 'SingleNode' } };
      expect(clusterWith({ numWorkers: 2 }, single)).toEqual({ ...DEFAULTS, spark_conf: { a: 'b' } });
      expect(clusterWith({}, single).spark_conf).toEqual(sparkConf);
    });

    test('null is not written where there are no defaults', () => {
      const { bundle } = make({ ...CLUSTER, policyId: null, customTags: { a: null } });
      expect(bundle.render()['databricks.yml']).not.toContain('null');
    });
  });

  test('one Compute gets the defaults of each job that uses it, in each target', () => {
    const runsOn = Compute.jobCluster('c', CLUSTER);
    const { bundle } = sales({ runsOn });
    const group = new Group(bundle, 'g');
    notebook(new Job(group, 'other', { runsOn }), 'a');
    Defaults.of(group).add({ cluster: { customTags: { cost: perTarget({ dev: 'd', prod: 'p' }) } } });
    const tags = (target, key) => jobIn(bundle, target, key).job_clusters[0].new_cluster.custom_tags;
    expect([tags('prod', 'orders'), tags('prod', 'other')]).toEqual([{ team: 'a' }, { team: 'a', cost: 'p' }]);
    expect(tags('dev', 'other').cost).toBe('d');
  });

  test('a cluster that is a variable cannot take them, which is an error', () => {
    const { bundle, job } = sales();
    notebook(job, 'a', { newCluster: new Variable(bundle, 'cluster', { default: CLUSTER }) });
    expect(bundle.validate()).toEqual([]);
    Defaults.of(job).add({ cluster: { policyId: 'Q' } });
    expect(rulesOf(bundle.validate())).toEqual(['conflicting-fields']);
  });
});

describe('Defaults.plus', () => {
  const told = (own, ...defaults) => {
    const { bundle } = sales({ emailNotifications: { onFailure: own } });
    for (const onFailure of defaults) Defaults.of(bundle).add({ job: { emailNotifications: { onFailure } } });
    return jobIn(bundle, 'prod').email_notifications.on_failure;
  };
  const [a, b, c] = ['a@example.com', 'b@example.com', 'c@example.com'];

  test('adds to the default, through each layer that adds, and nothing twice', () => {
    expect(told(Defaults.plus([c, a]), [a], Defaults.plus([b]))).toEqual([a, b, c]);
    expect(told(Defaults.plus([c]), [a], [b])).toEqual([b, c]);
    expect(told(perTarget({ dev: [], prod: Defaults.plus([b]) }), [a])).toEqual([a, b]);
  });

  test('is a plain list where there is no default, and a plain list replaces', () => {
    expect([told(Defaults.plus([b])), told(Defaults.plus([b]), [a], null), told([b], [a])]).toEqual([[b], [b], [b]]);
  });

  test('works for libraries, for clusters and for what is declared', () => {
    const { bundle, job } = sales();
    const [script, pypi] = [(destination) => ({ workspace: { destination } }), (name) => ({ pypi: { package: name } })];
    Defaults.of(job).add({ task: { writes: ['c.s.log'] }, cluster: { ...CLUSTER, initScripts: [script('/a.sh')] } });
    const group = new Group(job, 'g');
    Defaults.of(group).add({ task: { libraries: [pypi('a')] } });
    notebook(group, 'x', {
      libraries: Defaults.plus([pypi('b')]),
      writes: Defaults.plus(['c.s.own']),
      newCluster: { initScripts: Defaults.plus([script('/b.sh')]) },
    });
    expect(taskIn(bundle, 'prod', 'x')).toMatchObject({
      libraries: [pypi('a'), pypi('b')],
      new_cluster: { init_scripts: [script('/a.sh'), script('/b.sh')] },
    });
    expect(bundle.render()['databricks.yml']).toMatch(/c\.s\.log\n.*c\.s\.own/);
  });

  test('is refused in an override, which would replace the list', () => {
    const { bundle, job } = sales();
    job.addOverride('email_notifications.on_failure', Defaults.plus([b]));
    expect(rulesOf(bundle.validate())).toEqual(['wrong-type']);
  });

  test('loses nothing, as explain tells it', async () => {
    const body = `cdk.Defaults.of(bundle).add({ job: { emailNotifications: { onFailure: ['${a}'] } } });
new cdk.Job(bundle, 'j', { emailNotifications: { onFailure: cdk.Defaults.plus(['${b}']) } });`;
    const { stdout } = await run(folder({ 'bundle.ts': app('b', body) }), [
      'explain',
      'resources.jobs.j.email_notifications.on_failure',
    ]);
    expect([stdout.match(/bundle\.ts:\d/g), stdout.includes('lost')]).toEqual([['bundle.ts:3', 'bundle.ts:4'], false]);
  });

  test('cannot add to a list that is a variable, which is an error', () => {
    const { bundle } = sales({ emailNotifications: { onFailure: Defaults.plus([b]) } });
    Defaults.of(bundle).add({
      job: { emailNotifications: { onFailure: new Variable(bundle, 'v', { default: [a] }) } },
    });
    expect(rulesOf(bundle.validate())).toEqual(['conflicting-fields']);
  });
});

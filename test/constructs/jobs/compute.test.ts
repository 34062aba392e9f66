import { Compute, Job, PipelineTask, perTarget, SparkJarTask } from 'lakeflow-cdk';
import { jobIn, notebook, sales, taskIn } from '../../support';

describe('compute', () => {
  const cluster = Compute.jobCluster('shared', { sparkVersion: '16.4.x-scala2.12', numWorkers: 2 });
  const serverless = Compute.serverless('env', { environmentVersion: '4', dependencies: ['base'] });

  test("the job's default reaches only tasks that need it, and explicit clusters come first", () => {
    const { bundle, job } = sales({
      runsOn: cluster,
      jobClusters: [{ jobClusterKey: 'own', newCluster: { numWorkers: 1 } }],
    });
    notebook(job, 'named', { jobClusterKey: 'own' });
    notebook(job, 'none', { runsOn: null });
    notebook(job, 'sql', { warehouseId: 'w' });
    notebook(job, 'there', { runsOn: Compute.existingCluster('id') });
    new PipelineTask(job, 'flow', { pipelineId: 'p' });
    const { tasks, job_clusters } = jobIn(bundle, 'prod');
    expect(tasks.map((task) => `${task.task_key} ${task.job_cluster_key ?? task.existing_cluster_id}`)).toEqual([
      'flow undefined',
      'load shared',
      'named own',
      'none undefined',
      'sql undefined',
      'there id',
    ]);
    expect(job_clusters.map((one) => one.job_cluster_key)).toEqual(['own', 'shared']);
  });

  test("libraries go to the environment on serverless, and do not leak into another job's", () => {
    const { bundle, job } = sales({ runsOn: perTarget({ dev: serverless, prod: cluster }) });
    const libraries = [{ pypi: { package: 'a==1' } }, { whl: 'dist/*.whl' }, { jar: '/Volumes/a/b/c/x.jar' }];
    new SparkJarTask(job, 'jar', { mainClassName: 'M', libraries });
    notebook(new Job(bundle, 'other', { runsOn: serverless }), 'a');
    expect(jobIn(bundle, 'dev').environments[0].spec).toMatchObject({
      dependencies: ['base', 'a==1', './dist/*.whl'],
      java_dependencies: ['/Volumes/a/b/c/x.jar'],
    });
    expect(jobIn(bundle, 'dev', 'other').environments[0].spec.dependencies).toEqual(['base']);
    expect([taskIn(bundle, 'dev', 'jar').libraries, taskIn(bundle, 'prod', 'jar').libraries.length]).toEqual([
      undefined,
      3,
    ]);
  });

  test('a library that an environment cannot hold is an error that says where libraries go', () => {
    const { bundle, job } = sales({ runsOn: serverless });
    notebook(job, 'r', { libraries: [{ cran: { package: 'x' } }] });
    expect(bundle.validate()).toMatchObject([
      { rule: 'libraries-on-serverless', hint: expect.stringContaining('use a cluster') },
    ]);
  });
});

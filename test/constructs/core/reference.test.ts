import { Job, Pipeline, PipelineTask, Ref, RunJobTask, Schema } from 'lakeflow-cdk';
import { notebook, sales, written } from '../../support';

describe('references', () => {
  test('name resources, their fields and the deployment', () => {
    const { bundle, job } = sales();
    const schema = new Schema(bundle, 'raw', { catalogName: 'main', name: 'raw', properties: { myKey: 'x' } });
    notebook(new Job(bundle, 'other'), 'a', {
      baseParameters: {
        a: `${schema.field('catalogName')}.${Ref.bundle.target}`,
        b: schema.field('properties').field('myKey'),
        c: job.jobId,
      },
    });
    new PipelineTask(job, 'p', { pipeline: new Pipeline(bundle, 'flow') });
    const { jobs } = written(bundle).resources;
    expect(jobs.other.tasks[0].notebook_task.base_parameters).toEqual({
      a: '${resources.schemas.raw.catalog_name}.${bundle.target}',
      b: '${resources.schemas.raw.properties.myKey}',
      c: '${resources.jobs.orders.id}',
    });
    expect(jobs.orders.tasks[1].pipeline_task).toEqual({ pipeline_id: '${resources.pipelines.flow.id}' });
  });

  test('to what a target lacks are an error in that target alone', () => {
    const { bundle, job } = sales();
    const other = new Job(bundle, 'other', { onlyIn: ['dev'] });
    new RunJobTask(job, 'run', { job: other, dependsOn: [notebook(job, 'setup', { onlyIn: ({ mode }) => !mode })] });
    notebook(other, 'a');
    expect(
      bundle
        .validate()
        .map(({ rule, targets }) => [rule, ...targets])
        .sort(),
    ).toEqual([
      ['unknown-dependency', 'dev'],
      ['unknown-reference', 'prod'],
    ]);
  });

  test.each([1234567890123456789n, '1234567890123456789'])('the id %s stays exact', (jobId) => {
    const { bundle, job } = sales();
    new RunJobTask(job, 'run', { jobId });
    expect(bundle.render()['databricks.yml']).toContain('job_id: 1234567890123456789\n');
  });

  test('a number too large to be exact is refused', () => {
    const { bundle, job } = sales();
    new RunJobTask(job, 'run', { jobId: 2 ** 60 });
    expect(bundle.validate()).toMatchObject([{ rule: 'wrong-type', hint: expect.stringContaining('bigint') }]);
  });
});

import { Compute, ConditionTask, ForEachTask, GenAiComputeTask, Job, perTarget, RawTask, RunValue } from 'lakeflow-cdk';
import { notebook, rulesOf, sales, taskIn } from '../../support';

describe('tasks', () => {
  test('depend on tasks and on branches, once each', () => {
    const { bundle, job, load } = sales();
    const check = new ConditionTask(job, 'check', {
      left: load.value('n'),
      op: 'GREATER_THAN',
      right: '0',
      dependsOn: [load],
    });
    notebook(job, 'next', { dependsOn: [check.whenFalse, load] }).addDependency(
      load,
      perTarget({ dev: undefined, prod: notebook(job, 'extra') }),
    );
    expect(taskIn(bundle, 'prod', 'next').depends_on).toEqual([
      { task_key: 'check', outcome: 'false' },
      { task_key: 'load' },
      { task_key: 'extra' },
    ]);
    expect(bundle.validate()).toEqual([]);
  });

  test('cannot depend on a task of another job, even with the same key', () => {
    const { bundle, job } = sales();
    notebook(job, 'b', { dependsOn: [notebook(new Job(bundle, 'other'), 'load')] });
    expect(bundle.validate()).toMatchObject([
      { rule: 'unknown-dependency', message: expect.stringContaining('another job') },
    ]);
  });

  test('the two fields named compute stay apart, and a raw task takes common props', () => {
    const { bundle, job, load } = sales({ runsOn: Compute.jobCluster('c', { numWorkers: 1 }) });
    new GenAiComputeTask(job, 'gpu', {
      dlRuntimeImage: 'i',
      gpuCompute: { numGpus: 1 },
      compute: { hardwareAccelerator: 'GPU_1xA10' },
    });
    new RawTask(job, 'raw', { definition: { spark_submit_task: { parameters: ['a'] } }, dependsOn: [load] });
    expect(taskIn(bundle, 'prod', 'gpu')).toMatchObject({
      gen_ai_compute_task: { compute: { num_gpus: 1 } },
      compute: { hardware_accelerator: 'GPU_1xA10' },
    });
    expect(taskIn(bundle, 'prod', 'raw')).toEqual({
      task_key: 'raw',
      spark_submit_task: { parameters: ['a'] },
      depends_on: [{ task_key: 'load' }],
      job_cluster_key: 'c',
    });
  });

  test('run values get backticks where a name needs them, and all are known to the rules', () => {
    const { bundle, job } = sales({ parameters: [{ name: 'a.b', default: '' }] });
    const first = notebook(job, 'my-task');
    expect([
      job.parameter('a.b'),
      first.value('n'),
      RunValue.tableVersion('a.b.c'),
      RunValue.startTime.shift(-1, 'day').isoDate,
    ]).toEqual([
      '{{job.parameters.`a.b`}}',
      '{{tasks.`my-task`.values.n}}',
      '{{job.trigger.table_update.`a.b.c`.version}}',
      '{{(job.start_time - 1.day).iso_date}}',
    ]);
    const leaves = (value) =>
      typeof value === 'string' ? [value] : typeof value === 'object' ? Object.values(value).flatMap(leaves) : [];
    const all = [
      ...leaves(RunValue),
      ...leaves(first.run),
      RunValue.tableCommitTime(),
      RunValue.inputField('k'),
      job.parameter('a.b'),
    ];
    notebook(new ForEachTask(job, 'each', { inputs: [1], dependsOn: [first] }), 'all', {
      baseParameters: { all: all.join() },
    });
    expect(all.length).toBeGreaterThan(50);
    expect(new Set(rulesOf(bundle.validate()))).toEqual(new Set(['run-value-trigger']));
  });
});

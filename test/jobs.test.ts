import {
  Bundle,
  Compute,
  ConditionTask,
  ContinuousTrigger,
  Duration,
  FileArrivalTrigger,
  ForEachTask,
  GenAiComputeTask,
  Job,
  PipelineTask,
  perTarget,
  RawTask,
  RawTrigger,
  RunValue,
  Schedule,
  SparkJarTask,
  TableUpdateTrigger,
  Target,
  Variable,
} from 'lakeflow-cdk';
import { jobIn, notebook, rulesOf, sales, taskIn, written } from './support';

const DAILY = { cron: '0 0 6 * * ?', timezone: 'UTC' };
const SQL = { sqlQueryId: 'q', warehouseId: 'w' };
const CRON = { quartz_cron_expression: '0 0 6 * * ?', timezone_id: 'UTC' };

describe('triggers', () => {
  test.each([
    [
      (job) => new Schedule(job, 't', { ...DAILY, sqlCondition: SQL }),
      { schedule: CRON, sql_condition: { sql_query_id: 'q', warehouse_id: 'w' } },
      { schedule: { ...CRON, sql_condition: { sql_query_id: 'q', warehouse_id: 'w' } } },
    ],
    [(job) => new ContinuousTrigger(job, 't'), { continuous: {} }, { continuous: {} }],
    [
      (job) => new FileArrivalTrigger(job, 't', { url: '/Volumes/a/b/c', minTimeBetweenTriggers: Duration.minutes(2) }),
      { file_arrival: { url: '/Volumes/a/b/c/', min_time_between_triggers_seconds: 120 } },
    ],
    [
      (job) => new TableUpdateTrigger(job, 't', { tableNames: ['a.b.c'] }),
      { table_update: { table_names: ['a.b.c'], condition: 'ALL_UPDATED' } },
    ],
    [
      (job) => new RawTrigger(job, 't', { kind: 'job_completion', definition: { if_status: 'DONE' } }),
      { job_completion: { if_status: 'DONE' } },
    ],
  ])(
    'kind %# is an array entry with the preview, and the single form without',
    (add, entry, single = { trigger: entry }) => {
      const { bundle, job } = sales();
      add(job);
      const { targets, bundle: settings } = written(bundle);
      expect(targets.dev.resources.jobs.orders).toEqual({ triggers: [{ pause_status: 'PAUSED', ...entry }] });
      expect(targets.prod.resources.jobs.orders).toEqual(single);
      expect(settings.databricks_cli_version).toBe('>= 1.15.0');
    },
  );

  test("triggerForm 'single' opts out, and then no version floor is written", () => {
    const { bundle, job } = sales({ triggerForm: 'single' });
    new Schedule(job, 't', DAILY);
    expect(written(bundle)).toMatchObject({ resources: { jobs: { orders: { schedule: CRON } } } });
    expect(written(bundle).bundle).toEqual({ name: 'sales' });
  });

  describe.each([[[]], [['multiple-triggers']]])('with the previews %j, pausing', (previews) => {
    test.each([
      [{}, undefined, 'UNPAUSED'],
      [{ mode: 'development' }, undefined, 'PAUSED'],
      [{ mode: 'development' }, false, 'UNPAUSED'],
      [{ presets: { triggerPauseStatus: 'PAUSED' } }, undefined, 'PAUSED'],
      [{}, true, 'PAUSED'],
      [{}, 'variable', 'PAUSED'],
    ])('in %j with paused %s is %s', (props, paused, status) => {
      const bundle = new Bundle('b');
      new Target(bundle, 't', { ...props, previews });
      const job = new Job(bundle, 'orders');
      notebook(job, 'a');
      new Schedule(job, 't', {
        ...DAILY,
        paused: paused === 'variable' ? new Variable(bundle, 'p', { default: 'PAUSED' }) : paused,
      });
      const { schedule, triggers } = jobIn(bundle, 't');
      expect((schedule ?? triggers[0]).pause_status).toBe(status);
      expect(bundle.validate()).toEqual([]);
    });
  });

  test('paused: false for all targets warns in development, and asked for there it does not', () => {
    const found = [false, perTarget({ dev: false, prod: undefined })].map((paused) => {
      const { bundle, job } = sales();
      new Schedule(job, 't', { ...DAILY, paused });
      return bundle.validate();
    });
    expect(found).toMatchObject([
      [{ rule: 'trigger-live-in-development', targets: ['dev'], path: 'sales/orders/t' }],
      [],
    ]);
  });

  test("several in any target write the queue and concurrency everywhere, but leave the job's and a preset's own", () => {
    const { bundle, job } = sales({ queue: perTarget({ prod: { enabled: false } }, { otherwise: undefined }) });
    new Target(bundle, 'qa', { presets: { jobsMaxConcurrentRuns: 3 } });
    new Schedule(job, 'a', DAILY);
    new Schedule(job, 'b', { ...DAILY, onlyIn: ['dev'] });
    const settings = ['dev', 'prod', 'qa']
      .map((name) => jobIn(bundle, name))
      .map((one) => [one.max_concurrent_runs, one.queue.enabled]);
    expect(settings).toEqual([
      [1, true],
      [1, false],
      [3, true],
    ]);
  });

  test('two tables need a condition, and file events lift the table limit', () => {
    const tableNames = Array.from({ length: 11 }, (_, index) => `a.b.t${index}`);
    const bundle = new Bundle('b');
    for (const [name, fileEvents] of Object.entries({ on: true, off: false, unknown: undefined }))
      new Target(bundle, name, { fileEvents });
    const job = new Job(bundle, 'j');
    notebook(job, 'a');
    new TableUpdateTrigger(job, 't', { tableNames });
    expect(
      bundle
        .validate()
        .map(({ rule, severity, targets }) => `${severity} ${rule} ${targets}`)
        .sort(),
    ).toEqual([
      'error too-many-tables off',
      'warning table-condition-missing on,off,unknown',
      'warning too-many-tables unknown',
    ]);
  });
});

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

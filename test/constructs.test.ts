import { Construct } from 'constructs';
import * as library from 'lakeflow-cdk';
import {
  Bundle,
  Duration,
  Group,
  Job,
  Pipeline,
  PipelineTask,
  perTarget,
  RawResource,
  Ref,
  RunJobTask,
  Schema,
  Target,
  ValidationError,
  Variable,
} from 'lakeflow-cdk';
import { pascalCase, resourceClassName } from '../src/schema/names';
import { isTaskKind, objectType } from '../src/schema/types';
import { folder, jobIn, NOTEBOOK, notebook, rulesOf, sales, taskIn, written } from './support';

describe('keys', () => {
  class Feed extends Construct {
    constructor(scope, id) {
      super(scope, id);
      notebook(new Construct(new Job(this, 'load'), 'step'), 'one');
    }
  }

  test('are the ids below the bundle or job, without groups, and name the job', () => {
    const bundle = new Bundle('b');
    new Feed(bundle, 'eu');
    new Feed(new Group(bundle, 'team'), 'us');
    notebook(new Job(bundle, 'x', { key: 'legacy' }), 'a', { key: 'old' });
    expect(written(bundle).resources.jobs).toMatchObject({
      eu_load: { name: 'eu_load', tasks: [{ task_key: 'step_one' }] },
      us_load: { name: 'us_load' },
      legacy: { tasks: [{ task_key: 'old' }] },
    });
  });

  test('that collide name both places', () => {
    const { bundle, job } = sales();
    new Feed(bundle, 'eu');
    notebook(new Job(bundle, 'eu_load'), 'a');
    notebook(job, 'again', { key: 'load' });
    const found = bundle.validate();
    expect(rulesOf(found)).toEqual(['duplicate-key', 'duplicate-key']);
    expect(found[0]).toMatchObject({
      path: 'sales/eu_load',
      message: expect.stringMatching(/sales\/eu\/load \(test\/constructs.test.ts:\d+\)/),
    });
    expect(found[1]).toMatchObject({
      path: 'sales/orders/again',
      message: expect.stringContaining('sales/orders/load'),
    });
  });

  test('may be shared by jobs that are never in one target', () => {
    const bundle = sales().bundle;
    for (const name of ['dev', 'prod']) notebook(new Job(bundle, `x-${name}`, { key: 'x', onlyIn: [name] }), name);
    expect(jobIn(bundle, 'prod', 'x').tasks).toMatchObject([{ task_key: 'prod' }]);
    expect(bundle.validate()).toEqual([]);
  });
});

describe('misuse throws at once', () => {
  const { bundle, job } = sales();
  test.each([
    ['must be a Job', () => notebook(bundle, 'a')],
    ['must be a Bundle', () => new Job(undefined, 'a')],
    ["the id 'load' is used twice in sales/orders", () => notebook(job, 'load')],
    ["set key: 'constructor'", () => new Job(bundle, 'constructor')],
    ['use .map(', () => `${perTarget({ dev: 1 })}`],
    ['zero or more', () => Duration.minutes(-1)],
    ["did you mean 'prod'", () => bundle.resolve('prd')],
    ['inside the bundle', () => bundle.addFile('../x.py', '')],
  ])('%s', (message, action) => expect(action).toThrow(message));
});

describe('props', () => {
  test('every task type that is not deprecated and every resource type has a class', () => {
    const kinds = [...objectType('Task').fields.values()].filter(
      ({ name, deprecated }) => isTaskKind(name) && !deprecated,
    );
    const names = [
      ...kinds.map(({ name }) => pascalCase(name)),
      ...[...objectType('Resources').fields.keys()].map(resourceClassName),
    ];
    expect(names.length).toBeGreaterThan(50);
    expect(Object.keys(library)).toEqual(expect.arrayContaining(names));
  });

  test('are renamed at any depth, except the keys of free maps', () => {
    const newCluster = { numWorkers: 1, sparkConf: { 'spark.myKey': 'x' }, awsAttributes: { firstOnDemand: 1 } };
    const { bundle, job } = sales({ tags: { costCenter: 'x' }, timeout: Duration.hours(1) });
    notebook(job, 'b', { newCluster, minRetryInterval: Duration.seconds(2), baseParameters: { myKey: 'x' } });
    expect(jobIn(bundle, 'prod')).toMatchObject({ tags: { costCenter: 'x' }, timeout_seconds: 3600 });
    expect(taskIn(bundle, 'prod', 'b')).toMatchObject({
      new_cluster: { spark_conf: { 'spark.myKey': 'x' }, aws_attributes: { first_on_demand: 1 } },
      min_retry_interval_millis: 2000,
      notebook_task: { base_parameters: { myKey: 'x' } },
    });
  });

  test.each([
    [{ maxConcurrentRuns: 'three' }, 'wrong-type', "`maxConcurrentRuns` must be a whole number, but is 'three'"],
    [{ timeout: 60 }, 'wrong-type', 'must be a Duration'],
    [{ timeout: Duration.millis(1500) }, 'wrong-type', 'whole seconds'],
    [{ tags: ['a'] }, 'wrong-type', 'must be a mapping'],
    [{ tags: new Map() }, 'wrong-type', 'cannot be a Map'],
    [{ name: () => 'x' }, 'wrong-type', 'is a function'],
    [{ maxConcurrentRuns: Number.NaN }, 'wrong-type', 'not an exact number'],
    [{ performanceTarget: 'standard' }, 'invalid-value', "cannot be 'standard'"],
    [{ parameters: [{ default: 'a' }] }, 'missing-field', '`name` is required'],
    [{ queue: { enabeld: true } }, 'unknown-prop', "'enabeld' is not a prop of QueueSettings"],
    [{ schedule: {} }, 'unknown-prop', "'schedule' is not a prop of Job"],
    [{ runsOn: 'cluster' }, 'wrong-type', 'must be a Compute'],
    [{ onlyIn: ['prd'] }, 'unknown-target', "names 'prd'"],
  ])('from plain JavaScript, %j gives one %s', (props, rule, message) => {
    expect(sales(props).bundle.validate()).toMatchObject([
      { rule, severity: 'error', message: expect.stringContaining(message) },
    ]);
  });

  test("a target's sections are combined with the bundle's", () => {
    const bundle = new Bundle('b', {
      sync: { exclude: ['a'] },
      artifacts: { wheel: { type: 'whl', build: 'uv build' } },
      runAs: { userName: 'u' },
      uuid: 'x',
    });
    new Target(bundle, 'dev', {
      clusterId: 'c',
      sync: { exclude: ['b'] },
      bundle: { deployment: { failOnActiveRuns: true } },
    });
    new Target(bundle, 'prod', { runAs: { servicePrincipalName: 's' } });
    const { targets, ...base } = written(bundle);
    expect(base).toEqual({
      bundle: { name: 'b', uuid: 'x' },
      artifacts: { wheel: { type: 'whl', build: 'uv build' } },
    });
    expect(targets).toEqual({
      dev: {
        cluster_id: 'c',
        sync: { exclude: ['a', 'b'] },
        run_as: { user_name: 'u' },
        bundle: { name: 'b', deployment: { fail_on_active_runs: true } },
      },
      prod: { sync: { exclude: ['a'] }, run_as: { service_principal_name: 's' } },
    });
  });
});

describe('perTarget', () => {
  test('takes a fallback, a function, nesting and map', () => {
    const size = perTarget({ dev: 1 }, { otherwise: perTarget(({ name }) => name.length) });
    const { bundle } = sales({
      description: size.map((count) => `size ${count}`),
      name: perTarget({ dev: undefined, prod: 'Orders' }),
    });
    expect(jobIn(bundle, 'prod')).toMatchObject({ description: 'size 4', name: 'Orders' });
    expect(jobIn(bundle, 'dev')).toMatchObject({
      description: 'size 1',
      name: '[dev ${workspace.current_user.short_name}] orders',
    });
  });
});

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

describe('variables', () => {
  test('take a value or a lookup in each target, and fit a Duration', () => {
    const { bundle, job } = sales();
    const id = new Variable(bundle, 'cluster', {
      default: 'abc',
      lookup: perTarget({ dev: { cluster: 'Shared' }, prod: undefined }),
      description: 'd',
    });
    notebook(job, 'b', {
      existingClusterId: id,
      timeout: Duration.seconds(new Variable(bundle, 'limit', { default: 90 })),
    });
    const { variables, targets } = written(bundle);
    expect(variables).toEqual({ cluster: { description: 'd' }, limit: { default: 90 } });
    expect([targets.dev.variables, targets.prod.variables]).toEqual([
      { cluster: { lookup: { cluster: 'Shared' } } },
      { cluster: { default: 'abc' } },
    ]);
    expect(taskIn(bundle, 'dev', 'b')).toMatchObject({ existing_cluster_id: '${var.cluster}', timeout_seconds: 90 });
    expect(
      bundle.resolve('dev', { variables: { cluster: 'x' } }).resources.jobs.orders.tasks[0].existing_cluster_id,
    ).toBe('x');
  });

  test('a complex value is converted by where it is used, and so are references to its fields', () => {
    const { bundle, job } = sales();
    const scale = new Variable(bundle, 'scale', { default: { minWorkers: 1, maxWorkers: 2 } });
    const all = new Variable(bundle, 'all', {
      default: { bigOne: { sparkVersion: '16', autoscale: scale, customTags: { myKey: 'x' } }, plainKey: 'y' },
    });
    const big = all.field('bigOne');
    notebook(job, 'b', {
      newCluster: big,
      description: `${big.field('sparkVersion')} ${big.field('customTags').field('myKey')} ${all.field('plainKey')}`,
    });
    expect(written(bundle).variables).toEqual({
      scale: { type: 'complex', default: { min_workers: 1, max_workers: 2 } },
      all: {
        type: 'complex',
        default: {
          bigOne: { spark_version: '16', autoscale: '${var.scale}', custom_tags: { myKey: 'x' } },
          plainKey: 'y',
        },
      },
    });
    expect(taskIn(bundle, 'prod', 'b').description).toBe('16 x y');
  });
});

describe('escape hatches', () => {
  test('overrides set and delete by path, for each target, and are validated', () => {
    const { bundle, job, load } = sales({ description: 'x', tags: { 'a.b': '1', c: '2' } });
    job.addDeletionOverride('description');
    job.addDeletionOverride('tags.a\\.b');
    job.addOverride(['tasks', 'load', 'max_retries'], perTarget({ dev: undefined, prod: 2 }));
    load.addOverride('newer_field.some_key', true);
    bundle.addOverride('targets.prod.workspace.host', 'https://p');
    const { resources, targets } = written(bundle);
    expect(resources.jobs.orders).toEqual({
      name: 'orders',
      tags: { c: '2' },
      tasks: [
        { task_key: 'load', notebook_task: { notebook_path: '/Workspace/load' }, newer_field: { some_key: true } },
      ],
    });
    expect(targets.prod).toEqual({
      workspace: { host: 'https://p' },
      resources: { jobs: { orders: { tasks: [{ task_key: 'load', max_retries: 2 }] } } },
    });
    expect(bundle.validate()).toMatchObject([
      {
        rule: 'unknown-field',
        severity: 'warning',
        path: 'sales/orders/load',
        location: { file: 'test/constructs.test.ts' },
      },
    ]);
  });

  test('a raw resource is written as given, and rules see it', () => {
    const bundle = new Bundle('b');
    new RawResource(bundle, 'r', {
      type: 'jobs',
      definition: { max_concurrent_runs: 2000, tasks: [{ task_key: 'a', notebook_task: { notebook_path: '/a' } }] },
    });
    expect(rulesOf(bundle.validate())).toEqual(['out-of-range']);
  });

  test('included files are read, so that references resolve and their mistakes are found', () => {
    const legacy = (timeout) => ({
      'r/n.py': NOTEBOOK,
      'r/j.yml': {
        resources: {
          jobs: {
            legacy: { timeout_seconds: timeout, tasks: [{ task_key: 'a', notebook_task: { notebook_path: 'n.py' } }] },
          },
        },
      },
    });
    const [right, wrong] = [1, -1].map((timeout) => {
      const { bundle, job } = sales({}, { include: ['r/*.yml'], outdir: folder(legacy(timeout)) });
      new RunJobTask(job, 'run', { jobId: Ref.to('resources.jobs.legacy.id') });
      return bundle;
    });
    expect(Object.keys(written(right).resources.jobs)).toEqual(['orders']);
    expect(wrong.validate()).toMatchObject([
      { rule: 'out-of-range', location: { file: expect.stringMatching(/r\/j\.yml$/), line: 4 } },
    ]);
  });
});

describe('the hooks for patterns', () => {
  test('adjust sees the finished job in each target, and changes no other', () => {
    const { bundle, job } = sales();
    job.adjust(({ target, job: definition }) => {
      if (target.name === 'prod') for (const task of definition.tasks) task.description = Ref.bundle.name;
    });
    notebook(job, 'later');
    expect([taskIn(bundle, 'dev', 'later').description, taskIn(bundle, 'prod', 'later').description]).toEqual([
      undefined,
      'sales',
    ]);
  });

  test('an added file is marked below its notebook header, and counts as existing', () => {
    const { bundle, job } = sales();
    bundle.addFile('gen/n.py', `${NOTEBOOK}print(1)\n`);
    notebook(job, 'b', { notebookPath: './gen/n.py' });
    expect(bundle.render()['gen/n.py']).toMatch(
      /^# Databricks notebook source\n# Generated by lakeflow-cdk .*\nprint\(1\)\n$/,
    );
  });
});

test('render throws every finding at once, without our stack', () => {
  const { bundle } = sales({ maxConcurrentRuns: -1, tag: {} });
  expect(() => bundle.render()).toThrow(ValidationError);
  expect(() => bundle.render()).toThrow(
    expect.objectContaining({ diagnostics: bundle.validate(), stack: expect.not.stringContaining('src/') }),
  );
  expect(bundle.validate()).toHaveLength(2);
});

test('an absolute path into the bundle is reported, since the CLI would look for it in the workspace', () => {
  const outdir = folder({ 'n.py': NOTEBOOK });
  const { bundle, job } = sales({}, { outdir });
  notebook(job, 'b', { notebookPath: `${outdir}/n.py` });
  expect(bundle.validate()).toMatchObject([{ rule: 'absolute-local-path', hint: "write './n.py'" }]);
});

import * as library from 'lakeflow-cdk';
import { Bundle, Duration, Target } from 'lakeflow-cdk';
import { pascalCase, resourceClassName } from '../../../src/schema/names';
import { isTaskKind, objectType } from '../../../src/schema/types';
import { jobIn, notebook, sales, taskIn, written } from '../../support';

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

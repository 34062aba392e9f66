import { dependency, ENV, job, loop, nb, overlay, pipeline, SPEC, task, tasks } from './builders';

const cluster = (fields) => tasks(nb('a', { new_cluster: { ...SPEC, ...fields } }));
const pypi = (...specs) => ({ libraries: specs.map((spec) => ({ pypi: { package: spec } })) });

export const COMPUTE_CASES = {
  'unknown-job-cluster': [
    [
      'error',
      "did you mean 'main'",
      ...['mian', 'main'].map((key) =>
        job({
          tasks: [loop({ task: nb('in', { job_cluster_key: key }) })],
          job_clusters: [{ job_cluster_key: 'main', new_cluster: SPEC }],
        }),
      ),
      'job_cluster_key: mian',
    ],
  ],
  'unknown-environment': [
    [
      'error',
      "'x'",
      ...['x', 'e'].map((key) => job({ tasks: [nb('a', { environment_key: key })], environments: [ENV] })),
      'environment_key: x',
    ],
  ],
  'compute-missing': [
    [
      'error',
      'dbt_task',
      task({ dbt_task: { commands: ['dbt run'] } }),
      task({ dbt_task: { commands: ['dbt run'] }, existing_cluster_id: 'c' }),
      '- task_key: a',
    ],
  ],
  'compute-conflict': [
    [
      'error',
      'more than one',
      ...[{}, { environment_key: '' }].map((more) =>
        overlay(
          { tasks: [nb('a', { environment_key: 'e' })], environments: [ENV] },
          { tasks: [{ task_key: 'a', existing_cluster_id: 'c', ...more }] },
        ),
      ),
      'environment_key: e',
    ],
  ],
  'environment-version': [
    [
      'error',
      'no `environment_version`',
      ...[{}, ENV.spec].map((spec) => job({ environments: [{ ...ENV, spec }] })),
      'spec: {}',
    ],
    [
      'error',
      'no `environment_version`',
      ...[{}, { client: '1' }].map((spec) => job({ environments: [{ ...ENV, spec }] })),
      'spec: {}',
    ],
  ],
  'libraries-on-serverless': [
    [
      'error',
      'dependencies',
      tasks(nb('a', pypi('x'))),
      tasks(nb('a', { ...pypi('x'), existing_cluster_id: 'c' })),
      'libraries:',
    ],
  ],
  'library-version-conflict': [
    ['warning', '1.0 and 2.0', dependency('a==1.0', 'a==2.0'), dependency('a==1.0'), '- a==2.0'],
    ['warning', '1.0 and 2.0', dependency('a_b==1.0', 'A-b==2.0'), dependency('a==1.0', 'b==2.0'), '- A-b==2.0'],
  ],
  'runtime-too-old': [
    [
      'error',
      '12.2',
      ...['12.2', '13.3'].map((version) =>
        tasks(
          nb('a', {
            new_cluster: { ...SPEC, spark_version: `${version}.x-scala2.12` },
            libraries: [{ whl: './dist/*.whl' }],
          }),
        ),
      ),
      '- whl: ./dist/*.whl',
    ],
  ],
  'task-command': [
    [
      'error',
      'start with dbt',
      ...['run', 'dbt run'].map((command) => task({ dbt_task: { commands: [command] }, existing_cluster_id: 'c' })),
      '- run',
    ],
    [
      'error',
      'new cluster',
      task({ spark_submit_task: {}, existing_cluster_id: 'c' }),
      task({ spark_submit_task: {}, new_cluster: SPEC }),
      '- task_key: a',
    ],
  ],
  'cluster-size-conflict': [
    [
      'warning',
      'both',
      ...[2, undefined].map((num_workers) => cluster({ num_workers, autoscale: { min_workers: 1, max_workers: 2 } })),
      'autoscale:',
    ],
    [
      'error',
      'above',
      ...[3, 2].map((min_workers) => cluster({ num_workers: undefined, autoscale: { min_workers, max_workers: 2 } })),
      'min_workers: 3',
    ],
  ],
  'cluster-without-workers': [
    [
      'warning',
      'no workers',
      cluster({ num_workers: 0 }),
      cluster({ num_workers: 0, is_single_node: true, kind: 'CLASSIC_PREVIEW' }),
      'num_workers: 0',
    ],
  ],
  'pool-overrides-setting': [
    [
      'warning',
      'node_type_id',
      cluster({ instance_pool_id: 'p' }),
      cluster({ instance_pool_id: 'p', node_type_id: undefined }),
      'node_type_id: m6i.large',
    ],
  ],
  'job-cluster-autotermination': [
    [
      'error',
      'autotermination',
      cluster({ autotermination_minutes: 10 }),
      cluster({ autotermination_minutes: 0 }),
      'autotermination_minutes: 10',
    ],
  ],
  'serverless-pipeline-clusters': [
    [
      'error',
      'clusters',
      ...[true, false].map((serverless) => pipeline({ serverless, clusters: [{ num_workers: 1 }] })),
      'clusters:',
    ],
  ],
  'pipeline-cron-trigger': [
    [
      'warning',
      'deprecated',
      pipeline({ trigger: { cron: { quartz_cron_schedule: '0 0 6 * * ?' } } }),
      pipeline({ trigger: { manual: {} } }),
      'trigger:',
    ],
  ],
};

import { dependency, ENV, GIT, job, loop, nb, overlay, pipeline, SPEC, task, tasks } from './builders';

const cluster = (fields) => tasks(nb('a', { new_cluster: { ...SPEC, ...fields } }));
const pypi = (...specs) => ({ libraries: specs.map((spec) => ({ pypi: { package: spec } })) });
const ENVIRONMENTS = { spark_version: '19.x-scala2.13', dependency_mode: 'DEPENDENCY_MODE_ENVIRONMENTS' };
const OLD = { ...SPEC, spark_version: '12.2.x-scala2.12' };
const inEnvironment = (fields, environment = { environment_key: 'e' }) =>
  task(
    { spark_python_task: { python_file: '/Workspace/a.py' }, new_cluster: { ...SPEC, ...fields }, ...environment },
    { environments: [ENV] },
  );
const project = (fields) =>
  job({ environments: [{ ...ENV, spec: { project_environment: '/Workspace/pyproject.toml', ...fields } }] });
const variables = (...specs) =>
  job({ environment_variables: specs.map((spec) => ({ environment_variables_key: 'v', spec })) });
const onShared = (spec, fields = {}) => ({
  tasks: [nb('a', { job_cluster_key: 'c', ...fields })],
  job_clusters: [{ job_cluster_key: 'c', new_cluster: spec }],
});
const ai = (path, key = 'a') => ({
  task_key: key,
  ai_runtime_task: {
    experiment: 'e',
    code_source_path: path,
    deployments: [
      { command_path: '/Workspace/run.sh', compute: { accelerator_type: 'GPU_1xA10', accelerator_count: 1 } },
    ],
  },
});
const withCode = (fields, more = {}, files = {}) => ({
  'databricks.yml': job({ tasks: [ai('./code')], ...fields }, more),
  'code/train.py': '',
  'code/old.tar.gz': '',
  ...files,
});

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
    [
      'error',
      'not defined',
      ...[null, [{ job_cluster_key: 'c', new_cluster: SPEC }]].map((job_clusters) =>
        job({ tasks: [nb('a', { job_cluster_key: 'c' })], job_clusters }),
      ),
      'job_cluster_key: c',
    ],
  ],
  'unknown-environment': [
    [
      'error',
      "'x'",
      ...['x', 'e'].map((key) => job({ tasks: [nb('a', { environment_key: key })], environments: [ENV] })),
      'environment_key: x',
    ],
    [
      'error',
      'environment_variables',
      ...['x', 'v'].map((key) =>
        job({
          tasks: [nb('a', { environment_variables_key: key })],
          environment_variables: [{ environment_variables_key: 'v' }],
        }),
      ),
      'environment_variables_key: x',
    ],
  ],
  'compute-missing': [
    [
      'error',
      'dbt_task',
      task({ dbt_task: { project_directory: '/Workspace/d', commands: ['dbt run'] } }),
      task({ dbt_task: { project_directory: '/Workspace/d', commands: ['dbt run'] }, existing_cluster_id: 'c' }),
      '- task_key: a',
    ],
    ['warning', 'Environments mode', inEnvironment(ENVIRONMENTS, {}), inEnvironment(ENVIRONMENTS), '- task_key: a'],
  ],
  'compute-conflict': [
    [
      'error',
      'more than one',
      tasks(nb('a', { existing_cluster_id: 'c', new_cluster: SPEC })),
      tasks(nb('a', { new_cluster: SPEC })),
      'new_cluster:',
    ],
    ['error', 'runtime 16.4', inEnvironment({}), inEnvironment(ENVIRONMENTS), 'tasks: > environment_key: e'],
    [
      'error',
      'CLUSTER_LIBRARIES',
      ...['CLUSTER_LIBRARIES', 'AUTO'].map((mode) =>
        inEnvironment({ ...ENVIRONMENTS, dependency_mode: `DEPENDENCY_MODE_${mode}` }),
      ),
      'tasks: > environment_key: e',
    ],
  ],
  'environment-needs-mode': [
    [
      'warning',
      'Environments mode',
      inEnvironment({ policy_id: 'p' }),
      inEnvironment({ policy_id: 'p', ...ENVIRONMENTS }),
      'tasks: > environment_key: e',
    ],
    [
      'warning',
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
    ['error', 'together with `environment_version`', project(ENV.spec), project({}), 'environment_version: "4"'],
    ['error', 'together with `dependencies`', project({ dependencies: ['a'] }), project({ dependencies: [] }), '- a'],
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
    [
      'error',
      '12.2',
      ...[OLD, SPEC].map((spec) =>
        job(
          {
            tasks: [
              nb('a', { existing_cluster_id: '${resources.clusters.c.id}', libraries: [{ whl: '/Workspace/a.whl' }] }),
            ],
          },
          { resources: { clusters: { c: spec } } },
        ),
      ),
      '- whl: /Workspace/a.whl',
    ],
    [
      'error',
      'local library',
      ...['./a.jar', '/Volumes/c/s/v/a.jar'].map((jar) =>
        tasks(nb('a', { new_cluster: { ...OLD, spark_version: '12.x-snapshot' }, libraries: [{ jar }] })),
      ),
      '- jar: ./a.jar',
    ],
    [
      'error',
      'local library',
      ...['./a.whl', 'pandas'].map((one) =>
        job({
          tasks: [nb('a', { new_cluster: OLD })],
          environments: [{ ...ENV, spec: { ...ENV.spec, dependencies: [one] } }],
        }),
      ),
      '- task_key: a',
    ],
    [
      'error',
      'same key',
      ...[OLD, { ...SPEC }].map((spec) =>
        job(onShared(SPEC, { libraries: [{ whl: './a.whl' }] }), { resources: { jobs: { k: onShared(spec) } } }),
      ),
      'j: > job_cluster_key: c',
    ],
  ],
  'task-command': [
    [
      'error',
      'start with dbt',
      ...['run', 'dbt run'].map((command) =>
        task({ dbt_task: { project_directory: '/Workspace/d', commands: [command] }, existing_cluster_id: 'c' }),
      ),
      '- run',
    ],
  ],
  'spark-submit-settings': [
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
  ],
  'autoscale-reversed': [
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
    [
      'warning',
      'even if it scales',
      ...[0, undefined].map((num_workers) => cluster({ num_workers, autoscale: { min_workers: 1, max_workers: 2 } })),
      'num_workers: 0',
    ],
    [
      'warning',
      'no workers',
      ...[0, undefined].map((num_workers) => pipeline({ clusters: [{ label: 'default', num_workers }] })),
      'num_workers: 0',
    ],
    [
      'warning',
      'no workers',
      ...[0, 1].map((num_workers) => job({}, { resources: { clusters: { c: { ...SPEC, num_workers } } } })),
      'num_workers: 0',
    ],
    [
      'warning',
      'set up here',
      ...[0, 1].map((num_workers) =>
        overlay(onShared({ ...SPEC, num_workers }), {
          job_clusters: [{ job_cluster_key: 'c', new_cluster: { num_workers: 2 } }],
        }),
      ),
      'num_workers: 0',
    ],
  ],
  'pool-overrides-setting': [
    [
      'warning',
      'node_type_id',
      cluster({ instance_pool_id: 'p' }),
      cluster({ instance_pool_id: 'p', node_type_id: undefined }),
      'node_type_id: m6id.large',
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
  'job-cluster-without-spec': [
    [
      'warning',
      'no `new_cluster`',
      ...[{}, { new_cluster: SPEC }].map((more) => job({ job_clusters: [{ job_cluster_key: 'c', ...more }] })),
      '- job_cluster_key: c',
    ],
    [
      'warning',
      'no `new_cluster`',
      ...[{}, { serverless_compute_id: 's' }].map((more) => job({ job_clusters: [{ job_cluster_key: 'c', ...more }] })),
      '- job_cluster_key: c',
    ],
  ],
  'invalid-environment-variables': [
    ['error', "'A-B'", variables({ variables: { 'A-B': 'x' } }), variables({ variables: { A_B: 'x' } }), 'A-B: x'],
  ],
  'environment-variables-limit': [
    [
      'warning',
      '6 files',
      ...[6, 5].map((count) => variables({ files: Array(count).fill('/Workspace/a.env') })),
      'files:',
    ],
  ],
  'duplicate-environment-variables': [
    [
      'warning',
      'must be unique',
      ...['v', 'w'].map((key) =>
        job({
          environment_variables: [
            { environment_variables_key: 'v', spec: { variables: { A: 'x' } } },
            { spec: { variables: { B: 'y' } }, environment_variables_key: key },
          ],
        }),
      ),
      '- spec:',
    ],
  ],
  'ai-code-not-uploaded': [
    [
      'error',
      'for-each',
      ...['./code', '/Workspace/code'].map((path) => tasks(loop({ task: ai(path, 'in') }))),
      'code_source_path: ./code',
    ],
    ['error', 'outside', tasks(ai('../code')), tasks(ai('./code.tgz')), 'code_source_path: ../code'],
    ['error', 'git source', withCode({ git_source: GIT }), withCode({}), 'code_source_path: ./code'],
    ...['*.gz', './*.gz', '*.gz/'].map((pattern) => [
      'error',
      `'${pattern}'`,
      ...[pattern, 'code/*.gz'].map((line) => withCode({}, { sync: { exclude: [line] } })),
      'code_source_path: ./code',
    ]),
    ['error', '.air_snapshots', withCode({}, {}, { '.air_snapshots/a': '' }), withCode({}), 'code_source_path: ./code'],
  ],
};

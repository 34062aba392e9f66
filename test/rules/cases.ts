import { NOTEBOOK } from '../support';

const UUID = '11111111-2222-4333-8444-555555555555';
export const nb = (key, more = {}) => ({
  task_key: key,
  notebook_task: { notebook_path: `/Workspace/${key}` },
  ...more,
});
const after = (key, outcome?) => ({ depends_on: [{ task_key: key, outcome }] });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const root = (more = {}) => ({ ...more, bundle: { name: 'b', databricks_cli_version: '>= 1.15.0', ...more.bundle } });
export const job = (fields = {}, more = {}) =>
  root({
    ...more,
    resources: { ...more.resources, jobs: { j: { tasks: [nb('a')], ...fields }, ...more.resources?.jobs } },
  });
const tasks = (...list) => job({ tasks: list });
const task = (fields, jobFields = {}) => job({ tasks: [{ task_key: 'a', ...fields }], ...jobFields });
const overlay = (fields, changed, target = {}) =>
  job(fields, { targets: { t: { ...target, resources: { jobs: { j: changed } } } } });
const cron = (text, zone = 'UTC', more = {}) => ({ quartz_cron_expression: text, timezone_id: zone, ...more });
const schedule = (...args) => job({ schedule: cron(...args) });
const DAILY = cron('0 0 6 * * ?');
const FILES = { file_arrival: { url: '/Volumes/c/s/v/' } };
const url = (text) => job({ trigger: { file_arrival: { url: text } } });
const tables = (names, more = { condition: 'ANY_UPDATED' }) => ({
  trigger: { table_update: { table_names: names, ...more } },
});
const SPEC = { spark_version: '16.4.x-scala2.12', node_type_id: 'm6i.large', num_workers: 1 };
const cluster = (fields) => tasks(nb('a', { new_cluster: { ...SPEC, ...fields } }));
const ENV = { environment_key: 'e', spec: { environment_version: '4' } };
const uses = (text, key = 'a', more = {}) => ({
  task_key: key,
  notebook_task: { notebook_path: '/n', base_parameters: { p: text } },
  ...more,
});
const value = (text, fields = {}, more = {}) => job({ tasks: [uses(text)], ...fields }, more);
const IF = { task_key: 'if', condition_task: { left: '1', op: 'EQUAL_TO', right: '1' } };
const loop = (fields = {}, more = {}) => ({
  task_key: 'loop',
  for_each_task: { inputs: '[1]', task: nb('in'), ...fields },
  ...more,
});
const runs = (key, more = {}) => ({
  tasks: [{ task_key: 'run', run_job_task: { job_id: `\${resources.jobs.${key}.id}`, ...more } }],
});
const jobs = (entries) => root({ resources: { jobs: entries } });
const chain = (length) =>
  jobs(Object.fromEntries(many(length + 1, (i) => [`j${i}`, i < length ? runs(`j${i + 1}`) : { tasks: [nb('a')] }])));
const pipeline = (fields, more = {}) =>
  root({
    ...more,
    resources: { pipelines: { p: { name: 'p', libraries: [{ notebook: { path: '/n' } }], ...fields } } },
  });
const target = (fields, more = {}) => job({}, { ...more, targets: { t: fields } });
const DEV = { mode: 'development' };
const PROD = { mode: 'production', workspace: { root_path: '/Workspace/p' } };
const HEALTH = { metric: 'RUN_DURATION_SECONDS', op: 'GREATER_THAN', value: 60 };
const local = (path, files, more = {}) => ({
  'databricks.yml': job({ tasks: [{ task_key: 'a', notebook_task: { notebook_path: path } }] }, more),
  ...files,
});
const script = (text) => ({
  'databricks.yml': task({ environment_key: 'e', spark_python_task: { python_file: 's.py' } }, { environments: [ENV] }),
  's.py': text,
});
const dependency = (...texts) => job({ environments: [{ ...ENV, spec: { ...ENV.spec, dependencies: texts } }] });
const wheel = (fields) =>
  task({ existing_cluster_id: 'c', python_wheel_task: { package_name: 'p', entry_point: 'e', ...fields } });
const GIT = { git_url: 'https://example.com/r', git_provider: 'gitHub', git_branch: 'main' };
const yaml = (jobText, rest = '') =>
  `bundle: {name: b}\n${rest}\nresources:\n  jobs:\n    j:\n      tasks: [{task_key: a, notebook_task: {notebook_path: /a}}]\n      ${jobText}\n`;
const pypi = (...specs) => ({ libraries: specs.map((spec) => ({ pypi: { package: spec } })) });
const fileJobs = (count) =>
  jobs(Object.fromEntries(many(count, (i) => [`j${i}`, { tasks: [nb('a')], trigger: FILES }])));
const ALERTED = { email_notifications: { on_failure: ['a@example.com'] }, timeout_seconds: 60 };
const DEBOUNCED = { file_arrival: { ...FILES.file_arrival, wait_after_last_change_seconds: 60 } };

const CHECK = {
  task_key: 'check',
  notebook_task: {
    notebook_path: '${workspace.file_path}/lakeflow_cdk/c',
    source: 'WORKSPACE',
    base_parameters: { freshness_column: 'at', freshness_table_1: 'a.b.c' },
  },
};
const checked = (fields, more = {}, task = {}) =>
  job({ tasks: [{ ...CHECK, email_notifications: ALERTED.email_notifications, ...task }], ...fields }, more);

const checking = (name, value) => {
  const base_parameters = { ...CHECK.notebook_task.base_parameters, [`freshness_${name}`]: value };
  return checked({ schedule: DAILY }, {}, { notebook_task: { ...CHECK.notebook_task, base_parameters } });
};

/** For each rule: `[severity, text of the message or hint, what trips it, a near miss]`. */
export const CASES = {
  'trigger-forms-mixed': [
    [
      'error',
      '`schedule` and `triggers`',
      overlay({ schedule: DAILY }, { triggers: [FILES] }),
      overlay({}, { triggers: [FILES] }),
    ],
    ['error', '`trigger` and `continuous`', job({ trigger: FILES, continuous: {} }), job({ continuous: {} })],
  ],
  'trigger-kind': [
    [
      'error',
      'more than one kind',
      overlay({ trigger: FILES }, { trigger: { periodic: { interval: 1, unit: 'DAYS' } } }),
      job({ trigger: FILES }),
    ],
    [
      'error',
      'no kind',
      job({ triggers: [{ pause_status: 'PAUSED' }] }),
      job({ triggers: [{ ...FILES, pause_status: 'PAUSED' }] }),
    ],
  ],
  'triggers-in-production': [
    ['warning', 'Beta', overlay({}, { triggers: [FILES] }, PROD), overlay({}, { trigger: FILES }, PROD)],
  ],
  'cli-version-too-old': [undefined, '>= 1.13.0', '< 2.0.0', '1.*'].map((range, i) => [
    'warning',
    'before 1.15.0',
    ...[range, ['> 1.15.0', '1.16.*', '>= 1.15.0, < 2.0.0', '> 1.14.*'][i]].map((one) =>
      job({ triggers: [FILES] }, { bundle: { databricks_cli_version: one } }),
    ),
  ]),
  'trigger-not-paused': [
    [
      'warning',
      'is live',
      overlay({}, { triggers: [FILES] }, DEV),
      overlay({}, { triggers: [{ ...FILES, pause_status: 'UNPAUSED' }] }, DEV),
    ],
  ],
  'trigger-live-in-development': [
    [
      'warning',
      'all targets',
      overlay({ schedule: { ...DAILY, pause_status: 'UNPAUSED' } }, {}, DEV),
      overlay({ schedule: DAILY }, { schedule: { pause_status: 'UNPAUSED' } }, DEV),
    ],
    [
      'warning',
      'all targets',
      ...[{}, { p: 'UNPAUSED' }].map((variables) =>
        job(
          { schedule: { ...DAILY, pause_status: '${var.p}' } },
          { variables: { p: { default: 'UNPAUSED' } }, targets: { t: { ...DEV, variables } } },
        ),
      ),
    ],
  ],
  'trigger-queue-off': [
    [
      'warning',
      'skipped',
      job({ triggers: [FILES, { schedule: DAILY }], queue: { enabled: false } }),
      job({ triggers: [FILES], queue: { enabled: false } }),
    ],
  ],
  'event-trigger-concurrency': [
    ['warning', 'is 3', job({ trigger: FILES, max_concurrent_runs: 3 }), overlay({ trigger: FILES }, {}, DEV)],
  ],
  'backup-schedule-paused': [
    [
      'warning',
      'paused',
      ...['PAUSED', 'UNPAUSED'].map((status) =>
        job(
          { trigger: FILES },
          {
            targets: { t: PROD },
            resources: { jobs: { backup: { ...runs('j'), schedule: { ...DAILY, pause_status: status } } } },
          },
        ),
      ),
    ],
  ],
  'continuous-conflict': [
    ['error', 'only trigger', job({ triggers: [{ continuous: {} }, FILES] }), job({ triggers: [{ continuous: {} }] })],
    [
      'error',
      'depend',
      job({ continuous: {}, tasks: [nb('a'), nb('b', after('a'))] }),
      job({ continuous: {}, tasks: [nb('a'), nb('b')] }),
    ],
    [
      'warning',
      'max_retries',
      ...[2, 0].map((max_retries) => job({ continuous: {}, tasks: [nb('a', { max_retries })] })),
    ],
  ],
  'trigger-timer-too-short': [
    [
      'error',
      'is 59',
      ...[59, 60].map((seconds) => job(tables(['a.b.c'], { wait_after_last_change_seconds: seconds }))),
    ],
  ],
  'invalid-file-url': [
    ['error', 'names a file', url('/Volumes/c/s/v/a.csv'), url('/Volumes/c/s/v/a.csv/')],
    ['error', "'/Volumes/c/s/v/'", url('/Volumes/c/s/v/*.csv'), url('s3://bucket/in/')],
    ['error', 'slash', url('/Volumes/c/s/v/in'), url('/Volumes/c/s/v/in/')],
    ['error', 'neither', url('/mnt/in/'), url('abfss://c@a.dfs.core.windows.net/in/')],
    ['error', 'reach a volume', url('/Volumes/c/s/'), url('/Volumes/c/s/v/')],
  ],
  'invalid-table-name': [
    ['error', 'three parts', job(tables(['raw.orders'])), job(tables(['main.`a.b`.orders']))],
    ['error', 'empty', job(tables([])), job(tables(['a.b.c']))],
  ],
  'too-many-tables': [
    [26, 'error'],
    [11, 'warning'],
  ].map(([count, severity]) => [
    severity,
    `${count} tables`,
    ...[count, 10].map((n) => job(tables(many(n, (i) => `a.b.t${i}`)))),
  ]),
  'table-condition-missing': [
    ['warning', 'ANY_UPDATED', job(tables(['a.b.c', 'a.b.d'], {})), job(tables(['a.b.c'], {}))],
  ],
  'table-not-created-yet': [
    [
      'warning',
      'first deploy',
      ...['a.b.c', 'a.x.c'].map((name) =>
        job(tables([name]), { resources: { schemas: { s: { catalog_name: 'a', name: 'b' } } } }),
      ),
    ],
  ],
  'invalid-model-trigger': [
    [
      'error',
      'aliases',
      ...['MODEL_CREATED', 'MODEL_ALIAS_SET'].map((condition) =>
        job({ trigger: { model: { condition, securable_name: 'a.b', aliases: ['x'] } } }),
      ),
    ],
  ],
  'freshness-check-without-schedule': [
    ['error', 'has none', checked({ trigger: FILES }), checked({ schedule: DAILY }, { targets: { t: DEV } })],
  ],
  'freshness-check-unheard': [
    ['warning', 'nobody', ...[{}, DEV].map((t) => job({ tasks: [CHECK], schedule: DAILY }, { targets: { t } }))],
  ],
  'freshness-check-input': [
    ['no table', 'table_1', undefined, 'b.c'],
    ['catalog.schema.table', 'table_1', 'orders', '`a-1`.b.`c.d`'],
    ['catalog.schema.table', 'table_1', 'a.b.c.d', '{{job.name}}'],
    ['pattern', 'table_1', 'a.b.`*`', 'a.b.c'],
    ['needs no backticks', 'table_1', '``a-1``.b.c', '`a``1`.b.c'],
    ['expression', 'column', '`to_timestamp(at)`', '`at (UTC)`'],
    ['is 0', 'max_age_seconds', '0', '1'],
  ].map(([text, name, wrong, right]) => ['warning', text, checking(name, wrong), checking(name, right)]),
  'freshness-check-runtime': [
    [
      'warning',
      'Runtime 15.1',
      ...['15.1', '15.4'].map((version) =>
        checked({ schedule: DAILY }, {}, { new_cluster: { ...SPEC, spark_version: `${version}.x-scala2.12` } }),
      ),
    ],
  ],
  'freshness-check-not-found': [
    [
      'error',
      'sync.paths',
      ...['..', '.'].map((path) => checked({ schedule: DAILY, git_source: GIT }, { sync: { paths: [path] } })),
    ],
  ],
  'invalid-cron': [
    ['error', "write '0 0 6 ? * MON-FRI'", schedule('0 6 * * 1-5'), schedule('0 0 6 ? * MON-FRI')],
    ['error', 'write MON-FRI', schedule('0 0 6 ? * MONDAY-FRIDAY'), schedule('0 0 6 ? * MONDAY')],
  ],
  'cron-never-fires': [['warning', 'never', schedule('0 0 6 30 2 ?'), schedule('0 0 6 29 2 ?')]],
  'cron-too-frequent': [['warning', '10 seconds', schedule('*/5 * * * * ?'), schedule('0 */5 * * * ?')]],
  'invalid-timezone': [
    ['error', "'UTC'", schedule('0 0 6 * * ?', 'utc'), schedule('0 0 6 * * ?', 'GMT+02:00')],
    ['error', "'Europe/Berlin'", schedule('0 0 6 * * ?', 'CEST'), schedule('0 0 6 * * ?', 'CET')],
    ['error', "'Europe/Warsaw'", schedule('0 0 6 * * ?', 'Europe/Warsow'), schedule('0 0 6 * * ?', 'Asia/Kolkata')],
    ['warning', "'Europe/London'", schedule('0 0 6 * * ?', 'BST'), schedule('0 0 6 * * ?', 'Europe/Kyiv')],
  ],
  'daylight-saving': [
    [
      'warning',
      'does not exist on 2027-03-28',
      schedule('0 30 2 * * ?', 'Europe/Warsaw'),
      schedule('0 30 2 ? * MON', 'Europe/Warsaw'),
    ],
    [
      'warning',
      'twice on 2027-11-07',
      schedule('0 30 1 * * ?', 'America/New_York'),
      schedule('0 30 * * * ?', 'America/New_York'),
    ],
  ],
  'periodic-interval': [
    [0, 'error'],
    [73, 'warning'],
  ].map(([interval, severity]) => [
    severity,
    `${interval}`,
    ...[interval, 72].map((n) => job({ trigger: { periodic: { interval: n, unit: 'HOURS' } } })),
  ]),
  'job-without-tasks': [
    ['warning', 'no tasks', tasks(), job()],
    [
      'error',
      'job_clusters',
      ...[[], [nb('a')]].map((list) =>
        job({ tasks: list, job_clusters: [{ job_cluster_key: 'c', new_cluster: SPEC }] }),
      ),
    ],
  ],
  'task-type': [
    [
      'error',
      'nothing to run',
      ...[undefined, { query_id: 'q' }].map((query) => task({ sql_task: { warehouse_id: 'w', query } })),
    ],
    ['error', 'does not say', task({}), job()],
    [
      'error',
      'more than one',
      overlay({}, { tasks: [{ task_key: 'a', pipeline_task: { pipeline_id: 'p' } }] }),
      overlay({}, { tasks: [nb('a')] }),
    ],
  ],
  'invalid-task-key': [
    ['error', "'a_b'", tasks(nb('a b')), tasks(nb('a-b'))],
    ['warning', '101', tasks(nb('a'.repeat(101))), tasks(nb('a'.repeat(100)))],
  ],
  'unknown-dependency': [
    [
      'error',
      "did you mean 'load'",
      tasks(nb('load'), nb('b', after('lod'))),
      tasks(nb('load'), nb('b', after('load'))),
    ],
    ['error', "'loop'", tasks(loop(), nb('b', after('in'))), tasks(loop(), nb('b', after('loop')))],
  ],
  'dependency-cycle': [
    [
      'error',
      'a -> c -> b -> a',
      tasks(nb('a', after('c')), nb('b', after('a')), nb('c', after('b'))),
      tasks(nb('a'), nb('b', after('a')), nb('c', after('a'))),
    ],
    ['error', 'a -> a', tasks(nb('a', after('a'))), job()],
  ],
  'duplicate-dependency': [
    [
      'warning',
      'twice',
      ...[after('a'), {}].map((added) =>
        overlay({ tasks: [nb('a'), nb('b', after('a'))] }, { tasks: [{ task_key: 'b', ...added }] }),
      ),
    ],
  ],
  'dependency-outcome': [
    ['error', 'not a condition', tasks(nb('a'), nb('b', after('a', 'true'))), tasks(IF, nb('b', after('if', true)))],
    ['error', "'yes'", tasks(IF, nb('b', after('if', 'yes'))), tasks(IF, nb('b', after('if', 'false')))],
    ['warning', 'without an outcome', tasks(IF, nb('b', after('if'))), tasks(IF)],
  ],
  'condition-task-settings': [
    [
      'warning',
      'compares numbers',
      ...['many', '{{job.repair_count}}'].map((left) =>
        task({ condition_task: { left, op: 'LESS_THAN', right: '1' } }),
      ),
    ],
    ['warning', 'max_retries', tasks({ ...IF, max_retries: 1 }), tasks({ ...IF, email_notifications: {} })],
  ],
  'for-each-nested': [
    ['error', 'inside another', tasks(loop({ task: { ...loop(), task_key: 'inner' } })), tasks(loop())],
  ],
  'for-each-inputs': [
    ['error', 'not a JSON list', tasks(loop({ inputs: 'a,b' })), tasks(loop({ inputs: '["{{job.id}}"]' }))],
    ['error', '5001', ...[4997, 4996].map((n) => tasks(loop({ inputs: `["${'a'.repeat(n)}"]` })))],
  ],
  'for-each-settings': [
    ['error', 'retried', tasks(loop({}, { max_retries: 1 })), tasks(loop({ task: nb('in', { max_retries: 1 }) }))],
    ['warning', 'does nothing', tasks(loop({}, { retry_on_timeout: true })), tasks(loop({}, { max_retries: 0 }))],
  ],
  'run-job-depth': [['warning', 'j0 -> j1 -> j2 -> j3 -> j4', chain(4), chain(3)]],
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
    ],
  ],
  'unknown-environment': [
    [
      'error',
      "'x'",
      ...['x', 'e'].map((key) => job({ tasks: [nb('a', { environment_key: key })], environments: [ENV] })),
    ],
  ],
  'compute-missing': [
    [
      'error',
      'dbt_task',
      task({ dbt_task: { commands: ['dbt run'] } }),
      task({ dbt_task: { commands: ['dbt run'] }, existing_cluster_id: 'c' }),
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
    ],
  ],
  'environment-version': [
    [
      'error',
      'no `environment_version`',
      ...[{}, { client: '1' }].map((spec) => job({ environments: [{ ...ENV, spec }] })),
    ],
  ],
  'libraries-on-serverless': [
    ['error', 'dependencies', tasks(nb('a', pypi('x'))), tasks(nb('a', { ...pypi('x'), existing_cluster_id: 'c' }))],
  ],
  'library-version-conflict': [
    ['warning', '1.0 and 2.0', dependency('a_b==1.0', 'A-b==2.0'), dependency('a==1.0', 'b==2.0')],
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
    ],
  ],
  'task-command': [
    [
      'error',
      'start with dbt',
      ...['run', 'dbt run'].map((command) => task({ dbt_task: { commands: [command] }, existing_cluster_id: 'c' })),
    ],
    [
      'error',
      'new cluster',
      task({ spark_submit_task: {}, existing_cluster_id: 'c' }),
      task({ spark_submit_task: {}, new_cluster: SPEC }),
    ],
  ],
  'cluster-size-conflict': [
    [
      'warning',
      'both',
      ...[2, undefined].map((num_workers) => cluster({ num_workers, autoscale: { min_workers: 1, max_workers: 2 } })),
    ],
    [
      'error',
      'above',
      ...[3, 2].map((min_workers) => cluster({ num_workers: undefined, autoscale: { min_workers, max_workers: 2 } })),
    ],
  ],
  'cluster-without-workers': [
    [
      'warning',
      'no workers',
      cluster({ num_workers: 0 }),
      cluster({ num_workers: 0, is_single_node: true, kind: 'CLASSIC_PREVIEW' }),
    ],
  ],
  'pool-overrides-setting': [
    [
      'warning',
      'node_type_id',
      cluster({ instance_pool_id: 'p' }),
      cluster({ instance_pool_id: 'p', node_type_id: undefined }),
    ],
  ],
  'job-cluster-autotermination': [
    ['error', 'autotermination', cluster({ autotermination_minutes: 10 }), cluster({ autotermination_minutes: 0 })],
  ],
  'serverless-pipeline-clusters': [
    [
      'error',
      'clusters',
      ...[true, false].map((serverless) => pipeline({ serverless, clusters: [{ num_workers: 1 }] })),
    ],
  ],
  'pipeline-cron-trigger': [
    [
      'warning',
      'deprecated',
      pipeline({ trigger: { cron: { quartz_cron_schedule: '0 0 6 * * ?' } } }),
      pipeline({ trigger: { manual: {} } }),
    ],
  ],
  'invalid-parameter-name': [
    ['error', "'a_b'", ...['a b', 'a.b-c'].map((name) => job({ parameters: [{ name, default: '' }] }))],
  ],
  'parameters-too-large': [
    [
      'error',
      '10000',
      ...[3, 2].map((count) => job({ parameters: many(count, (i) => ({ name: `p${i}`, default: 'x'.repeat(4000) })) })),
    ],
  ],
  'parameter-shadowed': [
    [
      'warning',
      'wins',
      ...['mine', '{{job.parameters.p}}'].map((text) => value(text, { parameters: [{ name: 'p', default: 'x' }] })),
    ],
  ],
  'named-parameter-dashes': [
    ['warning', "'----size'", wheel({ named_parameters: { '--size': 'l' } }), wheel({ parameters: ['--size', 'l'] })],
  ],
  'run-job-parameters': [{ notebook_params: { region: 'x' } }, { job_parameters: { regoin: 'x' } }].map((wrong) => [
    'warning',
    "'b'",
    ...[wrong, { job_parameters: { region: 'x' } }].map((more) =>
      jobs({ a: runs('b', more), b: { tasks: [nb('a')], parameters: [{ name: 'region', default: '' }] } }),
    ),
  ]),
  'run-value-unknown-member': [
    ['error', "did you mean 'run_id'", value('{{job.runid}}'), value('{{ job.run_id }}')],
    ['error', 'iso_date', value('{{job.start_time}}'), value('{{(job.start_time - 1.day).iso_date}}')],
    ['error', 'top-level', ...['{{input.a.b}}', '{{input.a}}'].map((text) => tasks(loop({ task: uses(text, 'in') })))],
  ],
  'run-value-left-as-text': [
    ['warning', '{{job.id}}', value('{{jbo.id}}'), value('{{secrets/scope/key}}')],
    ['warning', 'brace', value('{{job.id}'), value('{"a":{"b":"{{job.id}}"}}')],
    ['warning', 'brace', value('{job.id}}'), value('{{ var("x") }}')],
    ['warning', 'for-each', value('{{input}}'), job({ description: '{{input}}' })],
    [
      'warning',
      'backticks',
      ...['a-b', '`a-b`'].map((name) =>
        value(`{{job.parameters.${name}}}`, { parameters: [{ name: 'a-b', default: '' }] }),
      ),
    ],
  ],
  'run-value-deprecated': [['warning', '{{task.run_id}}', value('{{run_id}}'), value('{{task.run_id}}')]],
  'run-value-parameter': [
    [
      'error',
      "did you mean 'region'",
      ...['regon', '[region]'].map((name) =>
        value(`{{job.parameters.${name}}}`, { parameters: [{ name: 'region', default: '' }] }),
      ),
    ],
    [
      'error',
      'default of another',
      ...['{{job.parameters.a}}', '{{job.id}}'].map((text) =>
        job({
          parameters: [
            { name: 'a', default: '' },
            { name: 'b', default: text },
          ],
        }),
      ),
    ],
  ],
  'run-value-task': [
    ['error', 'does not have', value('{{tasks.x.values.v}}'), value('{{tasks.a.run_id}}')],
    [
      'error',
      'not upstream',
      ...[{}, after('b')].map((more) => tasks(nb('a'), nb('b', after('a')), uses('{{tasks.a.values.v}}', 'c', more))),
    ],
    [
      'error',
      'loop around',
      ...['loop', 'a'].map((key) =>
        tasks(nb('a'), loop({ task: uses(`{{tasks.${key}.values.v}}`, 'in') }, after('a'))),
      ),
    ],
    [
      'error',
      'has none',
      ...[nb('a'), { task_key: 'a', sql_task: { warehouse_id: 'w', query: { query_id: 'q' } } }].map((first) =>
        tasks(first, uses('{{tasks.a.output.rows}}', 'b', after('a'))),
      ),
    ],
  ],
  'run-value-trigger': [
    [
      'error',
      'lacks',
      ...[{ schedule: DAILY }, { trigger: FILES }].map((fields) =>
        value('{{job.trigger.file_arrival.location}}', fields),
      ),
    ],
    [
      'warning',
      'unspecified',
      ...[[FILES, FILES], [FILES]].map((triggers) => value('{{job.trigger.file_arrival.location}}', { triggers })),
    ],
    [
      'warning',
      'does not watch',
      ...['a.b.x', 'a.b.c'].map((name) => value(`{{job.trigger.table_update.\`${name}\`.version}}`, tables(['a.b.c']))),
    ],
  ],
  'too-many-webhooks': [
    [
      'error',
      '4 destinations',
      ...[4, 3].map((count) => job({ webhook_notifications: { on_start: many(count, () => ({ id: UUID })) } })),
    ],
  ],
  'invalid-recipient': [
    [
      'warning',
      'one e-mail',
      ...[['a@example.com, b@example.com'], ['a@example.com']].map((on_failure) =>
        job({ email_notifications: { on_failure } }),
      ),
    ],
    [
      'warning',
      'lookup',
      ...['slack-alerts', UUID].map((id) => tasks(nb('a', { webhook_notifications: { on_failure: [{ id }] } }))),
    ],
  ],
  'notification-without-health-rule': [
    [
      'warning',
      'RUN_DURATION_SECONDS',
      ...[undefined, { rules: [HEALTH] }].map((health) =>
        job({ health, email_notifications: { on_duration_warning_threshold_exceeded: ['a@example.com'] } }),
      ),
    ],
  ],
  'health-without-rules': [
    ['warning', 'no rules', tasks(nb('a', { health: {} })), tasks(nb('a', { health: { rules: [HEALTH] } }))],
  ],
  'duplicate-health-rule': [
    [
      'error',
      'two health rules',
      ...[HEALTH, { ...HEALTH, metric: 'STREAMING_BACKLOG_FILES' }].map((rule) =>
        overlay({ health: { rules: [HEALTH] } }, { health: { rules: [rule] } }),
      ),
    ],
  ],
  'invalid-run-as': [
    [
      'error',
      "'account users'",
      job({ run_as: { group_name: 'account users' } }),
      job({ run_as: { group_name: 'etl' } }),
    ],
    ['error', 'on each job', job({}, { run_as: { group_name: 'etl' } }), job({}, { run_as: { user_name: 'a' } })],
    [
      'error',
      'more than one',
      overlay({ run_as: { user_name: 'a' } }, { run_as: { service_principal_name: 'b' } }),
      target({ run_as: { service_principal_name: 'b' } }, { run_as: { user_name: 'a' } }),
    ],
  ],
  'run-as-cannot-read-files': [
    [
      'warning',
      "'etl'",
      ...[undefined, PROD.workspace].map((workspace) => ({
        'n.py': NOTEBOOK,
        'databricks.yml': job(
          { run_as: { group_name: 'etl' }, tasks: [{ task_key: 'a', notebook_task: { notebook_path: 'n.py' } }] },
          { workspace },
        ),
      })),
    ],
  ],
  'invalid-permission': [
    [
      'error',
      'whole bundle',
      ...['CAN_MANAGE_RUN', 'CAN_RUN'].map((level) => job({}, { permissions: [{ level, group_name: 'g' }] })),
    ],
    [
      'error',
      'nobody',
      ...[undefined, 'g'].map((group_name) => job({ permissions: [{ level: 'CAN_VIEW', group_name }] })),
    ],
  ],
  'job-owner': [
    [
      'error',
      'exactly one owner',
      ...['b', 'a'].map((second) =>
        job({ permissions: ['a', second].map((user_name) => ({ level: 'IS_OWNER', user_name })) }),
      ),
    ],
  ],
  'too-many-tasks': [
    [
      'error',
      '1001',
      ...[1001, 1000].map((count) => job({ tasks: many(count, (i) => nb(`t${i}`, i ? after(`t${i - 1}`) : {})) })),
    ],
  ],
  'too-many-job-clusters': [
    [
      'error',
      '101',
      ...[101, 100].map((count) =>
        job({ job_clusters: many(count, (i) => ({ job_cluster_key: `c${i}`, new_cluster: { ...SPEC } })) }),
      ),
    ],
  ],
  'too-many-environments': [
    [
      'error',
      '11',
      ...[11, 10].map((count) => job({ environments: many(count, (i) => ({ ...ENV, environment_key: `e${i}` })) })),
    ],
  ],
  'too-many-tags': [
    [
      'error',
      '26',
      ...[DEV, {}].map((mode) => overlay({ tags: Object.fromEntries(many(25, (i) => [`t${i}`, 'x'])) }, {}, mode)),
    ],
  ],
  'too-many-triggers': [['error', '6', ...[6, 5].map((count) => job({ triggers: many(count, () => FILES) }))]],
  'text-too-long': [['error', '4,098 bytes', job({ name: 'é'.repeat(2049) }), job({ name: 'é'.repeat(2048) })]],
  'out-of-range': [
    ['error', '1 to 100', tasks(loop({ concurrency: 101 })), tasks(loop({ concurrency: 100 }))],
    ['error', '-1 or more', tasks(nb('a', { max_retries: -2 })), tasks(nb('a', { max_retries: -1 }))],
  ],
  'every-run-skipped': [
    ['warning', 'skipped', job({ max_concurrent_runs: 0 }), overlay({ max_concurrent_runs: 0 }, {}, DEV)],
  ],
  'invalid-tag': [
    ['https://1.gcp.databricks.com', { a: 'x y' }, 'GCP'],
    ['https://adb-1.azuredatabricks.net', { 'a/b': 'x' }, 'Azure'],
  ].map(([host, tags, cloud]) => ['error', cloud, job({ tags }, { workspace: { host } }), job({ tags })]),
  'workspace-limit': [['warning', '51 jobs', fileJobs(51), fileJobs(50)]],
  'missing-file': [
    [
      'error',
      "did you mean 'load.py'",
      local('./load', { 'load.py': NOTEBOOK }),
      local('./load.py', { 'load.py': NOTEBOOK }),
    ],
    [
      'error',
      './r/n.py',
      ...['n.py', '../n.py'].map((path) => ({
        'databricks.yml': root({ include: ['r/*.yml'] }),
        'r/j.yml': { resources: local(path, {})['databricks.yml'].resources },
        'n.py': NOTEBOOK,
      })),
    ],
  ],
  'wrong-file-kind': [
    [
      'error',
      'first line',
      local('n.py', { 'n.py': 'print(1)\n' }),
      local('n.py', { 'n.py': NOTEBOOK.replace('\n', '\r\n') }),
    ],
    ['error', 'byte-order mark', local('n.py', { 'n.py': `\ufeff${NOTEBOOK}` }), local('n.ipynb', { 'n.ipynb': '{}' })],
    ['error', 'is a notebook', script(NOTEBOOK), script('print(1)\n')],
  ],
  'path-outside-bundle': [
    [
      'error',
      'outside',
      ...[undefined, { paths: ['..'] }].map((sync) => local('../outside.py', { '../outside.py': NOTEBOOK }, { sync })),
    ],
  ],
  'dependency-read-as-path': [
    [
      'warning',
      'local file',
      dependency('pandas>=1, <3'),
      dependency(
        'pandas[excel]>=1,<3',
        '--index-url https://example.com',
        './dist/*.whl',
        'x @ https://example.com/x.whl',
      ),
    ],
  ],
  'git-source-path': [
    [
      'error',
      'must not begin',
      job({ git_source: GIT }),
      task({ notebook_task: { notebook_path: 'in/repo' } }, { git_source: GIT }),
    ],
    [
      'error',
      'not translated',
      ...['./n.py', '${workspace.file_path}/n'].map((path) =>
        task({ notebook_task: { notebook_path: path, source: 'WORKSPACE' } }, { git_source: GIT }),
      ),
    ],
  ],
  'unknown-reference': [
    [
      'error',
      "did you mean 'orders'",
      ...['order', 'orders'].map((key) => jobs({ a: runs(key), orders: { tasks: [nb('a')] } })),
    ],
    [
      'error',
      "did you mean 'target'",
      value('${bundle.taget}'),
      value('${bundle.target} ${bundle.git.commit} ${workspace.host}'),
    ],
    ['error', 'write ${var.x}', ...['${x}', '${var.x}'].map((text) => value(text, {}, { variables: { x: {} } }))],
  ],
  'wrong-id': [
    [
      'error',
      '${resources.jobs.b.id}',
      ...['name', 'id'].map((field) =>
        jobs({ a: runs('b', { job_id: `\${resources.jobs.b.${field}}` }), b: { tasks: [nb('a')] } }),
      ),
    ],
    [
      'error',
      '${resources.pipelines.flow.id}',
      ...['flow', '${resources.pipelines.flow.id}'].map((pipeline_id) =>
        job({ tasks: [{ task_key: 'a', pipeline_task: { pipeline_id } }] }, { resources: { pipelines: { flow: {} } } }),
      ),
    ],
    [
      'error',
      'lookup',
      ...['My Cluster', '0101-000000-abcdefgh'].map((id) => tasks(nb('a', { existing_cluster_id: id }))),
    ],
  ],
  'list-appended': [
    [
      'warning',
      "inherited '--env'",
      ...['--env', '--verbose'].map((flag) =>
        overlay(wheel({ parameters: ['--env', 'dev'] }).resources.jobs.j, {
          tasks: [{ task_key: 'a', python_wheel_task: { parameters: [flag, 'prod'] } }],
        }),
      ),
    ],
    [
      'warning',
      "inherited 'dev.s.t'",
      ...['prod.s.t', 'dev.s.more'].map((name) => overlay(tables(['dev.s.t']), tables([name]))),
    ],
  ],
  'shell-variable': [['error', '$HOME', value('${HOME}/x'), value('$HOME ${HOME:-}')]],
  'malformed-reference': [
    [
      'error',
      "'key_01_load'",
      ...['01_load', 'load_01'].map((key) =>
        jobs({ a: runs(key), [key]: { tasks: [nb('a')] }, '02_unused': { tasks: [nb('a')] } }),
      ),
    ],
    ['error', 'close it', value('${bundle.name/x'), value('${bundle.name}/x')],
  ],
  'reference-cycle': [
    ['error', 'jobs.a -> jobs.b -> jobs.a', jobs({ a: runs('b'), b: runs('a') }), chain(1)],
    [
      'error',
      'var.a -> var.b -> var.a',
      ...['${var.a}', 'x'].map((text) => job({}, { variables: { a: { default: '${var.b}' }, b: { default: text } } })),
    ],
  ],
  'override-misses': [
    [
      'error',
      "did you mean 'main'",
      ...['mian', 'main'].map((key) =>
        overlay(
          { job_clusters: [{ job_cluster_key: 'main', new_cluster: SPEC }] },
          { job_clusters: [{ job_cluster_key: key, new_cluster: { node_type_id: 'x' } }] },
        ),
      ),
    ],
    [
      'error',
      "did you mean 'j'",
      ...['jj', 'j'].map((key) =>
        target({ resources: { jobs: { [key]: { name: 'x', tasks: [{ task_key: 'a', max_retries: 1 }] } } } }),
      ),
    ],
    [
      'error',
      "task 'b'",
      overlay({}, { tasks: [{ task_key: 'b', max_retries: 1 }] }),
      overlay({}, { tasks: [nb('b')] }),
    ],
  ],
  'development-mode-conflict': [
    ['error', 'UNPAUSED', ...[DEV, {}].map((mode) => target(mode, { presets: { trigger_pause_status: 'UNPAUSED' } }))],
    [
      'error',
      'root_path',
      ...['/Shared/x', '/Shared/${workspace.current_user.short_name}'].map((root_path) =>
        target({ ...DEV, workspace: { root_path } }),
      ),
    ],
  ],
  'production-mode-conflict': [
    ['error', 'development', ...[PROD, DEV].map((t) => pipeline({ development: true }, { targets: { t } }))],
    ['warning', 'cluster_id', target({ ...PROD, cluster_id: 'c' }), target({ ...DEV, cluster_id: 'c' })],
  ],
  'production-root-path': [
    [
      'warning',
      'root_path',
      target({ mode: 'production' }, { workspace: PROD.workspace }),
      target({ mode: 'production', run_as: { user_name: 'a' } }),
    ],
  ],
  'several-default-targets': [
    [
      'warning',
      "'a' and 'b'",
      ...[true, false].map((second) => job({}, { targets: { a: { default: true }, b: { default: second } } })),
    ],
  ],
  'several-root-files': [
    ['error', 'bundle.yml', ...['bundle.yml', 'other.yml'].map((name) => ({ 'databricks.yml': job(), [name]: '' }))],
  ],
  'variable-without-value': [
    [
      'warning',
      'other targets',
      ...[{ x: 'a' }, {}].map((variables) => job({}, { variables: { x: {} }, targets: { a: { variables }, b: {} } })),
    ],
    [
      'warning',
      'is empty',
      ...['', 'a'].map((text) => job({ run_as: { user_name: '${var.x}' } }, { variables: { x: { default: text } } })),
    ],
  ],
  'reference-too-early': [
    [
      'warning',
      'workspace.host',
      ...['host', 'root_path'].map((field) => job({}, { variables: { x: {} }, workspace: { [field]: '${var.x}' } })),
    ],
  ],
  'invalid-workspace-path': [
    [
      'error',
      'volume',
      ...['file_path', 'artifact_path'].map((field) => job({}, { workspace: { [field]: '/Volumes/c/s/v' } })),
    ],
    ['warning', 'already', value('/Workspace/${workspace.file_path}/x'), value('${workspace.file_path}/x')],
  ],
  'python-not-checked': [
    [
      'warning',
      'not checked',
      job(runs('from_python'), { python: { resources: ['r:load'] } }),
      job({}, { python: { venv_path: '.venv' } }),
    ],
  ],
  'missing-field': [
    [
      'error',
      'timezone_id',
      job({ schedule: { quartz_cron_expression: '0 0 6 * * ?' } }),
      overlay({ schedule: { quartz_cron_expression: '0 0 6 * * ?' } }, { schedule: { timezone_id: 'UTC' } }),
    ],
    [
      'error',
      'empty',
      task({ notebook_task: { notebook_path: '' } }),
      job({ parameters: [{ name: 'p', default: '' }] }),
    ],
  ],
  'invalid-value': [
    [
      'error',
      "did you mean 'PAUSED'",
      schedule('0 0 6 * * ?', 'UTC', { pause_status: 'paused' }),
      schedule('0 0 6 * * ?', 'UTC', { pause_status: 'PAUSED' }),
    ],
    ['error', 'development', target({ mode: 'dev' }), target(DEV)],
    [
      'error',
      'range',
      ...['^1.15.0', '>=1.15.0'].map((range) => job({}, { bundle: { databricks_cli_version: range } })),
    ],
  ],
  'conflicting-fields': [
    [
      'error',
      'named_parameters',
      wheel({ parameters: ['a'], named_parameters: { a: 'b' } }),
      wheel({ parameters: [], named_parameters: { a: 'b' } }),
    ],
    [
      'error',
      'git_tag',
      ...['v1', undefined].map((git_tag) =>
        task({ notebook_task: { notebook_path: 'n' } }, { git_source: { ...GIT, git_tag } }),
      ),
    ],
  ],
  'duplicate-key': [
    [
      'error',
      'fuse',
      tasks(nb('a'), { task_key: 'a', pipeline_task: { pipeline_id: 'p' } }),
      overlay({}, { tasks: [nb('a')] }),
    ],
    [
      'error',
      'environment',
      overlay({ environments: [ENV] }, { environments: [ENV] }),
      overlay({}, { environments: [ENV] }),
    ],
    [
      'error',
      'all types',
      ...['j', 's'].map((key) => job({}, { resources: { schemas: { [key]: { catalog_name: 'a', name: 'b' } } } })),
    ],
    [
      'error',
      'also defined',
      ...['j', 'k'].map((key) => ({
        'databricks.yml': job({}, { include: ['r.yml'] }),
        'r.yml': { resources: { jobs: { [key]: { tasks: [nb('b')] } } } },
      })),
    ],
  ],
  'invalid-resource-key': [
    ['error', "'erp_orders'", ...['erp.orders', 'erp-orders'].map((key) => jobs({ [key]: { tasks: [nb('a')] } }))],
  ],
  'empty-resource': [['error', 'not defined', jobs({ j: null }), overlay({}, null)]],
  'yaml-syntax': [
    ['error', 'spaces', 'bundle:\n\tname: b\n', 'bundle:\n  name: b\n'],
    ['error', 'no-break space', ...['\u00a0', ' '].map((gap) => `bundle:\n  uuid:${gap}u\n  name: b\n`)],
    ['error', 'in quotes', yaml('tags: {1: a}'), yaml('tags: {"1": a}')],
    ['error', 'in quotes', yaml('name: {{job.id}}'), yaml('name: "{{job.id}}"')],
    ['error', 'no anchor', yaml('tags: *t'), yaml('tags: *t', 'x: &t {a: b}')],
  ],
  'input-too-large': [
    [
      'error',
      '100 levels',
      ...[101, 90].map((depth) => yaml('', `variables: {v: {default: ${'['.repeat(depth)}${']'.repeat(depth)}}}`)),
    ],
  ],
  'duplicate-yaml-key': [
    ['error', 'also on line', yaml('name: a\n      name: b'), yaml('<<: *n\n      name: b', 'x: &n {name: a}')],
  ],
  'ignored-yaml-document': [['error', 'first document', `${yaml('')}---\ntargets: {}\n`, `---\n${yaml('')}---\n`]],
  'unknown-field': [
    ['error', "did you mean 'notebook_task'", task({ notebok_task: { notebook_path: '/a' } }), job()],
    ['error', "did you mean 'notebook_path'", task({ notebook_task: { notebok_path: '/a' } }), job()],
    [
      'error',
      "did you mean 'task_key'",
      ...['taskkey', 'task_key'].map((field) => tasks({ ...nb(undefined), [field]: 'a' }, nb('b', after('a')))),
    ],
    ['warning', "did you mean 'timeout_seconds'", job({ timeout_second: 1 }), job({ format: 'MULTI_TASK' })],
    ['warning', 'shared', yaml('', 'shared: {a: b}'), yaml('', 'shared: {a: &a {b: c}}')],
  ],
  'wrong-type': [
    ['error', '- task_key: a', tasks(nb('a'), nb('b', { depends_on: ['a'] })), job()],
    ['error', 'whole number', job({ timeout_seconds: '1h' }), job({ timeout_seconds: '60' })],
    [
      'error',
      'part of a string',
      ...['x${var.v}', 'x${var.v[0]}'].map((text) =>
        value(text, {}, { variables: { v: { type: 'complex', default: ['a'] } } }),
      ),
    ],
  ],
  'empty-value': [['warning', 'no value', yaml('tags: {a: }'), yaml('tags:', 'workspace: {host: }')]],
  'misread-scalar': [
    ['warning', "'0.8'", yaml('tags: {v: 0.80}'), yaml('tags: {v: 0.8}')],
    ['error', "sent as '1.1'", yaml('tags: {v: 1.10}'), yaml('tags: {v: 1.1, w: 12, d: 2026-01-01}')],
    [
      'error',
      "sent as '7'",
      ...['007', '"007"'].map((text) => yaml('name: x${var.v}', `variables: {v: {default: ${text}}}`)),
    ],
    ['warning', "'true'", yaml('tags: {v: True}'), yaml('queue: {enabled: True}')],
  ],
  'invalid-include': [
    ['error', 'matches no file', job({}, { include: ['r.yml'] }), job({}, { include: ['r/*.yml'] })],
    [
      'warning',
      'exactly one folder',
      ...['r/a.yml', 'r/x/a.yml'].map((path) => ({
        'databricks.yml': job({}, { include: ['r/**/*.yml'] }),
        [path]: '',
      })),
    ],
  ],
  'merge-conflict': [
    [
      'error',
      'a reference into a number',
      ...['${var.t}', 30].map((changed) =>
        job(
          { timeout_seconds: 60 },
          { variables: { t: {} }, targets: { t: { resources: { jobs: { j: { timeout_seconds: changed } } } } } },
        ),
      ),
    ],
  ],
  'null-override': [
    ['warning', 'null does not', overlay({ schedule: DAILY }, { schedule: null }), overlay({}, { schedule: null })],
    [
      'warning',
      'appended',
      overlay(ALERTED, { email_notifications: { on_failure: [] } }),
      overlay({}, { email_notifications: { on_failure: [] } }),
    ],
  ],
  'undefined-variable': [
    [
      'error',
      "did you mean 'catalog'",
      ...['catlog', 'catalog'].map((name) => value(`\${var.${name}}`, {}, { variables: { catalog: {} } })),
    ],
    [
      'error',
      'not declared',
      target({ variables: { x: 1 } }),
      target({ variables: { x: 1 } }, { variables: { x: {} } }),
    ],
  ],
  'invalid-acknowledgement': [
    [
      'error',
      "did you mean 'every-run-skipped'",
      ...['every-run-skiped', 'every-run-skipped'].map((id, i) =>
        yaml(`max_concurrent_runs: ${1 - i} # lakeflow-cdk acknowledge ${id}: retired`),
      ),
    ],
    [
      'error',
      'no reason',
      yaml('name: a # lakeflow-cdk acknowledge unknown-field'),
      yaml('name: "a # lakeflow-cdk acknowledge unknown-field"'),
    ],
  ],
  'unused-acknowledgement': [
    [
      'warning',
      'reports nothing',
      ...['unknown-field', 'no-timeout'].map((id) => yaml(`name: a # lakeflow-cdk acknowledge ${id}: fine`)),
    ],
  ],
};

/** The same for the opt-in pack. */
export const RELIABILITY_CASES = {
  'no-failure-notification': [['warning', 'nobody', job({ timeout_seconds: 60 }), job(ALERTED)]],
  'no-timeout': [
    [
      'warning',
      'timeout',
      job({ ...ALERTED, timeout_seconds: 0 }),
      job({ ...ALERTED, timeout_seconds: 0, tasks: [nb('a', { timeout_seconds: 60 })] }),
    ],
  ],
  'silence-unnoticed': [
    [
      'warning',
      'stops',
      job({ ...ALERTED, trigger: DEBOUNCED }),
      job({ ...ALERTED, triggers: [DEBOUNCED, { schedule: DAILY }] }),
    ],
  ],
  'no-file-debounce': [
    [
      'warning',
      'first file',
      ...[FILES, DEBOUNCED].map((files) => job({ ...ALERTED, triggers: [files, { schedule: DAILY }] })),
    ],
  ],
};

import {
  DAILY,
  DEV,
  dependency,
  job,
  loop,
  NOTEBOOK,
  nb,
  pipeline,
  ROBOT,
  resource,
  root,
  SPEC,
  task,
  tasks,
  uses,
} from './builders';
import { cluster } from './clusters';
import { withFiles } from './code-builders';

const dbt = (fields) =>
  task({ existing_cluster_id: 'c', dbt_task: { project_directory: '/Workspace/d', commands: ['dbt run'], ...fields } });
const SCHEMA = { resources: { schemas: { raw: { catalog_name: 'shop', name: 'raw' } } } };
const OWN = 'raw_${workspace.current_user.short_name}';
const VOLUME = { catalog_name: 'c', schema_name: 's', name: 'v' };
const globbed = (include, files = { 'src/a.sql': '' }, more = []) =>
  withFiles(pipeline({ libraries: [{ glob: { include } }, ...more] }), files);
const withSchema = (fields) =>
  root({ resources: { ...SCHEMA.resources, ...pipeline({ catalog: 'shop', ...fields }).resources } });
const HOST = { host: 'https://dbc-1.cloud.databricks.com' };
const TWO = { targets: { test: {}, prod: {} } };
const scope = (name, targets) => resource('secret_scopes', { name }, { targets });
const renamed = (parameters, mode = DEV) => job({ tasks: [nb('a')], parameters }, { ...SCHEMA, targets: { t: mode } });
const runsPipeline = (fields) =>
  job(
    { tasks: [{ task_key: 'a', pipeline_task: { pipeline_id: '${resources.pipelines.p.id}' } }], ...fields },
    pipeline({ continuous: true }),
  );
const granted = (principal, privilege) =>
  resource('volumes', { ...VOLUME, grants: [{ principal, privileges: [privilege] }] });

/** More cases of rules that have their first elsewhere. */
export const MORE_CASES = {
  'conflicting-fields': [
    [
      'error',
      'writes the profile',
      dbt({ warehouse_id: 'w', profiles_directory: 'p' }),
      dbt({ warehouse_id: 'w' }),
      'profiles_directory: p',
    ],
    ['error', '`schema` and `target`', pipeline({ schema: 'a', target: 'b' }), pipeline({ schema: 'a' }), 'target: b'],
    [
      'warning',
      'azure_attributes',
      cluster({ aws_attributes: { zone_id: 'auto' }, azure_attributes: { first_on_demand: 1 } }),
      cluster({ aws_attributes: { zone_id: 'auto' } }),
      'azure_attributes:',
    ],
  ],
  'wrong-id': [
    [
      'error',
      'needs an id from `sql_warehouses`',
      ...['Starter Warehouse', 'ab12'].map((warehouse_id) =>
        resource('dashboards', { display_name: 'd', warehouse_id }),
      ),
      'warehouse_id: ...',
    ],
  ],
  'out-of-range': [
    [
      'error',
      'write 10 to 10000',
      ...[5, 0].map((autotermination_minutes) => resource('clusters', { ...SPEC, autotermination_minutes })),
      'autotermination_minutes: 5',
    ],
  ],
  'trigger-live-in-development': [
    [
      'warning',
      'the monitor',
      ...['UNPAUSED', undefined].map((pause_status) =>
        resource(
          'quality_monitors',
          { table_name: 'a.b.c', assets_dir: '/a', output_schema_name: 'a.b', schedule: { ...DAILY, pause_status } },
          { targets: { t: DEV } },
        ),
      ),
      'pause_status: UNPAUSED',
    ],
  ],
  'git-source-path': [
    [
      'warning',
      'set `source` to GIT',
      ...[undefined, 'GIT'].map((source) =>
        task(
          { existing_cluster_id: 'c', spark_python_task: { python_file: 'a.py', source } },
          { git_source: { git_url: 'https://example.com/r', git_provider: 'gitHub', git_branch: 'main' } },
        ),
      ),
      'python_file: a.py',
    ],
  ],
  'missing-file': [
    [
      'error',
      'run the build first',
      ...[{}, { 'out/n.py': NOTEBOOK }].map((files) =>
        withFiles(
          task({ notebook_task: { notebook_path: 'out/n.py' } }),
          Object.keys(files).length ? files : { '.gitignore': 'out/\n' },
        ),
      ),
      'notebook_path: out/n.py',
    ],
  ],
};

export const FIELD_CASES = {
  'for-each-input-unused': [
    [
      'warning',
      'every round does the same',
      ...['1', '{{input}}'].map((text) => tasks(loop({ inputs: '[1, 2]', task: uses(text, 'in') }))),
      'base_parameters:',
    ],
  ],
  'threshold-past-timeout': [
    [
      'warning',
      'past the timeout of 3600',
      ...[7200, 1800].map((value) =>
        job({
          timeout_seconds: 3600,
          health: { rules: [{ metric: 'RUN_DURATION_SECONDS', op: 'GREATER_THAN', value }] },
        }),
      ),
      'value: 7200',
    ],
  ],
  'field-needs-another': [
    [
      'error',
      'CLASSIC_PREVIEW',
      ...[undefined, 'CLASSIC_PREVIEW'].map((kind) => cluster({ num_workers: undefined, is_single_node: true, kind })),
      'is_single_node: true',
    ],
    [
      'error',
      '`catalog` needs `warehouse_id`',
      dbt({ catalog: 'a' }),
      dbt({ catalog: 'a', warehouse_id: 'w' }),
      'catalog: a',
    ],
    ['warning', 'is ignored without', dbt({ schema: 'a' }), dbt({}), 'schema: a'],
    [
      'warning',
      '`serverless` needs `catalog`',
      ...[undefined, 'a'].map((catalog) => pipeline({ serverless: true, schema: 'a', catalog })),
      'serverless: true',
    ],
    [
      'warning',
      '`edition` ADVANCED',
      ...['CORE', undefined].map((edition) => pipeline({ serverless: true, catalog: 'a', schema: 'a', edition })),
      'serverless: true',
    ],
    [
      'error',
      '`volume_type` EXTERNAL',
      ...[undefined, 'EXTERNAL'].map((volume_type) =>
        resource('volumes', { ...VOLUME, storage_location: 's3://b', volume_type }),
      ),
      'storage_location: s3://b',
    ],
  ],
  'too-many-items': [
    [
      'error',
      'the limit is 10',
      ...[11, 10].map((length) => dbt({ commands: Array(length).fill('dbt run') })),
      'commands:',
    ],
    [
      'warning',
      'ssh_public_keys',
      ...[11, 10].map((length) => cluster({ ssh_public_keys: Array(length).fill('key') })),
      'ssh_public_keys:',
    ],
  ],
  'invalid-name': [
    [
      'error',
      'write ${resources.schemas.raw.name}',
      ...['id', 'name'].map((field) => withSchema({ schema: `\${resources.schemas.raw.${field}}` })),
      'schema: ...',
    ],
    ['error', 'no dot', ...['shop.raw', 'raw-1'].map((schema) => pipeline({ schema })), 'schema: shop.raw'],
    [
      'warning',
      'short_name',
      ...['userName', 'short_name'].map((field) => pipeline({ schema: `\${workspace.current_user.${field}}` })),
      'schema: ...',
    ],
    [
      'warning',
      'lower-case letters',
      ...['my_app', 'my-app'].map((name) => resource('apps', { name, source_code_path: '/Workspace/a' })),
      'name: my_app',
    ],
    [
      'error',
      'at most 63',
      ...[60, 50].map((length) =>
        resource('model_serving_endpoints', { name: 'a'.repeat(length) }, { targets: { t: DEV } }),
      ),
      'name: aaa...',
    ],
    [
      'error',
      'absolute path',
      ...['churn', '/Shared/churn'].map((name) => resource('experiments', { name })),
      'name: churn',
    ],
    ['error', 'end it in /**', globbed('src/*.sql'), globbed('src/**'), 'include: src/*.sql'],
    [
      'warning',
      'HTTP path',
      ...['/sql/1.0/warehouses/ab12', 'ab12'].map((warehouse_id) => dbt({ warehouse_id })),
      'warehouse_id: ...',
    ],
  ],
  'invalid-location': [
    [
      'warning',
      'group:artifact:version',
      ...['a:b', 'a:b:1'].map((coordinates) =>
        tasks(nb('a', { new_cluster: SPEC, libraries: [{ maven: { coordinates } }] })),
      ),
      'coordinates: a:b',
    ],
    [
      'warning',
      'start a file of the bundle',
      ...['./a.sh', '${workspace.file_path}/a.sh'].map((destination) =>
        cluster({ init_scripts: [{ workspace: { destination } }] }),
      ),
      'destination: ./a.sh',
    ],
    [
      'warning',
      'put /Workspace in front',
      ...['', '/Workspace'].map((start) => dependency(`${start}/Shared/a.whl`)),
      '- /Shared/a.whl',
    ],
  ],
  'unknown-setting-value': [
    [
      'warning',
      'write CORE, PRO or ADVANCED',
      pipeline({ edition: 'PREVIEW' }),
      pipeline({ edition: 'pro' }),
      'edition: PREVIEW',
    ],
    [
      'warning',
      "did you mean 'on-update-failure'?",
      ...['on_update_failure', 'on-update-failure'].map((one) => pipeline({ notifications: [{ alerts: [one] }] })),
      '- on_update_failure',
    ],
  ],
  'invalid-principal': [
    [
      'warning',
      'application id',
      job({ run_as: { service_principal_name: 'robot' } }),
      job({ run_as: ROBOT }),
      'service_principal_name: robot',
    ],
    [
      'warning',
      '`user_name`',
      ...['service_principal_name', 'user_name'].map((field) =>
        job({}, { permissions: [{ level: 'CAN_VIEW', [field]: 'a@example.com' }] }),
      ),
      'service_principal_name: ...',
    ],
  ],
  'admins-permission': [
    [
      'warning',
      'admins manage every job',
      ...['admins', 'users'].map((group_name) => job({}, { permissions: [{ level: 'CAN_MANAGE', group_name }] })),
      '- level: CAN_MANAGE',
    ],
  ],
  'invalid-grant': [
    [
      'warning',
      'account users',
      granted('users', 'READ_VOLUME'),
      granted('account users', 'READ_VOLUME'),
      '- principal: users',
    ],
    ['warning', 'SELECT does not apply', granted('a', 'SELECT'), granted('a', 'READ_VOLUME'), '- principal: a'],
  ],
  'pipeline-libraries': [
    [
      'error',
      'cannot list both',
      ...[{ file: { path: 'src/a.sql' } }, { glob: { include: 'src/a.sql' } }].map((one) =>
        globbed('src/**', undefined, [one]),
      ),
      '- file:',
    ],
  ],
  'pipeline-glob-contents': [
    ['warning', 'no file is below', globbed('lib/**'), globbed('src/**'), 'include: lib/**'],
    [
      'warning',
      'move a.yml',
      ...['yml', 'md'].map((end) => globbed('src/**', { 'src/a.sql': '', [`src/a.${end}`]: '' })),
      'include: src/**',
    ],
  ],
  'pattern-not-expanded': [
    [
      'error',
      'only in local paths',
      ...['${workspace.file_path}/*.sql', './*.sql'].map((path) =>
        withFiles(pipeline({ libraries: [{ file: { path } }] }), { 'a.sql': '' }),
      ),
      'path: ...',
    ],
    [
      'warning',
      '/Volumes/c/s/v/*.whl',
      ...['*', 'a-1-py3-none-any'].map((name) => dependency(`/Volumes/c/s/v/${name}.whl`)),
      '- /Volumes/c/s/v/*.whl',
    ],
  ],
  'continuous-pipeline-in-job': [
    [
      'warning',
      'is continuous',
      runsPipeline({}),
      runsPipeline({ continuous: { pause_status: 'UNPAUSED' } }),
      'pipeline_task:',
    ],
  ],
  'name-collision': [
    [
      'warning',
      'second developer',
      ...['keys', 'keys-${workspace.current_user.domain_friendly_name}'].map((name) =>
        scope(name, { t: DEV, prod: {} }),
      ),
      'name: keys',
    ],
  ],
  'duplicate-name': [
    [
      'warning',
      "the target 'test' deploys 'p'",
      ...['p', 'p ${bundle.target}'].map((name) => pipeline({ name }, { workspace: HOST, ...TWO })),
      'name: p',
    ],
    [
      'warning',
      "'a' has the name 'keys' too",
      ...['keys', 'other'].map((name) =>
        resource('secret_scopes', { name: 'keys' }, { resources: { secret_scopes: { a: { name } } } }),
      ),
      'r: > name: keys',
    ],
  ],
  'targets-share-root-path': [
    [
      'warning',
      'same host and root path',
      ...['', '/${bundle.target}'].map((end) =>
        job({}, { workspace: { ...HOST, root_path: `/Workspace/b${end}` }, ...TWO }),
      ),
      'root_path: /Workspace/b',
    ],
  ],
  'pipeline-tables-shared': [
    [
      'warning',
      'a table belongs to one pipeline',
      ...[{}, { schema: '${workspace.current_user.short_name}' }].map((variables) =>
        pipeline(
          { catalog: 'shop', schema: '${var.schema}' },
          { variables: { schema: { default: 'raw' } }, targets: { t: { ...DEV, variables }, prod: {} } },
        ),
      ),
      'schema: ${var.schema}',
    ],
  ],
  'schema-renamed-by-prefix': [
    [
      'warning',
      'write ${resources.schemas.raw.name}',
      ...['raw', '${resources.schemas.raw.name}'].map((text) => renamed([{ name: 'schema', default: text }])),
      'default: raw',
    ],
    [
      'warning',
      "renames the schema 'raw'",
      ...['shop.raw.orders', 'myshop.raw.orders'].map((text) =>
        job({ tasks: [uses(text)] }, { ...SCHEMA, targets: { t: DEV } }),
      ),
      'p: shop.raw.orders',
    ],
    [
      'warning',
      'without the prefix',
      ...[DEV, {}].map((mode) => renamed([{ name: 'a', default: '/Volumes/shop/raw/in' }], mode)),
      'default: /Volumes/shop/raw/in',
    ],
    [
      'warning',
      'without the prefix',
      ...[{}, { experimental: { skip_name_prefix_for_schema: true } }].map((more) =>
        job(
          { tasks: [uses(`shop.${OWN}.orders`)] },
          { resources: { schemas: { raw: { catalog_name: 'shop', name: OWN } } }, targets: { t: DEV }, ...more },
        ),
      ),
      'p: ...',
    ],
  ],
};

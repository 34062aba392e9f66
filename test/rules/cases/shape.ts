import {
  DAILY,
  DEV,
  ENV,
  GIT,
  job,
  jobs,
  nb,
  overlay,
  resource,
  schedule,
  target,
  task,
  tasks,
  wheel,
} from './builders';
import { alertFile, app } from './resources';

export const SHAPE_CASES = {
  'missing-field': [
    [
      'error',
      'timezone_id',
      job({ schedule: { ...DAILY, timezone_id: undefined } }),
      job({ schedule: DAILY }),
      'schedule:',
    ],
    [
      'error',
      'timezone_id',
      job({ schedule: { quartz_cron_expression: '0 0 6 * * ?' } }),
      overlay({ schedule: { quartz_cron_expression: '0 0 6 * * ?' } }, { schedule: { timezone_id: 'UTC' } }),
      'schedule:',
    ],
    [
      'error',
      'empty',
      task({ notebook_task: { notebook_path: '' } }),
      job({ parameters: [{ name: 'p', default: '' }] }),
      'notebook_path: ""',
    ],
    [
      'warning',
      '`volume_type`',
      ...['', undefined].map((volume_type) =>
        resource('volumes', { name: 'v', catalog_name: 'c', schema_name: 's', volume_type }),
      ),
      'volume_type: ""',
    ],
  ],
  'invalid-value': [
    [
      'error',
      "did you mean 'PAUSED'",
      schedule('0 0 6 * * ?', 'UTC', { pause_status: 'paused' }),
      schedule('0 0 6 * * ?', 'UTC', { pause_status: 'PAUSED' }),
      'pause_status: paused',
    ],
    ['error', 'development', target({ mode: 'dev' }), target(DEV), 'mode: dev'],
    [
      'error',
      'range',
      ...['^1.15.0', '>=1.15.0'].map((range) => job({}, { bundle: { databricks_cli_version: range } })),
      'databricks_cli_version: ^1.15.0',
    ],
  ],
  'conflicting-fields': [
    [
      'error',
      'named_parameters',
      wheel({ parameters: ['a'], named_parameters: { a: 'b' } }),
      wheel({ parameters: [], named_parameters: { a: 'b' } }),
      'named_parameters:',
    ],
    [
      'error',
      'git_tag',
      ...['v1', undefined].map((git_tag) =>
        task({ notebook_task: { notebook_path: 'n' } }, { git_source: { ...GIT, git_tag } }),
      ),
      'git_tag: v1',
    ],
    [
      'error',
      'beside `file_path`',
      alertFile(undefined, { query_text: 'select 2' }),
      alertFile(),
      'query_text: select 2',
    ],
    [
      'error',
      '`git_source`',
      app({ source_code_path: 'web', git_source: { branch: 'main' } }),
      app({ source_code_path: 'web' }),
      'git_source:',
    ],
    [
      'error',
      '`serialized_space`',
      ...['{}', undefined].map((serialized_space) => ({
        'databricks.yml': resource('genie_spaces', { file_path: 'g.json', serialized_space }),
        'g.json': '{}',
      })),
      'serialized_space: "{}"',
    ],
    [
      'error',
      'which is lost',
      ...['{}', undefined].map((serialized_dashboard) => ({
        'databricks.yml': resource('dashboards', {
          display_name: 'd',
          warehouse_id: 'w',
          file_path: 'd.json',
          serialized_dashboard,
        }),
        'd.json': '{}',
      })),
      'serialized_dashboard: "{}"',
    ],
  ],
  'duplicate-key': [
    [
      'error',
      "'a'",
      ...['a', 'b'].map((task_key) => tasks(nb('a'), { pipeline_task: { pipeline_id: 'p' }, task_key })),
      '- pipeline_task:',
    ],
    [
      'error',
      'fuse',
      tasks(nb('a'), { pipeline_task: { pipeline_id: 'p' }, task_key: 'a' }),
      overlay({}, { tasks: [nb('a')] }),
      '- pipeline_task:',
    ],
    [
      'error',
      'environment',
      overlay({ environments: [ENV] }, { environments: [ENV] }),
      overlay({}, { environments: [ENV] }),
      'targets: > - environment_key: e',
    ],
    [
      'error',
      'all types',
      ...['j', 's'].map((key) => job({}, { resources: { schemas: { [key]: { catalog_name: 'a', name: 'b' } } } })),
      'jobs: > j:',
    ],
    [
      'error',
      'also defined',
      ...['j', 'k'].map((key) => ({
        'databricks.yml': job({}, { include: ['r.yml'] }),
        'r.yml': { resources: { jobs: { [key]: { tasks: [nb('b')] } } } },
      })),
      'r.yml > j:',
    ],
  ],
  'invalid-resource-key': [
    [
      'error',
      "'erp_orders'",
      ...['erp.orders', 'erp-orders'].map((key) => jobs({ [key]: { tasks: [nb('a')] } })),
      'erp.orders:',
    ],
  ],
  'empty-resource': [
    ['error', 'not defined', jobs({ j: null }), job({ name: 'j' }), 'j: null'],
    ['error', 'not defined', jobs({ j: null }), overlay({}, null), 'j: null'],
  ],
};

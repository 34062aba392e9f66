import { job, nb, resource } from './builders';

const ALERT = {
  evaluation: { comparison_operator: 'EQUAL', source: { name: 'late' } },
  schedule: { quartz_cron_schedule: '0 0 6 * * ?', timezone_id: 'UTC' },
};
const BOARD = { display_name: 'Sales', warehouse_id: 'w', serialized_dashboard: '{}' };
const VOLUME = { name: 'v', catalog_name: 'c', schema_name: 's' };
const FROM_GIT = { git_source: { branch: 'main' } };

const secret = (value, token = {}) => resource('secrets', { ...VOLUME, value }, { variables: { token } });
export const app = (fields, more = {}) => ({
  'databricks.yml': resource('apps', { name: 'r', ...fields }, more),
  'web/a.py': '',
  'other/a.py': '',
});
const besideApp = (first, second) => app(second, { resources: { apps: { first: { name: 'first', ...first } } } });
export const alertFile = (text, fields = {}) => ({
  'databricks.yml': resource('alerts', {
    display_name: 'Late',
    warehouse_id: 'w',
    file_path: 'a.dbalert.json',
    ...fields,
  }),
  'a.dbalert.json': text ?? JSON.stringify({ ...ALERT, query_lines: ['select 1'] }),
});
const jobRun = (lifecycle) => resource('job_runs', { job_id: 1, lifecycle });
const ON_DEPLOY = { triggers: [{ on_bundle_deploy: true }] };

/** An app that runs a job, which gives this identity the right to. */
export const appWithJob = (identity, fields = {}) =>
  app(
    {
      source_code_path: 'web',
      resources: [{ name: 'j', job: { id: '${resources.jobs.j.id}', permission: 'CAN_MANAGE_RUN' } }],
    },
    {
      resources: {
        jobs: { j: { ...fields, tasks: [nb('a')], permissions: [{ level: 'CAN_MANAGE_RUN', ...identity }] } },
      },
    },
  );
export const APP_ITSELF = { service_principal_name: '${resources.apps.r.service_principal_client_id}' };

export const RESOURCE_CASES = {
  'read-only-field': [
    [
      'error',
      'sets `etag` itself',
      resource('dashboards', { ...BOARD, etag: 'old' }),
      resource('dashboards', BOARD),
      'etag: old',
    ],
    [
      'error',
      '`volume_path`',
      resource('volumes', { ...VOLUME, volume_path: '/v' }),
      resource('volumes', VOLUME),
      'volume_path: /v',
    ],
    [
      'error',
      '`idempotency_token`',
      ...['t', undefined].map((idempotency_token) => resource('job_runs', { job_id: 1, idempotency_token })),
      'idempotency_token: t',
    ],
    [
      'error',
      '`version_id`',
      ...['v', undefined].map((version_id) => job({ deployment: { kind: 'BUNDLE', version_id } })),
      'version_id: v',
    ],
  ],
  'secret-in-plain-text': [
    ['error', 'written out', secret('hunter'), secret('${var.token}'), 'value: hunter'],
    [
      'error',
      'BUNDLE_VAR_token',
      secret('${var.token}', { default: 'hunter' }),
      secret('${var.token}'),
      'default: hunter',
    ],
    [
      'error',
      'given whole',
      resource('secrets', '${var.all}', {
        variables: { all: { type: 'complex', default: { ...VOLUME, value: 'a' } } },
      }),
      secret('${var.token}'),
      'r: ${var.all}',
    ],
  ],
  'app-source': [
    ['error', 'no source', app({}), app({ source_code_path: 'web' }), 'r:'],
    [
      'error',
      'same source folder',
      ...['./web/', 'other'].map((path) => besideApp({ source_code_path: 'web' }, { source_code_path: path })),
      'source_code_path: ./web/',
    ],
  ],
  'apps-from-git-need-cli': [
    [
      'warning',
      'from git too',
      ...[FROM_GIT, { source_code_path: 'web' }].map((first) => {
        const files = besideApp(first, FROM_GIT);
        files['databricks.yml'].bundle.databricks_cli_version = undefined;
        return files;
      }),
      'r: > git_source:',
    ],
  ],
  'app-loses-permission': [
    ['warning', 'add CAN_MANAGE_RUN', appWithJob({ group_name: 'ops' }), appWithJob(APP_ITSELF), '- name: j'],
  ],
  'invalid-resource-file': [
    [
      'error',
      '${var.table}',
      alertFile('{"query_lines": ["select * from ${var.table}"]}'),
      alertFile(),
      'file_path: a.dbalert.json',
    ],
    ['error', 'not a JSON object', alertFile('select 1'), alertFile(), 'file_path: a.dbalert.json'],
    [
      'error',
      '${catalog}',
      ...['${catalog}', '$catalog ${a b}'].map((name) => ({
        'databricks.yml': resource('dashboards', { ...BOARD, serialized_dashboard: undefined, file_path: 'd.json' }),
        'd.json': `{"query": "use ${name}"}`,
      })),
      'file_path: d.json',
    ],
    ['error', 'must be a list', alertFile('{"query_lines": "select 1"}'), alertFile(), 'file_path: a.dbalert.json'],
  ],
  'incomplete-alert-file': [
    [
      'warning',
      'lacks `schedule`',
      alertFile(JSON.stringify({ evaluation: ALERT.evaluation, query_lines: ['select 1'] })),
      alertFile(),
      'file_path: a.dbalert.json',
    ],
  ],
  'job-run-trigger': [
    [
      'error',
      'never fire',
      jobRun({ triggers: [{ on_bundle_deploy: false }] }),
      jobRun(ON_DEPLOY),
      '- on_bundle_deploy: false',
    ],
    [
      'error',
      '`prevent_destroy`',
      jobRun({ ...ON_DEPLOY, prevent_destroy: true }),
      jobRun({ prevent_destroy: true }),
      '- on_bundle_deploy: true',
    ],
  ],
};

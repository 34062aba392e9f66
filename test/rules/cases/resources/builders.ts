import { nb, resource } from '../builders';

export const ALERT = {
  evaluation: { comparison_operator: 'EQUAL', source: { name: 'late' } },
  schedule: { quartz_cron_schedule: '0 0 6 * * ?', timezone_id: 'UTC' },
};
export const alertFile = (text, fields = {}) => ({
  'databricks.yml': resource('alerts', {
    display_name: 'Late',
    warehouse_id: 'w',
    file_path: 'a.dbalert.json',
    ...fields,
  }),
  'a.dbalert.json': text ?? JSON.stringify({ ...ALERT, query_lines: ['select 1'] }),
});

export const app = (fields, more = {}) => ({
  'databricks.yml': resource('apps', { name: 'r', ...fields }, more),
  'web/a.py': '',
  'other/a.py': '',
});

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

export const NOTEBOOK = '# Databricks notebook source\n';
export const nb = (key, more = {}) => ({
  task_key: key,
  notebook_task: { notebook_path: `/Workspace/${key}` },
  ...more,
});
export const after = (key, outcome?) => ({ depends_on: [{ task_key: key, outcome }] });
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const root = (more = {}) => ({
  ...more,
  bundle: { name: 'b', databricks_cli_version: '>= 1.15.0', ...more.bundle },
});
export const job = (fields = {}, more = {}) =>
  root({
    ...more,
    resources: { ...more.resources, jobs: { j: { tasks: [nb('a')], ...fields }, ...more.resources?.jobs } },
  });
export const tasks = (...list) => job({ tasks: list });
export const task = (fields, jobFields = {}) => job({ tasks: [{ task_key: 'a', ...fields }], ...jobFields });
export const overlay = (fields, changed, target = {}) =>
  job(fields, { targets: { t: { ...target, resources: { jobs: { j: changed } } } } });
const cron = (text, zone = 'UTC', more = {}) => ({ quartz_cron_expression: text, timezone_id: zone, ...more });
export const schedule = (...args) => job({ schedule: cron(...args) });
export const DAILY = cron('0 0 6 * * ?');
export const FILES = { file_arrival: { url: '/Volumes/c/s/v/' } };
export const tables = (names, more = { condition: 'ANY_UPDATED' }) => ({
  trigger: { table_update: { table_names: names, ...more } },
});
export const SPEC = { spark_version: '16.4.x-scala2.12', node_type_id: 'm6id.large', num_workers: 1 };
export const ENV = { environment_key: 'e', spec: { environment_version: '4' } };
export const uses = (text, key = 'a', more = {}) => ({
  task_key: key,
  notebook_task: { notebook_path: '/n', base_parameters: { p: text } },
  ...more,
});
export const value = (text, fields = {}, more = {}) => job({ tasks: [uses(text)], ...fields }, more);
export const loop = (fields = {}, more = {}) => ({
  task_key: 'loop',
  for_each_task: { inputs: '[1]', task: nb('in'), ...fields },
  ...more,
});
export const runs = (key, more = {}) => ({
  tasks: [{ task_key: 'run', run_job_task: { job_id: `\${resources.jobs.${key}.id}`, ...more } }],
});
export const jobs = (entries) => root({ resources: { jobs: entries } });
export const chain = (length) =>
  jobs(Object.fromEntries(many(length + 1, (i) => [`j${i}`, i < length ? runs(`j${i + 1}`) : { tasks: [nb('a')] }])));
export const pipeline = (fields, more = {}) =>
  root({
    ...more,
    resources: { pipelines: { p: { name: 'p', libraries: [{ notebook: { path: '/n' } }], ...fields } } },
  });
export const resource = (type, fields, more = {}) =>
  root({ ...more, resources: { ...more.resources, [type]: { ...more.resources?.[type], r: fields } } });
export const target = (fields, more = {}) => job({}, { ...more, targets: { t: fields } });
export const DEV = { mode: 'development' };
export const PROD = { mode: 'production', workspace: { root_path: '/Workspace/p' } };
export const dependency = (...texts) => job({ environments: [{ ...ENV, spec: { ...ENV.spec, dependencies: texts } }] });
export const wheel = (fields) =>
  task({ existing_cluster_id: 'c', python_wheel_task: { package_name: 'p', entry_point: 'e', ...fields } });
export const GIT = { git_url: 'https://example.com/r', git_provider: 'gitHub', git_branch: 'main' };
export const ALERTED = { email_notifications: { on_failure: ['a@example.com'] }, timeout_seconds: 60 };
export const yaml = (jobText, rest = '') =>
  `bundle: {name: b}\n${rest}\nresources:\n  jobs:\n    j:\n      tasks: [{task_key: a, notebook_task: {notebook_path: /a}}]\n      ${jobText}\n`;

export const CAUSE = '{{job.trigger.type}}';

/** A job with a file trigger, and the companion that `companionJobs` writes for its schedule. */
export const withCompanion = (schedule, fields = {}, passesCause = true) => {
  const backup = {
    name: 'j_backup',
    description: 'Starts j, which has room for only one trigger in this workspace.',
    schedule,
    run_as: fields.run_as,
    email_notifications: fields.email_notifications,
    max_concurrent_runs: 1,
    queue: { enabled: true },
    ...runs('j', passesCause ? { job_parameters: { j_trigger_type: CAUSE } } : {}),
  };
  const parameters = passesCause ? [{ name: 'j_trigger_type', default: CAUSE }] : undefined;
  return job(
    { name: 'j', trigger: FILES, parameters, ...fields },
    { targets: { t: PROD }, resources: { jobs: { j_backup: backup } } },
  );
};

export const ROBOT = { service_principal_name: '11111111-2222-3333-4444-555555555555' };
/** A job with a companion that runs as a service principal, before and after that may start the job. */
export const runAsRobot = (fields = {}) =>
  [undefined, [{ ...ROBOT, level: 'CAN_MANAGE_RUN' }]].map((permissions) =>
    withCompanion(DAILY, { ...fields, run_as: ROBOT, permissions }),
  );

import {
  ALERTED,
  after,
  CAUSE,
  DAILY,
  DEV,
  FILES,
  GIT,
  job,
  many,
  nb,
  overlay,
  PROD,
  runAsRobot,
  runs,
  SPEC,
  tables,
  withCompanion,
  yaml,
} from './builders';

const url = (text) => job({ trigger: { file_arrival: { url: text } } });

const entryInDevelopment = (range) =>
  job({ triggers: [FILES] }, { bundle: { databricks_cli_version: range }, targets: { t: DEV } });

/** A job that waits for others, with the warning acknowledged that no schema has the trigger. */
const completion = (settings) =>
  yaml(
    `trigger:\n        # lakeflow-cdk acknowledge unknown-field: our CLI has it\n        job_completion:\n          ${settings}`,
  );
const watching = (...ids) => `jobs: [${ids.map((id) => `{workspace_id: 7, job_id: ${id}}`).join(', ')}]`;

const PAUSING = { presets: { trigger_pause_status: 'PAUSED' } };

const SCHEDULED = { task_key: 'fresh_scheduled', condition_task: { left: CAUSE, op: 'EQUAL_TO', right: 'periodic' } };
const CHECK = {
  task_key: 'fresh_check',
  ...after('fresh_scheduled', 'true'),
  notebook_task: {
    notebook_path: './lakeflow_cdk/freshness_check_1.sql',
    base_parameters: { freshness_column: 'at', freshness_max_age_seconds: '3600', freshness_table_1: 'a.b.c' },
  },
  email_notifications: ALERTED.email_notifications,
};
const AT_CHECK = 'tasks: > - task_key: fresh_check';
const GUARDED = nb('a', {
  depends_on: [{ task_key: 'fresh_check' }, { task_key: 'fresh_scheduled', outcome: 'false' }],
  run_if: 'NONE_FAILED',
});

/** A job with all that a `FreshnessCheck` writes. `check` changes the task that does the check. */
const checked = (fields, more = {}, check = {}) => ({
  'databricks.yml': job({ tasks: [SCHEDULED, { ...CHECK, ...check }, GUARDED], ...fields }, more),
  'lakeflow_cdk/freshness_check_1.sql': '-- Databricks notebook source\n',
});
const checking = (name, value) => {
  const base_parameters = { ...CHECK.notebook_task.base_parameters, [`freshness_${name}`]: value };
  return checked({ schedule: DAILY }, {}, { notebook_task: { ...CHECK.notebook_task, base_parameters } });
};

/** The same in a job with a git source, where the notebook is named as it is uploaded. */
const checkedInGit = (more) => {
  const uploaded = { notebook_path: '${workspace.file_path}/lakeflow_cdk/freshness_check_1', source: 'WORKSPACE' };
  const check = { ...CHECK, notebook_task: { ...CHECK.notebook_task, ...uploaded } };
  const guarded = { ...GUARDED, notebook_task: { notebook_path: 'in/repo' } };
  return checked({ schedule: DAILY, git_source: GIT, tasks: [SCHEDULED, check, guarded] }, more);
};

export const TRIGGER_CASES = {
  'trigger-forms-mixed': [
    [
      'error',
      '`schedule` and `triggers`',
      overlay({ schedule: DAILY }, { triggers: [FILES] }),
      overlay({}, { triggers: [FILES] }),
      'triggers:',
    ],
    [
      'error',
      '`trigger` and `continuous`',
      job({ trigger: FILES, continuous: {} }),
      job({ continuous: {} }),
      'continuous: {}',
    ],
  ],
  'trigger-kind': [
    [
      'error',
      'more than one kind',
      overlay({ trigger: FILES }, { trigger: { periodic: { interval: 1, unit: 'DAYS' } } }),
      job({ trigger: FILES }),
      'resources: > trigger:',
    ],
    [
      'error',
      'no kind',
      job({ triggers: [{ pause_status: 'PAUSED' }] }),
      job({ triggers: [{ ...FILES, pause_status: 'PAUSED' }] }),
      '- pause_status: PAUSED',
    ],
  ],
  'triggers-in-production': [
    ['warning', 'Beta', overlay({}, { triggers: [FILES] }, PROD), overlay({}, { trigger: FILES }, PROD), 'triggers:'],
  ],
  'cli-version-too-old': [
    ...[undefined, '>= 1.13.0', '< 2.0.0', '1.*'].map((range, i) => [
      'warning',
      'before 1.15.0',
      ...[range, ['> 1.15.0', '1.16.*', '>= 1.15.0, < 2.0.0', '> 1.14.*'][i]].map((one) =>
        job({ triggers: [FILES] }, { bundle: { databricks_cli_version: one } }),
      ),
      range ? 'databricks_cli_version: ...' : 'bundle:',
    ]),
    [
      'warning',
      'drops `on_maintenance_start`',
      ...['1.13.*', '>= 1.13.0'].map((range) =>
        job(
          { email_notifications: { on_maintenance_start: ['a@example.com'] } },
          { bundle: { databricks_cli_version: range } },
        ),
      ),
      'on_maintenance_start:',
    ],
  ],
  'trigger-not-paused': [
    [
      'warning',
      'up to CLI 1.21, and perhaps later, so this one may be live',
      ...[undefined, 'PAUSED'].map((pause_status) => overlay({}, { triggers: [{ ...FILES, pause_status }] }, DEV)),
      '- file_arrival:',
    ],
    [
      'warning',
      'may be live',
      overlay({}, { triggers: [FILES] }, DEV),
      overlay({}, { triggers: [{ ...FILES, pause_status: 'UNPAUSED' }] }, DEV),
      '- file_arrival:',
    ],
    [
      'warning',
      'so this one is live',
      ...['>= 1.15.0, < 1.22.0', '>= 1.31.0'].map(entryInDevelopment),
      '- file_arrival:',
    ],
  ],
  'trigger-live-in-development': [
    [
      'warning',
      'all targets',
      overlay({ schedule: { ...DAILY, pause_status: 'UNPAUSED' } }, {}, DEV),
      overlay({ schedule: DAILY }, { schedule: { pause_status: 'UNPAUSED' } }, DEV),
      'pause_status: UNPAUSED',
    ],
    [
      'warning',
      'PAUSED preset',
      job({ schedule: { ...DAILY, pause_status: 'UNPAUSED' } }, { targets: { t: PAUSING } }),
      job({ schedule: { ...DAILY, pause_status: 'UNPAUSED' } }, PAUSING),
      'pause_status: UNPAUSED',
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
      'pause_status: ${var.p}',
    ],
  ],
  'trigger-queue-off': [
    [
      'warning',
      'skipped',
      ...[false, true].map((enabled) => job({ triggers: [FILES, { schedule: DAILY }], queue: { enabled } })),
      'enabled: false',
    ],
    [
      'warning',
      'skipped',
      job({ triggers: [FILES, { schedule: DAILY }], queue: { enabled: false } }),
      job({ triggers: [FILES], queue: { enabled: false } }),
      'enabled: false',
    ],
  ],
  'event-trigger-concurrency': [
    [
      'warning',
      'is 2',
      ...[2, 1].map((max_concurrent_runs) => job({ trigger: FILES, max_concurrent_runs })),
      'max_concurrent_runs: 2',
    ],
    [
      'warning',
      'is 3',
      job({ trigger: FILES, max_concurrent_runs: 3 }),
      overlay({ trigger: FILES }, {}, DEV),
      'max_concurrent_runs: 3',
    ],
  ],
  'companion-cannot-start': [
    ['warning', 'no permission', ...runAsRobot(), 'j_backup: > run_as:', { user: 'me@example.com' }],
  ],
  'companion-parameter-in-wheel': [
    [
      'warning',
      '--j_trigger_type',
      ...[true, false].map((passesCause) =>
        withCompanion(
          DAILY,
          {
            tasks: [
              { task_key: 'a', existing_cluster_id: 'c', python_wheel_task: { package_name: 'p', entry_point: 'e' } },
            ],
          },
          passesCause,
        ),
      ),
      'python_wheel_task:',
    ],
  ],
  'backup-schedule-paused': [
    [
      'warning',
      'paused',
      ...['PAUSED', 'UNPAUSED'].map((pause_status) => withCompanion({ ...DAILY, pause_status })),
      'pause_status: PAUSED',
    ],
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
      'pause_status: PAUSED',
    ],
  ],
  'continuous-conflict': [
    [
      'error',
      'only trigger',
      job({ triggers: [{ continuous: {} }, FILES] }),
      job({ triggers: [{ continuous: {} }] }),
      '- continuous: {}',
    ],
    [
      'error',
      'depend',
      job({ continuous: {}, tasks: [nb('a'), nb('b', after('a'))] }),
      job({ continuous: {}, tasks: [nb('a'), nb('b')] }),
      'depends_on:',
    ],
  ],
  'continuous-retries-ignored': [
    [
      'warning',
      'max_retries',
      ...[2, 0].map((max_retries) => job({ continuous: {}, tasks: [nb('a', { max_retries })] })),
      'max_retries: 2',
    ],
  ],
  'trigger-timer-too-short': [
    [
      'error',
      'is 59',
      ...[59, 60].map((seconds) => job(tables(['a.b.c'], { wait_after_last_change_seconds: seconds }))),
      'wait_after_last_change_seconds: 59',
    ],
    [
      'warning',
      '0 seconds',
      ...[0, 60].map((seconds) =>
        job({ trigger: { file_arrival: { ...FILES.file_arrival, wait_after_last_change_seconds: seconds } } }),
      ),
      'wait_after_last_change_seconds: 0',
    ],
  ],
  'invalid-file-url': [
    ['error', 'names a file', url('/Volumes/c/s/v/a.json'), url('/Volumes/c/s/v/'), 'url: /Volumes/c/s/v/a.json'],
    ['error', 'names a file', url('/Volumes/c/s/v/a.csv'), url('/Volumes/c/s/v/a.csv/'), 'url: /Volumes/c/s/v/a.csv'],
    ['error', "'/Volumes/c/s/v/'", url('/Volumes/c/s/v/*.csv'), url('s3://bucket/in/'), 'url: /Volumes/c/s/v/*.csv'],
    ['error', 'slash', url('/Volumes/c/s/v/in'), url('/Volumes/c/s/v/in/'), 'url: /Volumes/c/s/v/in'],
    ['error', 'neither', url('/mnt/in/'), url('abfss://c@a.dfs.core.windows.net/in/'), 'url: /mnt/in/'],
    ['error', 'reach a volume', url('/Volumes/c/s/'), url('/Volumes/c/s/v/'), 'url: /Volumes/c/s/'],
  ],
  'invalid-table-name': [
    ['error', 'three parts', job(tables(['orders'])), job(tables(['main.raw.orders'])), '- orders'],
    ['error', 'three parts', job(tables(['raw.orders'])), job(tables(['main.`a.b`.orders'])), '- raw.orders'],
    ['error', 'empty', job(tables([])), job(tables(['a.b.c'])), 'table_names: []'],
  ],
  'too-many-tables': [
    [26, 'error'],
    [11, 'warning'],
  ].map(([count, severity]) => [
    severity,
    `${count} tables`,
    ...[count, 10].map((n) => job(tables(many(n, (i) => `a.b.t${i}`)))),
    'table_names:',
  ]),
  'table-condition-missing': [
    ['warning', 'ANY_UPDATED', job(tables(['a.b.c', 'a.b.d'], {})), job(tables(['a.b.c', 'a.b.d'])), 'table_update:'],
    ['warning', 'ANY_UPDATED', job(tables(['a.b.c', 'a.b.d'], {})), job(tables(['a.b.c'], {})), 'table_update:'],
  ],
  'table-not-created-yet': [
    [
      'warning',
      'first deploy',
      ...['a.b.c', 'a.x.c'].map((name) =>
        job(tables([name]), { resources: { schemas: { s: { catalog_name: 'a', name: 'b' } } } }),
      ),
      '- a.b.c',
    ],
  ],
  'invalid-model-trigger': [
    [
      'error',
      'aliases',
      ...['MODEL_CREATED', 'MODEL_ALIAS_SET'].map((condition) =>
        job({ trigger: { model: { condition, securable_name: 'a.b', aliases: ['x'] } } }),
      ),
      'aliases:',
    ],
  ],
  'freshness-check-without-schedule': [
    ['error', 'has none', checked({}), checked({ schedule: DAILY }), AT_CHECK],
    ['error', 'has none', checked({ trigger: FILES }), checked({ schedule: DAILY }, { targets: { t: DEV } }), AT_CHECK],
  ],
  'freshness-check-unheard': [
    [
      'warning',
      'nobody',
      ...[{ email_notifications: undefined }, {}].map((check) => checked({ schedule: DAILY }, {}, check)),
      AT_CHECK,
    ],
    [
      'warning',
      'nobody',
      ...[{}, DEV].map((t) => checked({ schedule: DAILY }, { targets: { t } }, { email_notifications: undefined })),
      AT_CHECK,
    ],
  ],
  'freshness-check-input': [
    ['catalog.schema.table', 'table_1', 'orders', 'shop.silver.orders'],
    ['no table', 'table_1', undefined, 'b.c'],
    ['catalog.schema.table', 'table_1', 'orders', '`a-1`.b.`c.d`'],
    ['catalog.schema.table', 'table_1', 'a.b.c.d', '{{job.name}}'],
    ['pattern', 'table_1', 'a.b.`*`', 'a.b.c'],
    ['needs no backticks', 'table_1', '``a-1``.b.c', '`a``1`.b.c'],
    ['expression', 'column', '`to_timestamp(at)`', '`at (UTC)`'],
    ['is 0', 'max_age_seconds', '0', '1'],
  ].map(([text, name, wrong, right]) => ['warning', text, checking(name, wrong), checking(name, right), AT_CHECK]),
  'freshness-check-runtime': [
    [
      'warning',
      'Runtime 15.1',
      ...['15.1', '15.4'].map((version) =>
        checked({ schedule: DAILY }, {}, { new_cluster: { ...SPEC, spark_version: `${version}.x-scala2.12` } }),
      ),
      AT_CHECK,
    ],
  ],
  'freshness-check-not-found': [
    ['error', 'sync.paths', ...['..', '.'].map((path) => checkedInGit({ sync: { paths: [path] } })), AT_CHECK],
  ],
  'invalid-completion-trigger': [
    [
      'error',
      'not the id of a job',
      ...['orders', 12].map((id) => completion(watching(id))),
      'jobs: [{workspace_id...',
    ],
    [
      'error',
      '11 jobs',
      ...[11, 10].map((count) => completion(watching(...many(count, (i) => i + 1)))),
      'jobs: [{workspace_id...',
    ],
    ['error', 'no job', completion(watching()), completion(watching(1)), 'jobs: []'],
    [
      'error',
      "did you mean 'DONE'",
      ...['done', 'DONE'].map((status) => completion(`${watching(1)}\n          if_status: ${status}`)),
      'if_status: done',
    ],
  ],
};

import { DEV, job, nb, overlay, PROD, pipeline, ROBOT, runs, SPEC, tables, target, wheel } from './builders';

export const TARGET_CASES = {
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
      '- job_cluster_key: mian',
    ],
    [
      'error',
      "did you mean 'j'",
      ...['jj', 'j'].map((key) =>
        target({ resources: { jobs: { [key]: { name: 'x', tasks: [{ task_key: 'a', max_retries: 1 }] } } } }),
      ),
      'jj:',
    ],
    [
      'error',
      "task 'b'",
      overlay({}, { tasks: [{ task_key: 'b', max_retries: 1 }] }),
      overlay({}, { tasks: [nb('b')] }),
      '- task_key: b',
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
      'targets: > - --env',
    ],
    [
      'warning',
      "inherited 'dev.s.t'",
      ...['prod.s.t', 'dev.s.more'].map((name) => overlay(tables(['dev.s.t']), tables([name]))),
      '- prod.s.t',
    ],
  ],
  'development-mode-conflict': [
    [
      'error',
      'UNPAUSED',
      ...['UNPAUSED', 'PAUSED'].map((trigger_pause_status) => target({ ...DEV, presets: { trigger_pause_status } })),
      'trigger_pause_status: UNPAUSED',
    ],
    [
      'error',
      'UNPAUSED',
      ...[DEV, {}].map((mode) => target(mode, { presets: { trigger_pause_status: 'UNPAUSED' } })),
      'trigger_pause_status: UNPAUSED',
    ],
    [
      'error',
      'root_path',
      ...['/Team/x', '/Team/${workspace.current_user.short_name}'].map((root_path) =>
        target({ ...DEV, workspace: { root_path } }),
      ),
      'root_path: /Team/x',
    ],
    [
      'error',
      'artifact_path',
      ...[DEV, {}].map((mode) =>
        target(mode, {
          workspace: { artifact_path: '${resources.volumes.v.volume_path}' },
          resources: { volumes: { v: { name: 'v', catalog_name: 'c', schema_name: 's' } } },
        }),
      ),
      'artifact_path: ${resources.volumes.v.volume_path}',
    ],
  ],
  'production-mode-conflict': [
    [
      'error',
      'development',
      ...[true, false].map((development) => pipeline({ development }, { targets: { t: PROD } })),
      'development: true',
    ],
    [
      'error',
      'development',
      ...[PROD, DEV].map((t) => pipeline({ development: true }, { targets: { t } })),
      'development: true',
    ],
  ],
  'production-cluster-override': [
    [
      'warning',
      'cluster_id',
      target({ ...PROD, cluster_id: 'c' }),
      target({ ...DEV, cluster_id: 'c' }),
      'cluster_id: c',
    ],
  ],
  'production-root-path': [
    ['warning', 'root_path', target({ mode: 'production' }), target(PROD), 'mode: production'],
    [
      'warning',
      'root_path',
      target({ mode: 'production' }, { workspace: PROD.workspace }),
      target({ mode: 'production', run_as: { user_name: 'a' } }),
      'mode: production',
    ],
  ],
  'several-default-targets': [
    [
      'warning',
      "'a' and 'b'",
      ...[true, false].map((second) => job({}, { targets: { a: { default: true }, b: { default: second } } })),
      'b: > default: true',
    ],
  ],
  'several-root-files': [
    [
      'error',
      'bundle.yml',
      ...['bundle.yml', 'other.yml'].map((name) => ({ 'databricks.yml': job(), [name]: '' })),
      'bundle:',
    ],
  ],
  'variable-without-value': [
    [
      'warning',
      'other targets',
      ...[{}, { variables: { x: 'b' } }].map((b) =>
        job({}, { variables: { x: {} }, targets: { a: { variables: { x: 'a' } }, b } }),
      ),
      'x: {}',
    ],
    [
      'warning',
      'other targets',
      ...[{ x: 'a' }, {}].map((variables) => job({}, { variables: { x: {} }, targets: { a: { variables }, b: {} } })),
      'x: {}',
    ],
    [
      'warning',
      'is empty',
      ...['', 'a'].map((text) => job({ run_as: { user_name: '${var.x}' } }, { variables: { x: { default: text } } })),
      'x:',
    ],
    [
      'warning',
      'is empty',
      ...['', ROBOT.service_principal_name].map((name) =>
        job({}, { variables: { who: { default: name } }, run_as: { service_principal_name: '${var.who}' } }),
      ),
      'who:',
    ],
  ],
  'python-not-checked': [
    [
      'warning',
      'not checked',
      job(runs('from_python'), { python: { resources: ['r:load'] } }),
      job({}, { python: { venv_path: '.venv' } }),
      'python:',
    ],
  ],
};

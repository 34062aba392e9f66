import { nb, overlay, SPEC, tables, target, wheel } from '../builders';

export const CASES = {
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
};

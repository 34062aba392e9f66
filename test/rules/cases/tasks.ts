import { after, chain, job, loop, nb, overlay, SPEC, task, tasks } from './builders';

const IF = { task_key: 'if', condition_task: { left: '1', op: 'EQUAL_TO', right: '1' } };

export const TASK_CASES = {
  'job-without-tasks': [['warning', 'no tasks', tasks(), job(), 'j:']],
  'clusters-without-tasks': [
    [
      'error',
      'job_clusters',
      ...[[], [nb('a')]].map((list) =>
        job({ tasks: list, job_clusters: [{ job_cluster_key: 'c', new_cluster: SPEC }] }),
      ),
      'j:',
    ],
  ],
  'task-type': [
    [
      'error',
      'nothing to run',
      ...[undefined, { query_id: 'q' }].map((query) => task({ sql_task: { warehouse_id: 'w', query } })),
      'sql_task:',
    ],
    ['error', 'does not say', task({}), job(), '- task_key: a'],
  ],
  'several-task-types': [
    [
      'error',
      'more than one',
      overlay({}, { tasks: [{ task_key: 'a', pipeline_task: { pipeline_id: 'p' } }] }),
      overlay({}, { tasks: [nb('a')] }),
      'resources: > - task_key: a',
    ],
  ],
  'invalid-task-key': [
    ['error', "'a_b'", tasks(nb('a b')), tasks(nb('a-b')), '- task_key: a b'],
    ['warning', '101', tasks(nb('a'.repeat(101))), tasks(nb('a'.repeat(100))), '- task_key: aaaa...'],
  ],
  'unknown-dependency': [
    [
      'error',
      "did you mean 'load'",
      tasks(nb('load'), nb('b', after('lod'))),
      tasks(nb('load'), nb('b', after('load'))),
      '- task_key: lod',
    ],
    ['error', "'loop'", tasks(loop(), nb('b', after('in'))), tasks(loop(), nb('b', after('loop'))), '- task_key: in'],
  ],
  'dependency-cycle': [
    [
      'error',
      'a -> c -> b -> a',
      tasks(nb('a', after('c')), nb('b', after('a')), nb('c', after('b'))),
      tasks(nb('a'), nb('b', after('a')), nb('c', after('a'))),
      '- task_key: a > depends_on:',
    ],
    ['error', 'a -> a', tasks(nb('a', after('a'))), job(), 'depends_on:'],
  ],
  'duplicate-dependency': [
    [
      'warning',
      'twice',
      ...[after('a'), {}].map((added) =>
        overlay({ tasks: [nb('a'), nb('b', after('a'))] }, { tasks: [{ task_key: 'b', ...added }] }),
      ),
      'targets: > depends_on: > - task_key: a',
    ],
  ],
  'dependency-outcome': [
    [
      'error',
      'not a condition',
      tasks(nb('a'), nb('b', after('a', 'true'))),
      tasks(IF, nb('b', after('if', true))),
      'outcome: "true"',
    ],
    [
      'error',
      "'yes'",
      tasks(IF, nb('b', after('if', 'yes'))),
      tasks(IF, nb('b', after('if', 'false'))),
      'outcome: "yes"',
    ],
  ],
  'condition-without-outcome': [
    ['warning', 'without an outcome', tasks(IF, nb('b', after('if'))), tasks(IF), 'depends_on: > - task_key: if'],
  ],
  'condition-task-settings': [
    [
      'warning',
      'max_retries',
      tasks({ ...IF, max_retries: 1 }),
      tasks({ ...IF, email_notifications: {} }),
      'max_retries: 1',
    ],
  ],
  'condition-compares-text': [
    [
      'warning',
      'compares numbers',
      ...['many', '{{job.repair_count}}'].map((left) =>
        task({ condition_task: { left, op: 'LESS_THAN', right: '1' } }),
      ),
      'left: many',
    ],
  ],
  'for-each-nested': [
    [
      'error',
      'inside another',
      tasks(loop({ task: { ...loop(), task_key: 'inner' } })),
      tasks(loop()),
      '- task_key: loop > task:',
    ],
  ],
  'for-each-inputs': [
    [
      'error',
      'not a JSON list',
      tasks(loop({ inputs: 'a,b' })),
      tasks(loop({ inputs: '["{{job.id}}"]' })),
      'inputs: a,b',
    ],
    [
      'error',
      '5001',
      ...[4997, 4996].map((n) => tasks(loop({ inputs: `["${'a'.repeat(n)}"]` }))),
      'inputs: \'["aaaaa...',
    ],
  ],
  'for-each-settings': [
    [
      'error',
      'retried',
      tasks(loop({}, { max_retries: 1 })),
      tasks(loop({ task: nb('in', { max_retries: 1 }) })),
      'max_retries: 1',
    ],
  ],
  'for-each-setting-ignored': [
    [
      'warning',
      'does nothing',
      tasks(loop({}, { retry_on_timeout: true })),
      tasks(loop({}, { max_retries: 0 })),
      'retry_on_timeout: true',
    ],
  ],
  'run-job-depth': [['warning', 'j0 -> j1 -> j2 -> j3 -> j4', chain(4), chain(3), 'j3:']],
};

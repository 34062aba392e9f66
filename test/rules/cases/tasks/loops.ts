import { loop, nb, tasks, uses } from '../builders';

export const CASES = {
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
  'for-each-input-unused': [
    [
      'warning',
      'every round does the same',
      ...['1', '{{input}}'].map((text) => tasks(loop({ inputs: '[1, 2]', task: uses(text, 'in') }))),
      'base_parameters:',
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
};

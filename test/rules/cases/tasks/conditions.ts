import { task, tasks } from '../builders';
import { IF } from './builders';

export const CASES = {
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
};

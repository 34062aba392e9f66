import { job, NOTEBOOK, overlay, PROD, target } from './builders';

export const IDENTITY_CASES = {
  'invalid-run-as': [
    [
      'error',
      "'account users'",
      job({ run_as: { group_name: 'account users' } }),
      job({ run_as: { group_name: 'etl' } }),
      'group_name: account users',
    ],
    [
      'error',
      'on each job',
      job({}, { run_as: { group_name: 'etl' } }),
      job({}, { run_as: { user_name: 'a' } }),
      'group_name: etl',
    ],
    [
      'error',
      'more than one',
      overlay({ run_as: { user_name: 'a' } }, { run_as: { service_principal_name: 'b' } }),
      target({ run_as: { service_principal_name: 'b' } }, { run_as: { user_name: 'a' } }),
      'resources: > run_as:',
    ],
  ],
  'run-as-cannot-read-files': [
    [
      'warning',
      "'etl'",
      ...[undefined, PROD.workspace].map((workspace) => ({
        'n.py': NOTEBOOK,
        'databricks.yml': job(
          { run_as: { group_name: 'etl' }, tasks: [{ task_key: 'a', notebook_task: { notebook_path: 'n.py' } }] },
          { workspace },
        ),
      })),
      'group_name: etl',
    ],
  ],
  'invalid-permission': [
    [
      'error',
      'whole bundle',
      ...['CAN_MANAGE_RUN', 'CAN_RUN'].map((level) => job({}, { permissions: [{ level, group_name: 'g' }] })),
      '- level: CAN_MANAGE_RUN',
    ],
    [
      'error',
      'nobody',
      ...[undefined, 'g'].map((group_name) => job({ permissions: [{ level: 'CAN_VIEW', group_name }] })),
      '- level: CAN_VIEW',
    ],
  ],
  'job-owner': [
    [
      'error',
      'exactly one owner',
      ...['IS_OWNER', 'CAN_MANAGE'].map((level) =>
        job({
          permissions: [
            { user_name: 'a', level: 'IS_OWNER' },
            { user_name: 'b', level },
          ],
        }),
      ),
      '- user_name: b',
    ],
    [
      'error',
      'exactly one owner',
      ...['b', 'a'].map((second) =>
        job({ permissions: ['a', second].map((user_name) => ({ user_name, level: 'IS_OWNER' })) }),
      ),
      '- user_name: b',
    ],
  ],
};

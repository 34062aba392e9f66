import { DAILY, runAsRobot, withCompanion } from '../builders';

export const CASES = {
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
};

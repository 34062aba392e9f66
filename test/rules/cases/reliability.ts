import { ALERTED, DAILY, FILES, job, nb, runAsRobot } from './builders';

const DEBOUNCED = { file_arrival: { ...FILES.file_arrival, wait_after_last_change_seconds: 60 } };

export const RELIABILITY_CASES = {
  'no-failure-notification': [['warning', 'nobody', job({ timeout_seconds: 60 }), job(ALERTED), 'j:']],
  'no-timeout': [
    [
      'warning',
      'timeout',
      job({ ...ALERTED, timeout_seconds: 0 }),
      job({ ...ALERTED, timeout_seconds: 0, tasks: [nb('a', { timeout_seconds: 60 })] }),
      'j:',
    ],
  ],
  'silence-unnoticed': [
    [
      'warning',
      'stops',
      job({ ...ALERTED, trigger: DEBOUNCED }),
      job({ ...ALERTED, triggers: [DEBOUNCED, { schedule: DAILY }] }),
      'trigger:',
    ],
  ],
  'companion-may-not-start': [
    ['warning', 'only if it also deploys', ...runAsRobot({ ...ALERTED, trigger: DEBOUNCED }), 'j_backup: > run_as:'],
  ],
  'no-file-debounce': [
    [
      'warning',
      'first file',
      ...[FILES, DEBOUNCED].map((files) => job({ ...ALERTED, triggers: [files, { schedule: DAILY }] })),
      '- file_arrival:',
    ],
  ],
};

import { job, schedule } from './builders';

export const SCHEDULE_CASES = {
  'invalid-cron': [
    ['error', "write '0 0 6 ? * MON-FRI'", schedule('0 6 * * 1-5'), schedule('0 0 6 ? * MON-FRI')],
    ['error', 'write MON-FRI', schedule('0 0 6 ? * MONDAY-FRIDAY'), schedule('0 0 6 ? * MONDAY')],
  ],
  'cron-never-fires': [['warning', 'never', schedule('0 0 6 30 2 ?'), schedule('0 0 6 29 2 ?')]],
  'cron-too-frequent': [['warning', '10 seconds', schedule('*/5 * * * * ?'), schedule('0 */5 * * * ?')]],
  'invalid-timezone': [
    ['error', "'UTC'", schedule('0 0 6 * * ?', 'utc'), schedule('0 0 6 * * ?', 'GMT+02:00')],
    ['error', "'Europe/Berlin'", schedule('0 0 6 * * ?', 'CEST'), schedule('0 0 6 * * ?', 'CET')],
    ['error', "'Europe/Warsaw'", schedule('0 0 6 * * ?', 'Europe/Warsow'), schedule('0 0 6 * * ?', 'Asia/Kolkata')],
    ['warning', "'Europe/London'", schedule('0 0 6 * * ?', 'BST'), schedule('0 0 6 * * ?', 'Europe/Kyiv')],
  ],
  'daylight-saving': [
    [
      'warning',
      'does not exist on 2027-03-28',
      schedule('0 30 2 * * ?', 'Europe/Warsaw'),
      schedule('0 30 2 ? * MON', 'Europe/Warsaw'),
    ],
    [
      'warning',
      'twice on 2027-11-07',
      schedule('0 30 1 * * ?', 'America/New_York'),
      schedule('0 30 * * * ?', 'America/New_York'),
    ],
  ],
  'periodic-interval': [
    [0, 'error'],
    [73, 'warning'],
  ].map(([interval, severity]) => [
    severity,
    `${interval}`,
    ...[interval, 72].map((n) => job({ trigger: { periodic: { interval: n, unit: 'HOURS' } } })),
  ]),
};

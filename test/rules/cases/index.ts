import { CLUSTER_CASES } from './clusters';
import { CODE_CASES } from './code';
import { COMPUTE_CASES } from './compute';
import { FIELD_CASES, MORE_CASES } from './fields';
import { FILE_CASES } from './files';
import { IDENTITY_CASES } from './identity';
import { LIMIT_CASES } from './limits';
import { NOTIFICATION_CASES } from './notifications';
import { PARAMETER_CASES } from './parameters';
import { LINK_CASES } from './project';
import { READING_CASES } from './reading';
import { RESOURCE_CASES } from './resources';
import { SCHEDULE_CASES } from './schedules';
import { SETTING_CASES } from './settings';
import { SHAPE_CASES } from './shape';
import { TARGET_CASES } from './targets';
import { TASK_CASES } from './tasks';
import { TRIGGER_CASES } from './triggers';
import { WHEEL_CASES } from './wheels';

export { job, nb } from './builders';
export { PROJECT_CASES } from './project';
export { RELIABILITY_CASES } from './reliability';

/**
 * For each rule, a list of `[severity, text of the message or hint, what trips it, a near miss, the finding's line]`.
 *
 * The line is given by its text: see `locate` in places.ts. A rule's first case is its example in docs/rules.md, so
 * its near miss should be what a user would change it to. A sixth item gives options, such as the deploying `user`.
 */
export const CASES = {
  ...TRIGGER_CASES,
  ...SCHEDULE_CASES,
  ...TASK_CASES,
  ...COMPUTE_CASES,
  ...PARAMETER_CASES,
  ...NOTIFICATION_CASES,
  ...IDENTITY_CASES,
  ...LIMIT_CASES,
  ...FILE_CASES,
  ...TARGET_CASES,
  ...SETTING_CASES,
  ...RESOURCE_CASES,
  ...SHAPE_CASES,
  ...READING_CASES,
  ...CODE_CASES,
  ...WHEEL_CASES,
  ...CLUSTER_CASES,
  ...FIELD_CASES,
  ...LINK_CASES,
};
for (const [id, more] of Object.entries(MORE_CASES)) CASES[id].push(...more);

import { asList, asMap, getIn } from '../../base/json';
import { quoted } from '../../base/wording';
import { COMPUTE_FIELDS } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES } from '../built-in';

/** Rules about condition tasks. */
export const conditionRules: BuiltInRule[] = [
  {
    id: 'condition-task-settings',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.schema,
    summary: 'A condition has compute, retries or notifications, which it does not use.',
    fix: 'Move the settings to the tasks that do the work.',
    needs: ['condition_task'],
    checkTask({ task, report }) {
      if (!task.condition_task) return;
      const notifies = ['email_notifications', 'webhook_notifications'].filter((field) =>
        Object.values(asMap(getIn(task, [field]))).some((list) => asList(list as []).length),
      );
      for (const field of [...[...COMPUTE_FIELDS, 'max_retries' as const].filter((one) => task[one]), ...notifies])
        report((spell) => `a condition does not use ${spell(field)}`, { at: [field] });
    },
  },
  {
    id: 'condition-compares-text',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.schema,
    summary: 'A condition compares text as a number.',
    fix: 'Use `EQUAL_TO` for text.',
    needs: ['condition_task'],
    checkTask({ task: { condition_task: condition }, report }) {
      if (!condition) return;
      for (const side of /^(?:GREATER|LESS)_/.test(condition.op ?? '') ? (['left', 'right'] as const) : []) {
        const operand = condition[side];
        if (isKnownText(operand) && !operand.includes('{{') && (!operand.trim() || Number.isNaN(Number(operand)))) {
          report((spell) => `${condition.op} compares numbers, but ${spell(side)} is ${quoted(operand)}`, {
            at: ['condition_task', side],
          });
        }
      }
    },
  },
];

import { asList, asMap, getIn, holdsText } from '../../base/json';
import { COMPUTE_FIELDS, kindsOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES } from '../built-in';
import { checkInputs, checkItemSizes } from './loop-inputs';

const RETRY_SETTINGS = ['min_retry_interval_millis', 'retry_on_timeout'] as const;

const hasRetries = ({ max_retries: retries }: model.Task): boolean => typeof retries === 'number' && retries !== 0;

/** Rules about for-each tasks. */
export const loopRules: BuiltInRule[] = [
  {
    id: 'for-each-nested',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.inCli('bundle/config/validate/job_cluster_key_defined.go'),
    summary: 'A for-each task is inside another.',
    fix: 'Move the inner loop to a job of its own, and run that job from the outer loop.',
    needs: ['for_each_task'],
    checkTask: ({ task, loop, report }) =>
      void (loop && task.for_each_task && report('a for-each task cannot be inside another')),
  },
  {
    id: 'for-each-inputs',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary:
      "A for-each task's `inputs` are neither one `{{...}}` value nor a JSON list of at most 5,000 characters. The list holds only plain values or only objects, and no `{{...}}` value.",
    fix: 'Write such a list, or pass the whole list as a task value.',
    needs: ['for_each_task'],
    checkTask: checkInputs,
  },
  {
    id: 'for-each-item-too-long',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary:
      "An item of a for-each task's list has more than 3,000 bytes, also where the list is the default of a job parameter.",
    fix: 'Put what is long in a file or a table, and list its name.',
    needs: ['for_each_task'],
    checkTask: checkItemSizes,
  },
  {
    id: 'for-each-input-unused',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('tasks/for-each'),
    summary:
      'The task inside a for-each has parameters, and none of them uses `{{input}}`, so every round does the same.',
    fix: 'Pass `{{input}}` as a parameter.',
    needs: ['for_each_task'],
    checkTask({ task, loop, report }) {
      const settings = loop && asMap(getIn(task, kindsOf(task).slice(0, 1)));
      const passed = Object.entries(settings ?? {}).filter(([field]) => /parameters$/.test(field));
      if (
        passed.length &&
        !holdsText(task, 'input') &&
        !holdsText(passed, '${') &&
        holdsText(loop?.for_each_task?.inputs, ',')
      )
        report('no parameter of the task uses {{input}}, so every round does the same', {
          at: [...kindsOf(task), passed[0][0]],
        });
    },
  },
  {
    id: 'for-each-settings',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.plugin}; ${SOURCES.report('databricks/cli', 3977)}`,
    summary: 'Retries or libraries are on a for-each task instead of the task inside it.',
    fix: 'Move them to the task inside.',
    needs: ['for_each_task'],
    checkTask({ task, report }) {
      if (!task.for_each_task) return;
      if (hasRetries(task))
        report((spell) => `a for-each task cannot be retried, but has ${spell('max_retries')}`, {
          at: ['max_retries'],
        });
      if (asList(task.libraries).length) report('a for-each task cannot have `libraries`', { at: ['libraries'] });
    },
  },
  {
    id: 'for-each-setting-ignored',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 3977),
    summary:
      'A for-each task has compute or settings for retries, or the task inside it has dependencies. They do nothing there.',
    fix: 'Move them to the task inside.',
    needs: ['for_each_task'],
    checkTask({ task, loop, report }) {
      if (loop && task.depends_on?.length)
        report('the task inside a for-each cannot wait for other tasks', {
          at: ['depends_on'],
          hint: (spell) => `put ${spell('depends_on')} on the loop`,
        });
      if (!task.for_each_task) return;
      for (const field of [...(hasRetries(task) ? [] : RETRY_SETTINGS), ...COMPUTE_FIELDS]) {
        if (task[field] && !getIn(task.for_each_task, ['task', field]))
          report((spell) => `${spell(field)} does nothing on a for-each task`, { at: [field] });
      }
    },
  },
];

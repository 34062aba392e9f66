import { memo } from '../base/memo';
import type { Program } from './program';
import type { NameUse } from './python/uses';
import { argument } from './python/values';

/** A call of `dbutils.jobs.taskValues.get` with a plain task and key. */
export interface TaskValueRead {
  readonly task: string;
  readonly key: string;
  readonly use: NameUse;
  readonly hasDefault: boolean;
}

/** What one file does with task values. */
export interface TaskValues {
  readonly set: readonly { key: string; use: NameUse }[];
  /** It may set keys that cannot be told. */
  readonly setsMore: boolean;
  readonly read: readonly TaskValueRead[];
}

/** The task values that a program sets and reads. */
export const taskValuesOf = memo(({ python }: Program): TaskValues => {
  const sets = python
    .calls('taskValues.set')
    .map((use) => ({ key: python.textOf(argument(use.given, 0, 'key')), use }));
  const read = python.calls('taskValues.get').flatMap((use) => {
    const [task, key] = [argument(use.given, 0, 'taskKey'), argument(use.given, 1, 'key')].map((one) =>
      python.textOf(one),
    );
    const hasDefault = argument(use.given, 2, 'default') !== undefined || use.given?.isOpen === true;
    return task === undefined || key === undefined ? [] : { task, key, use, hasDefault };
  });
  const isHandedOver = ['dbutils', 'taskValues'].some((name) => python.uses(name).some(({ role }) => role === 'value'));
  return {
    set: sets.flatMap(({ key, use }) => (key === undefined ? [] : { key, use })),
    setsMore:
      isHandedOver ||
      python.usesAfter('taskValues').some(({ role }) => role !== 'call') ||
      sets.some(({ key }) => key === undefined) ||
      python.imports().some(({ names }) => /task_?value/i.test(names.join())),
    read,
  };
});

import { asList, entriesOf } from '../base/json';
import type * as model from '../schema/generated/model';
import type { BundleSource } from './bundle';
import { notesOn } from './notes';

const NOTEBOOK = /(?:^|\/)lakeflow_cdk\/freshness_check_\d+(?:\.sql)?$/;

/** Whether a task waits for a condition that holds in scheduled runs. */
function waitsForSchedule(task: model.Task, job: model.Job): boolean {
  const isGate = ({ condition_task: condition }: model.Task): boolean =>
    condition?.right === 'periodic' && /trigger[._]type\s*\}\}$/.test(condition.left ?? '');
  return asList(task.depends_on).some(
    ({ task_key: key, outcome }) =>
      outcome === 'true' && asList(job.tasks).some((other) => other.task_key === key && isGate(other)),
  );
}

/** Whether a `FreshnessCheck` wrote a task. A note says so; a file from before notes, or an import of one, has only the shape. */
export function isFreshnessCheck(task: model.Task, job: model.Job, key: string, source: BundleSource): boolean {
  const { notebook_path: path = '', base_parameters: parameters } = task.notebook_task ?? {};
  if (parameters?.freshness_column === undefined) return false;
  if (notesOn(source.notes, key, task.task_key).includes('freshness-check')) return true;
  return parameters.freshness_max_age_seconds !== undefined && NOTEBOOK.test(path) && waitsForSchedule(task, job);
}

/** The tables that such a task checks, as its SQL gets them. */
export function checkedTables({ notebook_task: settings }: model.Task): string[] {
  return entriesOf(settings?.base_parameters).flatMap(([name, table]) =>
    name.startsWith('freshness_table_') ? table : [],
  );
}

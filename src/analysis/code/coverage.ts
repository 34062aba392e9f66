// How much of a project a check has looked at.
import { tasksOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { codeOf, codeOfTask, type InBundle, onDisk } from './task-code';
import { entryPointOf } from './wheels';

/** Each thing counts once, however many targets have it. */
export interface Coverage {
  readonly bundles: number;
  readonly targets: number;
  readonly jobs: number;
  readonly pipelines: number;
  readonly tasks: number;
  /** The tasks that run code which is not among the files, or is in a language that is not read, in some target. */
  readonly unread: number;
}

const READ_LANGUAGES = ['python', 'sql'];

function hasUnreadCode(where: InBundle, job: model.Job, task: model.Task): boolean {
  if (task.python_wheel_task) return !entryPointOf(where, job, task);
  if (task.dbt_task)
    return !codeOf(where).isFile(`${onDisk(where, task.dbt_task.project_directory ?? '.')}/dbt_project.yml`);
  if (task.notebook_task || task.spark_python_task || task.sql_task?.file)
    return !READ_LANGUAGES.includes(codeOfTask(where, job, task)?.program.language ?? '');
  return Boolean(task.spark_jar_task || task.spark_submit_task || task.sql_task?.query);
}

/** What some targets of some bundles hold. */
export function coverageOf(checked: readonly InBundle[]): Coverage {
  const distinct = (namesIn: (where: InBundle) => readonly string[]): number =>
    new Set(checked.flatMap((where) => namesIn(where).map((name) => `${where.source.rootFile}\0${name}`))).size;
  const tasksIn = (where: InBundle) =>
    Object.entries(where.bundle.resources.jobs).flatMap(([key, job]) =>
      tasksOf(job).map(({ task }) => ({ job, task, name: `${key}\0${task.task_key}` })),
    );
  return {
    bundles: distinct(() => ['']),
    targets: new Set(checked.map(({ bundle }) => bundle.target.name)).size,
    jobs: distinct(({ bundle }) => Object.keys(bundle.resources.jobs)),
    pipelines: distinct(({ bundle }) => Object.keys(bundle.resources.pipelines ?? {})),
    tasks: distinct((where) => tasksIn(where).map(({ name }) => name)),
    unread: distinct((where) =>
      tasksIn(where).flatMap(({ job, task, name }) => (hasUnreadCode(where, job, task) ? name : [])),
    ),
  };
}

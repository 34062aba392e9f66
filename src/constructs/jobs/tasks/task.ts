import type { Construct } from 'constructs';
import { CallSite } from '../../../base/site';
import type { List, Value } from '../../../base/value';
import type * as api from '../../../schema/generated/api';
import type { Evaluation } from '../../../synth/props/evaluation';
import { snapshot } from '../../../synth/props/snapshot';
import { requireUnread } from '../../../synth/tree/guard';
import { enclosing, isKind, type TaskNode } from '../../../synth/tree/nodes';
import { keyOf, type OnlyIn } from '../../core/declaration';
import type { LineageProps } from '../../core/lineage-props';
import { Overridable } from '../../core/overridable';
import type { Compute } from '../compute';
import type { Job } from '../job';
import { jobAround, stackFramesToKeep } from '../member';
import { runValue } from '../run-value';

/** One branch of a condition, for `dependsOn`. */
export interface TaskOutcome {
  /** The condition. */
  readonly task: Task;
  /** The result on which the dependent task runs. */
  readonly outcome: 'true' | 'false';
}

/** What a task can wait for: a task, a condition's branch, or `{ taskKey }` for a task that an override or YAML adds. */
export type Dependency = Task | TaskOutcome | api.TaskDependency;

/** The props that tasks of every type have. */
export interface TaskProps extends LineageProps, Omit<api.Task, `${string}Task` | 'taskKey' | 'dependsOn'> {
  /**
   * The task's key.
   *
   * @default - the ids below the job, joined by `_`
   */
  readonly key?: string;

  /**
   * The targets that have this task.
   *
   * @default - every target that has the job
   */
  readonly onlyIn?: OnlyIn;

  /**
   * What has to finish first: one task, or a list such as `[load, check.whenTrue]`.
   *
   * @default - the task starts with the run
   */
  readonly dependsOn?: Value<List<Dependency>> | Task | TaskOutcome;

  /**
   * Where the task runs. `null` keeps the job's default away from it.
   *
   * On a cluster in Environments mode, set this on the task itself, together with `environmentKey`.
   *
   * @default - the job's `runsOn`, unless the task names compute in another prop
   */
  readonly runsOn?: Value<Compute> | null;
}

/** Facts about a task's run, each as a `{{...}}` value for a later task. */
export interface TaskRunValues {
  /** The id of the task's run. */
  readonly id: string;
  /** How it ended: `success`, `failed`, `excluded`, `upstream_failed` and so on. */
  readonly resultState: string;
  /** The error code, if it failed. */
  readonly errorCode: string;
  /** How often it ran, retries and repairs included. */
  readonly executionCount: string;
  /** The path of its notebook. */
  readonly notebookPath: string;
}

/** The output of a SQL, alert or clean room task, each part as a `{{...}}` value for a later task. */
export interface TaskOutputValues {
  /** The rows of a SQL task, as JSON. */
  readonly rows: string;
  /** Its first row, as JSON. */
  readonly firstRow: string;
  /** `UNKNOWN`, `OK` or `TRIGGERED`, for an alert. */
  readonly alertState: string;
  /** The output catalog of a clean room task. */
  readonly catalogName: string;
  /** The output schema of a clean room task. */
  readonly schemaName: string;
  /** One column of the first row. */
  column(name: string): string;
}

/**
 * A step of a job. Its scope is the job, a construct inside the job, or a `ForEachTask`.
 *
 * @see https://docs.databricks.com/api/workspace/jobs/create#tasks
 */
export abstract class Task extends Overridable {
  /** The task's key in its job. */
  readonly key: string;

  /** @internal */
  readonly _job: Job;
  /** @internal */
  readonly _loop?: Task;
  /** @internal */
  readonly _type?: string;
  /** @internal */
  _added: readonly Value<Dependency>[] = [];

  /** @internal */
  protected constructor(scope: Construct, id: string, type: string | undefined, props: TaskProps) {
    const job = jobAround(scope, new.target.name);
    super(scope, id, 'task', props, new CallSite(new.target, stackFramesToKeep(scope)));
    this._job = job;
    this._loop = enclosing<Task>(scope, (found) => isKind(found, 'task') && found._type === 'for_each_task');
    this._type = type;
    this.key = keyOf(this, this._props.key, job);
    this satisfies TaskNode;
  }

  /** Facts about this task's run, for later tasks. */
  get run(): TaskRunValues {
    const of = (member: string): string => runValue('tasks', this.key, member);
    return {
      id: of('run_id'),
      resultState: of('result_state'),
      errorCode: of('error_code'),
      executionCount: of('execution_count'),
      notebookPath: of('notebook_path'),
    };
  }

  /** This task's output, for later tasks. Notebook and Python tasks have none; use `value()` for those. */
  get output(): TaskOutputValues {
    const of = (...steps: string[]): string => runValue('tasks', this.key, 'output', ...steps);
    return {
      rows: of('rows'),
      firstRow: of('first_row'),
      alertState: of('alert_state'),
      catalogName: of('catalog_name'),
      schemaName: of('schema_name'),
      column: (name) => of('first_row', name),
    };
  }

  /** A value that this task sets with `dbutils.jobs.taskValues.set`, for tasks that depend on it. */
  value(name: string): string {
    return runValue('tasks', this.key, 'values', name);
  }

  /** Makes this task wait for more tasks. */
  addDependency(...dependencies: Value<Dependency>[]): void {
    requireUnread(this, 'addDependency()');
    this._added = [...this._added, ...snapshot(dependencies)];
  }

  /** @internal */
  _fields(_evaluation: Evaluation): object {
    return this._props;
  }
}

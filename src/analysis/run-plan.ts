import { asList, entriesOf, groupBy } from '../base/json';
import { jobsRunBy } from '../model/jobs';
import { referencedKey } from '../model/references';
import type * as model from '../schema/generated/model';
import { stateAfter, type TaskState } from './run-if';

/** The values of job parameters, by name. */
export type JobParameters = ReadonlyMap<string, string>;

/** What started a run. */
interface Cause {
  /** The value of `{{job.trigger.type}}`. */
  readonly trigger: string;
  /** What a run-job task passed. */
  readonly parameters?: JobParameters;
}

/** What a run needs of the simulation around it. */
export interface Runner {
  after(millis: number, action: () => void): void;
  /** Starts a job of the bundle, and calls `done` when that run is over. Returns false if there is no such job. */
  runJob(key: string, parameters: JobParameters, done: () => void): boolean;
}

const work = (task: model.Task): model.Task => task.for_each_task?.task ?? task;
const takesTime = (task: model.Task): boolean =>
  !task.condition_task && !referencedKey(work(task).run_job_task?.job_id, 'jobs');

/** `text` with the `{{...}}` values put in that follow from a run's cause. */
function fill(text: string, { trigger, parameters }: Cause): string {
  return text.replace(/\{\{\s*job\.(?:trigger\.type|parameters\.(`?)([^`{}]+?)\1)\s*\}\}/g, (whole, _, name) =>
    name === undefined ? trigger : (parameters?.get(name) ?? whole),
  );
}

/** A condition's outcome. One that depends on more than the run's cause is taken to hold. */
function outcomeOf({ left = '', op, right = '' }: model.ConditionTask, cause: Cause): string {
  const [a, b] = [left, right].map((side) => fill(side, cause));
  return /\{\{|\$\{/.test(a + b) || (op !== 'EQUAL_TO' && op !== 'NOT_EQUAL')
    ? 'true'
    : String((a === b) === (op === 'EQUAL_TO'));
}

/** Gives the state of each task of one run. It has to be asked about a task's dependencies first. */
function statesIn(cause: Cause): (task: model.Task) => TaskState {
  const results = new Map<string | undefined, { state: TaskState; outcome?: string }>();
  return (task) => {
    const upstream = asList(task.depends_on).map(({ task_key, outcome: wanted }) => {
      const { state = 'excluded', outcome } = results.get(task_key) ?? {};
      return state === 'succeeded' && (wanted ?? outcome) !== outcome ? 'excluded' : state;
    });
    const state = stateAfter(task, upstream);
    results.set(task.task_key, { state, outcome: task.condition_task && outcomeOf(task.condition_task, cause) });
    return state;
  };
}

function itemCount(inputs: string | undefined): number {
  try {
    return asList(JSON.parse(inputs ?? '[0]')).length;
  } catch {
    return 1; // The list is only known at run time.
  }
}

/** The most tasks that take time on any one path through the job. */
function longestChain(tasks: readonly model.Task[]): number {
  const lengths = new Map<string | undefined, number>();
  walk(tasks, (task, finish) => {
    lengths.set(
      task.task_key,
      Number(takesTime(task)) +
        Math.max(0, ...asList(task.depends_on).map(({ task_key }) => lengths.get(task_key) ?? 0)),
    );
    finish();
  });
  return Math.max(1, ...lengths.values());
}

/** Starts each task once those that it depends on have finished, and calls `done` when none is left running. */
function walk(
  tasks: readonly model.Task[],
  start: (task: model.Task, finish: () => void) => void,
  done = (): void => {},
): void {
  const edges = tasks.flatMap((task) => asList(task.depends_on).map(({ task_key }) => ({ from: task_key, task })));
  const dependents = groupBy(edges, ({ from }) => from);
  const waiting = new Map(tasks.map((task) => [task, asList(task.depends_on).length]));
  let running = 1;
  const leave = (): void => void (--running === 0 && done());
  const launch = (task: model.Task): void => {
    running++;
    start(task, () => {
      for (const { task: next } of dependents.get(task.task_key) ?? []) {
        waiting.set(next, (waiting.get(next) as number) - 1);
        if (waiting.get(next) === 0) launch(next);
      }
      leave();
    });
  };
  for (const task of tasks) if (!asList(task.depends_on).length) launch(task);
  leave();
}

/**
 * Plays one run in which every task succeeds, and calls `done` at its end.
 *
 * The job's own tasks take `millis` along their longest chain. A run-job task takes as long as the run that it starts.
 */
export function playRun(job: model.Job, given: Cause, millis: number, runner: Runner, done: () => void): void {
  if (!jobsRunBy(job).length) {
    runner.after(millis, done);
    return;
  }
  const { trigger } = given;
  const defaults = asList(job.parameters).map(
    ({ name = '', default: text = '' }) => [name, fill(text, { trigger })] as const,
  );
  const cause = { trigger, parameters: new Map([...defaults, ...(given.parameters ?? [])]) };
  const tasks = asList(job.tasks);
  const step = millis / longestChain(tasks);
  const stateOf = statesIn(cause);
  const start = (task: model.Task, finish: () => void): void => {
    const runs = stateOf(task) === 'succeeded';
    const key = runs ? referencedKey(work(task).run_job_task?.job_id, 'jobs') : undefined;
    if (key === undefined) {
      runner.after(runs && takesTime(task) ? step : 0, finish);
      return;
    }
    const own = entriesOf(work(task).run_job_task?.job_parameters).map(
      ([name, text]) => [name, fill(text, cause)] as const,
    );
    // A job's parameters are pushed down to its tasks, and win over theirs.
    const passed = new Map([...own, ...cause.parameters]);
    let left = itemCount(task.for_each_task?.inputs);
    let lanes = Math.max(1, Math.min(left, Number(task.for_each_task?.concurrency) || 1));
    const lane = (): void => {
      if (!(left-- > 0 && runner.runJob(key, passed, () => runner.after(0, lane))) && --lanes === 0)
        runner.after(0, finish);
    };
    for (let count = lanes; count > 0; count--) lane();
  };
  walk(tasks, start, done);
}

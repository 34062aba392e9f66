import { codeOf, codeOfTask } from '../../analysis/code/task-code';
import { didYouMean, didYouMeanKey } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { includedIn } from '../../code/notebook-links';
import type { Program } from '../../code/program';
import { mayBeInModules } from '../../code/python/modules';
import { alwaysRuns, callerOf } from '../../code/python/reach';
import { taskValuesOf } from '../../code/task-values';
import { syncRootOf } from '../../model/files/sync-root';
import { hasUnknownEdges, hasUnknownTasks, kindsOf, tasksByKey, upstreamOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type JobContext, SOURCES, type TaskContext } from '../built-in';
import { usesIn } from '../parameters/run-value-uses';
import { named, onCode, type RunCode, reportInCode, reportOfFile } from './in-code';

/** The task types that run no Python. */
const SET_NONE = ['sql_task', 'dbt_task', 'pipeline_task', 'run_job_task', 'condition_task', 'dashboard_task'];

/** Why a task does not set a value. `programs` is its code, if it has any. */
interface MissingTaskValue {
  readonly reason: string;
  readonly hint: string;
  readonly programs?: readonly Program[];
  readonly line?: number;
}

/** Whether a value may be set by a module, by a notebook that is called, or in another language. */
function maySetElsewhere(context: JobContext, programs: readonly Program[]): boolean {
  const delegates = (one: Program): boolean => one.mentions('notebook.run') || one.cellsIn('scala', 'r').length > 0;
  const top = syncRootOf(context.bundle, context.source.root);
  return programs.some(delegates) || mayBeInModules(codeOf(context), programs, top, 'taskValues');
}

function lackOf(context: JobContext, task: model.Task, key: string): MissingTaskValue | undefined {
  const [kind] = kindsOf(task);
  if (SET_NONE.includes(kind))
    return {
      reason: `a ${kind} sets no task values`,
      hint:
        kind === 'sql_task'
          ? `read {{tasks.${task.task_key}.output.first_row.${key}}}`
          : 'set it in a notebook task of this job',
    };
  const [code, first] = [codeOf(context), codeOfTask(context, context.job, task)?.program];
  const { programs, isComplete } = first ? includedIn(code)(first) : { programs: [], isComplete: false };
  const values = programs.map(taskValuesOf);
  const set = values.flatMap((one) => one.set);
  if (!isComplete || values.some(({ setsMore }) => setsMore) || set.some((one) => one.key === key)) return undefined;
  // A file with nothing in it is yet to be written.
  const isEmpty = programs.every(({ cells }) => cells.every(({ text }) => !text.trim()));
  if (isEmpty || maySetElsewhere(context, programs)) return undefined;
  return {
    reason: `${named(context, programs[0].file)} never sets ${quoted(key)}`,
    hint: didYouMean(
      key,
      set.map((one) => one.key),
      `call dbutils.jobs.taskValues.set(${JSON.stringify(key)}, ...) there`,
    ),
    programs,
    line: values[0].set[0]?.use.line ?? 1,
  };
}

function checkReferences(context: JobContext): void {
  for (const { text, steps, at, status } of usesIn(context.job)) {
    const [namespace, producer, member, key] = steps;
    const task =
      status === 'known' && namespace === 'tasks' && member === 'values' && tasksByKey(context.job).get(producer);
    const { reason, hint, programs, line = 1 } = (task && lackOf(context, task, key)) || {};
    const message = `${text} has no value, since ${reason}`;
    if (programs) reportInCode(context, message, { program: programs[0], alongWith: programs, line, at, hint });
    else if (reason) context.report(message, { at, hint });
  }
}

/** Why a call of `taskValues.get` finds nothing. */
function problemOf(context: TaskContext, producer: string, key: string): MissingTaskValue | undefined {
  const { job, task, loop } = context;
  const other = tasksByKey(job).get(producer);
  if (!other) {
    const isInner = context.tasks.some((entry) => entry.task.task_key === producer);
    return isInner
      ? undefined
      : { reason: 'the job has no such task', hint: didYouMeanKey(producer, tasksByKey(job), 'correct the key') };
  }
  const upstream = upstreamOf(job, loop ?? task);
  if (!upstream.has(producer) && other !== task && !hasUnknownEdges(job))
    return { reason: 'that task is not upstream of this one', hint: `depend on ${quoted(producer)}` };
  return lackOf(context, other, key);
}

function checkCalls(context: TaskContext, { program, entry, at }: RunCode): void {
  if (!program.mentions('taskValues') || hasUnknownTasks(context.job) || context.partial) return;
  const runs = alwaysRuns(program.python, callerOf(entry));
  const { read, set } = taskValuesOf(program);
  for (const { task, key, use } of read.filter((one) => !one.hasDefault && runs(one.use))) {
    const { reason, hint, programs } = problemOf(context, task, key) ?? {};
    const problem = `reads ${quoted(key)} from the task ${quoted(task)}, but ${reason}`;
    if (reason) reportOfFile(context, problem, { program, line: use.line, alongWith: programs, at, hint });
  }
  const inLoop = context.loop && set.find(({ use }) => runs(use));
  const problem = 'sets a task value, which the task inside a for-each is reported not to be able to do';
  if (inLoop)
    reportOfFile(context, problem, {
      program,
      line: inLoop.use.line,
      at,
      rule: 'task-value-in-loop',
    });
}

/** Rules about the values that one task hands to another. */
export const taskValueRules: BuiltInRule[] = [
  {
    id: 'task-value-not-set',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/task-values.html'),
    summary:
      '`{{tasks.<key>.values.<name>}}` or `taskValues.get` reads a value that the other task never sets, or a task that is not upstream.',
    fix: 'Set it there with `dbutils.jobs.taskValues.set`, or correct the name.',
    checkJob: checkReferences,
    ...onCode(checkCalls),
  },
  {
    id: 'task-value-in-loop',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/task-values.html'),
    summary: 'The task inside a for-each sets a task value, which it is reported not to be able to do.',
    fix: 'Write the result to a table or a volume.',
  },
];

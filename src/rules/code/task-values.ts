import { factsOfTask } from '../../analysis/code/traces';
import { memoLatest } from '../../base/memo';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { CodePlace, Program } from '../../code/program';
import type { Facts } from '../../code/trace/facts';
import { isExact } from '../../code/trace/text';
import { hasUnknownEdges, hasUnknownInnerTasks, hasUnknownTasks, kindsOf, tasksOf, upstreamOf } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { runValueStep } from '../../schema/run-values';
import { type BuiltInRule, type JobContext, SOURCES, type TaskContext } from '../built-in';
import { usesIn } from '../parameters/run-value-uses';
import { firstOfEach, named, onCode, reportAt, type TracedCode } from './in-code';

/** The task types that run no Python. */
const SET_NONE = ['sql_task', 'dbt_task', 'pipeline_task', 'run_job_task', 'condition_task', 'dashboard_task'];

/** Why a task does not set a value. */
interface MissingTaskValue {
  readonly reason: string;
  readonly hint: string;
  /** Where in its code it might. */
  readonly code?: CodePlace;
}

/** Whether a value may be set where the trace has not been: in another notebook or language, or in a task yet to be written. */
function maySetElsewhere({ hasMissed, isSound, programs }: Facts): boolean {
  const delegates = (one: Program): boolean => one.mentions('notebook.run');
  const isEmpty = programs.every(({ cells }) => cells.every(({ text }) => !text.trim()));
  return hasMissed || !isSound || isEmpty || programs.some(delegates);
}

/** A job's tasks by key. Where a for-each and the task inside it have the same key, the values are the inner one's. */
const settersOf = memoLatest((job: model.Job) => new Map(tasksOf(job).map((entry) => [entry.task.task_key, entry])));

/** The values that are set in a loop belong to the task inside it. */
function lackOfLoop({ for_each_task: loop }: model.Task): MissingTaskValue | undefined {
  const inner = loop?.task?.task_key;
  if (!inner || !isKnownText(inner)) return undefined;
  return {
    reason: 'a for-each has no values of its own',
    hint: `read it from the task inside, ${quoted(inner)}, which gives a list with an item for each iteration`,
  };
}

function lackOf(context: JobContext, task: model.Task, key: string): MissingTaskValue | undefined {
  const [kind] = kindsOf(task);
  if (kind === 'for_each_task') return lackOfLoop(task);
  if (SET_NONE.includes(kind))
    return {
      reason: `a ${kind} sets no task values`,
      hint:
        kind === 'sql_task'
          ? `read {{tasks.${runValueStep(task.task_key ?? '')}.output.first_row.${runValueStep(key)}}}`
          : 'set it in a notebook task of this job',
    };
  // With any parameters, so that each branch which some run may take is followed.
  const facts = task.python_wheel_task ? undefined : factsOfTask(context, context.job, task, {});
  const set = facts?.taskValues.filter(({ from }) => !from) ?? [];
  const keys = set.map((one) => one.key);
  if (!facts || keys.includes(key) || !keys.every(isExact) || maySetElsewhere(facts)) return undefined;
  const { file } = facts.programs[0];
  return {
    reason: `${named(context, file)} never sets ${quoted(key)}`,
    hint: didYouMean(key, keys, `call dbutils.jobs.taskValues.set(${JSON.stringify(key)}, ...) there`),
    code: set[0]?.place ?? { file, line: 1 },
  };
}

function checkReferences(context: JobContext): void {
  for (const { text, steps, at, status, owner } of usesIn(context.job)) {
    const [namespace, producer, member, key] = steps;
    const isValue = status === 'known' && namespace === 'tasks' && member === 'values';
    const { task, loop } = (isValue && settersOf(context.job).get(producer)) || {};
    // A reference to the task that holds it, or to its loop, has another finding.
    if (!task || (loop ?? task) === owner) continue;
    const { reason, ...options } = lackOf(context, task, key) ?? {};
    if (reason) context.report(`${text} has no value, since ${reason}`, { ...options, at });
  }
}

/** Why a call of `taskValues.get` finds nothing. */
function problemOf(context: TaskContext, producer: string, key: string): MissingTaskValue | undefined {
  const { job, task, loop } = context;
  const other = settersOf(job).get(producer);
  if (!other) {
    if (hasUnknownInnerTasks(job)) return undefined;
    const keys = context.tasks.map((entry) => entry.task.task_key ?? '');
    return { reason: 'the job has no such task', hint: didYouMean(producer, keys, 'correct the key') };
  }
  const [reader, setter] = [loop ?? task, other.loop ?? other.task];
  const isUpstream = upstreamOf(job, reader).has(setter.task_key ?? '');
  if (!isUpstream && setter !== reader && !other.task.for_each_task && !hasUnknownEdges(job))
    return { reason: 'that task is not upstream of this one', hint: `depend on ${quoted(setter.task_key)}` };
  return lackOf(context, other.task, key);
}

/** Why a task finds nothing where it is first sure to read a value of its own, which it does set. */
function lackSoFar(facts: Facts, place: CodePlace, key: string): MissingTaskValue | undefined {
  const { taskValues } = facts;
  const before = taskValues.slice(
    0,
    taskValues.findIndex((one) => one.place === place && one.from),
  );
  const maySet = before.some((one) => !one.from && (one.key === key || !isExact(one.key)));
  return maySet || maySetElsewhere(facts)
    ? undefined
    : { reason: 'that is this task, which has not set it by then', hint: 'set it first, or give the call a default' };
}

function checkCalls(context: TaskContext, { facts, at }: TracedCode): void {
  if (!facts.taskValues.length || hasUnknownTasks(context.job) || context.partial) return;
  const needed = facts.taskValues.flatMap(({ key, from, isCertain, place }) =>
    isCertain && from && !from.hasDefault && isExact(from.task) && isExact(key) ? { key, task: from.task, place } : [],
  );
  for (const { task, key, place } of firstOfEach(needed, (one) => JSON.stringify([one.task, one.key]))) {
    const isOwn = task === context.task.task_key;
    const { reason, hint } = problemOf(context, task, key) ?? (isOwn ? lackSoFar(facts, place, key) : undefined) ?? {};
    if (reason)
      reportAt(context, place, `reads ${quoted(key)} from the task ${quoted(task)}, but ${reason}`, { at, hint });
  }
}

/** Rules about the values that one task hands to another. */
export const taskValueRules: BuiltInRule[] = [
  {
    id: 'task-value-not-set',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary:
      '`{{tasks.<key>.values.<name>}}` or `taskValues.get` reads a value that the other task never sets or that its own has not set yet, a task that is not upstream, or a for-each instead of the task inside it.',
    fix: 'Set it there with `dbutils.jobs.taskValues.set`, or correct the name.',
    checkJob: checkReferences,
    ...onCode(checkCalls),
    needs: ['code', 'braces'],
  },
];

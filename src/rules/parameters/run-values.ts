import { asList } from '../../base/json';
import { memoLatest } from '../../base/memo';
import { didYouMean, didYouMeanKey, nearest, slipOf } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import {
  hasUnknownEdges,
  hasUnknownInnerTasks,
  hasUnknownTasks,
  hasUnknownTriggers,
  isNewerTask,
  kindsOf,
  runsCode,
  tasksOf,
  upstreamOf,
} from '../../model/jobs';
import { mendReference } from '../../model/mends';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { DEPRECATED_RUN_VALUES, runValueStep } from '../../schema/run-values';
import { isKnownEventTrigger, isNewerTrigger } from '../../schema/trigger-kinds';
import { type BuiltInRule, type JobContext, type Reporter, SOURCES } from '../built-in';
import { namesInAnyTarget } from '../job-names';
import { allTriggersOf } from '../triggers/companion-of';
import { knownStart, NAMESPACES, type RunValueUse, usesIn } from './run-value-uses';

const HAS_OUTPUT = ['sql_task', 'alert_task', 'clean_rooms_notebook_task'];
/** The kinds of trigger whose values are on record as refused in a job without one. */
const REFUSED_WITHOUT = ['file_arrival', 'table_update'];
const REFERENCE_PAGE = SOURCES.docs('dynamic-value-references');

const entriesByKey = memoLatest(
  (job: model.Job) =>
    new Map(
      tasksOf(job)
        .reverse()
        .map((entry) => [entry.task.task_key ?? '', entry]),
    ),
);

/** A check of each `{{...}}` in a job that has the given status. It only warns where the deploy may not look. */
function each(
  status: RunValueUse['status'],
  check: (use: RunValueUse, context: JobContext) => void,
): Pick<BuiltInRule, 'needs' | 'checkJob'> {
  return {
    needs: ['braces'],
    checkJob(context) {
      const warn: Reporter = (message, options) => context.report(message, { ...options, severity: 'warning' });
      for (const use of usesIn(context.job))
        if (use.status === status) check(use, use.isChecked ? context : { ...context, report: warn });
    },
  };
}

function memberHint({ steps }: RunValueUse, job: model.Job): string {
  const dotted = steps.slice(2).join('.');
  if (steps[1] === 'parameters' && asList(job.parameters).some(({ name }) => name === dotted))
    return `rename the parameter to ${quoted(dotted.replaceAll('.', '_'))}, since a dot ends the name`;
  if (steps[0] === 'input') return 'only top-level keys of an input can be read';
  const { known, members } = knownStart(steps);
  if (!members.length) return `end it after ${quoted(known.at(-1))}, or put a name that has dots in backticks`;
  const choices = members.map((member) => member.replace('*', 'a name'));
  return didYouMean(steps[known.length] ?? '', members, `after ${quoted(known.at(-1))} comes ${listed(choices, 'or')}`);
}

/** Whether a value belongs to a trigger or task of the job whose kind we do not know. */
function isOfNewerKind([namespace, second, third]: readonly string[], context: JobContext): boolean {
  const task = namespace === 'tasks' ? entriesByKey(context.job).get(second)?.task : undefined;
  if (task) return third === 'output' && isNewerTask(task);
  return (
    namespace === 'job' &&
    second === 'trigger' &&
    isNewerTrigger(third) &&
    allTriggersOf(context).some(({ kind }) => kind === third)
  );
}

function checkMember(use: RunValueUse, context: JobContext): void {
  const { text, steps, at } = use;
  if (isOfNewerKind(steps, context)) return;
  const { known, members } = knownStart(steps);
  const name = steps[known.length];
  const mayBeNew = name !== undefined && members.length > 0 && !slipOf(name, members);
  const message = mayBeNew
    ? `${text} is not a value that lakeflow-cdk knows, and is invalid unless it is a newer one`
    : `${text} is not a value that Databricks knows`;
  context.report(message, { at, hint: memberHint(use, context.job), severity: mayBeNew ? 'warning' : undefined });
}

function lacksOutput(task: model.Task): boolean {
  return !task.for_each_task && !HAS_OUTPUT.some((kind) => kind in task) && !isNewerTask(task);
}

function checkTaskUse(
  { text, steps: [namespace, key, member], at, owner, inLoop }: RunValueUse,
  context: JobContext,
): void {
  const { job, report } = context;
  if (namespace !== 'tasks' || hasUnknownTasks(job)) return;
  const entry = entriesByKey(job).get(key);
  if (!entry) {
    if (hasUnknownInnerTasks(job)) return;
    report(`${text} names a task that the job does not have in this target`, {
      at,
      hint: didYouMeanKey(key, entriesByKey(job), 'correct the key, or add the task'),
      mend: mendReference(text, key, () => namesInAnyTarget(context, 'tasks', 'task_key')),
    });
    return;
  }
  const producer = entry.loop ?? entry.task;
  const isResult = member === 'values' || member === 'output';
  if (!owner || (producer === owner && !isResult) || hasUnknownEdges(job)) return;
  if (producer === owner)
    report(`${text} reads from ${inLoop ? 'the loop around the task' : 'the task itself'}`, {
      at,
      hint: 'read it from an earlier task',
    });
  else if (!upstreamOf(job, owner).has(producer.task_key ?? '')) {
    report(`${text} reads from ${quoted(key)}, which is not upstream of the task`, {
      at,
      hint: `depend on ${producer.condition_task ? 'an outcome of ' : ''}${quoted(producer.task_key)}`,
      severity: member === 'values' ? undefined : 'warning',
    });
  } else if (member === 'output' && lacksOutput(entry.task)) {
    const isCertain = runsCode(kindsOf(entry.task)[0]);
    report(`${text} reads the output of a task whose type ${isCertain ? 'has none' : 'is not known to have any'}`, {
      at,
      severity: isCertain ? undefined : 'warning',
      hint: `set a task value there, and read {{tasks.${runValueStep(key)}.values.<name>}}`,
    });
  }
}

function checkTriggerUse(
  { text, steps: [, member, kind, ...rest], at, owner }: RunValueUse,
  context: JobContext,
): void {
  const { job, triggers, report } = context;
  if (member !== 'trigger' || !isKnownEventTrigger(kind) || hasUnknownTriggers(job)) return;
  const ofKind = triggers.filter((trigger) => trigger.kind === kind);
  const warn = (message: string, hint: string): void => report(message, { at, hint, rule: 'run-value-ambiguous' });
  if (!ofKind.length) {
    const hint = allTriggersOf(context).some((trigger) => trigger.kind === kind)
      ? 'that trigger went to a companion job; the first event trigger stays, so declare it first'
      : 'add that trigger here, or use the value only in the targets that have it';
    report(`${text} needs a ${kind} trigger, which the job lacks in this target`, {
      at,
      hint,
      severity: owner && REFUSED_WITHOUT.includes(kind) ? undefined : 'warning',
    });
  } else if (ofKind.length > 1) {
    warn(
      `${text} is unspecified, because the job has ${ofKind.length} ${kind} triggers`,
      'use one trigger of that kind, or pass the value as a parameter',
    );
  } else if (kind === 'table_update' && rest[0] !== 'updated_tables') {
    const tables = asList(ofKind[0].entry.table_update?.table_names);
    const named = rest[0] === 'version' || rest[0] === 'commit_timestamp' ? undefined : rest[0];
    if (!named && tables.length > 1)
      warn(
        `${text} does not say which of ${tables.length} tables it means`,
        "put the table's name in backticks after table_update",
      );
    if (!named || !tables.length || !tables.every(isKnownText)) return;
    if (!tables.some((table) => table.toLowerCase() === named.toLowerCase()))
      warn(
        `${text} names a table that the trigger does not watch`,
        didYouMean(named, tables, 'name one that it watches'),
      );
  }
}

function checkForeign({ text, steps, closed, at }: RunValueUse, { job, report }: JobContext): void {
  const [first = ''] = steps;
  if (!closed) {
    if (NAMESPACES.includes(first))
      report(`${quoted(text)} lacks a brace, so it is passed on as text`, {
        at,
        hint: 'write two braces on each side',
      });
    return;
  }
  // Secrets have a syntax of their own, and dbt has Jinja.
  if (!steps.length || !steps.every((step) => /^\w+$/.test(step)) || at.includes('dbt_task')) return;
  if (DEPRECATED_RUN_VALUES.has(steps.join('.'))) return;
  const isParameter = asList(job.parameters).some(({ name }) => name === steps.at(-1));
  const namespace = nearest(first, NAMESPACES);
  const meant = isParameter ? `job.parameters.${steps.at(-1)}` : namespace && [namespace, ...steps.slice(1)].join('.');
  report(`${text} is no value that Databricks knows, so it is passed on as text`, {
    at,
    hint: meant ? `did you mean {{${meant}}}?` : undefined,
  });
}

/** Rules about the `{{...}}` values that Databricks fills in when a job runs. */
export const runValueRules: BuiltInRule[] = [
  {
    id: 'run-value-unknown-member',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.plugin}; ${SOURCES.recorded}`,
    summary:
      'A `{{...}}` value is misspelt, incomplete or too long, as it is with a dot in the name of a parameter. It is a warning if the name may be new, or if no refusal is on record for the field.',
    fix: 'Correct the name.',
    ...each('unknown-member', checkMember),
  },
  {
    id: 'run-value-left-as-text',
    severity: 'warning',
    strikes: 'never',
    joinsAlike: true,
    source: REFERENCE_PAGE,
    summary:
      'A `{{...}}` value has an unknown namespace, lacks a brace or backticks, or reads `input` outside a loop, so the task may get it as plain text.',
    fix: 'Correct it, or acknowledge this if the task expects that text.',
    needs: ['braces'],
    checkJob(context) {
      for (const use of usesIn(context.job)) {
        const { text, steps, bare, at, status } = use;
        if (status === 'foreign') checkForeign(use, context);
        if (status !== 'known') continue;
        if (bare.length)
          context.report(`in ${text}, ${quoted(bare[0])} needs backticks`, {
            at,
            hint: `write '{{${steps.map(runValueStep).join('.')}}}'`,
          });
        if (steps[0] === 'input' && !use.inLoop)
          context.report(`${text} only has a value in the task inside a for-each`, { at, hint: 'move it there' });
      }
    },
  },
  {
    id: 'run-value-deprecated',
    severity: 'warning',
    strikes: 'never',
    source: REFERENCE_PAGE,
    summary: "A `{{...}}` value has a deprecated name. `{{run_id}}` is the task's run, not the job's.",
    fix: 'Use the current name.',
    ...each('foreign', ({ text, steps, closed, at }, { report }) => {
      const current = closed && DEPRECATED_RUN_VALUES.get(steps.join('.'));
      if (current) report(`${text} is deprecated`, { at, hint: `write {{${current}}}` });
    }),
  },
  {
    id: 'run-value-parameter',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary:
      "`{{job.parameters.<name>}}` names a parameter that the job does not declare. It is a warning in fields that the deploy is not known to check, such as a run-job task's `job_parameters`.",
    fix: "Add it to the job's `parameters`.",
    ...each('known', ({ text, steps: [namespace, member, name], at }, context) => {
      const { job, report } = context;
      if (namespace !== 'job' || member !== 'parameters') return;
      if (typeof job.parameters === 'string' || droppedKeys(job).includes('parameters')) return;
      const names = asList(job.parameters).map((one) => (typeof one === 'string' ? one : (one.name ?? '')));
      if (at[0] === 'parameters')
        report(`${text} cannot be in the default of another job parameter`, {
          at,
          rule: 'run-value-in-default',
        });
      else if (!names.includes(name) && names.every(isKnownText))
        report(`${text} refers to an undefined job parameter`, {
          at,
          hint: didYouMean(name, names, "add it to the job's `parameters`"),
          mend: mendReference(text, name, () => namesInAnyTarget(context, 'parameters', 'name')),
        });
    }),
  },
  {
    id: 'run-value-in-default',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'The default of a job parameter refers to another job parameter.',
    fix: 'Use both parameters in the task, or share a variable.',
  },
  {
    id: 'run-value-task',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.plugin,
    summary:
      '`{{tasks.<key>...}}` names a task that does not exist, is not upstream, or has no output of that kind. It is a warning where no refusal is on record.',
    fix: 'Correct the key, and depend on that task.',
    ...each('known', checkTaskUse),
  },
  {
    id: 'run-value-trigger',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.plugin,
    summary:
      'A task reads a value of a trigger that the job lacks in this target. It is a warning where no refusal is on record.',
    fix: 'Use the value only in the targets that have that trigger.',
    ...each('known', checkTriggerUse),
  },
  {
    id: 'run-value-ambiguous',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.plugin,
    summary:
      "A trigger's value could come from two triggers or tables, or names a table that the trigger does not watch.",
    fix: 'Use one trigger of that kind, and name a table that it watches.',
  },
];

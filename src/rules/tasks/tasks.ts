import { describePath, findCycles } from '../../base/graph';
import { asList, asMap, getIn, holdsText, type Path } from '../../base/json';
import { memo, memoLatest } from '../../base/memo';
import { didYouMean, NameIndex, slipOf } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import {
  COMPUTE_FIELDS,
  dependencyGraph,
  hasUnknownTasks,
  isNewerTask,
  jobsRunBy,
  kindsOf,
  tasksByKey,
} from '../../model/jobs';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { childType, isTaskKind, objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { isStrayJob, onlyInOverlay } from '../targets/targets';

const MAX_KEY = 100;
const MAX_INPUTS = 5000;
const MAX_NESTED_JOBS = 3;

const TASK_KINDS = [...objectType('Task').fields.keys()].filter(isTaskKind);

const indexOfTasks = memoLatest((job: model.Job) => new NameIndex([...tasksByKey(job).keys()]));

const cyclesIn = memo((tasks: model.Task[]) => findCycles(dependencyGraph({ tasks })));

function eachDependency(
  { task, job }: TaskContext,
  visit: (dependency: model.TaskDependency, on: model.Task | undefined, at: Path) => void,
): void {
  asList(task.depends_on).forEach((dependency, index) => {
    if (dependency.task_key && isKnownText(dependency.task_key))
      visit(dependency, tasksByKey(job).get(dependency.task_key), ['depends_on', index]);
  });
}

function checkKey(report: TaskContext['report'], key: string | undefined, at: Path): void {
  if (!key || !isKnownText(key)) return;
  const field = String(at.at(-1));
  if (!/^[\w-]+$/.test(key))
    report((spell) => `the ${spell(field)} ${quoted(key)} may only hold letters, digits, - and _`, {
      at,
      hint: `use ${quoted(key.replace(/[^\w-]+/g, '_'))}`,
    });
  else if (key.length > MAX_KEY)
    report((spell) => `the ${spell(field)} has ${key.length} characters, and the limit is ${MAX_KEY}`, {
      at,
      hint: 'shorten it',
      severity: 'warning',
    });
}

/** The task type that `field` is a slip of, unless the team's schema has that field. */
function meantKind(field: string, { source }: TaskContext): string | undefined {
  if (TASK_KINDS.includes(field)) return undefined;
  const type = ['tasks', 0, field].reduce(childType, source.schema.resourceType('jobs'));
  return type.kind === 'any' ? slipOf(field, TASK_KINDS) : undefined;
}

function isJsonList(text: string): boolean {
  try {
    return Array.isArray(JSON.parse(text));
  } catch {
    return false;
  }
}

/** The longest chain of run-job tasks from a job, cut off just past the limit. */
function deepestChain(
  calls: ReadonlyMap<string, readonly string[]>,
  chain: readonly string[],
): readonly string[] | undefined {
  if (chain.length > MAX_NESTED_JOBS + 1) return chain;
  for (const next of calls.get(chain[chain.length - 1]) ?? []) {
    const found = chain.includes(next) ? undefined : deepestChain(calls, [...chain, next]);
    if (found) return found;
  }
  return undefined;
}

/** Rules about tasks, and the graph that they form. */
export const taskRules: BuiltInRule[] = [
  {
    id: 'job-without-tasks',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'A job has no tasks, so it does nothing. With `job_clusters` it is refused, which is an error.',
    fix: 'Add a task, or leave the job out of this target.',
    checkJob({ job, partial, report }) {
      if (job.tasks?.length || partial || isStrayJob(job) || droppedKeys(job).includes('tasks')) return;
      if (job.job_clusters?.length)
        report((spell) => `the job has ${spell('job_clusters')} and no tasks, which Databricks refuses`, {
          severity: 'error',
        });
      else report('the job has no tasks');
    },
  },
  {
    id: 'task-type',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('JenspederM/kedro-databricks', 171),
    summary: 'A task has no type, or several.',
    fix: (spell) => `Give it exactly one, such as ${spell('notebook_task')}. A target cannot swap one for another.`,
    checkTask(context) {
      const { task, loop, partial, report } = context;
      const kinds = kindsOf(task);
      if (kinds.length > 1) report(`the task has more than one type: ${listed(kinds)}`);
      const sql = task.sql_task;
      if (
        typeof sql === 'object' &&
        !(sql.alert ?? sql.dashboard ?? sql.file ?? sql.query) &&
        !hasNewerField(sql, objectType('SqlTask'))
      ) {
        report('the SQL task has nothing to run', {
          at: ['sql_task', ...droppedKeys(sql).slice(0, 1)],
          hint: 'set `file`, `query`, `alert` or `dashboard`',
        });
      }
      const slip = kinds.length ? meantKind(kinds[0], context) : undefined;
      if (kinds.length ? !slip : !loop && onlyInOverlay(task) && (task.task_key || partial)) return;
      const meant = slip ?? droppedKeys(task).find((key) => isTaskKind(String(key)));
      report('the task does not say what it runs', { at: meant ? [meant] : [] });
    },
  },
  {
    id: 'invalid-task-key',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('JenspederM/kedro-databricks', 136),
    summary:
      'The key of a task or job cluster holds other characters than letters, digits, `-` and `_`. One of over 100 characters is a warning.',
    fix: 'Rename it.',
    checkJob: ({ job, report }) =>
      asList(job.job_clusters).forEach(
        (cluster, index) => void checkKey(report, cluster.job_cluster_key, ['job_clusters', index, 'job_cluster_key']),
      ),
    checkTask: ({ task, report }) => checkKey(report, task.task_key, ['task_key']),
  },
  {
    id: 'unknown-dependency',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'A task depends on one that its job does not have in this target.',
    fix: 'Correct the key, or make the dependency follow the task.',
    checkTask(context) {
      const { job, tasks, loop, partial, report } = context;
      if (loop) return;
      eachDependency(context, ({ task_key: key = '' }, on, at) => {
        if (on || hasUnknownTasks(job) || tasksByKey(job).has('') || (partial && onlyInOverlay(job))) return;
        const around = tasks.find(({ task }) => task.task_key === key)?.loop;
        const otherwise = 'add that task here, or depend on it only in the targets that have it';
        const hint = around
          ? `depend on the loop around it, ${quoted(around.task_key)}`
          : didYouMean(
              key,
              indexOfTasks(job)
                .near(key)
                .filter((other) => other !== context.task.task_key),
              otherwise,
            );
        report(`the task depends on ${quoted(key)}, which is not a task of the job in this target`, { at, hint });
      });
    },
  },
  {
    id: 'dependency-cycle',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'Tasks depend on each other in a circle.',
    fix: 'Remove one of the dependencies.',
    checkJob({ job, report }) {
      for (const cycle of Array.isArray(job.tasks) ? cyclesIn(job.tasks) : []) {
        const index = asList(job.tasks).findIndex(({ task_key }) => task_key === cycle[0]);
        report(`tasks depend on each other in a circle: ${describePath(cycle)}`, {
          at: ['tasks', index, 'depends_on'],
        });
      }
    },
  },
  {
    id: 'duplicate-dependency',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'A task lists one dependency twice, usually because a target repeats it and lists are appended.',
    fix: 'List it once.',
    checkTask({ task, report }) {
      asList(task.depends_on).forEach(({ task_key: key, outcome }, index, all) => {
        if (key && all.findIndex((other) => other.task_key === key && other.outcome === outcome) < index)
          report(`the task depends on ${quoted(key)} twice`, { at: ['depends_on', index] });
      });
    },
  },
  {
    id: 'dependency-outcome',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.report('Nike-Inc/brickflow', 172),
    summary:
      'An `outcome` is not `true` or `false`, or is on a dependency that is no condition. A condition depended on without one is a warning.',
    fix: 'Give an outcome for conditions, and for nothing else.',
    checkTask(context) {
      eachDependency(context, ({ task_key: key, outcome }, on, at) => {
        if (!on || !kindsOf(on).length || isNewerTask(on)) return;
        if (outcome === undefined) {
          const hint = 'name the branch: whenTrue or whenFalse in an app, outcome: "true" or "false" in YAML';
          if (on.condition_task)
            context.report(`the task depends on the condition ${quoted(key)} without an outcome`, {
              at,
              hint,
              severity: 'warning',
            });
        } else if (!on.condition_task) {
          context.report(`${quoted(key)} is not a condition, so a dependency on it cannot have an outcome`, {
            at: [...at, 'outcome'],
            hint: (spell) => `remove the outcome; ${spell('run_if')} reacts to failure`,
          });
        } else if (isKnownText(outcome) && outcome !== 'true' && outcome !== 'false') {
          context.report(`the outcome ${quoted(outcome)} is neither "true" nor "false"`, {
            at: [...at, 'outcome'],
            hint: 'write "true" or "false"',
          });
        }
      });
    },
  },
  {
    id: 'condition-task-settings',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.schema,
    summary: 'A condition compares text as a number, or has compute, retries or notifications, which it does not use.',
    fix: 'Use `EQUAL_TO` for text, and move the settings to the tasks that do the work.',
    checkTask({ task, report }) {
      const condition = task.condition_task;
      if (!condition) return;
      for (const side of /^(?:GREATER|LESS)_/.test(condition.op ?? '') ? (['left', 'right'] as const) : []) {
        const operand = condition[side];
        if (isKnownText(operand) && !operand.includes('{{') && (!operand.trim() || Number.isNaN(Number(operand)))) {
          report((spell) => `${condition.op} compares numbers, but ${spell(side)} is ${quoted(operand)}`, {
            at: ['condition_task', side],
          });
        }
      }
      const notifies = ['email_notifications', 'webhook_notifications'].filter((field) =>
        Object.values(asMap(getIn(task, [field]))).some((list) => asList(list as []).length),
      );
      for (const field of [...[...COMPUTE_FIELDS, 'max_retries' as const].filter((one) => task[one]), ...notifies])
        report((spell) => `a condition does not use ${spell(field)}`, { at: [field] });
    },
  },
  {
    id: 'for-each-nested',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.docs('tasks/for-each'),
    summary: 'A for-each task is inside another.',
    fix: 'Move the inner loop to a job of its own, and run that job from the outer loop.',
    checkTask: ({ task, loop, report }) =>
      void (loop && task.for_each_task && report('a for-each task cannot be inside another')),
  },
  {
    id: 'for-each-inputs',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.docs('tasks/for-each'),
    summary: "A for-each task's `inputs` are not a JSON list, or are longer than 5,000 characters.",
    fix: 'Write a JSON list, or pass a long one as a task value.',
    checkTask({ task, report }) {
      const inputs = task.for_each_task?.inputs;
      if (!inputs || !isKnownText(inputs)) return;
      const at = ['for_each_task', 'inputs'];
      const { length } = inputs.length > MAX_INPUTS ? [...inputs] : inputs;
      if (length > MAX_INPUTS)
        report(`\`inputs\` has ${length} characters, and the limit is ${MAX_INPUTS}`, {
          at,
          hint: 'pass the list as a task value, which may hold 48 KB',
        });
      else if (!inputs.includes('{{') && !isJsonList(inputs))
        report(`\`inputs\` is not a JSON list: ${quoted(inputs)}`, {
          at,
          hint: 'write it as in ["a", "b"], with double quotes',
        });
    },
  },
  {
    id: 'for-each-input-unused',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('tasks/for-each'),
    summary:
      'The task inside a for-each has parameters, and none of them uses `{{input}}`, so every round does the same.',
    fix: 'Pass `{{input}}` as a parameter.',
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
    source: SOURCES.report('databricks/cli', 3977),
    summary:
      'Retries or libraries are on a for-each task instead of the task inside it. Settings that are merely ignored there are a warning.',
    fix: 'Move them to the task inside.',
    checkTask({ task, loop, report }) {
      if (loop && task.depends_on?.length) {
        report('the task inside a for-each cannot wait for other tasks', {
          at: ['depends_on'],
          hint: (spell) => `put ${spell('depends_on')} on the loop`,
          severity: 'warning',
        });
      }
      if (!task.for_each_task) return;
      const retries = typeof task.max_retries === 'number' && task.max_retries !== 0;
      if (retries)
        report((spell) => `a for-each task cannot be retried, but has ${spell('max_retries')}`, {
          at: ['max_retries'],
        });
      if (asList(task.libraries).length) report('a for-each task cannot have `libraries`', { at: ['libraries'] });
      for (const field of [
        ...(retries ? [] : (['min_retry_interval_millis', 'retry_on_timeout'] as const)),
        ...COMPUTE_FIELDS,
      ]) {
        if (task[field] && !getIn(task.for_each_task, ['task', field]))
          report((spell) => `${spell(field)} does nothing on a for-each task`, { at: [field], severity: 'warning' });
      }
    },
  },
  {
    id: 'run-job-depth',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('tasks/run-job'),
    summary:
      'Run-job tasks nest more than three deep, which Databricks does not support, although it does not block it yet.',
    fix: 'Start the inner jobs from further out.',
    checkBundle({ bundle, report }) {
      const calls = new Map(
        Object.entries(bundle.resources.jobs).map(([key, job]) => [key, [...new Set(jobsRunBy(job))]]),
      );
      const called = new Set([...calls.values()].flat());
      for (const key of calls.keys()) {
        const chain = called.has(key) ? undefined : deepestChain(calls, [key]);
        if (chain)
          report(`run-job tasks nest more than ${MAX_NESTED_JOBS} deep: ${describePath(chain)}`, {
            at: ['resources', 'jobs', chain[MAX_NESTED_JOBS]],
          });
      }
    },
  },
];

import { describePath, findCycles } from '../../base/graph';
import { asList, type Path } from '../../base/json';
import { memo, memoLatest } from '../../base/memo';
import { didYouMean, NameIndex } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { dependencyGraph, hasUnknownTasks, isNewerTask, kindsOf, tasksByKey } from '../../model/jobs';
import { mendName } from '../../model/mends';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { namesInAnyTarget } from '../job-names';
import { onlyInOverlay } from '../targets/strays';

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

/** Rules about the graph that tasks form. */
export const dependencyRules: BuiltInRule[] = [
  {
    id: 'unknown-dependency',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'A task depends on one that its job does not have in this target.',
    fix: 'Correct the key, or make the dependency follow the task.',
    needs: ['depends_on'],
    checkTask(context) {
      const { job, tasks, loop, partial, report } = context;
      if (loop) return;
      eachDependency(context, ({ task_key: key = '' }, on, at) => {
        if (on || hasUnknownTasks(job) || tasksByKey(job).has('') || (partial && onlyInOverlay(job))) return;
        const around = tasks.find(({ task }) => task.task_key === key)?.loop;
        const otherwise = 'add that task here, or depend on it only in the targets that have it';
        const near = indexOfTasks(job).near(key);
        const others = near.filter((other) => other !== context.task.task_key);
        const hint = around
          ? `depend on the loop around it, ${quoted(around.task_key)}`
          : didYouMean(key, others, otherwise);
        const mend = mendName('end', key, () => namesInAnyTarget(context, 'tasks', 'task_key'), 'task_key');
        report(`the task depends on ${quoted(key)}, which is not a task of the job in this target`, { at, hint, mend });
      });
    },
  },
  {
    id: 'dependency-cycle',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'Tasks depend on each other in a circle.',
    fix: 'Remove one of the dependencies.',
    needs: ['depends_on'],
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
    id: 'dependency-outcome',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'An `outcome` is not `true` or `false`, or is on a dependency that is no condition.',
    fix: 'Give an outcome for conditions, and for nothing else.',
    needs: ['depends_on'],
    checkTask(context) {
      if (context.loop) return;
      eachDependency(context, ({ task_key: key, outcome }, on, at) => {
        if (!on || !kindsOf(on).length || isNewerTask(on)) return;
        if (outcome === undefined) {
          if (on.condition_task)
            context.report(`the task depends on the condition ${quoted(key)} without an outcome`, {
              at,
              rule: 'condition-without-outcome',
            });
          return;
        }
        if (!isKnownText(outcome)) return;
        if (outcome && !on.condition_task) {
          context.report(`${quoted(key)} is not a condition, so a dependency on it cannot have an outcome`, {
            at: [...at, 'outcome'],
            hint: (spell) => `remove the outcome; ${spell('run_if')} reacts to failure`,
          });
        } else if (on.condition_task && outcome !== 'true' && outcome !== 'false') {
          context.report(`the outcome ${quoted(outcome)} is neither "true" nor "false"`, {
            at: [...at, 'outcome'],
            hint: 'write "true" or "false"',
          });
        }
      });
    },
  },
  {
    id: 'condition-without-outcome',
    severity: 'error',
    strikes: 'deploy',
    source:
      'Deploys in public projects that failed with "The dependency on an if/else condition ... does not specify an outcome"',
    summary: 'A task depends on a condition and does not say on which outcome, whatever its `run_if`.',
    fix: ({ inApp }) =>
      inApp ? "Depend on the condition's `whenTrue` or `whenFalse`." : 'Add outcome: "true" or outcome: "false".',
  },
];

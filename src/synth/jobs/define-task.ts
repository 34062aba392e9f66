import type { IConstruct } from 'constructs';
import { asMap, equal, isMap, type Json, type JsonMap } from '../../base/json';
import { kindOf } from '../../constructs/core/declaration';
import { applyOverrides } from '../../constructs/core/overridable';
import { FAILED } from '../../constructs/core/per-target';
import type { Compute } from '../../constructs/jobs/compute';
import type { Task, TaskOutcome } from '../../constructs/jobs/tasks/task';
import { ACCESSES } from '../../model/data-notes';
import { CLUSTER_FIELDS, COMPUTE_FIELDS, takesCompute } from '../../model/jobs';
import { carry, concat, copy, markAt } from '../../model/origins';
import { pascalCase, propName, RENAMED_TASK_PROPS } from '../../schema/names';
import { childType, isTaskKind, type ObjectType, objectType } from '../../schema/types';
import { REFERENCE } from '../props/brands';
import { convert, type PropTable, propsOf } from '../props/convert';
import type { Evaluation } from '../props/evaluation';
import { beatenLayers, defaultsFor, entriesOn, type Layer, nearestValue, stepOf, withDefaults } from '../props/layers';
import { moveLibraries, place, type RequiredCompute } from './placement';

/** A task in one target. */
export interface DefinedTask {
  readonly definition: JsonMap;
  readonly computes: readonly RequiredCompute[];
}

const TASK = objectType('Task');
const COMMON = propsOf(TASK, { without: ['task_key', 'depends_on', ...[...TASK.fields.keys()].filter(isTaskKind)] });
// Compute is one choice, so it has one default, which the nearest scope decides.
const DEFAULTS: PropTable = {
  name: 'the task defaults',
  props: new Map(COMMON.filter(([, { name }]) => !(COMPUTE_FIELDS as readonly string[]).includes(name))),
  own: ['runsOn', ...ACCESSES],
  instead: Object.fromEntries(COMPUTE_FIELDS.map((field) => [propName(field), 'set `runsOn` to a Compute'])),
};

const RETRIES = ['max_retries', 'min_retry_interval_millis', 'retry_on_timeout', 'disable_auto_optimization'];
const NOTIFICATIONS = ['email_notifications', 'webhook_notifications', 'notification_settings', 'health'];

const tables = new Map<string | undefined, PropTable>();

function tableFor(type: string | undefined): PropTable {
  let table = tables.get(type);
  if (!table) {
    const fields = type
      ? propsOf(childType(TASK, type) as ObjectType, {
          section: type,
          renamed: RENAMED_TASK_PROPS[type],
          without: ['task'],
        })
      : [];
    table = {
      name: type ? pascalCase(type) : 'RawTask',
      props: new Map([...COMMON, ...fields]),
      own: ['key', 'onlyIn', 'dependsOn', 'runsOn', ...ACCESSES, ...(type ? [] : ['definition'])],
      instead: {
        taskKey: "the task's id is its key; set `key` to change it",
        task: 'make the inner task a child, as in new NotebookTask(loop, ...)',
      },
    };
    tables.set(type, table);
  }
  return table;
}

const setsAny = (task: JsonMap, fields: readonly string[]): boolean =>
  fields.some((field) => task[field] !== undefined && task[field] !== null);

/** Whether a task has a field that `runsOn` stands for. A cluster in Environments mode goes together with an environment. */
const clashes = (task: JsonMap, compute: unknown): boolean =>
  setsAny(task, (compute as Partial<Compute>).kind === 'serverless' ? ['environment_key'] : CLUSTER_FIELDS);

/** The layers that may give a task its `runsOn`, nearest first. */
function computeLayers(task: Task): Layer[] {
  const layers: Layer[] = [];
  let aboveJob = false;
  for (let scope: IConstruct | undefined = task; scope; scope = scope.node.scope) {
    const entries = entriesOn(scope);
    const own = { props: (scope as Task)._props, origin: (scope as Task)._origin };
    if (scope === task || scope === task._loop) layers.push(own);
    for (const { task: props, origin } of entries) if (props) layers.push({ props, origin });
    if (scope === task._job) layers.push(own);
    aboveJob ||= scope === task._job;
    if (aboveJob) for (const { job: props, origin } of entries) if (props) layers.push({ props, origin });
  }
  return layers;
}

function dependencyOf(task: Task, given: unknown, evaluation: Evaluation): Json | undefined {
  const value = evaluation.unwrap(given, task._origin);
  const { task: other, outcome } = (kindOf(value) === 'task' ? { task: value } : (value ?? {})) as Partial<TaskOutcome>;
  if (kindOf(other) !== 'task') {
    if (typeof value === 'string' || kindOf(value)) {
      evaluation.report(
        'wrong-type',
        task._origin,
        '`dependsOn` takes tasks',
        "pass the task itself, or { taskKey: 'name' }; to wait for a job, use a RunJobTask",
      );
      return undefined;
    }
    const converted = convert(value, objectType('TaskDependency'), { evaluation, origin: task._origin }, 'dependsOn');
    return converted === FAILED ? undefined : (converted ?? undefined);
  }
  if (other?._job === task._job) return outcome ? { task_key: other.key, outcome } : { task_key: other.key };
  const message = `the task depends on ${other?.node.path}, which is in another job`;
  evaluation.report(
    'unknown-dependency',
    task._origin,
    message,
    'start that job from this one with a RunJobTask, and depend on that',
  );
  return undefined;
}

function dependenciesOf(task: Task, evaluation: Evaluation): Json | undefined {
  const given = evaluation.unwrap(task._props.dependsOn, task._origin);
  const added = [...task._added, ...task.node.dependencies.filter((other) => kindOf(other) === 'task')];
  if (isMap(given) && REFERENCE in given && !added.length) return evaluation.textOf(given, task._origin);
  const list: Json[] = [];
  for (const item of added.length || !Array.isArray(given) ? [given, added].flat() : given) {
    const dependency = item === undefined || item === null ? undefined : dependencyOf(task, item, evaluation);
    if (dependency !== undefined && !list.some((earlier) => equal(earlier, dependency))) list.push(dependency);
  }
  // The copy has no spare room, as a list that was pushed to has.
  return list.length || (Array.isArray(given) && !given.length) ? list.slice() : undefined;
}

/** The tasks of a job, or of a for-each, that the target has. */
export function defineTasks(owner: IConstruct, evaluation: Evaluation): DefinedTask[] {
  const members = (evaluation.shared.members.get(owner) ?? []).filter((member) => kindOf(member) === 'task') as Task[];
  return members
    .filter((task) => evaluation.includes(task._props.onlyIn, task._origin))
    .map((task) => evaluation.once(task, () => defineTask(task, evaluation)));
}

function fillLoop(loop: Task, settings: JsonMap, evaluation: Evaluation): readonly RequiredCompute[] {
  const inner = defineTasks(loop, evaluation);
  if (inner.length !== 1) {
    const hint = inner.length
      ? 'move the steps to a job of their own, and loop over a RunJobTask'
      : 'add one, as in new NotebookTask(loop, ...)';
    evaluation.report(
      'for-each-needs-one-task',
      loop._origin,
      `a ForEachTask runs exactly one task, and this one has ${inner.length}`,
      hint,
    );
    markAt(settings, 'task', evaluation.failedAt(loop._origin));
  }
  if (inner.length) settings.task = inner[0].definition;
  return inner[0]?.computes ?? [];
}

/** Adds a task's `wheel` to the libraries that it has by itself or from defaults. */
function addWheel(definition: JsonMap, task: Task, evaluation: Evaluation): void {
  const library = convert(
    task._wheel?.(evaluation),
    objectType('Library'),
    { evaluation, origin: task._origin },
    'wheel',
  );
  if (!isMap(library)) return;
  const { libraries = [] } = definition;
  if (!Array.isArray(libraries)) {
    const message = '`wheel` cannot be added to `libraries`, which is a reference';
    evaluation.report('conflicting-fields', task._origin, message, 'write the list out');
  } else if (!libraries.some((one) => equal(one, library))) definition.libraries = concat(libraries, [library]);
}

/** Puts a task on the compute of the nearest `runsOn`, and returns what its job has to list for it. */
function chooseCompute(
  definition: JsonMap,
  task: Task,
  type: string | undefined,
  evaluation: Evaluation,
): RequiredCompute[] {
  const inherits = takesCompute(definition, type) && !setsAny(definition, COMPUTE_FIELDS);
  const layers = type === 'for_each_task' ? [] : computeLayers(task).slice(0, inherits ? undefined : 1);
  const placeBy = (from: readonly Layer[], result: JsonMap): RequiredCompute | undefined => {
    const chosen = nearestValue(from, 'runsOn', evaluation);
    if (!chosen) return undefined;
    if (clashes(result, chosen.value)) {
      const message = 'the task sets `runsOn`, and names compute in another prop too';
      evaluation.report('conflicting-fields', task._origin, message, 'keep one of them');
      return undefined;
    }
    const required = place(result, chosen.value, chosen.origin, evaluation);
    evaluation.history?.record(task, stepOf(task, chosen, evaluation), result);
    return required;
  };
  // Only for `explain`, each default that loses is tried on a copy.
  for (const beaten of evaluation.history ? beatenLayers(layers) : []) placeBy(beaten, copy(definition));
  const placed = placeBy(layers, definition);
  evaluation.history?.record(task, { layer: 'prop' }, definition);
  const required = moveLibraries(definition, placed);
  evaluation.history?.record(task, { layer: 'library', reason: "they go into the task's environment" }, definition);
  return required;
}

function defineTask(task: Task, evaluation: Evaluation): DefinedTask {
  const raw = task._raw(evaluation);
  const type = task._type ?? Object.keys(raw ?? {}).find(isTaskKind);
  const own = { owner: task, props: task._fields(evaluation), table: tableFor(task._type) };
  const defaults = defaultsFor(task, 'task');
  const definition = withDefaults(own, defaults, DEFAULTS, evaluation, (converted) => [
    ...(type === 'for_each_task' || type === 'condition_task' ? RETRIES : []),
    ...(type === 'condition_task' ? NOTIFICATIONS : []),
    ...(takesCompute({ ...raw, ...converted }, type) ? [] : ['libraries', 'compute', 'disable_auto_optimization']),
    ...(task._loop ? ['run_if'] : []),
  ]);
  for (const key of Object.keys(raw ?? {})) carry(definition, key, raw as JsonMap);
  if (task.key) definition.task_key = task.key;
  if (task._type) definition[task._type] ??= {};
  const dependencies = dependenciesOf(task, evaluation);
  if (dependencies) definition.depends_on = dependencies;
  addWheel(definition, task, evaluation);

  evaluation.history?.record(task, { layer: 'prop' }, definition);
  const ownCompute = chooseCompute(definition, task, type, evaluation);
  const computes =
    task._type === 'for_each_task' ? fillLoop(task, asMap(definition.for_each_task), evaluation) : ownCompute;
  evaluation.history?.record(task, { layer: 'prop' }, definition);
  return { definition: applyOverrides(definition, task, evaluation), computes };
}

import type { IConstruct } from 'constructs';
import { asMap, equal, isMap, type Json, type JsonMap } from '../../base/json';
import { memoByText } from '../../base/memo';
import { DECLARED } from '../../model/data-notes';
import { CLUSTER_FIELDS, COMPUTE_FIELDS, takesCompute } from '../../model/jobs';
import { carry, concat, markAt } from '../../model/origins';
import { pascalCase, propName, RENAMED_TASK_PROPS } from '../../schema/names';
import { childType, isTaskKind, type ObjectType, objectType } from '../../schema/types';
import { FAILED, REFERENCE } from '../props/brands';
import { type ConvertedValue, convert, convertRaw, fail, type PropTable, propsOf } from '../props/convert';
import { type Evaluation, isInTarget } from '../props/evaluation';
import { applyNearest, type DefaultedTable, entriesOn, ownLayer, type PropLayer, withDefaults } from '../props/layers';
import { applyOverrides } from '../props/overrides';
import { type DeclaredNode, isDeclared, isKind, ofKind, type TaskNode } from '../tree/nodes';
import { withClusterDefaults } from './cluster-defaults';
import { type ComputeChoice, moveLibraries, putOnCompute, type RequiredCompute } from './placement';

/** A task in one target. */
interface DefinedTask {
  readonly definition: JsonMap;
  readonly computes: readonly RequiredCompute[];
}

const TASK = objectType('Task');
const COMMON = propsOf(TASK, ['task_key', 'depends_on', ...[...TASK.fields.keys()].filter(isTaskKind)]);
// Compute is one choice, so it has one default, which the nearest scope decides.
const DEFAULTS: PropTable = {
  name: 'the task defaults',
  props: new Map([...COMMON].filter(([, { name }]) => !(COMPUTE_FIELDS as readonly string[]).includes(name))),
  own: ['runsOn', ...DECLARED],
  instead: Object.fromEntries(COMPUTE_FIELDS.map((field) => [propName(field), 'set `runsOn` to a Compute'])),
};

const RETRIES = ['max_retries', 'min_retry_interval_millis', 'retry_on_timeout', 'disable_auto_optimization'];
const NOTIFICATIONS = ['email_notifications', 'webhook_notifications', 'notification_settings', 'health'];

/** The props of a type of task. A raw task has the empty type. */
const tableFor = memoByText((type): DefaultedTable => {
  const placing = { section: type, renamed: RENAMED_TASK_PROPS[type] };
  const fields = type ? propsOf(childType(TASK, type) as ObjectType, ['task'], placing) : [];
  return {
    name: type ? pascalCase(type) : 'RawTask',
    props: new Map([...COMMON, ...fields]),
    own: ['key', 'onlyIn', 'dependsOn', 'runsOn', ...DECLARED, ...(type ? [] : ['definition'])],
    instead: {
      taskKey: "the task's id is its key; set `key` to change it",
      task: 'make the inner task a child, as in new NotebookTask(loop, ...)',
    },
    kind: 'task',
    defaults: DEFAULTS,
  };
});

const setsAny = (task: JsonMap, fields: readonly string[]): boolean =>
  fields.some((field) => task[field] !== undefined && task[field] !== null);

/** Whether a task has a field that `runsOn` stands for. A cluster in Environments mode goes together with an environment. */
const clashes = (task: JsonMap, compute: unknown): boolean =>
  setsAny(task, (compute as Partial<ComputeChoice>).kind === 'serverless' ? ['environment_key'] : CLUSTER_FIELDS);

/** The layers that may give a task its `runsOn`, nearest first. */
function computeLayers(task: TaskNode): PropLayer[] {
  const layers: PropLayer[] = [];
  let aboveJob = false;
  for (let scope: IConstruct | undefined = task; scope; scope = scope.node.scope) {
    const entries = entriesOn(scope);
    const own = ownLayer(scope as DeclaredNode);
    if (scope === task || scope === task._loop) layers.push(own);
    for (const { task: props, origin } of entries) if (props) layers.push({ props, origin });
    if (scope === task._job) layers.push(own);
    aboveJob ||= scope === task._job;
    if (aboveJob) for (const { job: props, origin } of entries) if (props) layers.push({ props, origin });
  }
  return layers;
}

function dependencyOf(task: TaskNode, given: unknown, evaluation: Evaluation): ConvertedValue {
  const place = { evaluation, origin: task._origin };
  const value = evaluation.unwrap(given, task._origin);
  const branch: { task?: unknown; outcome?: string } = isKind(value, 'task') ? { task: value } : (value ?? {});
  const { task: other, outcome } = branch;
  if (isKind(other, 'task')) {
    if (other._job === task._job) return outcome ? { task_key: other.key, outcome } : { task_key: other.key };
    const message = `the task depends on ${other.node.path}, which is in another job`;
    const hint = 'start that job from this one with a RunJobTask, and depend on that';
    return fail(place, message, hint, 'unknown-dependency');
  }
  if (typeof value !== 'string' && !isDeclared(value))
    return convert(value, objectType('TaskDependency'), place, 'dependsOn');
  const hint = "pass the task itself, or { taskKey: 'name' }; to wait for a job, use a RunJobTask";
  return fail(place, '`dependsOn` takes tasks', hint);
}

function dependenciesOf(task: TaskNode, evaluation: Evaluation): Json | undefined {
  const given = evaluation.unwrap(task._props.dependsOn, task._origin);
  const added = [...task._added, ...ofKind(task.node.dependencies, 'task')];
  if (isMap(given) && REFERENCE in given && !added.length) return evaluation.textOf(given, task._origin);
  const list: Json[] = [];
  for (const item of added.length || !Array.isArray(given) ? [given ?? [], added].flat() : given) {
    const dependency = dependencyOf(task, item, evaluation);
    if (dependency === undefined || dependency === null || dependency === FAILED) continue;
    if (!list.some((earlier) => equal(earlier, dependency))) list.push(dependency);
  }
  // The copy has no spare room, as a list that was pushed to has.
  return list.length || (Array.isArray(given) && !given.length) ? list.slice() : undefined;
}

/** The tasks of a job, or of a for-each, that the target has. */
export function defineTasks(owner: IConstruct, evaluation: Evaluation): DefinedTask[] {
  return ofKind(evaluation.shared.members.get(owner) ?? [], 'task')
    .filter((task) => isInTarget(task, evaluation))
    .map((task) => evaluation.once(task, () => defineTask(task, evaluation)));
}

function fillLoop(loop: TaskNode, settings: JsonMap, evaluation: Evaluation): readonly RequiredCompute[] {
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
function addWheel(definition: JsonMap, task: TaskNode, evaluation: Evaluation): void {
  const place = { evaluation, origin: task._origin };
  const library = convert(task._wheel?.(evaluation), objectType('Library'), place, 'wheel');
  if (!isMap(library)) return;
  const { libraries = [] } = definition;
  if (!Array.isArray(libraries)) {
    const message = '`wheel` cannot be added to `libraries`, which is a reference';
    fail(place, message, 'write the list out', 'conflicting-fields');
  } else if (!libraries.some((one) => equal(one, library))) definition.libraries = concat(libraries, [library]);
}

/** Puts a task on the compute of the nearest `runsOn`, and returns what its job has to list for it. */
function chooseCompute(
  definition: JsonMap,
  task: TaskNode,
  type: string | undefined,
  evaluation: Evaluation,
): RequiredCompute[] {
  const inherits = takesCompute(definition, type) && !setsAny(definition, COMPUTE_FIELDS);
  const layers = type === 'for_each_task' ? [] : computeLayers(task).slice(0, inherits ? undefined : 1);
  const placed = applyNearest({ owner: task, prop: 'runsOn', layers }, definition, evaluation, (setting, changed) => {
    if (!clashes(changed, setting.value)) return putOnCompute(changed, setting);
    const message = 'the task sets `runsOn`, and names compute in another prop too';
    return fail({ evaluation, origin: task._origin }, message, 'keep one of them', 'conflicting-fields');
  });
  const entry = placed && withClusterDefaults(placed.entry, task, evaluation);
  const required = moveLibraries(definition, entry && { ...placed, entry });
  evaluation.history?.record(task, { layer: 'library', reason: "they go into the task's environment" }, definition);
  return required;
}

function defineTask(task: TaskNode, evaluation: Evaluation): DefinedTask {
  const raw = task._type ? undefined : convertRaw(task, evaluation);
  const type = task._type ?? Object.keys(raw ?? {}).find(isTaskKind);
  const table = tableFor(task._type ?? '');
  const definition = withDefaults(task, task._fields(evaluation), table, evaluation, (converted) => [
    ...(type === 'for_each_task' || type === 'condition_task' ? RETRIES : []),
    ...(type === 'condition_task' ? NOTIFICATIONS : []),
    ...(takesCompute({ ...raw, ...converted }, type) ? [] : ['libraries', 'compute', 'disable_auto_optimization']),
    ...(task._loop ? ['run_if'] : []),
  ]);
  for (const key of Object.keys(raw ?? {})) carry(definition, key, raw as JsonMap);
  if (definition.new_cluster) definition.new_cluster = withClusterDefaults(definition, task, evaluation).new_cluster;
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

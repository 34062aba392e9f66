import { isPromise } from 'node:util/types';
import { isContainer, type Json, type JsonMap } from '../../base/json';
import { copy, deepCopy, mapChildren, mark, type Origin, originOf } from '../../model/origins';
import type * as model from '../../schema/generated/model';
import { ANY } from '../../schema/types';
import { FAILED } from '../props/brands';
import { mayHaveTags } from '../props/bundle-tags';
import { type Conversion, convert, fail } from '../props/convert';
import { AWAIT_FIRST, type Evaluation } from '../props/evaluation';
import { applyOverrides } from '../props/overrides';
import { defaultedTable, namedDefinition } from '../resources';
import { guardingTree } from '../tree/guard';
import type { ResourceEntry, ResourceNode, TargetNode } from '../tree/nodes';
import { listWithClusterDefaults } from './cluster-defaults';
import { withCompanions } from './companions';
import { defineTasks } from './define-task';
import { listRequiredCompute } from './placement';
import { addCollisionSettings, addTriggers } from './trigger-forms';

/** One call of `Job.adjust`. */
export interface JobAdjustment {
  adjust(context: { readonly target: TargetNode; readonly job: model.Job }): void;
  readonly origin: Origin;
}

interface JobNode extends ResourceNode {
  readonly _adjustments: readonly JobAdjustment[];
}

const INSTEAD = {
  tasks: 'declare each task as a construct, as in new NotebookTask(job, ...)',
  schedule: 'declare it as a construct: new Schedule(job, ...)',
  continuous: 'declare it as a construct: new ContinuousTrigger(job, ...)',
  trigger: 'declare it as a construct, as in new FileArrivalTrigger(job, ...)',
  triggers: 'declare each as a construct, as in new FileArrivalTrigger(job, ...)',
};
const TABLE = defaultedTable('job', {
  own: ['runsOn', 'triggerForm', 'companionJobs', 'triggerTypeParameter'],
  instead: INSTEAD,
});

const STATUS_REASON = "older CLIs apply no mode or preset to a `triggers` array, so the target's status is written out";
const QUEUE_REASON = 'the job has several triggers, whose runs then wait for each other in every target';

/** Everything but the triggers, which is usually the same in every target and then worked out once. */
function defineBody(job: ResourceNode, evaluation: Evaluation): JsonMap {
  const body = namedDefinition(job, TABLE, evaluation);
  if (body.job_clusters) body.job_clusters = listWithClusterDefaults(body.job_clusters, job, evaluation);
  const tasks = defineTasks(job, evaluation);
  if (tasks.length) body.tasks = tasks.map(({ definition }) => definition);
  const required = tasks.flatMap(({ computes }) => computes);
  listRequiredCompute(body, required, { evaluation, origin: job._origin });
  evaluation.history?.record(job, { layer: 'prop' }, body);
  return body;
}

/** What an adjustment left behind, as plain data. New parts take the adjustment's line. */
function toPlainData(value: unknown, place: Conversion, name: string): Json | undefined {
  if (isContainer(value) && (Array.isArray(value) || value.constructor?.name === 'Object' || originOf(value))) {
    // Conversion takes the tags out of keys too. It is not used for all, since the parts that were there keep their lines.
    if (Array.isArray(value) || !Object.keys(value).some(mayHaveTags))
      return mapChildren(value as JsonMap, (child, key) => toPlainData(child, place, String(key)));
  }
  const converted = convert(value, ANY, place, name);
  return converted === FAILED ? undefined : converted;
}

function adjusted(definition: JsonMap, { adjust, origin }: JobAdjustment, evaluation: Evaluation): JsonMap {
  const [job, place] = [deepCopy(definition), { evaluation, origin }];
  if (isPromise(adjust({ target: evaluation.target, job })))
    fail(place, 'the adjustment is an async function, whose changes come too late', AWAIT_FIRST);
  // The copy keeps what the adjustment put in apart from the user's own objects, and from other jobs.
  return deepCopy(toPlainData(job, place, 'job') as JsonMap);
}

/** A job after its adjustments and its overrides. An override that an adjustment adds is for this target alone. */
function withChanges(definition: JsonMap, job: JobNode, evaluation: Evaluation): JsonMap {
  const declared = job._overrides;
  const adjustAll = (): JsonMap =>
    job._adjustments.reduce((before, one) => {
      const after = adjusted(before, one, evaluation);
      evaluation.history?.record(job, { layer: 'adjustment', origin: one.origin }, after);
      return after;
    }, definition);
  try {
    const result = job._adjustments.length ? guardingTree(evaluation.shared.bundle, job, adjustAll) : definition;
    return applyOverrides(result, job, evaluation);
  } finally {
    job._overrides = declared;
  }
}

/** The entries that a job adds to `resources.jobs` in one target. */
export function defineJob(job: JobNode, evaluation: Evaluation): ResourceEntry[] {
  let definition = copy(evaluation.once(job, () => defineBody(job, evaluation)));
  const moved = addTriggers(definition, job, evaluation);
  evaluation.history?.record(job, { layer: 'library', reason: STATUS_REASON }, definition);
  addCollisionSettings(definition, job, evaluation);
  evaluation.history?.record(job, { layer: 'library', reason: QUEUE_REASON }, definition);
  definition = mark(withChanges(definition, job, evaluation), job._origin);
  return moved.length ? withCompanions(job, definition, moved, evaluation) : [[job.key, definition]];
}

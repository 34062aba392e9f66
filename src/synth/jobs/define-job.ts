import { isPromise } from 'node:util/types';
import { getIn, isContainer, type Json, type JsonMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { kindOf } from '../../constructs/core/declaration';
import { applyOverrides } from '../../constructs/core/overridable';
import { FAILED } from '../../constructs/core/per-target';
import { NAMED_BY_KEY, RESOURCE_PROPS } from '../../constructs/core/resource';
import type { Adjustment, Job } from '../../constructs/jobs/job';
import type { Trigger } from '../../constructs/jobs/triggers/trigger';
import { ACCESSES } from '../../model/data-notes';
import { copy, deepCopy, mapChildren, mark, type Origin, originOf } from '../../model/origins';
import { isContinuous } from '../../schema/trigger-kinds';
import { ANY, objectType } from '../../schema/types';
import { mayHaveTags } from '../props/bundle-tags';
import { convert, type PropTable, propsOf } from '../props/convert';
import { AWAIT_FIRST, type Evaluation } from '../props/evaluation';
import { defaultsFor, jobSetting, jobSwitch, withDefaults } from '../props/layers';
import { guardingTree } from '../tree/guard';
import { keptTrigger, type PlacedTrigger, withCompanions } from './companions';
import { defineTasks } from './define-task';
import { entryOf, writeArray, writeSingle } from './define-trigger';
import { listRequiredCompute } from './placement';

const INSTEAD = {
  tasks: 'declare each task as a construct, as in new NotebookTask(job, ...)',
  schedule: 'declare it as a construct: new Schedule(job, ...)',
  continuous: 'declare it as a construct: new ContinuousTrigger(job, ...)',
  trigger: 'declare it as a construct, as in new FileArrivalTrigger(job, ...)',
  triggers: 'declare each as a construct, as in new FileArrivalTrigger(job, ...)',
};
const OWN = [...ACCESSES, 'runsOn', 'triggerForm', 'companionJobs', 'triggerTypeParameter'];
const fields = (...without: string[]): PropTable['props'] =>
  new Map(propsOf(objectType('Job'), { without: [...Object.keys(INSTEAD), ...without] }));
const TABLE: PropTable = {
  name: 'Job',
  props: fields(),
  own: [...RESOURCE_PROPS, ...OWN],
  instead: INSTEAD,
};
const DEFAULTS: PropTable = { name: 'the job defaults', props: fields('name'), own: OWN, instead: INSTEAD };

const STEPS = {
  triggers: {
    layer: 'library',
    reason: "older CLIs apply no mode or preset to a `triggers` array, so the target's status is written out",
  },
  collisions: {
    layer: 'library',
    reason: 'the job has several triggers, whose runs then wait for each other in every target',
  },
} as const;

/** Everything but the triggers, which is usually the same in every target and then worked out once. */
function defineBody(job: Job, evaluation: Evaluation): JsonMap {
  const own = { owner: job, props: job._props, table: TABLE };
  const body = withDefaults(own, defaultsFor(job, 'job'), DEFAULTS, evaluation);
  body.name ??= job.key;
  evaluation.history?.record(job, NAMED_BY_KEY, body);
  const tasks = defineTasks(job, evaluation);
  if (tasks.length) body.tasks = tasks.map(({ definition }) => definition);
  listRequiredCompute(
    body,
    tasks.flatMap(({ computes }) => computes),
    job._origin,
    evaluation,
  );
  evaluation.history?.record(job, { layer: 'prop' }, body);
  return body;
}

function triggersIn(job: Job, evaluation: Evaluation): Trigger[] {
  const triggers = (evaluation.shared.members.get(job) ?? []).filter(
    (member) => kindOf(member) === 'trigger',
  ) as Trigger[];
  return triggers.filter((trigger) => evaluation.includes(trigger._props.onlyIn, trigger._origin));
}

/** Writes the job's triggers in the form that the target has, and returns those that need a companion job. */
function addTriggers(definition: JsonMap, job: Job, evaluation: Evaluation): PlacedTrigger[] {
  const placed = triggersIn(job, evaluation).map((trigger) => ({ trigger, entry: entryOf(trigger, evaluation) }));
  const form = jobSetting(job, 'triggerForm', evaluation);
  const hasCompanions = jobSwitch(job, 'companionJobs', evaluation)?.value;
  if (form && form.value !== 'single') {
    evaluation.report(
      'invalid-value',
      form.origin,
      `\`triggerForm\` cannot be ${quoted(form.value)}`,
      "write 'single', or leave it out",
    );
  }
  if (!placed.length) return [];
  const hasPreview = evaluation.target.previews.includes('multiple-triggers');
  const canMove = hasCompanions && placed.every(({ trigger }) => !isContinuous(trigger._type));
  if ((form || !hasPreview) && (placed.length === 1 || canMove)) {
    const kept = keptTrigger(placed);
    writeSingle(definition, kept.trigger._type, kept.entry);
    return placed.filter((one) => one !== kept);
  }
  // A trigger is never dropped: where the array cannot be used it is written all the same, and a rule says so.
  writeArray(
    definition,
    placed.map(({ entry }) => entry),
    evaluation,
  );
  if (form && hasPreview) {
    evaluation.report(
      'trigger-form-conflict',
      placed[1].trigger._origin,
      `the job has ${placed.length} triggers, but \`triggerForm\` is 'single'`,
    );
  }
  return [];
}

/** Triggers that collide queue up, and do so in every target, so that development shows what production will do. */
function addCollisionSettings(definition: JsonMap, job: Job, evaluation: Evaluation): void {
  const declared = evaluation.shared.members.get(job)?.filter((member) => kindOf(member) === 'trigger').length ?? 0;
  if (
    declared < 2 ||
    !evaluation.shared.evaluations.some(
      (other) => other.includes(job._props.onlyIn, job._origin) && triggersIn(job, other).length > 1,
    )
  )
    return;
  definition.queue ??= { enabled: true };
  if (!getIn(evaluation.settings, ['presets', 'jobs_max_concurrent_runs'])) definition.max_concurrent_runs ??= 1;
}

/** What an adjustment left behind, as plain data. New parts take the adjustment's line. */
function toPlainData(value: unknown, origin: Origin, evaluation: Evaluation, name: string): Json | undefined {
  if (isContainer(value) && (Array.isArray(value) || value.constructor?.name === 'Object' || originOf(value))) {
    // Conversion takes the tags out of keys too. It is not used for all, since the parts that were there keep their lines.
    if (Array.isArray(value) || !Object.keys(value).some(mayHaveTags))
      return mapChildren(value as JsonMap, (child, key) => toPlainData(child, origin, evaluation, String(key)));
  }
  const converted = convert(value, ANY, { evaluation, origin }, name);
  return converted === FAILED ? undefined : converted;
}

function adjusted(definition: JsonMap, { adjust, origin }: Adjustment, evaluation: Evaluation): JsonMap {
  const job = deepCopy(definition);
  if (isPromise(adjust({ target: evaluation.target, job })))
    evaluation.report(
      'wrong-type',
      origin,
      'the adjustment is an async function, whose changes come too late',
      AWAIT_FIRST,
    );
  // The copy keeps what the adjustment put in apart from the user's own objects, and from other jobs.
  return deepCopy(toPlainData(job, origin, evaluation, 'job') as JsonMap);
}

/** A job after its adjustments and its overrides. An override that an adjustment adds is for this target alone. */
function withChanges(definition: JsonMap, job: Job, evaluation: Evaluation): JsonMap {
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
export function defineJob(job: Job, evaluation: Evaluation): [key: string, definition: JsonMap][] {
  let definition = copy(evaluation.once(job, () => defineBody(job, evaluation)));
  const moved = addTriggers(definition, job, evaluation);
  evaluation.history?.record(job, STEPS.triggers, definition);
  addCollisionSettings(definition, job, evaluation);
  evaluation.history?.record(job, STEPS.collisions, definition);
  definition = mark(withChanges(definition, job, evaluation), job._origin);
  return moved.length ? withCompanions(job, definition, moved, evaluation) : [[job.key, definition]];
}

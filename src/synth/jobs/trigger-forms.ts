// A job has its triggers as a `triggers` array, or in the single form, which has room for one.

import { asMap, getIn, type JsonMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { carry, copy, mark, originOf } from '../../model/origins';
import { fillEmpty } from '../../model/resolve/fill';
import { isContinuous, isEventTrigger, JOB_FIELD_KINDS } from '../../schema/trigger-kinds';
import { fail } from '../props/convert';
import { type Evaluation, isInTarget } from '../props/evaluation';
import { jobSetting, jobSwitch } from '../props/layers';
import { ofKind, type ResourceNode, type TriggerNode } from '../tree/nodes';
import { defineTrigger } from './define-trigger';

/** A trigger in one target. */
export interface PlacedTrigger {
  readonly trigger: TriggerNode;
  readonly entry: JsonMap;
}

function triggersOf(job: ResourceNode, evaluation: Evaluation): TriggerNode[] {
  return ofKind(evaluation.shared.members.get(job) ?? [], 'trigger');
}

/** Writes the array form. The CLI's modes and presets pass over it, so their effect is written out. */
function writeArray(job: JsonMap, placed: readonly PlacedTrigger[], evaluation: Evaluation): void {
  const { settings } = evaluation;
  const byMode = getIn(settings, ['bundle', 'mode']) === 'development' ? 'PAUSED' : 'UNPAUSED';
  const status = getIn(settings, ['presets', 'trigger_pause_status']) || byMode;
  const complete = placed.map(({ entry }) => fillEmpty(entry, ['pause_status'], status));
  job.triggers = mark(complete, originOf(placed.at(-1)?.entry));
}

/** Writes the single form: `schedule` and `continuous` are fields of the job, and other kinds go under `trigger`. */
export function writeSingle(job: JsonMap, { trigger, entry }: PlacedTrigger): void {
  const kind = trigger._type;
  if (!JOB_FIELD_KINDS.includes(kind)) {
    job.trigger = entry;
    return;
  }
  const block = mark(copy(asMap(entry[kind])), originOf(entry));
  for (const key of Object.keys(entry)) if (key !== kind) carry(block, key, entry);
  job[kind] = block;
}

/** Writes the job's triggers in the form that the target has, and returns those that need a companion job. */
export function addTriggers(definition: JsonMap, job: ResourceNode, evaluation: Evaluation): PlacedTrigger[] {
  const triggers = triggersOf(job, evaluation).filter((trigger) => isInTarget(trigger, evaluation));
  const placed = triggers.map((trigger) => ({ trigger, entry: defineTrigger(trigger, evaluation) }));
  const form = jobSetting(job, 'triggerForm', evaluation);
  const hasCompanions = jobSwitch(job, 'companionJobs', evaluation)?.value;
  if (form && form.value !== 'single')
    fail(form, `\`triggerForm\` cannot be ${quoted(form.value)}`, "write 'single', or leave it out", 'invalid-value');
  if (!placed.length) return [];
  const hasPreview = evaluation.target.previews.includes('multiple-triggers');
  const canMove = hasCompanions && !triggers.some(({ _type }) => isContinuous(_type));
  if ((form || !hasPreview) && (placed.length === 1 || canMove)) {
    // An event trigger stays on the job if there is one, since tasks may read its `{{...}}` values.
    const kept = placed.find(({ trigger }) => isEventTrigger(trigger._type)) ?? placed[0];
    writeSingle(definition, kept);
    return placed.filter((one) => one !== kept);
  }
  // A trigger is never dropped: where the array cannot be used it is written all the same, and a rule says so.
  writeArray(definition, placed, evaluation);
  if (form && hasPreview) {
    evaluation.report(
      'trigger-form-conflict',
      triggers[1]._origin,
      `the job has ${placed.length} triggers, but \`triggerForm\` is 'single'`,
    );
  }
  return [];
}

/** Triggers that collide queue up, and do so in every target, so that development shows what production will do. */
export function addCollisionSettings(definition: JsonMap, job: ResourceNode, evaluation: Evaluation): void {
  const triggers = triggersOf(job, evaluation);
  const collideIn = (other: Evaluation): boolean =>
    isInTarget(job, other) && triggers.filter((trigger) => isInTarget(trigger, other)).length > 1;
  if (triggers.length < 2 || !evaluation.shared.evaluations.some(collideIn)) return;
  definition.queue ??= { enabled: true };
  if (!getIn(evaluation.settings, ['presets', 'jobs_max_concurrent_runs'])) definition.max_concurrent_runs ??= 1;
}

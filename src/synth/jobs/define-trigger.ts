import { asMap, getIn, isMap, type JsonMap } from '../../base/json';
import { applyOverrides } from '../../constructs/core/overridable';
import { Choice } from '../../constructs/core/per-target';
import type { Trigger } from '../../constructs/jobs/triggers/trigger';
import { carry, copy, mark, markAt, originOf } from '../../model/origins';
import { JOB_FIELD_KINDS } from '../../schema/trigger-kinds';
import { REFERENCE } from '../props/brands';
import type { Evaluation } from '../props/evaluation';
import { beatenLayers, defaultsFor, type Layer, nearestValue, stepOf } from '../props/layers';

/** Whether `paused` was decided for this target, and is not just what every target shares. */
function isDeliberate(paused: unknown, { _props, _job }: Trigger, evaluation: Evaluation): boolean {
  return Choice.is(paused) || !!_props.onlyIn || !!_job._props.onlyIn || evaluation.shared.targetNames.length === 1;
}

function setPauseStatus(entry: JsonMap, trigger: Trigger, layers: readonly Layer[], evaluation: Evaluation): void {
  const setting = nearestValue(layers, 'paused', evaluation);
  if (!setting) return;
  const { value: paused, origin } = setting;
  const isReference = isMap(paused) ? REFERENCE in paused : typeof paused === 'string' && paused.startsWith('${');
  if (typeof paused !== 'boolean' && !isReference) {
    evaluation.report(
      'wrong-type',
      origin,
      '`paused` must be true, false or a variable that holds PAUSED or UNPAUSED',
      'write paused: true',
    );
    return;
  }
  const given = typeof paused === 'boolean' ? paused : evaluation.textOf(String(paused), origin);
  if (typeof given === 'string') entry.pause_status = given;
  else entry.pause_status = given ? 'PAUSED' : 'UNPAUSED';
  if (isDeliberate(setting.given, trigger, evaluation)) markAt(entry, 'pause_status', { ...origin, layer: 'target' });
  else if (origin !== trigger._origin) markAt(entry, 'pause_status', origin);
  evaluation.history?.record(trigger, stepOf(trigger, setting, evaluation), entry);
}

/** A trigger as an entry of `triggers`, which has a `pause_status` only if the user gave one. */
export function entryOf(trigger: Trigger, evaluation: Evaluation): JsonMap {
  return evaluation.once(trigger, () => {
    const entry = trigger._entry(evaluation);
    evaluation.history?.record(trigger, { layer: 'prop' }, entry);
    const layers = [{ props: trigger._props, origin: trigger._origin }, ...defaultsFor(trigger, 'trigger')];
    // Only for `explain`, each default that loses is tried on a copy.
    for (const beaten of evaluation.history ? beatenLayers(layers) : [])
      setPauseStatus(copy(entry), trigger, beaten, evaluation);
    setPauseStatus(entry, trigger, layers, evaluation);
    evaluation.history?.record(trigger, { layer: 'prop' }, entry);
    return applyOverrides(entry, trigger, evaluation);
  });
}

/** Writes the array form. The CLI's modes and presets pass over it, so their effect is written out. */
export function writeArray(job: JsonMap, entries: readonly JsonMap[], evaluation: Evaluation): void {
  const { settings } = evaluation;
  const byMode = getIn(settings, ['bundle', 'mode']) === 'development' ? 'PAUSED' : 'UNPAUSED';
  const status = getIn(settings, ['presets', 'trigger_pause_status']) || byMode;
  const complete = entries.map((entry) => {
    if (entry.pause_status) return entry;
    const result = Object.assign(copy(entry), { pause_status: status });
    const origin = originOf(entry);
    markAt(result, 'pause_status', origin && { ...origin, layer: 'preset' });
    return result;
  });
  job.triggers = mark(complete, originOf(entries.at(-1)));
}

/** Writes the single form: `schedule` and `continuous` are fields of the job, and other kinds go under `trigger`. */
export function writeSingle(job: JsonMap, kind: string, entry: JsonMap): void {
  if (!JOB_FIELD_KINDS.includes(kind)) {
    job.trigger = entry;
    return;
  }
  const block = mark(copy(asMap(entry[kind])), originOf(entry));
  for (const key of Object.keys(entry)) if (key !== kind) carry(block, key, entry);
  job[kind] = block;
}

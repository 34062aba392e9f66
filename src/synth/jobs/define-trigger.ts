import { asMap, isMap, type JsonMap } from '../../base/json';
import { memoByText } from '../../base/memo';
import { markAt } from '../../model/origins';
import { RENAMED_TRIGGER_PROPS } from '../../schema/names';
import { settingsType, TRIGGER_KINDS } from '../../schema/trigger-kinds';
import { type Field, objectType } from '../../schema/types';
import { type FAILED, REFERENCE } from '../props/brands';
import { TargetChoice } from '../props/choice';
import { convertRaw, fail, type PropTable, propsOf } from '../props/convert';
import type { Evaluation } from '../props/evaluation';
import {
  applyNearest,
  type DefaultedTable,
  defaultsFor,
  ownLayer,
  type PropSetting,
  withDefaults,
} from '../props/layers';
import { applyOverrides } from '../props/overrides';
import type { TriggerNode } from '../tree/nodes';

const DEFAULT_PROPS = ['paused', 'timezone', 'minTimeBetweenTriggers', 'waitAfterLastChange'];

/** The props of a kind of trigger. A raw trigger has the empty kind. */
const tableFor = memoByText((kind): DefaultedTable => {
  const placing = { section: kind, renamed: RENAMED_TRIGGER_PROPS };
  const settings: PropTable['props'] = kind ? propsOf(settingsType(kind), [], placing) : new Map();
  const condition = objectType('TriggerConfiguration').fields.get('sql_condition') as Field;
  return {
    name: TRIGGER_KINDS.get(kind)?.className ?? 'RawTrigger',
    props: new Map([['sqlCondition', condition], ...settings]),
    own: ['paused', 'onlyIn', ...(kind ? [] : ['kind', 'definition'])],
    instead: { pauseStatus: 'set `paused` to true or false' },
    kind: 'trigger',
    // A kind passes over the defaults that it has no field for.
    defaults: {
      name: 'the trigger defaults',
      props: new Map([...settings].filter(([prop]) => DEFAULT_PROPS.includes(prop))),
      own: DEFAULT_PROPS.filter((prop) => !settings.has(prop)),
    },
  };
});

/** An entry of `triggers` from `props`, for a kind that has a class. */
export function convertTrigger(trigger: TriggerNode, props: object, evaluation: Evaluation): JsonMap {
  const entry = withDefaults(trigger, props, tableFor(trigger._type), evaluation);
  return Object.assign(entry, { [trigger._type]: asMap(entry[trigger._type]) });
}

/** An entry of `triggers` whose settings are written as they are in YAML. */
export function convertRawTrigger(trigger: TriggerNode, evaluation: Evaluation): JsonMap {
  const settings = convertRaw(trigger, evaluation);
  return Object.assign(withDefaults(trigger, trigger._props, tableFor(''), evaluation), { [trigger._type]: settings });
}

/** Whether `paused` was decided for this target, and is not just what every target shares. */
function isDeliberate(paused: unknown, { _props, _job }: TriggerNode, evaluation: Evaluation): boolean {
  return (
    TargetChoice.is(paused) || !!_props.onlyIn || !!_job._props.onlyIn || evaluation.shared.targetNames.length === 1
  );
}

function setPauseStatus(entry: JsonMap, trigger: TriggerNode, setting: PropSetting): typeof FAILED | undefined {
  const { value: paused, given, origin, evaluation } = setting;
  const isReference = isMap(paused) ? REFERENCE in paused : typeof paused === 'string' && paused.startsWith('${');
  if (typeof paused !== 'boolean' && !isReference) {
    const message = '`paused` must be true, false or a variable that holds PAUSED or UNPAUSED';
    return fail(setting, message, 'write paused: true');
  }
  if (isReference) entry.pause_status = evaluation.textOf(String(paused), origin);
  else entry.pause_status = paused ? 'PAUSED' : 'UNPAUSED';
  if (isDeliberate(given, trigger, evaluation)) markAt(entry, 'pause_status', { ...origin, layer: 'target' });
  else if (origin !== trigger._origin) markAt(entry, 'pause_status', origin);
  return undefined;
}

/** A trigger as an entry of `triggers`, which has a `pause_status` only if the user gave one. */
export function defineTrigger(trigger: TriggerNode, evaluation: Evaluation): JsonMap {
  return evaluation.once(trigger, () => {
    const entry = trigger._entry(evaluation);
    evaluation.history?.record(trigger, { layer: 'prop' }, entry);
    const layers = [ownLayer(trigger), ...defaultsFor(trigger, 'trigger')];
    applyNearest({ owner: trigger, prop: 'paused', layers }, entry, evaluation, (setting, changed) =>
      setPauseStatus(changed, trigger, setting),
    );
    return applyOverrides(entry, trigger, evaluation);
  });
}

import type { JsonMap } from '../base/json';
import type { Step } from '../model/stages';
import type { TargetConfig } from '../model/write/layout';
import type { Evaluation } from './props/evaluation';
import { applyOverrides, type PathOverride } from './props/overrides';

/** The parts of a configuration that are worked out one after another, each with the bundle's overrides in it. */
type DraftPart = 'settings' | 'resources' | 'variables';

/** One target on its way from props to a whole configuration. */
export interface Draft extends TargetConfig {
  readonly evaluation: Evaluation;
  readonly overrides: ReadonlyMap<DraftPart, readonly PathOverride[]>;
}

/** A draft with the configuration that a step has made of it. */
export function redraft(draft: Draft, config: JsonMap, step: Step): Draft {
  draft.evaluation.history?.record(draft.evaluation.shared.bundle, step, config);
  return { ...draft, config };
}

/** A draft with a configuration to which props have added a part, and then with the bundle's overrides of that part. */
export function withPart(draft: Draft, part: DraftPart, config: JsonMap): Draft {
  const { evaluation, overrides } = draft;
  const { bundle } = evaluation.shared;
  evaluation.history?.record(bundle, { layer: 'prop' }, config);
  return { ...draft, config: applyOverrides(config, bundle, evaluation, overrides.get(part) ?? []) };
}

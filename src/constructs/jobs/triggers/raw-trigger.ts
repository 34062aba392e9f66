import type { Construct } from 'constructs';
import type { JsonMap } from '../../../base/json';
import type { Value } from '../../../base/value';
import { convertRawTrigger } from '../../../synth/jobs/define-trigger';
import type { Evaluation } from '../../../synth/props/evaluation';
import { Trigger, type TriggerProps } from './trigger';

/** The props of a {@link RawTrigger}. */
export interface RawTriggerProps extends TriggerProps {
  /** The field that holds the trigger's settings, as `file_arrival` does for a file trigger. */
  readonly kind: string;
  /** The settings, as they are in YAML. */
  readonly definition: Value<Readonly<Record<string, unknown>>>;
}

/** A trigger of a kind that is newer than this library. It is paused and laid out like the others. */
export class RawTrigger extends Trigger {
  constructor(scope: Construct, id: string, props: RawTriggerProps) {
    if (typeof props?.kind !== 'string' || !/^[a-z]\w*$/.test(props.kind))
      throw new Error("a RawTrigger needs a kind, such as 'file_arrival'");
    super(scope, id, props.kind, props);
  }

  /** @internal */
  override _entry(evaluation: Evaluation): JsonMap {
    return convertRawTrigger(this, evaluation);
  }
}

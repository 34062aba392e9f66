import type { Construct } from 'constructs';
import type { JsonMap } from '../../../base/json';
import { CallSite } from '../../../base/site';
import type { Reference, Value } from '../../../base/value';
import type * as api from '../../../schema/generated/api';
import { convertTrigger } from '../../../synth/jobs/define-trigger';
import type { Evaluation } from '../../../synth/props/evaluation';
import type { OnlyIn } from '../../core/declaration';
import { Overridable } from '../../core/overridable';
import type { Job } from '../job';
import { jobAround, stackFramesToKeep } from '../member';

/** The props that triggers of every kind have. */
export interface TriggerProps {
  /**
   * Whether the trigger is off. It also takes a variable that holds `PAUSED` or `UNPAUSED`.
   *
   * A paused trigger replays nothing when it is resumed.
   *
   * @default - follows the target: paused in development mode, unless a preset says otherwise
   */
  readonly paused?: Value<boolean | Reference<string>> | null;

  /**
   * The targets that have this trigger.
   *
   * @default - every target that has the job
   */
  readonly onlyIn?: OnlyIn;

  /**
   * A query that is run when the trigger fires, and that decides whether the job starts. It is in preview.
   *
   * @default - the job always starts
   */
  readonly sqlCondition?: Value<api.SqlConditionConfiguration>;
}

/**
 * Something that starts a job. Its scope is the job, or a construct inside it.
 *
 * Override paths start at an entry of `triggers`, such as `table_update.condition`, whichever form is written.
 *
 * @see https://docs.databricks.com/aws/en/jobs/triggers
 */
export abstract class Trigger extends Overridable {
  /** @internal */
  readonly _job: Job;
  /** @internal */
  readonly _type: string;

  /** @internal */
  protected constructor(scope: Construct, id: string, type: string, props: TriggerProps) {
    const job = jobAround(scope, new.target.name);
    super(scope, id, 'trigger', props, new CallSite(new.target, stackFramesToKeep(scope)));
    this._job = job;
    this._type = type;
  }

  /** @internal A kind whose props are not simply its fields overrides this. */
  _entry(evaluation: Evaluation): JsonMap {
    return convertTrigger(this, this._props, evaluation);
  }
}

import type { Construct } from 'constructs';
import { asMap, type JsonMap } from '../../../base/json';
import { memo } from '../../../base/memo';
import { CallSite } from '../../../base/site';
import type { Reference, Value } from '../../../base/value';
import type * as api from '../../../schema/generated/api';
import { RENAMED_TRIGGER_PROPS } from '../../../schema/names';
import { settingsType, TRIGGER_KINDS } from '../../../schema/trigger-kinds';
import { type Field, objectType } from '../../../schema/types';
import { type PropTable, propsOf } from '../../../synth/props/convert';
import type { Evaluation } from '../../../synth/props/evaluation';
import { defaultsFor, withDefaults } from '../../../synth/props/layers';
import { snapshot } from '../../../synth/props/snapshot';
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

const ENTRY = objectType('TriggerConfiguration');
const tables = new Map<string, PropTable>();

function tableFor(kind: string, raw: boolean): PropTable {
  const name = (!raw && TRIGGER_KINDS.get(kind)?.className) || 'RawTrigger';
  const table = tables.get(name) ?? {
    name,
    props: new Map([
      ['sqlCondition', ENTRY.fields.get('sql_condition') as Field],
      ...(raw ? [] : propsOf(settingsType(kind), { section: kind, renamed: RENAMED_TRIGGER_PROPS })),
    ]),
    own: ['paused', 'onlyIn', ...(raw ? ['kind', 'definition'] : [])],
    instead: { pauseStatus: 'set `paused` to true or false' },
  };
  tables.set(name, table);
  return table;
}

const DEFAULT_PROPS = ['paused', 'timezone', 'minTimeBetweenTriggers', 'waitAfterLastChange'];

/** The defaults that a kind of trigger takes. It passes over the others. */
const defaultsTableFor = memo(
  ({ props }: PropTable): PropTable => ({
    name: 'the trigger defaults',
    props: new Map([...props].filter(([prop]) => DEFAULT_PROPS.includes(prop))),
    own: DEFAULT_PROPS.filter((prop) => !props.has(prop)),
  }),
);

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
  /** @internal The field of an entry that holds its settings, such as `table_update`. */
  readonly _type: string;
  /** @internal */
  readonly _props: TriggerProps;
  /** @internal */
  readonly _table: PropTable;

  /** @internal A `raw` trigger takes its settings as they are in YAML. */
  protected constructor(scope: Construct, id: string, type: string, props: TriggerProps, raw = false) {
    const job = jobAround(scope, new.target.name);
    super(scope, id, 'trigger', new CallSite(new.target, stackFramesToKeep(scope)));
    this._job = job;
    this._type = type;
    this._props = snapshot({ ...props });
    this._table = tableFor(type, raw);
  }

  /** @internal */
  override get _owner(): Construct {
    return this._job;
  }

  /** @internal The props to convert, for classes whose own props stand for a field. */
  _fields(_evaluation: Evaluation): object {
    return this._props;
  }

  /** @internal An entry of `triggers`, without its `pause_status`. */
  _entry(evaluation: Evaluation): JsonMap {
    const own = { owner: this, props: this._fields(evaluation), table: this._table };
    const entry = withDefaults(own, defaultsFor(this, 'trigger'), defaultsTableFor(this._table), evaluation);
    entry[this._type] = asMap(entry[this._type]);
    return entry;
  }
}

import type { Construct } from 'constructs';
import type { Duration } from '../../../base/duration';
import { asMap, type JsonMap } from '../../../base/json';
import type { List, Value } from '../../../base/value';
import { namesDataFile } from '../../../model/files/paths';
import type * as api from '../../../schema/generated/api';
import type { Evaluation } from '../../../synth/props/evaluation';
import { Trigger, type TriggerProps } from './trigger';

/** The props of triggers that wait for a change. */
export interface EventTriggerProps extends TriggerProps {
  /**
   * The cooldown: the trigger fires at most once in this time, and changes during it wait. At least 60 seconds.
   *
   * @default - no cooldown
   */
  readonly minTimeBetweenTriggers?: Value<Duration> | null;

  /**
   * The debounce: how long the source must stay quiet before a run starts. At least 60 seconds.
   *
   * Each change restarts the wait, so a steady stream can hold a run back.
   *
   * @default - a run starts as soon as a change is noticed
   */
  readonly waitAfterLastChange?: Value<Duration> | null;
}

/** The props of a {@link FileArrivalTrigger}. */
export interface FileArrivalTriggerProps extends EventTriggerProps {
  /** The volume folder or external location to watch, without wildcards. A missing last `/` is added. */
  readonly url: Value<string>;
}

/**
 * Starts a job when a new file appears below a folder. Overwriting a file fires nothing.
 *
 * @see https://docs.databricks.com/aws/en/jobs/file-arrival-triggers
 */
export class FileArrivalTrigger extends Trigger {
  constructor(scope: Construct, id: string, props: FileArrivalTriggerProps) {
    super(scope, id, 'file_arrival', props);
  }

  /** @internal */
  override _entry(evaluation: Evaluation): JsonMap {
    const entry = super._entry(evaluation);
    const settings = asMap(entry.file_arrival);
    // A reference at the end may bring its own slash, and the name of a file is a mistake for a rule to report.
    if (typeof settings.url === 'string' && /[^/}*]$/.test(settings.url) && !namesDataFile(settings.url))
      settings.url += '/';
    const reason = "Databricks wants a folder's URL to end in /";
    evaluation.history?.record(this, { layer: 'library', reason }, entry);
    return entry;
  }
}

/** The props of a {@link TableUpdateTrigger}. */
export interface TableUpdateTriggerProps extends EventTriggerProps {
  /** The tables to watch, each as `catalog.schema.table`: up to 10, or 25 with file events. They must exist at deploy. */
  readonly tableNames: Value<List<string>>;

  /**
   * Whether one changed table is enough, or every table must have changed since the last firing.
   *
   * @default - `ALL_UPDATED` for one table; with more, it is not written, which is a warning
   */
  readonly condition?: Value<api.Condition>;
}

/**
 * Starts a job when Unity Catalog tables change.
 *
 * @see https://docs.databricks.com/aws/en/jobs/trigger-table-update
 */
export class TableUpdateTrigger extends Trigger {
  constructor(scope: Construct, id: string, props: TableUpdateTriggerProps) {
    super(scope, id, 'table_update', props);
  }

  /** @internal */
  override _entry(evaluation: Evaluation): JsonMap {
    const entry = super._entry(evaluation);
    const settings = asMap(entry.table_update);
    if (Array.isArray(settings.table_names) && settings.table_names.length === 1) settings.condition ??= 'ALL_UPDATED';
    const reason = 'for one table both conditions mean the same, so it is not left to Databricks';
    evaluation.history?.record(this, { layer: 'library', reason }, entry);
    return entry;
  }
}

/** The props of a {@link ModelUpdateTrigger}. */
export interface ModelUpdateTriggerProps extends EventTriggerProps {
  /** The kind of update to wait for. */
  readonly condition: Value<api.ModelTriggerConfigurationCondition>;

  /**
   * What to watch: a model as `catalog.schema.model`, or all models in `catalog.schema`.
   *
   * @default - the whole metastore, which only its admins may watch
   */
  readonly securableName?: Value<string>;

  /**
   * The aliases to watch, up to 10. Only for `MODEL_ALIAS_SET`.
   *
   * @default - none are written
   */
  readonly aliases?: Value<List<string>>;
}

/**
 * Starts a job when a Unity Catalog model changes. It is in preview.
 *
 * @see https://docs.databricks.com/aws/en/jobs/model-update-triggers
 */
export class ModelUpdateTrigger extends Trigger {
  constructor(scope: Construct, id: string, props: ModelUpdateTriggerProps) {
    super(scope, id, 'model', props);
  }
}

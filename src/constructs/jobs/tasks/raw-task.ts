import type { Construct } from 'constructs';
import type { Value } from '../../../base/value';
import { Task, type TaskProps } from './task';

/** The props of a {@link RawTask}. */
export interface RawTaskProps extends TaskProps {
  /** Fields as they are in YAML, such as `{ spark_submit_task: { ... } }`. They win over the other props. */
  readonly definition: Value<Readonly<Record<string, unknown>>>;
}

/** A task of a type that has no class, because it is deprecated or newer than this library. */
export class RawTask extends Task {
  constructor(scope: Construct, id: string, props: RawTaskProps) {
    super(scope, id, undefined, props);
  }
}

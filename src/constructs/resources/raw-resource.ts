import type { Construct } from 'constructs';
import type { Value } from '../../base/value';
import type { Evaluation } from '../../synth/props/evaluation';
import { defineRawResource } from '../../synth/resources';
import type { ResourceEntry } from '../../synth/tree/nodes';
import { Resource, type ResourceProps } from '../core/resource';

/** The props of a {@link RawResource}. */
export interface RawResourceProps extends ResourceProps {
  /** The section of `resources` that holds it, such as `jobs`. */
  readonly type: string;
  /** Its fields, as they are in YAML. */
  readonly definition: Value<Readonly<Record<string, unknown>>>;
}

/** A resource written in the bundle's own snake_case, such as one of a type that is newer than this library. */
export class RawResource extends Resource {
  constructor(scope: Construct, id: string, props: RawResourceProps) {
    if (typeof props?.type !== 'string' || !/^[a-z]\w*$/.test(props.type))
      throw new Error("a RawResource needs a type, such as 'jobs'");
    super(scope, id, props.type, props);
  }

  /** @internal */
  override _entries(evaluation: Evaluation): ResourceEntry[] {
    return defineRawResource(this, evaluation);
  }
}

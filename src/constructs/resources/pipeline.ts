import type { Construct } from 'constructs';
import type { JsonMap } from '../../base/json';
import type { Reference, Value } from '../../base/value';
import { ACCESSES } from '../../model/data-notes';
import { setIn } from '../../model/origins';
import type * as api from '../../schema/generated/api';
import type { LineageProps } from '../core/data-props';
import type { Evaluation } from '../core/evaluation';
import { Resource, type ResourceProps } from '../core/resource';

/** The props of a {@link Pipeline}. */
export interface PipelineProps extends ResourceProps, LineageProps, Omit<api.Pipeline, 'name'> {
  /**
   * The name that the workspace shows.
   *
   * @default - the pipeline's key
   */
  readonly name?: Value<string>;
}

/** A Lakeflow declarative pipeline. Run it from a job with a `PipelineTask`. */
export class Pipeline extends Resource<api.Pipeline> {
  constructor(scope: Construct, id: string, props: PipelineProps = {}) {
    super(scope, id, 'pipelines', props);
  }

  /** The id that the pipeline has once it is deployed. */
  get pipelineId(): Reference<string> {
    return this.field<string>('id' as string);
  }

  /** @internal */
  override get _ownProps(): readonly string[] {
    return [...super._ownProps, ...ACCESSES];
  }

  /** @internal */
  override _define(evaluation: Evaluation): JsonMap {
    const definition = super._define(evaluation);
    return definition.name === undefined ? setIn(definition, ['name'], this.key) : definition;
  }
}

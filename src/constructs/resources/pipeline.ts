import type { Construct } from 'constructs';
import type { Reference, Value } from '../../base/value';
import type * as api from '../../schema/generated/api';
import type { Evaluation } from '../../synth/props/evaluation';
import { definePipeline } from '../../synth/resources';
import type { ResourceEntry } from '../../synth/tree/nodes';
import type { LineageProps } from '../core/lineage-props';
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

/**
 * A Lakeflow declarative pipeline. Run it from a job with a `PipelineTask`.
 *
 * @see https://docs.databricks.com/api/workspace/pipelines/create
 */
export class Pipeline extends Resource<api.Pipeline> {
  /** @internal */
  readonly _takesDefaults = 'pipeline';

  constructor(scope: Construct, id: string, props: PipelineProps = {}) {
    super(scope, id, 'pipelines', props);
  }

  /** The id that the pipeline has once it is deployed. */
  get pipelineId(): Reference<string> {
    return this.field<string>('id' as string);
  }

  /** @internal */
  override _entries(evaluation: Evaluation): ResourceEntry[] {
    return definePipeline(this, evaluation);
  }
}

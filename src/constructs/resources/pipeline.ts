import type { Construct } from 'constructs';
import type { JsonMap } from '../../base/json';
import type { Reference, Value } from '../../base/value';
import { ACCESSES } from '../../model/data-notes';
import type * as api from '../../schema/generated/api';
import { objectType } from '../../schema/types';
import type { LineageProps } from '../../synth/data-notes';
import { type PropTable, propsOf } from '../../synth/props/convert';
import type { Evaluation } from '../../synth/props/evaluation';
import { defaultsFor, type Layer, withDefaults } from '../../synth/props/layers';
import { NAMED_BY_KEY, RESOURCE_PROPS, Resource, type ResourceProps } from '../core/resource';

/** The props of a {@link Pipeline}. */
export interface PipelineProps extends ResourceProps, LineageProps, Omit<api.Pipeline, 'name'> {
  /**
   * The name that the workspace shows.
   *
   * @default - the pipeline's key
   */
  readonly name?: Value<string>;
}

const fields = (...without: string[]): PropTable['props'] => new Map(propsOf(objectType('Pipeline'), { without }));
const TABLE: PropTable = { name: 'Pipeline', props: fields(), own: [...RESOURCE_PROPS, ...ACCESSES] };
const DEFAULTS: PropTable = { name: 'the pipeline defaults', props: fields('name', 'id'), own: ACCESSES };

/**
 * A Lakeflow declarative pipeline. Run it from a job with a `PipelineTask`.
 *
 * @see https://docs.databricks.com/api/workspace/pipelines/create
 */
export class Pipeline extends Resource<api.Pipeline> {
  constructor(scope: Construct, id: string, props: PipelineProps = {}) {
    super(scope, id, 'pipelines', props);
  }

  /** The id that the pipeline has once it is deployed. */
  get pipelineId(): Reference<string> {
    return this.field<string>('id' as string);
  }

  /** @internal */
  _lineageDefaults(): Layer[] {
    return defaultsFor(this, 'pipeline');
  }

  /** @internal */
  override _define(evaluation: Evaluation): JsonMap {
    return evaluation.once(this, () => {
      const own = { owner: this, props: this._props, table: TABLE };
      const definition = withDefaults(own, defaultsFor(this, 'pipeline'), DEFAULTS, evaluation);
      definition.name ??= this.key;
      evaluation.history?.record(this, NAMED_BY_KEY, definition);
      return definition;
    });
  }
}

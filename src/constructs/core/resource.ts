import type { Construct } from 'constructs';
import type { NotLiteral, Reference } from '../../base/value';
import { resourceType } from '../../schema/types';
import { tagOf } from '../../synth/props/bundle-tags';
import type { Evaluation } from '../../synth/props/evaluation';
import { defineResource } from '../../synth/resources';
import type { ResourceEntry } from '../../synth/tree/nodes';
import { keyOf, type OnlyIn } from './declaration';
import { Overridable } from './overridable';
import { PathReference } from './reference';

/** The props that every resource has. */
export interface ResourceProps {
  /**
   * The key in `databricks.yml`. Changing it makes the next deploy delete the resource and create a new one.
   *
   * @default - the ids below the bundle, joined by `_`
   */
  readonly key?: string;

  /**
   * The targets that have this resource.
   *
   * @default - every target
   */
  readonly onlyIn?: OnlyIn;
}

/** Something that a bundle deploys: a job, a pipeline, a schema and so on. */
export abstract class Resource<Fields = object> extends Overridable {
  /** The key in `databricks.yml`. */
  readonly key: string;

  /** The section of `resources` that holds it, such as `jobs`. */
  readonly resourceType: string;

  /** @internal */
  protected constructor(scope: Construct, id: string, type: string, props: ResourceProps) {
    super(scope, id, 'resource', props);
    this.key = keyOf(this, this._props.key);
    this.resourceType = type;
  }

  /** Refers to one of this resource's own props, as it is after deploy. */
  field<K extends keyof Fields & string>(name: K): Reference<Exclude<Fields[K], NotLiteral>>;
  /** Refers to a field that Databricks fills in, such as `id` or `volumePath`. */
  field<T = string>(name: string): Reference<T>;
  field(name: string): Reference<unknown> {
    const path = `resources.${this.resourceType}.${this.key}${tagOf(this.node.root)}`;
    return new PathReference<Record<string, unknown>>(path, this.node.root, resourceType(this.resourceType)).field(
      name,
    );
  }

  /** @internal */
  _entries(evaluation: Evaluation): ResourceEntry[] {
    return defineResource(this, evaluation);
  }
}

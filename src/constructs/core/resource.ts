import type { Construct } from 'constructs';
import type { JsonMap } from '../../base/json';
import type { NotLiteral, Reference } from '../../base/value';
import { mark } from '../../model/origins';
import { resourceClassName } from '../../schema/names';
import { type ObjectType, objectType, resourceType } from '../../schema/types';
import { tagOf, withoutTags } from '../../synth/props/bundle-tags';
import { convertProps } from '../../synth/props/convert';
import type { Evaluation } from '../../synth/props/evaluation';
import { snapshot } from '../../synth/props/snapshot';
import { keyBelow, type OnlyIn } from './declaration';
import { applyOverrides, Overridable } from './overridable';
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

/** The props that {@link Resource} deals with itself. */
export const RESOURCE_PROPS = ['key', 'onlyIn'];

/** The step that names a job or a pipeline. */
export const NAMED_BY_KEY = { layer: 'library', reason: 'without a `name`, the key is the name' } as const;

/** Something that a bundle deploys: a job, a pipeline, a schema and so on. */
export abstract class Resource<Fields = object> extends Overridable {
  /** The key in `databricks.yml`. */
  readonly key: string;

  /** The section of `resources` that holds it, such as `jobs`. */
  readonly resourceType: string;

  /** @internal */
  readonly _props: ResourceProps;

  /** @internal */
  protected constructor(scope: Construct, id: string, type: string, props: ResourceProps) {
    super(scope, id, 'resource');
    this._props = snapshot({ ...props });
    this.key = explicitKey(this._props.key) ?? keyBelow(this.node.root, this);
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

  /** @internal What the props say in one target. */
  _define(evaluation: Evaluation): JsonMap {
    const { props } = resourceType(this.resourceType) as ObjectType;
    const since = objectType('Resources').fields.get(this.resourceType)?.since;
    if (since) evaluation.shared.cliFloors.add(since);
    const table = { name: resourceClassName(this.resourceType), props, own: RESOURCE_PROPS };
    return evaluation.once(this, () => convertProps(this._props, table, { evaluation, origin: this._origin }));
  }

  /** @internal The entries that this construct adds to its section of `resources`. */
  _entries(evaluation: Evaluation): [key: string, definition: JsonMap][] {
    const definition = this._define(evaluation);
    evaluation.history?.record(this, { layer: 'prop' }, definition);
    return [[this.key, mark(applyOverrides(definition, this, evaluation), this._origin)]];
  }
}

/** A `key` prop, which has to be plain text because references are built from it at once. */
export function explicitKey(key: unknown): string | undefined {
  if (key === undefined || typeof key === 'string') return key && withoutTags(key);
  throw new Error('`key` must be a plain string, the same in every target');
}

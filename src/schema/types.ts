import type { ObjectData, SchemaData } from './data';
import generated from './generated/schema.json';
import { durationUnit, propName } from './names';

/** A field of an object type. */
export interface Field {
  /** The name in YAML. */
  readonly name: string;
  /** The name in props. */
  readonly prop: string;
  readonly type: Type;
  readonly required: boolean;
  readonly deprecated: boolean;
  /** Set where the prop is a `Duration`. */
  readonly unit?: 'seconds' | 'millis';
}

/** An object with a fixed set of fields. */
export interface ObjectType {
  readonly kind: 'object';
  readonly name: string;
  readonly fields: ReadonlyMap<string, Field>;
  readonly props: ReadonlyMap<string, Field>;
  readonly required: readonly string[];
}

/** A string, a number or a boolean. */
export interface ScalarType {
  readonly kind: 'string' | 'int' | 'float' | 'bool';
  readonly name: string;
  readonly values?: readonly string[];
}

/** A list, or a map whose keys are the user's own. */
export interface CollectionType {
  readonly kind: 'list' | 'map';
  readonly name: string;
  readonly item: Type;
}

/** A type of the bundle schema. */
export type Type = ObjectType | ScalarType | CollectionType | { readonly kind: 'any'; readonly name: 'any' };

/** The type of a place that the schema does not describe. */
export const ANY: Type = { kind: 'any', name: 'any' };

const SCALARS = (['string', 'int', 'float', 'bool'] as const).map((kind) => [kind, { kind, name: kind }] as const);

/** The types of one bundle schema. Each is built when it is first asked for. */
export class Schema {
  private readonly types = new Map<string, Type>([['any', ANY], ['int64', { kind: 'int', name: 'int64' }], ...SCALARS]);
  /** The type of a whole `databricks.yml`. */
  readonly root: ObjectType;

  constructor(
    private readonly data: SchemaData,
    /** The file that a team's own schema was read from, as messages name it. Unset for ours. */
    readonly file?: string,
  ) {
    this.root = this.typeNamed('Root') as ObjectType;
  }

  /** The type with this name, such as `Job` or `[]string`. */
  typeNamed(name: string): Type {
    const type = this.types.get(name) ?? this.build(name);
    this.types.set(name, type);
    return type;
  }

  /** The type of one entry of `resources.<kind>`. */
  resourceType(kind: string): Type {
    return ['resources', kind, '*'].reduce<Type>(childType, this.root);
  }

  private build(name: string): Type {
    if (name.startsWith('[]')) return { kind: 'list', name, item: this.typeNamed(name.slice(2)) };
    if (name.startsWith('{}')) return { kind: 'map', name, item: this.typeNamed(name.slice(2)) };
    const found = this.data[name];
    return 'enum' in found ? { kind: 'string', name, values: found.enum } : this.buildObject(name, found);
  }

  private buildObject(name: string, { fields, required = [], deprecated = [] }: ObjectData): ObjectType {
    const type = { kind: 'object' as const, name, fields: new Map(), props: new Map(), required };
    this.types.set(name, type);
    for (const [key, fieldType] of Object.entries(fields)) {
      const field: Field = {
        name: key,
        prop: propName(key),
        type: this.typeNamed(fieldType),
        required: required.includes(key),
        deprecated: deprecated.includes(key),
        unit: durationUnit(key),
      };
      type.fields.set(key, field);
      type.props.set(field.prop, field);
    }
    return type;
  }
}

/** The schema that the library was generated from. Props follow it, whatever schema a team checks against. */
export const OUR_SCHEMA = new Schema(generated);

/** The type with this name in our schema. */
export function typeNamed(name: string): Type {
  return OUR_SCHEMA.typeNamed(name);
}

/** The object type with this name in our schema. */
export function objectType(name: string): ObjectType {
  return typeNamed(name) as ObjectType;
}

/** The type of a whole `databricks.yml` in our schema. */
export const ROOT = OUR_SCHEMA.root;

/** The type of the field, entry or item `key` of a value of `type`. */
export function childType(type: Type, key: string | number): Type {
  if (type.kind === 'object') return type.fields.get(String(key))?.type ?? ANY;
  return type.kind === 'list' || type.kind === 'map' ? type.item : ANY;
}

/** The type of one entry of `resources.<kind>` in our schema. */
export function resourceType(kind: string): Type {
  return OUR_SCHEMA.resourceType(kind);
}

/** Whether a field of a task says what the task runs. This holds for types newer than the schema too. */
export function isTaskKind(field: string): boolean {
  return field.endsWith('_task');
}

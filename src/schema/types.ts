import { NAMES_SINCE } from './cli-changes';
import type { ObjectData, SchemaData } from './data';
import generated from './generated/schema.json';
import { HIDDEN_FIELDS, HIDDEN_TYPES, RESOURCE_STATE } from './hidden-fields';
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
  /** A version of the CLI that has it. Unset if the oldest supported one does. */
  readonly since?: string;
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
  /** The fields that the CLI reads without a warning although the schema leaves them out. They have no props. */
  readonly hidden: ReadonlyMap<string, Type>;
  /** The fields that we know and a team's schema lacks. Rules read them, so they keep our types. */
  readonly lacking: ReadonlyMap<string, Type>;
}

/** A string, a number or a boolean. */
export interface ScalarType {
  readonly kind: 'string' | 'int' | 'float' | 'bool';
  readonly name: string;
  readonly values?: readonly string[];
  /** Set for text that the CLI parses as it loads the file. */
  readonly format?: 'duration' | 'timestamp';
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

const BASIC_TYPES: readonly Type[] = [
  ANY,
  ...(['string', 'int', 'float', 'bool'] as const).map((kind) => ({ kind, name: kind })),
  { kind: 'int', name: 'int64' },
  ...(['duration', 'timestamp'] as const).map((format) => ({ kind: 'string' as const, name: format, format })),
];

const OUR_DATA: SchemaData = generated;
const NONE: ReadonlyMap<string, Type> = new Map();

function fieldsIn(data: SchemaData, name: string): ObjectData['fields'] {
  const type = data[name];
  return type && 'fields' in type ? type.fields : {};
}

/** The later fields of a type, as entries of `HIDDEN_FIELDS` that take anything. Those that a schema has keep their type. */
function namedAlone(type: string): string[] {
  return [...NAMES_SINCE.keys()].flatMap((name) => (name.startsWith(`${type}.`) ? `${name.split('.')[1]}:{}any` : []));
}

/** The types of one bundle schema. Each is built when it is first asked for. */
export class Schema {
  private readonly types = new Map(BASIC_TYPES.map((type) => [type.name, type]));
  private readonly resourceTypes: ReadonlySet<string>;
  /** The type of a whole `databricks.yml`. */
  readonly root: ObjectType;

  constructor(
    private readonly data: SchemaData,
    /** The absolute path of the file that a team's own schema was read from. Unset for ours. */
    readonly file?: string,
  ) {
    this.resourceTypes = new Set(Object.values(fieldsIn(data, 'Resources')).map((type) => type.slice('{}'.length)));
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

  /** Whether `resources.<kind>` is a section of this schema. */
  hasResourceType(kind: string): boolean {
    return Object.hasOwn(fieldsIn(this.data, 'Resources'), kind);
  }

  private build(name: string): Type {
    if (name.startsWith('[]')) return { kind: 'list', name, item: this.typeNamed(name.slice(2)) };
    // Most bundles have few types of resource, and building the others takes as long as a small synth.
    if (this.resourceTypes.has(name.slice(2)) && name.startsWith('{}')) {
      const item = (): Type => this.typeNamed(name.slice(2));
      return {
        kind: 'map',
        name,
        get item() {
          return item();
        },
      };
    }
    if (name.startsWith('{}')) return { kind: 'map', name, item: this.typeNamed(name.slice(2)) };
    const found = this.data[name] ?? HIDDEN_TYPES[name] ?? OUR_DATA[name];
    return 'enum' in found ? { kind: 'string', name, values: found.enum } : this.buildObject(name, found);
  }

  private buildObject(name: string, { fields, required = [], deprecated = [], since = {} }: ObjectData): ObjectType {
    const type = {
      kind: 'object' as const,
      name,
      fields: new Map(),
      props: new Map(),
      required,
      hidden: NONE,
      lacking: NONE,
    };
    this.types.set(name, type);
    for (const [key, fieldType] of Object.entries(fields)) {
      const field: Field = {
        name: key,
        prop: propName(key),
        type: this.typeNamed(fieldType),
        required: required.includes(key),
        deprecated: deprecated.includes(key),
        since: since[key],
        unit: durationUnit(key),
      };
      type.fields.set(key, field);
      type.props.set(field.prop, field);
    }
    type.hidden = this.hiddenIn(type);
    if (this.file) type.lacking = this.lackingIn(type);
    return type;
  }

  private hiddenIn({ name, fields }: ObjectType): ReadonlyMap<string, Type> {
    const all = [HIDDEN_FIELDS[name], this.resourceTypes.has(name) ? RESOURCE_STATE : undefined];
    if (!this.file) all.push(...namedAlone(name));
    const entries = all.flatMap((text) => text?.split(' ') ?? []).map((entry) => entry.split(':'));
    const hidden = entries.filter(([field]) => !fields.has(field));
    return hidden.length ? new Map(hidden.map(([field, type = 'string']) => [field, this.typeNamed(type)])) : NONE;
  }

  private lackingIn({ name, fields, hidden }: ObjectType): ReadonlyMap<string, Type> {
    const lacking = Object.entries(fieldsIn(OUR_DATA, name)).filter(([key]) => !fields.has(key) && !hidden.has(key));
    return new Map(lacking.map(([field, type]) => [field, typeNamed(type)]));
  }
}

/** The schema that the library was generated from. Props follow it, whatever schema a team checks against. */
export const OUR_SCHEMA = new Schema(OUR_DATA);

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
  if (type.kind === 'object') {
    const name = String(key);
    return type.fields.get(name)?.type ?? type.hidden.get(name) ?? type.lacking.get(name) ?? ANY;
  }
  return type.kind === 'list' || type.kind === 'map' ? type.item : ANY;
}

/** Whether the CLI of the type's schema reads this field, and does not drop it. */
export function accepts(type: ObjectType, field: string): boolean {
  return type.fields.has(field) || type.hidden.has(field);
}

/** The type of one entry of `resources.<kind>` in our schema. */
export function resourceType(kind: string): Type {
  return OUR_SCHEMA.resourceType(kind);
}

/** Whether a field of a task says what the task runs. This holds for types newer than the schema too. */
export function isTaskKind(field: string): boolean {
  return field.endsWith('_task');
}

import type { SchemaData, TypeData } from './data';

interface JsonSchema {
  readonly $ref?: string;
  readonly type?: string;
  readonly oneOf?: JsonSchema[];
  readonly anyOf?: JsonSchema[];
  readonly enum?: string[];
  readonly items?: JsonSchema;
  readonly properties?: Record<string, JsonSchema>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly required?: string[];
  readonly deprecated?: boolean;
}

const SCALARS: Record<string, string> = { string: 'string', integer: 'int', number: 'float', boolean: 'bool' };

/** Takes names, types, enums and required fields from the output of `databricks bundle schema`, and no prose. */
export function extract(root: JsonSchema): SchemaData {
  const qualified = new Map<string, TypeData>();

  // The first alternative is the type itself; the others allow a `${...}` reference in its place.
  function definition(ref: string): JsonSchema {
    const found = ref
      .split('/')
      .slice(1)
      .reduce((node, key) => (node as Record<string, JsonSchema>)[key], root);
    return found.oneOf?.[0] ?? found.anyOf?.[0] ?? found;
  }

  function describeObject({ properties = {}, required }: JsonSchema): TypeData {
    const deprecated = Object.keys(properties).filter((field) => properties[field].deprecated);
    return {
      fields: Object.fromEntries(Object.entries(properties).map(([field, schema]) => [field, typeOf(schema)])),
      ...(required?.length ? { required } : {}),
      ...(deprecated.length ? { deprecated } : {}),
    };
  }

  function typeOf({ $ref }: JsonSchema): string {
    if (!$ref) throw new Error('the schema holds an inline type, which this generator does not read');
    const schema = definition($ref);
    const name = $ref.slice($ref.lastIndexOf('/') + 1);
    if (schema.items) return `[]${typeOf(schema.items)}`;
    if (typeof schema.additionalProperties === 'object') return `{}${typeOf(schema.additionalProperties)}`;
    if (!schema.type || name === 'time.Time') return 'any';
    if (!schema.enum && schema.type !== 'object') return name === 'int64' ? name : SCALARS[schema.type];
    if (!qualified.has(name)) {
      qualified.set(name, { fields: {} }); // Holds the place, since a task contains a task.
      qualified.set(name, schema.enum ? { enum: schema.enum } : describeObject(schema));
    }
    return name;
  }

  qualified.set('config.Root', describeObject(root));
  return shorten(qualified);
}

/** Drops the Go package from each name, unless two packages use the name; the Jobs API then keeps the short one. */
function shorten(qualified: Map<string, TypeData>): SchemaData {
  const names = [...qualified.keys()];
  const short = (name: string): string => {
    const [pkg, base] = name.split('.');
    const shared = names.some((other) => other !== name && other.endsWith(`.${base}`));
    return shared && pkg !== 'jobs' ? pkg[0].toUpperCase() + pkg.slice(1) + base : base;
  };
  const rename = (type: string): string => type.replace(/\w+\.\w+$/, short);
  const entries = [...qualified].map(([name, type]): [string, TypeData] => [
    short(name),
    'enum' in type
      ? type
      : { ...type, fields: Object.fromEntries(Object.entries(type.fields).map(([k, v]) => [k, rename(v)])) },
  ]);
  if (new Set(entries.map(([name]) => name)).size < entries.length) throw new Error('two types share a short name');
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

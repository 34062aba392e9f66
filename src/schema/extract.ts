import { asMap, get, getIn, isMap, type JsonMap } from '../base/json';
import type { ObjectData, SchemaData, TypeData } from './data';

/** Why some JSON is not a bundle schema. */
export class NotASchema extends Error {}

/** An object type or an enum of a JSON schema, before it has a name of ours. */
interface SchemaDefinition {
  /** Its package and name in Go, as in `jobs.Task`. An inline one has the name of its field. */
  readonly label: string;
  readonly schema: JsonMap;
  readonly fields: Map<string, FieldType>;
}

/** The type of a field: `[]` or `{}` for each list or map around it, and a scalar's name or a definition. */
interface FieldType {
  readonly around: string;
  readonly inner: string | SchemaDefinition;
}

const SCALARS = new Map(Object.entries({ string: 'string', integer: 'int', number: 'float', boolean: 'bool' }));
/** Types of Go that say more than their JSON type does. */
const NATIVE = new Map(Object.entries({ int64: 'int64', 'duration.Duration': 'duration', 'time.Time': 'timestamp' }));

const textsIn = (list: unknown): string[] => (Array.isArray(list) ? list.filter((one) => typeof one === 'string') : []);
const enumOf = (schema: JsonMap): string[] => textsIn(schema.enum);

function definitionAt(root: JsonMap, ref: string): JsonMap {
  const steps = ref.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const found = steps[0] === '#' ? getIn(root, steps.slice(1)) : undefined;
  if (!isMap(found) && found !== true) throw new NotASchema(`it refers to ${ref}, which it does not define`);
  return asMap(found);
}

/** The definition of a whole bundle, which leads to all others. */
function readDefinitions(root: JsonMap): SchemaDefinition {
  const definitions = new Map<string, SchemaDefinition>();

  // Inline types that are written alike are one type, as they are behind one reference.
  function define(schema: JsonMap, label: string, id = JSON.stringify(schema)): SchemaDefinition {
    const known = definitions.get(id);
    if (known) return known;
    const definition: SchemaDefinition = { label, schema, fields: new Map() };
    definitions.set(id, definition);
    for (const [field, inner] of Object.entries(asMap(schema.properties)))
      definition.fields.set(field, use(asMap(inner), field));
    return definition;
  }

  function use(schema: JsonMap, label: string, id?: string): FieldType {
    const { $ref: ref, items, additionalProperties: entries, properties } = schema;
    if (typeof ref === 'string') {
      const name = ref.slice(ref.lastIndexOf('/') + 1);
      const native = NATIVE.get(name);
      const inner = use(definitionAt(root, ref), name, ref);
      return native && !inner.around ? { around: '', inner: native } : inner;
    }
    // The first alternative is the type itself; the others allow a `${...}` reference in its place.
    const first = get(schema.oneOf ?? schema.anyOf ?? schema.allOf, 0);
    if (isMap(first) && !properties) return use(first, label, id);
    if (!properties && (isMap(items) || isMap(entries))) {
      const { around, inner } = use(asMap(items ?? entries), label);
      return { around: (items ? '[]' : '{}') + around, inner };
    }
    if (properties || entries === false || enumOf(schema).length)
      return { around: '', inner: define(schema, label, id) };
    return { around: '', inner: SCALARS.get(textsIn([schema.type].flat())[0]) ?? 'any' };
  }

  return define(root, 'config.Root', '#');
}

/** The name in `known` of a field's type, if that has the same form as `use`. */
function counterpart(
  known: SchemaData,
  owner: string,
  field: string,
  { around, inner }: FieldType,
): string | undefined {
  const type = getIn(known, [owner, 'fields', field]);
  if (typeof inner === 'string' || typeof type !== 'string' || !type.startsWith(around)) return undefined;
  const name = type.slice(around.length);
  return Object.hasOwn(known, name) && 'enum' in known[name] === enumOf(inner.schema).length > 0 ? name : undefined;
}

/** The definition for each name of `known`: the nearest to the root that stands where that type does. */
function matchNames(root: SchemaDefinition, known: SchemaData): Map<string, SchemaDefinition> {
  const named = new Map([['Root', root]]);
  for (const [owner, { fields }] of named) {
    for (const [field, use] of fields) {
      const name = counterpart(known, owner, field, use);
      if (name && !named.has(name)) named.set(name, use.inner as SchemaDefinition);
    }
  }
  return named;
}

/** A name for a new type: its own, or with its package in front where that is taken. */
function freshName(label: string, isTaken: (name: string) => boolean): string {
  const parts = label
    .split('.')
    .map((part) => part.replace(/(?:^|[^A-Za-z\d]+)([A-Za-z\d]?)/g, (_, first: string) => first.toUpperCase()));
  const [short, long] = [parts[parts.length - 1], parts.join('')].map((name) => name.replace(/^(?![A-Z])/, 'Type'));
  let name = isTaken(short) ? long : short;
  for (let count = 2; isTaken(name); count++) name = long + count;
  return name;
}

function describeObject(
  { schema, fields }: SchemaDefinition,
  typeOf: (field: string, use: FieldType) => string,
): ObjectData {
  const required = textsIn(schema.required).filter((field) => fields.has(field));
  const deprecated = [...fields.keys()].filter((field) => getIn(schema, ['properties', field, 'deprecated']));
  return {
    fields: Object.fromEntries([...fields].map(([field, use]) => [field, typeOf(field, use)])),
    ...(required.length ? { required } : {}),
    ...(deprecated.length ? { deprecated } : {}),
  };
}

function requireBundle(data: SchemaData): void {
  const has = (type: string, field: string): boolean => getIn(data, [type, 'fields', field]) !== undefined;
  if (!has('Root', 'targets') || !has('Bundle', 'name') || !has('Job', 'tasks') || !has('Task', 'task_key'))
    throw new NotASchema("it does not describe a bundle's targets, jobs and tasks");
}

/**
 * Takes names, types, enums and required fields from the output of `databricks bundle schema`, and no prose.
 *
 * A type keeps the name that `known` has for the type in its place, whatever Go calls it, so that public names and
 * tables by type name hold for any version. Throws {@link NotASchema}.
 */
export function extract(root: unknown, known: SchemaData): SchemaData {
  const named = matchNames(readDefinitions(asMap(root)), known);
  const names = new Map([...named].toReversed().map(([name, definition]) => [definition, name]));

  function nameOf(definition: SchemaDefinition, usual: string | undefined): string {
    if (usual && named.get(usual) === definition) return usual;
    const name =
      names.get(definition) ?? freshName(definition.label, (one) => named.has(one) || Object.hasOwn(known, one));
    names.set(definition, name);
    named.set(name, definition);
    return name;
  }

  const types: [string, TypeData][] = [];
  // The loop also reaches the names that it adds.
  for (const [name, definition] of named) {
    const typeOf = (field: string, use: FieldType): string =>
      use.around +
      (typeof use.inner === 'string' ? use.inner : nameOf(use.inner, counterpart(known, name, field, use)));
    const values = enumOf(definition.schema);
    types.push([name, values.length ? { enum: values } : describeObject(definition, typeOf)]);
  }
  const data = Object.fromEntries(types.sort(([a], [b]) => (a < b ? -1 : 1)));
  requireBundle(data);
  return data;
}

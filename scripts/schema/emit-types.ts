import type { ObjectData, SchemaData } from '../../src/schema/data';
import { durationUnit, propName } from '../../src/schema/names';

const SCALARS: Record<string, string> = {
  string: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
  duration: 'string',
  // The CLI's schema does not say that a timestamp is text, and a released type cannot become narrower.
  timestamp: 'unknown',
  any: 'unknown',
};

/** The TypeScript type of a prop, without the `Value<>` around it. */
function propType(type: string, prefix: string): string {
  if (type.startsWith('[]')) return `List<${propType(type.slice(2), prefix)}>`;
  if (type.startsWith('{}')) return `Dictionary<${propType(type.slice(2), prefix)}>`;
  if (type === 'int64') return 'number | bigint';
  return SCALARS[type] ?? prefix + type;
}

function modelType(type: string): string {
  if (type.startsWith('[]')) return `${modelType(type.slice(2))}[]`;
  if (type.startsWith('{}')) return `Record<string, ${modelType(type.slice(2))}>`;
  if (type === 'int64') return 'number | bigint | string';
  return SCALARS[type] ?? type;
}

/** One camelCase member of a props interface, with its doc comment. */
export function propMember(type: ObjectData, field: string, prefix = '', name = propName(field)): string {
  const required = type.required?.includes(field);
  const tags = [
    ...(type.deprecated?.includes(field) ? ['@deprecated Databricks has deprecated this field.'] : []),
    ...(required ? [] : ['@default - not written, so Databricks decides']),
  ];
  const since = type.since?.[field];
  const summary = `Written as \`${field}\`${since ? `, for the CLI ${since} or later` : ''}.`;
  const doc = tags.length ? ['/**', ...[summary, ...tags].map((line) => ` * ${line}`), ' */'] : [`/** ${summary} */`];
  const value = `Value<${durationUnit(field) ? 'Duration' : propType(type.fields[field], prefix)}>`;
  const member = required ? `readonly ${name}: ${value};` : `readonly ${name}?: ${value} | null;`;
  return [...doc, member].map((line) => `  ${line}\n`).join('');
}

function declarations(schema: SchemaData, member: (type: ObjectData, field: string) => string): string {
  return Object.entries(schema)
    .map(([name, type]) => {
      const doc = `/** \`${name}\` in the bundle schema. */\nexport`;
      if ('enum' in type) return `${doc} type ${name} = ${type.enum.map((value) => `'${value}'`).join(' | ')};\n`;
      const members = Object.keys(type.fields).map((field) => member(type, field));
      if (!members.length) return `${doc} type ${name} = Record<string, never>;\n`;
      return `${doc} interface ${name} {\n${members.join('')}}\n`;
    })
    .join('\n');
}

/** The camelCase types that props use. */
export function emitApi(schema: SchemaData): string {
  return [
    "import type { Duration } from '../../base/duration';",
    "import type { Dictionary, List, Value } from '../../base/value';\n",
    declarations(schema, (type, field) => propMember(type, field)),
  ].join('\n');
}

/** The snake_case types of the model. Every field is optional, since rules see bundles that lack required ones. */
export function emitModel(schema: SchemaData): string {
  return declarations(schema, (type, field) => `  ${field}?: ${modelType(type.fields[field])};\n`);
}

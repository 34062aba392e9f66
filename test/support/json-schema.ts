import generated from '../../src/schema/generated/schema.json';

const SCALARS = {
  string: { type: 'string' },
  int: { type: 'integer' },
  float: { type: 'number' },
  bool: { type: 'boolean' },
  any: {},
};
const NATIVE = {
  int64: ['int64', { type: 'integer' }],
  duration: ['duration.Duration', { type: 'string' }],
  timestamp: ['time.Time', { type: 'object' }],
};

/** A JSON schema in the form of `databricks bundle schema`, of our own types after `change`, under other names. */
export function jsonSchema(change = (_types) => {}) {
  const types = JSON.parse(JSON.stringify(generated));
  change(types);
  const $defs = {};
  const refer = (name, definition) => {
    $defs[name] ??= { oneOf: [definition, { type: 'string', pattern: 'reference' }] };
    return { $ref: `#/$defs/${name}` };
  };
  const use = (type) => {
    if (type.startsWith('[]')) return { type: 'array', items: use(type.slice(2)) };
    if (type.startsWith('{}')) return { type: 'object', additionalProperties: use(type.slice(2)) };
    if (NATIVE[type]) return refer(...NATIVE[type]);
    return SCALARS[type] ? refer(type, SCALARS[type]) : { $ref: `#/$defs/go.Their${type}` };
  };
  const define = ({ enum: values, fields, required, deprecated }) => {
    if (values) return { type: 'string', enum: values };
    const properties = Object.entries(fields).map(([field, type]) => [
      field,
      { ...use(type), ...(deprecated?.includes(field) && { deprecated: true }) },
    ]);
    return { type: 'object', properties: Object.fromEntries(properties), required, additionalProperties: false };
  };
  for (const [name, type] of Object.entries(types)) refer(`go.Their${name}`, define(type));
  return { $defs, ...define(types.Root) };
}

/** The schema of a CLI that has an invented task type, trigger kind, resource type, field and enum value. */
export const NEWER_SCHEMA = JSON.stringify(
  jsonSchema((types) => {
    types.Task.fields.brew_task = 'BrewTask';
    types.BrewTask = { fields: { cups: 'int', leaf: 'Leaf', pot: 'string' }, required: ['pot'] };
    types.Leaf = { enum: ['GREEN', 'BLACK'] };
    types.TriggerSettings.fields.whistle = 'Kettle';
    types.Resources.fields.kettles = '{}Kettle';
    types.Kettle = { fields: { litres: 'int', name: 'string' }, required: ['name'] };
    types.Job.fields.steep_minutes = 'int';
    types.HardwareAcceleratorType.enum.push('GPU_2xH100');
  }),
  null,
  2,
);

/** The schema of a CLI that lacks a field, a resource type and an enum value of ours, and still requires a field. */
export const OLDER_SCHEMA = JSON.stringify(
  jsonSchema((types) => {
    delete types.Job.fields.triggers;
    delete types.Resources.fields.features;
    types.PerformanceTarget.enum = ['PERFORMANCE_OPTIMIZED'];
    types.TableSpec.required.push('source_table');
  }),
);

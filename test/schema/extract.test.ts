import { withVersions } from '../../scripts/schema/versions';
import { extract } from '../../src/schema/extract';
import generated from '../../src/schema/generated/schema.json';
import { jsonSchema } from '../support/json-schema';

describe('the extractor', () => {
  test('gives each type our name for its place, whatever Go calls it', () => {
    expect(withVersions(extract(jsonSchema(), generated), generated, '9.0.0')).toEqual(generated);
  });

  test('a field that a newer schema adds has that version', () => {
    const schema = jsonSchema();
    schema.$defs['go.TheirJob'].oneOf[0].properties.mood = { type: 'string' };
    const { since } = withVersions(extract(schema, generated), generated, '9.0.0').Job;
    expect([since.mood, since.environment_variables, since.name]).toEqual(['9.0.0', '1.22.1', undefined]);
  });

  test('gives a new type a name of its own, and reads an inline one', () => {
    const schema = jsonSchema();
    const { properties } = schema.$defs['go.TheirJob'].oneOf[0];
    schema.$defs['tea.Task'] = { type: 'object', properties: { cups: { type: ['integer', 'null'] } } };
    properties.chore = { $ref: '#/$defs/tea.Task' };
    properties.tea_leaves = { type: 'array', items: { type: 'string', enum: ['GREEN'] } };
    properties.anything = { type: 'object' };
    expect(extract(schema, generated)).toMatchObject({
      Job: { fields: { chore: 'TeaTask', tea_leaves: '[]TeaLeaves', anything: 'any', tasks: '[]Task' } },
      TeaTask: { fields: { cups: 'int' } },
      TeaLeaves: { enum: ['GREEN'] },
    });
  });
});

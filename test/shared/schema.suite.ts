import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { EXAMPLE_BUNDLES } from '../../scripts/examples';
import type { SchemaData, TypeData } from '../../src/schema/data';
import { extract } from '../../src/schema/extract';
import committed from '../../src/schema/generated/schema.json';
import { read, withData } from './data';

withData('the bundle schema', () => {
  const schema = JSON.parse(read('schema/jsonschema.json'));
  const isValid = new Ajv({ strict: false, validateSchema: false }).compile(schema);

  test('the committed data has every field and enum value that the generator takes from it', () => {
    const ours: SchemaData = committed;
    const names = (type: TypeData): unknown[] => ('enum' in type ? [...type.enum] : Object.entries(type.fields));
    for (const [name, type] of Object.entries(extract(schema, ours)))
      expect(names(ours[name])).toEqual(expect.arrayContaining(names(type)));
  });

  test.each(EXAMPLE_BUNDLES)('Ajv accepts the example $name', ({ root }) => {
    const document = parse(readFileSync(join(root, 'databricks.yml'), 'utf8'));
    expect(isValid(document) || isValid.errors).toBe(true);
  });

  test('Ajv refuses a task without a key, so the check above can fail', () => {
    expect(isValid({ resources: { jobs: { a: { tasks: [{}] } } } })).toBe(false);
  });
});

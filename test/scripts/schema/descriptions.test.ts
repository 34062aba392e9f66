import { join } from 'node:path';
import ts from 'typescript';
import { descriptionGaps, readDescriptions } from '../../../scripts/schema/descriptions';
import { emitApi } from '../../../scripts/schema/emit-types';
import schema from '../../../src/schema/generated/schema.json';
import { REPOSITORY } from '../../support';

const descriptions = readDescriptions();
const withNewField = {
  ...schema,
  Library: { fields: { ...schema.Library.fields, conda: 'Conda' } },
  Conda: { enum: ['A'] },
};

test('each field and enum value of jobs, pipelines, clusters and all that they hold is described', () => {
  expect(descriptionGaps(schema, descriptions)).toEqual([]);
});

test('what a newer schema adds or drops is named, and the rest keeps its text', () => {
  expect(
    descriptionGaps({ ...withNewField, RunIf: { enum: [...schema.RunIf.enum.slice(1), 'NEW'] } }, descriptions).sort(),
  ).toEqual([
    'Conda has no description',
    'Library.conda has no description',
    `RunIf.${schema.RunIf.enum[0]} is not in the schema`,
    'RunIf.NEW has no description',
  ]);
  expect(emitApi({ schema: withNewField, descriptions })).toContain(descriptions.Library.about.slice(0, 40));
});

test('on hover, each prop of a job, task, trigger or pipeline says what it means, and each class has a link', () => {
  const entry = join(REPOSITORY, 'lib/index.d.ts');
  const program = ts.createProgram([entry], { module: ts.ModuleKind.Node16, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));
  const named = (pattern) => exported.filter(({ name }) => pattern.test(name) && !name.startsWith('Raw'));
  const props = named(/^(?:Job|Pipeline|Cluster|Schedule|\w*Task|\w*Trigger)Props$/).flatMap((type) =>
    checker
      .getDeclaredTypeOfSymbol(type)
      .getProperties()
      .map((prop) => [`${type.name}.${prop.name}`, ts.displayPartsToString(prop.getDocumentationComment(checker))]),
  );
  expect(props.length).toBeGreaterThan(500);
  expect(props.filter(([, text]) => /^(?:Written as|$)/.test(text))).toEqual([]);
  const classes = named(/^(?:Job|Pipeline|Cluster|Schedule|\w*Task|\w*Trigger)$/).filter(
    ({ flags }) => flags & ts.SymbolFlags.Class,
  );
  expect(classes.length).toBeGreaterThan(25);
  expect(
    classes.filter((one) => !one.getJsDocTags().some(({ name }) => name === 'see')).map(({ name }) => name),
  ).toEqual([]);
});

import { inputOf } from '../../analysis/code/inputs';
import { asMap, eachString, entriesOf, getIn, groupBy, type Path } from '../../base/json';
import { memo } from '../../base/memo';
import { quoted } from '../../base/wording';
import type { Facts, Placed } from '../../code/trace/facts';
import { originsOnPath } from '../../model/origins';
import type { Resolution } from '../../model/resolve/resolve';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';
import { firstOfEach, reportAt, traceOf, traceOfSources } from '../code/in-code';

/** A schema that a prefix renames, with the name that it was given. */
interface RenamedSchema {
  readonly key: string;
  readonly name: string;
  readonly catalog: string;
}

const renamedIn = memo(({ bundle, declared }: Resolution): RenamedSchema[] =>
  entriesOf(declared.schemas).flatMap(([key, { name, catalog_name: catalog }]) =>
    name && catalog && !name.includes('${var.') && name !== getIn(bundle.resources, ['schemas', key, 'name'])
      ? { key, name, catalog }
      : [],
  ),
);

const PROSE = [
  'description',
  'comment',
  'tags',
  'custom_tags',
  'serialized_dashboard',
  'serialized_space',
  'volume_path',
];

/** The fields that have the plain name of such a schema, with its key. */
const plainFieldsIn = memo((resolution: Resolution): { key: string; at: Path }[] => {
  const { bundle } = resolution;
  const schemas = groupBy(renamedIn(resolution), ({ name }) => name);
  const fields: { key: string; at: Path }[] = [];
  const visit = (text: string, path: Path): void => {
    if (path[1] === 'schemas' || path.some((step) => PROSE.includes(String(step)))) return;
    const label = path.at(-1) === 'default' ? getIn(bundle, [...path.slice(0, -1), 'name']) : path.at(-1);
    const whole =
      /schema(?:_?name)?$/i.test(String(label)) && !getIn(bundle, [...path.slice(0, -1), 'catalog_name'])
        ? schemas.get(text)?.[0]
        : undefined;
    const [found = whole] = [...text.matchAll(/[./]((?:[\w-]|\$\{[\w.]{1,100}\})+)/g)].flatMap(
      ({ 1: name, index }) =>
        schemas
          .get(name)
          ?.filter(
            ({ catalog }) => text.endsWith(catalog, index) && !/\w/.test(text[index - catalog.length - 1] ?? ''),
          ) ?? [],
    );
    const isOtherCatalog = found === whole && path[1] === 'pipelines' && path.length === 4;
    if (found && !isOtherCatalog && originsOnPath(bundle, path).at(-1)?.layer !== 'preset')
      fields.push({ key: found.key, at: [...path] });
  };
  if (schemas.size) eachString(asMap(bundle.resources), '', visit, ['resources']);
  return fields;
});

const OR_ACKNOWLEDGE = 'or acknowledge that the shared schema is meant';

function checkFields({ resolution, report }: TargetContext): void {
  for (const { key, at } of plainFieldsIn(resolution))
    report(`the prefix renames the schema ${quoted(key)}, but this still has its name without the prefix`, {
      at,
      hint: `write \${resources.schemas.${key}.name}, ${OR_ACKNOWLEDGE}`,
    });
}

/** The schemas that are left for the code: a field with the plain name may be where the code has it from. */
const leftForCode = memo((resolution: Resolution): RenamedSchema[] => {
  const reported = new Set(plainFieldsIn(resolution).map(({ key }) => key));
  return renamedIn(resolution).filter(({ key }) => !reported.has(key));
});

/** The catalog and schema of a table or of a path in a volume, in lower case. */
const schemaOf = (name: string): string | undefined =>
  (/^(?:dbfs:)?\/Volumes\/([^/]+)\/([^/]+)/.exec(name) ?? /^([^./]+)\.([^./]+)\./.exec(name))
    ?.slice(1)
    .join('.')
    .toLowerCase();

function checkCode(context: TargetContext, data: Facts['data'], fieldOf: (fact: Placed) => Path): void {
  const keys = new Map(
    leftForCode(context.resolution).map(({ key, name, catalog }) => [
      inputOf(context, `${catalog}.${name}`).toLowerCase(),
      key,
    ]),
  );
  const uses = data.flatMap((fact) => {
    const key = fact.isCertain && keys.get(schemaOf(fact.name) ?? '');
    return key ? { ...fact, key } : [];
  });
  for (const use of firstOfEach(uses, ({ key }) => key))
    reportAt(context, use.place, `uses the schema ${quoted(use.key)} by its name without the prefix`, {
      at: fieldOf(use),
      hint: `pass \${resources.schemas.${use.key}.name} to the code, ${OR_ACKNOWLEDGE}`,
    });
}

/** The rule about the schemas that development mode or a prefix renames. */
export const renamedSchemaRules: BuiltInRule[] = [
  {
    id: 'schema-renamed-by-prefix',
    severity: 'warning',
    strikes: 'run',
    joinsAlike: true,
    source: SOURCES.report('databricks/cli', 3003),
    summary:
      "Development mode or a prefix renames one of the bundle's schemas, and a parameter, a trigger, another field or code has the plain name, which is missing or is production's.",
    fix: "Refer to the schema's `name`.",
    needs: ['code', 'pipelines'],
    checkBundle: checkFields,
    checkTask(context) {
      const code = leftForCode(context.resolution).length ? traceOf(context) : undefined;
      if (code) checkCode(context, code.facts.data, () => code.at);
    },
    checkResource(context) {
      const { facts, fieldOf } = (leftForCode(context.resolution).length && traceOfSources(context)) || {};
      // A short name is in the pipeline's own schema, which the CLI renames with it.
      if (facts && fieldOf)
        checkCode(
          context,
          facts.data.filter(({ short }) => !short),
          fieldOf,
        );
    },
  },
];

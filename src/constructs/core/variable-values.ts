import { equal, formatPath, isContainer, isMap, type JsonMap, put } from '../../base/json';
import { quoted } from '../../base/wording';
import { describeOrigin, mapChildren, mapStrings, markAt, setIn } from '../../model/origins';
import { replaceReferences } from '../../model/references';
import { Uses } from '../../model/variable-uses';
import { ANY, objectType, ROOT } from '../../schema/types';
import { convert, convertProps, type Place, propsOf } from './convert';
import type { Evaluation } from './evaluation';
import { Choice, FAILED } from './per-target';
import type { Variable } from './variable';

const TABLE = {
  name: 'Variable',
  props: new Map(propsOf(objectType('Variable'), { without: ['default'] })),
  own: ['default', 'key'],
};

/** A variable's value, converted wherever a use says what it is, and otherwise as it was written. */
function convertValue(
  given: unknown,
  uses: Uses | undefined,
  all: Uses,
  place: Place,
  name: string,
): ReturnType<typeof convert> {
  if (!uses?.size) return convert(given, ANY, place, name);
  if (uses.types.size) {
    const types = [...uses.types];
    const { findings } = place.evaluation;
    const start = findings.length;
    const [first, ...others] = types.map((type) => convert(given, type, place, name));
    if (first === FAILED) return first;
    const conflict = others.findIndex((other) => other === FAILED || !equal(first, other));
    if (conflict >= 0) {
      findings.length = start;
      const message = `${quoted(name)} is used both as ${types[0].name} and as ${types[conflict + 1].name}, which spell its keys differently`;
      place.evaluation.report(
        'variable-use-conflict',
        place.origin,
        message.replaceAll('{}', 'a map of ').replaceAll('[]', 'a list of '),
      );
      return FAILED;
    }
    all.collect(first, types[0]);
    return first;
  }
  const value = place.evaluation.unwrap(given, place.origin);
  if (!Array.isArray(value) && !(isMap(value) && value.constructor?.name === 'Object'))
    return convert(value, ANY, place, name);
  return mapChildren(value as JsonMap, (child, key) => {
    const converted = convertValue(child, uses.part(key), all, place, String(key));
    return converted === FAILED ? undefined : converted;
  });
}

function define(variable: Variable<unknown>, uses: Uses, evaluation: Evaluation): JsonMap {
  const place = { evaluation, origin: variable._origin };
  const definition = convertProps(variable._props, TABLE, place);
  const value = definition.lookup
    ? undefined
    : convertValue(variable._props.default, uses.part(variable.key), uses, place, variable.key);
  if (value === undefined || value === null || value === FAILED) return definition;
  definition.default = value;
  const asked = Choice.is(variable._props.default) || evaluation.shared.targetNames.length === 1;
  if (asked && !isContainer(value)) markAt(definition, 'default', { ...variable._origin, layer: 'target' });
  return definition;
}

/**
 * Adds the `variables` section to each target's configuration.
 *
 * This comes last, because a complex value is converted by the schema of the places where it is used, in any target
 * or included file. References to its fields are renamed to match.
 */
export function addVariables(
  configs: readonly JsonMap[],
  variables: readonly Variable<unknown>[],
  evaluations: readonly Evaluation[],
  included: readonly JsonMap[],
): JsonMap[] {
  if (!variables.length) return [...configs];
  const uses = new Uses();
  const mayBeComplex = variables.some((variable) =>
    evaluations.some((evaluation) => isContainer(evaluation.unwrap(variable._props.default, variable._origin))),
  );
  if (mayBeComplex) for (const config of [...configs, ...included]) uses.collect(config, ROOT);

  // Converting one variable can reveal the use of another, so only the findings of the last round count.
  const starts = evaluations.map(({ findings }) => findings.length);
  let definitions: JsonMap[][];
  let known: number;
  do {
    known = uses.size;
    definitions = evaluations.map((evaluation, index) => {
      evaluation.findings.length = starts[index];
      return variables.map((variable) => define(variable, uses, evaluation));
    });
  } while (uses.size > known);

  return configs.map((config, target) => {
    const section: JsonMap = {};
    variables.forEach((variable, index) => {
      const first = variables.find(({ key }) => key === variable.key) as Variable<unknown>;
      if (first !== variable) {
        evaluations[target].report(
          'duplicate-key',
          variable._origin,
          `the variable ${quoted(variable.key)} is also declared at ${describeOrigin(first._origin)}`,
        );
      }
      if (definitions.some((all) => isContainer(all[index].default))) definitions[target][index].type = 'complex';
      put(section, variable.key, definitions[target][index]);
    });
    const result = setIn(config, ['variables'], section);
    if (!uses.size) return result;
    return mapStrings(result, '${var.', (text) =>
      replaceReferences(text, ({ text: whole, path: [root, ...path], valid }) =>
        valid && root === 'var' ? `\${var.${formatPath(uses.rename(path))}}` : whole,
      ),
    );
  });
}

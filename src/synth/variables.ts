import { equal, formatPath, groupBy, isContainer, isMap, type JsonMap, put } from '../base/json';
import { quoted } from '../base/wording';
import { Choice, FAILED } from '../constructs/core/per-target';
import type { Variable } from '../constructs/core/variable';
import { describeOrigin, mapChildren, mapStrings, markAt, setIn } from '../model/origins';
import { replaceReferences } from '../model/references';
import { VariableUses } from '../model/variable-uses';
import { ANY, objectType, ROOT, type Type } from '../schema/types';
import { convert, convertProps, type Place, propsOf } from './props/convert';
import { type Evaluation, originOfGiven } from './props/evaluation';

const TABLE = {
  name: 'Variable',
  props: new Map(propsOf(objectType('Variable'), { without: ['default'] })),
  own: ['default', 'key'],
};

function describeType(type: Type): string {
  return type.kind === 'list' || type.kind === 'map' ? `a ${type.kind} of ${describeType(type.item)}` : type.name;
}

/** A variable's value, converted wherever a use says what it is, and otherwise as it was written. */
function convertValue(
  given: unknown,
  uses: VariableUses | undefined,
  all: VariableUses,
  place: Place,
  name: string,
): ReturnType<typeof convert> {
  if (!uses?.size) return convert(given, ANY, place, name);
  if (uses.types.size) {
    const types = [...uses.types];
    const trial = { ...place, evaluation: place.evaluation.trial() };
    const [first, ...others] = types.map((type) => convert(given, type, trial, name));
    const conflict = first === FAILED ? -1 : others.findIndex((other) => other === FAILED || !equal(first, other));
    if (conflict >= 0) {
      const message = `${quoted(name)} is used both as ${describeType(types[0])} and as ${describeType(types[conflict + 1])}, which spell its keys differently`;
      place.evaluation.report('variable-use-conflict', place.origin, message);
      return FAILED;
    }
    if (first !== FAILED) all.collect(first, types[0]);
    return convert(given, types[0], place, name);
  }
  const value = place.evaluation.unwrap(given, place.origin);
  if (!Array.isArray(value) && !(isMap(value) && value.constructor?.name === 'Object'))
    return convert(value, ANY, place, name);
  return mapChildren(value as JsonMap, (child, key) => {
    const converted = convertValue(child, uses.part(key), all, place, String(key));
    return converted === FAILED ? undefined : converted;
  });
}

function define(variable: Variable<unknown>, uses: VariableUses, evaluation: Evaluation): JsonMap {
  const definition = convertProps(variable._props, TABLE, { evaluation, origin: variable._origin });
  const place = { evaluation, origin: originOfGiven(variable._props.default, variable._origin, evaluation) };
  const value = definition.lookup
    ? undefined
    : convertValue(variable._props.default, uses.part(variable.key), uses, place, variable.key);
  if (value === undefined || value === null || value === FAILED) return definition;
  definition.default = value;
  const asked = Choice.is(variable._props.default) || evaluation.shared.targetNames.length === 1;
  if (asked && !isContainer(value)) markAt(definition, 'default', { ...place.origin, layer: 'target' });
  return definition;
}

/** Where complex variables are used. Converting one can reveal the use of another, so they are tried until none does. */
function findUses(
  configs: readonly JsonMap[],
  variables: readonly Variable<unknown>[],
  evaluations: readonly Evaluation[],
): VariableUses {
  const uses = new VariableUses();
  const trials = evaluations.map((evaluation) => evaluation.trial());
  const mayBeComplex = variables.some(({ _props, _origin }) =>
    trials.some((trial) => isContainer(trial.unwrap(_props.default, _origin))),
  );
  if (mayBeComplex) for (const config of configs) uses.collect(config, ROOT);
  for (let known = 0; uses.size > known; ) {
    known = uses.size;
    for (const trial of trials) for (const variable of variables) define(variable, uses, trial);
  }
  return uses;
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
  const uses = findUses([...configs, ...included], variables, evaluations);
  const definitions = evaluations.map((evaluation) => variables.map((variable) => define(variable, uses, evaluation)));
  const byKey = groupBy(variables, ({ key }) => key);

  return configs.map((config, target) => {
    const section: JsonMap = {};
    variables.forEach((variable, index) => {
      const [first] = byKey.get(variable.key) as Variable<unknown>[];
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

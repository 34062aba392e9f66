import { equal, formatPath, groupBy, isContainer, isMap, type JsonMap, put } from '../base/json';
import { quoted } from '../base/wording';
import { describeOrigin, mapChildren, mapStrings, markAt, setIn } from '../model/origins';
import { replaceReferences } from '../model/references';
import { VariableUses } from '../model/variable-uses';
import { ANY, objectType, ROOT, type Type } from '../schema/types';
import { type Draft, withPart } from './drafts';
import { FAILED } from './props/brands';
import { TargetChoice } from './props/choice';
import {
  type Conversion,
  type ConvertedValue,
  convert,
  convertProps,
  fail,
  placeOfGiven,
  propsOf,
} from './props/convert';
import type { Evaluation } from './props/evaluation';
import type { Synthesis } from './synthesis';
import { type KeyedNode, ofKind } from './tree/nodes';

const TABLE = {
  name: 'Variable',
  props: propsOf(objectType('Variable'), ['default']),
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
  place: Conversion,
  name: string,
): ConvertedValue {
  if (!uses?.size) return convert(given, ANY, place, name);
  if (uses.types.size) {
    const types = [...uses.types];
    const trial = { ...place, evaluation: place.evaluation.trial() };
    const [first, ...others] = types.map((type) => convert(given, type, trial, name));
    const conflict = first === FAILED ? -1 : others.findIndex((other) => other === FAILED || !equal(first, other));
    if (conflict >= 0) {
      const message = `${quoted(name)} is used both as ${describeType(types[0])} and as ${describeType(types[conflict + 1])}, which spell its keys differently`;
      return fail(place, message, undefined, 'variable-use-conflict');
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

function define(variable: KeyedNode, uses: VariableUses, evaluation: Evaluation): JsonMap {
  const { key, _props: props, _origin: origin } = variable;
  const definition = convertProps(props, TABLE, { evaluation, origin });
  const place = placeOfGiven(props.default, { evaluation, origin });
  const value = definition.lookup ? undefined : convertValue(props.default, uses.part(key), uses, place, key);
  if (value === undefined || value === null || value === FAILED) return definition;
  definition.default = value;
  const asked = TargetChoice.is(props.default) || evaluation.shared.targetNames.length === 1;
  if (asked && !isContainer(value)) markAt(definition, 'default', { ...place.origin, layer: 'target' });
  return definition;
}

/** Where complex variables are used. Converting one can reveal the use of another, so they are tried until none does. */
function findUses(
  configs: readonly JsonMap[],
  variables: readonly KeyedNode[],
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

function withRenamedFields(config: JsonMap, uses: VariableUses): JsonMap {
  return mapStrings(config, '${var.', (text) =>
    replaceReferences(text, ({ text: whole, path: [root, ...path], valid }) =>
      valid && root === 'var' ? `\${var.${formatPath(uses.rename(path))}}` : whole,
    ),
  );
}

/**
 * Adds the `variables` section to each target's configuration.
 *
 * This comes last, because a complex value is converted by the schema of the places where it is used, in any target
 * or included file. References to its fields are renamed to match.
 */
export function addVariables(drafts: readonly Draft[], included: readonly JsonMap[], synthesis: Synthesis): Draft[] {
  const { evaluations, constructs } = synthesis;
  const variables = ofKind(constructs, 'variable');
  const uses = findUses([...drafts.map(({ config }) => config), ...included], variables, evaluations);
  const definitions = evaluations.map((evaluation) => variables.map((variable) => define(variable, uses, evaluation)));
  const byKey = groupBy(variables, ({ key }) => key);

  return drafts.map((draft, target) => {
    const section: JsonMap = {};
    variables.forEach((variable, index) => {
      const first = byKey.get(variable.key)?.[0];
      if (first !== variable) {
        const message = `the variable ${quoted(variable.key)} is also declared at ${describeOrigin(first?._origin)}`;
        draft.evaluation.report('duplicate-key', variable._origin, message);
      }
      if (definitions.some((all) => isContainer(all[index].default))) definitions[target][index].type = 'complex';
      put(section, variable.key, definitions[target][index]);
    });
    const config = variables.length ? setIn(draft.config, ['variables'], section) : draft.config;
    return withPart(draft, 'variables', uses.size ? withRenamedFields(config, uses) : config);
  });
}

import { asMap, get, getIn, isContainer, isMap, type Json, type JsonMap } from '../base/json';
import { Log } from '../model/findings';
import { originAt, without } from '../model/origins';
import { Coercion } from '../model/read/coerce';
import { referencesBelow } from '../model/references';
import { VariableUses } from '../model/variable-uses';
import { ANY, childType, OUR_SCHEMA, objectType, ROOT, type Type, typeNamed } from '../schema/types';
import {
  type Code,
  type CodeMember,
  type CodeStatement,
  Constant,
  library,
  newConstruct,
  optional,
  text,
} from './typescript/code';
import { wishesFor } from './typescript/names';
import { type CodeScope, type Each, type Ids, inDependencyOrder, mapEach, whereSet } from './typescript/scope';
import { stringCode } from './typescript/strings';
import { typeCode } from './typescript/type-code';
import { entryMembers, overrides, type Stray, separate, valueCode } from './values';

const count = (value: Json): number =>
  isContainer(value) ? Object.values(value).reduce<number>((sum, child) => sum + count(child), 1) : 1;
const coerced = (value: Json, type: Type): Json | undefined => new Coercion(new Log(), OUR_SCHEMA).run(value, type);
const typeOf = (uses: VariableUses | undefined): Type | undefined => uses?.types.values().next().value;

/** Whether a value has the shape of the places where it is used, so that props can hold it. */
function fitsUses(value: Json | undefined, uses: VariableUses | undefined, all: VariableUses): boolean {
  if (value === undefined || !uses?.size) return true;
  const type = typeOf(uses);
  if (!type)
    return !isContainer(value) || Object.entries(value).every(([key, child]) => fitsUses(child, uses.part(key), all));
  all.collect(value, type);
  const strays: Stray[] = [];
  const typed = coerced(value, type);
  separate(value, type, strays);
  // A scalar may change its type, as `true` does in spark_conf, since it would at each use too. Nothing may be lost.
  return typed !== undefined && !strays.length && count(typed) === count(value);
}

/** The value in camelCase wherever a use says what it is, as the library will convert it back. */
function defaultCode(each: Each, uses: VariableUses | undefined, scope: CodeScope): Code {
  const values = [...each.values()];
  const type = typeOf(uses);
  if (type) {
    const typed = mapEach(each, (value) => value && coerced(value, type));
    return valueCode(typed, type, scope);
  }
  if (uses?.size && values.every(isMap))
    return {
      members: entryMembers(each as Each<JsonMap>, scope, (inner, key) => defaultCode(inner, uses.part(key), scope)),
    };
  return scope.choose(each, (value, target) => {
    const alone = new Map([[target, value]]);
    if (uses?.size && Array.isArray(value))
      return { items: value.map((item, index) => defaultCode(new Map([[target, item]]), uses.part(index), scope)) };
    if (uses?.size && isMap(value)) return defaultCode(alone, uses, scope);
    // As text, a reference leaves the variable's own type a plain string.
    return typeof value === 'string' ? stringCode(value, typeNamed('string'), scope) : valueCode(alone, ANY, scope);
  });
}

/** A path into a variable with the names that its code has, if every value has that place. */
function spelling(
  path: readonly (string | number)[],
  values: readonly Json[],
  uses: VariableUses | undefined,
): (string | number)[] | undefined {
  if (!values.length || values.some((value) => getIn(value, path) === undefined)) return undefined;
  let [part, type] = [uses, undefined as Type | undefined];
  return path.map((key) => {
    type ??= typeOf(part);
    part = part?.part(key);
    const field = type?.kind === 'object' ? type.fields.get(String(key)) : undefined;
    type &&= childType(type, key);
    return field?.prop ?? key;
  });
}

/** The declarations of the variables, each after those that it refers to. `document` says where they were written. */
export function variableStatements(
  document: JsonMap,
  configs: Each<JsonMap>,
  ids: Ids,
  scope: CodeScope,
): CodeStatement[] {
  const uses = new VariableUses();
  for (const config of configs.values()) uses.collect(config, ROOT);
  const names = [...new Set([...configs.values()].flatMap((config) => Object.keys(asMap(config.variables))))];
  const declared = (name: string): Each<JsonMap> => mapEach(configs, (config) => asMap(get(config.variables, name)));
  const needs = (name: string): string[] =>
    referencesBelow([...declared(name).values()]).flatMap(({ path: [root, other] }) =>
      root === 'var' && names.includes(String(other)) ? String(other) : [],
    );
  const ordered = inDependencyOrder(names, needs);

  // A variable's own uses of others only show once its type is known, so those that use others are looked at first.
  const typed = new Set(
    ordered
      .toReversed()
      .filter((name) =>
        [...declared(name).values()].every(({ default: value }) => fitsUses(value ?? undefined, uses.part(name), uses)),
      ),
  );

  return ordered.flatMap((name) => {
    scope.place = `the variable ${name}`;
    const each = declared(name);
    const constant = new Constant(wishesFor(name, 'variable'));
    const defaults = mapEach(each, (variable) => (variable.lookup ? undefined : (variable.default ?? undefined)));
    const values = [...whereSet(defaults).values()];
    const known = typed.has(name) ? values : [];
    const stated = typed.has(name) ? typeOf(uses.part(name)) : undefined;
    const strays = mapEach(each, (): Stray[] => []);
    const rest = mapEach(each, (variable, target) => {
      const own = strays.get(target) as Stray[];
      if (!typed.has(name) && variable.default !== undefined)
        own.push({ path: ['variables', name, 'default'], value: variable.default });
      if (variable.type && variable.type !== 'complex')
        own.push({ path: ['variables', name, 'type'], value: variable.type });
      return separate(without(variable, ['default', 'description']), objectType('Variable'), own, ['variables', name]);
    });
    const id = ids.take(name, 'variable');
    const description = [...each.values()].find((variable) => variable.description !== undefined)?.description;
    const lookups = mapEach(rest, (variable) => variable.lookup);
    const isComplex = [...rest.values()].some((variable) => variable.type === 'complex');
    const members: CodeMember[] = [
      ...optional('key', id !== name && text(name)),
      ...optional('description', description !== undefined && text(String(description))),
      ...optional('type', isComplex && !known.some(isContainer) && "'complex'"),
      ...optional('default', known.length > 0 && defaultCode(defaults, uses.part(name), scope)),
      ...optional('lookup', whereSet(lookups).size > 0 && valueCode(lookups, objectType('Lookup'), scope)),
    ];
    const types = [...new Set(values.map((value) => typeof value))];
    const mixed = types.length > 1 && !values.some(isContainer);
    const argument = stated ? typeCode(stated) : mixed ? types.join(' | ') : undefined;
    const className = { join: [library('Variable'), ...(argument ? ['<', argument, '>'] : [])] };
    const code = newConstruct(className, scope.bundle, id, members);
    scope.variables.set(name, {
      constant,
      values: known,
      type: stated,
      spell: (path) => spelling(path, known, uses.part(name)),
    });
    const site = originAt(document.variables, name)?.site;
    return [
      { code, constant, site, comment: scope.commentsIn(each.values()) },
      ...overrides(scope.bundle, strays, scope),
    ];
  });
}

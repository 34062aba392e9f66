import { Duration } from '../../base/duration';
import { InputError } from '../../base/errors';
import { emptyMap, integer, isContainer, isMap, type Json, type JsonMap, put } from '../../base/json';
import { likeliest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { type EarlyRule, worded } from '../../model/findings';
import { describeOrigin, mark, markAt, type Origin } from '../../model/origins';
import { halfCharacter, hasHalfCharacter } from '../../model/write/half-characters';
import { insteadOf } from '../../schema/expected-fields';
import { durationUnit, snakeCase } from '../../schema/names';
import { ANY, childType, type Field, type ObjectType, type Type } from '../../schema/types';
import { type DeclaredNode, isKind, type WheelNode } from '../tree/nodes';
import { addingLike, FAILED, isAdding, REFERENCE, TEXT } from './brands';
import { TargetChoice } from './choice';
import type { Evaluation } from './evaluation';
import { isPlainObject } from './snapshot';

/** Where a value is being converted. */
export interface Conversion {
  readonly evaluation: Evaluation;
  readonly origin: Origin;
  /** Keeps `null`, for it to clear a default later. */
  readonly keepNull?: boolean;
  /** Keeps it inside clusters, which get their defaults afterwards. */
  readonly keepNullInClusters?: boolean;
}

/** The field that a prop sets, and the section that holds that field, if it is not the object itself. */
type PropField = Field & { readonly section?: string };

/** The props that an object takes. */
export interface PropTable {
  /** What the object is called in messages. */
  readonly name: string;
  readonly props: ReadonlyMap<string, PropField>;
  /** Props that the construct deals with itself. */
  readonly own?: readonly string[];
  /** What to write instead of props that people expect, but that do not exist. */
  readonly instead?: Readonly<Record<string, string>>;
}

/** A value of the model, nothing, or a failure that has been reported. */
export type ConvertedValue = Json | undefined | typeof FAILED;

const MAX_DEPTH = 90;
let depth = 0;

/** The props of an object type, less some, and optionally placed in a section or renamed. */
export function propsOf(
  type: ObjectType,
  without: readonly string[] = [],
  { section, renamed = {} }: { section?: string; renamed?: Readonly<Record<string, string>> } = {},
): PropTable['props'] {
  const fields = [...type.fields.values()].filter(({ name }) => !without.includes(name));
  return new Map(fields.map((field) => [renamed[field.name] ?? field.prop, { ...field, section }]));
}

/** Reports a value that cannot be used, and gives what takes its place. */
export function fail(place: Conversion, message: string, hint?: string, rule: EarlyRule = 'wrong-type'): typeof FAILED {
  place.evaluation.report(rule, place.origin, message, hint);
  return FAILED;
}

function checkText(text: string, { evaluation, origin }: Conversion): string {
  if (hasHalfCharacter(text)) evaluation.log.report(halfCharacter(text, [origin]));
  return evaluation.textOf(text, origin);
}

function convertDuration(given: unknown, unit: 'seconds' | 'millis', place: Conversion, name: string): ConvertedValue {
  const value = place.evaluation.unwrap(given, place.origin);
  if (value === undefined || value === null || value === FAILED) return value as ConvertedValue;
  if (!Duration._is(value)) {
    return fail(
      place,
      `\`${name}\` must be a Duration`,
      `write Duration.${unit}(${typeof value === 'number' ? value : '...'})`,
    );
  }
  if (typeof value._amount !== 'number') {
    if (value._unit === unit) return place.evaluation.textOf(value._amount, place.origin);
    return fail(
      place,
      `\`${name}\` is counted in ${unit}, and a variable cannot be converted`,
      `write Duration.${unit}(variable)`,
    );
  }
  const amount = unit === 'seconds' ? value.toSeconds() : value.toMillis();
  return Number.isInteger(amount)
    ? amount
    : fail(place, `\`${name}\` is counted in whole seconds, but is ${value}`, 'round it');
}

/** A wheel as an item of `libraries`. Its origin is the wheel's, by which placement knows it. */
function convertWheel(wheel: WheelNode, type: Type, place: Conversion, name: string): ConvertedValue {
  if (wheel.node.root !== place.evaluation.shared.bundle) {
    const message = `the wheel ${wheel.node.path} is in another bundle`;
    return fail(place, message, 'declare a PythonWheel in this bundle too', 'unknown-reference');
  }
  if (type.name === 'Library') return mark({ whl: wheel.whl }, wheel._origin);
  return fail(place, `\`${name}\` does not take a PythonWheel`, 'write wheel.whl for its path');
}

function store(result: JsonMap, key: string, value: ConvertedValue, place: Conversion): void {
  if (value === FAILED) markAt(result, key, place.evaluation.failedAt(place.origin));
  else if (value !== undefined && (value !== null || place.keepNull)) {
    put(result, key, value);
    if (place.origin.isChoice) markAt(result, key, place.origin);
  }
}

/** Where a value is that was given at `place`. For `explain`, a choice has the line of its `perTarget`. */
export function placeOfGiven(given: unknown, place: Conversion): Conversion {
  if (!place.evaluation.history || !TargetChoice.is(given)) return place;
  const site = given.site?.file ? given.site : place.origin.site;
  return { ...place, origin: { ...place.origin, site, isChoice: true } };
}

/** What to write for a prop that people expect. A table with advice of its own has other props than its type has fields. */
function insteadOfProp(prop: string, { name, instead = {} }: PropTable): string | undefined {
  if (Object.keys(instead).length) return Object.hasOwn(instead, prop) ? instead[prop] : undefined;
  const advice = insteadOf(name, snakeCase(prop));
  return advice && worded(advice, true);
}

/** Reports a prop that the table lacks, with the nearest name. Returns the field that has no value because of the slip. */
function reportStray(prop: string, props: object, table: PropTable, place: Conversion): PropField | undefined {
  const sameField = [...table.props].find(
    ([, { name }]) => name.replaceAll('_', '') === prop.toLowerCase().replaceAll('_', ''),
  );
  const instead = insteadOfProp(prop, table);
  const meant = instead
    ? undefined
    : (sameField?.[0] ?? likeliest(prop, [...table.props.keys(), ...(table.own ?? [])]));
  const hint =
    instead ??
    `${meant ? `did you mean '${meant}'? For` : 'remove it; for'} a field newer than this library, use addOverride()`;
  place.evaluation.report('unknown-prop', place.origin, `${quoted(prop)} is not a prop of ${table.name}`, hint);
  return meant === undefined || meant in props ? undefined : table.props.get(meant);
}

/** An object of the model from camelCase props. */
export function convertProps(props: object, table: PropTable, place: Conversion): JsonMap {
  const result = mark<JsonMap>({}, place.origin);
  const holder = (section: string | undefined): JsonMap => {
    if (section === undefined) return result;
    result[section] ??= mark({}, place.origin);
    return result[section] as JsonMap;
  };
  for (const prop of Object.keys(props)) {
    const value = (props as Record<string, unknown>)[prop];
    if (value === undefined || table.own?.includes(prop)) continue;
    const field = table.props.get(prop);
    if (field) {
      if (field.since) place.evaluation.shared.cliFloors.add(field.since);
      const own = placeOfGiven(value, place);
      const converted = field.unit
        ? convertDuration(value, field.unit, own, prop)
        : convert(value, field.type, own, prop);
      store(holder(field.section), field.name, converted, own);
      continue;
    }
    const missed = reportStray(prop, props, table, place);
    if (missed) store(holder(missed.section), missed.name, FAILED, place);
  }
  return result;
}

function convertContainer(value: object, type: Type, place: Conversion, name: string): ConvertedValue {
  if (Array.isArray(value)) {
    if (type === ANY && isAdding(value))
      return fail(
        place,
        `Defaults.plus() has no default to add to in \`${name}\``,
        'use it in a prop, or write the whole list here',
      );
    const item = type.kind === 'list' ? type.item : ANY;
    const inner = place.keepNull ? { ...place, keepNull: false } : place;
    const items = value.map((child) => convert(child, item, placeOfGiven(child, inner), name));
    const isKept = (child: ConvertedValue): child is Json =>
      child !== undefined && child !== FAILED && (child !== null || type === ANY);
    // A filtered list reserves room to grow, which adds up in a large fleet.
    return addingLike(items.every(isKept) ? items : items.filter(isKept), value);
  }
  if (
    !isPlainObject(value) &&
    (type.kind !== 'object' || 'node' in value || Symbol.iterator in value || 'then' in value)
  ) {
    return fail(
      place,
      `\`${name}\` cannot be a ${value.constructor.name}`,
      'use plain data, a reference such as job.jobId, or perTarget()',
    );
  }
  if (type.kind === 'object') {
    const takesDefaults = place.keepNullInClusters && type.name === 'ClusterSpec';
    return convertProps(value, type, takesDefaults ? { ...place, keepNull: true } : place);
  }
  const result = emptyMap();
  for (const [key, child] of Object.entries(value)) {
    const own = placeOfGiven(child, place);
    const converted = convert(child, childType(type, key), own, key);
    store(result, checkText(key, place), converted, type === ANY ? { ...own, keepNull: true } : own);
  }
  return result;
}

/** What a prop's value is in the model of one target. Under the type `ANY`, keys stay as they are. */
export function convert(given: unknown, type: Type, place: Conversion, name: string): ConvertedValue {
  const value = place.evaluation.unwrap(given, place.origin);
  if (typeof value === 'string') return checkText(value, place);
  if (typeof value === 'bigint') return integer(value);
  if (typeof value === 'function')
    return fail(place, `\`${name}\` is a function`, 'call it, or wrap it in perTarget()');
  if (typeof value === 'symbol')
    return value === FAILED ? FAILED : fail(place, `\`${name}\` is a symbol`, 'use plain data');
  if (typeof value === 'number' && (!Number.isFinite(value) || Math.abs(value) > Number.MAX_SAFE_INTEGER)) {
    return fail(
      place,
      `\`${name}\` is ${value}, which is not an exact number`,
      'write a long id as a string or a bigint',
    );
  }
  if (!isContainer(value)) return value as ConvertedValue;
  if (REFERENCE in value || TEXT in value) return place.evaluation.textOf(value, place.origin);
  if (isKind(value, 'artifact')) return convertWheel(value, type, place, name);
  if (Duration._is(value)) {
    const unit = durationUnit(name);
    return unit
      ? convertDuration(value, unit, place, name)
      : fail(place, `\`${name}\` does not take a Duration`, 'write duration.toSeconds()');
  }
  if (depth >= MAX_DEPTH)
    throw new InputError(
      `${describeOrigin(place.origin)}: '${name}' contains itself, or nests more than ${MAX_DEPTH} levels deep`,
    );
  depth++;
  try {
    const result = convertContainer(value, type, place, name);
    return isContainer(result) ? mark(result, place.origin) : result;
  } finally {
    depth--;
  }
}

/** The `definition` prop of an escape hatch, which is a mapping in snake_case. */
export function convertRaw({ _props, _origin }: DeclaredNode, evaluation: Evaluation): JsonMap {
  const place = { evaluation, origin: _origin };
  const result = convert(_props.definition ?? {}, ANY, place, 'definition');
  if (isMap(result)) return result;
  if (result !== FAILED) fail(place, '`definition` must be an object', 'write the fields as they are in YAML');
  return mark({}, evaluation.failedAt(_origin));
}

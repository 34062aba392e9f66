import { Construct } from 'constructs';
import { Duration } from '../../base/duration';
import { emptyMap, isContainer, type Json, type JsonMap, put } from '../../base/json';
import { LIMITS } from '../../model/limits';
import { addingLike, IMMUTABLE, REFERENCE, TEXT } from './brands';

/** Whether an object stands for something and is not data, so that a copy would be of no use. */
function isKeptWhole(value: object): boolean {
  if (Construct.isConstruct(value) || Symbol.iterator in value || IMMUTABLE in value) return true;
  return REFERENCE in value || TEXT in value || Duration._is(value);
}

/** Whether an object is a literal. One from another realm, as under jest, has another `Object.prototype`. */
export function isPlainObject(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function copyOfObject(value: JsonMap, ancestors: object[]): JsonMap {
  const result = emptyMap();
  for (const key of Object.keys(value)) put(result, key, copyOf(value[key], ancestors) as Json);
  return isPlainObject(value) ? result : Object.setPrototypeOf(result, Object.getPrototypeOf(value));
}

function copyOf(value: unknown, ancestors: object[]): unknown {
  // What contains itself or nests too deep is left for conversion to report.
  if (!isContainer(value) || ancestors.length > LIMITS.nesting || ancestors.includes(value)) return value;
  if (!Array.isArray(value) && !isPlainObject(value) && isKeptWhole(value)) return value;
  ancestors.push(value);
  const result = Array.isArray(value)
    ? addingLike(
        value.map((item) => copyOf(item, ancestors)),
        value,
      )
    : copyOfObject(value, ancestors);
  ancestors.pop();
  return result;
}

/** A value as it is now, which no later change to the user's own objects reaches. */
export function snapshot<T>(value: T): T {
  return copyOf(value, []) as T;
}

import { Construct } from 'constructs';
import { Duration } from '../../base/duration';
import { emptyMap, isContainer, type Json, type JsonMap, put } from '../../base/json';
import { LIMITS } from '../../model/limits';
import { CONTENTS, REFERENCE, TEXT } from './brands';

/** Whether an object stands for something and is not data, so that a copy would be of no use. */
function isKeptWhole(value: object): boolean {
  if (Construct.isConstruct(value) || Symbol.iterator in value || CONTENTS in value) return true;
  return REFERENCE in value || TEXT in value || Duration._is(value);
}

/** Whether an object is a literal. One from another realm, as under jest, has another `Object.prototype`. */
export function isPlainObject(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

type OnText = (text: string) => void;

function copyOfObject(value: JsonMap, ancestors: object[], onText?: OnText): JsonMap {
  const result = emptyMap();
  for (const key of Object.keys(value)) {
    onText?.(key);
    put(result, key, copyOf(value[key], ancestors, onText) as Json);
  }
  return isPlainObject(value) ? result : Object.setPrototypeOf(result, Object.getPrototypeOf(value));
}

function copyOf(value: unknown, ancestors: object[], onText?: OnText): unknown {
  if (typeof value === 'string') onText?.(value);
  // What contains itself or nests too deep is left for conversion to report.
  if (!isContainer(value) || ancestors.length > LIMITS.nesting || ancestors.includes(value)) return value;
  if (!Array.isArray(value) && !isPlainObject(value) && isKeptWhole(value)) {
    if (onText && CONTENTS in value) copyOf(value[CONTENTS], ancestors, onText);
    return value;
  }
  ancestors.push(value);
  const result = Array.isArray(value)
    ? value.map((item) => copyOf(item, ancestors, onText))
    : copyOfObject(value, ancestors, onText);
  ancestors.pop();
  return result;
}

/** A value as it is now, which no later change to the user's own objects reaches. `onText` sees each string in it. */
export function snapshot<T>(value: T, onText?: OnText): T {
  return copyOf(value, [], onText) as T;
}

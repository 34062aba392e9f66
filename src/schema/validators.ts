import * as z from 'zod/mini';
import { childType, type ObjectType, type ScalarType, type Type } from './types';

/** A required field that is missing, or a value outside its enum. */
export interface ShapeIssue {
  readonly path: readonly (string | number)[];
  /** The enum that the value is not in. Unset for a missing field. */
  readonly expected?: ScalarType;
}

const validators = new Map<Type, z.core.$ZodType | undefined>();
const present = z.custom((value) => value !== undefined);
const filled = z.custom((value) => value !== undefined && value !== '');
/** Required fields in which empty text is a value like any other. */
const MAY_BE_EMPTY = ['default', 'left', 'right', 'value'];

function buildObject(type: ObjectType): z.core.$ZodType | undefined {
  const shape: Record<string, z.core.$ZodType> = {};
  for (const field of type.fields.values()) {
    const inner = validator(field.type);
    if (field.required) shape[field.name] = inner ?? (MAY_BE_EMPTY.includes(field.name) ? present : filled);
    else if (inner) shape[field.name] = z.optional(inner);
  }
  // What z.object() of the full package builds: it compiles its check, and is several times as fast.
  return Object.keys(shape).length ? new z.core.$ZodObjectJIT({ type: 'object', shape }) : undefined;
}

function build(type: Type): z.core.$ZodType | undefined {
  if (type.kind === 'object') return buildObject(type);
  if (type.kind === 'list' || type.kind === 'map') {
    const item = validator(type.item);
    return item && (type.kind === 'list' ? z.array(item) : z.record(z.string(), item));
  }
  return type.kind === 'string' && type.values ? z.enum(type.values) : undefined;
}

/** The validator of a type, or `undefined` if nothing in it is required or an enum. */
function validator(type: Type): z.core.$ZodType | undefined {
  if (!validators.has(type)) {
    validators.set(
      type,
      z.lazy(() => validators.get(type) ?? z.unknown()),
    ); // A task contains a task.
    validators.set(type, build(type));
  }
  return validators.get(type);
}

/**
 * The missing fields and unknown enum values in `value`.
 *
 * Coercion has already given every field its type, so the only other thing that can differ is a `${...}` reference
 * whose value is not known yet, and that is not judged.
 */
export function shapeIssues(type: Type, value: unknown): ShapeIssue[] {
  const schema = validator(type);
  const result = schema && z.safeParse(schema, value);
  if (!result || result.success) return [];
  return result.error.issues.flatMap((issue): ShapeIssue[] => {
    const path = issue.path as (string | number)[];
    let [found, foundType] = [value, type];
    for (const key of path) {
      found = (found as Record<string, unknown>)[key];
      foundType = childType(foundType, key);
    }
    if (found === undefined || found === '') return [{ path }];
    const known = typeof found === 'string' && !found.includes('${');
    return known && foundType.kind === 'string' ? [{ path, expected: foundType }] : [];
  });
}

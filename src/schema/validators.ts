import * as z from 'zod/mini';
import { childType, type ObjectType, type ScalarType, type Type } from './types';

type Path = readonly (string | number)[];

/** A required field that is missing, or a value outside its enum. */
export interface ShapeIssue {
  readonly path: Path;
  /** The type of the object that has or lacks the field. */
  readonly owner: ObjectType;
  /** The enum that the value is not in. Unset for a missing field. */
  readonly expected?: ScalarType;
}

const present = z.custom((value) => value !== undefined);
const filled = z.custom((value) => value !== undefined && value !== '');
/** Required fields in which empty text is a value like any other. */
export const MAY_BE_EMPTY = ['default', 'left', 'right', 'value'];

/** The validator of an enum, or of a list or map of them. */
function enumValidator(type: Type): z.core.$ZodType | undefined {
  if (type.kind !== 'list' && type.kind !== 'map')
    return type.kind === 'string' && type.values ? z.enum(type.values) : undefined;
  const item = enumValidator(type.item);
  return item && (type.kind === 'list' ? z.array(item) : z.record(z.string(), item));
}

function build(type: ObjectType): z.core.$ZodType | undefined {
  const shape: Record<string, z.core.$ZodType> = {};
  for (const field of type.fields.values()) {
    const inner = enumValidator(field.type);
    if (field.required) shape[field.name] = inner ?? (MAY_BE_EMPTY.includes(field.name) ? present : filled);
    else if (inner) shape[field.name] = z.optional(inner);
  }
  for (const [name, hidden] of type.hidden) {
    const inner = enumValidator(hidden);
    if (inner) shape[name] = z.optional(inner);
  }
  return Object.keys(shape).length ? z.compile(z.object(shape)) : undefined;
}

/** Each covers one object without those inside it, so that only the few types that a bundle uses are ever built. */
const validators = new WeakMap<Type, z.core.$ZodType | undefined>();

function ownIssues(type: ObjectType, value: object, at: Path, issues: ShapeIssue[]): void {
  if (!validators.has(type)) validators.set(type, build(type));
  const schema = validators.get(type);
  if (!schema || z.validate(schema, value)) return;
  for (const issue of z.safeParse(schema, value).error?.issues ?? []) {
    const steps = issue.path as Path;
    const path = [...at, ...steps];
    const found = steps.reduce<unknown>((parent, key) => (parent as Record<string, unknown>)[key], value);
    const expected = steps.reduce<Type>(childType, type);
    if (found === undefined || found === '') issues.push({ path, owner: type });
    else if (typeof found === 'string' && !found.includes('${') && expected.kind === 'string')
      issues.push({ path, owner: type, expected });
  }
}

function collect(type: Type, value: object, at: (string | number)[], issues: ShapeIssue[]): void {
  if (type.kind === 'object') ownIssues(type, value, at, issues);
  else if (type.kind === 'any') return;
  const visit = (child: unknown, key: string | number): void => {
    if (typeof child !== 'object' || child === null || (type.kind === 'object' && type.lacking.has(key as string)))
      return;
    at.push(key);
    collect(childType(type, key), child, at, issues);
    at.pop();
  };
  if (Array.isArray(value)) value.forEach(visit);
  else for (const key in value) visit((value as Record<string, unknown>)[key], key);
}

/**
 * The missing fields and unknown enum values in `value`.
 *
 * Coercion has already given every field its type, so the only other thing that can differ is a `${...}` reference
 * whose value is not known yet, and that is not judged.
 */
export function shapeIssues(type: Type, value: object): ShapeIssue[] {
  const issues: ShapeIssue[] = [];
  collect(type, value, [], issues);
  return issues;
}

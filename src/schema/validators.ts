import { asMap, type Path } from '../base/json';
import { memo } from '../base/memo';
import { childType, type ObjectType, type ScalarType, type Type } from './types';

/** A required field that is missing, or a value outside its enum. */
export interface ShapeIssue {
  readonly path: Path;
  /** The type of the object that has or lacks the field. */
  readonly owner: ObjectType;
  /** The enum that the value is not in. Unset for a missing field. */
  readonly expected?: ScalarType;
}

/** Required fields in which empty text is a value like any other. */
export const MAY_BE_EMPTY = ['default', 'left', 'right', 'value'];

/** Whether a type is an enum, or a list or map of them. */
function hasEnum(type: Type): boolean {
  return type.kind === 'list' || type.kind === 'map' ? hasEnum(type.item) : type.kind === 'string' && !!type.values;
}

/** The fields of a type in which there is something to find. */
const checkedFields = memo((type: ObjectType) =>
  [...type.fields.values(), ...[...type.hidden].map(([name, type]) => ({ name, type, required: false }))].filter(
    (field) => field.required || hasEnum(field.type),
  ),
);

function enumIssues(type: Type, value: unknown, path: Path, owner: ObjectType): ShapeIssue[] {
  if (type.kind === 'string' && type.values?.includes(value as string)) return [];
  if (value === undefined || value === '') return [{ path, owner }];
  if (type.kind === 'list' || type.kind === 'map') {
    const items: [string | number, unknown][] =
      type.kind === 'map' ? Object.entries(asMap(value)) : Array.isArray(value) ? [...value.entries()] : [];
    return items.flatMap(([key, item]) => enumIssues(type.item, item, [...path, key], owner));
  }
  const isJudged = type.kind === 'string' && typeof value === 'string' && !value.includes('${');
  return isJudged ? [{ path, owner, expected: type }] : [];
}

function ownIssues(owner: ObjectType, object: object, at: Path, issues: ShapeIssue[]): void {
  if (Array.isArray(object)) return;
  for (const { name, type, required } of checkedFields(owner)) {
    const value = (object as Record<string, unknown>)[name];
    if (value === undefined && !required) continue;
    if (hasEnum(type)) for (const issue of enumIssues(type, value, [...at, name], owner)) issues.push(issue);
    else if (value === undefined || (value === '' && !MAY_BE_EMPTY.includes(name)))
      issues.push({ path: [...at, name], owner });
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

import type { Type } from '../../schema/types';
import { type Code, library } from './code';

const SCALARS: Readonly<Record<string, string | undefined>> = {
  string: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
  any: 'unknown',
};

/** A type of the schema as the library spells it. */
export function typeCode(type: Type): Code {
  if (type.kind === 'list' || type.kind === 'map')
    return { join: [library(type.kind === 'list' ? 'List' : 'Dictionary'), '<', typeCode(type.item), '>'] };
  return type.kind === 'object' || (type.kind === 'string' && type.values)
    ? library(`api.${type.name}`)
    : (SCALARS[type.kind] as string);
}

/** The type to declare an object, a list or a map with. Unset for a scalar, and where the schema does not say. */
export function blockTypeCode(type: Type): Code | undefined {
  const innermost = (one: Type): Type => (one.kind === 'list' || one.kind === 'map' ? innermost(one.item) : one);
  const item = innermost(type);
  if (item === type) return type.kind === 'object' ? typeCode(type) : undefined;
  // Props take a bigint or text for some numbers, which `number` would refuse.
  return item.kind === 'object' || item.kind === 'string' ? typeCode(type) : undefined;
}

import { isContainer, type Json, type JsonMap, type Path } from '../../base/json';
import { listed } from '../../base/wording';
import { childType, type Type } from '../../schema/types';
import type { Log } from '../findings';
import { mapChildren, markAt, originsOnPath } from '../origins';

/** Where to report the empty blocks of a resource. */
interface Reporting {
  readonly log: Log;
  readonly path: Path;
}

/** The CLI finds the required fields of a null block missing. */
function reportNull(holder: object, key: string | number, type: Type, { log, path }: Reporting): void {
  if (type.kind !== 'object' || !type.required.length) return;
  log.report({
    rule: 'empty-value',
    message: (spell) => `${spell(String(key))} has nothing below it, which the CLI warns of`,
    hint: (spell) => `set ${listed(type.required.map(spell))}, or remove the line`,
    path,
    origins: originsOnPath(holder, [key]),
  });
}

/** Removes nulls, and `""` from optional fields, as the CLI does before it sends a resource. */
export function dropEmpty<T extends Json>(value: T, type: Type, reporting?: Reporting): T {
  if (!isContainer(value) || type.kind === 'any') return value;
  return mapChildren(value as JsonMap, (child, key, edit) => {
    if (isContainer(child)) return dropEmpty(child, childType(type, key), reporting);
    if (child === '' && type.kind === 'object') return type.required.includes(key as string) ? child : undefined;
    if (child !== null) return child;
    if (reporting) reportNull(value, key, childType(type, key), reporting);
    // Nothing was written there, so rules have no dropped value to make allowance for.
    markAt(edit(), key, undefined);
    return undefined;
  }) as T;
}

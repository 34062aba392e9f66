import { accepts } from '../../schema/types';
import { asDeclared } from '../as-declared';
import type { ResourceContext } from '../built-in';

/** The fields that an alert may have beside its `file_path`. */
export const BESIDE_ALERT_FILE = ['display_name', 'warehouse_id', 'file_path', 'permissions', 'lifecycle'];

/** The fields of an alert that the CLI knows, and refuses beside a file. */
export function besideAlertFile(context: ResourceContext): string[] {
  const { resource } = asDeclared(context);
  const type = context.source.schema.resourceType(context.kind);
  if (context.kind !== 'alerts' || !resource.file_path || type.kind !== 'object') return [];
  return Object.keys(resource).filter((field) => accepts(type, field) && !BESIDE_ALERT_FILE.includes(field));
}

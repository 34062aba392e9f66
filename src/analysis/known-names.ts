import { get, getIn, type JsonMap } from '../base/json';
import type { ResolvedBundle } from '../model/bundle';
import { mapStrings } from '../model/origins';
import { replaceReferences } from '../model/references';

/** A volume names its schema, and that its catalog. Anything deeper goes in a circle. */
const MAX_DEPTH = 4;

/** What a field of a catalog, schema or volume will be, where that follows from the bundle. */
function fieldOf(bundle: ResolvedBundle, [kind, key, field]: readonly string[]): unknown {
  const resource = getIn(bundle.resources, [kind, key]);
  if (!resource || !['catalogs', 'schemas', 'volumes'].includes(kind)) return undefined;
  const fields = (...names: string[]): string[] => names.map((name) => `\${resources.${kind}.${key}.${name}}`);
  if (kind === 'volumes' && field === 'volume_path')
    return `/Volumes/${fields('catalog_name', 'schema_name', 'name').join('/')}`;
  if (kind === 'schemas' && field === 'full_name') return fields('catalog_name', 'name').join('.');
  return get(resource, field);
}

/** A target whose jobs name its own catalogs, schemas and volumes outright, as they will once deployed. */
export function withKnownNames(bundle: ResolvedBundle): ResolvedBundle {
  const fill = (text: string, depth: number): string =>
    replaceReferences(text, ({ text: whole, path: [root, ...rest] }) => {
      const value = root === 'resources' && rest.length === 3 && fieldOf(bundle, rest.map(String));
      return typeof value === 'string' && depth < MAX_DEPTH ? fill(value, depth + 1) : whole;
    });
  const jobs = mapStrings(bundle.resources.jobs as JsonMap, '${resources.', (text) => fill(text, 0));
  return { ...bundle, resources: { ...bundle.resources, jobs: jobs as ResolvedBundle['resources']['jobs'] } };
}

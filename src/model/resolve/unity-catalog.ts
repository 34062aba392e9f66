import { asMap, entriesOf, get, getIn, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { mapChildren, mapStrings, setIn } from '../origins';
import { pureReference, replaceReferences } from '../references';

/** A block that names a catalog, and the fields beside it that name a schema. */
type CatalogFields = readonly [block: Path, catalog: string, schemas: readonly string[]];

const inBlock = (...block: Path): CatalogFields => [block, 'catalog_name', ['schema_name']];

/** Where the CLI looks for the names of the bundle's own catalogs and schemas. */
const PLACES: ReadonlyMap<string, readonly CatalogFields[]> = new Map(
  Object.entries<CatalogFields[]>({
    model_serving_endpoints: [
      inBlock('ai_gateway', 'inference_table_config'),
      inBlock('config', 'auto_capture_config'),
    ],
    pipelines: [[[], 'catalog', ['schema', 'target']]],
    registered_models: [inBlock()],
    schemas: [[[], 'catalog_name', []]],
    secrets: [inBlock()],
    volumes: [inBlock()],
  }),
);

/** The bundle's own catalogs and schemas. Their names in other resources become references, and so follow a prefix. */
export class OwnNames {
  private readonly references = new Map<string, string>();

  constructor(resources: JsonMap) {
    for (const [key, { name }] of entriesOf(resources.catalogs as Record<string, JsonMap>))
      if (name) this.references.set(JSON.stringify([name]), `\${resources.catalogs.${key}.name}`);
    for (const [key, { name, catalog_name }] of entriesOf(resources.schemas as Record<string, JsonMap>))
      if (name && catalog_name)
        this.references.set(JSON.stringify([catalog_name, name]), `\${resources.schemas.${key}.name}`);
  }

  private referenceTo(...names: (Json | undefined)[]): string | undefined {
    return this.references.get(JSON.stringify(names));
  }

  /** A resource with references in the place of those names. */
  capture(kind: string, resource: JsonMap): JsonMap {
    if (!this.references.size) return resource;
    if (kind === 'quality_monitors') return this.captureOutputSchema(resource);
    let result = resource;
    for (const [block, catalog, schemas] of PLACES.get(kind) ?? []) {
      const names = asMap(getIn(resource, block));
      for (const field of [catalog, ...schemas]) {
        const reference = this.referenceTo(names[catalog], ...(field === catalog ? [] : [names[field]]));
        if (reference) result = setIn(result, [...block, field], reference);
      }
    }
    return result;
  }

  private captureOutputSchema(monitor: JsonMap): JsonMap {
    const [, catalog, schema] = /^([^.]*)\.(.*)$/s.exec(String(monitor.output_schema_name)) ?? [];
    if (schema === undefined) return monitor;
    const parts = [this.referenceTo(catalog) ?? catalog, this.referenceTo(catalog, schema) ?? schema];
    return setIn(monitor, ['output_schema_name'], parts.join('.'));
  }
}

function pathOf(volume: JsonMap, resources: JsonMap): string {
  const steps = [volume.catalog_name, volume.schema_name, volume.name].map((name) => {
    const [root, ...path] = pureReference(name)?.path ?? [];
    const known = root === 'resources' ? getIn(resources, path) : undefined;
    return typeof known === 'string' ? known : (name ?? '');
  });
  return `/Volumes/${steps.join('/')}`;
}

/** Resources in which each volume has its `volume_path`, and references to that are replaced. */
export function withVolumePaths(resources: JsonMap): JsonMap {
  if (!isMap(resources.volumes)) return resources;
  const volumes = mapChildren(resources.volumes, (volume) =>
    setIn(asMap(volume), ['volume_path'], pathOf(asMap(volume), resources)),
  );
  return mapStrings(setIn(resources, ['volumes'], volumes), '.volume_path}', (text) =>
    replaceReferences(text, ({ text: whole, path: [root, kind, key, field, more], valid }) => {
      const isPath =
        valid && root === 'resources' && kind === 'volumes' && field === 'volume_path' && more === undefined;
      return String((isPath && get(get(volumes, key), field)) || whole);
    }),
  );
}

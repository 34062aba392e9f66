import type { SchemaData } from '../../src/schema/data';

/** A schema in which each field that an `earlier` type lacked has `version`, and the others keep the one that they had. */
export function withVersions(schema: SchemaData, earlier: SchemaData, version: string): SchemaData {
  return Object.fromEntries(
    Object.entries(schema).map(([name, type]) => {
      const before = earlier[name];
      if ('enum' in type || !before || 'enum' in before) return [name, type];
      const since = Object.keys(type.fields)
        .map((field) => [field, field in before.fields ? before.since?.[field] : version])
        .filter(([, first]) => first);
      return [name, since.length ? { ...type, since: Object.fromEntries(since) } : type];
    }),
  );
}

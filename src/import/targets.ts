import { asMap, getIn, isMap, type JsonMap } from '../config/json';
import { foldKeyedLists } from '../config/merge';
import type { BundleSource, ResolvedBundle } from '../config/model';
import { setIn } from '../config/origins';
import { folderOf, fromRoot, localPaths, rebasePaths } from '../config/paths';
import { dropEmpty } from '../config/presets';
import { mapResources, resolveTarget } from '../config/resolve';
import { resourceType } from '../schema/types';
import type { Each, Scope } from './scope';

/** One target of the bundle being imported. */
export interface ImportedTarget {
  /** Its configuration with references as written, keyed lists folded, and every path from the root. */
  readonly config: JsonMap;
  readonly resolved: ResolvedBundle;
  /** Its resources before folding, which still have the order of the files. */
  readonly unfolded: JsonMap;
}

/** A resource with its paths from the root. `substituted` shows which references stand for local paths. */
function rebased(
  written: JsonMap,
  substituted: JsonMap,
  kind: string,
  key: string,
  root: string,
  scope: Scope,
): JsonMap {
  return localPaths(kind, substituted).reduce((result, { at, kind: wanted }) => {
    const folder = folderOf(substituted, at, root);
    if (!folder || wanted === 'absolute') return result;
    const value = getIn(written, at);
    if (typeof value === 'string') {
      const [, flag = '', path] = /^(--?\w+ +)?(.*)$/s.exec(value) as string[];
      return setIn(
        result,
        at,
        flag + (path.startsWith('${') ? `${fromRoot('.', folder)}/${path}` : fromRoot(path, folder)),
      );
    }
    // The path is inside a complex variable, which other files may use from other folders.
    const use = at.slice(0, at.findIndex((_, index) => typeof getIn(written, at.slice(0, index + 1)) === 'string') + 1);
    const note = `${kind}.${key}: ${getIn(written, use)} is written out, because the paths in it started at ${folder}/`;
    if (!scope.notes.includes(note)) scope.notes.push(note);
    return setIn(result, use, getIn(rebasePaths(kind, substituted, root), use));
  }, written);
}

/** Each target of a bundle, as the code has to reproduce it. */
export function importedTargets(source: BundleSource, scope: Scope): Each<ImportedTarget> {
  const entries = source.targets.map(({ name }): [string, ImportedTarget] => {
    const { written, substituted, bundle } = resolveTarget(source, name);
    const unfolded = mapResources(asMap(written.resources), (resource, kind, key) =>
      rebased(resource, asMap(getIn(substituted, [kind, key])), kind, key, source.root, scope),
    );
    let resources = mapResources(unfolded, (resource, kind) =>
      dropEmpty(foldKeyedLists(resource, resourceType(kind), []), resourceType(kind)),
    );
    // A whole resource may be a variable.
    for (const [kind, section] of Object.entries(asMap(written.resources))) {
      for (const [key, resource] of Object.entries(isMap(section) ? section : {}))
        if (typeof resource === 'string') resources = setIn(resources, [kind, key], resource);
    }
    return [name, { config: setIn(written, ['resources'], resources), resolved: bundle, unfolded }];
  });
  return new Map(entries);
}

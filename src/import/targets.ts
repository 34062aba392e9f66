import { posix } from 'node:path';
import { asMap, getIn, groupBy, isContainer, isMap, type JsonMap, type Path } from '../base/json';
import type { BundleSource, ResolvedBundle } from '../model/bundle';
import { isRemotePath } from '../model/files/path-forms';
import { folderOf, fromRoot, localPaths, rebasePaths } from '../model/files/paths';
import { droppedKeys, mapResources, mapStrings, setIn } from '../model/origins';
import { withoutAssumed } from '../model/resolve/api-defaults';
import { dropEmpty } from '../model/resolve/empty-values';
import { foldKeyedLists, LIST_KEYS } from '../model/resolve/merge';
import type { Resolution } from '../model/resolve/resolve';
import { childType, resourceType } from '../schema/types';
import { keptFileOf } from './groups';
import type { CodeScope, Each } from './typescript/scope';

/** One target of the bundle being imported. */
export interface ImportedTarget {
  /** Its configuration with references as written, keyed lists folded, and every path from the root. */
  readonly config: JsonMap;
  readonly resolved: ResolvedBundle;
  /** Its resources before folding, which still have the order of the files. */
  readonly unfolded: JsonMap;
}

/**
 * A resource without what the API assumes, and without its empty values. Empty text in a field of its own stays, since it
 * may keep a default away.
 */
function tidied(written: JsonMap, kind: string): JsonMap {
  // What is empty only because the CLI drops its content stays, for the comment that says so.
  const resource = withoutAssumed(kind, written, (value) => isContainer(value) && droppedKeys(value).length > 0);
  const empty = Object.keys(resource).filter((field) => resource[field] === '');
  return empty.reduce((result, field) => setIn(result, [field], ''), dropEmpty(resource, resourceType(kind)));
}

/** A resource with its paths from the root. `substituted` shows which references stand for local paths. */
function rebased(
  written: JsonMap,
  substituted: JsonMap,
  kind: string,
  key: string,
  root: string,
  scope: CodeScope,
): JsonMap {
  // A variable's value may be replaced at deploy time, and a local one then starts at another folder than it did.
  const varsAsPaths = mapStrings(written, '${', (text) => text.replace(/^\$\{var\./, 'var.'));
  for (const { at } of localPaths(kind, varsAsPaths)) {
    const folder = folderOf(written, at, root);
    const reference = /^\$\{var\.[^}]*\}/.exec(String(getIn(written, at)))?.[0];
    if (!folder || !reference) continue;
    const note = (now: string): void =>
      scope.note(`${reference} is a path in ${folder}/; if you pass it at deploy time, ${now}`);
    if (!isRemotePath(String(getIn(substituted, at)))) note(`it must now be a local path from ${folder}/`);
    else if (posix.dirname(keptFileOf(written, scope.source) ?? '.') !== folder)
      note("a local path must now start at the bundle's root");
  }
  return localPaths(kind, substituted).reduce((result, { at, kind: wanted }) => {
    const folder = folderOf(substituted, at, root);
    const value = getIn(written, at);
    if (wanted === 'absolute' || wanted === 'unreadable') return result;
    if (!folder && (typeof value !== 'string' || !/^[^$-]/.test(value))) return result;
    if (typeof value === 'string') {
      const [, flag = '', path] = /^(--?\w+ +)?(.*)$/s.exec(value) as string[];
      const whole = path.startsWith('${') ? `${fromRoot('.', folder)}/${path}` : fromRoot(path, folder);
      return setIn(result, at, flag + whole);
    }
    // The path is inside a complex variable, which other files may use from other folders.
    const use = at.slice(0, at.findIndex((_, index) => typeof getIn(written, at.slice(0, index + 1)) === 'string') + 1);
    scope.note(`${kind}.${key}: ${getIn(written, use)} is written out, because the paths in it started at ${folder}/`);
    return setIn(result, use, getIn(rebasePaths(kind, substituted, root), use));
  }, written);
}

/**
 * A resource whose keyed lists fold as text just as they do once references are replaced, which is when the CLI folds.
 * Where two items meet at a reference, a list or mapping is written out, and an earlier scalar gives way.
 */
function foldable(
  written: JsonMap,
  substituted: JsonMap,
  kind: string,
  onInline: (reference: string) => void,
): JsonMap {
  let result = written;
  const reconcile = (earlier: Path, later: Path): void => {
    const [a, b] = [getIn(result, earlier), getIn(result, later)];
    if (a === undefined || b === undefined || b === null) return;
    if (isMap(a) && isMap(b)) for (const key of Object.keys(b)) reconcile([...earlier, key], [...later, key]);
    else if (!isContainer(getIn(substituted, earlier)) && !isContainer(getIn(substituted, later)))
      result = setIn(result, earlier, b);
    else {
      for (const path of [earlier, later].filter(
        (one) => typeof getIn(result, one) === 'string' && isContainer(getIn(substituted, one)),
      )) {
        onInline(String(getIn(result, path)));
        result = setIn(result, path, getIn(substituted, path));
      }
    }
  };
  for (const [field, list] of Object.entries(written)) {
    const key = LIST_KEYS[childType(resourceType(kind), field).name];
    if (!key || !Array.isArray(list)) continue;
    for (const indexes of groupBy(list.keys(), (index) => key.of(list[index]) || index).values()) {
      for (const [position, later] of indexes.entries())
        for (const earlier of indexes.slice(0, position)) reconcile([field, earlier], [field, later]);
    }
  }
  return result;
}

/** Each target of a bundle, as the code has to reproduce it. */
export function importedTargets(
  source: BundleSource,
  resolutions: readonly Resolution[],
  scope: CodeScope,
): Each<ImportedTarget> {
  const entries = resolutions.map(({ written, substituted, bundle }): [string, ImportedTarget] => {
    const { name } = bundle.target;
    const unfolded = mapResources(asMap(written.resources), (resource, kind, key) => {
      const values = asMap(getIn(substituted, [kind, key]));
      const withPaths = rebased(resource, values, kind, key, source.root, scope);
      return foldable(withPaths, rebasePaths(kind, values, source.root), kind, (reference) =>
        scope.note(`${kind}.${key}: ${reference} is written out in ${name}, which overrides a part of it`),
      );
    });
    let resources = mapResources(unfolded, (resource, kind) =>
      tidied(foldKeyedLists(resource, resourceType(kind), []), kind),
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

import { basename, join, relative } from 'node:path';
import { UsageError } from '../base/errors';
import { disk, displayPath, foldersUp, realPath } from '../base/files';
import { listed, quoted } from '../base/wording';
import { ROOT_NAMES } from '../model/read/loader';
import { rootFileIn } from '../model/read/yaml-bundle';
import type { Schema } from '../schema/types';
import { Revision } from './git';
import { loadIfThere } from './load';
import type { LoadedBundle } from './loaded-bundle';

/** The one among the revision's bundles that has this name. Of several, it is the one that has since left its folder. */
function findByName(revision: Revision, name: string, label: string, schema: Schema): LoadedBundle | undefined {
  const found = revision
    .named(ROOT_NAMES)
    .flatMap((file) => loadIfWhole(revision, file, schema) ?? [])
    .filter((bundle) => bundle.name === name);
  const moved = found.length > 1 ? found.filter(({ source }) => !rootFileIn(disk, source.root)) : found;
  if (moved.length < 2) return moved[0];
  const places = listed(moved.map(({ source }) => displayPath(source.rootFile)));
  throw new UsageError(
    `${label} has several bundles named ${quoted(name)}: ${places}; check one out, and give diff both sources`,
  );
}

/** The bundle of a root file, unless git lacks a part of it. Another team's bundle is no reason to stop. */
function loadIfWhole(revision: Revision, file: string, schema: Schema): LoadedBundle | undefined {
  try {
    return loadIfThere(file, { files: revision, schema });
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** A path whose links are resolved only as far as the repository, since those inside it may have led elsewhere before. */
function withLinksInside(path: string, revision: Revision): string {
  const entrance = foldersUp(path).findLast((folder) => revision.holds(realPath(folder))) ?? path;
  return join(realPath(entrance), relative(entrance, path));
}

/**
 * A bundle as it was at a git revision: the one of its name, wherever that was, or else the one that was in its place.
 * `warn` is told if it was elsewhere, or if there is none.
 */
export function bundleAtRevision(
  { source, name }: LoadedBundle,
  revisionName: string,
  warn: (message: string) => void,
): LoadedBundle | undefined {
  const root = realPath(source.root);
  const revision = new Revision(foldersUp(root).find(disk.kindOf) as string, revisionName);
  const inPlace = [withLinksInside(source.root, revision), root]
    .map((folder) => loadIfThere(join(folder, basename(source.rootFile)), { files: revision, schema: source.schema }))
    .find(Boolean);
  if (inPlace && (inPlace.name === name || inPlace.source.incomplete)) return inPlace;
  const label = quoted(revisionName);
  const moved = name === undefined ? undefined : findByName(revision, name, label, source.schema);
  if (moved)
    warn(
      `at ${label} the bundle named ${quoted(name)} was in ${displayPath(moved.source.root)}, so that is the earlier side`,
    );
  else if (!inPlace)
    warn(
      `${label} has no bundle named ${quoted(name ?? '')} that can have been this one, so everything counts as new, and no removal can show`,
    );
  return moved ?? inPlace;
}

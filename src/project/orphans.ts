import { basename, dirname, join } from 'node:path';
import { disk, displayPath, foldersUp, isInside } from '../base/files';
import { memoByText } from '../base/memo';
import { mayGiveBundle, modulesOf, usesLibrary } from './discovery/app-files';
import { appIn, DEFAULT_APP, isApp } from './discovery/locate';
import type { Entry, Project } from './project';

/** The folders in which an app's bundles may have been: its own, and those that hold its outdirs elsewhere. */
export function groundsOf({ bundle: { app, source } }: Entry): string[] {
  if (!app) return [];
  const own = dirname(app.file);
  return isInside(own, source.root) || isInside(source.root, own) ? [own] : [own, dirname(source.root)];
}

/**
 * Gives the app of a project that has left a generated root file behind. The file does not say which app wrote it, so
 * that is the one on whose grounds it lies, unless another app that is not in the project may give it.
 */
export function formerAppOf(
  { entries }: Project,
  warn: (message: string) => void,
): (file: string) => Entry | undefined {
  const known = new Set(entries.flatMap(({ bundle }) => bundle.app?.file ?? []));
  const grounds = new Map(entries.flatMap((entry) => groundsOf(entry).map((folder) => [folder, entry] as const)));
  const importedBy = memoByText((app) => new Set(Array.from(modulesOf(app), ({ file }) => file)));
  const appsIn = memoByText((folder) =>
    disk
      .list(folder)
      .map((name) => join(folder, name))
      .filter((file) => isApp(file) && !known.has(file) && mayGiveBundle(file) && usesLibrary(file)),
  );
  return (file) => {
    const folders = foldersUp(dirname(file));
    const index = folders.findIndex((folder) => grounds.has(folder) || appIn(folder));
    const entry = grounds.get(folders[index]);
    const app = entry?.bundle.app?.file;
    if (!app) return undefined;
    const rival = [...folders.slice(0, index + 1), dirname(app)]
      .flatMap(appsIn)
      .find((one) => !importedBy(app).has(one));
    if (rival && basename(app) === DEFAULT_APP)
      warn(
        `${displayPath(app)} does not give the bundle in ${displayPath(dirname(file))}; unless ${displayPath(rival)} does, it has left the project`,
      );
    return rival ? undefined : entry;
  };
}

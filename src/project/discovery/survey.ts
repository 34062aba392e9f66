// What lies at or below a folder. Nothing is run, and no configuration is asked.
import { basename, dirname, join } from 'node:path';
import { disk, type Files, startOf } from '../../base/files';
import { compareText } from '../../base/json';
import { ROOT_NAMES } from '../../model/read/loader';
import { markerOf } from '../../model/read/markers';
import { walk } from '../../model/read/walk';
import { DEFAULT_APP } from '../../model/write/generated-files';
import { CONFIG_NAMES } from '../config/config';
import { appIn, isApp } from './locate';

/** What a search has found. */
export interface Survey {
  /** The root files, the files that have the default name of an app, and the folders that cannot be read. */
  readonly places: readonly string[];
  readonly configFiles: readonly string[];
  /** Why each of those folders cannot be read. */
  readonly closed: ReadonlyMap<string, string>;
  /** The links that lead to folders. */
  readonly links: readonly string[];
  /** The submodules that are not checked out. */
  readonly emptySubmodules: readonly string[];
}

/** Whether a YAML or JSON file has a `bundle` section. */
export function namesBundle(files: Files, file: string): boolean {
  return /^\uFEFF?(?:\{?\s*"bundle"|'?bundle'?)\s*:/m.test(startOf(files, file));
}

/** Whether a file with one of the names for a root file is one. Other tools have a `bundle.yml` too. */
export function isRootFile(files: Files, file: string): boolean {
  return basename(file).startsWith('databricks.') || namesBundle(files, file);
}

/** The app that has generated a root file, if that is there. A file that names none may be the default app's. */
export function appOf(rootFile: string): string | undefined {
  const marker = markerOf(rootFile);
  const app = marker && (marker.app ?? appIn(dirname(rootFile)));
  return app && isApp(app) && disk.kindOf(app) ? app : undefined;
}

function submodulesIn(file: string): string[] {
  return [...startOf(disk, file).matchAll(/^\s*path\s*=\s*(.*\S)/gm)].map(([, path]) => join(dirname(file), path));
}

export function survey(top: string): Survey {
  const [places, configFiles, links, emptySubmodules]: string[][] = [[], [], [], []];
  const closed = new Map<string, string>();
  for (const { folder, names, links: own = [], problem } of walk(top, { followsLinks: true })) {
    links.push(...own);
    const named = (wanted: readonly string[]): string[] =>
      wanted.flatMap((name) => (names.includes(name) ? join(folder, name) : []));
    if (problem) closed.set(folder, problem);
    const rootFile = named(ROOT_NAMES).find((file) => isRootFile(disk, file));
    places.push(...named([DEFAULT_APP]), ...(rootFile ? [rootFile] : []));
    const submodules = named(['.gitmodules']).flatMap(submodulesIn);
    emptySubmodules.push(...submodules.filter((one) => !disk.list(one).length));
    configFiles.push(...named(CONFIG_NAMES).slice(0, 1));
  }
  return { places: [...places, ...closed.keys()].sort(compareText), configFiles, closed, links, emptySubmodules };
}

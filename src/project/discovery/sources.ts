import { dirname, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp, isInside } from '../../base/files';
import { groupBy } from '../../base/json';
import { listed } from '../../base/wording';
import { type Config, configFileFor, readConfig } from '../config/config';
import { Finder, type Request } from './finder';

/** The apps and root files that a request comes to. */
export interface Sources {
  readonly config?: Config;
  readonly chosen: readonly string[];
  /** The rest of the project. */
  readonly others: readonly string[];
  /** The folders whose every bundle is meant. */
  readonly searched: readonly string[];
  /** The app that is the one thing named, outside any configured project. It runs in the working directory. */
  readonly lone?: string;
  /** Files that a bundle above them has to include, which for an app shows only once it has run. */
  readonly toBeIncluded: readonly string[];
  /** With `takesApart`, the paths to ask about for each configured project below the paths. */
  readonly apart: readonly (readonly string[])[];
}

const folderOf = (path: string): string => (disk.kindOf(path) === 'folder' ? path : dirname(path));

function commonFolder(paths: readonly string[]): string {
  return paths.reduce(
    (folder, path) => foldersUp(folder).find((one) => isInside(one, path)) ?? folder,
    folderOf(paths[0]),
  );
}

/** The configuration files, other than that in force, which some of the sources lie under, each with those sources. */
function innerProjects(sources: readonly string[], config: Config | undefined): Map<string, string[]> {
  const groups = groupBy(sources, (source) => configFileFor(dirname(source)));
  return new Map([...groups].flatMap(([file, own]) => (file && file !== config?.file ? [[file, own] as const] : [])));
}

/** Finds the configuration and the sources. That of the paths, if they have one, wins over the working directory's. */
export function findSources(request: Request, warn: (message: string) => void): Sources {
  const paths = request.paths.map((path) => resolve(path));
  const missing = request.areChanged ? -1 : paths.findIndex((path) => !disk.kindOf(path));
  if (missing >= 0) throw new UsageError(`${request.paths[missing]} does not exist`);
  const file = (paths.length ? configFileFor(commonFolder(paths)) : undefined) ?? configFileFor(process.cwd());
  const config = file === undefined ? undefined : readConfig(file);
  const finder = new Finder(request, config, warn);
  const found = [
    ...new Set(paths.length || request.areChanged ? request.paths.flatMap((path) => finder.at(path)) : finder.here()),
  ];
  const inner = innerProjects(found, config);
  const pathsFor = ([own, sources]: [string, string[]]): string[] =>
    finder.searched.some((folder) => isInside(folder, own)) ? [own] : sources;
  const [first] = inner;
  if (!config && first?.[1].length === found.length) return findSources({ ...request, paths: pathsFor(first) }, warn);
  const isSplit = !config && request.takesApart;
  if (first && !isSplit)
    warn(
      `${listed([...inner.keys()].map(displayPath), 'and', 3)} is not applied, since bundles outside its folder are meant too`,
    );
  const taken = new Set(isSplit ? [...inner.values()].flat() : []);
  const chosen = found.filter((source) => !taken.has(source));
  const isInProject = config && chosen.some((source) => isInside(config.folder, source) || finder.all.includes(source));
  const hasOthers = !request.isAlone && (isInProject || (request.areChanged && chosen.length > 0));
  const { searched, toBeIncluded } = finder;
  const isNamed = finder.isLone && [chosen[0], dirname(chosen[0])].includes(paths[0] ?? process.cwd());
  return {
    config,
    chosen,
    others: hasOthers ? finder.all.filter((source) => !found.includes(source)) : [],
    searched,
    lone: isNamed && !(config && finder.all.includes(chosen[0])) ? chosen[0] : undefined,
    toBeIncluded,
    apart: isSplit ? [...inner].map(pathsFor) : [],
  };
}

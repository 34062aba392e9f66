import { dirname, resolve } from 'node:path';
import { disk, isInside, realPath, realPlace } from '../../base/files';
import { groupBy } from '../../base/json';
import { markerOf } from '../../model/read/markers';
import { Configs } from '../config/configs';
import { PlaceFinder } from './finder';
import { isApp, namedPath, nothingIn } from './locate';
import { Search } from './search';
import { appOf } from './survey';

/** Which bundles the user asks about. */
export interface Request {
  readonly paths: readonly string[];
  /** Only an app can be meant. */
  readonly wantsApp?: boolean;
  /** The paths are files that have changed, in a bundle or not. */
  readonly areChanged?: boolean;
  /** The other bundles of a configured project are not wanted. */
  readonly isAlone?: boolean;
}

/** An app or a root file. */
export interface SourceFile {
  readonly file: string;
  /** `files`: it is an app, and only those of its bundles are asked about whose root files are, or would be. */
  readonly asked: 'whole' | 'files' | 'no';
}

/** What a request comes to. */
export interface Sources {
  /** It knows what the paths were taken to mean. */
  readonly finder: PlaceFinder;
  readonly configs: Configs;
  /** Whether a path lies in one of the searched folders. */
  readonly isSearched: (path: string) => boolean;
  readonly apps: readonly SourceFile[];
  /** Generated ones too. Which of those an app stands for shows only once it has run. */
  readonly rootFiles: readonly SourceFile[];
  /** The folders that cannot be read, each with the reason. */
  readonly closed: readonly (SourceFile & { readonly reason: string })[];
}

const folderOf = (path: string): string => (disk.kindOf(path) === 'folder' ? path : dirname(path));

function placesFor({ paths, wantsApp, areChanged }: Request, finder: PlaceFinder, search: Search): string[] {
  if (areChanged) return paths.flatMap((path) => finder.touchedBy(resolve(path)));
  const accepts = wantsApp ? 'app' : 'either';
  const isWanted = (place: string): boolean =>
    !wantsApp || isApp(place) || search.closed.has(place) || !!markerOf(place);
  const required = (places: readonly string[], folder?: string): readonly string[] => {
    if (!places.some(isWanted)) throw nothingIn(folder, accepts);
    return places;
  };
  if (!paths.length) return [...required(finder.here())];
  return paths
    .map((given) => namedPath(given, accepts))
    .flatMap((path) => (disk.kindOf(path) === 'folder' ? required(finder.inFolder(path), path) : finder.atFile(path)));
}

/** The rest of each configured project that the places are in. */
function othersFor(request: Request, chosen: readonly string[], finder: PlaceFinder, configs: Configs): string[] {
  if (request.isAlone) return [];
  const homes = chosen.flatMap((place) => {
    const [outermost] = [appOf(place) ?? place, place].flatMap((one) => configs.above(dirname(one)));
    return outermost?.folder ?? (request.areChanged ? process.cwd() : []);
  });
  return [...new Set(homes)].flatMap((folder) => finder.allAround(folder));
}

/** Finds the apps and root files that a request comes to, with the rest of their projects. */
export function findSources(request: Request, warn: (message: string) => void): Sources {
  const here = process.cwd();
  const configs = new Configs([
    ...(request.areChanged ? [] : request.paths.map((path) => folderOf(resolve(path)))),
    here,
  ]);
  const search = new Search(configs, warn);
  const finder = new PlaceFinder(search, configs);
  const chosen = placesFor(request, finder, search);
  const others = othersFor(request, chosen, finder, configs);
  const appsOf = (places: readonly string[]): string[] =>
    places.flatMap((place) => (finder.asWritten.includes(place) ? [] : (appOf(place) ?? [])));
  const searched = finder.searched.map(realPath);
  const isSearched = (path: string): boolean => searched.some((folder) => isInside(folder, realPath(path)));
  const found = [
    ...chosen.map((file): SourceFile => ({ file, asked: 'whole' })),
    ...appsOf(chosen).map((file): SourceFile => ({ file, asked: isSearched(file) ? 'whole' : 'files' })),
    ...[...others, ...appsOf(others)].map((file): SourceFile => ({ file, asked: 'no' })),
  ];
  const all = [...groupBy(found, ({ file }) => realPlace(file)).values()].map(([first]) => first);
  const isRootFile = (place: string): boolean => !isApp(place) && !search.closed.has(place);
  return {
    configs,
    apps: all.filter(({ file }) => isApp(file)),
    rootFiles: all.filter(({ file }) => isRootFile(file)),
    closed: all.flatMap((one) =>
      search.closed.has(one.file) ? { ...one, reason: `${search.closed.get(one.file)}` } : [],
    ),
    isSearched,
    finder,
  };
}

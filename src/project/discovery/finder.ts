// What each kind of path stands for.
import { basename, dirname, resolve } from 'node:path';
import { disk, foldersUp, isInside, pathFrom, realPath, realPlace, repositoryAround } from '../../base/files';
import { asTexts, getIn } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { type BundleSource, layersOf } from '../../model/bundle';
import { ROOT_NAMES } from '../../model/read/loader';
import { loadYamlBundle, rootFileIn } from '../../model/read/yaml-bundle';
import { CONFIG_NAMES } from '../config/config';
import type { Chain, Configs } from '../config/configs';
import { usesLibrary } from './app-files';
import { appIn, isApp, isYaml } from './locate';
import type { Search } from './search';
import { appOf, isRootFile, namesBundle } from './survey';

/** Whether `sync.paths`, in any target, uploads a file that is not in the bundle's own folder. */
function syncsFromOutside(source: BundleSource, file: string): boolean {
  const { root } = source;
  const paths = layersOf(source).flatMap((one) => asTexts(getIn(one, ['sync', 'paths'])));
  return !isInside(root, file) && paths.some((path) => isInside(resolve(root, path), file));
}

const realFilesOf = memo(({ yamlFiles }: BundleSource) => [...yamlFiles, ...yamlFiles.map(realPath)]);

/** Whether a bundle reads a file, or one in a folder, also through a link. */
const includes = (yaml: BundleSource, path: string): boolean => realFilesOf(yaml).some((file) => isInside(path, file));

/** The app and the root file in each folder above a path that has any, nearest first. */
function placesAbove(path: string): string[][] {
  return foldersUp(dirname(path)).flatMap((folder) => {
    const [app, rootFile] = [appIn(folder), rootFileIn(disk, folder)];
    const places = [app && usesLibrary(app) ? app : [], rootFile && isRootFile(disk, rootFile) ? rootFile : []].flat();
    return places.length ? [places] : [];
  });
}

/** Turns paths into places, and keeps what it has taken them to mean. */
export class PlaceFinder {
  /** The folders whose every bundle is meant. */
  readonly searched: string[] = [];
  /** The root files that are named, and so are read as they are, whoever has generated them. */
  readonly asWritten: string[] = [];
  /** Files that a bundle above them has to include, which for an app shows only once it has run. */
  readonly toBeIncluded: string[] = [];
  private readonly below = memoByText((folder) => this.search.below(folder));
  private readonly yamlOf = memoByText((root) => loadYamlBundle(root));

  constructor(
    private readonly search: Search,
    private readonly configs: Configs,
  ) {}

  /** Every place of the project that a folder is in, or else of the repository that the command runs in. */
  allAround(folder: string): readonly string[] {
    const here = process.cwd();
    return this.below(this.configs.above(folder)[0]?.folder ?? repositoryAround(here) ?? here);
  }

  /** The bundles at or below a folder, and those above it that include something in it. */
  inFolder(folder: string): readonly string[] {
    this.searched.push(folder);
    const found = [...this.below(folder), ...this.including(folder, placesAbove(folder).flat())];
    return found.length ? found : [appIn(folder) ?? []].flat();
  }

  /** What no path means. As for the Databricks CLI, a folder inside a bundle stands for that bundle. */
  here(): readonly string[] {
    const here = process.cwd();
    const below = this.inFolder(here);
    if (below.length) return below;
    const [outermost] = this.configs.above(here);
    const [nearest] = placesAbove(here).filter(([place]) => !outermost || isInside(outermost.folder, place));
    const folder = nearest ? dirname(nearest[0]) : outermost?.folder;
    return folder === undefined ? [] : this.inFolder(folder);
  }

  /** An app or a root file is that bundle, and any other file stands for the bundles that include it. */
  atFile(file: string): readonly string[] {
    if (isApp(file)) return [file];
    if (CONFIG_NAMES.includes(basename(file))) return this.inFolder(dirname(file));
    const above = placesAbove(file);
    const including = ROOT_NAMES.includes(basename(file)) ? [] : this.includingFile(file, above.flat());
    if (including.length) return including;
    if (ROOT_NAMES.includes(basename(file)) || namesBundle(disk, file) || !above.length) {
      this.asWritten.push(file);
      return [file];
    }
    this.toBeIncluded.push(file);
    return above[0];
  }

  /** The bundles that a change to a file may concern. Any app may read a module or data, and so may a house rule. */
  touchedBy(file: string): readonly string[] {
    const all = this.withGenerated(this.allAround(dirname(file)));
    const configsOf = (place: string): Chain => this.configs.of(place);
    if (CONFIG_NAMES.includes(basename(file)))
      return all.filter((place) => configsOf(place).some((one) => one.file === file));
    const isCode = isApp(file) || file.endsWith('.json');
    const nearest = foldersUp(dirname(file)).find((folder) => all.some((place) => dirname(place) === folder));
    const users = this.whose(all, (yaml) => includes(yaml, file) || syncsFromOutside(yaml, file));
    // The YAML in a folder such as .github is another tool's.
    const isData = isYaml(file) && !users.length && !/(?:^|\/)\.[^./]/.test(pathFrom(process.cwd(), file));
    const isTouched = (place: string): boolean =>
      dirname(place) === nearest ||
      (this.search.closed.has(place) && isInside(place, file)) ||
      ((isCode || isData) && isApp(place)) ||
      (isCode && configsOf(place).some(({ settings }) => settings.rules));
    return [...users, ...all.filter(isTouched)];
  }

  /** Some places, with the apps of their root files and the root files of their apps. */
  private readonly withGenerated = memo((places: readonly string[]): string[] => {
    const apps = new Set(places.flatMap((place) => (isApp(place) ? realPlace(place) : (appOf(place) ?? []))));
    const rootFiles = [...apps].flatMap((app) => this.rootFilesAround(app));
    return [...new Set([...places, ...apps, ...[...new Set(rootFiles)].filter((file) => apps.has(`${appOf(file)}`))])];
  });

  /** The root files wherever an app may have written one, which is its whole repository. */
  rootFilesAround(app: string): string[] {
    const [folder, here] = [dirname(app), process.cwd()];
    const top =
      repositoryAround(folder) ?? this.configs.above(folder)[0]?.folder ?? (isInside(here, folder) ? here : folder);
    return this.search.survey(top).places.filter((place) => !isApp(place) && !this.search.closed.has(place));
  }

  private includingFile(file: string, above: readonly string[]): string[] {
    const nearest = this.including(file, above);
    const isShared = !namesBundle(disk, file) && (!nearest.length || this.configs.of(file).length > 0);
    return isShared ? [...nearest, ...this.including(file, this.allAround(dirname(file)))] : nearest;
  }

  /** Those of the places that include a file, or one in a folder. */
  private including(path: string, places: readonly string[]): string[] {
    return this.whose(places, (yaml) => includes(yaml, path));
  }

  /** The root files among some places whose YAML passes a test. An app is asked through the root file beside it. */
  private whose(places: readonly string[], test: (yaml: BundleSource) => boolean): string[] {
    return places.flatMap((place) => {
      const rootFile = isApp(place) ? rootFileIn(disk, dirname(place)) : place;
      return rootFile && disk.kindOf(rootFile) === 'file' && test(this.yamlOf(rootFile)) ? rootFile : [];
    });
  }
}

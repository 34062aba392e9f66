import { basename, dirname, resolve } from 'node:path';
import { disk, displayPath, type Files, foldersUp, isInside, repositoryAround } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { asMap, asTexts, getIn } from '../../base/json';
import { memoByText } from '../../base/memo';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import { ROOT_NAMES } from '../../model/read/loader';
import { ignoredBelow } from '../../model/read/walk';
import { loadYamlBundle, rootFileIn } from '../../model/read/yaml-bundle';
import type { Config, ConfigProblem } from '../config/config';
import { appIn, isApp, isYaml, locate, locateIn } from './locate';
import { isGeneratedFile, namesBundle, PASSED_OVER, sourcesBelow } from './survey';

/** Which bundles the user asks about. */
export interface Request {
  readonly paths: readonly string[];
  /** Only an app can be meant. */
  readonly wantsApp?: boolean;
  /** A folder that is a bundle stands for the bundles below it too. */
  readonly looksBelow?: boolean;
  /** The paths are files that have changed, in a bundle or not. */
  readonly areChanged?: boolean;
  /** The other bundles of a configured project are not wanted. */
  readonly isAlone?: boolean;
  /** The caller will ask about each configured project below the paths by itself. */
  readonly takesApart?: boolean;
}

/** The paths that an entry of `sources` matches. `**` at the end adds nothing, since a folder is searched whole. */
export function matchesOf(entry: string, folder: string, files: Files): string[] {
  const pattern = entry.replaceAll('\\', '/').replace(/(?:^|\/)\*\*(?:\/\*)?\/?$/, '') || '.';
  const found =
    isGlob(pattern) && !files.kindOf(resolve(folder, pattern))
      ? glob(files, folder, pattern)
      : [resolve(folder, pattern)];
  return found
    .map((path) => resolve(path))
    .filter((path) => files.kindOf(path) && !PASSED_OVER.includes(basename(path)));
}

/** Whether `sync.paths`, in any target, uploads a file that is not in the bundle's own folder. */
function syncsFromOutside({ document, root }: BundleSource, file: string): boolean {
  const paths = [document, ...Object.values(asMap(document.targets))].flatMap((one) =>
    asTexts(getIn(one, ['sync', 'paths'])),
  );
  return !isInside(root, file) && paths.some((path) => isInside(resolve(root, path), file));
}

/** Works out the sources of one request. */
export class Finder {
  readonly searched: string[] = [];
  readonly toBeIncluded: string[] = [];
  private readonly below = memoByText((folder) => sourcesBelow(folder, this.warn));
  private readonly yamlOf = memoByText((root) => loadYamlBundle(root));
  private configured?: readonly string[];

  constructor(
    private readonly request: Request,
    private readonly config: Config | undefined,
    private readonly warn: (message: string) => void,
  ) {}

  /** The sources of the configured project, or else of the repository. */
  get all(): readonly string[] {
    const { config } = this;
    if (!config?.settings.sources)
      return this.below(config?.folder ?? repositoryAround(process.cwd()) ?? process.cwd());
    this.configured ??= this.listedIn(config, config.settings.sources);
    return this.configured;
  }

  private listedIn(config: Config, entries: readonly string[]): string[] {
    const problems: ConfigProblem[] = [];
    const isIgnored = ignoredBelow(config.folder);
    const found = entries.flatMap((entry, index) => {
      const matches = matchesOf(entry, config.folder, disk);
      const sources = matches.flatMap((path) => {
        const isFolder = disk.kindOf(path) === 'folder';
        if (isGlob(entry) && isIgnored(path, isFolder)) return [];
        if (isFolder) return this.below(path);
        // A pattern that is meant for folders also matches the files between them.
        return (isApp(path) || isYaml(path)) && (!entry.endsWith('*') || ROOT_NAMES.includes(basename(path)))
          ? path
          : [];
      });
      const siblings = disk.list(dirname(resolve(config.folder, entry)));
      const hint = entry.includes('**')
        ? 'name the folder, which is searched at any depth'
        : didYouMean(
            basename(entry),
            matches.length ? [] : siblings,
            'name an app, a root file or a folder, from the folder of this file',
          );
      if (!sources.length)
        problems.push({ at: ['sources', index], message: `${quoted(entry)} leads to no bundle`, hint });
      return sources;
    });
    config.refuse(problems);
    return [...new Set(found)];
  }

  /** The sources in the nearest folder, at or above this one, that has any. */
  private around(folder: string): string[] {
    const nearest = foldersUp(folder).find((one) => this.all.some((source) => dirname(source) === one));
    return this.all.filter((source) => dirname(source) === nearest);
  }

  private search(folder: string): readonly string[] {
    const isConfigured = this.config && isInside(this.config.folder, folder);
    const listed = isConfigured
      ? this.all.filter((source) => folder === this.config?.folder || isInside(folder, source))
      : [];
    this.searched.push(folder);
    return listed.length ? listed : this.below(folder);
  }

  /** What no path at all means. */
  here(): readonly string[] {
    const [{ config }, here] = [this, process.cwd()];
    const single = config ? undefined : locateIn(here, this.accepts, false);
    if (single) return [this.asSource(single)];
    const below = this.search(here);
    const found = below.length || !config ? below : this.around(here);
    return found.length || !config
      ? this.orRefusal(found, undefined)
      : this.orRefusal(this.search(config.folder), undefined);
  }

  /** What a path means. */
  at(given: string): readonly string[] {
    const path = resolve(given);
    if (path === this.config?.file) return this.search(this.config.folder);
    if (this.request.areChanged) return this.touchedBy(path);
    if (disk.kindOf(path) !== 'folder') return this.file(locate(given, this.accepts));
    const single = this.isLone ? locateIn(path, this.accepts, true) : undefined;
    if (!single) {
      const below = this.search(path);
      return this.orRefusal(below.length ? below : this.including(path, this.above(path)), given);
    }
    const source = this.asSource(single);
    if (!this.request.looksBelow) return [source];
    this.warnOfUncheckedApp(source);
    return [source, ...this.search(path).filter((nested) => dirname(nested) !== path)];
  }

  /** A folder that is named means its YAML, which may be older than the app that generates it. */
  private warnOfUncheckedApp(source: string): void {
    const app = appIn(dirname(source));
    if (!app || app === source || !isGeneratedFile(disk, source)) return;
    this.warn(`${displayPath(source)} is checked as it was last generated; to check its app, name ${displayPath(app)}`);
  }

  get isLone(): boolean {
    return this.request.paths.length < 2 && !this.request.areChanged && (!this.config || !!this.request.isAlone);
  }

  private get accepts(): 'app' | 'either' {
    return this.request.wantsApp ? 'app' : 'either';
  }

  private asSource(path: string): string {
    return disk.kindOf(path) === 'folder' ? (rootFileIn(disk, path) as string) : path;
  }

  /** The sources, unless none is of the kind that is wanted. `locate` then says what is missing. */
  private orRefusal(found: readonly string[], given: string | undefined): readonly string[] {
    return found.some((source) => !this.request.wantsApp || isApp(source))
      ? found
      : [this.asSource(locate(given, this.accepts))];
  }

  /** Those of the sources whose YAML passes a test. An app is asked through the root file beside it. */
  private whose(sources: readonly string[], test: (yaml: BundleSource) => boolean): string[] {
    return sources.filter((source) => {
      const root = isApp(source) ? rootFileIn(disk, dirname(source)) : source;
      return root !== undefined && test(this.yamlOf(root));
    });
  }

  /** Those of the sources that include a file, or one in a folder. */
  private including(path: string, sources: readonly string[]): string[] {
    return this.whose(sources, ({ yamlFiles }) => yamlFiles.some((file) => isInside(path, file)));
  }

  /** The sources in the folders above a path, nearest first. */
  private above(path: string): string[] {
    return foldersUp(dirname(path)).flatMap((folder) => {
      const root = rootFileIn(disk, folder);
      return (root && !isGeneratedFile(disk, root) ? root : (appIn(folder) ?? root)) ?? [];
    });
  }

  private file(path: string): readonly string[] {
    if (isApp(path) || ROOT_NAMES.includes(basename(path))) return [path];
    const above = this.above(path);
    const nearest = this.including(path, above);
    if (namesBundle(disk, path)) return nearest.length ? nearest : [path];
    const including =
      this.config || !nearest.length ? [...new Set([...nearest, ...this.including(path, this.all)])] : nearest;
    if (including.length || !above.length) return including.length ? including : [path];
    this.toBeIncluded.push(path);
    return above.slice(0, 1);
  }

  /** The bundles that a change to a file may concern. A module may be shared by all apps. */
  private touchedBy(file: string): readonly string[] {
    const around = this.around(dirname(file));
    if (isApp(file) && !this.all.includes(file))
      return this.config?.settings.rules ? this.all : [...around, ...this.all.filter(isApp)];
    return [
      ...around,
      ...this.whose(this.all, (yaml) => yaml.yamlFiles.includes(file) || syncsFromOutside(yaml, file)),
    ];
  }
}

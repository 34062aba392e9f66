import { basename, dirname, join, relative } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp, isInside, realPath, repositoryAround } from '../../base/files';
import { groupBy } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { listed, quoted } from '../../base/wording';
import { originAt } from '../../model/origins';
import { ROOT_NAMES } from '../../model/read/loader';
import { rootFileIn } from '../../model/read/yaml-bundle';
import type { Schema } from '../../schema/types';
import { loadIfThere } from '../load';
import type { LoadedBundle } from '../loaded-bundle';
import type { ProjectEntry } from '../project';
import { ignoredAmong, superprojectOf } from './git';
import { Revision } from './revision';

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

/** The bundles of a project as they were at a git revision. */
export class EarlierBundles {
  /** The revision as messages name it. */
  readonly label: string;
  private readonly places: ReadonlySet<string>;
  private readonly revisionOf = memoByText((top): Revision => {
    // The revision is one of the repository that the command runs in, which pins the commits of its submodules.
    const outer = isInside(top, realPath('.')) ? undefined : superprojectOf(top);
    return outer ? this.revisionOf(outer) : new Revision(top, this.name);
  });
  private readonly bundlesIn = memo((revision: Revision) =>
    memo((schema: Schema) => revision.named(ROOT_NAMES).flatMap((file) => loadIfWhole(revision, file, schema) ?? [])),
  );

  private readonly inPlaceOf = memo(({ source }: LoadedBundle): LoadedBundle | undefined => {
    const files = this.revisionAt(source.root);
    return [...new Set([withLinksInside(source.root, files), realPath(source.root)])]
      .map((folder) => loadIfThere(join(folder, basename(source.rootFile)), { files, schema: source.schema }))
      .find(Boolean);
  });

  /** The names of the bundles that are in a place where they were not. */
  private readonly newcomers: ReadonlySet<string | undefined>;

  constructor(
    private readonly name: string,
    entries: readonly ProjectEntry[],
  ) {
    const present = entries.map(({ bundle }) => bundle);
    this.label = quoted(name);
    this.places = new Set(present.map(({ source, name: own }) => `${own} ${realPath(source.root)}`));
    this.newcomers = new Set(present.flatMap((one) => (this.inPlaceOf(one)?.name === one.name ? [] : one.name)));
  }

  /** The revision of the repository that a folder is in, or will be. */
  revisionAt(folder: string): Revision {
    const nearest = foldersUp(realPath(folder)).find(disk.kindOf) as string;
    return this.revisionOf(repositoryAround(nearest) ?? nearest);
  }

  /** A bundle as it was: the one of its name, wherever that was, or else the one that was in its place. */
  earlierSelf(bundle: LoadedBundle, warn: (message: string) => void): LoadedBundle | undefined {
    const { source, name } = bundle;
    const revision = this.revisionAt(source.root);
    const inPlace = this.inPlaceOf(bundle);
    if (inPlace && (inPlace.name === name || inPlace.source.incomplete)) return inPlace;
    const moved = name === undefined ? undefined : this.findByName(revision, name, source.schema);
    if (moved)
      warn(
        `at ${this.label} the bundle named ${quoted(name)} was in ${quoted(displayPath(moved.source.root))}, so that is the earlier side`,
      );
    // The one in its place may have moved to make room for it.
    return moved ?? (this.newcomers.has(inPlace?.name) ? undefined : inPlace);
  }

  /** The YAML of some bundles that no revision can have since git ignores it, where it says what is deployed. */
  ignoredFiles(bundles: readonly LoadedBundle[]): Map<LoadedBundle, string> {
    const found = [...groupBy(bundles, ({ source }) => this.revisionAt(source.root))].flatMap(([revision, own]) => {
      const filesOf = ({ source: { rootFile, parts } }: LoadedBundle): string[] =>
        [rootFile, ...parts.slice(1).flatMap((part) => originAt(part, 'resources')?.site.file ?? [])].map(realPath);
      // Git answers for no file of a submodule.
      const asked = own.flatMap(filesOf).filter((file) => repositoryAround(dirname(file)) === revision.top);
      const ignored = ignoredAmong(revision.top, asked);
      return own.flatMap((bundle) =>
        filesOf(bundle).flatMap((file) => (ignored.has(file) ? [[bundle, file] as const] : [])),
      );
    });
    return new Map(found.reverse());
  }

  /** The one among the revision's bundles that has this name. Of several, it is the one that has since left its folder. */
  private findByName(revision: Revision, name: string, schema: Schema): LoadedBundle | undefined {
    const found = this.bundlesIn(revision)(schema).filter(
      (bundle) => bundle.name === name && !this.places.has(`${name} ${bundle.source.root}`),
    );
    const moved = found.length > 1 ? found.filter(({ source }) => !rootFileIn(disk, source.root)) : found;
    if (moved.length < 2) return moved[0];
    const places = listed(moved.map(({ source }) => displayPath(source.rootFile)));
    throw new UsageError(
      `${this.label} has several bundles named ${quoted(name)}: ${places}; check one out, and give diff both sources`,
    );
  }
}

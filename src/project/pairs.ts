import { dirname } from 'node:path';
import { UsageError } from '../base/errors';
import { disk, displayPath, type Files, foldersUp, isInside, realPath } from '../base/files';
import { ROOT_NAMES } from '../model/read/loader';
import { readConfig } from './config/config';
import { matchesOf } from './discovery/finder';
import { isApp } from './discovery/locate';
import { isGeneratedFile, isRootFile, PASSED_OVER, rootFilesBelow } from './discovery/survey';
import { History } from './git/earlier';
import type { Revision } from './git/revision';
import { loadIfThere } from './load';
import type { LoadedBundle } from './loaded-bundle';
import { formerAppOf, groundsOf } from './orphans';
import { type Entry, Project, type ProjectFacts } from './project';

/** A bundle and its earlier self. One that is new has no `before`, and one that has left no `after`. */
export interface Pair extends Omit<Entry, 'bundle'> {
  readonly before?: LoadedBundle;
  readonly after?: LoadedBundle;
}

type Warn = (message: string) => void;

/** One side of some pairs. */
export function projectOf(pairs: readonly Pair[], side: 'before' | 'after', facts: ProjectFacts): Project {
  return new Project(
    pairs.flatMap(({ [side]: bundle, name, isChosen }) => (bundle ? { name, bundle, isChosen } : [])),
    facts,
  );
}

/** A generated file that has the name of a bundle which an app still gives is a copy, or from an earlier `outdir`. */
const isStillGiven = ({ name }: LoadedBundle, { bundles }: Project): boolean =>
  bundles.some((one) => one.app && one.name === name);

const placeOf = ({ source }: LoadedBundle): string => realPath(source.root);

/** The pair of a bundle that has left. */
function left(before: LoadedBundle, isChosen: boolean, { entries }: Project): Pair {
  const isOwn = before.name !== undefined && !entries.some(({ name }) => name === before.name);
  return { name: isOwn ? (before.name as string) : displayPath(before.source.root), before, isChosen };
}

/** The root files on disk that an app of the project has generated and no longer gives, each with that app. */
function orphansOf(project: Project, formerApp: (file: string) => Entry | undefined): Map<string, Entry> {
  const given = new Set(project.bundles.filter(({ app }) => app).map(placeOf));
  const files = [...new Set(project.entries.flatMap(groundsOf))]
    .flatMap(rootFilesBelow)
    .filter((file) => !given.has(realPath(dirname(file))) && isGeneratedFile(disk, file));
  return new Map(
    [...new Set(files)].flatMap((file) => {
      const app = formerApp(file);
      return app ? [[file, app] as const] : [];
    }),
  );
}

const isNoOrphan =
  (orphans: ReadonlyMap<string, Entry>) =>
  ({ bundle }: Entry): boolean =>
    !orphans.has(bundle.source.rootFile);

/** Each app beside the files that it has generated. YAML has no other self. */
export function pairsWithDisk(project: Project, warn: Warn): Pair[] {
  if (!project.chosen.some(({ bundle }) => bundle.app))
    throw new UsageError('there is nothing to compare this YAML with; give two sources, or --git REVISION');
  const orphans = orphansOf(project, formerAppOf(project, warn));
  const present = project.entries.filter(isNoOrphan(orphans)).map(({ bundle: after, ...entry }) => {
    const { rootFile, schema } = after.source;
    return { ...entry, after, before: after.app ? loadIfThere(rootFile, { schema }) : after };
  });
  const gone = [...orphans].flatMap(([file, { isChosen }]) => {
    const before = loadIfThere(file);
    return before && !isStillGiven(before, project) ? left(before, isChosen, project) : [];
  });
  return [...present, ...gone];
}

/** The `sources` of the configuration as it is, and as it was. */
function sourcesThenAndNow({ facts: { config } }: Project, revision: Files): string[] | undefined {
  const now = config?.settings.sources;
  if (!config || !now) return undefined;
  const file = realPath(config.file);
  try {
    return [...now, ...((revision.kindOf(file) && readConfig(file, revision).settings.sources) || [])];
  } catch {
    return [...now]; // What it said then cannot be mended now.
  }
}

/** The root files of a revision that the project would have had. */
function rootFilesAt(revision: Revision, project: Project): string[] {
  const { config, searched } = project.facts;
  const home = config && realPath(config.folder);
  const listed = sourcesThenAndNow(project, revision)?.flatMap((entry) => matchesOf(entry, home as string, revision));
  const places = new Set(listed ?? [...searched.map(realPath), ...(home ? [home] : [])]);
  // An app cannot be run as it was, so the files that it generated stand for it.
  const ofApps = new Set([
    ...project.entries.flatMap(groundsOf).map(realPath),
    ...(listed ?? []).filter(isApp).map(dirname),
  ]);
  const liesIn = (folders: ReadonlySet<string>, file: string): boolean => {
    const path = foldersUp(file);
    const index = path.findIndex((folder) => folders.has(folder));
    return (
      index >= 0 && !path.slice(0, index).some((folder) => PASSED_OVER.some((name) => folder.endsWith(`/${name}`)))
    );
  };
  return revision
    .named(ROOT_NAMES)
    .filter((file) =>
      liesIn(places, file) ? isRootFile(revision, file) : liesIn(ofApps, file) && isGeneratedFile(revision, file),
    );
}

/** Each bundle beside itself at a git revision, and the bundles that the project had there and has no more. */
export function pairsWithRevision(project: Project, revisionName: string, warn: Warn): Pair[] {
  const formerApp = formerAppOf(project, warn);
  const orphans = orphansOf(project, formerApp);
  const entries = project.entries.filter(isNoOrphan(orphans));
  const history = new History(
    revisionName,
    entries.map(({ bundle }) => bundle),
  );
  const present = entries.map(({ bundle: after, ...entry }) => ({
    ...entry,
    after,
    before: history.earlierSelf(after, entry.isChosen ? warn : () => {}),
  }));
  history.warnOfUncommitted(
    present.filter(({ isChosen }) => isChosen),
    warn,
  );
  const matched = new Set(present.flatMap(({ before }) => (before ? placeOf(before) : [])));
  const revision = history.revisionAt(
    project.facts.config?.folder ?? project.facts.searched[0] ?? entries[0].bundle.source.root,
  );
  const searched = project.facts.searched.map(realPath);
  const gone = rootFilesAt(revision, project).flatMap((file) => {
    if (matched.has(realPath(dirname(file)))) return [];
    const app =
      orphans.get(file) ?? (disk.kindOf(file) || !isGeneratedFile(revision, file) ? undefined : formerApp(file));
    const isSearched = searched.some((folder) => isInside(folder, file));
    // Without a configuration, a bundle that is still there has not left: it was just not asked about.
    if (!app && !project.facts.config && (!isSearched || disk.kindOf(file))) return [];
    const before = loadIfThere(file, { files: revision });
    if (!before || (isGeneratedFile(revision, file) && isStillGiven(before, project))) return [];
    return left(before, isSearched || !!app?.isChosen, project);
  });
  return [...present, ...gone];
}

/**
 * The bundles of two sources, by name. `only` is the one that the user asks about, and then no other has left. The rest
 * of the later source's project is taken to stay as it is.
 */
export function pairsBetween(before: Project, after: Project, only: string | undefined): Pair[] {
  const unmatched = new Set(before.bundles);
  const [lone] = before.bundles.length === 1 && after.chosen.length === 1 ? before.bundles : [];
  const earlierFiles = new Set(before.bundles.map(({ source }) => source.rootFile));
  // The earlier source may lie in that project too.
  const isEarlier = ({ bundle, isChosen }: Entry): boolean =>
    !isChosen && only === undefined && earlierFiles.has(bundle.source.rootFile);
  const entries = after.entries.filter((entry) => !isEarlier(entry));
  const present = entries.map(({ bundle, ...entry }) => {
    if (lone && !entry.isChosen) return { ...entry, before: bundle, after: bundle };
    // One bundle on each side is the same one, whatever their names.
    const earlier = lone ?? [...unmatched].find(({ name }) => name === bundle.name);
    if (earlier) unmatched.delete(earlier);
    return { ...entry, before: earlier ?? (entry.isChosen ? undefined : bundle), after: bundle };
  });
  return [...present, ...[...unmatched].map((bundle) => left(bundle, only === undefined, after))];
}

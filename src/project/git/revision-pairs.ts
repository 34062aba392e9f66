import { dirname } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, isInside, realPath, realPlace } from '../../base/files';
import { memo } from '../../base/memo';
import { quoted } from '../../base/wording';
import { markerOf } from '../../model/read/markers';
import { type BundlePair, departedPair, notCompared, presentAndLeft, unlessUnreadable } from '../compare/pairs';
import { loadIfThere } from '../load';
import type { LoadedBundle } from '../loaded-bundle';
import type { LoadedProject, ProjectEntry } from '../project';
import { rootFileText } from '../stale-bundles';
import { EarlierBundles } from './earlier';
import { notCheckedOut } from './git';
import { formerFiles, listedTest } from './gone';
import { Revision } from './revision';

type Warn = (message: string) => void;

const headOf = memo(({ top }: Revision) => new Revision(top, 'HEAD'));
const sparseFilesOf = memo(({ top }: Revision) => notCheckedOut(top));

/** Whether a file is missing only because a sparse checkout leaves it out. */
const isSparse = (revision: Revision, file: string): boolean => !disk.kindOf(file) && sparseFilesOf(revision).has(file);

const folderOf = (bundle: LoadedBundle | undefined): string[] => (bundle ? [realPath(bundle.source.root)] : []);

/** The pairs of the bundles that are there now. One without an earlier self is new only if git would have had it. */
function presentPairs(entries: readonly ProjectEntry[], history: EarlierBundles, warn: Warn): BundlePair[] {
  const { label } = history;
  const pairs = entries.map(({ bundle: after, ...entry }) => ({
    ...entry,
    after,
    before: history.earlierSelf(after, entry.isChosen ? warn : () => {}),
  }));
  const ignored = history.ignoredFiles(entries.map(({ bundle }) => bundle));
  const committedApps = new Set(pairs.flatMap(({ before, after }) => (before && after.app?.file) || []));
  const whyNotCompared = ({ before, after }: (typeof pairs)[number]): string | undefined => {
    const [file, app, revision] = [ignored.get(after), after.app?.file, history.revisionAt(after.source.root)];
    if (file) return `git ignores ${displayPath(file)}, so ${label} cannot have it; commit that file`;
    if (app && !committedApps.has(app) && history.revisionAt(dirname(app)).kindOf(realPlace(app)))
      return `${label} has ${displayPath(app)} and no file that it generated; commit what synth writes`;
    const missing = before?.source.yamlFiles.slice(1).find((one) => isSparse(revision, one));
    return missing && `it includes ${displayPath(missing)}, which is not checked out`;
  };
  return pairs.map((pair) => {
    const reason = whyNotCompared(pair);
    if (reason) return notCompared(pair, reason);
    if (!pair.before && pair.isChosen)
      warn(
        `${label} has no bundle named ${quoted(pair.after.name ?? '')} that can have been the one in ${displayPath(pair.after.source.root)}, so that is new`,
      );
    return unlessUnreadable(pair, `the revision ${label}`);
  });
}

/** A bundle that a sparse checkout leaves out is compared as it is committed. */
function sparsePair(pair: BundlePair, file: string, revision: Revision, warn: Warn): BundlePair {
  const folder = displayPath(dirname(file));
  if (pair.isChosen) warn(`${folder} is not checked out, so it is compared as it is committed`);
  const after = loadIfThere(file, { files: headOf(revision) });
  if (!after || after.gravestLoss())
    return notCompared(pair, `${folder} is not checked out, and cannot be read at 'HEAD'`);
  return unlessUnreadable({ ...pair, after }, `the revision ${quoted(revision.name)}`);
}

/** Enters the revision's submodules where bundles are looked for. One that has changed and is not there hides its own. */
function submodulePairs(
  { facts }: LoadedProject,
  revision: Revision,
  wasListed: (path: string) => boolean,
): BundlePair[] {
  const searched = facts.searched.map(realPath);
  const isWanted = (path: string): boolean => searched.some((folder) => isInside(folder, path)) && wasListed(path);
  const lacking = [...revision.enterSubmodules(isWanted)];
  const now = lacking.length ? headOf(revision).enterSubmodules(isWanted) : new Map();
  const whyNotCompared = `the submodule has changed, and the clone lacks it as it was at ${quoted(revision.name)}`;
  return lacking.flatMap(([path, commit]) =>
    now.get(path) === commit ? [] : { name: displayPath(path), isChosen: true, whyNotCompared },
  );
}

/** The bundles that a revision has, and that are not among the pairs. */
function gonePairs(
  project: LoadedProject,
  present: readonly BundlePair[],
  leftBehind: readonly LoadedBundle[],
  revision: Revision,
  warn: Warn,
): BundlePair[] {
  const matched = new Set([
    ...present.flatMap(({ before }) => folderOf(before)),
    ...project.facts.unloaded.map((file) => realPath(dirname(file))),
  ]);
  const stale = new Set(leftBehind.flatMap(folderOf));
  // A bundle that seems new may be one that has left another folder under another name.
  const hasNew = present.some(({ isChosen, before }) => isChosen && !before);
  const isCopyOf = (copy: LoadedBundle, { before }: BundlePair): boolean =>
    before !== undefined &&
    before.name === copy.name &&
    rootFileText(before.file, revision) === rootFileText(copy.file, revision);
  const wasListed = listedTest(revision);
  const hidden = submodulePairs(project, revision, wasListed);
  const gone = formerFiles(revision, project, wasListed).flatMap(({ file, isAsked, isInProject }) => {
    const folder = realPath(dirname(file));
    if (matched.has(folder)) return [];
    const isLeftOut = isSparse(revision, file);
    const isChosen = isAsked || stale.has(folder) || (hasNew && !disk.kindOf(file) && !isLeftOut);
    if (!isChosen && !isInProject) return [];
    matched.add(folder);
    try {
      const before = loadIfThere(file, { files: revision }) as LoadedBundle;
      const marker = markerOf(file, revision);
      const mayBeCopy = marker && (disk.kindOf(file) || !marker.app || !revision.kindOf(marker.app));
      if (mayBeCopy && present.some((pair) => isCopyOf(before, pair))) return [];
      const pair = departedPair(before, isChosen, present);
      return isLeftOut ? sparsePair(pair, file, revision, warn) : pair;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { name: displayPath(folder), isChosen, whyNotCompared: error.message };
    }
  });
  return [...gone, ...hidden];
}

/** Each bundle beside itself at a git revision, and the bundles that the project had there and has no more. */
export function pairsWithRevision(project: LoadedProject, name: string, warn: Warn): BundlePair[] {
  const [entries, leftBehind] = presentAndLeft(project);
  const history = new EarlierBundles(name, entries);
  const present = presentPairs(entries, history, warn);
  const revision = history.revisionAt(project.facts.searched[0] ?? dirname(project.chosen[0].bundle.file));
  return [...present, ...gonePairs(project, present, leftBehind, revision, warn)];
}

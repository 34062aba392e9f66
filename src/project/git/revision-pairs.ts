import { dirname } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, realPath, realPlace } from '../../base/files';
import { quoted } from '../../base/wording';
import { loadIfThere } from '../load';
import type { LoadedBundle } from '../loaded-bundle';
import { left, notCompared, type Pair, presentAndLeft, unlessUnreadable } from '../pairs';
import type { Entry, Project } from '../project';
import { History } from './earlier';
import { notCheckedOut } from './git';
import { formerFiles } from './gone';
import { Revision } from './revision';

type Warn = (message: string) => void;

/** The pairs of the bundles that are there now. One without an earlier self is new only if git would have had it. */
function presentPairs(entries: readonly Entry[], history: History, label: string, warn: Warn): Pair[] {
  const pairs = entries.map(({ bundle: after, ...entry }) => ({
    ...entry,
    after,
    before: history.earlierSelf(after, entry.isChosen ? warn : () => {}),
  }));
  const ignored = history.ignoredFiles(entries.map(({ bundle }) => bundle));
  const committedApps = new Set(pairs.flatMap(({ before, after }) => (before && after.app?.file) || []));
  const wasThere = (app: string): boolean => history.revisionAt(dirname(app)).kindOf(realPlace(app)) !== undefined;
  return pairs.map((pair) => {
    const [file, app] = [ignored.get(pair.after), pair.after.app?.file];
    if (file)
      return notCompared(pair, `git ignores ${displayPath(file)}, so ${label} cannot have it; commit that file`);
    if (app && !committedApps.has(app) && wasThere(app))
      return notCompared(
        pair,
        `${label} has ${displayPath(app)} and no file that it generated; commit what synth writes`,
      );
    if (!pair.before && pair.isChosen)
      warn(`${label} has no bundle named ${quoted(pair.after.name ?? '')}, so it is new`);
    return unlessUnreadable(pair, `the revision ${label}`);
  });
}

/** A bundle that a sparse checkout leaves out is compared as it is committed. */
function sparsePair(pair: Pair, file: string, head: Revision, warn: Warn): Pair {
  const folder = displayPath(dirname(file));
  if (pair.isChosen) warn(`${folder} is not checked out, so it is compared as it is committed`);
  const after = loadIfThere(file, { files: head });
  const loss = after?.gravestLoss();
  if (!after || loss)
    return notCompared({ ...pair, after: undefined }, `${folder} is not checked out, and cannot be read at 'HEAD'`);
  return unlessUnreadable({ ...pair, after }, 'its earlier revision');
}

/** The bundles that a revision has, and that are not among the pairs. */
function gonePairs(
  project: Project,
  present: readonly Pair[],
  leftBehind: readonly LoadedBundle[],
  revision: Revision,
  warn: Warn,
): Pair[] {
  const folderOf = (bundle: LoadedBundle | undefined): string[] => (bundle ? [realPath(bundle.source.root)] : []);
  const matched = new Set([
    ...present.flatMap(({ before }) => folderOf(before)),
    ...project.facts.unloaded.map((file) => realPath(dirname(file))),
  ]);
  const stale = new Set(leftBehind.flatMap(folderOf));
  // A bundle that seems new may be one that has left another folder under another name.
  const hasNew = present.some(({ isChosen, before }) => isChosen && !before);
  const given = new Set(present.flatMap(({ after }) => (after?.app ? after.name : [])));
  let sparse: { files: Set<string>; head?: Revision } | undefined;
  return formerFiles(revision, project).flatMap(({ file, isAsked, isInProject, isWithoutApp }) => {
    const folder = realPath(dirname(file));
    if (matched.has(folder)) return [];
    sparse ??= { files: notCheckedOut(revision.top) };
    const [isThere, isSparse] = [disk.kindOf(file) !== undefined, sparse.files.has(file) && !disk.kindOf(file)];
    const isChosen = isAsked || stale.has(folder) || (hasNew && !isThere && !isSparse);
    if (!isChosen && !isInProject) return [];
    matched.add(folder);
    try {
      const before = loadIfThere(file, { files: revision }) as LoadedBundle;
      if (isWithoutApp && given.has(before.name)) return [];
      if (!isSparse) return left(before, isChosen, present);
      sparse.head ??= new Revision(revision.top, 'HEAD');
      return sparsePair(left(before, isChosen, present), file, sparse.head, warn);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return { name: displayPath(folder), isChosen, whyNotCompared: error.message };
    }
  });
}

/** Each bundle beside itself at a git revision, and the bundles that the project had there and has no more. */
export function pairsWithRevision(project: Project, name: string, warn: Warn): Pair[] {
  const [entries, leftBehind] = presentAndLeft(project);
  const history = new History(
    name,
    entries.map(({ bundle }) => bundle),
  );
  const present = presentPairs(entries, history, quoted(name), warn);
  const [{ bundle: first }] = project.chosen;
  const revision = history.revisionAt(project.facts.searched[0] ?? dirname(first.file));
  return [...present, ...gonePairs(project, present, leftBehind, revision, warn)];
}

import type { BundleFolder, Rebinding, Rebound } from '../../analysis/diff/rebinding';
import { canBind, isMove, type Succession } from '../../analysis/diff/successions';
import { UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp, isInside, pathFrom, realPath, repositoryAround } from '../../base/files';
import { runGit } from '../../base/git';
import { compareText, groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import { normalizeText } from '../../model/write/generated-files';
import { Revision } from '../git/revision';
import type { LoadedBundle } from '../loaded-bundle';
import type { BundlePair } from './pairs';

/** What diff was given. With neither `revision` nor `earlier`, the earlier side is the files on disk. */
export interface DiffSources {
  readonly revision?: string;
  /** The arguments of the synth that writes each side. */
  readonly earlier?: readonly string[];
  readonly later: readonly string[];
  /** The root files that those arguments choose, which may be only a part of the project. */
  readonly chosen: ReadonlySet<string>;
}

const onDisk = ({ source }: LoadedBundle): BundleFolder => ({ folder: displayPath(source.root) });

function repositoryOf({ source }: LoadedBundle): string | undefined {
  return repositoryAround(foldersUp(realPath(source.root)).find(disk.kindOf) as string);
}

/** A branch moves on once the change is merged, so the place names the commit. */
function atRevision(bundle: LoadedBundle, revision: string): BundleFolder {
  const [{ root }, repository = realPath('.')] = [bundle.source, repositoryOf(bundle)];
  const args = ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`];
  const commit = runGit(repository, args).stdout?.toString().trim() || revision;
  const folder = pathFrom(repository, isInside(repository, root) ? root : realPath(root)) || '.';
  return { folder, checkout: { repository: displayPath(repository), commit } };
}

/** Whether the root file on disk is the one in the latest commit, where it outlasts the next synth. */
function isCommitted(bundle: LoadedBundle): boolean {
  const [repository, file] = [repositoryOf(bundle), realPath(bundle.source.rootFile)];
  try {
    const head = repository === undefined ? undefined : new Revision(repository, 'HEAD');
    if (!head?.kindOf(file)) return false;
    const [committed, present] = [head, disk].map((files) => normalizeText(files.read(file, 2 ** 30).toString()));
    return committed === present;
  } catch (error) {
    if (error instanceof UsageError) return false; // There is no commit yet, or no git.
    throw error;
  }
}

function earlierPlace(bundle: LoadedBundle, { revision, earlier }: DiffSources): BundleFolder {
  if (revision !== undefined) return atRevision(bundle, revision);
  return !earlier && isCommitted(bundle) ? atRevision(bundle, 'HEAD') : onDisk(bundle);
}

function toRebound(succession: Succession): Rebound {
  const [from, to] = [succession.from, succession.to].map(({ member, key }) => ({ bundle: member.name, key }));
  return { kind: isMove(succession) ? 'moved' : 'renamed', type: succession.from.section, from, to };
}

/** The arguments of the synths that write the later side of some bundles. */
function synthsOf(pairs: readonly BundlePair[], { later, chosen }: DiffSources): (readonly string[])[] {
  const isFlag = (word: string): boolean => word.startsWith('-');
  const synths = pairs.flatMap(({ after }) => {
    if (!after?.app) return [];
    return [chosen.has(after.source.rootFile) ? later : [`./${displayPath(after.app.file)}`, ...later.filter(isFlag)]];
  });
  return [...groupBy(synths, (words) => words.join('\0')).values()].map(([words]) => words);
}

/** For each target with renames or moves, what it takes to keep the deployed resources. */
export function rebindingsOf(
  successions: readonly Succession[],
  pairs: readonly BundlePair[],
  sources: DiffSources,
): Rebinding[] {
  const placeBefore = memo((bundle: LoadedBundle) => earlierPlace(bundle, sources));
  const bundlesOf = (side: 'before' | 'after', isMeant: (name: string) => boolean): [string, LoadedBundle][] =>
    pairs.flatMap(({ name, [side]: bundle }) => (bundle && isMeant(name) ? [[name, bundle]] : []));
  const byTarget = groupBy(successions.filter(canBind), ({ from }) => from.member.bundle.target.name);
  return [...byTarget].map(([target, own]) => {
    const resources = own.map(toRebound).sort((a, b) => compareText(a.from.key, b.from.key));
    const before = bundlesOf('before', (name) => resources.some(({ from }) => from.bundle === name));
    const after = bundlesOf('after', (name) => resources.some(({ to }) => to.bundle === name));
    const earlier = new Map(before.map(([name, bundle]) => [name, placeBefore(bundle)]));
    const later = new Map(after.map(([name, bundle]) => [name, onDisk(bundle)]));
    const written = new Set(pairs.flatMap(({ after: bundle }) => (bundle?.app ? onDisk(bundle).folder : [])));
    const isReplaced = [...earlier.values()].some(({ folder, checkout }) => !checkout && written.has(folder));
    const synthEarlier = sources.earlier && before.some(([, { app }]) => app) ? [sources.earlier] : [];
    const synthLater = synthsOf(
      pairs.filter(({ name }) => later.has(name)),
      sources,
    );
    return {
      target,
      resources,
      earlier,
      later,
      synthFirst: [...synthEarlier, ...(isReplaced ? [] : synthLater)],
      synthBetween: isReplaced ? synthLater : [],
    };
  });
}

// Each bundle beside its earlier self.
import { UsageError } from '../../base/errors';
import { displayPath, realPlace } from '../../base/files';
import { groupBy } from '../../base/json';
import type { ResolveOptions } from '../../model/bundle';
import { loadIfThere } from '../load';
import type { LoadedBundle } from '../loaded-bundle';
import { LoadedProject, type ProjectEntry, type ProjectFacts, withDistinctNames } from '../project';

/** A bundle and its earlier self. One that is new has no `before`, and one that has left no `after`. */
export interface BundlePair extends Omit<ProjectEntry, 'bundle'> {
  readonly before?: LoadedBundle;
  readonly after?: LoadedBundle;
  /** Why the two cannot be compared, if they cannot. The side that is there then stands for both. */
  readonly whyNotCompared?: string;
  /** The finding behind that reason. It may quote the file. */
  readonly lossMessage?: string;
}

/** The bundles on either side of some pairs. */
export function bundlesOf(pairs: readonly BundlePair[]): LoadedBundle[] {
  return [...new Set(pairs.flatMap(({ before, after }) => [after ?? [], before ?? []].flat()))];
}

/** The same pairs, as they are for this user and these values of variables. */
export function pairsWith(pairs: readonly BundlePair[], options: ResolveOptions): BundlePair[] {
  return pairs.map((pair) => ({
    ...pair,
    before: pair.before?.withOptions(options),
    after: pair.after?.withOptions(options),
  }));
}

/** One side of some pairs. */
export function projectOf(pairs: readonly BundlePair[], side: 'before' | 'after', facts: ProjectFacts): LoadedProject {
  return new LoadedProject(
    pairs.flatMap(({ [side]: bundle, name, isChosen }) => (bundle ? { name, bundle, isChosen } : [])),
    facts,
  );
}

/** A pair of which nothing is known to change. */
export function notCompared({ name, isChosen, after }: BundlePair, whyNotCompared: string): BundlePair {
  return { name, isChosen, before: after, after, whyNotCompared };
}

/** The same pair, unless a file of its earlier side cannot be read. `where` says which side that is. */
export function unlessUnreadable(pair: BundlePair, where: string): BundlePair {
  const loss = pair.after && pair.before !== pair.after && pair.before?.gravestLoss();
  if (!loss) return pair;
  const place = loss.location ? `${loss.location.file}:${loss.location.line}` : loss.path;
  return { ...notCompared(pair, `${where} cannot be read, at ${place}`), lossMessage: loss.message };
}

/** The pair of a bundle that has left. */
export function departedPair(
  before: LoadedBundle,
  isChosen: boolean,
  others: readonly Pick<ProjectEntry, 'name'>[],
): BundlePair {
  const isOwn = before.name !== undefined && !others.some(({ name }) => name === before.name);
  return { name: isOwn ? (before.name as string) : displayPath(before.source.root), before, isChosen };
}

/** The entries of a project that are there to stay, and the files that its apps have left behind. */
export function presentAndLeft({
  entries,
  facts,
}: LoadedProject): [present: ProjectEntry[], leftBehind: LoadedBundle[]] {
  const files = new Set(facts.stale.flatMap(({ file, formerApp }) => (formerApp ? realPlace(file) : [])));
  const groups = groupBy(entries, ({ bundle }) => files.has(realPlace(bundle.file)));
  return [withDistinctNames(groups.get(false) ?? []), (groups.get(true) ?? []).map(({ bundle }) => bundle)];
}

/** Each app beside the files that it has generated. YAML has no other self. */
export function pairsWithDisk(project: LoadedProject): BundlePair[] {
  const [entries, leftBehind] = presentAndLeft(project);
  if (!leftBehind.length && !project.chosen.some(({ bundle }) => bundle.app))
    throw new UsageError('there is nothing to compare this YAML with; give two sources, or --git REVISION');
  const unmatched = new Set(leftBehind);
  const present = entries.map(({ bundle: after, ...entry }) => {
    const { rootFile, schema } = after.source;
    const before = after.app
      ? (loadIfThere(rootFile, { schema }) ?? [...unmatched].find(({ name }) => name === after.name))
      : after;
    if (before) unmatched.delete(before);
    return unlessUnreadable({ ...entry, after, before }, 'the file on disk');
  });
  return [...present, ...[...unmatched].map((before) => departedPair(before, true, entries))];
}

/**
 * The bundles of two sources, by name. `only` is the one that the user asks about, and then no other has left. The rest
 * of the later source's project is taken to stay as it is.
 */
export function pairsBetween(before: LoadedProject, after: LoadedProject, only: string | undefined): BundlePair[] {
  const unmatched = new Set(before.bundles);
  const [lone] = before.bundles.length === 1 && after.chosen.length === 1 ? before.bundles : [];
  const earlierFiles = new Set(before.bundles.map(({ source }) => source.rootFile));
  // The earlier source may lie in that project too.
  const isEarlier = ({ bundle, isChosen }: ProjectEntry): boolean =>
    !isChosen && only === undefined && earlierFiles.has(bundle.source.rootFile);
  const entries = presentAndLeft(after)[0].filter((entry) => !isEarlier(entry));
  const present = entries.map(({ bundle, ...entry }) => {
    if (lone && !entry.isChosen) return { ...entry, before: bundle, after: bundle };
    // One bundle on each side is the same one, whatever their names.
    const earlier = lone ?? [...unmatched].find(({ name }) => name === bundle.name);
    if (earlier) unmatched.delete(earlier);
    const pair = { ...entry, before: earlier ?? (entry.isChosen ? undefined : bundle), after: bundle };
    return unlessUnreadable(pair, 'the earlier side');
  });
  return [...present, ...[...unmatched].map((bundle) => departedPair(bundle, only === undefined, after.entries))];
}

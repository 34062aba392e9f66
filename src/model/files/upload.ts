import { dirname, join, posix } from 'node:path';
import { foldersUp, isInside, pathFrom, repositoryAround } from '../../base/files';
import { ignorePattern } from '../../base/glob';
import { asList } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import type { Site } from '../../base/site';
import type { BundleSource, ResolvedBundle } from '../bundle';
import { isKnownText } from '../references';
import { textAt } from '../resolve/local-files';
import { hasKnownSyncRoot, syncRootOf } from './sync-root';

/** Why the CLI does not upload a file. */
export type Obstacle =
  | { readonly by: '.gitignore'; readonly pattern: string; readonly site: Required<Pick<Site, 'file' | 'line'>> }
  | { readonly by: 'sync.exclude'; readonly pattern: string }
  | { readonly by: 'sync.paths' };

interface IgnoreLine {
  readonly pattern: string;
  readonly index: number;
  readonly matches: (path: string) => boolean;
}

/** No path is as long as this. */
const MAX_PATTERN = 4096;

function linesOf(patterns: readonly string[]): IgnoreLine[] {
  return patterns.flatMap((written, index) => {
    const pattern = written.trim();
    if (!pattern || pattern.startsWith('#') || pattern.length > MAX_PATTERN) return [];
    // A pattern that ends in a slash is for folders alone.
    return { pattern, index, matches: ignorePattern(pattern.replace(/^!/, '').replace(/\/$/, '/*')) };
  });
}

/** The last line that matches decides, unless it starts with `!`. */
function decisiveLine(lines: readonly IgnoreLine[], path: string): IgnoreLine | undefined {
  const last = lines.findLast(({ matches }) => matches(path));
  return last?.pattern.startsWith('!') ? undefined : last;
}

/** A test of paths against the text of a `.gitignore`. That of a folder ends in a slash. */
export function ignoreTest(text: string): (path: string) => boolean {
  const lines = linesOf(text.split('\n'));
  return (path) => decisiveLine(lines, path) !== undefined;
}

const ignoreFileIn = memo((source: BundleSource) =>
  memoByText((folder) => linesOf(textAt(source, join(folder, '.gitignore'))?.split('\n') ?? [])),
);

/** The root of the git repository that a bundle is in. */
export const repositoryOf = memo(({ files, root }: BundleSource) => repositoryAround(root, files));

/** Unlike git, the CLI lets no inner file take back what an outer one hides. `end` is a slash to ask about a folder. */
function lineAgainst(source: BundleSource, path: string, top: string, end = ''): Obstacle | undefined {
  for (const folder of foldersUp(dirname(path))
    .reverse()
    .filter((folder) => isInside(top, folder))) {
    const line = decisiveLine(ignoreFileIn(source)(folder), pathFrom(folder, path) + end);
    if (line)
      return {
        by: '.gitignore',
        pattern: line.pattern,
        site: { file: join(folder, '.gitignore'), line: line.index + 1 },
      };
  }
  return undefined;
}

const folderLines = memo((source: BundleSource) =>
  memoByText((top) =>
    memoByText((folder) => lineAgainst(source, folder, top) ?? lineAgainst(source, folder, top, '/')),
  ),
);

/**
 * The line of a `.gitignore` that hides a file, or a folder on the way to it, from the CLI. A user's own exclusions are
 * not read, since they differ between machines.
 */
export function ignoredBy(source: BundleSource, file: string, syncRoot = source.root): Obstacle | undefined {
  const top = repositoryOf(source) ?? syncRoot;
  const folders = foldersUp(dirname(file)).filter(({ length }) => length > syncRoot.length);
  return folders.reduce((found, folder) => found ?? folderLines(source)(top)(folder), lineAgainst(source, file, top));
}

/** Says what keeps a file, by its absolute path, from being uploaded. Where `sync` holds a reference, nothing does. */
export const obstaclesIn = memo((bundle: ResolvedBundle) =>
  memo((source: BundleSource): ((file: string) => Obstacle | undefined) => {
    const { paths = ['.'], include = [], exclude = [] } = bundle.sync ?? {};
    const isKnown = [include, exclude].every((list) => Array.isArray(list) && list.every(isKnownText));
    if (!isKnown || typeof bundle.sync === 'string' || !hasKnownSyncRoot(bundle)) return () => undefined;
    const syncRoot = syncRootOf(bundle, source.root);
    // The CLI cleans a pattern as it would a path, and so drops a slash at either end.
    const fromSyncRoot = (pattern: string): string =>
      posix.join('.', pathFrom(syncRoot, source.root), pattern).replace(/\/$/, '');
    const [included, excluded] = [include, exclude].map((list) => linesOf(list.map(fromSyncRoot)));
    const starts = asList(paths).map((path) => join(source.root, path));
    return memoByText((file) => {
      const path = pathFrom(syncRoot, file);
      if (path.startsWith('../')) return undefined; // That has a finding of its own.
      const exclusion = decisiveLine(excluded, path);
      if (exclusion) return { by: 'sync.exclude', pattern: exclude[exclusion.index] };
      if (decisiveLine(included, path)) return undefined;
      if (!starts.some((start) => isInside(start, file))) return { by: 'sync.paths' };
      return ignoredBy(source, file, syncRoot);
    });
  }),
);

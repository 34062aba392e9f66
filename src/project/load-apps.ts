import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../base/errors';
import { displayPath, realPath, realPlace } from '../base/files';
import { groupBy } from '../base/json';
import { originOf } from '../model/origins';
import { markerOf } from '../model/read/markers';
import { forEachApp, processesFor } from './apps/apps';
import type { AppOrder } from './apps/session';
import type { AppHost } from './apps/wait-for-app';
import { LoadedBundle } from './loaded-bundle';
import type { ProjectEntry } from './project';

/** A bundle before it has its name in a project. */
export type UnnamedEntry = Omit<ProjectEntry, 'name'>;

/** The bundles of each app, or else what it has thrown. */
export function loadApps(
  orders: readonly AppOrder[],
  host: AppHost,
): Promise<(LoadedBundle[] | { thrown: unknown })[]> {
  const apps = processesFor(orders, host).map((process, index) => ({ file: orders[index].file, process }));
  return forEachApp(apps, (app) =>
    app.process.load().then(
      (bundles) => bundles.map((one) => new LoadedBundle(one.compiled.source, { ...app, ...one })),
      (thrown) => ({ thrown }),
    ),
  );
}

/** Whether two apps give one bundle, as they do if one imports it from the other. */
function isSame(a: LoadedBundle, b: LoadedBundle): boolean {
  const [one, other] = [a, b].map(({ app, source: { dataNotes, deadlines } }) => [
    app?.compiled.document,
    app?.compiled.groupFiles,
    [...(app?.compiled.otherFiles ?? [])],
    app?.rules,
    [...dataNotes, ...deadlines].map(({ origin: _, ...note }) => note),
  ]);
  return isDeepStrictEqual(one, other);
}

/** One bundle for each outdir. Throws if two apps that are asked about have different bundles for one. */
export function oneForEachOutdir(found: readonly UnnamedEntry[]): UnnamedEntry[] {
  return [...groupBy(found, ({ bundle }) => realPath(bundle.source.root)).values()].map((same) => {
    if (same.length === 1) return same[0];
    const chosen = same.filter(({ isChosen }) => isChosen);
    const rival = chosen.find(({ bundle }) => !isSame(bundle, chosen[0].bundle));
    if (rival)
      throw new InputError(
        `${displayPath(chosen[0].bundle.file)} and ${displayPath(rival.bundle.file)} both give a bundle with the outdir ${displayPath(rival.bundle.source.root)}; give each its own, as in outdir: fromThisFile('.')`,
      );
    const candidates = chosen.length ? chosen : same;
    // It belongs to the app that the file names, or else to the one that makes the bundle.
    const { rootFile, document } = same[0].bundle.source;
    const owners = [markerOf(rootFile)?.app, originOf(document.bundle)?.site.file].flatMap((owner) =>
      candidates.filter(({ bundle }) => owner && realPlace(bundle.file) === realPlace(owner)),
    );
    return owners[0] ?? candidates[0];
  });
}

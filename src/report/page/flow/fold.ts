import { groupBy, withoutRepeats } from '../../../base/json';
import { isRunnable, type Scene, type SceneLink, type SceneSpot } from './scene';

/** From this many on, alike spots are drawn as one. */
const FLEET = 5;

/** How many links lie between each spot and the nearest that nothing leads to. */
function depthsIn({ spots, links }: Scene): Map<string, number> {
  const next = groupBy(links, ({ from }) => from);
  const led = new Set(links.map(({ to }) => to));
  const depths = new Map<string, number>();
  const descend = (starts: readonly SceneSpot[]): void => {
    const level = new Map(starts.map(({ id }) => [id, 0]));
    for (const [id, depth] of level) {
      depths.set(id, depth);
      for (const { to } of next.get(id) ?? []) if (!level.has(to) && !depths.has(to)) level.set(to, depth + 1);
    }
  };
  descend(spots.filter(({ id }) => !led.has(id)));
  // What is left is in a loop, or below one.
  for (const spot of spots) if (!depths.has(spot.id)) descend([spot]);
  return depths;
}

/** The scene with each group of at least `least` spots as one. A spot without a likeness stays by itself. */
function merged({ spots, links }: Scene, least: number, likenessOf: (spot: SceneSpot) => unknown[] | undefined): Scene {
  const groups = [...groupBy(spots, (spot) => JSON.stringify(likenessOf(spot)) ?? spot).values()].flatMap((group) =>
    group.length < least ? group.map((spot) => [spot]) : [group],
  );
  const ids = new Map(groups.flatMap((group) => group.map(({ id }) => [id, group[0].id] as const)));
  const moved = links.map(
    (link): SceneLink => ({ ...link, from: ids.get(link.from) ?? '', to: ids.get(link.to) ?? '' }),
  );
  return {
    spots: groups.map((group) => ({ ...group[0], members: group.flatMap(({ members }) => members) })),
    links: withoutRepeats(moved),
  };
}

/**
 * A scene with each fleet as one spot, and with the schedules, tables and folders around a fleet folded likewise.
 * What has other signs than its fleet, such as a paused job, stays in sight, and so do the spots that are `kept`.
 */
export function fold(scene: Scene, kept?: ReadonlySet<string>): Scene {
  const depths = depthsIn(scene);
  const fleets = merged(scene, FLEET, ({ id, signs, members: [{ kind, bundle, fleet }] }) =>
    fleet === undefined || kept?.has(id) ? undefined : [kind, bundle, fleet, signs, depths.get(id)],
  );
  const [into, outOf] = [groupBy(fleets.links, ({ to }) => to), groupBy(fleets.links, ({ from }) => from)];
  const folded = new Set(fleets.spots.flatMap(({ id, members }) => (members.length > 1 ? id : [])));
  return merged(fleets, FLEET, ({ id, signs, members: [node] }) => {
    if (isRunnable(node) || kept?.has(id)) return undefined;
    const sources = (into.get(id) ?? []).map(({ from, label, isLost }) => `${from} ${label} ${isLost}`);
    const uses = (outOf.get(id) ?? []).map(({ to, label, paused }) => `${to} ${label} ${paused}`);
    // What a fleet writes belongs together, whoever uses it.
    const isFromFleet = into.get(id)?.some(({ from }) => folded.has(from));
    return [node.kind, signs, sources.sort(), isFromFleet || uses.sort()];
  });
}

/**
 * A scene of at most `most` spots, in which all that is equally far from the start is one stack. It is the scene itself
 * if that is small enough, or is so deep that this would not help.
 */
export function summarize(scene: Scene, most: number, kept?: ReadonlySet<string>): Scene {
  if (scene.spots.length <= most) return scene;
  const depths = depthsIn(scene);
  // Of an arrow between two stacks, it only matters whether it starts anything.
  const links = scene.links.map(({ label, ...link }) => (label === 'reads' ? { ...link, label } : link));
  const layers = merged({ ...scene, links }, 2, ({ id, signs, members: [{ kind, bundle }] }) =>
    kept?.has(id) ? undefined : [kind, bundle, signs, depths.get(id)],
  );
  if (layers.spots.length > most) return scene;
  return { spots: layers.spots, links: layers.links.filter(({ from, to }) => from !== to), isLayered: true };
}

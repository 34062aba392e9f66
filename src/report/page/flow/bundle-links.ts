import { groupBy, withoutRepeats } from '../../../base/json';
import type { Scene, SceneLink } from './scene';

/** Which bundle leads to which, through a job that it runs or data that it writes. */
export function bundleLinks({ spots, links }: Scene): SceneLink[] {
  const bundles = new Map(spots.map(({ id, members }) => [id, members[0].bundle]));
  const into = groupBy(links, ({ to }) => to);
  const known = new Map<string, string[]>();
  // A folder may get its files from one inside or around it, and no further.
  const sourcesOf = (id: string, steps: number): string[] => {
    const bundle = bundles.get(id);
    if (bundle !== undefined || !steps) return bundle === undefined ? [] : [bundle];
    const sources = known.get(`${steps} ${id}`) ?? [
      ...new Set(into.get(id)?.flatMap(({ from }) => sourcesOf(from, steps - 1))),
    ];
    known.set(`${steps} ${id}`, sources);
    return sources;
  };
  const all = links.flatMap((link) => {
    const to = bundles.get(link.to);
    return to === undefined ? [] : sourcesOf(link.from, 2).map((from) => ({ from, to }));
  });
  return withoutRepeats(all.filter(({ from, to }) => from !== to));
}

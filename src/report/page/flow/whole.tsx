// A flow in which no job or table has been chosen.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { usePage } from '../context';
import { Empty } from '../widgets';
import { fold, summarize } from './fold';
import { Bundles, Dangers, Landmarks, Parts, tallyOf } from './overview';
import { busiest, nodesIn, ofBundle, only, type Scene, separateParts, withLinkedSpots, withoutSources } from './scene';
import { MOST, Stage } from './stage';

/** The part of a scene that holds a spot. */
function Part({ scene, id }: { scene: Scene; id: string }): JSX.Element {
  const { target } = usePage();
  const part = useMemo(
    () => withLinkedSpots(scene, separateParts(scene).find((spots) => spots.some((spot) => spot.id === id)) ?? []),
    [scene, id],
  );
  const drawn = useMemo(() => summarize(part, MOST.part), [part]);
  if (!part.spots.length) return <Empty>{`The flow of ${target.name} has no ${id}.`}</Empty>;
  return (
    <>
      <h1 class="tally">{tallyOf(nodesIn(part.spots))}</h1>
      <Stage scene={drawn} centre={busiest(drawn)[0]?.spot.id} />
      {part.spots.length > MOST.part && <Landmarks scene={part} />}
    </>
  );
}

/** A scene that is small enough is drawn. A larger one is given by its bundles, or by a summary and its parts. */
function Picture({ scene, isByBundle }: { scene: Scene; isByBundle: boolean }): JSX.Element {
  const linked = useMemo(() => only(scene, new Set(scene.links.flatMap(({ from, to }) => [from, to]))), [scene]);
  const summary = useMemo(() => summarize(linked, MOST.whole), [linked]);
  if (linked.spots.length <= MOST.whole) {
    const apart = { spots: scene.spots.filter((spot) => !linked.spots.includes(spot)), links: [] };
    return (
      <>
        {linked.spots.length > 0 && <Stage scene={linked} />}
        {apart.spots.length > 0 && <Parts scene={apart} title="Linked to nothing" />}
      </>
    );
  }
  return (
    <>
      {isByBundle && <Bundles scene={scene} />}
      {!isByBundle && summary.isLayered && <Stage scene={summary} />}
      <Landmarks scene={scene} />
      {!isByBundle && <Parts scene={scene} title="The separate parts" />}
    </>
  );
}

/** The whole flow, or that of one bundle. */
export function Whole({ bundles }: { bundles: readonly string[] }): JSX.Element {
  const { target, route } = usePage();
  const { bundle, part } = route;
  const whole = withoutSources(target.flow);
  const scene = useMemo(() => fold(bundle ? ofBundle(whole, bundle) : whole), [whole, bundle]);
  if (part !== undefined) return <Part scene={scene} id={part} />;
  if (!scene.spots.length) return <Empty>{`The bundle ${bundle} has nothing in ${target.name}.`}</Empty>;
  return (
    <>
      <h1 class="tally">{tallyOf(nodesIn(scene.spots))}</h1>
      <Dangers nodes={nodesIn(scene.spots)} />
      <Picture scene={scene} isByBundle={bundles.length > 1 && !bundle} />
    </>
  );
}

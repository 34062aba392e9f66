// A flow in which no job or table has been chosen.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodeId } from '../../../analysis/graph/graph';
import { usePage } from '../context';
import { NodeLink } from '../links';
import { List } from '../lists';
import { Empty, Section } from '../widgets';
import { byName } from '../words';
import { fold, summarize } from './fold';
import { Landmarks } from './landmarks';
import { Bundles, Dangers, Parts, tallyOf } from './overview';
import {
  isRunnable,
  isTidy,
  nodesIn,
  ofBundle,
  only,
  type Scene,
  sceneOf,
  separateParts,
  withLinkedSpots,
  withoutSources,
} from './scene';
import { MOST, Stage } from './stage';

/** Lists for a scene that is too large to take in, and then its diagram, or a summary of that, if one can be read. */
function Large({ scene }: { scene: Scene }): JSX.Element {
  const { target, route } = usePage();
  const unfolded = useMemo(() => only(sceneOf(target.flow), new Set(nodesIn(scene.spots).map(nodeId))), [scene]);
  const summary = useMemo(() => summarize(linkedPart(scene), MOST.whole), [scene]);
  const isDrawn = summary.isLayered ? isTidy(summary) : summary.spots.length > 0 && isDrawable(summary);
  // A stack that has been chosen is what the reader asks about.
  if (route.fleet !== undefined && isDrawn) return <Stage scene={summary} />;
  return (
    <>
      <Landmarks scene={unfolded} />
      {isDrawn && (
        <Section title="In outline">
          <Stage scene={summary} />
        </Section>
      )}
    </>
  );
}

const linkedPart = (scene: Scene): Scene => only(scene, new Set(scene.links.flatMap(({ from, to }) => [from, to])));
const isDrawable = ({ spots, links }: Scene): boolean => spots.length <= MOST.whole && links.length <= MOST.links;

/** The part of a scene that holds a spot. */
function Part({ scene, id }: { scene: Scene; id: string }): JSX.Element {
  const { target } = usePage();
  const part = useMemo(
    () => withLinkedSpots(scene, separateParts(scene).find((spots) => spots.some((spot) => spot.id === id)) ?? []),
    [scene, id],
  );
  const nodes = nodesIn(part.spots);
  if (!nodes.length) return <Empty>{`The flow of ${target.name} has no ${id}.`}</Empty>;
  return (
    <>
      <h1 class="tally">{tallyOf(nodes)}</h1>
      {isTidy(part) ? (
        <Stage scene={part} />
      ) : (
        <>
          <Large scene={part} />
          <Section title="All its jobs and pipelines">
            <List
              name="members"
              items={nodes.filter(isRunnable).sort((a, b) => byName(a.label, b.label))}
              look="chips"
              step={100}
            >
              {(node) => <NodeLink node={node} />}
            </List>
          </Section>
        </>
      )}
    </>
  );
}

/** A scene that is small enough is drawn. A larger one is given by its bundles or its parts, and by its landmarks. */
function Picture({ scene, isByBundle }: { scene: Scene; isByBundle: boolean }): JSX.Element {
  const linked = useMemo(() => linkedPart(scene), [scene]);
  if (isTidy(linked)) {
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
      <Large scene={scene} />
      {isByBundle ? <Bundles scene={scene} /> : <Parts scene={scene} title="The separate parts" />}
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
      <h1 class="tally">{tallyOf(bundle ? nodesIn(scene.spots) : target.flow.nodes)}</h1>
      <Dangers nodes={nodesIn(scene.spots)} />
      <Picture scene={scene} isByBundle={bundles.length > 1 && !bundle} />
    </>
  );
}

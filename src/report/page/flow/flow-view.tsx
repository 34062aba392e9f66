import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodeId } from '../../../analysis/around';
import type { FlowNode } from '../../../analysis/overview/overview';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { wordsOf } from '../job-search';
import { NodeLink } from '../links';
import { hrefTo } from '../route';
import { SearchBox } from '../search-box';
import { Badges, Empty, Filter, List } from '../widgets';
import { nounOf } from '../words';
import { consequencesOf } from './consequences';
import { fold } from './fold';
import { NodePanel } from './node-panel';
import { Bundles, Parts, tallyOf } from './overview';
import { isClock, nearest, ofBundle, only, partsOf, type Scene, type Spot, sceneOf, withNeighbours } from './scene';
import { SceneDiagram } from './scene-diagram';

/** No more boxes than this are drawn, of a whole flow and of a part that was asked for. */
const MOST = { whole: 45, part: 70 };

function NodeCards({ nodes, look }: { nodes: readonly FlowNode[]; look: 'cards' | 'lines' }): JSX.Element {
  return (
    <List items={nodes} look={look} step={24}>
      {(node) => (
        <>
          <NodeLink node={node} /> {look === 'cards' && <p class="about">{nounOf(node.kind)}</p>}
          {look === 'cards' && <Badges signs={node.marks} />}
        </>
      )}
    </List>
  );
}

function FleetPanel({ members, signs }: Spot): JSX.Element {
  return (
    <aside class="card">
      <h1>{counted(members.length, nounOf(members[0].kind))} that are alike</h1>
      <p class="line">
        <Badges signs={signs} /> <span class="about">Choose one to see what is around it.</span>
      </p>
      <NodeCards nodes={members} look="lines" />
    </aside>
  );
}

/** As much of a scene as can be drawn around one spot. A fleet that has been chosen takes the place of `panel`. */
function Stage({ scene, centre, panel }: { scene: Scene; centre?: string; panel?: JSX.Element }): JSX.Element {
  const { route } = usePage();
  const shown = useMemo(() => nearest(scene, centre ?? scene.spots[0].id, MOST.part), [scene, centre]);
  const fleet = shown.spots.find(({ id }) => id === route.fleet);
  const left = scene.spots.length - shown.spots.length;
  return (
    <div class={fleet || panel ? 'split answer-first' : undefined}>
      <div>
        <SceneDiagram scene={shown} chosen={fleet?.id ?? centre} />
        <p class="about">
          {left > 0 && `Only the nearest boxes are drawn, and ${counted(left, 'other')} lie beyond. `}
          An arrow starts or writes what it points at, and a dotted one only feeds it. Choose a box to see what is
          upstream of it, and what would stop with it.
        </p>
      </div>
      {fleet ? <FleetPanel {...fleet} /> : panel}
    </div>
  );
}

function Around({ node }: { node: FlowNode }): JSX.Element {
  const { flow } = usePage().target;
  const consequences = useMemo(() => consequencesOf(flow, node), [flow, node]);
  const scene = useMemo(() => fold(consequences.scene, nodeId(node)), [consequences]);
  return <Stage scene={scene} centre={nodeId(node)} panel={<NodePanel node={node} consequences={consequences} />} />;
}

/** The part of a scene that holds a spot. */
function Part({ scene, id }: { scene: Scene; id: string }): JSX.Element {
  const { target } = usePage();
  const part = useMemo(
    () => withNeighbours(scene, partsOf(scene).find((spots) => spots.some((spot) => spot.id === id)) ?? []),
    [scene, id],
  );
  return part.spots.length ? <Stage scene={part} /> : <Empty>{`The flow of ${target.name} has no ${id}.`}</Empty>;
}

/** A whole flow, or that of one bundle: drawn if it is small enough, and otherwise as an overview. */
function Whole({ bundles }: { bundles: readonly string[] }): JSX.Element {
  const { target, route } = usePage();
  const whole = sceneOf(target.flow);
  const scene = useMemo(() => fold(route.bundle ? ofBundle(whole, route.bundle) : whole), [whole, route.bundle]);
  const ids = useMemo(() => new Set(scene.links.flatMap(({ from, to }) => [from, to])), [scene]);
  const linked = useMemo(() => only(scene, ids), [scene]);
  const isDrawn = ids.size > 0 && ids.size <= MOST.whole;
  const part = route.part ?? (isDrawn && ids.has(route.fleet ?? '') ? undefined : route.fleet);
  if (part !== undefined) return <Part scene={scene} id={part} />;
  if (!scene.spots.length) return <Empty>{`The bundle ${route.bundle} has nothing in ${target.name}.`}</Empty>;
  const apart = { spots: scene.spots.filter(({ id }) => !ids.has(id)), links: [] };
  const isByBundle = ids.size > MOST.whole && bundles.length > 1 && !route.bundle;
  return (
    <>
      <h1 class="tally">{tallyOf(scene.spots.flatMap(({ members }) => members))}</h1>
      {isDrawn && <Stage scene={linked} />}
      {isDrawn && apart.spots.length > 0 && <Parts scene={apart} title="Linked to nothing" />}
      {isByBundle && <Bundles scene={whole} />}
      {!isDrawn && !isByBundle && <Parts scene={scene} title="Choose a part of the flow" />}
    </>
  );
}

function Matches({ search }: { search: string }): JSX.Element {
  const { target } = usePage();
  const words = wordsOf(search);
  const nodes = target.flow.nodes.filter(
    (node) => !isClock(node) && words.every((word) => node.label.toLowerCase().includes(word)),
  );
  if (!nodes.length) return <Empty>No job, pipeline, table or folder of {target.name} has that in its name.</Empty>;
  return <NodeCards nodes={nodes} look="cards" />;
}

function Content({ bundles }: { bundles: readonly string[] }): JSX.Element {
  const { target, route } = usePage();
  if (route.search?.trim()) return <Matches search={route.search} />;
  if (route.node === undefined) return <Whole bundles={bundles} />;
  const node = target.node(route.node);
  return node ? <Around node={node} /> : <Empty>{`The flow of ${target.name} has no ${route.node}.`}</Empty>;
}

export function FlowView(): JSX.Element {
  const { target, route } = usePage();
  const bundles = useMemo(() => [...new Set(target.flow.nodes.flatMap(({ bundle }) => bundle ?? []))], [target]);
  const isPart = Boolean(route.node ?? route.part ?? route.fleet);
  if (!target.flow.nodes.length) return <Empty>No job or pipeline is defined in {target.name}.</Empty>;
  return (
    <>
      <search class="filters">
        <SearchBox hint="Job, pipeline, table or folder" />
        {isPart ? (
          <p class="buttons">
            <a href={hrefTo({ view: 'flow' })}>Whole flow</a>
          </p>
        ) : (
          <Filter field="bundle" label="Bundle" values={bundles} />
        )}
      </search>
      <Content bundles={bundles} />
    </>
  );
}

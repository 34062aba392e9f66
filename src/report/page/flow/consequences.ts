import { nodesUpstream, partAround } from '../../../analysis/graph/around';
import { type GraphNode, nodeId } from '../../../analysis/graph/graph';
import { type Stoppage, stoppageOf, type Victim } from '../../../analysis/lineage/impact/stoppage';
import type { Flow, FlowNode } from '../../../analysis/overview/overview';
import type { Sign } from '../words';
import { linkOf, type Scene, sceneOf } from './scene';

/** What `impact` and `graph --around` say of a node. */
export interface Consequences extends Stoppage {
  readonly upstream: readonly GraphNode[];
  readonly scene: Scene;
}

export const signOf = ({ effect, noticed }: Victim): Sign => (noticed ? 'fails-check' : effect);

export function consequencesOf(flow: Flow, node: FlowNode): Consequences {
  const { subject } = node;
  const ids = subject?.ids ?? [nodeId(node)];
  const stoppage = subject ? stoppageOf(flow.network, subject.question, flow.standing) : { victims: [], alarms: [] };
  const effects = new Map(stoppage.victims.map((victim) => [nodeId(flow.names.units[victim.unit]), signOf(victim)]));
  const { edges } = partAround(flow, ids);
  const links = edges.map(linkOf);
  const shown = new Set([nodeId(node), ...links.flatMap(({ from, to }) => [from, to])]);
  const spots = sceneOf(flow)
    .spots.filter(({ id }) => shown.has(id))
    .map((spot) => ({ ...spot, signs: [effects.get(spot.id) ?? [], spot.signs].flat() }));
  return { ...stoppage, upstream: nodesUpstream(flow, ids), scene: { spots, links } };
}

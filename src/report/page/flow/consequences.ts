import { nodesUpstream, partAround } from '../../../analysis/graph/around';
import { type GraphNode, nodeId } from '../../../analysis/graph/graph';
import { type Stoppage, type StopQuestion, stoppageOf, type Victim } from '../../../analysis/lineage/impact/stoppage';
import type { Flow, FlowNode } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import type { Sign } from '../words';
import { linksOf, type Scene, type SceneSpot, sceneOf } from './scene';

/** A job that a stop reaches, and the table, folder or job through which it does. */
export interface Sufferer {
  readonly job: GraphNode;
  readonly sign: Sign;
  readonly cause: GraphNode;
}

/** What `impact` and `graph --around` say of a node. */
export interface Consequences extends Stoppage {
  /** The victims, and the jobs behind the node that are paused or wait in vain already. */
  readonly sufferers: readonly Sufferer[];
  readonly upstream: readonly GraphNode[];
  readonly scene: Scene;
}

const signOf = ({ effect, noticed }: Victim): Sign => (noticed ? 'fails-check' : effect);

/** A spot with what a stop would do to it. */
function withEffect(spot: SceneSpot, effect: Sign | undefined): SceneSpot {
  return !effect || spot.signs.includes(effect) ? spot : { ...spot, signs: [effect, ...spot.signs] };
}

/** The jobs that wait for a node, or for what it writes or did write, and that do not start as things are. */
function idleBehind(
  { edges, lost }: Flow,
  ids: readonly string[],
  signsOf: (node: GraphNode) => readonly Sign[],
): Sufferer[] {
  const next = groupBy([...edges, ...lost], ({ from }) => nodeId(from));
  const [reached, idle] = [new Set(ids), new Map<string, Sufferer>()];
  for (const id of reached) {
    for (const { from, to, label, paused } of next.get(id) ?? []) {
      if (label === 'reads' || reached.has(nodeId(to))) continue;
      const sign = paused ? 'paused' : signsOf(to).find((one) => one === 'starved');
      if (to.kind === 'job' && sign) idle.set(nodeId(to), { job: to, sign, cause: from });
      if (to.kind !== 'job' || sign === 'starved' || label === 'runs') reached.add(nodeId(to));
    }
  }
  return [...idle.values()];
}

/** What stops with a node. For one that is removed, that is what it wrote and nothing else does. */
function questionAbout({ nodes, lost }: Flow, node: FlowNode): StopQuestion {
  if (node.subject) return node.subject.question;
  const written = new Set(lost.flatMap(({ from, to }) => (nodeId(from) === nodeId(node) ? nodeId(to) : [])));
  const orphans = nodes.filter((one) => one.table?.writers.length === 0 && written.has(nodeId(one)));
  return { data: orphans.flatMap(({ subject }) => subject?.question.data ?? []) };
}

export function consequencesOf(flow: Flow, node: FlowNode): Consequences {
  const { subject } = node;
  const { names } = flow;
  const ids = subject?.ids ?? [nodeId(node)];
  const stoppage = stoppageOf(flow.network, questionAbout(flow, node), flow.standing);
  const part = partAround({ nodes: [], edges: [...flow.edges, ...flow.lost] }, ids);
  const shown = new Set([nodeId(node), ...part.edges.flatMap(({ from, to }) => [nodeId(from), nodeId(to)])]);
  const spots = new Map(sceneOf(flow).spots.flatMap((spot) => (shown.has(spot.id) ? [[spot.id, spot]] : [])));
  const signsOf = (one: GraphNode): readonly Sign[] => spots.get(nodeId(one))?.signs ?? [];
  const victims = stoppage.victims.map((victim): Sufferer => {
    const [job, { list, place }] = [names.units[victim.unit], victim.cause];
    return { job, sign: signsOf(job).includes('starved') ? 'starved' : signOf(victim), cause: names[list][place] };
  });
  const effects = new Map(victims.map(({ job, sign }) => [nodeId(job), sign]));
  return {
    ...stoppage,
    sufferers: [...victims, ...idleBehind(flow, ids, signsOf).filter(({ job }) => !effects.has(nodeId(job)))],
    upstream: nodesUpstream(flow, ids),
    scene: {
      spots: [...spots.values()].map((spot) => withEffect(spot, effects.get(spot.id))),
      links: linksOf(flow, part.edges),
    },
  };
}

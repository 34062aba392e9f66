import { groupBy, withoutRepeats } from '../../base/json';
import { memo } from '../../base/memo';
import { describeSite, locationOf } from '../../base/site';
import { isFromApp, originOf } from '../../model/origins';
import { type GraphEdge, type GraphNode, nodeId } from '../graph/graph';
import { dataOf, type LineageGraph, nodeOf } from '../graph/lineage-graph';
import { externalTest } from '../lineage/external';
import { feedsOf } from '../lineage/impact/impact';
import { networkOf } from '../lineage/impact/network';
import { questionOf, standingStops } from '../lineage/impact/stops';
import type { Lineage } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import type { DataOrUnit } from '../lineage/subject';
import type { Unit } from '../project/project-target';
import { stateOf } from './jobs';
import type { Flow, FlowNode, Mark, PlacedChange } from './overview';
import { tableOverview } from './tables';
import { codeFingerprint } from './tasks';

const doubtsIn = memo((lineage: Lineage) => groupBy(lineage.unknown, ({ unit }) => unit));
const watchedIn = memo(
  ({ wanted }: Lineage) => new Set(wanted.flatMap(({ data, watchers }) => (watchers.length ? data.name : []))),
);
const outsideOf = memo(({ project }: Lineage) => externalTest(project));

function asSubject(lineage: Lineage, graph: LineageGraph, subject: DataOrUnit): FlowNode['subject'] {
  return { question: questionOf(lineage, subject), ids: graph.idsOf(subject) };
}

function fleetOf(unit: Unit): string | undefined {
  const origin = originOf(unit.resource);
  if (isFromApp(origin)) return describeSite(origin?.site);
  return unit.section === 'jobs' ? codeFingerprint(unit) : undefined;
}

function unitNode(lineage: Lineage, graph: LineageGraph, unit: Unit): FlowNode {
  const [state, doubts] = [stateOf(lineage, unit), doubtsIn(lineage).get(unit)];
  return {
    ...nodeOf(unit),
    marks: [...(state === 'live' ? [] : [state]), ...(doubts ? (['unknown-writes'] as const) : [])],
    bundle: unit.member.name,
    location: locationOf(originOf(unit.resource)?.site),
    fleet: fleetOf(unit),
    fedBy: feedsOf(lineage, unit),
    subject: asSubject(lineage, graph, unit),
    doubts: doubts?.map(({ task, reason, site }) => ({ task, reason, location: locationOf(site) })),
  };
}

function dataMarks(lineage: Lineage, data: Data): Mark[] {
  if (outsideOf(lineage)(data)) return ['external'];
  return watchedIn(lineage).has(data.name) && !lineage.writersOf(data).length ? ['no-writer'] : [];
}

/** A node that is no job or pipeline of the project. */
function otherNode(lineage: Lineage, graph: LineageGraph, node: GraphNode): FlowNode {
  const data = dataOf(node);
  if (!data) return { ...node, marks: node.kind === 'job' || node.kind === 'pipeline' ? ['external'] : [] };
  const table = tableOverview(lineage, data);
  return { ...node, table, marks: dataMarks(lineage, data), subject: asSubject(lineage, graph, data) };
}

/** The nodes with what changes about them. One that is no longer there is added, to be seen. */
function withChanges(nodes: readonly FlowNode[], changes: readonly PlacedChange[]): FlowNode[] {
  const all = new Map(nodes.map((node) => [nodeId(node), node]));
  const touched = changes.flatMap((change) => change.nodes.map((node) => ({ node, change })));
  for (const [id, own] of groupBy(touched, ({ node }) => nodeId(node))) {
    const node = all.get(id);
    const fate = node ? (own.some(({ change }) => change.kind === 'added') ? 'added' : 'changed') : 'removed';
    all.set(id, { ...(node ?? own[0].node), marks: [fate, ...(node?.marks ?? [])] });
  }
  const endangered = changes.filter(({ danger }) => danger).flatMap((change) => [...change.nodes, ...change.reached]);
  for (const id of new Set(endangered.map(nodeId))) {
    const node = all.get(id);
    if (node) all.set(id, { ...node, marks: ['danger', ...node.marks] });
  }
  return [...all.values()];
}

/** What starts what in a target, with all that it takes to say what follows from a stop. */
export function flowOf(
  lineage: Lineage,
  graph: LineageGraph,
  changes: readonly PlacedChange[],
  lost: readonly GraphEdge[],
): Flow {
  const { project } = lineage;
  const units = project.units.map((unit) => unitNode(lineage, graph, unit));
  const nodes = new Map(units.map((node) => [nodeId(node), node]));
  for (const node of graph.edges.flatMap(({ from, to }) => [from, to]))
    if (!nodes.has(nodeId(node))) nodes.set(nodeId(node), otherNode(lineage, graph, node));
  // A table that has lost its writer stays in sight, even if nothing uses it.
  for (const { to } of lost)
    if (dataOf(to) && !nodes.has(nodeId(to))) nodes.set(nodeId(to), otherNode(lineage, graph, to));
  const all = withChanges([...nodes.values()], changes);
  const ids = new Set(all.map(nodeId));
  return {
    nodes: all,
    edges: withoutRepeats(graph.edges),
    lost: lost.filter(({ from, to }) => ids.has(nodeId(from)) && ids.has(nodeId(to))),
    network: networkOf(lineage),
    standing: standingStops(lineage),
    names: { units: project.units.map(nodeOf), data: lineage.wanted.map(({ data }) => graph.spelt(nodeOf(data))) },
  };
}

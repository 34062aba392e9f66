import { Allowances } from '../../analysis/diff/allowances';
import { type ResourceKey, resourceId } from '../../analysis/diff/sides';
import { type GraphEdge, type GraphNode, nodeId } from '../../analysis/graph/graph';
import { dataOf, LineageGraph, nodeOf } from '../../analysis/graph/lineage-graph';
import { lineageOf } from '../../analysis/lineage/lineage';
import type { PlacedChange } from '../../analysis/overview/overview';
import { NOUNS, type ProjectTarget, UNIT_SECTIONS } from '../../analysis/project/project-target';
import type { ProjectFacts } from '../project';
import { compareProject } from './compare';
import type { BundlePair } from './pairs';

/** The node of a job or a pipeline, which may be gone. Any other resource has none. */
function nodeAt({ members }: ProjectTarget, { member, section, key }: ResourceKey): PlacedChange['nodes'] {
  const bundle = member.name;
  const label = members.length === 1 && members[0].name === bundle ? key : `${bundle}/${key}`;
  return UNIT_SECTIONS.filter((one) => one === section).map((one) => ({ kind: NOUNS[one], label, bundle }));
}

/** The arrows of the jobs and pipelines that are removed, and the writes that those which have changed no longer make. */
export function lostEdges(
  project: ProjectTarget,
  graph: LineageGraph,
  earlier: ProjectTarget,
  changes: readonly PlacedChange[],
): GraphEdge[] {
  const changed = new Set(changes.flatMap(({ nodes }) => nodes.map(nodeId)));
  if (!changed.size) return [];
  const units = new Map(earlier.units.map((unit) => [nodeId(nodeOf(unit)), nodeAt(project, unit)[0]]));
  const asNow = (node: GraphNode): GraphNode => {
    const { kind, label } = units.get(nodeId(node)) ?? graph.spelt(node);
    return { kind, label };
  };
  const idOf = ({ from, to }: GraphEdge): string => JSON.stringify([nodeId(from), nodeId(to)]);
  const [present, left] = [new Set(graph.nodes.map(nodeId)), new Set(graph.edges.map(idOf))];
  const isRemoved = (node: GraphNode): boolean => changed.has(nodeId(node)) && !present.has(nodeId(node));
  const doubtful = new Set(lineageOf(project).unknown.map(({ unit }) => nodeId(nodeOf(unit))));
  const isLost = (edge: GraphEdge): boolean => {
    const { from, to } = edge;
    if (isRemoved(from)) return true;
    if (isRemoved(to)) return from.kind !== 'schedule';
    return changed.has(nodeId(from)) && !doubtful.has(nodeId(from)) && !!dataOf(to) && !left.has(idOf(edge));
  };
  const edges = new LineageGraph(lineageOf(earlier)).edges.map(({ from, to }) => ({
    from: asNow(from),
    to: asNow(to),
  }));
  return [...new Map(edges.filter(isLost).map((edge) => [idOf(edge), edge])).values()];
}

/** What changes in a target, each with the nodes of the flow that it is about. */
export function placedChanges(
  project: ProjectTarget,
  graph: LineageGraph,
  pairs: readonly BundlePair[],
  facts: ProjectFacts,
): PlacedChange[] {
  const scope = { only: project.name, all: true, allowances: new Allowances() };
  const { changes, successions, extents } = compareProject(pairs, facts, scope);
  const heirs = new Map(successions.map(({ from, to }) => [resourceId(from), to]));
  const hasSeveral = pairs.filter(({ isChosen }) => isChosen).length > 1;
  return changes.map((change) => {
    const { kind, danger, message, targets } = change;
    const { changed = [], reached = [] } = extents.get(change) ?? {};
    return {
      kind,
      danger,
      message: hasSeveral && targets.length ? `${targets.join(', ')}: ${message}` : message,
      nodes: [...changed, ...changed.flatMap((one) => heirs.get(resourceId(one)) ?? [])].flatMap((one) =>
        nodeAt(project, one),
      ),
      reached: reached.map((subject) => graph.spelt(nodeOf(subject))),
    };
  });
}

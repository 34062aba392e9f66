// What is upstream and downstream in a graph. A subject is given by the ids of its nodes, since a folder may have several.
import { groupBy } from '../../base/json';
import { type Graph, type GraphEdge, type GraphNode, nodeId } from './graph';

/** The edges without those that lead from a folder around the subject to the others inside that. */
function withoutSiblings({ edges }: Graph, subject: readonly string[]): readonly GraphEdge[] {
  const own = new Set(subject);
  return edges.filter(({ from, to, label }) => label !== 'overlaps' || own.has(nodeId(from)) === own.has(nodeId(to)));
}

/** The ids of the subject's nodes, and of all that edges lead to from there, forwards or backwards. */
function reached(edges: readonly GraphEdge[], subject: readonly string[], start: 'from' | 'to'): Set<string> {
  const end = start === 'from' ? 'to' : 'from';
  const next = groupBy(edges, (edge) => nodeId(edge[start]));
  const found = new Set(subject);
  for (const id of found) for (const edge of next.get(id) ?? []) found.add(nodeId(edge[end]));
  return found;
}

/** The part of a graph that is upstream or downstream of a subject. */
export function partAround(whole: Graph, subject: readonly string[]): Graph {
  const edges = withoutSiblings(whole, subject);
  const [down, up] = [reached(edges, subject, 'from'), reached(edges, subject, 'to')];
  return {
    nodes: whole.nodes.filter((node) => down.has(nodeId(node)) || up.has(nodeId(node))),
    edges: edges.filter(({ from, to }) => down.has(nodeId(from)) || up.has(nodeId(to))),
  };
}

/** The jobs, pipelines and data that lead to a subject, at any remove, nearest first. */
export function nodesUpstream(graph: Graph, subject: readonly string[]): GraphNode[] {
  const nodes = new Map(graph.edges.map(({ from }) => [nodeId(from), from]));
  const own = new Set(subject);
  return [...reached(withoutSiblings(graph, subject), subject, 'to')]
    .flatMap((id) => (!own.has(id) && nodes.get(id)) || [])
    .filter(({ kind }) => kind !== 'schedule' && kind !== 'trigger');
}

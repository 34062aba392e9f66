// What is upstream and downstream in a graph. A subject is given by the ids of its nodes, since a folder may have several.
import { reachable } from '../../base/graph';
import { groupBy } from '../../base/json';
import type { Graph, GraphEdge, GraphNode } from './graph';
import { nodeId } from './graph';

/** The graph without the edges that lead from a folder around the subject to the others inside that. */
function withoutSiblings(graph: Graph, subject: readonly string[]): Graph {
  const own = new Set(subject);
  const isKept = ({ from, to, label }: GraphEdge): boolean =>
    label !== 'overlaps' || own.has(nodeId(from)) === own.has(nodeId(to));
  return { nodes: graph.nodes, edges: graph.edges.filter(isKept) };
}

/** The ids of the subject's nodes, and of all that edges lead to from there, forwards or backwards. */
function reached(graph: Graph, subject: readonly string[], start: 'from' | 'to'): Set<string> {
  const end = start === 'from' ? 'to' : 'from';
  const groups = groupBy(graph.edges, (edge) => nodeId(edge[start]));
  const next = new Map<string, readonly string[]>(
    [...groups].map(([id, edges]) => [id, edges.map((edge) => nodeId(edge[end]))]),
  );
  return reachable(next.set('', subject), '');
}

/** The part of a graph that is upstream or downstream of a subject. */
export function partAround(whole: Graph, subject: readonly string[]): Graph {
  const graph = withoutSiblings(whole, subject);
  const [down, up] = [reached(graph, subject, 'from'), reached(graph, subject, 'to')];
  return {
    nodes: graph.nodes.filter((node) => down.has(nodeId(node)) || up.has(nodeId(node))),
    edges: graph.edges.filter(({ from, to }) => down.has(nodeId(from)) || up.has(nodeId(to))),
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

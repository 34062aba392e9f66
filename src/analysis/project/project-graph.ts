import { reachable } from '../../base/graph';
import { groupBy } from '../../base/json';
import { type Graph, type GraphEdge, type GraphNode, nodeId, targetGraph } from '../graph';
import { DataIndex } from '../lineage/data-index';
import { lineageOf } from '../lineage/lineage';
import { type Data, folderId, tableId } from '../lineage/links';
import { joined } from './joined';
import { NOUNS, type ProjectTarget } from './project-target';
import { isUnit, type Subject } from './subject';

function nodeOf(subject: Subject): GraphNode {
  if (isUnit(subject)) return { kind: NOUNS[subject.section], label: subject.id };
  return { kind: subject.kind === 'table' ? 'table' : 'files', label: subject.name };
}

function dataOf({ kind, label }: GraphNode): Data | undefined {
  if (kind === 'table') return { kind, name: tableId(label) };
  return kind === 'files' ? { kind: 'folder', name: folderId(label) } : undefined;
}

/** What writes what. What is read is drawn only where the project writes it, since the rest links nothing. */
function dataEdges(project: ProjectTarget): GraphEdge[] {
  const lineage = lineageOf(project);
  const writes = lineage.allWrites();
  const written = writes.map(({ work, link }) => ({ from: nodeOf(work.unit), to: nodeOf(link), label: 'writes' }));
  const wanted = lineage.wanted.flatMap(({ data, writers, readers, watchers }): GraphEdge[] => {
    const watching = new Set(watchers.map(({ work }) => work.unit));
    const nested = writers.filter(({ link }) => link.name !== data.name);
    const reading = writers.length ? readers.filter(({ work }) => !watching.has(work.unit)) : [];
    return [
      ...nested.map(({ link }) => ({ from: nodeOf(link), to: nodeOf(data), label: 'overlaps' })),
      ...reading.map(({ work }) => ({ from: nodeOf(data), to: nodeOf(work.unit), label: 'reads' })),
    ];
  });
  return [...written, ...wanted];
}

/** What starts what in a target, and what is written and read on the way. A table is spelt as its first trigger has it. */
export function projectGraph(project: ProjectTarget): Graph {
  const { nodes, edges } = targetGraph(joined(project));
  const spellings = new Map<string, GraphNode>();
  const spelt = (node: GraphNode): GraphNode => {
    const name = dataOf(node)?.name;
    if (name !== undefined && !spellings.has(name)) spellings.set(name, node);
    return (name !== undefined && spellings.get(name)) || node;
  };
  const all = [...edges, ...dataEdges(project)].map((edge) => ({
    ...edge,
    from: spelt(edge.from),
    to: spelt(edge.to),
  }));
  return { nodes, edges: all };
}

/** The ids of the nodes that stand for a subject. A folder may have several. */
function idsOf({ edges }: Graph, subject: Subject): string[] {
  if (isUnit(subject)) return [nodeId(nodeOf(subject))];
  const nodes = edges.flatMap(({ from, to }) => [from, to]).filter(dataOf);
  return new DataIndex(nodes, (node) => dataOf(node) as Data).overlapping(subject).map(nodeId);
}

/** The graph without the edges that lead from a folder around the subject to the others inside that. */
function withoutSiblings(graph: Graph, subject: Subject): Graph {
  const own = new Set(idsOf(graph, subject));
  const isKept = ({ from, to, label }: GraphEdge): boolean =>
    label !== 'overlaps' || own.has(nodeId(from)) === own.has(nodeId(to));
  return { ...graph, edges: graph.edges.filter(isKept) };
}

/** The ids of the subject's nodes, and of all that edges lead to from there, forwards or backwards. */
function reached(graph: Graph, subject: Subject, start: 'from' | 'to'): Set<string> {
  const end = start === 'from' ? 'to' : 'from';
  const groups = groupBy(graph.edges, (edge) => nodeId(edge[start]));
  const next = new Map([...groups].map(([id, edges]) => [id, edges.map((edge) => nodeId(edge[end]))]));
  return reachable(next.set('', idsOf(graph, subject)), '');
}

/** The part of a graph that is upstream or downstream of a subject. */
export function around(whole: Graph, subject: Subject): Graph {
  const graph = withoutSiblings(whole, subject);
  const [down, up] = [reached(graph, subject, 'from'), reached(graph, subject, 'to')];
  const edges = graph.edges.filter(({ from, to }) => down.has(nodeId(from)) || up.has(nodeId(to)));
  const nodes = graph.nodes.filter((node) => down.has(nodeId(node)) || up.has(nodeId(node)));
  return { nodes: nodes.length || edges.length ? nodes : [nodeOf(subject)], edges };
}

/** What leads to a subject, at any remove, nearest first. */
export function upstreamOf(graph: Graph, subject: Subject): GraphNode[] {
  const nodes = new Map(graph.edges.map(({ from }) => [nodeId(from), from]));
  const own = new Set(idsOf(graph, subject));
  return [...reached(withoutSiblings(graph, subject), subject, 'to')].flatMap(
    (id) => (!own.has(id) && nodes.get(id)) || [],
  );
}

import { memo } from '../../base/memo';
import { DataIndex } from '../lineage/data-index';
import { lineageOf } from '../lineage/lineage';
import { type Data, folderId, tableId } from '../lineage/links';
import { type DataOrUnit, isUnit } from '../lineage/subject';
import { joined } from '../project/joined';
import { NOUNS, type ProjectTarget } from '../project/project-target';
import { nodeId, partAround } from './around';
import { type Graph, type GraphEdge, type GraphNode, targetGraph } from './graph';

/** The node of a job, a pipeline, a table or a folder. */
export function nodeOf(subject: DataOrUnit): GraphNode {
  if (isUnit(subject)) return { kind: NOUNS[subject.section], label: subject.id };
  return { kind: subject.kind === 'table' ? 'table' : 'files', label: subject.name };
}

/** The table or folder that a node is, if it is one. */
export function dataOf({ kind, label }: GraphNode): Data | undefined {
  if (kind === 'table') return { kind, name: tableId(label) };
  return kind === 'files' ? { kind: 'folder', name: folderId(label) } : undefined;
}

/** A read of what the project does not write links nothing, and is mostly left out. */
type Reads = 'all reads' | 'linking reads';

/** What writes and reads what. */
function dataEdges(project: ProjectTarget, reads: Reads): GraphEdge[] {
  const lineage = lineageOf(project);
  const writes = lineage.allWrites();
  const written = writes.map(({ work, link }) => ({ from: nodeOf(work.unit), to: nodeOf(link), label: 'writes' }));
  const wanted = lineage.wanted.flatMap(({ data, writers, readers, watchers }): GraphEdge[] => {
    const watching = new Set(watchers.map(({ work }) => work.unit));
    const nested = writers.filter(({ link }) => link.name !== data.name);
    const reading =
      writers.length || reads === 'all reads' ? readers.filter(({ work }) => !watching.has(work.unit)) : [];
    return [
      ...nested.map(({ link }) => ({ from: nodeOf(link), to: nodeOf(data), label: 'overlaps' })),
      ...reading.map(({ work }) => ({ from: nodeOf(data), to: nodeOf(work.unit), label: 'reads' })),
    ];
  });
  return [...written, ...wanted];
}

/** What starts what in a target, and what is written and read on the way. A table is spelt as its first trigger has it. */
export function projectGraph(project: ProjectTarget, reads: Reads = 'linking reads'): Graph {
  const { nodes, edges } = targetGraph(joined(project));
  const spellings = new Map<string, GraphNode>();
  const spelt = (node: GraphNode): GraphNode => {
    const name = dataOf(node)?.name;
    if (name !== undefined && !spellings.has(name)) spellings.set(name, node);
    return (name !== undefined && spellings.get(name)) || node;
  };
  const all = [...edges, ...dataEdges(project, reads)].map((edge) => ({
    ...edge,
    from: spelt(edge.from),
    to: spelt(edge.to),
  }));
  return { nodes, edges: all };
}

const dataNodesIn = memo(({ edges }: Graph) => {
  const nodes = new Map(edges.flatMap(({ from, to }) => [from, to].filter(dataOf)).map((node) => [nodeId(node), node]));
  return new DataIndex(nodes.values(), (node) => dataOf(node) as Data);
});

/** The ids of the nodes that stand for a subject. A folder may have several. */
export function idsOf(graph: Graph, subject: DataOrUnit): string[] {
  return (isUnit(subject) ? [nodeOf(subject)] : dataNodesIn(graph).overlapping(subject)).map(nodeId);
}

/** The part of a graph that is upstream or downstream of a subject, or else the subject alone. */
export function around(whole: Graph, subject: DataOrUnit): Graph {
  const part = partAround(whole, idsOf(whole, subject));
  return part.nodes.length || part.edges.length ? part : { nodes: [nodeOf(subject)], edges: [] };
}

/** Gives the node that a subject is in a graph, which spells a table or folder as its first trigger does. */
export function spellingIn(graph: Graph): (subject: DataOrUnit) => GraphNode {
  const nodeFor = (data: Data): GraphNode | undefined =>
    dataNodesIn(graph)
      .within(data)
      .find((node) => dataOf(node)?.name === data.name);
  return (subject) => (!isUnit(subject) && nodeFor(subject)) || nodeOf(subject);
}

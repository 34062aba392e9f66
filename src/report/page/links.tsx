import type { JSX } from 'preact';
import { type GraphNode, nodeId } from '../../analysis/graph/graph';
import { jobHref, usePage } from './context';
import { hrefTo } from './route';
import { jobNode } from './target';

export const nodeHref = (node: GraphNode): string => hrefTo({ view: 'flow', node: nodeId(node) });

/** A name, which leads to its place in the flow if it has one. */
export function NodeLink({ node }: { node: GraphNode }): JSX.Element {
  return usePage().target.node(nodeId(node)) ? <a href={nodeHref(node)}>{node.label}</a> : <span>{node.label}</span>;
}

/** A job's id, which leads to its page if it has one. */
export function JobLink({ id }: { id: string }): JSX.Element {
  const { overview, target } = usePage();
  const job = target.job(id);
  return job ? <a href={jobHref(overview, job)}>{id}</a> : <NodeLink node={jobNode(id)} />;
}

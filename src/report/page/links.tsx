import type { JSX } from 'preact';
import { type GraphNode, nodeId } from '../../analysis/graph/graph';
import type { JobOverview, Overview } from '../../analysis/overview/overview';
import { usePage } from './context';
import { hrefTo } from './route';
import { jobNode } from './target';
import { breakable } from './widgets';

/** What a link calls a job. Unlike its id, that is the same in every target. */
export function jobAddress({ bundles }: Overview, { bundle, key }: JobOverview): string {
  return bundles.length > 1 ? `${bundle}/${key}` : key;
}

export const jobHref = (overview: Overview, job: JobOverview): string =>
  hrefTo({ view: 'job', job: jobAddress(overview, job) });

const isData = ({ kind }: GraphNode): boolean => kind === 'table' || kind === 'files';

/** A table or a folder has a page, which holds its part of the flow. */
export const nodeHref = (node: GraphNode): string =>
  hrefTo({ view: isData(node) ? 'table' : 'flow', node: nodeId(node) });

/** A name, which leads to its place in the flow if it has one. */
export function NodeLink({ node }: { node: GraphNode }): JSX.Element {
  const name = breakable(node.label);
  return usePage().target.node(nodeId(node)) ? <a href={nodeHref(node)}>{name}</a> : <span>{name}</span>;
}

/** The same, but a job leads to its page if it has one. */
export function PageLink({ node }: { node: GraphNode }): JSX.Element {
  const { overview, target } = usePage();
  const job = node.kind === 'job' && target.job(node.label);
  return job ? <a href={jobHref(overview, job)}>{breakable(node.label)}</a> : <NodeLink node={node} />;
}

export const JobLink = ({ id }: { id: string }): JSX.Element => <PageLink node={jobNode(id)} />;

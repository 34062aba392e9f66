import { type GraphNode, nodeId } from '../../analysis/graph/graph';
import type { FlowNode, JobOverview, PlacedChange, TargetOverview } from '../../analysis/overview/overview';
import { Starts } from '../../analysis/overview/starts';
import { groupByEach } from '../../base/json';
import { memo } from '../../base/memo';

/** A target, with what the views look up in it. */
export interface PageTarget extends TargetOverview {
  readonly starts: Starts;
  /** The instant of a job's next start by the clock. */
  nextStart(id: string): number | undefined;
  job(id: string): JobOverview | undefined;
  node(id: string): FlowNode | undefined;
  /** The node of a table or folder, by the name that lineage has for it. */
  data(name: string): FlowNode | undefined;
  changesOf(node: GraphNode): PlacedChange[];
}

/** When the page was opened. */
export const NOW = Date.now();

export const targetOf = memo((overview: TargetOverview): PageTarget => {
  const jobs = new Map(overview.jobs.map((job) => [job.id, job]));
  const starts = new Starts(overview.clocks, (id) => jobs.has(id));
  const nodes = new Map(overview.flow.nodes.map((node) => [nodeId(node), node]));
  const data = new Map(overview.flow.nodes.map((node) => [node.data, node]));
  const changes = groupByEach(overview.changes, (change) => [...change.nodes, ...change.reached].map(nodeId));
  return {
    ...overview,
    starts,
    nextStart: starts.nextAfter(NOW),
    job: (id) => jobs.get(id),
    node: (id) => nodes.get(id),
    data: (name) => data.get(name),
    changesOf: (node) => changes.get(nodeId(node)) ?? [],
  };
});

export const jobNode = (id: string): GraphNode => ({ kind: 'job', label: id });

import { type GraphNode, nodeId } from '../../analysis/graph/graph';
import type {
  FlowNode,
  JobOverview,
  PlacedChange,
  TableOverview,
  TargetOverview,
} from '../../analysis/overview/overview';
import { Starts } from '../../analysis/overview/starts';
import { groupByEach } from '../../base/json';
import { memo } from '../../base/memo';

/** The node of a table or a folder. */
export interface TableNode extends FlowNode {
  readonly table: TableOverview;
}

/** A target, with what the views look up in it. */
export interface PageTarget extends TargetOverview {
  readonly starts: Starts;
  readonly tables: readonly TableNode[];
  /** The instant of a job's next start by a schedule. */
  nextStart(id: string): number | undefined;
  job(id: string): JobOverview | undefined;
  node(id: string): FlowNode | undefined;
  changesOf(node: GraphNode): PlacedChange[];
}

/** When the page was opened. */
export const NOW = Date.now();

export const isTable = (node: FlowNode | undefined): node is TableNode => node?.table !== undefined;

export const targetOf = memo((overview: TargetOverview): PageTarget => {
  const jobs = new Map(overview.jobs.map((job) => [job.id, job]));
  const starts = new Starts(overview.clocks, (id) => jobs.has(id));
  const nodes = new Map(overview.flow.nodes.map((node) => [nodeId(node), node]));
  const changes = groupByEach(overview.changes, (change) => [...change.nodes, ...change.reached].map(nodeId));
  return {
    ...overview,
    starts,
    tables: overview.flow.nodes.filter(isTable),
    nextStart: starts.nextAfter(NOW),
    job: (id) => jobs.get(id),
    node: (id) => nodes.get(id),
    changesOf: (node) => changes.get(nodeId(node)) ?? [],
  };
});

export const jobNode = (id: string): GraphNode => ({ kind: 'job', label: id });

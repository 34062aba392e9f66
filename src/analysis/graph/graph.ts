/** Something that starts or is started. Two nodes are the same if both fields are. */
export interface GraphNode {
  readonly kind: 'files' | 'table' | 'model' | 'schedule' | 'trigger' | 'job' | 'pipeline' | 'task' | 'condition';
  readonly label: string;
}

export interface GraphEdge {
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly label?: string;
  readonly paused?: boolean;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** Text that is the same for the same node. */
export const nodeId = ({ kind, label }: GraphNode): string => `${kind} ${label}`;

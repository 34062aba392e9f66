// Where a reader can start in a flow that is too large to draw.
import type { JSX } from 'preact';
import { nodeId } from '../../../analysis/graph/graph';
import type { FlowNode } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import { counted } from '../../../base/wording';
import { NodeLink } from '../links';
import { List } from '../lists';
import { TableSummary } from '../table/table-facts';
import { readerCount } from '../table/uses';
import { isTable } from '../target';
import { Badges, Section } from '../widgets';
import { byName, type Sign } from '../words';
import { isRunnable, nodesIn, type Scene } from './scene';

/** The gravest is last. */
const STANDSTILLS: readonly Sign[] = ['paused', 'no-writer', 'ended', 'cannot-run', 'starved'];
const STEP = 8;

/** Those of some nodes whose count is at least `least`, the greatest first. */
function ranked<T extends FlowNode>(
  nodes: readonly T[],
  countOf: (node: T) => number,
  least = 2,
): { node: T; count: number }[] {
  return nodes
    .map((node) => ({ node, count: countOf(node) }))
    .filter(({ count }) => count >= least)
    .sort((a, b) => b.count - a.count || byName(a.node.label, b.node.label));
}

/** Gives how many other jobs and pipelines a job or a pipeline starts, or writes something for. */
function dependantsIn({ spots, links }: Scene): (node: FlowNode) => number {
  const runnable = new Set(nodesIn(spots).filter(isRunnable).map(nodeId));
  const next = groupBy(links, ({ from }) => from);
  const after = (id: string): string[] => next.get(id)?.map(({ to }) => to) ?? [];
  return (node) => {
    const reached = after(nodeId(node)).flatMap((id) => (runnable.has(id) ? id : after(id)));
    return new Set(reached.filter((id) => runnable.has(id) && id !== nodeId(node))).size;
  };
}

interface CardsProps<T> {
  readonly title: string;
  readonly items: readonly { node: T; count: number }[];
  readonly children?: (node: T, count: number) => JSX.Element;
}

function Cards<T extends FlowNode>({ title, items, children }: CardsProps<T>): JSX.Element | null {
  return items.length ? (
    <Section title={title}>
      <List name={title} items={items} look="cards" step={STEP}>
        {({ node, count }) => (
          <>
            <NodeLink node={node} />
            {children?.(node, count)}
            <Badges signs={node.marks} />
          </>
        )}
      </List>
    </Section>
  ) : null;
}

/** The tables and the jobs that most depend on, and what stands still. The scene has a spot for each node. */
export function Landmarks({ scene }: { scene: Scene }): JSX.Element {
  const nodes = nodesIn(scene.spots);
  const gravity = ({ marks }: FlowNode): number => Math.max(...marks.map((mark) => STANDSTILLS.indexOf(mark) + 1));
  return (
    <>
      <Cards title="The most read tables" items={ranked(nodes.filter(isTable), readerCount)}>
        {(node) => <TableSummary node={node} />}
      </Cards>
      <Cards
        title="The jobs and pipelines that feed most others"
        items={ranked(nodes.filter(isRunnable), dependantsIn(scene))}
      >
        {({ kind }, count) => <p class="about">{`${kind} · leads directly to ${counted(count, 'other')}`}</p>}
      </Cards>
      <Cards title="Standing still" items={ranked(nodes, gravity, 1)} />
    </>
  );
}

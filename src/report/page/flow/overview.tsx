// What stands in for a flow that is too large to draw.

import type { JSX } from 'preact';
import type { FlowNode } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import { counted, listed } from '../../../base/wording';
import { type Box, Diagram } from '../diagram';
import { NodeLink, nodeHref } from '../links';
import { List } from '../lists';
import { hrefTo, hrefWith } from '../route';
import { Badges, breakable, Section } from '../widgets';
import { byName, CHANGE_MARKS, nounOf, type Sign } from '../words';
import { bundleLinks } from './bundle-links';
import { isRunnable, nodesIn, type Scene, type SceneSpot, separateParts } from './scene';

/** Past this many, bundles and the links between them are a tangle too. */
const MOST_BUNDLES = 30;

/** A job that is only known by an id is not one of the project's. */
const isThere = (node: FlowNode): boolean => !isRunnable(node) || node.subject !== undefined;

/** `12 jobs, 3 tables`. */
export function tallyOf(nodes: readonly FlowNode[]): string {
  const kinds = groupBy(nodes, (node) => isThere(node) && node.kind);
  return (['job', 'pipeline', 'table', 'files'] as const)
    .flatMap((kind) => (kinds.has(kind) ? counted(kinds.get(kind)?.length ?? 0, nounOf(kind)) : []))
    .join(', ');
}

const marksOf = (nodes: readonly FlowNode[]): Sign[] => nodes.flatMap(({ marks }) => marks);

function Card({ title, href, nodes }: { title: string; href?: string; nodes: readonly FlowNode[] }): JSX.Element {
  return (
    <>
      <a href={href}>{breakable(title)}</a>
      <p class="about">{tallyOf(nodes)}</p>
      <Badges signs={marksOf(nodes)} isCounted={nodes.length > 1} />
    </>
  );
}

/** What has changed dangerously comes first, and then what has changed. */
function byChange<T>(items: readonly T[], nodesOf: (item: T) => readonly FlowNode[]): T[] {
  const rankOf = (signs: readonly Sign[]): number =>
    Number(signs.includes('danger')) + Number(signs.some((sign) => CHANGE_MARKS.includes(sign)));
  return items
    .map((item) => ({ item, rank: rankOf(marksOf(nodesOf(item))) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ item }) => item);
}

/** The bundles of a project, and which leads to which. */
export function Bundles({ scene }: { scene: Scene }): JSX.Element {
  const owned = nodesIn(scene.spots).filter(({ bundle }) => bundle !== undefined);
  const bundles = [...groupBy(owned, ({ bundle }) => String(bundle))].sort(([a], [b]) => byName(a, b));
  const href = (bundle: string): string => hrefTo({ view: 'flow', bundle });
  const links = bundleLinks(scene);
  const boxes = bundles.map(
    ([id, nodes]): Box => ({
      id,
      kind: 'job',
      caption: tallyOf(nodes),
      label: id,
      signs: marksOf(nodes),
      isCounted: true,
      isStack: true,
      href: href(id),
    }),
  );
  return (
    <Section title="The bundles">
      {links.length > 0 && links.length <= MOST_BUNDLES && bundles.length <= MOST_BUNDLES ? (
        <Diagram title="The bundles" boxes={boxes} arrows={links} />
      ) : (
        <List name="bundles" items={byChange(bundles, ([, nodes]) => nodes)} look="cards" step={120}>
          {([name, nodes]) => <Card title={name} href={href(name)} nodes={nodes} />}
        </List>
      )}
    </Section>
  );
}

/** The parts of a scene that have nothing to do with each other. */
export function Parts({ scene, title }: { scene: Scene; title: string }): JSX.Element {
  const card = (part: readonly SceneSpot[]): JSX.Element => {
    const nodes = nodesIn(part);
    const names = nodes.filter(isRunnable).map(({ label }) => label);
    const [{ id }] = part;
    const href =
      nodes.length > 1 ? hrefWith({ part: id, fleet: part.length > 1 ? undefined : id }) : nodeHref(nodes[0]);
    return <Card title={listed(names, 'and', 2) || nodes[0].label} href={href} nodes={nodes} />;
  };
  return (
    <Section title={title}>
      <List name="parts" items={byChange(separateParts(scene), nodesIn)} look="cards" step={60}>
        {card}
      </List>
    </Section>
  );
}

/** What is marked as in danger, wherever it is in the flow, or if it is there no more. */
export function Dangers({ nodes }: { nodes: readonly FlowNode[] }): JSX.Element | null {
  const marked = nodes.filter(({ marks }) => marks.includes('danger'));
  if (!marked.length) return null;
  return (
    <div class="notice bad">
      <strong>Dangerous changes touch these:</strong>
      <List name="dangers" items={marked} look="chips">
        {(node) => <NodeLink node={node} />}
      </List>
    </div>
  );
}

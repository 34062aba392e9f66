// What stands in for a flow that is too large to draw.

import type { JSX } from 'preact';
import type { FlowNode } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import { counted, listed, withCommas } from '../../../base/wording';
import { type Box, Diagram } from '../diagram';
import { NodeLink, nodeHref } from '../links';
import { hrefTo, hrefWith } from '../route';
import { Badge, breakable, List, Section } from '../widgets';
import { byName, CHANGE_MARKS, nounOf, type Sign } from '../words';
import { bundleLinks } from './bundle-links';
import { busiest, isRunnable, nodesIn, type Scene, type SceneSpot, separateParts, spotKind } from './scene';

/** Past this many, bundles and the links between them are a tangle too. */
const MOST_BUNDLES = 30;

/** `12 jobs, 3 tables`. */
export function tallyOf(nodes: readonly FlowNode[]): string {
  const kinds = groupBy(nodes, ({ kind, marks }) => !marks.includes('removed') && kind);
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
      <p class="badges">
        {[...groupBy(marksOf(nodes), (sign) => sign)].map(([sign, { length }]) => (
          <Badge key={sign} sign={sign} count={nodes.length > 1 ? length : undefined} />
        ))}
      </p>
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
      signs: [...new Set(marksOf(nodes))],
      isStack: true,
      href: href(id),
    }),
  );
  if (links.length && bundles.length <= MOST_BUNDLES)
    return <Diagram title="The bundles" boxes={boxes} arrows={links} />;
  return (
    <List items={byChange(bundles, ([, nodes]) => nodes)} look="cards" step={120}>
      {([name, nodes]) => <Card title={name} href={href(name)} nodes={nodes} />}
    </List>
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
      <List items={byChange(separateParts(scene), nodesIn)} look="cards" step={60}>
        {card}
      </List>
    </Section>
  );
}

/** The jobs and tables that most depend on. */
export function Landmarks({ scene }: { scene: Scene }): JSX.Element | null {
  const hubs = busiest(scene).filter(({ uses }) => uses > 2);
  if (!hubs.length) return null;
  return (
    <Section title="Most depended on">
      <List items={hubs} look="cards" step={8}>
        {({ spot, uses }) => (
          <>
            <NodeLink node={spot.members[0]} />
            <p class="about">{`${nounOf(spotKind(spot))} · leads directly to ${withCommas(uses)}`}</p>
          </>
        )}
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
      <List items={marked} look="chips">
        {(node) => <NodeLink node={node} />}
      </List>
    </div>
  );
}

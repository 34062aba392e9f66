import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { FlowNode } from '../../../analysis/overview/overview';
import { usePage } from '../context';
import { NodeLink } from '../links';
import { List } from '../lists';
import { hrefTo } from '../route';
import { TableSummary } from '../table/table-facts';
import { TableView } from '../table/table-view';
import { isTable, type PageTarget } from '../target';
import { Badges, Empty, Filter, SearchBox } from '../widgets';
import { hasAll, nounOf, wordsOf } from '../words';
import { Around } from './around';
import { isClock, nodesIn, ofBundle, sceneOf } from './scene';
import { Whole } from './whole';

/** The node of an id from any target. A job has its bundle in front only in a target that several bundles have. */
function nodeIn(target: PageTarget, id: string): FlowNode | undefined {
  const isMeant = ({ kind, label, bundle }: FlowNode): boolean =>
    id === `${kind} ${bundle}/${label}` || id === `${kind} ${label.replace(`${bundle}/`, '')}`;
  const [only, another] = target.flow.nodes.filter(isMeant);
  return target.node(id) ?? (another ? undefined : only);
}

function Matches({ search }: { search: string }): JSX.Element {
  const { target, route } = usePage();
  const words = wordsOf(search);
  const all = route.bundle ? nodesIn(ofBundle(sceneOf(target.flow), route.bundle).spots) : target.flow.nodes;
  const nodes = all.filter((node) => !isClock(node) && hasAll(node.label, words));
  if (!nodes.length) return <Empty>No job, pipeline, table or folder here has that in its name.</Empty>;
  return (
    <List name="matches" items={nodes} look="cards" step={24}>
      {(node) => (
        <>
          <NodeLink node={node} />
          {isTable(node) ? <TableSummary node={node} /> : <p class="about">{nounOf(node.kind)}</p>}
          <Badges signs={node.marks} />
        </>
      )}
    </List>
  );
}

function Content({ bundles }: { bundles: readonly string[] }): JSX.Element {
  const { target, route } = usePage();
  if (route.search?.trim()) return <Matches search={route.search} />;
  if (route.node === undefined) return <Whole bundles={bundles} />;
  if (/^(?:table|files) /.test(route.node)) return <TableView />;
  const node = nodeIn(target, route.node);
  return node ? <Around node={node} /> : <Empty>{`The flow of ${target.name} has no ${route.node}.`}</Empty>;
}

export function FlowView(): JSX.Element {
  const { target, route } = usePage();
  const bundles = useMemo(() => [...new Set(target.flow.nodes.flatMap(({ bundle }) => bundle ?? []))], [target]);
  const isPart = Boolean(route.node ?? route.part ?? route.fleet);
  if (!target.flow.nodes.length) return <Empty>No job or pipeline is defined in {target.name}.</Empty>;
  return (
    <>
      <search class="filters">
        <SearchBox hint="Job, pipeline, table or folder" />
        {isPart ? (
          <p class="buttons">
            <a href={hrefTo({ view: 'flow' })}>Whole flow</a>
          </p>
        ) : (
          <Filter field="bundle" label="Bundle" values={bundles} />
        )}
      </search>
      <Content bundles={bundles} />
    </>
  );
}

import type { JSX } from 'preact';
import type { GraphNode } from '../../analysis/graph/graph';
import type { PlacedChange } from '../../analysis/overview/overview';
import { counted } from '../../base/wording';
import { usePage } from './context';
import { nodeHref, PageLink } from './links';
import { List } from './lists';
import { Badge, Empty, Section } from './widgets';

/** With `isLinked`, each change leads to the pages of what it is about, and to its place in the flow. */
export function Changes({ changes, isLinked }: { changes: readonly PlacedChange[]; isLinked?: boolean }): JSX.Element {
  return (
    <List name="changes" items={changes} look="rows" step={isLinked ? 50 : 4}>
      {({ kind, danger, message, nodes, reached }) => (
        <>
          <p class="line">
            <Badge sign={danger ? 'danger' : kind === 'added' ? 'added' : 'changed'} />
            {kind !== 'added' && kind !== 'changed' && <code>{kind}</code>}
            {isLinked && nodes.length > 0 && <a href={nodeHref(nodes[0])}>See it in the flow</a>}
          </p>
          <p>{message}</p>
          {isLinked && nodes.length + reached.length > 0 && (
            <List name={message} items={[...nodes, ...reached]} look="chips" step={6}>
              {(node) => <PageLink node={node} />}
            </List>
          )}
        </>
      )}
    </List>
  );
}

/** The changes to a job or a table, for its page. */
export function ChangesOf({ node }: { node: GraphNode }): JSX.Element | null {
  const { overview, target } = usePage();
  const changes = target.changesOf(node);
  return changes.length ? (
    <Section title={`Changes since ${overview.revision}`}>
      <Changes changes={changes} />
    </Section>
  ) : null;
}

export function ChangesView(): JSX.Element {
  const { overview, target } = usePage();
  const { name, changes } = target;
  const dangers = changes.filter(({ danger }) => danger).length;
  if (overview.revision === undefined)
    return <Empty>This report was made without --git, so it has nothing to compare with.</Empty>;
  if (!changes.length)
    return (
      <Empty>
        Nothing has changed in {name} since {overview.revision}.
      </Empty>
    );
  return (
    <>
      <h1 class="tally">
        {counted(changes.length, 'change')} in {name} since {overview.revision}
        {dangers > 0 && `, ${dangers} dangerous`}
      </h1>
      <Changes changes={changes} isLinked />
    </>
  );
}

import type { JSX } from 'preact';
import type { PlacedChange } from '../../analysis/overview/overview';
import { counted } from '../../base/wording';
import { usePage } from './context';
import { NodeLink } from './links';
import { Badge, Empty, List } from './widgets';

/** With `isLinked`, each change leads to its jobs and pipelines in the flow. */
export function Changes({ changes, isLinked }: { changes: readonly PlacedChange[]; isLinked?: boolean }): JSX.Element {
  return (
    <List items={changes} look="rows" step={50}>
      {({ kind, danger, message, nodes, reached }) => (
        <>
          <p class="line">
            <Badge sign={danger ? 'danger' : kind === 'added' ? 'added' : 'changed'} />
            {kind !== 'added' && kind !== 'changed' && <code>{kind}</code>}
          </p>
          <p>{message}</p>
          {isLinked && nodes.length > 0 && (
            <List items={[...nodes, ...reached]} look="chips" step={6}>
              {(node) => <NodeLink node={node} />}
            </List>
          )}
        </>
      )}
    </List>
  );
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

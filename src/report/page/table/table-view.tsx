import type { JSX } from 'preact';
import { nodeId } from '../../../analysis/graph/graph';
import { withCommas } from '../../../base/wording';
import { ChangesOf } from '../changes-view';
import { usePage } from '../context';
import { Around } from '../flow/around';
import { NodeLink } from '../links';
import { Few, List } from '../lists';
import { hrefTo } from '../route';
import { isTable, type TableNode } from '../target';
import { Badge, Badges, breakable, Empty, Fact, Section } from '../widgets';
import { nounOf, searchable, sentence } from '../words';
import { Answer } from './table-facts';
import { Users } from './users';
import { namesakesOf, usersOf } from './uses';

function Facts({ node }: { node: TableNode }): JSX.Element {
  const deadlines = usePage().target.deadlines.filter(({ table }) => nodeId(table) === nodeId(node));
  return (
    <dl class="facts card">
      <Fact name="How often it is written">
        <Answer answer={node.table.often} />
      </Fact>
      <Fact name="How old its data gets">
        <Answer answer={node.table.age} />
      </Fact>
      <Fact name="Deadline">
        {!deadlines.length && <span class="quiet">None</span>}
        {deadlines.map(({ verdict, slack, when }, index) => (
          <p key={index}>
            <Badge sign={verdict} /> <a href={hrefTo({ view: 'deadlines', search: node.label })}>{sentence(slack)}</a>{' '}
            <span class="quiet">{when}</span>
          </p>
        ))}
      </Fact>
    </dl>
  );
}

function WrittenBy({ node }: { node: TableNode }): JSX.Element {
  const { overview, target } = usePage();
  const { writers } = node.table;
  const lost = target.flow.lost.filter(({ to }) => nodeId(to) === nodeId(node));
  return (
    <Section title={`Written by (${withCommas(usersOf(writers).length)})`}>
      {lost.length > 0 && (
        <p class="notice bad">
          At {overview.revision} it was written by{' '}
          <Few name="lost writers" items={lost}>
            {({ from }) => <NodeLink node={from} />}
          </Few>
          , and no longer is.
        </p>
      )}
      {node.marks.includes('external') && <p class="notice info">Something outside the project writes it.</p>}
      {writers.length ? (
        <Users uses={writers} side="writers" />
      ) : (
        <Empty>Nothing in the project is known to write it.</Empty>
      )}
    </Section>
  );
}

/** The page of a table or a folder. */
function TablePage({ node }: { node: TableNode }): JSX.Element {
  const { readers } = node.table;
  return (
    <>
      <div class="heading">
        <div>
          <p class="about">{sentence(nounOf(node.kind))}</p>
          <h1>
            {breakable(node.label)} {node.marks.length > 0 && <Badges signs={node.marks} />}
          </h1>
        </div>
      </div>
      <Facts node={node} />
      <ChangesOf node={node} />
      <div class="split">
        <WrittenBy node={node} />
        <Section title={`Read by (${withCommas(usersOf(readers).length)})`}>
          {readers.length ? <Users uses={readers} side="readers" /> : <Empty>Nothing is known to read it.</Empty>}
        </Section>
      </div>
      <Section title="In the flow">
        <Around node={node} />
      </Section>
    </>
  );
}

export function TableView(): JSX.Element {
  const { target, route } = usePage();
  const id = route.node ?? '';
  const node = target.node(id);
  if (isTable(node)) return <TablePage node={node} />;
  const [name, namesakes] = [id.replace(/^\w+ /, ''), namesakesOf(target, id)];
  if (namesakes[0]?.label.toLowerCase() === searchable(name)) return <TablePage node={namesakes[0]} />;
  if (!namesakes.length)
    return (
      <Empty>
        Nothing in {target.name} is known to use {name || 'that'}.{' '}
        <a href={hrefTo({ view: 'tables' })}>See all tables.</a>
      </Empty>
    );
  return (
    <>
      <p class="notice info">
        Nothing in {target.name} uses {name}. {namesakes.length > 1 ? 'These have' : 'This one has'} the same name in
        another catalog or schema.
      </p>
      {namesakes.length > 1 ? (
        <List name="namesakes" items={namesakes} look="cards">
          {(one) => <NodeLink node={one} />}
        </List>
      ) : (
        <TablePage node={namesakes[0]} />
      )}
    </>
  );
}

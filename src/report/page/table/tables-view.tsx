import type { JSX } from 'preact';
import { memo } from '../../../base/memo';
import { counted, withCommas } from '../../../base/wording';
import { usePage } from '../context';
import { NodeLink } from '../links';
import { useSome } from '../lists';
import { hrefTo } from '../route';
import type { PageTarget, TableNode } from '../target';
import { Badges, Empty, SearchBox, Tally } from '../widgets';
import { byName, hasAll, wordsOf } from '../words';
import { Answer, Writers } from './table-facts';
import { readerCount } from './uses';

const COLUMNS = { table: 'Table or folder', writers: 'Written by', readers: 'Readers', often: 'How often', age: 'Age' };

/** Those with most readers come first, and among those the ones that the project writes. */
const byReaders = memo(({ tables }: PageTarget): TableNode[] =>
  tables.toSorted(
    (a, b) =>
      readerCount(b) - readerCount(a) ||
      Number(!a.table.writers.length) - Number(!b.table.writers.length) ||
      byName(a.label, b.label),
  ),
);

function Row({ node }: { node: TableNode }): JSX.Element {
  return (
    <tr>
      <th scope="row">
        <NodeLink node={node} /> {node.marks.length > 0 && <Badges signs={node.marks} />}
      </th>
      <td data-title={COLUMNS.writers}>
        <Writers node={node} />
      </td>
      <td data-title={COLUMNS.readers}>{withCommas(readerCount(node))}</td>
      <td data-title={COLUMNS.often}>
        <Answer answer={node.table.often} isBrief />
      </td>
      <td data-title={COLUMNS.age}>
        <Answer answer={node.table.age} isBrief />
      </td>
    </tr>
  );
}

export function TablesView(): JSX.Element {
  const { target, route } = usePage();
  const [all, words] = [byReaders(target), wordsOf(route.search)];
  const tables = all.filter(({ label }) => hasAll(label, words));
  const [some, more] = useSome('tables', tables, 50);
  const folders = all.filter(({ kind }) => kind === 'files').length;
  if (!all.length)
    return <Empty>No table or folder is known to be written, read or waited for in {target.name}.</Empty>;
  return (
    <>
      <search class="filters">
        <SearchBox hint="Table or folder" />
      </search>
      <Tally shown={tables.length} all={all.length}>
        {counted(all.length - folders, 'table')}
        {folders > 0 && ` and ${counted(folders, 'folder')}`} in {target.name}, the most read first
      </Tally>
      {tables.length ? (
        <table class="tables">
          <thead>
            <tr>
              {Object.values(COLUMNS).map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {some.map((node) => (
              <Row key={node.label} node={node} />
            ))}
          </tbody>
        </table>
      ) : (
        <Empty>
          No name matches. <a href={hrefTo({ view: 'tables' })}>Clear the search.</a>
        </Empty>
      )}
      {more}
    </>
  );
}

import type { JSX } from 'preact';
import type { DeadlineOverview } from '../../../analysis/overview/overview';
import { groupBy } from '../../../base/json';
import { formatLength } from '../../../base/lengths';
import { counted, listed, withCommas } from '../../../base/wording';
import { usePage } from '../context';
import { NodeLink } from '../links';
import { List } from '../lists';
import { hrefTo } from '../route';
import { Badge, Empty, Place, Prose, SearchBox, Tally } from '../widgets';
import { hasAll, wordsOf } from '../words';
import { PathChart, PathLegend } from './path-chart';

function Deadline({ deadline }: { deadline: DeadlineOverview }): JSX.Element {
  const { name, table, verdict, slack, maxAge, when, worst, cause, hint, location } = deadline;
  return (
    <>
      <h2 class="line">
        <NodeLink node={table} /> <Badge sign={verdict} text={slack} />
      </h2>
      <p class="about">
        {name && `${name} · `}At most {formatLength(maxAge)} old {when} <Place at={location} />
      </p>
      {cause && <Prose lead="Why" text={cause} />}
      {hint && <Prose lead="Fix" text={hint} />}
      {worst && worst.path.length > 0 && <PathChart worst={worst} maxAge={maxAge} />}
    </>
  );
}

export function DeadlinesView(): JSX.Element {
  const { target, route, zone } = usePage();
  const [all, words] = [target.deadlines, wordsOf(route.search)];
  const shown = all.filter(({ name = '', table }) => hasAll(`${name} ${table.label}`, words));
  const verdicts = [...groupBy(all, ({ verdict }) => verdict)].map(
    ([one, { length }]) => `${withCommas(length)} ${one}`,
  );
  const unjudged = target.unjudgedDeadlines > 0 && (
    <p class="notice">
      Left out: {counted(target.unjudgedDeadlines, 'deadline')} with terms that are invalid or rest on a hidden value.{' '}
      <a href={hrefTo({ view: 'findings' })}>The findings say if one is not met.</a>
    </p>
  );
  if (!all.length && unjudged) return unjudged;
  if (!all.length)
    return (
      <Empty>
        No deadline is declared for {target.name}. One says how old a table may be at certain times. It is a Deadline in
        an app, or an entry under deadlines in lakeflow-cdk.yml.
      </Empty>
    );
  return (
    <>
      {unjudged}
      <search class="filters">
        <SearchBox hint="Table or name" />
      </search>
      <Tally shown={shown.length} all={all.length}>
        {counted(all.length, 'deadline')} in {target.name}: {listed(verdicts)}
      </Tally>
      <p class="about">
        Each shows the way of its oldest data to its worst due time in 2027, the year that is worked out. Times are in{' '}
        {zone}.
      </p>
      <PathLegend />
      {shown.length ? (
        <List name="deadlines" items={shown} look="rows" step={10}>
          {(deadline) => <Deadline deadline={deadline} />}
        </List>
      ) : (
        <Empty>
          No deadline matches. <a href={hrefTo({ view: 'deadlines' })}>Clear the search.</a>
        </Empty>
      )}
    </>
  );
}

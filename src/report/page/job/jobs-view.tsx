import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodeId } from '../../../analysis/graph/graph';
import type { JobOverview } from '../../../analysis/overview/overview';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { jobHref, NodeLink } from '../links';
import { List, useSome } from '../lists';
import { hrefTo, hrefWith } from '../route';
import { TableSummary } from '../table/table-facts';
import { tablesFound } from '../table/uses';
import { jobNode } from '../target';
import { Badges, breakable, Empty, Filter, SearchBox, Tally } from '../widgets';
import { CHANGE_MARKS, SIGNS, sentence, triggerName, wordsOf } from '../words';
import { NextRun, Notified, Triggers } from './job-facts';
import { matching, sorted, triggerKindsOf, usesFound } from './job-search';

const COLUMNS = { job: 'Job', triggers: 'Runs', next: 'Next run', told: 'Told of a failure', state: 'State' };
const ROWS = 50;
const MOST_TABLES = 4;
const STATES = new Map(Object.entries(SIGNS).map(([sign, [text]]) => [sign, text]));

function Heading({ column, title, sort }: { column: string; title: string; sort: string }): JSX.Element {
  const order = sort === column ? 'ascending' : sort === `-${column}` ? 'descending' : undefined;
  return (
    <th scope="col" aria-sort={order}>
      <a href={hrefWith({ sort: sort === column ? `-${column}` : column })}>{title}</a>
    </th>
  );
}

/** What a job does with the tables that are searched for. */
function UsesFound({ job }: { job: JobOverview }): JSX.Element | null {
  const { target, route } = usePage();
  const uses = usesFound(target, job, route.search);
  return uses.length ? (
    <div class="about uses">
      <List name={`uses of ${job.id}`} items={uses} step={2}>
        {({ verb, node, pipeline }) => (
          <>
            <span class={`badge ${verb === 'writes' ? 'good' : 'plain'}`}>{verb}</span> <NodeLink node={node} />
            {pipeline && ` through the pipeline ${pipeline.label}`}
          </>
        )}
      </List>
    </div>
  ) : null;
}

function Row({ job }: { job: JobOverview }): JSX.Element {
  const { overview, target } = usePage();
  const { findings } = job;
  const changes = target.node(nodeId(jobNode(job.id)))?.marks.filter((mark) => CHANGE_MARKS.includes(mark)) ?? [];
  const about = [overview.bundles.length > 1 && job.bundle, job.name !== job.key && job.name, ...job.tags];
  return (
    <tr>
      <th scope="row">
        <a href={jobHref(overview, job)}>{breakable(job.key)}</a>{' '}
        {findings.length > 0 && (
          <span class={`badge ${findings.some(({ severity }) => severity === 'error') ? 'bad' : 'warn'}`}>
            {counted(findings.length, 'finding')}
          </span>
        )}
        <p class="about">{about.filter(Boolean).join(' · ')}</p>
        <UsesFound job={job} />
      </th>
      <td data-title={COLUMNS.triggers}>
        <Triggers job={job} />
      </td>
      <td data-title={COLUMNS.next}>
        <NextRun job={job} />
      </td>
      <td data-title={COLUMNS.told}>
        <Notified job={job} />
      </td>
      <td data-title={COLUMNS.state}>
        <Badges signs={[job.state, ...changes]} />
      </td>
    </tr>
  );
}

function Table({ jobs, sort }: { jobs: readonly JobOverview[]; sort: string }): JSX.Element {
  const [some, more] = useSome('jobs', jobs, ROWS);
  return (
    <>
      <table class="jobs">
        <thead>
          <tr>
            {Object.entries(COLUMNS).map(([column, title]) => (
              <Heading key={column} column={column} title={title} sort={sort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {some.map((job) => (
            <Row key={job.id} job={job} />
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function Filters({ jobs }: { jobs: readonly JobOverview[] }): JSX.Element {
  const values = (valuesOf: (job: JobOverview) => readonly string[]): string[] => [...new Set(jobs.flatMap(valuesOf))];
  const [bundles, tags, kinds, states] = useMemo(
    () => [
      values((job) => [job.bundle]),
      values((job) => job.tags),
      values(triggerKindsOf),
      values((job) => [job.state]),
    ],
    [jobs],
  );
  return (
    <search class="filters">
      <SearchBox hint="Job, table, tag, address or notebook" />
      <Filter field="bundle" label="Bundle" values={bundles} />
      <Filter field="tag" label="Tag" values={tags} />
      <Filter field="trigger" label="Trigger" values={kinds} nameOf={triggerName} />
      <Filter field="state" label="State" values={states} nameOf={(state) => STATES.get(state) ?? state} />
      <Filter field="told" label="Told of a failure" values={['nobody', 'somebody']} nameOf={sentence} />
    </search>
  );
}

/** The few tables that a search finds. Their writers may be pipelines, or jobs of a bundle that is not listed. */
function TablesFound(): JSX.Element | null {
  const { target, route } = usePage();
  const tables = tablesFound(target, wordsOf(route.search));
  if (!tables.length) return null;
  return (
    <div class="found">
      {tables.length > MOST_TABLES ? (
        <p class="about">
          <a href={hrefTo({ view: 'tables', search: route.search })}>
            {counted(tables.length, 'name')} of tables or folders
          </a>{' '}
          match too.
        </p>
      ) : (
        <List name="tables found" items={tables} look="cards">
          {(node) => (
            <>
              <NodeLink node={node} />
              <TableSummary node={node} />
            </>
          )}
        </List>
      )}
    </div>
  );
}

export function JobsView(): JSX.Element {
  const { target, route } = usePage();
  const sort = route.sort ?? 'job';
  const all = useMemo(() => sorted(target, sort), [target, sort]);
  const jobs = matching(target, all, route);
  if (!all.length) return <Empty>No job is defined in {target.name}.</Empty>;
  return (
    <>
      <Filters jobs={target.jobs} />
      <TablesFound />
      <Tally shown={jobs.length} all={all.length}>
        {counted(all.length, 'job')} in {target.name}
      </Tally>
      {jobs.length ? (
        <Table jobs={jobs} sort={route.search ? (route.sort ?? '') : sort} />
      ) : (
        <Empty>
          No job matches. <a href={hrefTo({ view: 'jobs' })}>Clear the search and the filters.</a>
        </Empty>
      )}
    </>
  );
}

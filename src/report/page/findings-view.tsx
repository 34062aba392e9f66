import type { JSX } from 'preact';
import type { JobOverview } from '../../analysis/overview/overview';
import { groupByEach } from '../../base/json';
import { memo } from '../../base/memo';
import { counted } from '../../base/wording';
import type { Diagnostic } from '../../model/diagnostics';
import { usePage } from './context';
import { JobLink } from './links';
import { Few, List } from './lists';
import { hrefTo } from './route';
import type { PageTarget } from './target';
import { Badge, Empty, Filter, Place, Prose, Tally } from './widgets';

const pathsOf = ({ path, otherPaths = [] }: Diagnostic): string[] => [path, ...otherPaths];
const placesOf = (finding: Diagnostic): string[] => pathsOf(finding).map((path) => `${finding.rule} ${path}`);
const jobsByPlace = memo(({ jobs }: PageTarget) => groupByEach(jobs, ({ findings }) => findings.flatMap(placesOf)));

/** The jobs that a finding is about. Two bundles may have the same path. */
function jobsOf(target: PageTarget, finding: Diagnostic): JobOverview[] {
  const jobs = new Set(placesOf(finding).flatMap((place) => jobsByPlace(target).get(place) ?? []));
  return [...jobs].filter(({ bundle }) => finding.bundles?.includes(bundle) ?? true);
}

function Finding({ finding, isLinked }: { finding: Diagnostic; isLinked?: boolean }): JSX.Element {
  const { target } = usePage();
  const { severity, rule, message, hint, bundles, location, codeLocation } = finding;
  const [name, jobs] = [placesOf(finding)[0], isLinked ? jobsOf(target, finding) : []];
  return (
    <>
      <p class="line">
        <Badge sign={severity} />
        <a href={hrefTo({ view: 'findings', rule })}>{rule}</a>
        <Place at={location} />
        <Place at={codeLocation} />
      </p>
      <Prose text={message} />
      {hint && <Prose lead="Fix" text={hint} />}
      <p class="about">
        {bundles && <Few name={`bundles of ${name}`} items={bundles} />}
        {bundles && ' · '}
        <Few name={`paths of ${name}`} items={pathsOf(finding)} />
      </p>
      {jobs.length > 0 && (
        <List name={`jobs of ${name}`} items={jobs} look="chips" step={6}>
          {({ id }) => <JobLink id={id} />}
        </List>
      )}
      {isLinked && rule.startsWith('deadline-') && (
        <p>
          <a href={hrefTo({ view: 'deadlines' })}>See the deadlines</a>
        </p>
      )}
    </>
  );
}

/** Errors come first. With `isLinked`, each leads to the pages of its jobs. */
export function Findings({ findings, isLinked }: { findings: readonly Diagnostic[]; isLinked?: boolean }): JSX.Element {
  const rank = ({ severity }: Diagnostic): number => Number(severity !== 'error');
  return (
    <List name="findings" items={findings.toSorted((a, b) => rank(a) - rank(b))} look="rows" step={isLinked ? 50 : 5}>
      {(finding) => <Finding finding={finding} isLinked={isLinked} />}
    </List>
  );
}

export function FindingsView(): JSX.Element {
  const { target, route } = usePage();
  const all = target.findings;
  const shown = all.filter(
    ({ severity, rule }) => severity === (route.severity ?? severity) && rule === (route.rule ?? rule),
  );
  if (!all.length) return <Empty>No rule has found anything in {target.name}. That is no proof that a job runs.</Empty>;
  return (
    <>
      <search class="filters">
        <Filter field="severity" label="Severity" values={['error', 'warning']} />
        <Filter field="rule" label="Rule" values={all.map(({ rule }) => rule)} />
      </search>
      <Tally shown={shown.length} all={all.length}>
        {counted(all.length, 'finding')} in {target.name}
      </Tally>
      {shown.length ? (
        <Findings findings={shown} isLinked />
      ) : (
        <Empty>
          No finding matches. <a href={hrefTo({ view: 'findings' })}>Clear the filters.</a>
        </Empty>
      )}
    </>
  );
}

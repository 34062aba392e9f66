import type { JSX } from 'preact';
import { counted, listed, withCommas } from '../../base/wording';
import { describeCount } from '../../model/diagnostic-text';
import type { Diagnostic } from '../../model/diagnostics';
import { usePage } from './context';
import { hrefTo } from './route';
import { Badge, Empty, Filter, List, Place } from './widgets';

/** A message, with each word in backticks as code. Those inside a quoted or dotted name are the user's, and stay. */
const withCode = (text: string): (string | JSX.Element)[] =>
  text
    .split(/(?<=^|\s)`([^`]+)`(?![^\s,;:)])/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

function Finding({ finding }: { finding: Diagnostic }): JSX.Element {
  const { severity, rule, message, hint, path, bundles, location, codeLocation } = finding;
  const where = [bundles && listed(bundles, 'and', 3), path, describeCount(finding)].filter(Boolean).join(' · ');
  return (
    <>
      <p class="line">
        <Badge sign={severity} />
        <a href={hrefTo({ view: 'findings', rule })}>{rule}</a>
        <Place at={location} />
        <Place at={codeLocation} />
      </p>
      <p>{withCode(message)}</p>
      {hint && (
        <p>
          <strong>Fix:</strong> {withCode(hint)}
        </p>
      )}
      <p class="about">{where}</p>
    </>
  );
}

/** Errors come first. */
export function Findings({ findings, step }: { findings: readonly Diagnostic[]; step: number }): JSX.Element {
  const rank = ({ severity }: Diagnostic): number => Number(severity !== 'error');
  return (
    <List items={findings.toSorted((a, b) => rank(a) - rank(b))} look="rows" step={step}>
      {(finding) => <Finding finding={finding} />}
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
      <h1 class="tally" aria-live="polite">
        {shown.length < all.length && `${withCommas(shown.length)} of `}
        {counted(all.length, 'finding')} in {target.name}
      </h1>
      {shown.length ? (
        <Findings findings={shown} step={50} />
      ) : (
        <Empty>
          No finding matches. <a href={hrefTo({ view: 'findings' })}>Clear the filters.</a>
        </Empty>
      )}
    </>
  );
}

// What the list of tables, a table's page and the flow all say of a table.
import type { JSX } from 'preact';
import type { TimeAnswer } from '../../../analysis/overview/overview';
import { counted } from '../../../base/wording';
import { JobLink, PageLink } from '../links';
import { Few } from '../lists';
import type { TableNode } from '../target';
import { sentence } from '../words';
import { jobsOf, readerCount, usersOf } from './uses';

/** Its writers by name. A pipeline comes with the jobs that run it. */
export function Writers({ node }: { node: TableNode }): JSX.Element {
  const { writers } = node.table;
  if (!writers.length)
    return <span class="quiet">{node.marks.includes('external') ? 'From outside' : 'Not known'}</span>;
  const runners = (pipeline: string): string[] =>
    jobsOf(writers.filter(({ by }) => by.kind === 'pipeline' && by.label === pipeline));
  return (
    <span>
      <Few name={`writers of ${node.label}`} items={usersOf(writers)} step={2}>
        {(by) => (
          <>
            {by.kind === 'pipeline' && 'the pipeline '}
            <PageLink node={by} />
            {by.kind === 'pipeline' && runners(by.label).length > 0 && (
              <>
                {' (run by '}
                <Few name={`runners of ${by.label}`} items={runners(by.label)} step={2}>
                  {(id) => <JobLink id={id} />}
                </Few>
                )
              </>
            )}
          </>
        )}
      </Few>
    </span>
  );
}

/** A line for a card. */
export function TableSummary({ node }: { node: TableNode }): JSX.Element {
  return (
    <p class="about">
      {counted(readerCount(node), 'reader')} ·{' '}
      {node.table.writers.length ? (
        <>
          written by <Writers node={node} />
        </>
      ) : (
        'no known writer'
      )}
    </p>
  );
}

export function Answer({ answer, isBrief }: { answer: TimeAnswer | undefined; isBrief?: boolean }): JSX.Element {
  if (!answer) return <span class="quiet">Not known</span>;
  return (
    <>
      <span>{sentence(answer.text)}</span>
      {answer.note && !isBrief && <p class="about">{answer.note}</p>}
    </>
  );
}

import type { JSX } from 'preact';
import { nodeId } from '../../../analysis/graph/graph';
import type { TableUse } from '../../../analysis/overview/overview';
import { usePage } from '../context';
import { NextRun, Triggers } from '../job/job-facts';
import { JobLink, PageLink } from '../links';
import { Few, List } from '../lists';
import { Badge, Badges, breakable, Place } from '../widgets';
import { byName, sentence } from '../words';
import { byUser, jobsOf } from './uses';

function Deed({ use, isPaused }: { use: TableUse; isPaused: boolean }): JSX.Element {
  const { deed, task, name = 'it', location } = use;
  return (
    <>
      {task ? (
        <>
          Task {breakable(task)} {deed}
        </>
      ) : (
        sentence(deed)
      )}{' '}
      {breakable(name)} <Place at={location} /> {use.isPaused && !isPaused && <Badge sign="paused" />}
    </>
  );
}

/** When a job runs, for whoever asks when a table is refreshed. */
function When({ id }: { id: string }): JSX.Element | null {
  const job = usePage().target.job(id);
  return job ? (
    <div class="about">
      <Triggers job={job} />
      Next run: <NextRun job={job} />
    </div>
  ) : null;
}

/** A job, a pipeline or a view, with each place at which it uses the table. */
function User({ uses, side }: { uses: readonly TableUse[]; side: UseSide }): JSX.Element {
  const { target } = usePage();
  const [{ by }] = uses;
  const signs = target.node(nodeId(by))?.marks.filter((mark) => mark !== 'unknown-writes') ?? [];
  const runners = [...new Set(uses.flatMap(({ runBy = [] }) => runBy))];
  const jobs = jobsOf(uses);
  const name = `${side} ${nodeId(by)}`;
  return (
    <>
      <p class="line">
        <strong>
          <PageLink node={by} />
        </strong>
        {by.kind === 'pipeline' && <span class="quiet">pipeline</span>}
        <Badges signs={signs} />
      </p>
      <List name={name} items={uses} step={3}>
        {(use) => <Deed use={use} isPaused={signs.includes('paused')} />}
      </List>
      {runners.length > 0 && (
        <p>
          Run by{' '}
          <Few name={`runners of ${name}`} items={runners}>
            {({ job, task }) => (
              <>
                <JobLink id={job} /> (task {task})
              </>
            )}
          </Few>
        </p>
      )}
      {side === 'writers' && jobs.length === 1 && <When id={jobs[0]} />}
    </>
  );
}

type UseSide = 'writers' | 'readers';

/** The writers or the readers of a table, by name. */
export function Users({ uses, side }: { uses: readonly TableUse[]; side: UseSide }): JSX.Element {
  const users = byUser(uses).sort(([a], [b]) => byName(a.by.label, b.by.label));
  return (
    <List name={side} items={users} look="rows" step={25}>
      {(own) => <User uses={own} side={side} />}
    </List>
  );
}

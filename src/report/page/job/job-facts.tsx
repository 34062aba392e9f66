// What the table of jobs, a job's page and the flow all say of a job.
import type { JSX } from 'preact';
import type { JobOverview } from '../../../analysis/overview/overview';
import { usePage } from '../context';
import { Few, List } from '../lists';
import { NOW } from '../target';
import { instantText } from '../times';
import { Badge, breakable } from '../widgets';
import { sentence } from '../words';

export function Triggers({ job, step = 4 }: { job: JobOverview; step?: number }): JSX.Element {
  if (!job.triggers.length)
    return (
      <span class="quiet">
        {job.state === 'no-known-start' ? 'By hand, or perhaps by an unlinked id' : 'Only by hand'}
      </span>
    );
  return (
    <div>
      <List name={`triggers of ${job.id}`} items={job.triggers} step={step}>
        {({ text, isPaused }) => (
          <>
            {breakable(sentence(text))} {isPaused && <Badge sign="paused" />}
          </>
        )}
      </List>
      {job.pauseReason && <p class="about">Paused for this reason: {job.pauseReason}</p>}
    </div>
  );
}

const UNTIMED = new Map([
  ['continuous', 'Always running'],
  ['periodic', 'Depends on the deploy'],
  ['run_job_task', 'If its caller runs it'],
]);

/** Why no schedule gives a job a next start. */
function whyNoTime({ state, triggers }: JobOverview): string {
  if (state === 'may-be-paused') return 'Not known';
  const live = state === 'live' ? triggers.filter(({ isPaused }) => !isPaused) : [];
  if (live.some(({ isUnclear }) => isUnclear)) return 'Not known';
  // A schedule that is known, and has given no time, has ended.
  const other = live.find(({ kind }) => kind !== 'schedule');
  return other ? (UNTIMED.get(other.kind) ?? 'On an event') : 'None';
}

/** When a job starts next by the clock, or else why no time can be given. */
export function NextRun({ job }: { job: JobOverview }): JSX.Element {
  const { target, zone } = usePage();
  const at = target.nextStart(job.id);
  if (at === undefined) return <span class="quiet">{whyNoTime(job)}</span>;
  return (
    <time dateTime={new Date(at).toISOString()}>
      {instantText(at, zone, NOW)} <span class="about">{breakable(zone)}</span>
    </time>
  );
}

export function Notified({ job }: { job: JobOverview }): JSX.Element {
  if (!job.notified.length) return <span class="quiet">Nobody</span>;
  return (
    <span>
      <Few name={`told of ${job.id}`} items={job.notified} />
    </span>
  );
}

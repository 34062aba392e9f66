import type { JSX } from 'preact';
import type { Batch, ClockHour } from '../../../analysis/overview/starts';
import { groupBy } from '../../../base/json';
import { JobLink } from '../links';
import { Few, List } from '../lists';
import { clockText } from '../times';
import { Badge, Empty, Section } from '../widgets';
import { byName } from '../words';
import { spanText } from './hours';

/** A card for each job. Its derived starts have one of their own. */
function Cards({
  name,
  batches,
  isSkipped,
}: {
  name: string;
  batches: readonly Batch[];
  isSkipped?: boolean;
}): JSX.Element {
  const starts = batches.flatMap(({ jobs, times, derived }) => jobs.map((job) => ({ job, times, derived })));
  const rows = [...groupBy(starts, ({ job, derived }) => `${!derived} ${job}`)]
    .map(([id, own]) => ({ ...own[0], id, times: own.flatMap(({ times }) => times).sort((a, b) => a - b) }))
    .sort((a, b) => a.times[0] - b.times[0] || byName(a.job, b.job));
  return (
    <List name={name} items={rows} look="cards" step={60}>
      {({ id, job, times, derived }) => (
        <>
          <JobLink id={job} /> {derived && <Badge sign="derived" />} {isSkipped && <Badge sign="skipped" />}
          <p class="about">
            <Few name={`${name} ${id}`} items={times.map(clockText)} step={4} />
            {derived?.dependsOn && `, which depends on ${derived.dependsOn}`}
          </p>
        </>
      )}
    </List>
  );
}

export function HourList({ hour }: { hour: ClockHour }): JSX.Element {
  const { batches, skipped } = hour;
  const title = spanText(hour);
  return (
    <Section title={title}>
      {skipped.length > 0 && (
        <div class="skipped-starts">
          <p class="notice">These do not start, since the clocks of their schedules skip the time.</p>
          <Cards name={`skipped ${title}`} batches={skipped} isSkipped />
        </div>
      )}
      {batches.length > 0 && <Cards name={title} batches={batches} />}
      {!batches.length && !skipped.length && <Empty>No schedule starts a job in this hour.</Empty>}
    </Section>
  );
}

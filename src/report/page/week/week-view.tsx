import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { JobOverview } from '../../../analysis/overview/overview';
import { type Batch, HOUR_MILLIS } from '../../../analysis/overview/starts';
import { groupByEach } from '../../../base/json';
import { counted, listed } from '../../../base/wording';
import { usePage } from '../context';
import { JobLink } from '../links';
import { hrefTo, hrefWith } from '../route';
import { NOW } from '../target';
import { clockText, dayText, isoDate, midnightOf, ONE_DAY } from '../times';
import { Empty, List, Section } from '../widgets';
import { byName } from '../words';
import { HeatMap, startsIn } from './heat-map';

function HourList({ batches, start }: { batches: readonly Batch[]; start: number }): JSX.Element {
  const rows = [...groupByEach(batches, ({ jobs }) => jobs)]
    .map(([job, own]) => ({ job, times: own.flatMap(({ times }) => times).sort((a, b) => a - b) }))
    .sort((a, b) => a.times[0] - b.times[0] || byName(a.job, b.job));
  return (
    <Section title={`${dayText(start)}, ${clockText(start)} to ${clockText(start + HOUR_MILLIS)}`}>
      {rows.length ? (
        <List items={rows} look="cards" step={60}>
          {({ job, times }) => (
            <>
              <JobLink id={job} />
              <p class="about">{listed(times.map(clockText), 'and', 4)}</p>
            </>
          )}
        </List>
      ) : (
        <Empty>No schedule starts a job in this hour.</Empty>
      )}
    </Section>
  );
}

/** What the map cannot show. */
function Absent(): JSX.Element | null {
  const { target } = usePage();
  const isUntimed = ({ id, state }: JobOverview): boolean => state === 'live' && target.nextStart(id) === undefined;
  const [untimed, paused] = [target.jobs.filter(isUntimed), target.jobs.filter(({ state }) => state === 'paused')];
  const unclear = target.jobs.filter(({ triggers }) => triggers.some((one) => one.isUnclear && !one.isPaused));
  return (
    <p class="about">
      A job that another runs is counted once, when that one starts.
      {unclear.length > 0 &&
        ` A trigger of ${counted(unclear.length, 'job')} is invalid or rests on a value that is not known, and is not counted.`}
      {untimed.length > 0 &&
        ` Not shown: ${counted(untimed.length, 'job')} with no fixed time, such as one that waits for a table.`}{' '}
      {paused.length > 0 && (
        <a href={hrefTo({ view: 'jobs', state: 'paused' })}>See {counted(paused.length, 'paused job')}.</a>
      )}
    </p>
  );
}

export function WeekView(): JSX.Element {
  const { target, route, zone } = usePage();
  const midnight = midnightOf(route.week, zone, NOW);
  const hours = useMemo(() => target.starts.week(midnight, zone), [target, midnight, zone]);
  const counts = hours.map(startsIn);
  const total = counts.reduce((sum, count) => sum + count);
  const hour = hours[Number(route.hour)] ? Number(route.hour) : counts.indexOf(Math.max(...counts));
  // On a phone the list is far below the cell that was chosen.
  useEffect(() => {
    if (route.hour) document.querySelector('main section li, main section p')?.scrollIntoView({ block: 'nearest' });
  }, [route.hour]);
  const weekHref = (days: number): string => hrefWith({ week: isoDate(midnight + days * ONE_DAY), hour: undefined });
  return (
    <>
      <div class="heading">
        <h1>
          {counted(total, 'start')} from {dayText(midnight)} to {dayText(midnight + 6 * ONE_DAY)}{' '}
          {isoDate(midnight + 6 * ONE_DAY).slice(0, 4)} <span class="quiet">({zone})</span>
        </h1>
        <nav class="buttons" aria-label="Weeks">
          <a href={weekHref(-7)}>Earlier</a>
          <a href={hrefWith({ week: undefined, hour: undefined })}>Today</a>
          <a href={weekHref(7)}>Later</a>
        </nav>
      </div>
      {total ? (
        <HeatMap counts={counts} midnight={midnight} chosen={hour} />
      ) : (
        <Empty>No schedule is known to start a job of {target.name} in these seven days.</Empty>
      )}
      <Absent />
      {total > 0 && <HourList key={hour} batches={hours[hour]} start={midnight + hour * HOUR_MILLIS} />}
    </>
  );
}

import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { JobOverview } from '../../../analysis/overview/overview';
import type { ClockHour } from '../../../analysis/overview/starts';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { JobLink } from '../links';
import { Few } from '../lists';
import { hrefTo, hrefWith } from '../route';
import { NOW } from '../target';
import { clockText, dayText, isoDate, midnightOf, ONE_DAY } from '../times';
import { Empty } from '../widgets';
import { HeatMap } from './heat-map';
import { HourList } from './hour-list';
import { hourId, startsIn } from './hours';

/** What the map cannot show. */
function Absent(): JSX.Element | null {
  const { target } = usePage();
  const derived = new Set(target.clocks.echoes.map(({ job }) => job));
  const isUntimed = ({ id, state }: JobOverview): boolean =>
    state === 'live' && target.nextStart(id) === undefined && !derived.has(id);
  const [untimed, paused] = [target.jobs.filter(isUntimed), target.jobs.filter(({ state }) => state === 'paused')];
  const unclear = target.jobs.filter(({ triggers }) => triggers.some((one) => one.isUnclear && !one.isPaused));
  return (
    <p class="about absent">
      A job that a scheduled one runs is counted once, when that one starts.
      {derived.size > 0 &&
        ' A derived start is that of a job which waits for a table, a file or a job, if all before it takes as long as is declared.'}
      {unclear.length > 0 &&
        ` A trigger of ${counted(unclear.length, 'job')} is invalid or rests on a value that is not known, and is not counted.`}
      {untimed.length > 0 && (
        <>
          {' Not shown, since no time is known: '}
          <Few name="untimed" items={untimed}>
            {({ id }) => <JobLink id={id} />}
          </Few>
          .
        </>
      )}{' '}
      {paused.length > 0 && (
        <a href={hrefTo({ view: 'jobs', state: 'paused' })}>See {counted(paused.length, 'paused job')}.</a>
      )}
    </p>
  );
}

/** What a change of the clocks does to the week, in the reader's zone or in that of a schedule. */
function ClockChanges({ hours }: { hours: readonly ClockHour[] }): JSX.Element {
  const midnight = hours[0].wall;
  const skipping = hours.filter(({ skipped }) => skipped.length);
  const jobs = [...new Set(skipping.flatMap(({ skipped }) => skipped.flatMap((batch) => batch.jobs)))];
  const changed = hours.find(({ turn }) => turn);
  const link = (hour: ClockHour): JSX.Element => (
    <a href={hrefWith({ week: isoDate(midnight), hour: hourId(hour, midnight) })}>
      {dayText(hour.wall)} {clockText(hour.wall)}
    </a>
  );
  return (
    <>
      {changed?.turn === 'first' && (
        <p class="notice info">The clocks go back, so the hour from {link(changed)} comes twice, and has two cells.</p>
      )}
      {changed?.turn === 'skipped' && !jobs.length && (
        <p class="notice info">The clocks skip the hour from {link(changed)}, in which no schedule would fire.</p>
      )}
      {jobs.length > 0 && (
        <p class="notice">
          Clocks go forward, which skips a start of{' '}
          <Few name="skipped jobs" items={jobs}>
            {(id) => <JobLink id={id} />}
          </Few>
          . See{' '}
          <Few name="skipping hours" items={skipping}>
            {link}
          </Few>
          .
        </p>
      )}
    </>
  );
}

/** On a phone the list is below the screen. It comes up as far as leaves the chosen hour in sight. */
function revealList(): void {
  const [cell, list] = ['.heat [aria-current]', 'main section :is(li, .empty)'].map((selector) =>
    document.querySelector(selector)?.getBoundingClientRect(),
  );
  if (cell && list) scrollBy(0, Math.max(0, Math.min(list.bottom - innerHeight, cell.top - cell.height)));
}

export function WeekView(): JSX.Element {
  const { target, route, zone } = usePage();
  const midnight = midnightOf(route.week, zone, NOW);
  const hours = useMemo(() => target.starts.week(midnight, zone), [target, midnight, zone]);
  const counts = hours.map(({ batches }) => startsIn(batches));
  const total = counts.reduce((sum, count) => sum + count);
  const isEmpty = !total && hours.every(({ skipped }) => !skipped.length);
  const hour = hours.find((one) => hourId(one, midnight) === route.hour) ?? hours[counts.indexOf(Math.max(...counts))];
  useEffect(() => {
    if (route.hour) revealList();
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
      {isEmpty ? (
        <Empty>No schedule is known to start a job of {target.name} in these seven days.</Empty>
      ) : (
        <>
          <ClockChanges hours={hours} />
          <HeatMap hours={hours} chosen={hour} />
          <HourList hour={hour} />
        </>
      )}
      <Absent />
    </>
  );
}

import type { JSX, TargetedKeyboardEvent } from 'preact';
import { type ClockHour, HOUR_MILLIS } from '../../../analysis/overview/starts';
import { groupBy } from '../../../base/json';
import { counted, withCommas } from '../../../base/wording';
import { hrefWith } from '../route';
import { dayText, isoDate, ONE_DAY } from '../times';
import { hourId, hourText, startsIn } from './hours';

const SHADES = 5;
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** At most five characters, and never fewer than three digits. */
const short = (count: number): string => (count < 10_000 ? `${count}` : `${Number((count / 1000).toPrecision(3))}k`);

/** A shade goes half by size and half by order, so that near counts differ wherever there are shades enough. */
function shadesOf(counts: readonly number[]): Map<number, number> {
  const distinct = [...new Set(counts)].filter(Boolean).sort((a, b) => a - b);
  const shareOf = (count: number, rank: number): number =>
    (count / Math.max(...distinct) + (rank + 1) / distinct.length) / 2;
  return new Map(distinct.map((count, rank) => [count, Math.ceil(shareOf(count, rank) * SHADES)]));
}

const ARROWS = new Map([
  ['ArrowLeft', { isAcross: true, step: -1 }],
  ['ArrowRight', { isAcross: true, step: 1 }],
  ['ArrowUp', { isAcross: false, step: -1 }],
  ['ArrowDown', { isAcross: false, step: 1 }],
]);

/** The map is one stop for Tab, and the arrow keys move within it. On a narrow screen its days are columns. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const arrow = ARROWS.get(event.key);
  if (!arrow || event.altKey || event.metaKey) return;
  event.preventDefault();
  const link = event.target as HTMLAnchorElement;
  // The cell of an hour that comes twice has two links.
  const cells = [...event.currentTarget.querySelectorAll('div')];
  const links = [...event.currentTarget.querySelectorAll('a')];
  const daysAreRows = cells[1].offsetTop === cells[0].offsetTop;
  const nextHour = links[links.indexOf(link) + arrow.step];
  const nextDay = cells[cells.findIndex((cell) => cell.contains(link)) + 24 * arrow.step]?.querySelector('a');
  (arrow.isAcross === daysAreRows ? nextHour : nextDay)?.focus();
}

interface HeatMapProps {
  readonly hours: readonly ClockHour[];
  readonly chosen: ClockHour;
}

export function HeatMap({ hours, chosen }: HeatMapProps): JSX.Element {
  const midnight = hours[0].wall;
  const counts = hours.map(({ batches }) => startsIn(batches));
  const [shades, byWall] = [shadesOf(counts), groupBy(hours, ({ wall }) => wall)];
  const link = (hour: ClockHour): JSX.Element => {
    const [count, skipped] = [startsIn(hour.batches), startsIn(hour.skipped)];
    const derived = startsIn(hour.batches.filter((batch) => batch.derived));
    const notes = [derived && `${withCommas(derived)} derived`, skipped && `${withCommas(skipped)} skipped`];
    const label = `${hourText(hour)}: ${[counted(count, 'start'), ...notes].filter(Boolean).join(', ')}`;
    const looks = [`shade-${shades.get(count) ?? 0}`, hour.turn, derived && 'derived', skipped && 'skips'];
    return (
      <a
        key={hour.turn}
        class={looks.filter(Boolean).join(' ')}
        href={hrefWith({ week: isoDate(midnight), hour: hourId(hour, midnight) })}
        title={label}
        aria-label={label}
        aria-current={hour === chosen || undefined}
        tabIndex={hour === chosen ? 0 : -1}
      >
        {count ? short(count) : ''}
      </a>
    );
  };
  return (
    <figure class="card">
      <nav class="heat" aria-label="Starts by day and hour" onKeyDown={moveFocus}>
        <span />
        {range(24).map((hour) => (
          <span key={`hour ${hour}`}>{`${hour}`.padStart(2, '0')}</span>
        ))}
        {range(7).flatMap((day) => [
          <span key={`day ${day}`} class="day">
            {dayText(midnight + day * ONE_DAY)}
          </span>,
          ...range(24).map((hour) => (
            <div key={day * 24 + hour}>{byWall.get(midnight + day * ONE_DAY + hour * HOUR_MILLIS)?.map(link)}</div>
          )),
        ])}
      </nav>
      <figcaption class="about scale">
        Fewer
        {range(SHADES).map((shade) => (
          <i key={shade} class={`shade-${shade + 1}`} />
        ))}
        more, up to {counted(Math.max(...counts), 'start')} in an hour.
        {hours.some(({ batches }) => batches.some(({ derived }) => derived)) && ' A corner marks derived starts.'}
      </figcaption>
    </figure>
  );
}

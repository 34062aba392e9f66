import type { JSX, TargetedKeyboardEvent } from 'preact';
import { type Batch, HOUR_MILLIS } from '../../../analysis/overview/starts';
import { counted } from '../../../base/wording';
import { hrefWith } from '../route';
import { clockText, dayText, isoDate, ONE_DAY } from '../times';

const SHADES = 5;
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const startsIn = (batches: readonly Batch[]): number =>
  batches.reduce((sum, { jobs, times }) => sum + jobs.length * times.length, 0);

const short = (count: number): string => (count < 1000 ? `${count}` : `${Math.round(count / 1000)}k`);

/** The map is one stop for Tab, and the arrow keys move within it. On a narrow screen its days are columns. */
function moveFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const cells = [...event.currentTarget.querySelectorAll('a')];
  const [across, down] = cells[1].offsetTop === cells[0].offsetTop ? [1, 24] : [24, 1];
  const steps = new Map([
    ['ArrowLeft', -across],
    ['ArrowRight', across],
    ['ArrowUp', -down],
    ['ArrowDown', down],
  ]);
  const step = steps.get(event.key);
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  cells[cells.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
}

interface HeatMapProps {
  /** The starts in each of 168 hours. */
  readonly counts: readonly number[];
  readonly midnight: number;
  readonly chosen: number;
}

export function HeatMap({ counts, midnight, chosen }: HeatMapProps): JSX.Element {
  const most = Math.max(...counts);
  const cell = (hour: number): JSX.Element => {
    const [count, start] = [counts[hour], midnight + hour * HOUR_MILLIS];
    const label = `${dayText(start)} ${clockText(start)}: ${counted(count, 'start')}`;
    return (
      <a
        key={hour}
        class={`shade-${Math.ceil((count / most) * SHADES)}`}
        href={hrefWith({ week: isoDate(midnight), hour: `${hour}` })}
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
          ...range(24).map((hour) => cell(day * 24 + hour)),
        ])}
      </nav>
      <figcaption class="about scale">
        Fewer
        {range(SHADES).map((shade) => (
          <i key={shade} class={`shade-${shade + 1}`} />
        ))}
        more, up to {counted(most, 'start')} in an hour. Choose an hour to list its jobs.
      </figcaption>
    </figure>
  );
}

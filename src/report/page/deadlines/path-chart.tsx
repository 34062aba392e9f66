// The way of a deadline's oldest data, along a time axis. All that the bars show is also in the words beside them.
import type { ComponentChildren, JSX } from 'preact';
import type { DeadlineLeg, DeadlineOverview } from '../../../analysis/overview/overview';
import { HOUR_MILLIS, wallClock } from '../../../analysis/overview/starts';
import { formatLength } from '../../../base/lengths';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { NodeLink, PageLink } from '../links';
import { clockText, dayText, ONE_DAY } from '../times';
import { sentence } from '../words';

/** The distances that the marks of an axis may have, in hours. */
const TICKS = [1 / 60, 1 / 12, 1 / 4, 1 / 2, 1, 2, 3, 6, 12, 24, 48, 168, 720, 2160].map((hours) =>
  Math.round(hours * HOUR_MILLIS),
);
const MOST_TICKS = 5;

type Worst = NonNullable<DeadlineOverview['worst']>;
type Stretch = readonly [look: string, from: number, to: number];

/** The instants between two at which the clocks of a zone show a round time. */
function ticksBetween(from: number, to: number, zone: string): number[] {
  const step = TICKS.find((one) => (to - from) / one <= MOST_TICKS) ?? to - from;
  const offset = wallClock(from, zone) - from;
  const first = Math.ceil((from + offset) / step) * step - offset;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, index) => first + index * step);
}

function LegWords({ leg, timeOf }: { leg: DeadlineLeg; timeOf: (instant: number) => string }): JSX.Element {
  const { step, start, end, steps, waits, isAtBest } = leg;
  const length = end > start ? `, for ${formatLength(end - start)}` : '';
  return (
    <>
      {waits && <p class="about">{sentence(waits)}</p>}
      <p>
        {step ? (
          <>
            <PageLink node={step.by} /> {step.task && <span class="quiet">({step.task})</span>} writes{' '}
            <NodeLink node={step.writes} />
          </>
        ) : (
          counted(steps, 'more step')
        )}
      </p>
      <p class="about">{`From ${timeOf(start)}${isAtBest ? ' at best' : ''}${length}`}</p>
    </>
  );
}

export function PathChart({ worst: { due, age, path }, maxAge }: { worst: Worst; maxAge: number }): JSX.Element {
  const { zone } = usePage();
  const [from, limit] = [due - age, due - age + maxAge];
  // A limit that is far off would leave no room for the path.
  const to = Math.max(due, Math.min(limit, due + age), from + 60_000);
  const left = (instant: number): string => `${((instant - from) / (to - from)) * 100}%`;
  const timeOf = (instant: number): string =>
    `${dayText(wallClock(instant, zone))} ${clockText(wallClock(instant, zone))}`;
  const tickText = (wall: number): string =>
    wall % ONE_DAY && to - from < 5 * ONE_DAY ? clockText(wall) : dayText(wall).slice(4);
  const row = (key: number, words: ComponentChildren, stretches: readonly Stretch[]): JSX.Element => (
    <li key={key}>
      <div>{words}</div>
      <div class="track" aria-hidden="true">
        {stretches.map(([look, start, end]) => (
          <i key={look} class={look} style={{ left: left(start), width: left(from + end - start) }} />
        ))}
        <i class="due" style={{ left: left(due) }} />
        {limit <= to && <i class="limit" style={{ left: left(limit) }} />}
      </div>
    </li>
  );
  const written = path.at(-1)?.end ?? from;
  return (
    <figure class="path">
      <ol>
        {path.map((leg, index) =>
          row(index, <LegWords leg={leg} timeOf={timeOf} />, [
            ['wait', path[index - 1]?.end ?? from, leg.start],
            ['work', leg.start, leg.end],
          ]),
        )}
        {row(
          -1,
          <>
            {due > written && <p class="about">It waits {formatLength(due - written)} for the due time</p>}
            <p>
              Due on {timeOf(due)}, with data that is {formatLength(age)} old
            </p>
          </>,
          [['wait', written, due], age > maxAge ? ['over', limit, due] : ['slack', due, to]],
        )}
      </ol>
      <div class="axis" aria-hidden="true">
        {ticksBetween(from, to, zone).map((tick) => (
          <span key={tick} style={{ left: left(tick) }}>
            {tickText(wallClock(tick, zone))}
          </span>
        ))}
      </div>
    </figure>
  );
}

export function PathLegend(): JSX.Element {
  const entries = {
    work: 'work',
    wait: 'waiting',
    slack: 'slack',
    over: 'too old',
    due: 'due time',
    limit: 'age limit',
  };
  return (
    <p class="about legend" aria-hidden="true">
      {Object.entries(entries).map(([look, text]) => (
        <span key={look}>
          <i class={look} /> {text}
        </span>
      ))}
    </p>
  );
}

import { type Batch, type ClockHour, HOUR_MILLIS } from '../../../analysis/overview/starts';
import { clockText, dayText } from '../times';

const TURNS = {
  first: ', before the clocks go back',
  second: ' again, after the clocks go back',
  skipped: ', which the clocks skip',
};

export const startsIn = (batches: readonly Batch[]): number =>
  batches.reduce((sum, { jobs, times }) => sum + jobs.length * times.length, 0);

/** What a link calls an hour: its place in the week, with a `b` for the second time through it. */
export const hourId = ({ wall, turn }: ClockHour, midnight: number): string =>
  `${(wall - midnight) / HOUR_MILLIS}${turn === 'second' ? 'b' : ''}`;

/** `Sun 31 Oct 02:00, before the clocks go back`. */
export const hourText = ({ wall, turn }: ClockHour): string =>
  `${dayText(wall)} ${clockText(wall)}${turn ? TURNS[turn] : ''}`;

/** The same with its end. */
export const spanText = ({ wall, turn }: ClockHour): string =>
  `${dayText(wall)}, ${clockText(wall)} to ${clockText(wall + HOUR_MILLIS)}${turn ? TURNS[turn] : ''}`;

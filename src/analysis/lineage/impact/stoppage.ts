import { groupByEach } from '../../../base/json';
import type { ScheduledCheck } from './alarms';
import type { Network } from './network';
import { type StopCause, type StopReach, type Stops, spreadOf } from './spread';

/** What stops, and what only loses some of its files. */
export interface StopQuestion extends Stops {
  readonly partly?: readonly number[];
}

/** A job that a stop reaches. */
export interface Victim {
  readonly unit: number;
  readonly effect: 'never-starts' | 'stale';
  readonly cause: StopCause;
  /** A `FreshnessCheck` of its own would fail, so its runs are not green. */
  readonly noticed: boolean;
  /** Who that check would tell. */
  readonly notified: readonly string[];
}

/** A `FreshnessCheck` on a table that has stopped, or that is written from one that has. */
export interface Alarm extends ScheduledCheck {
  readonly data: number;
  /** False if the table is still written, since its timestamps may then stay new. */
  readonly isCertain: boolean;
}

/** What follows when some tables, folders or jobs stop. */
export interface Stoppage {
  /** The jobs that never start again, and then those that keep running on old data. Each comes after its cause. */
  readonly victims: readonly Victim[];
  /** The checks that would notice. One in a job that has stopped would not. */
  readonly alarms: readonly Alarm[];
}

/** What some stops reach, where a writer that cannot start because of `standing` stands in for no other. */
function reachBeside(network: Network, stops: Stops, standing: Stops | undefined): StopReach {
  const alone = spreadOf(network, stops);
  if (!standing) return alone;
  const [before, both] = [spreadOf(network, standing), spreadOf(network, stops, standing)];
  return {
    works: new Map([...alone.works, ...[...both.works].filter(([work]) => !before.works.has(work))]),
    units: new Map([...alone.units, ...[...both.units].filter(([unit]) => !before.units.has(unit))]),
    unwritten: new Set([...alone.unwritten, ...[...both.unwritten].filter((one) => !before.unwritten.has(one))]),
  };
}

/** The works that go on although what they read or wait for does not, and the data that is old, written or not. */
function staleness(
  { units, works, starts, data }: Network,
  reach: StopReach,
  partly: readonly number[],
): { stale: Map<number, StopCause>; old: Set<number> } {
  const stale = new Map<number, StopCause>();
  const old = new Set([...reach.unwritten, ...partly]);
  const add = (work: number, cause: StopCause): void => {
    const { isActive, feeds, users } = works[work];
    if (!isActive || reach.works.has(work) || stale.has(work)) return;
    stale.set(work, cause);
    for (const place of feeds) old.add(place);
    for (const user of users) add(user, cause);
  };
  // A job is taken to need what its triggers wait for, however it is started.
  const addJob = (start: number, cause: StopCause): void => {
    for (const work of units[works[starts[start].work].unit].works) add(work, cause);
  };
  for (const place of reach.units.keys())
    for (const start of units[place].watchers) addJob(start, { list: 'units', place });
  for (const place of old) {
    for (const work of data[place].readers) add(work, { list: 'data', place });
    for (const start of data[place].watchers) addJob(start, { list: 'data', place });
  }
  return { stale, old };
}

/** What follows from some stops, beside those that are `standing` already. The jobs that stop at first are not listed. */
export function stoppageOf(network: Network, question: StopQuestion, standing?: Stops): Stoppage {
  const reach = reachBeside(network, question, standing);
  const { stale, old } = staleness(network, reach, question.partly ?? []);
  const isDown = (unit: number): boolean => reach.units.has(unit) || !!question.units?.includes(unit);
  const alarms = [...old]
    .flatMap((data) => network.data[data].alarms.map((one) => ({ ...one, data, isCertain: reach.unwritten.has(data) })))
    .filter(({ unit }) => !isDown(unit));
  const certain = groupByEach(alarms, ({ isCertain, unit }) => (isCertain ? [unit] : []));
  const victims = (causes: readonly (readonly [number, StopCause])[], effect: Victim['effect']): Victim[] =>
    [...new Map(causes)]
      .filter(([unit]) => network.units[unit].isJob && !question.units?.includes(unit))
      .map(([unit, cause]) => {
        const notified = [...new Set(certain.get(unit)?.flatMap((alarm) => alarm.notified))];
        return { unit, effect, cause, noticed: certain.has(unit), notified };
      });
  const running = [...stale]
    .map(([work, cause]) => [network.works[work].unit, cause] as const)
    .filter(([unit]) => !isDown(unit));
  return { victims: [...victims([...reach.units], 'never-starts'), ...victims(running, 'stale')], alarms };
}

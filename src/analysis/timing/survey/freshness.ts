// How often each table is written and how old its data gets, if all goes as it is played.
import { groupBy } from '../../../base/json';
import { memo } from '../../../base/memo';
import { DAY_MILLIS } from '../../../cron/zones';
import type { Data } from '../../lineage/links';
import { dayOf, periodOf, YEAR } from '../calendar';
import type { Caveat, CaveatKind } from '../caveats';
import { Ages, type Version } from '../deadlines/ages';
import { type InputGraph, inputGraphOf } from '../deadlines/inputs';
import { ofPipeline, presumption } from '../deadlines/judge';
import type { PlayedTask } from '../meetings';
import type { Supply, TaskWrite } from '../supplies';
import { type Timing, USUAL } from '../timing';
import { affordableHistory } from './affordable';
import { yearsCaveatOf } from './years';

/** How often something is written. */
export interface WriteRate {
  /** In the 53 weeks that are played. The tasks of one run count as one write. */
  readonly count: number;
  /** Each day has some of them. */
  readonly isDaily: boolean;
  /** Why it may also be written at other times, and why it may not be at those. */
  readonly more?: Caveat;
  readonly fewer?: Caveat;
}

/** How old something gets. Lengths are in milliseconds. */
export interface GreatestAge {
  /** `Infinity` if it, or an input, has no write that is played. */
  readonly age: number;
  /** The longest time from one of its own writes to the next. */
  readonly pause: number;
  /** Where its oldest data starts. */
  readonly source: Data;
  readonly caveat?: Caveat;
}

/** What counts of all that a supply is made from. */
interface Background {
  /** The days on which some of it does not go as a week before. */
  readonly newDays: ReadonlySet<number>;
  readonly isAffordable: boolean;
  readonly caveat?: Caveat;
}

const WEEK = 7;

/** All the days of some sets. Along a chain, that is one of them. */
function union(sets: readonly ReadonlySet<number>[]): ReadonlySet<number> {
  const [first = new Set<number>(), ...others] = new Set(sets);
  const more = others.flatMap((set) => [...set].filter((day) => !first.has(day)));
  return more.length ? new Set([...first, ...more]) : first;
}

const newDaysIn = memo(({ newDays }: PlayedTask['history']) => new Set(newDays));

function hasNewDay({ newDays }: Background, from: number, to: number): boolean {
  for (let day = to; day >= from; day--) if (newDays.has(day)) return true;
  return false;
}

/** The freshness of the tables and folders of one target. An answer is unset if it takes too many runs. */
export class Freshness {
  private readonly graph: InputGraph;
  private readonly ages: Ages;
  private readonly backgrounds = new Map<Supply, Background>();

  constructor(private readonly timing: Timing) {
    this.graph = inputGraphOf(timing, []);
    this.ages = new Ages(this.graph, { ...USUAL, isKind: false });
  }

  rateOf(data: Data): WriteRate | undefined {
    const { writers, caveat } = this.timing.supplies.loadsOf(data);
    if (!writers.every((write) => this.isAffordable(write))) return undefined;
    const played = this.playedOf(writers);
    const count = [...groupBy(played, ({ task }) => task.work).values()]
      .map((same) => same.reduce((most, { task, history }) => Math.max(most, history.countWithin(task, YEAR)), 0))
      .reduce((a, b) => a + b, 0);
    const first = (kind: CaveatKind): Caveat | undefined =>
      writers.map((write) => this.caveatOf(write, kind)).find(Boolean);
    const isWrittenOn = (day: number): boolean =>
      played.some(({ task, history }) => history.countWithin(task, periodOf(day)));
    return {
      count,
      isDaily: Array.from({ length: 4 * WEEK }, (_, index) => dayOf(YEAR.from) + index).every(isWrittenOn),
      // A continuous job without a length is played only once, and so is all that waits for it.
      more: caveat ?? first('outside') ?? (count ? undefined : first('drift')),
      fewer: first('branch'),
    };
  }

  /** That of a view is that of the oldest table under it. */
  greatestAgeOf(data: Data): GreatestAge | undefined {
    const tables = this.graph.tablesOf(data).filter((one) => this.graph.isWritten(one));
    if (!tables.every((one) => this.backgroundOf(one).isAffordable)) return undefined;
    const never = { age: Infinity, pause: Infinity, source: data };
    return tables.length ? tables.map((one) => this.greatest(one)).reduce((a, b) => (b.age > a.age ? b : a)) : never;
  }

  /** Data is oldest just before a write. A day that goes as a week before, with all that led to it, is passed over. */
  private greatest(table: Data): GreatestAge {
    const background = this.backgroundOf(table);
    const played = this.playedOf(this.timing.supplies.loadsOf(table).writers);
    const reaches: number[] = [];
    let [age, pause, oldest]: [number, number, Version?] = [-1, -1];
    for (let day = dayOf(YEAR.from); day < dayOf(YEAR.to); day++) {
      const before = reaches.at(-WEEK);
      const repeats = before !== undefined && !hasNewDay(background, day - Math.ceil(before / DAY_MILLIS), day);
      let reach = repeats ? before : 0;
      for (const time of repeats ? [] : endsOn(day, played)) {
        const version = this.ages.at(table, time - 1);
        const [own, sinceWrite] = [time - Number(version.dataTime), time - (version.occasion?.end ?? time)];
        if (own > age) [age, oldest] = [own, version];
        pause = Math.max(pause, sinceWrite);
        reach = Math.max(reach, own < Infinity ? own : sinceWrite);
      }
      reaches.push(reach);
    }
    if (!oldest) return { age: Infinity, pause: Infinity, source: table };
    return { age, pause, source: age < Infinity ? table : sourceOf(oldest), caveat: background.caveat };
  }

  private playedOf(writers: readonly TaskWrite[]): PlayedTask[] {
    return [...new Set(writers.map(({ task }) => task))].flatMap((task) => {
      const history = this.timing.circuitOf(task.work.unit)?.history(USUAL);
      return history ? { task, history } : [];
    });
  }

  private isAffordable({ task }: TaskWrite): boolean {
    const circuit = this.timing.circuitOf(task.work.unit);
    return !circuit || !!affordableHistory(this.timing, circuit);
  }

  private caveatOf({ task }: TaskWrite, kind: CaveatKind): Caveat | undefined {
    const circuit = this.timing.circuitOf(task.work.unit);
    if (!circuit) return kind === 'outside' ? ofPipeline(task) : undefined;
    const history = kind === 'drift' && circuit.history(USUAL);
    if (history) return circuit.driftOf(task, history);
    return circuit.caveatOf(task, kind) ?? (kind === 'branch' ? yearsCaveatOf(circuit) : undefined);
  }

  /** What the age of a write depends on by itself. How a rhythm falls matters only beside the writes of its inputs. */
  private ageCaveatOf(write: TaskWrite): Caveat | undefined {
    const { doubt, known, presumed } = this.graph.of(write);
    const kinds: CaveatKind[] = ['branch', 'length', 'bound', 'cooldown'];
    const timed = [...(known.length ? (['drift'] as const) : []), ...kinds].map((kind) => this.caveatOf(write, kind));
    return timed.find(Boolean) ?? doubt ?? (presumed.length ? presumption(write, presumed[0], this.graph) : undefined);
  }

  private inputsOf({ writers }: Supply): Supply[] {
    const inputs = writers.flatMap((write) => [...this.graph.of(write).known, ...this.graph.of(write).presumed]);
    return [...new Set(inputs.map((data) => this.timing.supplies.loadsOf(data)))];
  }

  private backgroundOf(data: Data): Background {
    const first = this.timing.supplies.loadsOf(data);
    // A chain of jobs can be longer than the stack is deep.
    const pending = [first];
    for (let supply = pending.at(-1); supply; supply = pending.at(-1)) {
      const inputs = this.backgrounds.has(supply) ? [] : this.inputsOf(supply);
      const known = inputs.flatMap((input) => this.backgrounds.get(input) ?? []);
      for (const input of inputs) if (!this.backgrounds.has(input)) pending.push(input);
      if (known.length < inputs.length) continue;
      pending.pop();
      if (!this.backgrounds.has(supply)) this.backgrounds.set(supply, this.joined(supply, known));
    }
    return this.backgrounds.get(first) as Background;
  }

  private joined({ writers }: Supply, inputs: readonly Background[]): Background {
    const isAffordable = inputs.every((one) => one.isAffordable) && writers.every((write) => this.isAffordable(write));
    const own = isAffordable ? this.playedOf(writers).map(({ history }) => newDaysIn(history)) : [];
    const caveats = isAffordable ? writers.map((write) => this.ageCaveatOf(write)) : [];
    return {
      isAffordable,
      newDays: union([...inputs.map(({ newDays }) => newDays), ...own]),
      caveat: [...caveats, ...inputs.map(({ caveat }) => caveat)].find(Boolean),
    };
  }
}

function endsOn(day: number, played: readonly PlayedTask[]): Set<number> {
  return new Set(played.flatMap(({ task, history }) => [...history.within(task, periodOf(day))].map(({ end }) => end)));
}

function sourceOf(version: Version): Data {
  let first = version;
  while (first.oldest) first = first.oldest;
  return first.data;
}

import type { Unit } from '../project/project-target';
import { activityOf, type Lineage, type Wanted } from './lineage';
import { type Cause, type Reach, reachOf, type Stops, sourcesIn } from './spread';
import { unwrittenIn } from './unwritten';
import { Activity, type Start, type Work } from './works';

/** What follows when some tables, folders or jobs stop. Each comes after its cause. */
export interface Stoppage {
  /** The jobs that never start again. */
  readonly stopped: ReadonlyMap<Unit, Cause>;
  /** The jobs that keep running on old data. */
  readonly stale: ReadonlyMap<Unit, Cause>;
  /** What is no longer written. */
  readonly unwritten: ReadonlySet<Wanted>;
  /** What is still written, from old data. */
  readonly outdated: ReadonlySet<Wanted>;
}

/** What stops, and what only loses some of its files. */
export interface Question extends Stops {
  readonly partly?: readonly Wanted[];
}

/** What live triggers wait for in vain as things are. Unless the world `isClosed`, that is only what is paused. */
export function standingStops(lineage: Lineage, isClosed = lineage.isClosed): Stops {
  const awaited = [...sourcesIn(lineage).waits.keys()];
  return {
    data: unwrittenIn(lineage).filter(({ activity }) => isClosed || activity === Activity.paused),
    units: awaited.filter((unit) => activityOf(lineage.byUnit.get(unit) ?? []) === Activity.paused),
  };
}

/** What some stops reach, where a writer that cannot start because of `standing` stands in for no other. */
function reachBeside(lineage: Lineage, stops: Stops, standing: Stops | undefined): Reach {
  const alone = reachOf(lineage, stops);
  if (!standing) return alone;
  const [before, both] = [reachOf(lineage, standing), reachOf(lineage, stops, standing)];
  return {
    works: new Map([...alone.works, ...[...both.works].filter(([work]) => !before.works.has(work))]),
    units: new Map([...alone.units, ...[...both.units].filter(([unit]) => !before.units.has(unit))]),
    unwritten: new Set([...alone.unwritten, ...[...both.unwritten].filter((one) => !before.unwritten.has(one))]),
  };
}

/** The works that go on although what they read or wait for does not, and what they write. */
function staleness(
  lineage: Lineage,
  reach: Reach,
  partly: readonly Wanted[],
): { stale: Map<Work, Cause>; outdated: Set<Wanted> } {
  const { feeds, waits } = sourcesIn(lineage);
  const stale = new Map<Work, Cause>();
  const old = new Set([...reach.unwritten, ...partly]);
  const add = (work: Work, cause: Cause): void => {
    if (work.activity <= Activity.paused || reach.works.has(work) || stale.has(work)) return;
    stale.set(work, cause);
    for (const { wanted } of feeds.get(work) ?? []) old.add(wanted);
    if (work.unit.section === 'pipelines') for (const caller of work.callers) add(caller, cause);
  };
  // A job is taken to need what its triggers wait for, however it is started.
  const addJob = ({ work }: Start, cause: Cause): void => {
    for (const one of lineage.byUnit.get(work.unit) ?? []) add(one, cause);
  };
  for (const unit of reach.units.keys()) for (const { start } of waits.get(unit) ?? []) addJob(start, unit);
  for (const { data, readers, watchers } of old) {
    for (const { work } of readers) add(work, data);
    for (const start of watchers) addJob(start, data);
  }
  return { stale, outdated: new Set([...old].filter((wanted) => !reach.unwritten.has(wanted))) };
}

/** What follows from some stops, beside those that are `standing` already. The jobs that stop at first are not listed. */
export function stoppageOf(lineage: Lineage, question: Question, standing?: Stops): Stoppage {
  const reach = reachBeside(lineage, question, standing);
  const { stale, outdated } = staleness(lineage, reach, question.partly ?? []);
  const jobs = (entries: readonly (readonly [Unit, Cause])[]): Map<Unit, Cause> =>
    new Map(entries.filter(([unit]) => unit.section === 'jobs' && !question.units?.includes(unit)));
  const stopped = jobs([...reach.units]);
  return {
    stopped,
    stale: jobs([...stale].map(([{ unit }, cause]) => [unit, cause] as const).filter(([unit]) => !stopped.has(unit))),
    unwritten: reach.unwritten,
    outdated,
  };
}

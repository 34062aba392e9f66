import { asList, groupBy } from '../../base/json';
import { memo } from '../../base/memo';
import { companionOf } from '../../model/companions';
import { mayBeTimeTrigger } from '../../schema/trigger-kinds';
import { isPaused } from '../describe-trigger';
import type { Unit } from '../project/project-target';
import { activityOf, checkOf, type Lineage, type Wanted } from './lineage';
import type { Data } from './links';
import { Activity, type Start, type Work } from './works';

/** The table, folder or job whose stopping or staleness is the nearest cause. */
export type Cause = Data | Unit;

/** What stops at first. */
export interface Stops {
  /** These are no longer written. */
  readonly data?: readonly Wanted[];
  /** These no longer run. */
  readonly units?: readonly Unit[];
}

/** All that stops, each after its cause. */
export interface Reach {
  readonly works: ReadonlyMap<Work, Cause>;
  readonly units: ReadonlyMap<Unit, Cause>;
  readonly unwritten: ReadonlySet<Wanted>;
}

/** What keeps something going is its likeliest sources. A backfill that is run by hand does not stand in for a schedule. */
export const sourcesIn = memo((lineage: Lineage) => {
  const writes = lineage.wanted.flatMap((wanted) =>
    [...new Set(wanted.writers.map(({ work }) => work))]
      .filter(({ activity }) => activity === wanted.activity)
      .map((work) => ({ work, wanted })),
  );
  const waits = lineage.waiting.flatMap((start) => start.jobs.map((job) => ({ job, start })));
  return {
    feeds: groupBy(writes, ({ work }) => work),
    writers: groupBy(writes, ({ wanted }) => wanted),
    waits: groupBy(waits, ({ job }) => job),
    likeliest: memo((unit: Unit): ReadonlySet<Work> => {
      const works = lineage.byUnit.get(unit) ?? [];
      const most = activityOf(works);
      return new Set(works.filter(({ activity }) => activity === most));
    }),
  };
});

const liveStarts = ({ starts }: Work): Start[] => starts.filter(({ trigger }) => !isPaused(trigger));
const likeliestCallers = (work: Work): Work[] => [...work.callers].filter(({ activity }) => activity === work.activity);

function sourcesOf(work: Work): number {
  const isContinuous = work.unit.section === 'pipelines' && Boolean(work.unit.resource.continuous);
  return liveStarts(work).length + likeliestCallers(work).length + Number(isContinuous);
}

const AFTER_FAILURE = ['ALL_DONE', 'ALL_FAILED', 'AT_LEAST_ONE_FAILED'];

/** Whether a run whose check has failed may still write or start something. */
function outlivesCheck(lineage: Lineage, work: Work): boolean {
  const writing = new Set(lineage.uses(work, 'writes').map(({ task }) => task));
  return (work.unit.section === 'jobs' ? asList(work.unit.resource.tasks) : []).some(
    (task) =>
      AFTER_FAILURE.includes(task.run_if ?? '') &&
      (writing.has(task.task_key) || task.run_job_task || task.pipeline_task),
  );
}

/** Follows a stop through triggers, tasks that run jobs, and writes. */
class Spread implements Reach {
  readonly works = new Map<Work, Cause>();
  readonly units = new Map<Unit, Cause>();
  readonly unwritten = new Set<Wanted>();
  private readonly starved = new Set<Start>();
  /** The works that no longer write or run anything. */
  private readonly silent = new Set<Work>();
  /** The works with a `FreshnessCheck` that fails. */
  private readonly failing = new Set<Work>();
  private readonly left = new Map<object, number>();
  private readonly pending: (() => void)[] = [];

  constructor(private readonly lineage: Lineage) {}

  stopData(wanted: Wanted): void {
    if (this.unwritten.has(wanted)) return;
    this.unwritten.add(wanted);
    for (const use of wanted.readers) if (checkOf(use)) this.failing.add(use.work);
    this.pending.push(() => {
      for (const start of wanted.watchers) this.starve(start, wanted.data);
    });
  }

  stopWork(work: Work, cause: Cause): void {
    if (this.works.has(work)) return;
    this.works.set(work, cause);
    this.pending.push(() => this.followWork(work, cause));
  }

  finish(): void {
    while (this.pending.length) {
      for (const step of this.pending) step();
      this.pending.length = 0;
      for (const work of this.failing) {
        if (!this.isOnlyScheduled(work)) continue;
        this.failing.delete(work);
        if (!outlivesCheck(this.lineage, work)) this.silence(work);
      }
    }
  }

  /** Takes away one of the things that keep `subject` going, and says whether that was the last. */
  private losesLast(subject: object, count: () => number): boolean {
    const left = (this.left.get(subject) ?? count()) - 1;
    this.left.set(subject, left);
    return left === 0;
  }

  private starve(start: Start, cause: Cause): void {
    if (isPaused(start.trigger) || !this.losesLast(start, () => start.named - start.needed + 1)) return;
    this.starved.add(start);
    if (this.losesLast(start.work, () => sourcesOf(start.work))) this.stopWork(start.work, cause);
  }

  /** Whether only a schedule still starts a work. A check judges no other run. */
  private isOnlyScheduled(work: Work): boolean {
    const isTimed = (one: Work): boolean =>
      liveStarts(one).every((start) => this.starved.has(start) || mayBeTimeTrigger(start.trigger.kind));
    const isTimedCompanion = (one: Work): boolean =>
      one.unit.section === 'jobs' && companionOf(one.unit.resource) === work.unit.key && isTimed(one);
    return (
      work.activity === Activity.live &&
      isTimed(work) &&
      likeliestCallers(work).every((caller) => this.silent.has(caller) || isTimedCompanion(caller))
    );
  }

  private silence(work: Work): void {
    const { unit, activity, callees } = work;
    const { feeds, writers } = sourcesIn(this.lineage);
    if (activity <= Activity.paused || this.silent.has(work)) return;
    this.silent.add(work);
    for (const callee of callees.keys())
      if (callee.activity === activity && this.losesLast(callee, () => sourcesOf(callee))) this.stopWork(callee, unit);
    for (const { wanted } of feeds.get(work) ?? [])
      if (this.losesLast(wanted, () => writers.get(wanted)?.length ?? 0) && !wanted.isExternal) this.stopData(wanted);
  }

  private followWork(work: Work, cause: Cause): void {
    const { unit } = work;
    const { waits, likeliest } = sourcesIn(this.lineage);
    this.silence(work);
    if (!likeliest(unit).has(work) || !this.losesLast(unit, () => likeliest(unit).size)) return;
    this.units.set(unit, cause);
    for (const { start } of waits.get(unit) ?? []) this.starve(start, unit);
  }
}

/** All that stops if these do. */
export function reachOf(lineage: Lineage, ...all: readonly Stops[]): Reach {
  const spread = new Spread(lineage);
  for (const { data = [], units = [] } of all) {
    for (const wanted of data) spread.stopData(wanted);
    for (const unit of units) for (const work of lineage.byUnit.get(unit) ?? []) spread.stopWork(work, unit);
  }
  spread.finish();
  return spread;
}

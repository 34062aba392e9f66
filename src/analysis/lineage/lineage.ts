import { asList, groupBy, groupByEach } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { isFreshnessCheck } from '../../model/freshness';
import { usesPython } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { idThatMayBe } from '../project/literal-ids';
import type { ProjectTarget, Unit } from '../project/project-target';
import { DataIndex, overlapTest } from './data-index';
import { externalTest } from './external';
import { changesRows, type Data, type DataLink, type Doubt, joinDoubts } from './links';
import { effectsByTask, type TaskEffects } from './runs';
import { ViewIndex } from './views';
import { Activity, type TriggerStart, type Work, worksOf } from './works';

/** A link, and whose it is. */
export interface DataUse {
  readonly work: Work;
  readonly task?: string;
  readonly link: DataLink;
}

/** A table or folder that a trigger waits for or that something reads, by itself or through a view. */
export interface WantedData {
  readonly data: Data;
  readonly watchers: readonly TriggerStart[];
  readonly readers: readonly DataUse[];
  readonly writers: readonly DataUse[];
  /** That of its likeliest writer. */
  readonly activity: Activity;
  /** It is written from outside, or a table under it is. */
  readonly isExternal: boolean;
}

/** A task or a pipeline whose writes are not all known. */
export interface Unknown extends Doubt {
  readonly unit: Unit;
  readonly task?: string;
}

/** That of the likeliest of some works. */
export function activityOf(works: readonly Work[]): Activity {
  return works.reduce<Activity>((most, { activity }) => Math.max(most, activity), Activity.none);
}

/** Whether a live trigger waits for something, and only the project can write it. */
export function needsWriter({ watchers, isExternal }: WantedData): boolean {
  return !isExternal && watchers.some(({ isLive }) => isLive);
}

/** The task that reads, if it is a `FreshnessCheck`. */
export function checkOf({ work: { unit }, task: key }: DataUse): model.Task | undefined {
  if (unit.section !== 'jobs') return undefined;
  const task = asList(unit.resource.tasks).find((one) => one.task_key === key);
  return task && isFreshnessCheck(task, unit.key, unit.member.source.notes) ? task : undefined;
}

/** One doubt for each task that has any in some of its runs. */
export function doubtsByTask(parts: readonly TaskEffects[]): Omit<Unknown, 'unit'>[] {
  const doubtful = parts.filter(({ doubt }) => doubt);
  return [...groupBy(doubtful, ({ task }) => task)].flatMap(([task, own]) => {
    const doubt = joinDoubts(own.flatMap((part) => part.doubt ?? []));
    return doubt ? { task, ...doubt } : [];
  });
}

/** Who writes, reads and waits for what, in one target of a project. Code is read when it is first asked about. */
export class Lineage {
  readonly byUnit: ReadonlyMap<Unit, readonly Work[]>;
  readonly works: readonly Work[];
  /** The triggers of each job, in their order. */
  readonly starts: ReadonlyMap<Unit, readonly TriggerStart[]>;
  /** The triggers that are live, and that wait for a table, a folder or a job. */
  readonly waiting: readonly TriggerStart[];
  readonly partsOf = memo((work: Work): readonly TaskEffects[] => effectsByTask(this.project, work));
  private readonly found: {
    written?: DataIndex<DataUse>;
    views?: ViewIndex;
    isClosed?: boolean;
    isWithinBounds?: (data: Data) => boolean;
    wanted?: readonly WantedData[];
    unknown?: readonly Unknown[];
  } = {};

  constructor(
    readonly project: ProjectTarget,
    now: Date,
  ) {
    [this.byUnit, this.starts] = worksOf(project, now);
    this.works = [...this.byUnit.values()].flat();
    this.waiting = this.works.flatMap(({ starts }) => starts.filter(({ isLive, named }) => named && isLive));
  }

  worksOf(unit: Unit): readonly Work[] {
    return this.byUnit.get(unit) ?? [];
  }

  /** An unlinked id by which a job or a pipeline may be run, itself or through what runs it. */
  idThatMayRun(unit: Unit): string | undefined {
    const works = new Set(this.worksOf(unit));
    for (const work of works) {
      const id = idThatMayBe(this.project, work.unit);
      if (id !== undefined) return id;
      for (const caller of work.callers) works.add(caller);
    }
    return undefined;
  }

  /** What a work writes or reads by itself. */
  uses(work: Work, access: 'writes' | 'reads'): DataUse[] {
    return this.partsOf(work).flatMap((part) => part[access].map((link) => ({ work, task: part.task, link })));
  }

  /** Every write of the project. */
  allWrites(): DataUse[] {
    return this.works.flatMap((work) => this.uses(work, 'writes'));
  }

  get views(): ViewIndex {
    this.found.views ??= new ViewIndex(this.allWrites().map(({ link }) => link));
    return this.found.views;
  }

  /** A table or a folder, or a view and all that is under it. */
  madeOf(data: Data): Data[] {
    return [data, ...this.views.under(data)];
  }

  /** What a write changes: its table or folder, and the views over that. */
  changedBy(link: DataLink): Data[] {
    return changesRows(link) ? [link, ...this.views.over(link)] : [];
  }

  /** The writes of any kind that name a table, or a folder or one inside or around it. */
  writesTo(data: Data): DataUse[] {
    this.found.written ??= new DataIndex(this.allWrites(), ({ link }) => link);
    return this.found.written.overlapping(data);
  }

  /** The writes that change its rows or files, which for a view are those of the tables under it. */
  changersOf(data: Data): DataUse[] {
    return this.madeOf(data).flatMap((one) => this.writesTo(one).filter(({ link }) => changesRows(link)));
  }

  /** Those writes. Only where there is none, what creates it stands in, or what defines it by a query that is not known. */
  writersOf(data: Data): DataUse[] {
    const changers = this.changersOf(data);
    if (changers.length) return changers;
    return this.madeOf(data).flatMap((one) => (this.views.sourcesOf(one).length ? [] : this.writesTo(one)));
  }

  /** Those writers, and whatever else creates or defines it. */
  allWritersOf(data: Data): DataUse[] {
    return [...new Set([...this.writersOf(data), ...this.writesTo(data)])];
  }

  get wanted(): readonly WantedData[] {
    this.found.wanted ??= this.findWanted();
    return this.found.wanted;
  }

  get unknown(): readonly Unknown[] {
    this.found.unknown ??= this.findUnknown();
    return this.found.unknown;
  }

  /** Whether some bundle, or a part of one, cannot be seen. */
  get hasGaps(): boolean {
    const { members, surroundings } = this.project;
    return !!surroundings.hasGaps || members.some(({ source, bundle }) => source.incomplete || usesPython(bundle));
  }

  /** Whether every writer can be seen, except within the bounds of unknown tasks. */
  get isClosed(): boolean {
    const { external } = this.project.surroundings;
    this.found.isClosed ??= external !== undefined && !this.hasGaps && this.unknown.every(({ within }) => within);
    return this.found.isClosed;
  }

  /** Whether a table or folder has no writers but those that are known. */
  isClosedFor(data: Data): boolean {
    if (!this.isClosed) return false;
    this.found.isWithinBounds ??= overlapTest(this.unknown.flatMap(({ within = [] }) => within));
    const { isWithinBounds } = this.found;
    const isVagueView = ({ work, task, link }: DataUse): boolean =>
      !!link.isView && (!link.sources || this.partsOf(work).some((part) => part.task === task && part.doubt));
    const isOpen = (one: Data): boolean => isWithinBounds(one) || this.writesTo(one).some(isVagueView);
    return !this.madeOf(data).some(isOpen);
  }

  private findWanted(): WantedData[] {
    const starts = this.works.flatMap((work) => work.starts);
    const reads = this.works.flatMap((work) => this.uses(work, 'reads'));
    const watched = groupByEach(starts, ({ data }) => data.map(({ name }) => name));
    const read = groupBy(reads, ({ link }) => link.name);
    const named = [...starts.flatMap(({ data }) => data), ...reads.map(({ link }) => link)];
    const all = new Map(named.map(({ name, kind }) => [name, kind]));
    for (const [name, kind] of all)
      for (const source of this.views.sourcesOf({ name, kind })) all.set(source.name, source.kind);
    const isExternal = externalTest(this.project);
    return [...all].map(([name, kind]) => {
      const data = { kind, name };
      const writers = this.writersOf(data);
      return {
        data,
        watchers: watched.get(name) ?? [],
        readers: read.get(name) ?? [],
        writers,
        activity: activityOf(writers.map(({ work }) => work)),
        isExternal: this.madeOf(data).some(isExternal),
      };
    });
  }

  private findUnknown(): Unknown[] {
    const isRoot = ({ starts, callers, startsItself }: Work): boolean =>
      starts.length > 0 || !callers.size || !!startsItself;
    // A task that declares its writes answers for all that it leads to.
    const answered = new Set<Work>();
    const isAnswered = (work: Work): boolean =>
      !isRoot(work) && [...work.callers].every((caller) => answered.has(caller) || caller.callees.get(work));
    for (const work of this.works.filter(isAnswered)) answered.add(work);
    for (const work of answered) for (const callee of work.callees.keys()) if (isAnswered(callee)) answered.add(callee);
    return [...this.byUnit].flatMap(([unit, works]) => {
      const parts = works.filter((work) => !answered.has(work)).flatMap(this.partsOf);
      return doubtsByTask(parts).map((doubt) => ({ unit, ...doubt }));
    });
  }
}

const lineagesOf = memo((project: ProjectTarget) => memoByText((day) => new Lineage(project, new Date(day))));

/** The lineage of a target. The day of `now` says which schedules have ended. */
export function lineageOf(project: ProjectTarget, now = new Date()): Lineage {
  return lineagesOf(project)(now.toISOString().split('T')[0]);
}

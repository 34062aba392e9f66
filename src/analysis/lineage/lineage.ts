import { asList, groupBy, groupByEach } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { isFreshnessCheck } from '../../model/freshness';
import { usesPython } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import type { ProjectTarget, Unit } from '../project/project-target';
import { DataIndex } from './data-index';
import { externalTest } from './external';
import type { Data, DataLink, Doubt } from './links';
import { effectsByTask, type TaskEffects } from './runs';
import { Activity, type TriggerStart, type Work, worksOf } from './works';

/** A link, and whose it is. */
export interface DataUse {
  readonly work: Work;
  readonly task?: string;
  readonly link: DataLink;
}

/** A table or folder that a trigger waits for or that something reads. */
export interface WantedData {
  readonly data: Data;
  readonly watchers: readonly TriggerStart[];
  readonly readers: readonly DataUse[];
  readonly writers: readonly DataUse[];
  /** That of its likeliest writer. */
  readonly activity: Activity;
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

  /** What a work writes or reads by itself. */
  uses(work: Work, access: 'writes' | 'reads'): DataUse[] {
    return this.partsOf(work).flatMap((part) => part[access].map((link) => ({ work, task: part.task, link })));
  }

  /** Every write of the project. */
  allWrites(): DataUse[] {
    return this.works.flatMap((work) => this.uses(work, 'writes'));
  }

  /** What writes a table, or a folder or one inside or around it. */
  writersOf(data: Data): DataUse[] {
    this.found.written ??= new DataIndex(this.allWrites(), ({ link }) => link);
    return this.found.written.overlapping(data);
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

  /** Whether what has no known writer has none. */
  get isClosed(): boolean {
    return this.project.surroundings.external !== undefined && !this.hasGaps && !this.unknown.length;
  }

  private findWanted(): WantedData[] {
    const starts = this.works.flatMap((work) => work.starts);
    const reads = this.works.flatMap((work) => this.uses(work, 'reads'));
    const watched = groupByEach(starts, ({ data }) => data.map(({ name }) => name));
    const read = groupBy(reads, ({ link }) => link.name);
    const named = [...starts.flatMap(({ data }) => data), ...reads.map(({ link }) => link)];
    const all = new Map(named.map(({ name, kind }) => [name, kind]));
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
        isExternal: isExternal(data),
      };
    });
  }

  private findUnknown(): Unknown[] {
    const isRoot = ({ starts, callers, unit }: Work): boolean =>
      starts.length > 0 || !callers.size || (unit.section === 'pipelines' && Boolean(unit.resource.continuous));
    // A task that declares its writes answers for all that it leads to.
    const answered = new Set<Work>();
    const isAnswered = (work: Work): boolean =>
      !isRoot(work) && [...work.callers].every((caller) => answered.has(caller) || caller.callees.get(work));
    for (const work of this.works.filter(isAnswered)) answered.add(work);
    for (const work of answered) for (const callee of work.callees.keys()) if (isAnswered(callee)) answered.add(callee);
    return [...this.byUnit].flatMap(([unit, works]) => {
      const parts = works.filter((work) => !answered.has(work)).flatMap(this.partsOf);
      const doubts = new Map(parts.flatMap(({ task, doubt }) => (doubt ? [[task, doubt] as const] : [])));
      return [...doubts].map(([task, doubt]) => ({ unit, task, ...doubt }));
    });
  }
}

const lineagesOf = memo((project: ProjectTarget) => memoByText((day) => new Lineage(project, new Date(day))));

/** The lineage of a target. The day of `now` says which schedules have ended. */
export function lineageOf(project: ProjectTarget, now = new Date()): Lineage {
  return lineagesOf(project)(now.toISOString().split('T')[0]);
}

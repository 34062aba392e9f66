import { memo, memoByText } from '../../base/memo';
import { quoted } from '../../base/wording';
import { DataIndex, overlapTest } from '../lineage/data-index';
import { externalTest } from '../lineage/external';
import type { Lineage, Unknown } from '../lineage/lineage';
import { bringsData, changesRows, type Data, type DataLink } from '../lineage/links';
import { effectsLeftOut } from '../lineage/runs';
import { Activity } from '../lineage/works';
import { byHandOr } from '../project/literal-ids';
import { describeUnit } from '../project/project-target';
import type { Caveat } from './caveats';
import { definitionOf, describeTask, keysOf, type TaskPart, type WorkTask, workTasksIn } from './tasks';

/** A write that changes rows or files, and the task in whose time it happens. */
export interface TaskWrite {
  readonly task: WorkTask;
  readonly part: TaskPart;
  readonly link: DataLink;
}

/** What keeps a table or a folder up to date. */
export interface Supply {
  /** Those that run by themselves. */
  readonly writers: readonly TaskWrite[];
  /** Those that are paused or cannot run. */
  readonly paused: readonly TaskWrite[];
  /** Set if it may be written at times that are not played. A start by hand counts only where nothing else writes it. */
  readonly caveat?: Caveat;
}

/** Whether the project writes something, or would if its writers ran. */
export const isSupplied = ({ writers, paused, caveat }: Supply): boolean =>
  writers.length + paused.length > 0 || !!caveat;

/** The supply of each table and folder of a lineage. */
export class Supplies {
  /** Every write, by the task in whose time it happens. */
  readonly writes: readonly TaskWrite[];
  /** Whether `external` lists it. */
  readonly isExternal: (data: Data) => boolean;
  private readonly index: DataIndex<TaskWrite>;
  /** The tasks that run by themselves, and whose writes are not all known. */
  private readonly unknown: readonly Unknown[];
  private readonly mayBeBounded: (data: Data) => boolean;
  private readonly byKind = { table: this.finder('table'), folder: this.finder('folder') };
  private readonly loadsByKind = { table: this.loadFinder('table'), folder: this.loadFinder('folder') };
  private leftOut?: DataIndex<TaskWrite>;

  constructor(private readonly lineage: Lineage) {
    const taskOf = workTasksIn(lineage);
    // An update that a job starts is a part of that job's task.
    const works = lineage.works.filter(
      (work) => work.unit.section === 'jobs' || work.startsItself || !work.callers.size,
    );
    this.writes = works
      .flatMap((work) => keysOf(work).map((key) => taskOf(work, key)))
      .flatMap((task) =>
        task.parts.flatMap((part) => part.writes.filter(changesRows).map((link) => ({ task, part, link }))),
      );
    this.index = new DataIndex(this.writes, ({ link }) => link);
    this.isExternal = externalTest(lineage.project);
    this.unknown = lineage.unknown.filter(({ unit }) =>
      lineage.worksOf(unit).some(({ activity }) => activity === Activity.live),
    );
    this.mayBeBounded = overlapTest(this.unknown.flatMap(({ within = [] }) => within));
  }

  /** That of a view is that of the tables under it. */
  of({ kind, name }: Data): Supply {
    return this.byKind[kind](name);
  }

  /** The same without the writes that bring no data. Where no run loads it, it tells of the tasks that would. */
  loadsOf({ kind, name }: Data): Supply {
    return this.loadsByKind[kind](name);
  }

  /** Why something that nothing is known to write may yet be written in the project, by another than its `reader`. */
  unknownWriterOf(data: Data, reader?: WorkTask): Caveat | undefined {
    if (this.isExternal(data)) return undefined;
    const isOther = ({ unit, task }: Unknown): boolean =>
      !reader?.parts.some((part) => part.unit === unit && (task === undefined || task === reader.key));
    const open = this.boundedOn(data).find(isOther) ?? this.unknown.find((one) => !one.within && isOther(one));
    if (open) return doubtAbout(open, data);
    const subject = `whether a bundle that cannot be read writes ${quoted(data.name)}`;
    return this.lineage.hasGaps
      ? { kind: 'outside', subject, advice: 'list it under `external` if none does' }
      : undefined;
  }

  private boundedOn(data: Data): Unknown[] {
    return this.mayBeBounded(data) ? this.unknown.filter((one) => testOf(one)(data)) : [];
  }

  private finder(kind: Data['kind']): (name: string) => Supply {
    return memoByText((name) => this.supplyOf({ kind, name }, changesRows));
  }

  private loadFinder(kind: Data['kind']): (name: string) => Supply {
    return memoByText((name) => {
      const supply = this.supplyOf({ kind, name }, bringsData);
      return isSupplied(supply) ? supply : this.leftOutFor({ kind, name });
    });
  }

  private supplyOf(data: Data, counts: (link: DataLink) => boolean): Supply {
    const all = this.lineage.madeOf(data);
    const writes = all.flatMap((one) => this.index.overlapping(one)).filter(({ link }) => counts(link));
    const [writers, byHand, paused] = [Activity.live, Activity.manual, Activity.paused].map((activity) =>
      writes.filter(({ task }) => task.work.activity === activity),
    );
    const caveat = writes.length ? this.otherWriterOf(all, writers.length ? undefined : byHand[0]) : undefined;
    return { writers, paused, caveat };
  }

  /** A disabled task is as good as paused. Another that is left out may run when somebody asks for it. */
  private leftOutFor(data: Data): Supply {
    this.leftOut ??= new DataIndex(writesLeftOut(this.lineage), ({ link }) => link);
    const all = this.isExternal(data) ? [] : this.leftOut.overlapping(data);
    const other = all.find(({ task }) => definitionOf(task)?.disabled !== true);
    if (!other) return { writers: [], paused: all };
    const [name, writer] = [quoted(data.name), describeTask(other.task)];
    const subject = `when ${writer} writes ${name}, which the runs that start by themselves leave out`;
    const advice = `let those runs write it, or list ${name} under \`ignore\` if it is an input whose age does not count`;
    return { writers: [], paused: [], caveat: { kind: 'outside', subject, advice } };
  }

  private otherWriterOf(all: readonly Data[], byHand: TaskWrite | undefined): Caveat | undefined {
    const name = quoted(all[0].name);
    if (byHand) {
      const unit = describeUnit(byHand.task.work.unit);
      const id = this.lineage.idThatMayRun(byHand.task.work.unit);
      const link = id ? 'link its id under `ids` in lakeflow-cdk.yml, ' : '';
      const advice = `${link}give ${unit} a trigger, or list ${name} under \`ignore\` if it is an input whose age does not count`;
      return {
        kind: 'outside',
        subject: `when ${unit}, which writes ${name}, is started ${id ? byHandOr(id) : 'by hand'}`,
        advice,
      };
    }
    const external = all.find(this.isExternal);
    if (external)
      return {
        kind: 'outside',
        subject: `when ${quoted(external.name)} is written from outside`,
        advice: 'take it off `external` if it is not',
      };
    const [bounded] = all.flatMap((data) => this.boundedOn(data));
    return bounded && doubtAbout(bounded, all[0]);
  }
}

function writesLeftOut(lineage: Lineage): TaskWrite[] {
  return lineage.works.flatMap((work) =>
    effectsLeftOut(lineage.project, work).flatMap((effects) => {
      const [task, part] = [workTasksIn(lineage)(work, effects.task), { ...effects, unit: work.unit }];
      return part.writes.filter(bringsData).map((link) => ({ task, part, link }));
    }),
  );
}

const testOf = memo(({ within = [] }: Unknown) => overlapTest(within));

function doubtAbout({ unit, task, reason }: Unknown, { name }: Data): Caveat {
  const writer = describeTask({ work: { unit }, key: task });
  return {
    kind: 'outside',
    subject: `whether ${writer} writes ${quoted(name)}, which is not known since ${reason}`,
    advice: `declare \`writes\` on ${writer}, or list ${quoted(name)} under \`external\` in lakeflow-cdk.yml`,
  };
}

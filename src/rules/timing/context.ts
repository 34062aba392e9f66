import { fileOfTask } from '../../analysis/code/task-code';
import { factsOfTask } from '../../analysis/code/traces';
import { type Lineage, lineageOf } from '../../analysis/lineage/lineage';
import type { Work } from '../../analysis/lineage/works';
import type { Unit } from '../../analysis/project/project-target';
import { formatLater, formatTime, YEAR } from '../../analysis/timing/calendar';
import { originOf } from '../../analysis/timing/deadlines/path';
import type { TaskSpan } from '../../analysis/timing/history';
import type { Meeting } from '../../analysis/timing/meetings';
import { definitionOf, placeOfTask, placeOfTrigger, type WorkTask } from '../../analysis/timing/tasks';
import { type Timing, USUAL } from '../../analysis/timing/timing';
import { formatLength } from '../../base/lengths';
import { memo } from '../../base/memo';
import type { Site } from '../../base/site';
import type { BundleSource, ResolvedBundle } from '../../model/bundle';
import type { Finding } from '../../model/findings';
import { innerTask, tasksOf } from '../../model/jobs';
import type { FindingOptions, JobContext, TargetContext } from '../built-in';

/** Whether a bundle has any code of its own, or declares tables. Without that, it is not known to touch any table. */
const hasLineage = memo((source: BundleSource) =>
  memo((bundle: ResolvedBundle): boolean => {
    if (source.dataNotes.some(({ verb }) => verb === 'writes' || verb === 'reads') || bundle.resources.pipelines)
      return true;
    return Object.values(bundle.resources.jobs).some((job) =>
      tasksOf(job).some(
        ({ task }) => task.python_wheel_task || task.dbt_task || fileOfTask({ source, bundle }, job, task),
      ),
    );
  }),
);

/** The lineage of the project's target. Unset where this bundle adds nothing to it, and so need not pay for it. */
export function lineageAround(context: TargetContext): Lineage | undefined {
  return hasLineage(context.source)(context.bundle) ? lineageOf(context.project(), context.now) : undefined;
}

/** Whether a job or a pipeline is in the bundle that is being checked. */
export const isOwn = ({ member }: Unit, { source }: TargetContext): boolean => member.source === source;

/** The job that is being checked, as the project has it. */
export function unitOf({ project, source, key }: JobContext): Unit | undefined {
  const member = project().members.find((one) => one.source === source);
  return member && project().unit(member, 'jobs', key);
}

/** The works of the bundle that is being checked. */
export const ownWorks = ({ works }: Lineage, context: TargetContext): Work[] =>
  works.filter(({ unit }) => isOwn(unit, context));

/** A line as the other place of a finding. */
export const otherPlace = (site: Site | undefined): Finding['code'] =>
  site?.file && site.line ? { file: site.file, line: site.line } : undefined;

/** The zone of the schedule that a run goes back to. */
const zoneOf = ({ run }: TaskSpan): string => originOf(run)?.trigger.entry.schedule?.timezone_id ?? 'UTC';

/** A time in that zone: `Mon 2027-01-04 02:00 (UTC)`. */
export const timeIn = (span: TaskSpan, time = span.start): string =>
  `${formatTime(time, zoneOf(span))} (${zoneOf(span)})`;

/** `, as at Mon 2027-01-04 02:00 (UTC)` for a task's first run in the year. Empty if no clock starts it. */
export function firstTimeOf(timing: Timing, task: WorkTask): string {
  const span = timing.circuitOf(task.work.unit)?.history(USUAL)?.firstAfter(task, YEAR.from);
  return span ? `, as at ${timeIn(span)}` : '';
}

/** When a run starts, and how that lies to the other: `at ..., just as load starts to write it`. */
export function describeMeeting({ span, other }: Meeting, name: string, act: string): string {
  const at = (time: number): string => formatLater(time, span.start, zoneOf(span));
  if (other.start < span.start)
    return `at ${timeIn(span)}, while ${name} needs from ${at(other.start)} to ${at(other.end)} to ${act}`;
  const lead = other.start > span.start ? `${formatLength(other.start - span.start)} before` : 'just as';
  return `at ${timeIn(span)}, ${lead} ${name} starts to ${act}`;
}

/** The two schedules of a meeting. Where the first is another bundle's, the finding stands at its task. */
export function placesOf(meeting: Meeting, task: WorkTask, context: TargetContext): FindingOptions {
  const origin = originOf(meeting.span.run);
  return {
    at: origin && isOwn(origin.unit, context) ? placeOfTrigger(origin.unit, origin.trigger) : placeOfTask(task),
    code: otherPlace(originOf(meeting.other.run)?.site),
  };
}

/** Whether a task starts a stream that does not end. It then reads and writes all the time, in no order with others. */
export function isEndless(task: WorkTask): boolean {
  const [{ unit, parameters }, definition] = [task.work, definitionOf(task)];
  const facts =
    unit.section === 'jobs' &&
    definition &&
    factsOfTask(unit.member, unit.resource, innerTask(definition), { parameters });
  return !!facts && facts.features.some(({ feature }) => feature === 'endlessTriggers');
}

import { type Lineage, lineageOf } from '../../analysis/lineage/lineage';
import type { Data } from '../../analysis/lineage/links';
import { Activity, type TriggerStart } from '../../analysis/lineage/works';
import type { ProjectTarget } from '../../analysis/project/project-target';
import { YEAR } from '../../analysis/timing/calendar';
import { originOf } from '../../analysis/timing/deadlines/path';
import type { RunHistory, TaskSpan } from '../../analysis/timing/history';
import { lengthsOf } from '../../analysis/timing/lengths';
import { tellingRuns, usualSpacing } from '../../analysis/timing/meetings';
import { queues } from '../../analysis/timing/simulation/capacity';
import { timersOf } from '../../analysis/timing/simulation/debounce';
import { cronOf, intervalOf } from '../../analysis/timing/simulation/firings';
import { describeTask, placeOfTask, siteAt, type WorkTask, workTasksIn } from '../../analysis/timing/tasks';
import { type Timing, timingOf, USUAL } from '../../analysis/timing/timing';
import { describeTrigger, isPaused } from '../../analysis/triggers';
import { asList } from '../../base/json';
import { formatLength } from '../../base/lengths';
import { memo } from '../../base/memo';
import { quoted } from '../../base/wording';
import { leastSpacing } from '../../cron/fire-times';
import type { ResolvedBundle } from '../../model/bundle';
import { jobsRunBy, tasksInOrder } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TriggerContext } from '../built-in';
import { otherPlace, timeIn, unitOf } from './context';

/** Clock changes give a starved trigger this many runs in a year. */
const STRAY_RUNS = 2;
/** A table is written "far less often" than another from this ratio on. Working days against all days are well below it. */
const UNEVEN = 5;
/** No for-each has more items. */
const MOST_ROUNDS = 100_000;

/** The trigger that is being checked, as timing knows it. Unset if it cannot fire. */
function startOf(context: TriggerContext): { start: TriggerStart; timing: Timing } | undefined {
  const { project, now, trigger, triggers } = context;
  if (isPaused(trigger)) return undefined;
  const [unit, lineage] = [unitOf(context), lineageOf(project(), now)];
  const start = unit && lineage.starts.get(unit)?.[triggers.indexOf(trigger)];
  return start?.isLive ? { start, timing: timingOf(lineage) } : undefined;
}

/** The runs that a trigger starts in the year, as far as they are asked for. */
function* runsOf(
  start: TriggerStart,
  timing: Timing,
  spans: (task: WorkTask) => Iterable<TaskSpan>,
): Generator<TaskSpan> {
  const played = timing.circuitOf(start.work.unit)?.triggers.get(start);
  for (const span of spans(workTasksIn(timing.lineage)(start.work)))
    if (span.run.cause.firedBy === played?.trigger) yield span;
}

/** The writers of a table or folder that are played, the busiest first. */
function playedWriters(data: Data, timing: Timing): { task: WorkTask; history: RunHistory; spacing: number }[] {
  const all = timing.supplies.of(data).writers.flatMap(({ task }) => {
    const circuit = timing.circuitOf(task.work.unit);
    const history = circuit?.caveatOf(task, 'branch') ? undefined : circuit?.history(USUAL);
    return history ? { task, history, spacing: usualSpacing({ task, history }) } : [];
  });
  return all.filter(({ spacing }) => spacing < Infinity).sort((a, b) => a.spacing - b.spacing);
}

/** The schedule behind a task's first run in the year, and when that run ends. */
function firstWrite({ task, history }: { task: WorkTask; history: RunHistory }) {
  const span = history.firstAfter(task, YEAR.from) as TaskSpan;
  return { span, code: otherPlace(originOf(span.run)?.site) };
}

function checkStarved(context: TriggerContext): void {
  const { wait } = timersOf(context.trigger);
  const { start, timing } = (wait > 0 && startOf(context)) || {};
  if (!start || !timing) return;
  const [writer] = start.data
    .flatMap((data) => playedWriters(data, timing).map((one) => ({ ...one, data })))
    .sort((a, b) => a.spacing - b.spacing);
  const circuit = writer && timing.circuitOf(start.work.unit);
  const played = circuit?.triggers.get(start);
  const counts = played && writer.history.countsOf(played);
  if (!counts || counts.putOff <= 2 * counts.fired) return;
  const runs = runsOf(start, timing, (task) => writer.history.within(task, YEAR));
  for (let count = 0; count <= STRAY_RUNS; count++) {
    if (!runs.next().done) continue;
    const { span, code } = firstWrite(writer);
    const writes = `${describeTask(writer.task)} writes ${quoted(writer.data.name)} about every ${formatLength(writer.spacing)}, as at ${timeIn(span, span.end)}`;
    context.report(
      `the trigger waits for ${formatLength(wait)} of quiet, but ${writes}, so ${context.key} does not start`,
      {
        at: context.setting('wait_after_last_change_seconds'),
        code,
        cause: context.key,
      },
    );
    return;
  }
}

/** How often a table is written at most, if that is known: `Infinity` where only a start by hand writes it. */
function slowSpacing(data: Data, timing: Timing): number | undefined {
  const { writers, caveat } = timing.supplies.of(data);
  if (!writers.length)
    return byHand(data, timing.lineage) && !timing.supplies.unknownWriterOf(data) ? Infinity : undefined;
  const isPlayed = (task: WorkTask): boolean => {
    const circuit = timing.circuitOf(task.work.unit);
    return !!circuit && !circuit.caveatOf(task, 'outside') && !circuit.caveatOf(task, 'branch');
  };
  if (caveat || !writers.every(({ task }) => isPlayed(task))) return undefined;
  const rate = playedWriters(data, timing).reduce((sum, { spacing }) => sum + 1 / spacing, 0);
  return rate ? Math.round(1 / rate) : undefined;
}

const byHand = (data: Data, lineage: Lineage) =>
  lineage.changersOf(data).find(({ work }) => work.activity === Activity.manual && !lineage.idThatMayRun(work.unit));

function checkUneven(context: TriggerContext): void {
  const { table_names: names, condition } = context.entry.table_update ?? {};
  const { start, timing } = (asList(names).length > 1 && condition === 'ALL_UPDATED' && startOf(context)) || {};
  if (!start || !timing) return;
  const [fast] = start.data
    .flatMap((data) => playedWriters(data, timing).map((one) => ({ ...one, data })))
    .sort((a, b) => a.spacing - b.spacing);
  const slow = fast && start.data.find((data) => Number(slowSpacing(data, timing)) >= UNEVEN * fast.spacing);
  if (!slow) return;
  const [writer] = playedWriters(slow, timing);
  const manual = writer ? undefined : byHand(slow, timing.lineage);
  const first = writer && firstWrite(writer);
  const seldom = first
    ? `${describeTask(writer.task)} writes only about every ${formatLength(writer.spacing)}, as at ${timeIn(first.span, first.span.end)}`
    : `only ${manual?.work.unit.id} writes, when it is started by hand`;
  const often = `${quoted(fast.data.name)} changes about every ${formatLength(fast.spacing)}`;
  context.report(
    `${often}, but ALL_UPDATED also waits for ${quoted(slow.name)}, which ${seldom}; ${context.key} runs no more often than that`,
    {
      at: context.setting('table_names', slow.index),
      cause: context.key,
      code: first?.code ?? otherPlace(manual?.link.site),
    },
  );
}

/** Whether a bundle says of any job or task how long it takes. */
const hasThresholds = memo(({ resources }: ResolvedBundle): boolean =>
  Object.values(resources.jobs).some((job) => job.health || asList(job.tasks).some((task) => task?.health)),
);

const usualLengths = memo((project: ProjectTarget) =>
  lengthsOf(Object.fromEntries(project.jobs.map(({ id, resource }) => [id, resource])), project, 'usual'),
);

/** More time than a run of the job usually takes by itself. */
function mostTime(context: TriggerContext): number {
  const [lengths, id] = [usualLengths(context.project()), unitOf(context)?.id ?? ''];
  const ofTask = (task: model.Task): number => lengths.ofTask(id, task, task.for_each_task ? MOST_ROUNDS : 1) ?? 0;
  return tasksInOrder(context.job).reduce((sum, task) => sum + ofTask(task), lengths.ofJob(id) ?? 0);
}

function checkPileUp(context: TriggerContext): void {
  const { trigger, job, source, bundle } = context;
  if (!(source.dataNotes.length || hasThresholds(bundle)) || !queues(job)) return;
  const cron = cronOf(trigger);
  const spacing = cron ? leastSpacing(cron.fields) : intervalOf(trigger);
  // Most jobs are far from it, and need not be played. One that runs others has their lengths too.
  if (!spacing || (!jobsRunBy(job).length && mostTime(context) <= spacing)) return;
  const { start, timing } = startOf(context) ?? {};
  const history = start && timing?.circuitOf(start.work.unit)?.history(USUAL);
  if (!start || !timing || !history) return;
  for (const span of runsOf(start, timing, (task) => tellingRuns({ task, history }))) {
    const [due, length] = [span.run.firedAt + span.shift, span.end - span.start];
    // From there on, more than one run is waiting.
    if (span.start - due <= length || length <= spacing) continue;
    const tasks = asList(job.tasks).map((task) => ({ work: start.work, key: task.task_key }));
    const basis = source.dataNotes.some(({ verb }) => verb === 'takes') ? '' : ' by its duration threshold';
    const late = `the run that is due at ${timeIn(span, due)} waits ${formatLength(span.start - due)}`;
    context.report(
      `a run takes ${formatLength(length)}${basis}, but the job runs ${describeTrigger(trigger)}, so its runs queue: ${late}`,
      {
        at: trigger.path,
        cause: context.key,
        code: tasks.length === 1 ? otherPlace(siteAt(start.work.unit, placeOfTask(tasks[0]))) : undefined,
      },
    );
    return;
  }
}

/** Rules about how often triggers fire. */
export const cadenceRules: BuiltInRule[] = [
  {
    id: 'trigger-starved',
    severity: 'warning',
    strikes: 'never',
    seesProject: true,
    source: `${SOURCES.docs('trigger-table-update')}; ${SOURCES.field}`,
    summary:
      'The changes that a trigger waits for never pause for as long as its debounce, and each starts that wait anew.',
    fix: (spell) =>
      `Shorten or remove ${spell('wait_after_last_change_seconds')}, and limit the runs with ${spell('min_time_between_triggers_seconds')}.`,
    checkTrigger: checkStarved,
  },
  {
    id: 'trigger-uneven',
    severity: 'warning',
    strikes: 'never',
    seesProject: true,
    source: SOURCES.docs('trigger-table-update'),
    summary:
      '`ALL_UPDATED` waits for a table that is written far less often than another, so the job runs as seldom as that.',
    fix: "Take that table out of the trigger, or set `condition` to 'ANY_UPDATED'.",
    needs: ['table_update'],
    checkTrigger: checkUneven,
  },
  {
    id: 'runs-pile-up',
    severity: 'warning',
    strikes: 'never',
    seesProject: true,
    source: 'https://docs.azure.cn/en-us/databricks/jobs/advanced',
    summary:
      'A run takes longer than the interval of its schedule, by its `takes` or its duration threshold, and the runs queue.',
    fix: 'Run it less often, or turn its queue off so that a run is skipped while another is going.',
    checkTrigger: checkPileUp,
  },
];

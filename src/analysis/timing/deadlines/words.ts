// A judgement as a colleague would explain it.
import { formatLength } from '../../../base/lengths';
import type { Site } from '../../../base/site';
import { counted, listed } from '../../../base/wording';
import { isTimeTrigger } from '../../../schema/trigger-kinds';
import type { Data } from '../../lineage/links';
import { describeUnit } from '../../project/project-target';
import { describeTrigger } from '../../triggers';
import { formatLater, formatTime } from '../calendar';
import { timersOf } from '../simulation/debounce';
import { definitionOf, describeTask, placeOfTask, placeOfTrigger, siteAt, type WorkTask } from '../tasks';
import type { DueTerms } from './declared';
import type { Judgement } from './judge';
import { type CriticalPath, type PathStep, pathOf } from './path';
import { dueTimesOf } from './worst';

/** Why a deadline is not met, the way out, and the other place that it is about. */
export interface DeadlineCause {
  readonly cause: string;
  readonly hint: string;
  readonly site?: Site;
}

/** Of a longer path, only this many steps at each end are told. */
const STEPS_AT_EACH_END = 3;
const MOST_CAVEATS = 3;

/** `the deadline finance`, or one without a name by its table. */
export function describeDeadline({ deadline: { note }, table }: Judgement): string {
  return `the deadline ${note.name ? `${note.name} ` : ''}for ${table.name}`;
}

/** What a step waits for, as a clause. It is empty if the step starts at once. */
export function describeWaits(step: PathStep): string {
  const [{ waits }, origin] = [step, step.origin()];
  const { wait = 0, cooldown = 0 } = origin ? timersOf(origin.trigger) : {};
  const timers = [wait && 'debounce', cooldown && 'cooldown'].filter((name) => name !== 0);
  const isTimed = waits.trigger <= wait + cooldown && timers.length > 0;
  const trigger = isTimeTrigger(origin?.trigger.kind) ? 'schedule' : isTimed ? timers.join(' and ') : 'next run';
  const parts = [
    waits.trigger && `${formatLength(waits.trigger)} for the ${trigger} of ${origin?.unit.id}`,
    waits.queue && `${formatLength(waits.queue)} in a queue`,
    waits.tasks && `${formatLength(waits.tasks)}${origin ? ' for earlier tasks' : ''}`,
  ].filter((part) => part !== 0);
  return parts.length ? `it waits ${listed(parts)}` : '';
}

/** Each step and each wait of a path as a clause, up to the due time. */
export function describePath({ steps }: CriticalPath, due: number, timezone: string): string[] {
  const clausesOf = (step: PathStep, index: number): string[] => {
    const { task, data, start, end, origin } = step;
    const when = index ? formatLater(start, steps[index - 1].end, timezone) : formatTime(start, timezone);
    const started = origin() ? `starts at ${when}` : `starts at ${when} at best`;
    const work = end > start ? `, takes ${formatLength(end - start)}` : '';
    return [describeWaits(step), `${describeTask(task)} ${started}${work} and writes ${data.name}`].filter(Boolean);
  };
  const hidden = steps.length - 2 * STEPS_AT_EACH_END;
  const clauses = steps.flatMap((step, index) => {
    if (hidden < 2 || index < STEPS_AT_EACH_END || index >= STEPS_AT_EACH_END + hidden) return clausesOf(step, index);
    const [from, to] = [steps[index - 1].end, steps[index - 1 + hidden]?.end];
    return index === STEPS_AT_EACH_END ? `${counted(hidden, 'more step')} take ${formatLength(to - from)}` : [];
  });
  const [end = due, nextEnd] = [steps.at(-1)?.end, steps.at(-1)?.nextEnd()];
  const next =
    nextEnd && nextEnd - due < due - end ? `, and the next write comes ${formatLength(nextEnd - due)} after that` : '';
  return due > end ? [...clauses, `it lies ${formatLength(due - end)} until the due time${next}`] : clauses;
}

/** A write is a near miss if it comes this much sooner after it is needed than the one before it came ahead of that. */
const NEAR = 4;
/** A table trigger helps a reader whose input pauses for no more than this many of its intervals, as over a weekend. */
const MOST_PAUSES = 3.5;

const pauseAfter = ({ end, nextEnd }: PathStep): number => (nextEnd() ?? Infinity) - end;

/** What would help most: doing away with the longest wait, at the line of the schedule that brings it about. */
function adviceFor(steps: readonly PathStep[], due: number, { maxAge, cron }: DueTerms): Omit<DeadlineCause, 'cause'> {
  // Each write waits for the start of the next step, and the last for the due time.
  const stays = steps.map((step, index) => ({ step, index, stay: (steps[index + 1]?.start ?? due) - step.end }));
  const { step, index, stay } = stays.reduce((a, b) => (b.stay >= a.stay ? b : a));
  const [reader, lateBy] = [steps.at(index + 1), pauseAfter(step) - stay];
  const clock =
    steps
      .slice(0, index + 1)
      .findLast(({ origin }) => isTimeTrigger(origin()?.trigger.kind))
      ?.origin() ?? step.origin();
  const [job, site] = [clock?.unit.id ?? step.task.work.unit.id, clock?.site];
  if (steps.reduce((sum, { start, end }) => sum + end - start, 0) > maxAge) {
    const { task } = steps.reduce((a, b) => (b.end - b.start > a.end - a.start ? b : a));
    const later = !reader && stay > maxAge ? ` and start ${job} nearer to the due time` : '';
    return {
      hint: `make ${describeTask(task)} faster${later}, or allow a greater \`maxAge\``,
      site: siteAt(task.work.unit, placeOfTask(task)),
    };
  }
  const waiter = reader?.origin();
  // A cooldown also makes the pause after a job's own write.
  const held = [waiter, step.origin()].find((one) => {
    const { wait = 0, cooldown = 0 } = one ? timersOf(one.trigger) : {};
    return one && stay <= cooldown + (one === waiter ? wait : 0);
  });
  if (held) return { hint: `shorten the timers of ${held.unit.id}`, site: held.site };
  const sooner = `start ${job} ${formatLength(lateBy)} earlier`;
  if (reader && waiter && isTimeTrigger(waiter.trigger.kind) && pauseAfter(step) <= MOST_PAUSES * pauseAfter(reader)) {
    const trigger = `start ${waiter.unit.id} with a table trigger on ${step.data.name}, and keep its schedule as a backup`;
    return { hint: lateBy * NEAR <= stay ? `${trigger}; or ${sooner}` : trigger, site };
  }
  // An earlier start mends nothing if another due time falls into the same pause.
  if (!reader && lateBy * NEAR <= stay && !dueTimesOf(cron).some((time) => time < due && time >= step.end))
    return { hint: `${sooner}, or shorten the steps and waits by as much`, site };
  const ignore = reader ? `, or list ${step.data.name} under \`ignore\` if its age does not count` : '';
  return { hint: `run ${job} more often or nearer to the due time${ignore}`, site };
}

/** What is never written at the start of it all, where the writers of a table wait for others that are not. */
function firstUnwritten(source: Data, { graph, worst }: Judgement): Data {
  const { supplies } = graph.timing;
  const isUnwritten = (data: Data): boolean => {
    const version = graph.isWritten(data) ? worst?.ages.at(data, worst.due) : undefined;
    return version?.dataTime === -Infinity && !version.occasion;
  };
  const found = new Map([[source.name, source]]);
  for (const data of found.values()) {
    const awaited = supplies
      .loadsOf(data)
      .writers.flatMap(({ task }) => task.work.starts.flatMap((start) => start.data));
    const next = awaited.find(isUnwritten);
    if (next) found.set(next.name, next);
  }
  return [...found.values()].at(-1) ?? source;
}

function explainNever(unwritten: Data, judgement: Judgement): DeadlineCause {
  const { table, graph } = judgement;
  const source = firstUnwritten(unwritten, judgement);
  const { writers, paused } = graph.timing.supplies.loadsOf(source);
  const all = writers.length ? writers : paused;
  const isOff = (task: WorkTask): boolean => definitionOf(task)?.disabled === true;
  const nameOf = (task: WorkTask): string => (isOff(task) ? describeTask(task) : describeUnit(task.work.unit));
  const names = listed([...new Set(all.map(({ task }) => nameOf(task)))], 'and', 3);
  const { task } = all[0];
  const [start] = graph.timing.lineage.starts.get(task.work.unit) ?? [];
  const subject = source.name === table.name ? 'the table' : `${source.name}, which it rests on,`;
  const why = writers.length
    ? `${names} never gets that far${start ? `, although it is to run ${describeTrigger(start.trigger)}` : ''}`
    : `only ${names} would, and that is ${isOff(task) ? 'disabled' : 'paused or cannot run'}`;
  const ignore = source === unwritten && source.name !== table.name ? `, or list ${source.name} under \`ignore\`` : '';
  const place = start && !isOff(task) ? placeOfTrigger(task.work.unit, start.trigger) : placeOfTask(task);
  return {
    cause: `${subject} is never written: ${why}`,
    hint: `let ${names} run${ignore}`,
    site: siteAt(task.work.unit, place),
  };
}

/** Why a deadline is missed. Its steps follow "; first" and "; then", where the text of a finding breaks the line. */
export function explainMiss(judgement: Judgement): DeadlineCause {
  const { timezone } = judgement.terms;
  const [path, { due = 0, age = 0 } = {}] = [pathOf(judgement), judgement.worst];
  if (age === Infinity && path.source) return explainNever(path.source, judgement);
  const miss = `at ${formatTime(due, timezone)} (${timezone}) its data is ${formatLength(age)} old`;
  return {
    cause: `${miss}; first ${describePath(path, due, timezone).join('; then ')}`,
    ...adviceFor(path.steps, due, judgement.terms),
  };
}

/** What a deadline that is unproven depends on. */
export function explainDoubt({ caveats }: Judgement): DeadlineCause {
  const told = caveats.slice(0, MOST_CAVEATS);
  const more = caveats.length > told.length ? `; and on ${counted(caveats.length - told.length, 'more thing')}` : '';
  return {
    cause: `it depends ${told.map(({ subject }) => `on ${subject}`).join('; ')}${more}`,
    hint: [...new Set(told.map(({ advice }) => advice))].join('; '),
  };
}

/** How much room a deadline has, such as `met, with 1h of slack`. */
export function describeSlack({ verdict, worst, terms }: Judgement): string {
  if (!worst) return verdict;
  if (worst.age === Infinity) return `${verdict}, as the data never comes`;
  const slack = formatLength(Math.abs(terms.maxAge - worst.age));
  return {
    met: `met, with ${slack} of slack`,
    missed: `missed by ${slack}`,
    unproven: `unproven, with at most ${slack} of slack`,
  }[verdict];
}

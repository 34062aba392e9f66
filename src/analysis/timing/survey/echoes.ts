// The runs that events start, told as schedules with delays. Unlike a history, those hold in any year.
import { memo } from '../../../base/memo';
import { DAY_MILLIS } from '../../../cron/zones';
import { Activity, type Work } from '../../lineage/works';
import { dayOf, YEAR } from '../calendar';
import type { Caveat } from '../caveats';
import type { Circuit } from '../circuit';
import { firstRunOf } from '../deadlines/path';
import { dueTimesOf } from '../deadlines/worst';
import type { RunHistory, TaskSpan } from '../history';
import { type PlayedTask, tellingDays, tellingRuns } from '../meetings';
import { workTasksIn } from '../tasks';
import type { Timing } from '../timing';
import { affordableHistory } from './affordable';
import { yearsCaveatOf } from './years';

/** A job that an event starts a fixed time after each firing of a schedule. */
export interface Echo {
  readonly job: string;
  readonly cron: string;
  readonly zone: string;
  /** In milliseconds. */
  readonly delay: number;
  /** What the delay depends on, if it is not all declared. */
  readonly dependsOn?: string;
}

interface Beat extends Pick<Echo, 'cron' | 'zone'> {
  /** Its firings in the year. */
  readonly times: readonly number[];
}

/** A job whose runs take more schedules than this to tell has none. */
const MOST_ECHOES = 8;
/** A run is taken to follow from one of this many of a schedule's last firings. */
const MOST_FIRINGS = 8;
/** The year's first weeks have runs that follow from firings before it. */
const SETTLED = YEAR.from + 14 * DAY_MILLIS;

/** The distinct schedules of a circuit. One that fires more often is first, since a rarer one may fit a part of its runs. */
const beatsIn = memo(({ triggers }: Circuit): Beat[] => {
  const beats = [...triggers.values()].flatMap(({ cron, trigger }) => {
    const { quartz_cron_expression: text = '', timezone_id: zone = '' } = trigger.entry.schedule ?? {};
    return cron ? [[`${text} ${zone}`, { cron: text, zone, times: dueTimesOf(cron) }] as const] : [];
  });
  return [...new Map(beats).values()].sort((a, b) => b.times.length - a.times.length);
});

const isByEvent = ({ run }: TaskSpan): boolean => firstRunOf(run).cause.firedBy?.kind !== 'schedule';

function startsAt({ task, history }: PlayedTask, time: number): boolean {
  for (const span of history.within(task, { from: time, to: Infinity })) {
    if (span.start > time) return false;
    if (span.start === time && isByEvent(span)) return true;
  }
  return false;
}

/** The delays after which a start may follow from a schedule, the shortest first. */
function delaysTo(start: number, { times }: Beat): number[] {
  const next = times.findIndex((time) => time > start);
  const past = next < 0 ? times : times.slice(0, next);
  return past
    .slice(-MOST_FIRINGS)
    .map((time) => start - time)
    .reverse();
}

/** The schedules and delays that give exactly the runs which events start. There is none if that cannot be done. */
function echoesIn(played: PlayedTask, beats: readonly Beat[]): Omit<Echo, 'job'>[] {
  const days = new Set(tellingDays(played));
  const second = played.history.within(played.task, { from: SETTLED, to: SETTLED + 7 * DAY_MILLIS });
  const starts = [...second, ...tellingRuns(played)].filter(isByEvent).map(({ start }) => start);
  const told: [ReadonlySet<number>, number][] = [];
  const isTold = (start: number): boolean => told.some(([times, delay]) => times.has(start - delay));
  const fits = ({ times }: Beat, delay: number): boolean =>
    times.every((time) => !days.has(dayOf(time)) || (startsAt(played, time + delay) && !isTold(time + delay)));
  const firstFit = (start: number): [Beat, number] | undefined => {
    for (const beat of beats) for (const delay of delaysTo(start, beat)) if (fits(beat, delay)) return [beat, delay];
    return undefined;
  };
  const echoes: Omit<Echo, 'job'>[] = [];
  for (const start of starts) {
    if (start < SETTLED || isTold(start)) continue;
    const found = firstFit(start);
    if (!found || echoes.length === MOST_ECHOES) return [];
    const [{ cron, zone, times }, delay] = found;
    echoes.push({ cron, zone, delay });
    told.push([setOf(times), delay]);
  }
  return echoes;
}

const setOf = memo((times: readonly number[]) => new Set(times));

function echoesOfWork(timing: Timing, work: Work, circuit: Circuit, history: RunHistory): Echo[] {
  const task = workTasksIn(timing.lineage)(work);
  const caveatOf = (kind: Caveat['kind']): Caveat | undefined => circuit.startCaveatOf(work, kind);
  if (caveatOf('outside') ?? caveatOf('branch') ?? circuit.driftOf(task, history)) return [];
  // Of several schedules, one that fits the played year need not be the one that leads here.
  if (beatsIn(circuit).length > 1 && yearsCaveatOf(circuit)) return [];
  const caveat = caveatOf('length') ?? caveatOf('bound') ?? caveatOf('cooldown');
  return echoesIn({ task, history }, beatsIn(circuit)).map((echo) => ({
    ...echo,
    job: work.unit.id,
    dependsOn: caveat?.subject,
  }));
}

/** The runs that tables, files and the ends of jobs start, where schedules alone fix their times. */
export function echoesOf(timing: Timing): Echo[] {
  const works = new Set(timing.lineage.waiting.map(({ work }) => work));
  for (const { callees } of works) for (const callee of callees.keys()) works.add(callee);
  return [...works].flatMap((work) => {
    const circuit = work.activity === Activity.live ? timing.circuitOf(work.unit) : undefined;
    const history = circuit && beatsIn(circuit).length ? affordableHistory(timing, circuit) : undefined;
    return circuit && history ? echoesOfWork(timing, work, circuit, history) : [];
  });
}

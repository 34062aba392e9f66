import { Duration } from '../../base/duration';
import { groupBy } from '../../base/json';
import { listed } from '../../base/wording';
import type { ResolvedBundle } from '../../model/bundle';
import { type TriggerEntry, triggersOf } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import { isContinuous, isTimeTrigger, TRIGGER_KINDS } from '../../schema/trigger-kinds';
import { describeTrigger, isPaused } from '../describe-trigger';
import { withKnownNames } from '../known-names';
import { unwatched, watchedBy } from '../watching';
import {
  type Changes,
  estimateFirings,
  type FileEvent,
  fileId,
  firings,
  hasKnownTimes,
  type Period,
  type TableEvent,
  tableId,
} from './firings';
import { Forecast } from './forecast';
import { Planner } from './planner';
import { MAX_RUNS, tooManyRuns } from './run-limit';
import { Simulation } from './simulation';

/** The options of {@link simulate}. */
export interface SimulateOptions {
  /** The start of the period, at which nothing is running. A periodic trigger first fires one interval later. */
  readonly from: Date;

  /** Its end, at which triggers no longer fire. Runs that were fired before it are followed to their own end. */
  readonly to: Date;

  /**
   * How long a job's own tasks take, for all jobs or by the job's key. A run-job task adds the run that it starts.
   *
   * @default - no time, so that runs never collide and a continuous job starts once
   */
  readonly runDuration?: Duration | ((job: string) => Duration);

  /**
   * The changes to tables and files, in any order.
   *
   * @default - nothing changes, so only the clock starts runs
   */
  readonly events?: readonly (TableEvent | FileEvent)[];
}

/** One firing of a trigger, and what became of it. */
export interface SimulatedRun {
  /** The job's key. */
  readonly job: string;
  /** The value of `{{job.trigger.type}}`: `periodic` for a schedule too, and `run_job_task` if another job started it. */
  readonly trigger: string;
  /** When the trigger fired. */
  readonly firedAt: Date;
  /** When the run started, which is later if it was queued. Unset unless it ran. */
  readonly startedAt?: Date;
  /** When the run ended. Unset unless it ran. */
  readonly endedAt?: Date;
  /** `skipped` if the job was busy and has no queue, and `expired` if it waited 48 hours in the queue. */
  readonly state: 'ran' | 'skipped' | 'expired';
}

const OPTIONS = ['from', 'to', 'runDuration', 'events'];

function timeOf(date: unknown, name: string): number {
  const time = (date as Date | undefined)?.getTime?.();
  if (time === undefined || Number.isNaN(time)) throw new Error(`${name} must be a valid Date`);
  return time;
}

function changesIn(events: readonly (TableEvent | FileEvent)[], { from }: Period): Changes {
  const all = events
    .map((event, index) => {
      const { table, file } = event as Partial<TableEvent & FileEvent>;
      if ((typeof table === 'string') === (typeof file === 'string'))
        throw new Error(`events[${index}] needs either a table or a file`);
      return {
        at: timeOf(event.at, `events[${index}].at`),
        table: table && tableId(table),
        file: file && fileId(file),
      };
    })
    .sort((a, b) => a.at - b.at);
  const byTable = groupBy(
    all.filter(({ at, table }) => table && at >= from),
    ({ table }) => table as string,
  );
  const firstWrites = [
    ...groupBy(
      all.filter(({ file }) => file),
      ({ file }) => file as string,
    ),
  ].map(([file, [{ at }]]) => ({ at, file }));
  return {
    tables: new Map([...byTable].map(([table, changes]) => [table, changes.map(({ at }) => at)])),
    files: firstWrites.filter(({ at }) => at >= from),
  };
}

function liveTriggers({ resources }: ResolvedBundle): { key: string; trigger: TriggerEntry }[] {
  return Object.entries(resources.jobs).flatMap(([key, job]) =>
    triggersOf(job)
      .filter((trigger) => !isPaused(trigger))
      .map((trigger) => ({ key, trigger })),
  );
}

/**
 * When the jobs of a target would run, in order of firing. It is a model, built from Databricks' documentation.
 *
 * Every task succeeds, every SQL condition holds, and Databricks notices each change at once. A cooldown counts from
 * the trigger's last firing, as the API's text says. Throws if the period has more than a million runs, or if the
 * answer rests on a value that is invalid or not known yet.
 *
 * @example
 * simulate(bundle.resolve('prod'), { from, to, runDuration: Duration.minutes(20), events: [{ at, table: 'main.raw.orders' }] })
 */
export function simulate(bundle: ResolvedBundle, options: SimulateOptions): SimulatedRun[] {
  if (!bundle?.resources?.jobs) throw new Error("simulate() takes a resolved target, as bundle.resolve('prod') gives");
  const stray = Object.keys(options).find((option) => !OPTIONS.includes(option));
  if (stray) throw new Error(`'${stray}' is not an option of simulate(), which has ${listed(OPTIONS)}`);
  const named = withKnownNames(bundle);
  const runs = simulateKnown(named, options);
  // Without this, a test that a job does not run would pass for the wrong reason.
  const missed = unwatched(named, options.events ?? []);
  const unknown = liveTriggers(named).find(({ trigger }) =>
    isTimeTrigger(trigger.kind)
      ? !hasKnownTimes(trigger)
      : (['table', 'file'] as const).some(
          (kind) => missed[kind].length && !watchedBy(trigger, kind).every(isKnownText),
        ),
  );
  if (!unknown) return runs;
  throw new Error(
    `simulate() cannot tell when '${unknown.key}' runs: "${describeTrigger(unknown.trigger)}" is invalid, or holds a value ` +
      'that is not known yet; see bundle.validate(), or pass variables or user to resolve()',
  );
}

/** Like {@link simulate}, but a trigger with a value that is not known never fires. */
export function simulateKnown(bundle: ResolvedBundle, options: SimulateOptions): SimulatedRun[] {
  const { from, to, runDuration = Duration.millis(0), events = [] } = options;
  const period = { from: timeOf(from, "'from'"), to: timeOf(to, "'to'") };
  if (period.to < period.from) throw new Error("'to' is before 'from'");
  const changes = changesIn(events, period);
  const { jobs } = bundle.resources;
  const durations = new Map(
    Object.keys(jobs).map((key) => {
      const duration = typeof runDuration === 'function' ? runDuration(key) : runDuration;
      if (!Duration._is(duration)) throw new Error(`'runDuration' must give a Duration for the job '${key}'`);
      return [key, duration.toMillis()];
    }),
  );
  const live = liveTriggers(bundle);
  if (
    live.reduce((sum, { trigger }) => (sum > MAX_RUNS ? sum : sum + estimateFirings(trigger, period, MAX_RUNS)), 0) >
    MAX_RUNS
  )
    throw tooManyRuns();

  const planner = new Planner(jobs, durations);
  const simulation = new Simulation(jobs, planner, Forecast.of(jobs, durations, planner));
  for (const { key, trigger } of live) {
    const cause = { trigger: TRIGGER_KINDS.get(trigger.kind)?.cause as string };
    const restart = (at: number): void => {
      if (at < period.to)
        simulation.at(at, () =>
          simulation.fire(key, cause, () => void (simulation.now > at && restart(simulation.now))),
        );
    };
    const times = firings(trigger, period, changes);
    const next = (): void => {
      const { value: at, done } = times.next();
      if (done) return;
      simulation.at(at, () => {
        simulation.fire(key, cause);
        next();
      });
    };
    if (isContinuous(trigger.kind)) restart(period.from);
    else next();
  }
  return simulation.play();
}

import { reachable } from '../../base/graph';
import { groupBy } from '../../base/json';
import { type Completion, watchersIn } from '../../model/completion';
import { jobsRunBy } from '../../model/jobs';
import type * as model from '../../schema/generated/model';

/** A run of a job ended that the simulation does not start itself. */
export interface JobEvent {
  /** When. */
  readonly at: Date;
  /** The job's id as a trigger has it, or the key of a job of the bundle. */
  readonly job: string;

  /**
   * How the run ended.
   *
   * @default 'SUCCESS'
   */
  readonly status?: 'SUCCESS' | 'FAILED';
}

/** How a run can end. */
export type RunStatus = NonNullable<JobEvent['status']>;

/** The values of a {@link RunStatus}. */
export const RUN_STATUSES: readonly RunStatus[] = ['SUCCESS', 'FAILED'];

/** A live job completion trigger. */
export interface Watcher extends Completion {
  /** The job that it starts. */
  readonly key: string;
  readonly fire: () => void;
}

interface CompletionProgress {
  readonly watcher: Watcher;
  readonly needed: ReadonlySet<string>;
  readonly seen: Set<string>;
  firedAt?: number;
  isInLoop?: boolean;
}

/** Fires each job completion trigger once all of its jobs have ended as it asks. */
export class Completions {
  private readonly byJob: ReadonlyMap<string, readonly { progress: CompletionProgress }[]>;
  private leadsTo?: ReadonlyMap<string, readonly string[]>;

  constructor(
    private readonly jobs: Record<string, model.Job>,
    watchers: readonly Watcher[],
  ) {
    const waits = watchers.flatMap((watcher) => {
      const progress = { watcher, needed: new Set(watcher.jobs.map(({ name }) => name)), seen: new Set<string>() };
      return [...progress.needed].map((name) => ({ name, progress }));
    });
    this.byJob = groupBy(waits, ({ name }) => name);
  }

  /** Takes note that a run of `job` has ended. */
  ended(job: string, status: RunStatus, now: number): void {
    for (const { progress } of this.byJob.get(job) ?? []) {
      const { watcher, needed, seen } = progress;
      if ((watcher.status !== 'DONE' && watcher.status !== status) || seen.add(job).size < needed.size) continue;
      seen.clear();
      // A loop of runs that take no time would never leave this instant.
      if (progress.firedAt === now && this.isInLoop(progress)) continue;
      progress.firedAt = now;
      watcher.fire();
    }
  }

  /** Whether a run that the trigger starts can lead to the end of a job that it watches. */
  private isInLoop(progress: CompletionProgress): boolean {
    if (progress.isInLoop !== undefined) return progress.isInLoop;
    const { jobs } = this;
    this.leadsTo ??= new Map(
      Object.entries(jobs).map(([key, job]) => [key, [...jobsRunBy(job), ...(watchersIn(jobs).get(key) ?? [])]]),
    );
    const { key } = progress.watcher;
    progress.isInLoop = [key, ...reachable(this.leadsTo, key)].some((one) => progress.needed.has(one));
    return progress.isInLoop;
  }
}

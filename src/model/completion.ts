import { asList, get, groupByEach, isMap, type Json } from '../base/json';
import { memo } from '../base/memo';
import type * as model from '../schema/generated/model';
import { type TriggerEntry, triggersOf } from './jobs';
import { referencedKey } from './references';

/** A job that a completion trigger waits for. */
export interface WatchedJob {
  /** Its key if the bundle defines it, and otherwise its id. */
  readonly name: string;
  readonly isOwn: boolean;
}

/** What a job completion trigger waits for. */
export interface Completion {
  /** All of them must have ended. A list that is still a reference stands as one job. */
  readonly jobs: readonly WatchedJob[];
  /** `SUCCESS`, `FAILED` or `DONE` in a correct trigger. */
  readonly status: string;
}

function watchedJob(item: Json): WatchedJob {
  const id = isMap(item) ? item.job_id : item;
  const key = referencedKey(id, 'jobs');
  return { name: key ?? String(id ?? '(none)'), isOwn: key !== undefined };
}

/** What a trigger waits for, if it is a job completion trigger. No type has held its settings to a shape. */
export function completionOf({ kind, entry }: TriggerEntry): Completion | undefined {
  if (kind !== 'job_completion') return undefined;
  const settings = get(entry, kind);
  const jobs = isMap(settings) ? settings.jobs : settings;
  return {
    jobs: (typeof jobs === 'string' ? [jobs] : asList(jobs as Json[])).map(watchedJob),
    status: String(get(settings, 'if_status') ?? 'SUCCESS'),
  };
}

/** The keys of the jobs in the same bundle that a job's completion triggers wait for. */
export function jobsWatchedBy(job: model.Job): string[] {
  return triggersOf(job)
    .flatMap((trigger) => completionOf(trigger)?.jobs ?? [])
    .flatMap(({ name, isOwn }) => (isOwn ? name : []));
}

/** The keys of the jobs that wait for the end of each job. */
export const watchersIn = memo(
  (jobs: Record<string, model.Job>): ReadonlyMap<string, string[]> =>
    groupByEach(Object.keys(jobs), (watcher) => jobsWatchedBy(jobs[watcher])),
);

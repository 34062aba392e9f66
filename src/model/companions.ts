import { asList, entriesOf } from '../base/json';
import type * as model from '../schema/generated/model';
import type { TriggerEntry } from './jobs';
import { callersIn, triggersOf } from './jobs';
import { referencedKey } from './references';

/** The end of the name of the job parameter in which a companion passes on what started it. */
export const CAUSE_SUFFIX = '_trigger_type';

/** The description of a companion of the job with this key. */
export function companionDescription(key: string): string {
  return `Starts ${key}, which has room for only one trigger in this workspace.`;
}

/** The job parameter in which a companion passes on what started it, if it has one. */
export function causeParameterOf({ tasks }: model.Job): string | undefined {
  const passed = entriesOf(asList(tasks)[0]?.run_job_task?.job_parameters);
  return passed.findLast(([name, value]) => name.endsWith(CAUSE_SUFFIX) && value === '{{job.trigger.type}}')?.[0];
}

/** The key of the job that this one is a companion of: it does nothing but run that job, and says why or passes on its cause. */
export function companionOf(job: model.Job): string | undefined {
  const key = asList(job.tasks).length === 1 ? referencedKey(job.tasks?.[0].run_job_task?.job_id, 'jobs') : undefined;
  return key && (job.description === companionDescription(key) || causeParameterOf(job)) ? key : undefined;
}

/** The triggers of a job and of its companions. */
export function ownAndCompanionTriggers(jobs: Record<string, model.Job>, key: string): TriggerEntry[] {
  const companions = (callersIn(jobs).get(key) ?? []).filter((caller) => companionOf(jobs[caller]) === key);
  return [key, ...companions].flatMap((one) => triggersOf(jobs[one]));
}

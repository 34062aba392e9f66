import { asList, get } from '../base/json';
import type * as model from '../schema/generated/model';
import { callersIn, type TriggerEntry, triggersOf } from './jobs';
import { referencedKey } from './references';

/** The end of the name of the job parameter in which a companion passes on what started it. */
export const CAUSE_SUFFIX = '_trigger_type';

/** The name of that parameter for the job with this key. Run-job tasks pass parameters on, so each job has its own. */
export function causeParameterName(key: string): string {
  return `${key.replace(/\W/g, '_')}${CAUSE_SUFFIX}`;
}

/** The description of a companion of the job with this key. */
export function companionDescription(key: string): string {
  return `Starts ${key}, which has room for only one trigger in this workspace.`;
}

/** Whether a companion passes on what started it to the job with this key. */
export function passesCause({ tasks }: model.Job, key: string): boolean {
  return get(tasks?.[0].run_job_task?.job_parameters, causeParameterName(key)) === '{{job.trigger.type}}';
}

/** The key of the job that this one is a companion of: it does nothing but run that job, in just the way that synth writes. */
export function companionOf(job: model.Job): string | undefined {
  const key = asList(job.tasks).length === 1 ? referencedKey(job.tasks?.[0].run_job_task?.job_id, 'jobs') : undefined;
  return key && (job.description === companionDescription(key) || passesCause(job, key)) ? key : undefined;
}

/** The triggers of a job and of its companions. */
export function ownAndCompanionTriggers(jobs: Record<string, model.Job>, key: string): TriggerEntry[] {
  const companions = (callersIn(jobs).get(key) ?? []).filter((caller) => companionOf(jobs[caller]) === key);
  return [key, ...companions].flatMap((one) => triggersOf(jobs[one]));
}

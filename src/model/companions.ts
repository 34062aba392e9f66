import { asList, get } from '../base/json';
import type * as model from '../schema/generated/model';
import { callersIn, type TriggerEntry, triggersOf } from './jobs';
import { type Note, notesOn } from './notes';
import { referencedKey } from './references';

/** The key of a companion's one task. */
export const COMPANION_TASK = 'run';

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

/** The key of the job that this one runs, if it does nothing else. */
export function onlyJobRunBy({ tasks }: model.Job): string | undefined {
  return asList(tasks).length === 1 ? referencedKey(tasks?.[0]?.run_job_task?.job_id, 'jobs') : undefined;
}

/** The key of the job that this one is a companion of. A note on its task says that it is one. */
export function companionOf(job: model.Job, key: string, notes: readonly Note[]): string | undefined {
  const started = onlyJobRunBy(job);
  return started && notesOn(notes, key, job.tasks?.[0].task_key).includes('companion') ? started : undefined;
}

/** The triggers of a job and of its companions. */
export function ownAndCompanionTriggers(
  jobs: Record<string, model.Job>,
  key: string,
  notes: readonly Note[],
): TriggerEntry[] {
  const callers = callersIn(jobs).get(key) ?? [];
  const companions = callers.filter((caller) => companionOf(jobs[caller], caller, notes) === key);
  return [key, ...companions].flatMap((one) => triggersOf(jobs[one]));
}

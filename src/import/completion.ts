import { asList, equal, isMap, type Json, type JsonMap } from '../base/json';
import { referencedKey } from '../model/references';
import { settingsType } from '../schema/trigger-kinds';
import { ANY } from '../schema/types';
import { type Code, type CodeMember, optional } from './typescript/code';
import { type CodeScope, type Each, mapEach, whereSet } from './typescript/scope';
import { propMembers, valueCode } from './values';

const isId = (value: Json | undefined): boolean => ['string', 'number', 'bigint'].includes(typeof value);

/** Whether `JobCompletionTrigger` can write exactly these settings. */
export function fitsCompletionClass({ jobs, if_status: status = 'SUCCESS', ...others }: JsonMap): boolean {
  const isPlain = (job: Json): boolean =>
    isMap(job) && Object.keys(job).length === 2 && isId(job.job_id) && isId(job.workspace_id);
  return !Object.keys(others).length && typeof status === 'string' && Array.isArray(jobs) && jobs.every(isPlain);
}

/** The workspace that all the jobs are in, if there is one. */
function sharedWorkspace(jobs: readonly JsonMap[]): Json | undefined {
  const first = jobs[0]?.workspace_id;
  return jobs.every((job) => equal(job.workspace_id, first)) ? first : undefined;
}

function jobsCode(jobs: readonly JsonMap[], target: string, scope: CodeScope): Code {
  const code = (value: Json): Code => valueCode(new Map([[target, value]]), ANY, scope);
  const isShared = sharedWorkspace(jobs) !== undefined;
  const items = jobs.map(({ job_id: id, workspace_id: workspace }): Code => {
    if (!isShared) return { members: [...optional('jobId', code(id)), ...optional('workspaceId', code(workspace))] };
    const construct = String(id).endsWith('.id}') && scope.resources.get(`jobs.${referencedKey(id, 'jobs')}`);
    return construct || code(id);
  });
  return { items };
}

/** The props of a `JobCompletionTrigger`, for settings that fit it. */
export function completionMembers(settings: Each<JsonMap>, scope: CodeScope): CodeMember[] {
  const lists = mapEach(settings, ({ jobs }) => [...asList(jobs as JsonMap[])]);
  const workspaces = mapEach(lists, sharedWorkspace);
  const withoutShared = (jobs: JsonMap[]): Json =>
    sharedWorkspace(jobs) === undefined ? jobs : jobs.map(({ job_id: id }) => id);
  const sameJobs = (a: JsonMap[], b: JsonMap[]): boolean => equal(withoutShared(a), withoutShared(b));
  return [
    { key: 'jobs', value: scope.choose(lists, (jobs, target) => jobsCode(jobs, target, scope), sameJobs) },
    ...optional('workspaceId', whereSet(workspaces).size > 0 && valueCode(workspaces, ANY, scope)),
    ...propMembers(settings, settingsType('job_completion'), scope, { given: ['jobs'] }),
  ];
}

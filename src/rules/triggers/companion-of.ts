import { asList, get } from '../../base/json';
import { memo } from '../../base/memo';
import { causeParameterName, companionOf, ownAndCompanionTriggers, passesCause } from '../../model/companions';
import { jobsRunBy } from '../../model/jobs';
import type { Note } from '../../model/notes';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import type { JobContext } from '../built-in';
import type { JobRuleContext } from '../rule';

const MAY_RUN = ['CAN_MANAGE_RUN', 'CAN_RUN', 'CAN_MANAGE', 'IS_OWNER'];

/** Whether a list of permissions may let an identity run a job. Who is in a group, or behind a reference, is not known. */
function mayGrantRun(
  permissions: readonly model.JobPermission[] | readonly model.Permission[] | undefined,
  identity: string,
): boolean {
  if (typeof permissions === 'string') return true;
  return asList<model.JobPermission | model.Permission>(permissions).some((permission) => {
    if (typeof permission === 'string') return true;
    const { level = '', user_name: user, service_principal_name: principal, group_name: group } = permission;
    const name = user ?? principal;
    const mayBeMeant = group !== undefined || !isKnownText(name) || name.toLowerCase() === identity.toLowerCase();
    return mayBeMeant && (MAY_RUN.includes(level) || !isKnownText(level));
  });
}

/** The run-as identity of a companion, if no permission lets it start its job. The deployer needs none, as the owner. */
export function identityThatCannotStart({
  job,
  companionOf: key,
  bundle,
}: Omit<JobRuleContext, 'report'>): string | undefined {
  const identity = job.run_as?.user_name ?? job.run_as?.service_principal_name ?? job.run_as?.group_name;
  if (key === undefined || !identity || identity.includes('${workspace.current_user.')) return undefined;
  const started = get(bundle.resources.jobs, key) as model.Job | undefined;
  if (!started || [started.permissions, bundle.permissions].some((list) => mayGrantRun(list, identity)))
    return undefined;
  return identity;
}

/** The cause parameter that reaches each job: the one that a companion starts, and those that this one runs in turn. */
function causeParameters(jobs: Record<string, model.Job>, notes: readonly Note[]): ReadonlyMap<string, string> {
  const reached = new Map<string, string>();
  for (const [own, job] of Object.entries(jobs)) {
    const key = companionOf(job, own, notes);
    if (key && passesCause(job, key)) reached.set(key, causeParameterName(key));
  }
  for (const [key, name] of reached) {
    for (const next of Object.hasOwn(jobs, key) ? jobsRunBy(jobs[key]) : [])
      if (!reached.has(next)) reached.set(next, name);
  }
  return reached;
}

const causeParametersBy = memo((notes: readonly Note[]) =>
  memo((jobs: Record<string, model.Job>) => causeParameters(jobs, notes)),
);

/** The parameter that a companion passes to a job, or to one that runs it. */
export function causeParameterOf({ key, bundle, source }: JobContext): string | undefined {
  return causeParametersBy(source.notes)(bundle.resources.jobs).get(key);
}

/** The triggers that start a job: its own, and those of its companions. */
export function allTriggersOf({ key, bundle, source }: JobContext): ReturnType<typeof ownAndCompanionTriggers> {
  return ownAndCompanionTriggers(bundle.resources.jobs, key, source.notes);
}

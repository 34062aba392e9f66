import { asList, compareText, groupBy } from '../../base/json';
import type { ResolvedBundle } from '../../model/bundle';
import { completionOf } from '../../model/completion';
import { type TriggerEntry, tasksOf, triggersOf } from '../../model/jobs';
import type * as model from '../../schema/generated/model';
import { tableId } from '../lineage/links';
import { labelOf } from '../triggers';
import { startedBy } from './task-graph';

/** What it takes to reach an object in a schema. The name may hold references, whose dots divide nothing. */
function reach(parts: readonly string[]): string[] {
  return parts.length < 2 ? [] : [`USE CATALOG on ${parts[0]}`, `USE SCHEMA on ${parts[0]}.${parts[1]}`];
}

const partsOf = (name: string): string[] => name.match(/(?:`[^`]*`|\$\{[^{}]*\}|[^.])+/g) ?? [];

function needsOf(trigger: TriggerEntry): string[] {
  const { table_update: tables, file_arrival: files, model: models, sql_condition: condition } = trigger.entry;
  const needs = asList(tables?.table_names).flatMap((name) => [...reach(partsOf(name)), `SELECT on ${name}`]);
  const volume = /^(?:dbfs:)?\/Volumes\/([^/]+)\/([^/]+)\/([^/]+)/.exec(files?.url ?? '')?.slice(1);
  if (volume) needs.push(...reach(volume), `READ VOLUME on ${volume.join('.')}`);
  else if (files) needs.push(`READ FILES on the external location of ${files.url}`);
  if (models?.securable_name)
    needs.push(...reach(partsOf(models.securable_name)), `EXECUTE on ${models.securable_name}`);
  else if (models) needs.push('to be an admin of the metastore');
  for (const job of completionOf(trigger)?.jobs ?? []) needs.push(`CAN_VIEW on the job ${labelOf(job)}`);
  if (condition)
    needs.push(`CAN_USE on the warehouse ${condition.warehouse_id}`, `CAN_RUN on the query ${condition.sql_query_id}`);
  return needs;
}

function identityOf({ run_as: identity }: model.Job): string {
  if (identity?.user_name) return `the user ${identity.user_name}`;
  if (identity?.service_principal_name) return `the service principal ${identity.service_principal_name}`;
  return identity?.group_name ? `the group ${identity.group_name}` : 'the owner (whoever deploys)';
}

/** Each need once, as it is first spelt. Unity Catalog's names compare without regard to case or backticks. */
function distinct(needs: readonly string[]): string[] {
  const same = groupBy(needs, (need) => (/^(?:CAN_|READ FILES)/.test(need) ? need : tableId(need)));
  return [...same.values()].map(([first]) => first);
}

/** The access that each run-as identity needs for its jobs' triggers, and for the jobs and pipelines that they start. */
export function accessNeeded(jobs: ResolvedBundle['resources']['jobs']): Map<string, string[]> {
  const needs = new Map<string, Set<string>>();
  for (const job of Object.values(jobs)) {
    const started = tasksOf(job).flatMap(({ task }) => startedBy(task) ?? []);
    const all = [
      ...triggersOf(job).flatMap(needsOf),
      ...started.map(({ kind, label }) => `${kind === 'job' ? 'CAN_MANAGE_RUN' : 'CAN_RUN'} on the ${kind} ${label}`),
    ];
    for (const need of all) needs.set(identityOf(job), (needs.get(identityOf(job)) ?? new Set<string>()).add(need));
  }
  return new Map([...needs].map(([identity, set]) => [identity, distinct([...set]).sort(compareText)]));
}

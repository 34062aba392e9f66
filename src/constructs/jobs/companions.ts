import type { JsonMap } from '../../base/json';
import { asList } from '../../base/json';
import { CAUSE_SUFFIX } from '../../model/jobs';
import { carry, mapStrings, mark, setIn } from '../../model/origins';
import { isEventTrigger } from '../../schema/trigger-kinds';
import { keyBelow } from '../core/declaration';
import type { Job } from './job';
import { RunValue } from './run-value';
import { writeSingle } from './triggers/forms';
import type { Trigger } from './triggers/trigger';

/** A trigger in one target. */
export interface PlacedTrigger {
  readonly trigger: Trigger;
  readonly entry: JsonMap;
}

const TRIGGER_TYPE = /\{\{\s*job\.trigger\.type\s*\}\}/g;
/** Notifications are not among these: the job that fails alerts, and its companion would only alert again. */
const INHERITED = ['run_as', 'permissions', 'tags', 'budget_policy_id', 'usage_policy_id'];

/** The trigger that stays on the job: an event trigger if there is one, since tasks may read its `{{...}}` values. */
export function keptTrigger(triggers: readonly PlacedTrigger[]): PlacedTrigger {
  return triggers.find(({ trigger }) => isEventTrigger(trigger._type)) ?? triggers[0];
}

/**
 * A job and a companion for each trigger that it has no room for.
 *
 * A run that a companion starts has the trigger type `run_job_task`, so the real one travels in a job parameter, and
 * the job's tasks read that instead.
 */
export function withCompanions(
  job: Job,
  definition: JsonMap,
  moved: readonly PlacedTrigger[],
): [key: string, definition: JsonMap][] {
  // Run-job tasks pass a job's parameters on, so each job needs a name of its own for this one.
  const name = `${job.key.replace(/\W/g, '_')}${CAUSE_SUFFIX}`;
  const parameters = [...asList(definition.parameters as JsonMap[]), { name, default: RunValue.triggerType }];
  const passed = parameters.filter((parameter) => String(parameter.default).search(TRIGGER_TYPE) >= 0);
  let main = setIn(definition, ['parameters'], parameters);
  if (main.tasks)
    main = setIn(
      main,
      ['tasks'],
      mapStrings(main.tasks, '{{', (text) => text.replace(TRIGGER_TYPE, () => job.parameter(name))),
    );

  const companions = moved.map(({ trigger, entry }): [string, JsonMap] => {
    const suffix = keyBelow(job, trigger);
    const key = `${job.key}_${suffix}`;
    const run = {
      job_id: String(job.jobId),
      job_parameters: Object.fromEntries(passed.map((parameter) => [parameter.name, parameter.default])),
    };
    const companion = mark<JsonMap>(
      {
        name: definition.name === job.key ? key : `${definition.name} (${suffix})`,
        description: `Starts ${job.key}, which has room for only one trigger in this workspace.`,
        max_concurrent_runs: 1,
        queue: { enabled: true },
        tasks: [{ task_key: 'run', run_job_task: run }],
      },
      trigger._origin,
    );
    for (const field of INHERITED) if (definition[field] !== undefined) carry(companion, field, definition);
    writeSingle(companion, trigger._type, entry);
    return [key, companion];
  });
  return [[job.key, main], ...companions];
}

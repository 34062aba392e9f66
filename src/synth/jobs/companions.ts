import { asList, eachString, getIn, type Json, type JsonMap } from '../../base/json';
import { quoted } from '../../base/wording';
import { COMPANION_TASK, causeParameterName, companionDescription } from '../../model/companions';
import { carry, mapStrings, mark, setIn } from '../../model/origins';
import { type FoundRunValue, findRunValues, runValueStep } from '../../schema/run-values';
import type { Evaluation } from '../props/evaluation';
import { jobSwitch } from '../props/layers';
import { keyBelow, type ResourceEntry, type ResourceNode } from '../tree/nodes';
import { addAlerts } from './companion-alerts';
import { type PlacedTrigger, writeSingle } from './trigger-forms';

const TRIGGER_TYPE = /\{\{\s*job\.trigger\.type\s*\}\}/g;
const CAUSE_STEP = { layer: 'library', reason: 'a parameter tells the tasks what started a companion' } as const;
const INHERITED = ['run_as', 'permissions', 'tags', 'budget_policy_id', 'usage_policy_id'];

const readsTriggerType = (text: unknown): boolean => String(text).search(TRIGGER_TYPE) >= 0;
const parametersOf = (definition: JsonMap): readonly JsonMap[] => asList(definition.parameters as JsonMap[]);

/**
 * A run that a companion starts has the trigger type `run_job_task`, so the real one travels in a job parameter, and
 * the job's tasks read that instead.
 */
function withCauseParameter(job: ResourceNode, definition: JsonMap): JsonMap {
  const name = causeParameterName(job.key);
  const result = setIn(
    definition,
    ['parameters'],
    [...parametersOf(definition), { name, default: '{{job.trigger.type}}' }],
  );
  if (!result.tasks) return result;
  const tasks = mapStrings(result.tasks, '{{', (text) =>
    text.replace(TRIGGER_TYPE, () => `{{job.parameters.${runValueStep(name)}}}`),
  );
  return setIn(result, ['tasks'], tasks);
}

/** The job as it has to be for companions to start it. */
function startedByCompanions(job: ResourceNode, definition: JsonMap, evaluation: Evaluation): JsonMap {
  const setting = jobSwitch(job, 'triggerTypeParameter', evaluation);
  if (setting?.value === false) {
    eachString(definition.tasks, '{{', (text, [index]) => {
      if (!readsTriggerType(text)) return;
      const task = quoted(getIn(definition.tasks, [index, 'task_key']));
      const message = `the task ${task} reads the trigger type, which a companion cannot pass on without \`triggerTypeParameter\``;
      evaluation.report('conflicting-fields', setting.origin, message, 'remove `triggerTypeParameter: false`');
    });
    return definition;
  }
  if (typeof definition.parameters === 'string') {
    const message = '`companionJobs` adds a parameter, but `parameters` is a reference';
    evaluation.report('conflicting-fields', job._origin, message, 'write the list out');
  }
  return withCauseParameter(job, definition);
}

/**
 * The job's parameters, for a companion's SQL condition to read. A companion passes its own on to the job, so those are
 * left out whose default would mean something else here: a fact about the job itself, or about another kind of trigger.
 */
function parametersForCondition(definition: JsonMap, kind: string): Json | undefined {
  if (typeof definition.parameters === 'string') return definition.parameters;
  const isTheJobsOwn = ({ steps: [root, member, detail] }: FoundRunValue): boolean =>
    member === 'trigger' ? !['type', 'time', kind].includes(detail) : root === 'job' && member !== 'start_time';
  const kept = parametersOf(definition).filter(
    (parameter) => !findRunValues(String(parameter.default)).some(isTheJobsOwn),
  );
  return kept.length ? kept : undefined;
}

/** A task that runs the job, and passes on each parameter that holds the trigger type. */
function runTask(job: ResourceNode, main: JsonMap): JsonMap {
  const run: JsonMap = { job_id: String(job.field('id')) };
  const passed = parametersOf(main).filter((parameter) => readsTriggerType(parameter.default));
  if (passed.length) run.job_parameters = Object.fromEntries(passed.map((one) => [one.name, one.default]));
  return { task_key: COMPANION_TASK, run_job_task: run };
}

/** The job that has one trigger of `job`, and runs it with `task`. */
function companionFor(job: ResourceNode, definition: JsonMap, placed: PlacedTrigger, task: JsonMap): ResourceEntry {
  const { trigger, entry } = placed;
  const suffix = keyBelow(job, trigger);
  const key = `${job.key}_${suffix}`;
  const companion: JsonMap = {
    name: definition.name === job.key ? key : `${definition.name} (${suffix})`,
    description: companionDescription(job.key),
    max_concurrent_runs: 1,
    queue: { enabled: true },
    tasks: [task],
  };
  mark(companion, trigger._origin);
  for (const field of INHERITED) if (definition[field] !== undefined) carry(companion, field, definition);
  addAlerts(companion, definition);
  const parameters = entry.sql_condition ? parametersForCondition(definition, trigger._type) : undefined;
  if (parameters) companion.parameters = parameters;
  writeSingle(companion, placed);
  return [key, companion];
}

/** A job and a companion for each trigger that it has no room for. */
export function withCompanions(
  job: ResourceNode,
  definition: JsonMap,
  moved: readonly PlacedTrigger[],
  evaluation: Evaluation,
): ResourceEntry[] {
  const main = startedByCompanions(job, definition, evaluation);
  evaluation.history?.record(job, CAUSE_STEP, main);
  const companions = moved.map((placed) => companionFor(job, definition, placed, runTask(job, main)));
  const reason = `a companion starts ${quoted(job.key)}, which has no room for this trigger`;
  for (const [key, companion] of companions)
    evaluation.history?.record({ resourceType: 'jobs', key }, { layer: 'library', reason }, companion);
  return [[job.key, main], ...companions];
}

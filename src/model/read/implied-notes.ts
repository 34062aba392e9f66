// The one migration of stored files. Releases have written companions and freshness checks without their notes, and
// such files live on as copies and as imported apps.
import { asList, asMap, get, getIn, isMap, type Json, type JsonMap, withoutRepeats } from '../../base/json';
import type * as model from '../../schema/generated/model';
import { objectType } from '../../schema/types';
import { companionDescription, onlyJobRunBy, passesCause } from '../companions';
import { tasksOf } from '../jobs';
import { type Note, notesOn } from '../notes';
import { foldKeyedLists, merge } from '../resolve/merge';

const JOB = objectType('Job');
const NOTEBOOK = /(?:^|\/)lakeflow_cdk\/freshness_check_\d+(?:\.sql)?$/;

function looksLikeCompanion(job: model.Job): boolean {
  const key = onlyJobRunBy(job);
  return key !== undefined && (job.description === companionDescription(key) || passesCause(job, key));
}

/** Whether a task waits for a condition that holds in scheduled runs. */
function waitsForSchedule(task: model.Task, job: model.Job): boolean {
  const isGate = ({ condition_task: condition }: model.Task): boolean =>
    condition?.right === 'periodic' && /trigger[._]type\s*\}\}$/.test(condition.left ?? '');
  return asList(task.depends_on).some(
    (dependency) =>
      get(dependency, 'outcome') === 'true' &&
      tasksOf(job).some((other) => other.task.task_key === dependency.task_key && isGate(other.task)),
  );
}

function looksLikeCheck(task: model.Task, job: model.Job): boolean {
  const { notebook_path: path = '', base_parameters: parameters } = task.notebook_task ?? {};
  const hasParameters =
    parameters?.freshness_column !== undefined && parameters.freshness_max_age_seconds !== undefined;
  return hasParameters && NOTEBOOK.test(path) && waitsForSchedule(task, job);
}

function notesByShape(key: string, job: model.Job): Note[] {
  const isCompanion = looksLikeCompanion(job);
  return tasksOf(job).flatMap(({ task }): Note[] => {
    const kind = isCompanion ? 'companion' : looksLikeCheck(task, job) && 'freshness-check';
    return kind && typeof task.task_key === 'string' ? [{ kind, job: key, task: task.task_key }] : [];
  });
}

/** Whether a part of a job is worth merging with the rest. */
const mayHaveShape = (part: Json | undefined): boolean =>
  isMap(part) &&
  tasksOf(part).some(({ task }) => task.run_job_task || task.notebook_task?.base_parameters?.freshness_column);

/** The jobs that may have one of the shapes, as each target has them. */
function candidatesIn(document: JsonMap): [key: string, job: model.Job][] {
  const jobsIn = (layer: Json): JsonMap => asMap(getIn(layer, ['resources', 'jobs']));
  const keysIn = (jobs: JsonMap): string[] => Object.keys(jobs).filter((key) => mayHaveShape(jobs[key]));
  const base = jobsIn(document);
  const inBase = keysIn(base);
  const overlays = Object.values(asMap(document.targets)).map(jobsIn);
  return (overlays.length ? overlays : [{}]).flatMap((overlay) =>
    [...new Set([...inBase, ...keysIn(overlay)])].map((key): [string, model.Job] => {
      const whole = merge(asMap(get(base, key)), asMap(get(overlay, key)), JOB);
      return [key, foldKeyedLists(whole, JOB, [])];
    }),
  );
}

/** A bundle's notes, and one for each task that lacks its own but has just the shape that synth gives. */
export function withImpliedNotes(notes: readonly Note[], document: JsonMap): Note[] {
  const implied = candidatesIn(document)
    .flatMap(([key, job]) => notesByShape(key, job))
    .filter(({ kind, job, task }) => !notesOn(notes, job, task).includes(kind));
  return [...notes, ...withoutRepeats(implied)];
}

import type { GraphNode } from '../../analysis/graph/graph';
import type { DeadlineOverview, Mark } from '../../analysis/overview/overview';

export type Tone = 'bad' | 'warn' | 'good' | 'info' | 'plain';

/** What a stop does to a job. */
type StopSign = 'never-starts' | 'stale' | 'fails-check';

export type Sign = Mark | StopSign | DeadlineOverview['verdict'] | 'live' | 'error' | 'warning' | 'derived' | 'skipped';

/** Each badge has words, so that no meaning rests on colour alone. */
export const SIGNS: Readonly<Record<Sign, readonly [text: string, tone: Tone, meaning: string]>> = {
  live: ['live', 'good', 'It starts by itself.'],
  paused: ['paused', 'warn', 'All that would start it is paused.'],
  'cannot-run': ['cannot run', 'bad', 'It allows no concurrent run, or has no task that can run.'],
  ended: ['schedule ended', 'warn', 'Its schedule has no time left, or none for years.'],
  'may-be-paused': ['may be paused', 'warn', 'Whether it is paused rests on a value that is not known here.'],
  'by-hand': ['by hand', 'plain', 'It runs only if somebody starts it, or a job that runs it.'],
  'no-known-start': [
    'no known start',
    'plain',
    'Somebody starts it, or a task runs it by an id that lakeflow-cdk.yml does not link.',
  ],
  starved: ['waits in vain', 'bad', 'Its triggers are live, but nothing that runs gives what they wait for.'],
  'unknown-writes': ['writes unknown', 'warn', 'It may write more than is shown. Declare its writes.'],
  external: ['from outside', 'info', 'It is written or run from outside the project.'],
  'no-writer': ['no known writer', 'warn', 'Nothing in the project is known to write it.'],
  added: ['added', 'good', 'It is new since the revision.'],
  changed: ['changed', 'info', 'It has changed since the revision.'],
  removed: ['removed', 'bad', 'It was there at the revision.'],
  danger: ['danger', 'bad', 'A change to it, or to what feeds it, is dangerous.'],
  'never-starts': ['would stop', 'bad', 'It would never start again.'],
  stale: ['would go stale', 'warn', 'It would keep running green on stale data.'],
  'fails-check': ['would fail its check', 'warn', 'It would keep starting, and fail its own FreshnessCheck.'],
  error: ['error', 'bad', 'Databricks refuses it, or what was written is lost.'],
  warning: ['warning', 'warn', 'It deploys, and may then surprise.'],
  met: ['met', 'good', 'Its data is new enough at every due time.'],
  missed: ['missed', 'bad', 'Its data is too old at some due time, even on the kindest reading.'],
  unproven: ['unproven', 'warn', 'It depends on something that is not declared.'],
  derived: ['derived', 'info', 'An event starts it. Its time follows from schedules and declared lengths.'],
  skipped: ['skipped', 'warn', 'Its time does not exist on this day.'],
};

/** The marks that only a report with changes has. */
export const CHANGE_MARKS: readonly Sign[] = ['danger', 'added', 'changed', 'removed'];

const TRIGGERS = new Map([
  ['periodic', 'interval'],
  ['run_job_task', 'another job'],
  ['model', 'model update'],
]);

/** A kind of trigger, for a filter. */
export const triggerName = (kind: string): string => TRIGGERS.get(kind) ?? kind.replaceAll('_', ' ');

export const nounOf = (kind: GraphNode['kind']): string => (kind === 'files' ? 'folder' : kind);

export const sentence = (clause: string): string => clause[0].toUpperCase() + clause.slice(1);

export const { compare: byName } = new Intl.Collator('en', { numeric: true });

/** Text as a search compares it. SQL's backticks are no part of a name. */
export const searchable = (text: string): string => text.toLowerCase().replaceAll('`', '');

/** The words of a search. */
export const wordsOf = (search = ''): string[] => searchable(search).split(/\s+/).filter(Boolean);

export const hasAll = (text: string, words: readonly string[]): boolean =>
  words.every((word) => searchable(text).includes(word));

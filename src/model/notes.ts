import { groupBy } from '../base/json';
import { memo } from '../base/memo';

/** What a note can say of a task. */
const NOTE_KINDS = ['freshness-check'] as const;

/** A fact about a task that is not deployed. In YAML it is the comment `# lakeflow-cdk <kind>` above the task. */
export interface Note {
  readonly kind: (typeof NOTE_KINDS)[number];
  /** The job's resource key. */
  readonly job: string;
  readonly task: string;
}

/** The kind of note that this text names, if any. */
export function noteKind(text: unknown): Note['kind'] | undefined {
  return NOTE_KINDS.find((kind) => kind === text);
}

const byJob = memo((notes: readonly Note[]) => groupBy(notes, ({ job }) => job));

/** What is noted about one task. */
export function notesOn(notes: readonly Note[], job: string, task: unknown): Note['kind'][] {
  const own = byJob(notes).get(job) ?? [];
  return [...new Set(own.filter((note) => note.task === task).map(({ kind }) => kind))];
}

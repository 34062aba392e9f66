import { groupBy } from '../base/json';
import { memo } from '../base/memo';

/** What a note can say of a task: that it checks freshness, or that its job is a companion of the one that it runs. */
const NOTE_KINDS = ['freshness-check', 'companion'] as const;

/** The type of the metadata with which a construct notes a fact about a task. */
export const NOTE_METADATA = 'lakeflow-cdk:note';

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

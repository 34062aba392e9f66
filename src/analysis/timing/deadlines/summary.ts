import { locationOf } from '../../../base/site';
import { lineageOf } from '../../lineage/lineage';
import type { ProjectTarget } from '../../project/project-target';
import { deadlinesIn } from './declared';
import { type Judgement, judgementsOf } from './judge';
import { pathOf } from './path';
import { describeDeadline, describePath, describeSlack } from './words';

/** One write on the way of the oldest data. */
export interface SummaryStep {
  readonly job: string;
  /** Unset for a pipeline that starts by itself, and for what a job declares. */
  readonly task?: string;
  readonly writes: string;
  readonly startedAt: Date;
  readonly endedAt: Date;
  /** How the time since the step before it was spent. */
  readonly waitSeconds: { readonly trigger: number; readonly queue: number; readonly tasks: number };
}

/** One table of a deadline, as plain data. */
export interface DeadlineSummary {
  readonly name?: string;
  readonly table: string;
  readonly verdict: Judgement['verdict'];
  readonly maxAgeSeconds: number;
  /** Null if the data never comes, or its writer is not known. For one that is unproven, it is the least that it can be. */
  readonly worstAgeSeconds: number | null;
  readonly slackSeconds: number | null;
  /** The first due time with that age. */
  readonly dueAt?: Date;
  readonly path: readonly SummaryStep[];
  /** What one that is unproven depends on. */
  readonly dependsOn: readonly string[];
  readonly location?: { readonly file: string; readonly line: number };
  /** The verdict with its slack, and then the path, in words. */
  readonly words: readonly string[];
}

function summaryOf(judgement: Judgement): DeadlineSummary {
  const {
    deadline: { note },
    table,
    verdict,
    terms,
    worst,
    caveats,
  } = judgement;
  const path = pathOf(judgement);
  const known = worst && worst.age < Infinity ? worst : undefined;
  const steps = known ? path.steps : [];
  return {
    name: note.name,
    table: table.name,
    verdict,
    maxAgeSeconds: terms.maxAge / 1000,
    worstAgeSeconds: known ? known.age / 1000 : null,
    slackSeconds: known ? (terms.maxAge - known.age) / 1000 : null,
    dueAt: known && new Date(known.due),
    path: steps.map(({ task, data, start, end, waits }) => ({
      job: task.work.unit.id,
      task: task.key,
      writes: data.name,
      startedAt: new Date(start),
      endedAt: new Date(end),
      waitSeconds: { trigger: waits.trigger / 1000, queue: waits.queue / 1000, tasks: waits.tasks / 1000 },
    })),
    dependsOn: caveats.map(({ subject }) => subject),
    location: locationOf(note.origin.site),
    words: [
      `${describeDeadline(judgement)} (${terms.timezone}) is ${describeSlack(judgement)}`,
      ...(known ? describePath(path, known.due, terms.timezone) : []),
    ],
  };
}

/** Whether a deadline is of the bundles that the user has asked about, or rests on one of them. */
export function concernsChosen({ deadline, members }: Judgement, project: ProjectTarget): boolean {
  return [...deadline.members, ...members].some((member) => project.isChosen(member));
}

/** The judgements that concern the chosen bundles. No code is read where there is no deadline. */
export function chosenJudgements(project: ProjectTarget): Judgement[] {
  const judgements = deadlinesIn(project).length ? judgementsOf(lineageOf(project)) : [];
  return judgements.filter((one) => concernsChosen(one, project));
}

/** Their summaries, the one with the least slack first. */
export function deadlineSummaries(project: ProjectTarget): DeadlineSummary[] {
  const slack = ({ slackSeconds }: DeadlineSummary): number => slackSeconds ?? Number.MIN_SAFE_INTEGER;
  return chosenJudgements(project)
    .map(summaryOf)
    .sort((a, b) => slack(a) - slack(b));
}

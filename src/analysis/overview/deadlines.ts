import { groupBy } from '../../base/json';
import { describeSite, locationOf } from '../../base/site';
import type { GraphNode } from '../graph/graph';
import { type LineageGraph, nodeOf } from '../graph/lineage-graph';
import { lineageOf } from '../lineage/lineage';
import type { Data } from '../lineage/links';
import type { ProjectTarget } from '../project/project-target';
import { deadlinesIn, termsOf } from '../timing/deadlines/declared';
import { type Judgement, judgementsOf } from '../timing/deadlines/judge';
import { type PathStep, pathOf } from '../timing/deadlines/path';
import { chosenJudgements } from '../timing/deadlines/summary';
import { describeSlack, describeWaits, explainDoubt, explainMiss } from '../timing/deadlines/words';
import { describeSchedule } from '../triggers';
import type { DeadlineLeg, DeadlineOverview } from './overview';

/** Of a longer path, only this many steps at each end are drawn. */
const LEGS_AT_EACH_END = 25;
const VERDICTS = ['missed', 'unproven', 'met'];

type NodeOfData = (data: Data) => GraphNode;

function legsOf(steps: readonly PathStep[], nodeFor: NodeOfData): DeadlineLeg[] {
  const legOf = (step: PathStep): DeadlineLeg => ({
    step: { by: nodeOf(step.task.work.unit), task: step.task.key, writes: nodeFor(step.data) },
    start: step.start,
    end: step.end,
    steps: 1,
    waits: describeWaits(step) || undefined,
    isAtBest: !step.origin() || undefined,
  });
  const middle = steps.slice(LEGS_AT_EACH_END, -LEGS_AT_EACH_END);
  if (middle.length < 2) return steps.map(legOf);
  return [
    ...steps.slice(0, LEGS_AT_EACH_END).map(legOf),
    { start: middle[0].start, end: middle[middle.length - 1].end, steps: middle.length },
    ...steps.slice(-LEGS_AT_EACH_END).map(legOf),
  ];
}

function termsIn({ deadline: { note }, table, terms }: Judgement, nodeFor: NodeOfData) {
  return {
    name: note.name,
    table: nodeFor(table),
    maxAge: terms.maxAge,
    when: describeSchedule(terms.expression, terms.timezone),
    location: locationOf(note.origin.site),
  };
}

function outcomeOf(judgement: Judgement, nodeFor: NodeOfData) {
  const { verdict, worst } = judgement;
  const known = worst && worst.age < Infinity ? worst : undefined;
  const why = { met: undefined, missed: explainMiss, unproven: explainDoubt }[verdict]?.(judgement);
  return {
    verdict,
    slack: describeSlack(judgement),
    worst: known && { due: known.due, age: known.age, path: legsOf(pathOf(judgement).steps, nodeFor) },
    cause: known && verdict === 'missed' ? undefined : why?.cause,
    hint: why?.hint,
  };
}

/** What tells a judgement from others, and holds no value. */
const idOf = ({ deadline: { note }, terms, table }: Judgement): string =>
  `${describeSite(note.origin.site)} ${note.name} ${terms.tables.indexOf(table)}`;

const slackOf = ({ terms, worst }: Judgement): number => terms.maxAge - (worst?.age ?? Infinity);

const worstFirst = (a: Judgement, b: Judgement): number =>
  // Two slacks without end have no difference.
  VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) || slackOf(a) - slackOf(b) || 0;

/** How many deadlines of the chosen bundles have no judgement, since their terms are invalid or hidden. */
export function unjudgedDeadlines(project: ProjectTarget): number {
  const chosen = deadlinesIn(project).filter(({ members }) => members.some((member) => project.isChosen(member)));
  return chosen.filter((deadline) => 'message' in termsOf(deadline)).length;
}

const HIDDEN = 'its slack and its path rest on a value that is hidden here; `lakeflow-cdk timeline` has them';

/**
 * The deadlines that concern the chosen bundles, the worst first. `real` is the target with its hidden values, whose
 * verdicts are the ones that count.
 */
export function deadlinesOverview(
  project: ProjectTarget,
  real: ProjectTarget,
  graph: LineageGraph,
): DeadlineOverview[] {
  const shown = chosenJudgements(project);
  if (!shown.length) return [];
  const nodeFor = (data: Data): GraphNode => graph.spelt(nodeOf(data));
  const hidesNothing = real.members.every(({ bundle }, index) => bundle === project.members[index].bundle);
  const truths = groupBy(hidesNothing ? shown : judgementsOf(lineageOf(real)), idOf);
  const pairs = [...groupBy(shown, idOf)].flatMap(([id, same]) =>
    same.map((one, index) => ({ one, truth: truths.get(id)?.[index] ?? one })),
  );
  return pairs
    .sort((a, b) => worstFirst(a.truth, b.truth))
    .map(({ one, truth }) => {
      const isSame = truth.verdict === one.verdict && slackOf(truth) === slackOf(one);
      const outcome = isSame
        ? outcomeOf(one, nodeFor)
        : { verdict: truth.verdict, slack: truth.verdict, cause: HIDDEN };
      return { ...termsIn(one, nodeFor), ...outcome };
    });
}

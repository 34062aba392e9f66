import { memo } from '../../../base/memo';
import { quoted, withCommas } from '../../../base/wording';
import type { Lineage } from '../../lineage/lineage';
import type { Data } from '../../lineage/links';
import { nearMiss } from '../../lineage/unwritten';
import { describeUnit, type ProjectMember } from '../../project/project-target';
import type { Caveat, CaveatKind } from '../caveats';
import type { Circuit } from '../circuit';
import { MAX_RUNS } from '../simulation/run-limit';
import type { Supply, TaskWrite } from '../supplies';
import { describeTask, type WorkTask, workTasksIn } from '../tasks';
import { timingOf } from '../timing';
import { agesOf, type Outlook, type Version } from './ages';
import { failingChecks } from './checks';
import { type DueTerms, deadlinesIn, type HeldDeadline, termsOf } from './declared';
import { type InputGraph, inputGraphOf } from './inputs';
import { type WorstAge, worstAge } from './worst';

/** What becomes of one table of a deadline. */
export interface Judgement {
  readonly deadline: HeldDeadline;
  readonly terms: DueTerms;
  readonly table: Data;
  readonly verdict: 'met' | 'missed' | 'unproven';
  /** For one that is met, that of the harshest outlook. Otherwise that of the kindest. Unset if nothing writes the table. */
  readonly worst?: WorstAge;
  /** What one that is unproven depends on. */
  readonly caveats: readonly Caveat[];
  /** The bundles that write the table, first, or anything that it is made from. */
  readonly members: ReadonlySet<ProjectMember>;
  readonly graph: InputGraph;
}

/** All that some tables are made from. */
interface Upstream {
  readonly writes: readonly TaskWrite[];
  readonly circuits: ReadonlySet<Circuit>;
  readonly members: ReadonlySet<ProjectMember>;
  /** Everything happens as it is played, so there is no kinder or harsher outlook. */
  readonly isPlayed: boolean;
}

/** A supply, with its circuits and with the supplies that it is made from. Many deadlines pass through one. */
interface Stage {
  readonly supply: Supply;
  readonly circuits: readonly Circuit[];
  readonly isPlayed: boolean;
  inputs?: readonly Stage[];
}

const stagesIn = memo((graph: InputGraph) =>
  memo((supply: Supply): Stage => {
    const circuits = supply.writers.flatMap(({ task }) => graph.timing.circuitOf(task.work.unit) ?? []);
    const isKnown = supply.writers.every((write) => !graph.of(write).presumed.length);
    return { supply, circuits, isPlayed: isKnown && !supply.caveat && circuits.length === supply.writers.length };
  }),
);

function upstreamOf(tables: readonly Data[], graph: InputGraph): Upstream {
  const stageOf = (data: Data): Stage => stagesIn(graph)(graph.timing.supplies.loadsOf(data));
  const stages = new Set(tables.map(stageOf));
  const [writes, circuits, members] = [[] as TaskWrite[], new Set<Circuit>(), new Set<ProjectMember>()];
  for (const stage of stages) {
    const { writers, paused } = stage.supply;
    stage.inputs ??= writers.flatMap((write) => [...graph.of(write).known, ...graph.of(write).presumed]).map(stageOf);
    for (const input of stage.inputs) stages.add(input);
    for (const circuit of stage.circuits) circuits.add(circuit);
    for (const write of writers) writes.push(write);
    for (const { task } of writers.length ? writers : paused) members.add(task.work.unit.member);
  }
  for (const circuit of circuits) for (const member of circuit.members) members.add(member);
  return { writes, circuits, members, isPlayed: [...stages].every(({ isPlayed }) => isPlayed) };
}

/** The outlooks that can differ for some tables. The kind ones are first. */
function outlooksOf({ circuits, isPlayed }: Upstream): Outlook[] {
  const has = (...kinds: CaveatKind[]): boolean =>
    [...circuits].some((circuit) => kinds.some((kind) => circuit.has(kind)));
  const moods = isPlayed && !has('outside', 'branch', 'drift', 'cooldown') ? [true] : [true, false];
  const bases = has('bound') ? (['least', 'most'] as const) : (['least'] as const);
  const starts = has('cooldown') ? (['firing', 'end'] as const) : (['end'] as const);
  return moods.flatMap((isKind) =>
    bases.flatMap((basis) => starts.map((cooldownStart) => ({ basis, cooldownStart, isKind }))),
  );
}

/** The caveats that keep a deadline from being proven however much slack it has. */
function firmCaveats({ writes, circuits }: Upstream, graph: InputGraph, outlooks: readonly Outlook[]): Caveat[] {
  const subject = `more than ${withCommas(MAX_RUNS)} runs of jobs that start each other, which are too many to follow`;
  if ([...circuits].some((circuit) => !outlooks.every((one) => circuit.history(one))))
    return [{ kind: 'branch', subject, advice: 'acknowledge this' }];
  const hasFirm = [...circuits].some((circuit) => circuit.has('branch') || circuit.has('length'));
  const ofTask = ({ task }: TaskWrite): Caveat | undefined => {
    const circuit = graph.timing.circuitOf(task.work.unit);
    // A later task without a length may keep the job busy when its next run is due.
    const whole = workTasksIn(graph.timing.lineage)(task.work);
    return circuit?.caveatOf(task, 'branch') ?? circuit?.caveatOf(task, 'length') ?? circuit?.caveatOf(whole, 'length');
  };
  const caveats = [...(hasFirm ? writes.map(ofTask) : []), ...writes.map((write) => graph.of(write).doubt)];
  return [...new Set(caveats)].filter((caveat) => caveat !== undefined);
}

/** Why the updates of a pipeline that starts by itself are not played. */
export function ofPipeline({ work: { unit } }: WorkTask): Caveat {
  const name = describeUnit(unit);
  return unit.section === 'pipelines' && unit.resource.continuous
    ? { kind: 'length', subject: `how far ${name} lags`, advice: `declare that as \`takes\` on ${name}` }
    : { kind: 'outside', subject: `the schedule of ${name}`, advice: 'run it from a job that has the schedule' };
}

/** Why an input of a write may count or not. */
export function presumption(write: TaskWrite, input: Data, graph: InputGraph): Caveat {
  const [task, name] = [describeTask(write.task), quoted(input.name)];
  if (!graph.of(write).isAddition)
    return { kind: 'branch', subject: `whether ${task} reads ${name}`, advice: `declare \`reads\` on ${task}` };
  const subject = `whether the age of ${name} counts, from which ${task} adds to what other jobs write`;
  return { kind: 'branch', subject, advice: `list ${name} under \`ignore\` if it does not` };
}

/** The caveats along the path of a worst age, which made it worse than that of the kindest outlook. */
function pathCaveats({ version: last, ages }: WorstAge, graph: InputGraph): Caveat[] {
  const { timing } = graph;
  const ofTask = (write: TaskWrite): (Caveat | undefined)[] => {
    const { task } = write;
    const circuit = timing.circuitOf(task.work.unit);
    if (!circuit) return [ofPipeline(task)];
    return [
      circuit.caveatOf(task, 'outside'),
      ages.writerOf(write).drift,
      circuit.caveatOf(task, 'bound'),
      circuit.caveatOf(task, 'cooldown'),
    ];
  };
  const caveats: (Caveat | undefined)[] = [];
  for (let version: Version | undefined = last; version; version = version.oldest) {
    const { data, occasion, oldest } = version;
    const { caveat, writers } = timing.supplies.loadsOf(data);
    caveats.push(caveat, ...writers.flatMap(ofTask));
    if (!occasion || !oldest || graph.of(occasion.writer.write).known.some(({ name }) => name === oldest.data.name))
      continue;
    caveats.push(presumption(occasion.writer.write, oldest.data, graph));
  }
  return caveats.filter((caveat) => caveat !== undefined);
}

function noWriter(table: Data, graph: InputGraph): Caveat {
  const subject = `what writes ${quoted(table.name)}, which nothing in the project is known to do`;
  const meant = nearMiss(graph.timing.lineage, table);
  const advice = `${meant ? `did you mean ${quoted(meant)}? Otherwise ` : ''}declare its writer with \`writes\`, or limit the deadline to other targets`;
  return { kind: 'outside', subject, advice };
}

function judge(deadline: HeldDeadline, terms: DueTerms, table: Data, graph: InputGraph): Judgement {
  const under = graph.tablesOf(table);
  const tables = under.filter((one) => graph.isWritten(one));
  const unwritten = under.filter((one) => !graph.isWritten(one));
  const upstream = upstreamOf(tables, graph);
  const facts = { deadline, terms, table, members: upstream.members, graph };
  if (!tables.length) return { ...facts, verdict: 'unproven', caveats: [noWriter(table, graph)] };
  const outlooks = outlooksOf(upstream);
  const worstIn = (outlook: Outlook): WorstAge => {
    const histories = [...upstream.circuits].flatMap((circuit) => circuit.history(outlook) ?? []);
    return worstAge(tables, terms.cron, agesOf(graph, outlook), histories);
  };
  const kind = outlooks.filter(({ isKind }) => isKind).map(worstIn);
  const best = kind.reduce((a, b) => (b.age < a.age ? b : a));
  if (best.age > terms.maxAge) return { ...facts, verdict: 'missed', worst: best, caveats: [] };
  const all = [...outlooks.filter(({ isKind }) => !isKind).map(worstIn), ...kind];
  const worst = all.reduce((a, b) => (b.age > a.age ? b : a));
  const firm = [
    ...firmCaveats(upstream, graph, outlooks),
    ...failingChecks(upstream.writes, worst.ages, graph),
    ...unwritten.flatMap((one) => graph.timing.supplies.unknownWriterOf(one) ?? []),
  ];
  if (worst.age <= terms.maxAge && !firm.length) return { ...facts, verdict: 'met', worst, caveats: [] };
  const open = worst.age > terms.maxAge ? [worst, best].flatMap((one) => pathCaveats(one, graph)) : [];
  // Without a caveat on the path, a run beside it has kept the job busy.
  const beside = open.length
    ? []
    : [...upstream.circuits].flatMap((circuit) => (worst.age > terms.maxAge && circuit.anyCaveat) || []);
  const caveats = [
    ...new Map(
      [...open.filter(({ kind }) => kind === 'outside'), ...firm, ...open, ...beside].map((one) => [one.subject, one]),
    ).values(),
  ];
  return { ...facts, verdict: 'unproven', worst: best, caveats };
}

/** What becomes of each table of each valid deadline. */
export const judgementsOf = memo((lineage: Lineage): Judgement[] =>
  deadlinesIn(lineage.project).flatMap((deadline) => {
    const terms = termsOf(deadline);
    if ('message' in terms) return [];
    const graph = inputGraphOf(timingOf(lineage), terms.ignore);
    return terms.tables.map((table) => judge(deadline, terms, table, graph));
  }),
);

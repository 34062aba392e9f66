import { asList, withoutRepeats } from '../../../base/json';
import { locationOf } from '../../../base/site';
import type { SourceLocation } from '../../../model/diagnostics';
import { nodesUpstream } from '../../graph/around';
import type { GraphNode } from '../../graph/graph';
import { LineageGraph } from '../../graph/lineage-graph';
import { type ListedUnknown, type NamedUnit, named, unknownIn } from '../../graph/listing';
import { describeUnit, NOUNS, type ProjectTarget, type Unit } from '../../project/project-target';
import { describeTrigger, isPaused } from '../../triggers';
import { externalTest } from '../external';
import { activityOf, type DataUse, type Lineage, lineageOf } from '../lineage';
import { verbOf } from '../links';
import { type DataOrUnit, isUnit } from '../subject';
import { unwrittenIn } from '../unwritten';
import { Activity, type Work } from '../works';
import { networkOf } from './network';
import { Standing } from './standing';
import { type Alarm, stoppageOf, type Victim } from './stoppage';
import { questionOf, standingStops, stoppedBy, subjectOf } from './stops';

/** A job that a stop reaches. */
export interface Affected extends NamedUnit, Omit<Victim, 'unit' | 'cause'> {
  /** The table, folder or job that is the nearest cause. */
  readonly cause: string;
}

/** Something that directly feeds the subject. */
export interface Feed {
  readonly role: 'writer' | 'external' | 'trigger' | 'caller' | 'input';
  readonly name: string;
  readonly task?: string;
  /** What a writer does. */
  readonly verb?: ReturnType<typeof verbOf>;
  /** Set for a writer of a table under the subject, which is a view. */
  readonly table?: string;
  readonly state?: 'paused' | 'stopped' | 'by hand' | 'no known start';
  readonly how?: 'declared' | 'read';
  readonly location?: SourceLocation;
}

/** What a `FreshnessCheck` would do. */
export interface CheckVerdict extends Pick<Alarm, 'task' | 'notified'> {
  readonly table: string;
  readonly certain: boolean;
}

/** What happens if a table, folder or job stops. It is also the JSON of `impact`. */
export interface Impact {
  readonly target: string;
  readonly subject: { readonly kind: 'table' | 'folder' | 'job' | 'pipeline'; readonly name: string };
  /** Set for a job or pipeline that does not run as things are: why, as what follows its name. */
  readonly alreadyStopped?: string;
  readonly affected: readonly Affected[];
  /** For such a subject, the jobs whose triggers wait for it or for what it writes, and are not live either. */
  readonly pausedWaiters: readonly (NamedUnit & Pick<Affected, 'cause'>)[];
  readonly freshnessChecks: readonly (NamedUnit & CheckVerdict)[];
  readonly fedBy: readonly Feed[];
  readonly upstream: readonly { readonly kind: GraphNode['kind']; readonly name: string }[];
  /** How many tasks and pipelines the target has. */
  readonly tasks: number;
  /** Those of them whose writes are unknown. */
  readonly unknown: readonly ListedUnknown[];
  /** Whether `trigger-without-writer` runs, and what live triggers wait for that has no known live writer. */
  readonly closedWorld: {
    readonly closed: boolean;
    readonly hasExternal: boolean;
    readonly hasGaps: boolean;
    readonly withoutWriter: readonly string[];
  };
}

const nameOf = (subject: DataOrUnit): string => (isUnit(subject) ? describeUnit(subject) : subject.name);

function stateOf(lineage: Lineage, { unit, activity, obstacle, starts }: Work): Feed['state'] {
  if (activity === Activity.manual) return lineage.idThatMayRun(unit) ? 'no known start' : 'by hand';
  if (activity !== Activity.paused) return undefined;
  return obstacle || starts.some(({ trigger }) => !isPaused(trigger)) ? 'stopped' : 'paused';
}

function allFeedsOf(lineage: Lineage, subject: DataOrUnit): Feed[] {
  const evidence = ({ task, link }: DataUse): Partial<Feed> => ({
    task,
    how: link.how,
    location: locationOf(link.site),
  });
  if (!isUnit(subject)) {
    const under = (name: string) => (subject.kind === 'table' && name !== subject.name ? name : undefined);
    const writers = lineage.allWritersOf(subject).map(
      (use): Feed => ({
        role: 'writer',
        name: describeUnit(use.work.unit),
        verb: verbOf(use.link),
        table: under(use.link.name),
        state: stateOf(lineage, use.work),
        ...evidence(use),
      }),
    );
    const outside = lineage.madeOf(subject).filter(externalTest(lineage.project));
    return [...writers, ...outside.map(({ name }): Feed => ({ role: 'external', name, table: under(name) }))];
  }
  return lineage.worksOf(subject).flatMap((work): Feed[] => [
    ...work.starts.map(
      ({ trigger, isLive }): Feed => ({
        role: 'trigger',
        name: describeTrigger(trigger),
        state: isPaused(trigger) ? 'paused' : isLive ? undefined : 'stopped',
      }),
    ),
    ...[...work.callers].map(
      (caller): Feed => ({ role: 'caller', name: caller.unit.id, state: stateOf(lineage, caller) }),
    ),
    ...lineage.uses(work, 'reads').map((use): Feed => ({ role: 'input', name: use.link.name, ...evidence(use) })),
  ]);
}

/** What directly feeds a subject. */
export function feedsOf(lineage: Lineage, subject: DataOrUnit): Feed[] {
  return withoutRepeats(allFeedsOf(lineage, subject));
}

function pausedWaitersOf(lineage: Lineage, unit: Unit): Impact['pausedWaiters'] {
  const { units, unwritten } = stoppedBy(lineage, questionOf(lineage, unit));
  const names = new Set([...unwritten].map(({ data }) => data.name));
  return [...lineage.starts].flatMap(([job, starts]) => {
    if (job === unit || units.has(job)) return [];
    const awaited = starts.flatMap(({ isLive, data, jobs }): DataOrUnit[] => (isLive ? [] : [...data, ...jobs]));
    const cause = awaited.find((one) => (isUnit(one) ? units.has(one) : names.has(one.name)));
    return cause ? { ...named(job), cause: nameOf(cause) } : [];
  });
}

/** What happens in a target if the subject stops, and how far the answer can be trusted. */
export function impactOf(project: ProjectTarget, subject: DataOrUnit): Impact {
  const lineage = lineageOf(project);
  const { victims, alarms } = stoppageOf(networkOf(lineage), questionOf(lineage, subject), standingStops(lineage));
  const isStopped = isUnit(subject) && activityOf(lineage.worksOf(subject)) === Activity.paused;
  const graph = new LineageGraph(lineage);
  return {
    target: project.name,
    subject: isUnit(subject)
      ? { kind: NOUNS[subject.section], name: subject.id }
      : { kind: subject.kind, name: subject.name },
    alreadyStopped: isStopped ? new Standing(lineage).whyNot(subject) : undefined,
    affected: victims.map(({ unit, effect, cause, tasks, noticed, notified }) => ({
      ...named(project.units[unit]),
      effect,
      cause: nameOf(subjectOf(lineage, cause)),
      tasks,
      noticed,
      notified,
    })),
    pausedWaiters: isStopped ? pausedWaitersOf(lineage, subject) : [],
    freshnessChecks: alarms.map(({ unit, task, data, isCertain, notified }) => ({
      ...named(project.units[unit]),
      task,
      table: lineage.wanted[data].data.name,
      certain: isCertain,
      notified,
    })),
    fedBy: feedsOf(lineage, subject),
    upstream: nodesUpstream(graph, graph.idsOf(subject)).map(({ kind, label }) => ({ kind, name: label })),
    tasks: project.units.reduce(
      (sum, unit) => sum + (unit.section === 'jobs' ? asList(unit.resource.tasks).length : 1),
      0,
    ),
    unknown: unknownIn(lineage),
    closedWorld: {
      closed: lineage.isClosed,
      hasExternal: project.surroundings.external !== undefined,
      hasGaps: lineage.hasGaps,
      withoutWriter: unwrittenIn(lineage).map(({ data }) => data.name),
    },
  };
}

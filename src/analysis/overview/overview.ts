// All that the report's page shows, as plain data. The page imports these types, and nothing that builds them.
import type { JsonMap } from '../../base/json';
import type { Diagnostic, SourceLocation } from '../../model/diagnostics';
import type { Change } from '../diff/effect';
import type { GraphEdge, GraphNode } from '../graph/graph';
import type { Feed } from '../lineage/impact/impact';
import type { Network } from '../lineage/impact/network';
import type { Stops } from '../lineage/impact/spread';
import type { StopQuestion } from '../lineage/impact/stoppage';
import type { Echo } from '../timing/survey/echoes';

export interface TriggerOverview {
  /** The field that holds its settings, or `run_job_task` where another job runs this one. */
  readonly kind: string;
  /** What follows the word "runs". */
  readonly text: string;
  readonly isPaused: boolean;
  /** Its times, or whether it is paused, are invalid or rest on a value that is not known. */
  readonly isUnclear?: boolean;
}

export interface TaskOverview {
  readonly key: string;
  /** Such as `notebook`, or its condition. */
  readonly kind: string;
  /** The notebook, file or the like that it runs. */
  readonly code?: string;
  readonly compute?: string;
  readonly isCondition: boolean;
  /** What it loops over. */
  readonly inputs?: string;
  /** The tasks that it waits for, each with the outcome or the rule that lets it run. */
  readonly after: readonly { readonly key: string; readonly label?: string }[];
  readonly location?: SourceLocation;
  readonly settings: JsonMap;
}

/** `may-be-paused` where only a value that is not known says so, and `starved` where live triggers wait in vain. */
export type UnitState =
  'live' | 'paused' | 'cannot-run' | 'ended' | 'may-be-paused' | 'by-hand' | 'no-known-start' | 'starved';

export interface JobOverview {
  /** The label of its node. With `bundle` in front only where the target has several bundles. */
  readonly id: string;
  readonly bundle: string;
  readonly key: string;
  /** As it is deployed. */
  readonly name: string;
  readonly description?: string;
  /** Each as `team: sales`. */
  readonly tags: readonly string[];
  readonly triggers: readonly TriggerOverview[];
  readonly state: UnitState;
  /** What was given to `pause()`. */
  readonly pauseReason?: string;
  /** Who hears of a failure. One who hears only of some tasks, or through another job or a pipeline, comes with that. */
  readonly notified: readonly string[];
  readonly tasks: readonly TaskOverview[];
  readonly location?: SourceLocation;
  readonly findings: readonly Diagnostic[];
  readonly settings: JsonMap;
}

/** What is worth seeing about a node at a glance. */
export type Mark =
  Exclude<UnitState, 'live'> | 'unknown-writes' | 'external' | 'no-writer' | 'added' | 'changed' | 'removed' | 'danger';

/** Something that a job, a pipeline or a view does with a table or a folder. */
export interface TableUse {
  readonly by: GraphNode;
  /** Such as `replaces`, `reads` or `waits for`. */
  readonly deed: string;
  /** It is a trigger. */
  readonly isWait?: boolean;
  readonly task?: string;
  /** Set if it names another: a table under this view, or a folder inside or around this one. */
  readonly name?: string;
  /** The jobs that run the pipeline, each with its task. */
  readonly runBy?: readonly { readonly job: string; readonly task: string }[];
  /** The runs that do it, or the trigger that waits, are paused. */
  readonly isPaused?: boolean;
  readonly location?: SourceLocation;
}

/** An answer about time, and a sentence on what it rests on. */
export interface TimeAnswer {
  readonly text: string;
  readonly note?: string;
}

export interface TableOverview {
  readonly writers: readonly TableUse[];
  readonly readers: readonly TableUse[];
  /** How often it is written, and how old its data gets. Both are unset if nothing in the project loads it. */
  readonly often?: TimeAnswer;
  readonly age?: TimeAnswer;
}

export interface FlowNode extends GraphNode {
  readonly marks: readonly Mark[];
  /** Set for a job or a pipeline of the project. */
  readonly bundle?: string;
  readonly location?: SourceLocation;
  /** Set for a table or a folder. */
  readonly table?: TableOverview;
  /** Set for a job or a pipeline of the project. */
  readonly fedBy?: readonly Feed[];
  /** Jobs that one line of an app makes, or that run the same code, have the same. */
  readonly fleet?: string;
  /** Set for what `impact` can be asked about, with the ids of the nodes that stand for it. */
  readonly subject?: { readonly question: StopQuestion; readonly ids: readonly string[] };
  /** Why some of its writes are unknown. */
  readonly doubts?: readonly { readonly task?: string; readonly reason: string; readonly location?: SourceLocation }[];
}

export interface Flow {
  /** Every node, those of the edges too. */
  readonly nodes: readonly FlowNode[];
  readonly edges: readonly GraphEdge[];
  /** The edges that the changes take away. */
  readonly lost: readonly GraphEdge[];
  readonly network: Network;
  readonly standing: Stops;
  /** The nodes that the network's lists stand for. */
  readonly names: Readonly<Record<'units' | 'data', readonly GraphNode[]>>;
}

/** The live schedules of a target, and the jobs that each leads to. The numbers are places in `runs`. */
export interface Clocks {
  readonly schedules: readonly { readonly cron: string; readonly zone: string; readonly run: number }[];
  readonly runs: readonly { readonly job: string; readonly calls: readonly number[] }[];
  /** The runs that events start a fixed time after a schedule has fired. */
  readonly echoes: readonly Echo[];
}

/** A stretch of the way that a deadline's oldest data takes. Times are instants. */
export interface DeadlineLeg {
  /** Unset for the middle of a long way, which is told as one. */
  readonly step?: { readonly by: GraphNode; readonly task?: string; readonly writes: GraphNode };
  readonly start: number;
  readonly end: number;
  /** How many steps it stands for. */
  readonly steps: number;
  /** What it waits for after the leg before it, as a clause. */
  readonly waits?: string;
  /** Its run is not played, but taken to come at the best time. */
  readonly isAtBest?: boolean;
}

/** One table of a deadline. Lengths are in milliseconds. */
export interface DeadlineOverview {
  readonly name?: string;
  readonly table: GraphNode;
  readonly verdict: 'met' | 'missed' | 'unproven';
  /** Such as `met, with 1h of slack`. */
  readonly slack: string;
  readonly maxAge: number;
  /** When it is due, as a clause. */
  readonly when: string;
  /** Unset if the data never comes, or its writer is not known. */
  readonly worst?: { readonly due: number; readonly age: number; readonly path: readonly DeadlineLeg[] };
  /** Why it is not met, unless its path shows that, and the way out. */
  readonly cause?: string;
  readonly hint?: string;
  readonly location?: SourceLocation;
}

/** A change, with the nodes that it is about. */
export interface PlacedChange extends Pick<Change, 'kind' | 'danger' | 'message'> {
  readonly nodes: readonly (GraphNode & { readonly bundle: string })[];
  /** What suffers from it, and has not changed itself. */
  readonly reached: readonly GraphNode[];
}

export interface TargetOverview {
  readonly name: string;
  readonly jobs: readonly JobOverview[];
  readonly flow: Flow;
  readonly clocks: Clocks;
  /** The worst is first. */
  readonly deadlines: readonly DeadlineOverview[];
  /** How many more are declared, with terms that are invalid or rest on a hidden value. */
  readonly unjudgedDeadlines: number;
  readonly findings: readonly Diagnostic[];
  readonly changes: readonly PlacedChange[];
  /** The variables whose values are left out. */
  readonly withheld: readonly string[];
  /** Some bundle cannot be loaded whole, or defines resources in Python. */
  readonly hasGaps: boolean;
}

export interface Overview {
  /** The names of the bundles that were asked about. The flow also has the others of their project. */
  readonly bundles: readonly string[];
  /** The page opens on the first. */
  readonly targets: readonly TargetOverview[];
  /** What the changes are counted from. */
  readonly revision?: string;
}

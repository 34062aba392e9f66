import type { IConstruct } from 'constructs';
import { groupBy } from '../base/json';
import type { Finding, Flaw } from '../model/findings';
import type { Origin } from '../model/origins';
import { ForeignJobs } from './foreign-jobs';
import type { History } from './history';
import { Evaluation } from './props/evaluation';
import {
  type BundleNode,
  type DeclaredNode,
  isDeclared,
  ofKind,
  type ResourceNode,
  type TargetNode,
  type TaskNode,
} from './tree/nodes';
import { requireSameProtocol } from './tree/protocol';

/** One pass over a construct tree: its constructs, and what the evaluations of all its targets share. */
export class Synthesis {
  readonly constructs: readonly IConstruct[];
  readonly resources: readonly ResourceNode[];
  /** The tasks and triggers of each job, and the task of each loop. */
  readonly members: ReadonlyMap<IConstruct | undefined, readonly DeclaredNode[]>;
  /** Never empty: a bundle that declares none has `default`. */
  readonly targets: readonly TargetNode[];
  readonly declaresTargets: boolean;
  readonly targetNames: readonly string[];
  readonly evaluations: readonly Evaluation[];
  readonly flaws = new Map<Origin, Flaw>();
  /** The versions of the CLI that are needed for the props and classes in use. */
  readonly cliFloors = new Set<string>();
  /** The file of each resource that is in a group with one, by its type and key, as in `jobs.orders`. */
  readonly groupFiles = new Map<string, string>();
  readonly foreignJobs = new ForeignJobs();
  /** Results that did not depend on the target. */
  readonly cache = new Map<object, { readonly value: unknown; readonly findings?: readonly Finding[] }>();

  constructor(
    readonly bundle: BundleNode,
    /** Set when one target is worked out again for `explain`. */
    readonly history?: History,
  ) {
    this.constructs = bundle.node.findAll();
    const declared = this.constructs.filter(isDeclared);
    for (const construct of declared) requireSameProtocol(construct);
    this.resources = ofKind(declared, 'resource');
    this.members = groupBy(declared, ({ _loop, _job }: Partial<TaskNode>) => _loop ?? _job);
    const targets = ofKind(declared, 'target');
    this.declaresTargets = targets.length > 0;
    this.targets = this.declaresTargets ? targets : [bundle._defaultTarget()];
    this.targetNames = this.targets.map(({ name }) => name);
    this.evaluations = this.targets.map((target) => new Evaluation(target, this));
  }
}

import { Construct, type IConstruct } from 'constructs';
import { CallSite } from '../../base/site';
import type { Origin } from '../../model/origins';
import { snapshotAt } from '../core/declaration';
import { Choice } from '../core/per-target';
import { requireUnread } from '../core/synthesis-guard';
import type { JobProps } from './job';
import { type DefaultsEntry, entriesOn } from './layers';
import type { TaskProps } from './tasks/task';

/** The defaults that {@link Defaults.add} sets. */
export interface DefaultsProps {
  /**
   * Props for every job in the scope.
   *
   * @default - jobs get nothing
   */
  readonly job?: Omit<JobProps, 'key' | 'name' | 'onlyIn'>;

  /**
   * Props for every task in the scope that can take them.
   *
   * Retries, compute and libraries go to the task inside a for-each, and never to the loop or to a condition. Compute
   * and libraries also pass over tasks that bring their own, such as pipeline, SQL and run-job tasks. Other
   * props, such as `timeout`, reach both a loop and the task inside it.
   *
   * @default - tasks get nothing
   */
  readonly task?: Omit<
    TaskProps,
    'key' | 'onlyIn' | 'dependsOn' | 'jobClusterKey' | 'environmentKey' | 'existingClusterId' | 'newCluster'
  >;
}

/**
 * Props for all jobs and tasks in a scope, including those added later.
 *
 * The nearest scope wins, and a construct's own value wins over all. Maps merge, lists replace, and `null` clears.
 * `runAs` and `gitSource` replace as a whole, and so does a variable.
 */
export class Defaults {
  /** The defaults of a bundle, a group, a job or any other construct. */
  static of(scope: IConstruct): Defaults {
    if (!Construct.isConstruct(scope))
      throw new Error('Defaults.of() takes a construct, such as the bundle or a Group');
    return new Defaults(scope);
  }

  /** @internal */
  readonly _scope: IConstruct;

  private constructor(scope: IConstruct) {
    this._scope = scope;
  }

  /** Adds defaults, which win over those added to the same scope before. */
  add(defaults: DefaultsProps): void {
    requireUnread(this._scope, 'Defaults.add()');
    const { job, task, ...rest } = defaults ?? {};
    if (Choice.is(job) || Choice.is(task))
      throw new Error('put perTarget() around single props of the defaults, not around all of them');
    const [stray] = Object.keys(rest);
    if (stray) throw new Error(`defaults go under 'job' or 'task', as in add({ job: { ${stray}: ... } })`);
    const origin: Origin = { site: new CallSite(this.add), layer: 'base', construct: this._scope };
    const entry: DefaultsEntry = {
      ...snapshotAt(this._scope, { job: job && { ...job }, task: task && { ...task } }, origin),
      origin,
    };
    entriesOn(this._scope, entry);
  }
}

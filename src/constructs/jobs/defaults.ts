import { Construct, type IConstruct } from 'constructs';
import { CallSite } from '../../base/site';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Origin } from '../../model/origins';
import type * as api from '../../schema/generated/api';
import { ADDS } from '../../synth/props/brands';
import { TargetChoice } from '../../synth/props/choice';
import { DEFAULTED, entriesOn } from '../../synth/props/layers';
import { snapshot } from '../../synth/props/snapshot';
import { requireUnread } from '../../synth/tree/guard';
import type { LineageProps } from '../core/lineage-props';
import type { JobProps } from './job';
import type { TaskProps } from './tasks/task';
import type { EventTriggerProps } from './triggers/event';
import type { ScheduleProps } from './triggers/time';

/** The props of a job that can have a default. */
export interface JobDefaults extends Omit<JobProps, 'key' | 'name' | 'onlyIn'> {
  /**
   * Tags that merge with those of nearer defaults and of the job. A job can have 25 in all.
   *
   * @default - each job has only its own
   */
  readonly tags?: JobProps['tags'];
}

/** The props of a task that can have a default. */
export interface TaskDefaults
  extends Omit<
    TaskProps,
    'key' | 'onlyIn' | 'dependsOn' | 'jobClusterKey' | 'environmentKey' | 'existingClusterId' | 'newCluster'
  > {
  /**
   * Libraries for each task that runs code. Nearer defaults and a task's own list replace them, and `wheel` adds to them.
   *
   * @default - each task has only its own
   */
  readonly libraries?: TaskProps['libraries'];
}

/** The props of a trigger that can have a default. */
export interface TriggerDefaults
  extends Pick<EventTriggerProps, 'paused' | 'minTimeBetweenTriggers' | 'waitAfterLastChange'>,
    Pick<ScheduleProps, 'timezone'> {}

/** The props of a pipeline that can have a default. */
export interface PipelineDefaults extends LineageProps, Omit<api.Pipeline, 'name' | 'id'> {}

/** The defaults that {@link Defaults.add} sets. */
export interface DefaultsProps {
  /**
   * Props for every job in the scope.
   *
   * @default - jobs get nothing
   */
  readonly job?: JobDefaults;

  /**
   * Props for every task in the scope that can take them.
   *
   * Retries, compute and libraries go to the task inside a for-each, and never to the loop or to a condition. Compute
   * and libraries also pass over tasks that bring their own, such as pipeline, SQL and run-job tasks. Other
   * props, such as `timeout`, reach both a loop and the task inside it.
   *
   * @default - tasks get nothing
   */
  readonly task?: TaskDefaults;

  /**
   * Props for every trigger in the scope that can take them: `timezone` reaches schedules, the two timers reach file,
   * table and model triggers, and `paused` reaches all.
   *
   * @default - triggers get nothing
   */
  readonly trigger?: TriggerDefaults;

  /**
   * Fields for every job cluster in the scope, such as a policy, tags or a runtime. They reach `Compute.jobCluster`,
   * `jobClusters` and a task's `newCluster`, but not an all-purpose cluster or that of a pipeline.
   *
   * A cluster that chooses its size or its pool gets no default that would contradict that.
   *
   * @default - clusters get nothing
   */
  readonly cluster?: api.ClusterSpec;

  /**
   * Props for every pipeline in the scope.
   *
   * @default - pipelines get nothing
   */
  readonly pipeline?: PipelineDefaults;
}

/**
 * Props for all jobs, tasks, triggers, job clusters and pipelines in a scope, including those added later.
 *
 * The nearest scope wins, and a construct's own value wins over all. Maps merge, `null` clears, and a list replaces
 * unless it is from {@link Defaults.plus}. `runAs`, `gitSource`, `dockerImage` and `clusterLogConf` replace as a whole,
 * and so does a variable.
 */
export class Defaults {
  /** The defaults of a bundle, a group, a job or any other construct. */
  static of(scope: IConstruct): Defaults {
    if (!Construct.isConstruct(scope))
      throw new Error('Defaults.of() takes a construct, such as the bundle or a Group');
    return new Defaults(scope);
  }

  /**
   * A list that adds its items to the default one, where a plain list would replace that. An item that is there already is
   * not added again.
   *
   * @example
   * new Job(bundle, 'orders', { emailNotifications: { onFailure: Defaults.plus(['sales@example.com']) } });
   */
  static plus<const Item>(items: readonly Item[]): Item[] {
    if (!Array.isArray(items)) throw new Error("Defaults.plus() takes a list, as in Defaults.plus(['a@example.com'])");
    return Object.defineProperty([...items], ADDS, { value: true });
  }

  /** @internal */
  readonly _scope: IConstruct;

  private constructor(scope: IConstruct) {
    this._scope = scope;
  }

  /** Adds defaults, which win over those added to the same scope before. */
  add(defaults: DefaultsProps): void {
    requireUnread(this._scope, 'Defaults.add()');
    const given = Object.entries(defaults ?? {});
    if (given.some(([, props]) => TargetChoice.is(props)))
      throw new Error('put perTarget() around single props of the defaults, not around all of them');
    const [stray] = given.find(([kind]) => !(DEFAULTED as readonly string[]).includes(kind)) ?? [];
    if (stray) {
      const hint = didYouMean(stray, DEFAULTED, `write add({ job: { ${stray}: ... } })`);
      throw new Error(`defaults go under ${listed(DEFAULTED.map(quoted), 'or')}, not ${quoted(stray)}; ${hint}`);
    }
    const origin: Origin = { site: new CallSite(this.add), layer: 'base', construct: this._scope };
    const copies = Object.fromEntries(given.map(([kind, props]) => [kind, props && { ...props }]));
    entriesOn(this._scope, { ...snapshot(copies), origin });
  }
}

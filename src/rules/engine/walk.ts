// The one traversal of a target, for our rules and for a team's.
import { entriesOf, get, type JsonMap, type Path } from '../../base/json';
import { companionOf } from '../../model/companions';
import { tasksOf, triggersOf } from '../../model/jobs';
import type { Note } from '../../model/notes';
import { clustersOf } from '../../model/resolve/clusters';
import type { Resolution } from '../../model/resolve/resolve';
import type * as model from '../../schema/generated/model';
import type {
  ClusterContext,
  JobContext,
  ResourceContext,
  TargetContext,
  TaskContext,
  TriggerContext,
} from '../built-in';

/** What each kind of check is told of its place, beyond what all checks of a walk share. */
interface Visits {
  readonly checkResource: Omit<ResourceContext, keyof TargetContext>;
  readonly checkJob: Omit<JobContext, keyof TargetContext>;
  readonly checkTask: Omit<TaskContext, keyof TargetContext>;
  readonly checkCluster: Omit<ClusterContext, keyof TargetContext>;
  readonly checkTrigger: Omit<TriggerContext, keyof TargetContext>;
  readonly checkBundle: unknown;
}

/** A rule, as far as a walk knows it. */
export type Visitor<Shared> = { readonly id: string } & {
  readonly [Check in keyof Visits]?: (context: Shared & Visits[Check]) => void;
};

/** Hands each part of a target to the rules that check its kind, and knows where it is meanwhile. */
export class RuleWalk {
  /** The id of the rule that is running. */
  rule = '';
  /** The place that it is checking. For a trigger that is the job, since a trigger's fields may stand apart. */
  place: Path = [];

  constructor(
    private readonly target: Pick<Resolution, 'bundle' | 'declared'>,
    private readonly notes: readonly Note[],
  ) {}

  /** Runs the rules. Each check gets `shared` beside what it is told of its place. */
  run<Shared extends object>(rules: readonly Visitor<Shared>[], shared: Shared): void {
    const runnerOf = <Check extends keyof Visits>(check: Check) => {
      const selected = rules.filter((rule) => rule[check]);
      const checks = selected.map((rule) => rule[check] as (context: Shared & Visits[Check]) => void);
      return (context: Shared & Visits[Check], at: Path): void => {
        this.place = at;
        for (let index = 0; index < checks.length; index++) {
          this.rule = selected[index].id;
          checks[index](context);
        }
      };
    };
    const [checkResource, checkJob, checkTask] = [
      runnerOf('checkResource'),
      runnerOf('checkJob'),
      runnerOf('checkTask'),
    ];
    const [checkTrigger, checkCluster] = [runnerOf('checkTrigger'), runnerOf('checkCluster')];

    // The spreads come last, where V8 copies them several times as fast.
    const checkWholeJob = (key: string, job: model.Job, at: Path): void => {
      const declared = get(this.target.declared.jobs, key) as model.Job;
      const context = {
        key,
        job,
        companionOf: companionOf(job, key, this.notes),
        declared,
        tasks: tasksOf(job),
        triggers: triggersOf(job),
        ...shared,
      };
      checkJob(context, at);
      for (const { task, loop, path } of context.tasks) checkTask({ task, loop, ...context }, [...at, ...path]);
      for (const { cluster, path } of clustersOf(declared)) checkCluster({ cluster, ...context }, [...at, ...path]);
      for (const trigger of context.triggers) {
        const setting = (...path: Path): Path => [...trigger.settingsPath, ...path];
        checkTrigger({ trigger, entry: trigger.entry, setting, ...context }, at);
      }
    };
    // All that reads a resource runs together: in a large fleet, fetching it from memory costs more than checking it.
    for (const [kind, resources] of Object.entries(this.target.bundle.resources)) {
      for (const [key, resource] of entriesOf<JsonMap>(resources)) {
        const at = ['resources', kind, key];
        checkResource({ kind, key, resource, ...shared }, at);
        if (kind === 'jobs') checkWholeJob(key, resource, at);
      }
    }
    runnerOf('checkBundle')(shared, []);
  }
}

// The one traversal of a target, for our rules and for a team's.
import { entriesOf, get, type JsonMap, type Path } from '../../base/json';
import { memoByText } from '../../base/memo';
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
export type Visitor<Shared> = { readonly id: string; readonly needs?: readonly string[] } & {
  readonly [Check in keyof Visits]?: (context: Shared & Visits[Check]) => void;
};

/** Tells `add` what a resource has, for the `needs` of rules. */
type TraitFinder<Shared> = (
  resource: Shared & Visits['checkResource'],
  job: (Shared & Visits['checkJob']) | undefined,
  add: (trait: string) => void,
) => void;

/** What any check is told. Each may read only the fields of its own kind. */
type AnyContext<Shared> = Shared &
  Mutable<Visits['checkResource'] & Visits['checkTask'] & Visits['checkCluster'] & Visits['checkTrigger']>;
type Mutable<T> = { -readonly [Field in keyof T]: T[Field] };

/** With all fields there from the start, V8 copies a context many times as fast, and every rule meets one shape. */
const UNSET = Object.fromEntries(
  'kind key resource job companionOf declared tasks triggers task loop cluster trigger entry setting'
    .split(' ')
    .map((field) => [field, undefined]),
);

/** Runs one kind of check of some rules. */
type Runners<Shared> = { readonly [Check in keyof Visits]: (context: Shared & Visits[Check], at: Path) => void };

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

  private runnersOf<Shared>(rules: readonly Visitor<Shared>[], all: readonly Visitor<Shared>[]): Runners<Shared> {
    const runnerOf = <Check extends keyof Visits>(check: Check, among = rules) => {
      const selected = among.filter((rule) => rule[check]);
      const ids = selected.map(({ id }) => id);
      const checks = selected.map((rule) => rule[check] as (context: Shared & Visits[Check]) => void);
      return (context: Shared & Visits[Check], at: Path): void => {
        this.place = at;
        for (let index = 0; index < checks.length; index++) {
          this.rule = ids[index];
          checks[index](context);
        }
      };
    };
    return {
      checkResource: runnerOf('checkResource'),
      checkJob: runnerOf('checkJob'),
      checkTask: runnerOf('checkTask'),
      checkTrigger: runnerOf('checkTrigger'),
      checkCluster: runnerOf('checkCluster', all),
      checkBundle: runnerOf('checkBundle', all),
    };
  }

  private jobContext<Shared>(blank: AnyContext<Shared>, key: string, job: model.Job): AnyContext<Shared> {
    const context = { ...blank };
    context.key = key;
    context.job = job;
    context.companionOf = companionOf(job, key, this.notes);
    context.declared = get(this.target.declared.jobs, key) as model.Job;
    context.tasks = tasksOf(job);
    context.triggers = triggersOf(job);
    return context;
  }

  private checkWholeJob<Shared>(ofJob: AnyContext<Shared>, at: Path, runners: Runners<Shared>): void {
    runners.checkJob(ofJob, at);
    for (const { task, loop, path } of ofJob.tasks) {
      const context = { ...ofJob };
      context.task = task;
      context.loop = loop;
      runners.checkTask(context, at.concat(path));
    }
    for (const { cluster, path } of clustersOf(ofJob.declared)) {
      const context = { ...ofJob };
      context.cluster = cluster;
      runners.checkCluster(context, at.concat(path));
    }
    for (const trigger of ofJob.triggers) {
      const context = { ...ofJob };
      context.trigger = trigger;
      context.entry = trigger.entry;
      context.setting = (...path) => trigger.settingsPath.concat(path);
      runners.checkTrigger(context, at);
    }
  }

  /** Runs the rules. Each check gets `shared` beside what it is told of its place. Without `addTraits`, `needs` do not count. */
  run<Shared extends object>(rules: readonly Visitor<Shared>[], shared: Shared, addTraits?: TraitFinder<Shared>): void {
    const runnersFor = memoByText((listed) => {
      const traits = listed.split('\n');
      const asked = rules.filter(({ needs }) => !addTraits || (needs?.some((one) => traits.includes(one)) ?? true));
      return this.runnersOf(asked, rules);
    });
    const needed = new Set(rules.flatMap(({ needs }) => needs ?? []));
    const blank = { ...UNSET, ...shared } as AnyContext<Shared>;
    const traits = new Set<string>();
    const add = (trait: string): void => void (needed.has(trait) && traits.add(trait));
    // All that reads a resource runs together: in a large fleet, fetching it from memory costs more than checking it.
    for (const [kind, resources] of Object.entries(this.target.bundle.resources)) {
      for (const [key, resource] of entriesOf<JsonMap>(resources)) {
        const at = ['resources', kind, key];
        const context = { ...blank };
        context.kind = kind;
        context.key = key;
        context.resource = resource;
        const job = kind === 'jobs' ? this.jobContext(blank, key, resource) : undefined;
        traits.clear();
        addTraits?.(context, job, add);
        const runners = runnersFor([...traits].join('\n'));
        runners.checkResource(context, at);
        if (job) this.checkWholeJob(job, at, runners);
      }
    }
    runnersFor('').checkBundle(shared, []);
  }
}

import type { ProjectTarget } from '../analysis/project/project-target';
import type { Path } from '../base/json';
import type { BundleSource } from '../model/bundle';
import type { EarlyRule, Finding, Wording } from '../model/findings';
import type { TaskEntry, TriggerEntry } from '../model/jobs';
import type { Resolution } from '../model/resolve/resolve';
import type { WorkspaceView } from '../model/workspace';
import type * as model from '../schema/generated/model';
import { KNOWN_CLI } from '../schema/generated/version';
import type { BundleRuleContext, JobRuleContext, ReportOptions, Rule } from './rule';

/** What our own rules may add to a message. */
export interface FindingOptions extends Omit<ReportOptions, 'hint'> {
  readonly hint?: Wording;
  readonly code?: Finding['code'];
  readonly cause?: Finding['cause'];
  /** How `validate --fix` mends it. */
  readonly mend?: Finding['mend'];
  /** The id of the rule that it belongs to, where one check tells several mistakes apart. */
  readonly rule?: string;
}

/** Reports a finding, with `at` from what is being checked. */
export type Reporter = (message: Wording, options?: FindingOptions) => void;

/** What our own rules see of a target, beyond what a team's rules do. They share the model, and never change it. */
export interface TargetContext extends Omit<BundleRuleContext, 'report'> {
  readonly report: Reporter;
  readonly source: BundleSource;
  readonly resolution: Resolution;
  /** Python code or an unreadable file may define resources that are not in the model. */
  readonly partial: boolean;
  readonly now: Date;
  /** Findings are compared with earlier ones, so one must not stand for others of its kind: it would hide a new one. */
  readonly eachPlace?: boolean;
  /** Set only in `preflight`. */
  readonly workspace?: WorkspaceView;
  /** The same target, or another of this bundle's, in all bundles that are known, this one included. */
  readonly project: (target?: string) => ProjectTarget;
  /** Reports a place of an earlier stage than the model, with `at` from that stage's root. */
  readonly reportIn: (stage: object, message: Wording, options: FindingOptions) => void;
}

/** What our own rules see of a job. */
export interface JobContext extends TargetContext, Omit<JobRuleContext, 'report'> {
  /** The job before presets and the CLI's fix-ups. */
  readonly declared: model.Job;
  readonly tasks: readonly TaskEntry[];
  readonly triggers: readonly TriggerEntry[];
}

/** What our own rules see of a task. */
export interface TaskContext extends JobContext {
  readonly task: model.Task;
  /** The for-each task around it, if there is one. */
  readonly loop?: model.Task;
}

/** What our own rules see of a trigger. `report` is relative to the job. */
export interface TriggerContext extends JobContext {
  readonly trigger: TriggerEntry;
  readonly entry: model.TriggerConfiguration;
  /** The place of a setting of the trigger's kind. */
  readonly setting: (...path: Path) => Path;
}

/** What our own rules see of a cluster that a job defines, as it was declared. `report` is relative to the cluster. */
export interface ClusterContext extends JobContext {
  readonly cluster: model.ClusterSpec;
}

/** What our own rules see of a resource of any type. `report` is relative to the resource. */
export interface ResourceContext extends TargetContext {
  readonly kind: string;
  readonly key: string;
  readonly resource: Readonly<Record<string, unknown>>;
}

/** When a mistake would strike, the earliest first, and how that is said. */
export const STRIKES = {
  validate: 'at validate',
  deploy: 'at deploy',
  run: 'in a run',
  never: 'never visibly',
} as const;

/** A rule of the catalogue. One with no check is reported while the bundle is read or synthesized, or by a neighbour's. */
export interface BuiltInRule extends Pick<Rule, 'id' | 'severity' | 'acknowledgeable'> {
  /**
   * When its mistake would strike if nothing reported it: `bundle validate` or our own synth or validate cannot go on,
   * the deploy fails, a run fails, or nothing fails and something else happens than was meant. Where that depends on
   * the field, it is the usual time.
   */
  readonly strikes: keyof typeof STRIKES;
  readonly summary: string;
  readonly fix: Wording;
  /** What the rule rests on. */
  readonly source: string;
  /** What it finds depends on which other bundles are seen, so an acknowledgement of it is never called unused. */
  readonly seesProject?: boolean;
  /** Its findings with one message have one cause, and are one finding with a count, wherever in a bundle they stand. */
  readonly joinsAlike?: boolean;
  /** It says to write the block that it reports anew, so the unknown fields in that block need no findings of their own. */
  readonly replacesBlock?: boolean;
  /**
   * It can find something only in a resource that has one of these, and is asked about no other, nor about its tasks and
   * triggers; `checkCluster` and `checkBundle` always run. That only saves time. `engine/traits.ts` says what a resource can have.
   */
  readonly needs?: readonly string[];
  readonly checkBundle?: (context: TargetContext) => void;
  readonly checkResource?: (context: ResourceContext) => void;
  readonly checkJob?: (context: JobContext) => void;
  readonly checkTask?: (context: TaskContext) => void;
  readonly checkTrigger?: (context: TriggerContext) => void;
  readonly checkCluster?: (context: ClusterContext) => void;
}

/** A rule that is reported on the way to the model, and has no check. */
export interface EarlyOnlyRule extends BuiltInRule {
  readonly id: EarlyRule;
}

/** The sources that many rules share. */
export const SOURCES = {
  cli: 'The source of the Databricks CLI 1.13',
  schema: `The bundle schema of the Databricks CLI ${KNOWN_CLI}`,
  library: 'How lakeflow-cdk synthesizes',
  field: "A practitioner's experiments on workspaces, October 2026",
  plugin: 'Refusals recorded by https://github.com/stevenayers/pytest-databricks-lakeflow',
  recorded:
    'Runs recorded in https://github.com/uncoverthestack/databricks-bundle-inspector/blob/01044b6d06594c0071e9f5949613632dfb00f56f/docs/checks.md',
  terraform: 'https://github.com/databricks/terraform-provider-databricks/blob/main/docs/resources/job.md',
  docs: (page: string): string => `https://docs.databricks.com/aws/en/jobs/${page}`,
  page: (page: string): string => `https://docs.databricks.com/${page}`,
  inCli: (path: string): string => `https://github.com/databricks/cli/blob/v1.13.0/${path}`,
  descriptions: 'https://github.com/databricks/cli/blob/v1.13.0/bundle/schema/jsonschema.json',
  report: (repository: string, id: number): string => `https://github.com/${repository}/issues/${id}`,
} as const;

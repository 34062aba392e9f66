import type { ResolvedBundle, ResolvedTarget } from '../model/bundle';
import type { Severity } from '../model/diagnostics';
import type * as model from '../schema/generated/model';

/** What a rule may add to a message. */
export interface ReportOptions {
  /**
   * The way out.
   *
   * @default - the rule's `fix`
   */
  readonly hint?: string;

  /**
   * The field at fault, as keys and indexes from the job, task or bundle being checked. It decides the line shown.
   *
   * @default - the job, task or bundle itself
   */
  readonly at?: readonly (string | number)[];

  /**
   * The severity of this one finding.
   *
   * @default - the rule's `severity`
   */
  readonly severity?: Severity;
}

/** What `checkBundle` receives, once for each target. The model is the rule's own copy, so changing it changes nothing. */
export interface BundleRuleContext {
  /** The target being checked. */
  readonly target: ResolvedTarget;
  /** Everything that the target would deploy. */
  readonly bundle: ResolvedBundle;
  /** Reports a finding. Leave the target's name out of the message, so that targets can share the finding. */
  readonly report: (message: string, options?: ReportOptions) => void;
}

/** What `check` receives, for each job in each target. */
export interface JobRuleContext extends BundleRuleContext {
  /** The job's resource key. */
  readonly key: string;
  /** The job as the target would deploy it. */
  readonly job: model.Job;
  /** The key of the job that this one starts, if it is a companion job. Those have no notifications or timeout. */
  readonly companionOf: string | undefined;
}

/** What `checkTask` receives, for each task in each target. */
export interface TaskRuleContext extends JobRuleContext {
  /** The task, which may be the one inside a for-each. */
  readonly task: model.Task;
}

/**
 * A check of the resolved model. It sees escape hatches and included YAML too. Give it at least one of the three checks,
 * as plain functions: one that throws or is async is reported as `rule-failed`.
 */
export interface Rule {
  /** The id that diagnostics show and acknowledgements name, such as `owner-tag`. */
  readonly id: string;

  /** Whether a finding stops synth. */
  readonly severity: Severity;

  /**
   * What goes wrong, in a sentence.
   *
   * @default - reports show the id alone
   */
  readonly summary?: string;

  /**
   * The way out, shown with each finding that has no hint of its own.
   *
   * @default - findings have only their message
   */
  readonly fix?: string;

  /**
   * Whether an acknowledgement can silence it.
   *
   * @default true
   */
  readonly acknowledgeable?: boolean;

  /**
   * Checks one job.
   *
   * @default - jobs are not checked
   */
  readonly check?: (context: JobRuleContext) => void;

  /**
   * Checks one task.
   *
   * @default - tasks are not checked
   */
  readonly checkTask?: (context: TaskRuleContext) => void;

  /**
   * Checks a whole target.
   *
   * @default - targets are not checked as a whole
   */
  readonly checkBundle?: (context: BundleRuleContext) => void;
}

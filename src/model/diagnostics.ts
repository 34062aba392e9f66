import type { Path } from '../base/json';
import type { Origin } from './origins';

/**
 * An `error` is something that Databricks is known to refuse, or that loses what was written. A `warning` deploys and
 * then surprises, or rests on sources that conflict.
 */
export type Severity = 'error' | 'warning';

/** A line of your own code or YAML. */
export interface SourceLocation {
  /** The file, relative to the working directory. */
  readonly file: string;
  /** The line, counted from 1. */
  readonly line: number;
}

/** One finding about a bundle. */
export interface Diagnostic {
  /** The id of the rule, which never changes. */
  readonly rule: string;
  /** An error stops synth; a warning does not. */
  readonly severity: Severity;
  /** What is wrong. */
  readonly message: string;
  /** The way out, where the message does not give it. */
  readonly hint?: string;
  /** The targets in which it is wrong. */
  readonly targets: string[];
  /** The construct's path (`sales/orders/daily`), or in YAML the field's (`resources.jobs.orders.schedule`). */
  readonly path: string;
  /** Where it was written. */
  readonly location?: SourceLocation;
  /** How many places share this mistake, where one line made it more than once. */
  readonly count?: number;
  /** The paths of those places, other than `path`. */
  readonly otherPaths?: string[];
}

/** A finding before the rule engine has merged it across targets and applied acknowledgements. */
export interface Finding {
  readonly rule: string;
  /** Unset for the rule's own severity. */
  readonly severity?: Severity;
  readonly message: string;
  readonly hint?: string;
  readonly path: Path;
  /** The origins on the way to the place, outermost first. */
  readonly origins: readonly Origin[];
  /** Unset for every target. */
  readonly target?: string;
}

/** A user's statement that a rule is to be silent in some place. */
export interface Acknowledgement {
  readonly rule: string;
  readonly reason: string;
  readonly origin: Origin;
  /** Whether it applies to a finding. Unset where it applies to whatever lies at or below the origin's construct. */
  readonly covers?: (finding: Finding, target: string) => boolean;
}

import { get, type Json, type Path } from '../base/json';
import { nameInApp } from '../schema/names';
import type { Severity } from './diagnostics';
import type { Mender } from './mends';
import { type Origin, originsOnPath } from './origins';

/** The rules that are reported on the way to the model, since reading, merging and synthesis would erase their cause. */
export const EARLY_RULES = [
  'compute-key-conflict',
  'conflicting-fields',
  'construct-validation',
  'duplicate-key',
  'duplicate-yaml-key',
  'empty-value',
  'for-each-needs-one-task',
  'foreign-reference',
  'ignored-yaml-document',
  'include-misses-files',
  'input-too-large',
  'invalid-deadline',
  'invalid-declaration',
  'invalid-include',
  'invalid-override',
  'invalid-value',
  'invalid-workspace-path',
  'merge-conflict',
  'misread-scalar',
  'null-override',
  'per-target-missing',
  'reference-cycle',
  'same-in-every-target',
  'trigger-form-conflict',
  'undefined-variable',
  'unknown-dependency',
  'unknown-field',
  'unknown-prop',
  'unknown-reference',
  'unknown-target',
  'unsupported-dependency',
  'variable-use-conflict',
  'wrong-type',
  'yaml-syntax',
] as const;

export type EarlyRule = (typeof EARLY_RULES)[number];

/** Gives a field's name in backticks, as the user wrote it: `max_retries` in YAML, and `maxRetries` in an app. */
export interface Spell {
  (field: string): string;
  /** Whether the place is in an app, for advice that differs from that for YAML. */
  readonly inApp: boolean;
}

/** A message or a hint. One that names fields is a function, since their spelling depends on the place. */
export type Wording = string | ((spell: Spell) => string);

/** The text of a message for a place in YAML or in an app. */
export function worded(wording: Wording, inApp = false): string {
  if (typeof wording === 'string') return wording;
  return wording(Object.assign((field: string) => `\`${inApp ? nameInApp(field) : field}\``, { inApp }));
}

/** A finding before the rule engine has merged it across targets and applied acknowledgements. */
export interface Finding<Id extends string = EarlyRule> {
  readonly rule: Id;
  /** Unset for the rule's own severity. */
  readonly severity?: Severity;
  readonly message: Wording;
  readonly hint?: Wording;
  /** Tasks are named in it by their keys. */
  readonly path: Path;
  /** The origins on the way to the place, outermost first. */
  readonly origins: readonly Origin[];
  /** The line of code that it rests on, by the file's absolute path. */
  readonly code?: { readonly file: string; readonly line: number };
  /** Unset for every target. */
  readonly target?: string;
  /** A rule's findings with the same are one, although their words differ, as they do where targets have their own catalogs. */
  readonly cause?: string;
  readonly mend?: Mender;
}

/** A path below `root` as a finding has it: with tasks named by key, since their order differs between files and targets. */
export function withTaskKeys(root: unknown, path: Path): Path {
  let value = root;
  return path.map((key) => {
    value = get(value, key);
    const name = typeof key === 'number' ? get(value, 'task_key') : undefined;
    return typeof name === 'string' && name ? name : key;
  });
}

/** The path of a finding in its target, whether the place is in the base or in that target's own section. */
export function pathInTarget({ path }: Pick<Finding, 'path'>): Path {
  return path[0] === 'targets' && path.length > 2 ? path.slice(2) : path;
}

/** The path and the origins of a finding about a place below `root`. */
export function foundAt(root: unknown, at: Path): Pick<Finding, 'path' | 'origins'> {
  return { path: withTaskKeys(root, at), origins: originsOnPath(root, at) };
}

/** Why the model does not hold what the user meant at some place. What rules find there only follows from it. */
export type Flaw =
  /** A finding says what is wrong. `dropped` is what was written, where that is not in the model. */
  | { readonly cause: 'reported'; readonly severity: Severity; readonly dropped?: Json }
  /** The field is absent because its name is misspelt. */
  | { readonly cause: 'misspelt' }
  /** The value is an empty variable's, and so stands for one that is passed at deploy time. */
  | { readonly cause: 'empty variable'; readonly variable: string };

/** The flaws of a model, by the origin of their place. */
export type Flaws = ReadonlyMap<Origin, Flaw>;

/** Collects what comes to light on the way to the model. It only grows. */
export class Log {
  readonly findings: Finding[] = [];

  constructor(
    /** The target that all findings are about. Without one, a finding below `targets` is about that target. */
    private readonly target?: string,
    readonly flaws = new Map<Origin, Flaw>(),
  ) {}

  report(finding: Finding): void {
    const [section, name, inside] = finding.path;
    const target = this.target ?? (section === 'targets' && inside !== undefined ? String(name) : undefined);
    this.findings.push({ ...finding, target });
  }

  /** Records a flaw, and returns the origin to mark its place with, which no other place shares. */
  flawed(origin: Origin, flaw: Flaw): Origin {
    const own = { ...origin };
    this.flaws.set(own, flaw);
    return own;
  }
}

/** Where an acknowledgement applies. It is enough that one field does. */
export interface Reach {
  readonly everywhere?: boolean;
  readonly target?: string;
  /** A path in an app's tree, and all that is below it. */
  readonly below?: string;
  /** The first and last of a range of lines in the acknowledgement's file. */
  readonly lines?: readonly [first: number, last: number];
  /** The whole of that file. */
  readonly file?: boolean;
}

/** A user's statement that a rule is to be silent in some place. */
export interface Acknowledgement {
  readonly rule: string;
  readonly reason: string;
  readonly origin: Origin;
  readonly reach: Reach;
}

import type { IConstruct } from 'constructs';
import type { JsonMap } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import type { Finding } from '../../model/diagnostics';
import type { Origin } from '../../model/origins';
import { type Declaration, kindOf, type OnlyIn } from './declaration';
import { Choice, type Chooser } from './per-target';
import type { Target } from './target';

/** What the evaluations of all targets of one synthesis share. */
export interface Shared {
  readonly evaluations: Evaluation[];
  readonly targetNames: readonly string[];
  /** The tasks and triggers of each job, and the task of each loop. */
  readonly members: ReadonlyMap<IConstruct | undefined, readonly Declaration[]>;
  /** Results that did not depend on the target. */
  readonly cache: Map<object, { readonly value: unknown; readonly findings?: readonly Finding[] }>;
}

/** Works out the construct tree for one target. */
export class Evaluation {
  readonly findings: Finding[] = [];
  private settingsOfTarget: JsonMap = {};
  private varies = false;
  private readonly cache: Shared['cache'] = new Map();

  constructor(
    private readonly current: Target,
    readonly shared: Shared,
  ) {}

  /** The target. Reading it marks what is being worked out as different between targets. */
  get target(): Target {
    this.varies = true;
    return this.current;
  }

  /** The target's configuration apart from its resources. Reading it counts as reading the target. */
  get settings(): JsonMap {
    this.varies = true;
    return this.settingsOfTarget;
  }

  set settings(settings: JsonMap) {
    this.settingsOfTarget = settings;
  }

  report(rule: string, origin: Origin, message: string, hint?: string): void {
    this.findings.push({ rule, message, hint, path: [], origins: [origin], target: this.current.name });
  }

  /** The result of `compute`, which runs once for each `key` and target, and once for all if it never reads the target. */
  once<T>(key: object, compute: () => T): T {
    const own = this.cache.get(key);
    if (own) {
      this.varies = true;
      return own.value as T;
    }
    const known = this.shared.cache.get(key);
    if (known) {
      for (const finding of known.findings ?? []) this.findings.push({ ...finding, target: this.current.name });
      return known.value as T;
    }
    const [outer, start] = [this.varies, this.findings.length];
    this.varies = false;
    const value = compute();
    const findings = this.findings.length > start ? this.findings.slice(start) : undefined;
    (this.varies ? this.cache : this.shared.cache).set(key, { value, findings });
    this.varies ||= outer;
    return value;
  }

  /** What `value` is in this target, or `FAILED`. */
  unwrap(value: unknown, origin: Origin): unknown {
    if (!Choice.is(value)) return value;
    const chooser: Chooser = {
      target: this.target,
      targetNames: this.shared.targetNames,
      unwrap: (inner) => this.unwrap(inner, origin),
      problem: (rule, site, message, hint) =>
        this.report(rule, site.file ? { ...origin, site } : origin, message, hint),
    };
    return this.unwrap(value.choose(chooser), origin);
  }

  /** Whether something with this `onlyIn` exists in the target. */
  includes(onlyIn: OnlyIn | undefined, origin: Origin): boolean {
    if (onlyIn === undefined || onlyIn === null) return true;
    if (typeof onlyIn === 'function') return Boolean(onlyIn(this.target));
    const { targetNames } = this.shared;
    const names = [onlyIn].flat().map((target) => (kindOf(target) === 'target' ? (target as Target).name : target));
    for (const name of names) {
      if (typeof name !== 'string') {
        this.report(
          'wrong-type',
          origin,
          '`onlyIn` must be a list of targets or their names, or a function',
          "write onlyIn: ['prod']",
        );
      } else if (!targetNames.includes(name)) {
        const hint = didYouMean(name, targetNames, `the targets are ${listed(targetNames)}`);
        this.report('unknown-target', origin, `\`onlyIn\` names ${quoted(name)}, which is not a target`, hint);
      }
    }
    return names.includes(this.target.name);
  }
}

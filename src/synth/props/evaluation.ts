import { isPromise } from 'node:util/types';
import type { JsonMap } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { type EarlyRule, Log, type Wording } from '../../model/findings';
import type { Origin } from '../../model/origins';
import type { History } from '../history';
import type { Synthesis } from '../synthesis';
import { type DeclaredNode, isKind, type TargetNode } from '../tree/nodes';
import { foreignReferences, mayHaveTags, withoutTags } from './bundle-tags';
import { TargetChoice } from './choice';

/** The way out for a function that has to answer at once. */
export const AWAIT_FIRST = 'await what it needs beforehand, and pass a plain function';

/** Works out the construct tree for one target. */
export class Evaluation {
  readonly log: Log;
  /** Set if this is the target that is being explained. */
  readonly history: History | undefined;
  private settingsOfTarget: JsonMap = {};
  private varies = false;
  private readonly cache: Synthesis['cache'] = new Map();

  constructor(
    private readonly current: TargetNode,
    readonly shared: Synthesis,
  ) {
    this.log = new Log(current.name, shared.flaws);
    this.history = shared.history?.target === current.name ? shared.history : undefined;
  }

  /** The target. Reading it marks what is being worked out as different between targets. */
  get target(): TargetNode {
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

  /** Reports a mistake at the line that made it. */
  report(rule: EarlyRule, origin: Origin, message: Wording, hint?: Wording): void {
    this.log.report({ rule, message, hint, path: [], origins: [origin] });
  }

  /** The origin to mark a place with whose value failed, which has been reported. */
  failedAt(origin: Origin): Origin {
    return this.log.flawed(origin, { cause: 'reported', severity: 'error' });
  }

  /** An evaluation of the same target whose findings go nowhere, for work that is only a trial. */
  trial(): Evaluation {
    return new Evaluation(this.target, { ...this.shared, cache: new Map(), flaws: new Map(), history: undefined });
  }

  /** Text or a reference as it is written to a file. A reference of another bundle in it is reported. */
  textOf(given: string | object, origin: Origin): string {
    const text = String(given);
    if (!mayHaveTags(text)) return text;
    for (const { reference, owner } of foreignReferences(text, this.shared.bundle)) {
      const message = `${reference} belongs to the bundle ${quoted(owner)}, but would be read as this bundle's own`;
      const hint = reference.startsWith('${resources.')
        ? 'use a Variable of this bundle: with a lookup by name for an id, and otherwise with the value'
        : "use this bundle's own Variable, also inside template strings";
      this.report('foreign-reference', origin, message, hint);
    }
    return withoutTags(text);
  }

  /** The result of `compute`, which runs once for each `key` and target, and once for all if it never reads the target. */
  once<T>(key: object, compute: () => T): T {
    const own = this.cache.get(key);
    if (own) {
      this.varies = true;
      return own.value as T;
    }
    const known = this.history ? undefined : this.shared.cache.get(key);
    if (known) {
      for (const finding of known.findings ?? []) this.log.report(finding);
      return known.value as T;
    }
    const [outer, start] = [this.varies, this.log.findings.length];
    this.varies = false;
    const value = compute();
    const findings = this.log.findings.length > start ? this.log.findings.slice(start) : undefined;
    (this.varies || this.history ? this.cache : this.shared.cache).set(key, { value, findings });
    this.varies ||= outer;
    return value;
  }

  /** What `value` is in this target, or `FAILED`. */
  unwrap(value: unknown, origin: Origin): unknown {
    return TargetChoice.is(value) ? this.unwrap(value.choose(this, origin), origin) : value;
  }

  /** Reports a name that no target has. `namedBy` is what the user wrote it in. */
  reportUnknownTarget(name: string, namedBy: string, origin: Origin): void {
    const { targetNames } = this.shared;
    const hint = didYouMean(name, targetNames, `the targets are ${listed(targetNames)}`);
    this.report('unknown-target', origin, `${namedBy} names ${quoted(name)}, which is not a target`, hint);
  }

  /** Whether something with this `onlyIn` exists in the target. */
  includes(onlyIn: unknown, origin: Origin): boolean {
    if (onlyIn === undefined || onlyIn === null) return true;
    if (typeof onlyIn === 'function') {
      const answer = onlyIn(this.target);
      if (isPromise(answer))
        this.report('wrong-type', origin, '`onlyIn` is an async function, whose answer comes too late', AWAIT_FIRST);
      return Boolean(answer);
    }
    const names = [onlyIn].flat().map((target) => (isKind(target, 'target') ? target.name : target));
    for (const name of names) {
      if (typeof name !== 'string') {
        this.report(
          'wrong-type',
          origin,
          '`onlyIn` must be a list of targets or their names, or a function',
          "write onlyIn: ['prod']",
        );
      } else if (!this.shared.targetNames.includes(name)) this.reportUnknownTarget(name, '`onlyIn`', origin);
    }
    return names.includes(this.target.name);
  }
}

/** Whether the target has a construct, by its `onlyIn`. */
export function isInTarget({ _props, _origin }: DeclaredNode, evaluation: Evaluation): boolean {
  return evaluation.includes(_props.onlyIn, _origin);
}

import { CallSite } from '../../base/site';
import type { PerTarget } from '../../base/value';
import { listed, quoted } from '../../base/wording';
import type { Origin } from '../../model/origins';
import { FAILED } from '../../synth/props/brands';
import { TargetChoice } from '../../synth/props/choice';
import { snapshot } from '../../synth/props/snapshot';
import type { Target } from './target';

/** `T` where the surrounding prop says what is wanted, so that a misspelt field is caught; else whatever is given. */
type Wanted<T, Given> = [T] extends [never] ? Given : NoInfer<T>;

/** Where a prop says what is wanted, both overloads take both forms, so that the compiler blames the wrong value. */
type Choices<T> = { readonly [target: string]: T } | ((target: Target) => T);

/**
 * A value for each target, by the target's name. It must name every target and no other, unless `otherwise` covers
 * the rest. `undefined` leaves the field unset in that target, and drops an item from a list.
 *
 * @example
 * maxRetries: perTarget({ dev: 0, prod: 3 })
 * maxRetries: perTarget({ prod: 3 }, { otherwise: 0 })
 */
export function perTarget<T = never, const V extends Record<string, unknown> = Record<string, never>, const O = never>(
  values: [T] extends [never] ? V : Choices<NoInfer<T>>,
  options?: { readonly otherwise: Wanted<T, O> },
): PerTarget<[T] extends [never] ? V[keyof V] | O : T>;

/** A value worked out from each target, such as `perTarget((target) => target.mode === 'production')`. */
export function perTarget<T = never, const V = never>(
  choose: ((target: Target) => Wanted<T, V>) | ([T] extends [never] ? never : Choices<NoInfer<T>>),
): PerTarget<[T] extends [never] ? V : T>;

export function perTarget(values: unknown, options?: { readonly otherwise: unknown }): PerTarget<unknown> {
  const site = new CallSite(perTarget);
  if (typeof values === 'function') return new TargetChoice(({ target }) => values(target), site);
  if (typeof values !== 'object' || values === null || Array.isArray(values)) {
    throw new Error(
      'perTarget() takes an object with a value for each target, as in perTarget({ dev: 1, prod: 2 }), or a function',
    );
  }
  const byName = new Map(snapshot(Object.entries(values)));
  const otherwise = snapshot(options?.otherwise);
  const hasFallback = options !== undefined && 'otherwise' in options;
  return new TargetChoice((evaluation, around) => {
    const { target, shared } = evaluation;
    // Finding the line takes time, so only a finding asks for it.
    const origin = (): Origin => (site.file ? { ...around, site } : around);
    const unknown = [...byName.keys()].filter((name) => !shared.targetNames.includes(name));
    for (const name of unknown) evaluation.reportUnknownTarget(name, 'perTarget()', origin());
    if (byName.has(target.name) || hasFallback) return byName.has(target.name) ? byName.get(target.name) : otherwise;
    // A misspelt name is also why its target has no value.
    if (!unknown.length) {
      const missing = listed(shared.targetNames.filter((name) => !byName.has(name)).map(quoted));
      const hint = 'add one (undefined leaves the field unset), or pass { otherwise: ... }';
      evaluation.report('per-target-missing', origin(), `perTarget() has no value for ${missing}`, hint);
    }
    return FAILED;
  }, site);
}

import { get, isMap, type JsonMap, type Path } from '../../base/json';
import { CallSite } from '../../base/site';
import { type Origin, setIn } from '../../model/origins';
import { ANY } from '../../schema/types';
import { withoutTags } from '../../synth/props/bundle-tags';
import { convert } from '../../synth/props/convert';
import { type Evaluation, originOfGiven } from '../../synth/props/evaluation';
import { snapshot } from '../../synth/props/snapshot';
import { requireUnread } from '../../synth/tree/guard';
import { Declaration } from './declaration';
import { FAILED } from './per-target';

/** One call of `addOverride` or `addDeletionOverride`. */
export interface Override {
  readonly path: Path;
  readonly value: unknown;
  readonly deletes: boolean;
  readonly origin: Origin;
}

function parsePath(path: string | readonly (string | number)[]): Path {
  const steps =
    typeof path === 'string'
      ? path
          .replace(/\[(\d+)\]/g, '.$1')
          .split(/(?<!\\)\./)
          .map((step) => step.replaceAll('\\.', '.'))
      : path;
  if (!Array.isArray(steps) || !steps.length || (typeof path === 'string' && steps.includes(''))) {
    throw new Error(`an override needs a path such as 'queue.enabled', not '${path}'`);
  }
  return steps.map((step) => (typeof step === 'string' ? withoutTags(step) : step));
}

/** The path with list items as indexes, or the reason why it leads nowhere. */
function locate(root: JsonMap, { path, deletes }: Override): Path | string {
  let value: unknown = root;
  const steps: (string | number)[] = [];
  for (const step of path) {
    let key: string | number = String(step);
    if (Array.isArray(value)) {
      const named = value.findIndex((item) =>
        ['task_key', 'job_cluster_key', 'environment_key', 'name'].some(
          (field) => isMap(item) && (item.task_key ?? item[field]) === step,
        ),
      );
      key = /^\d+$/.test(String(step)) && (typeof step === 'number' || named < 0) ? Number(step) : named;
      if (!deletes && (key < 0 || key > value.length)) return `the list ${steps.join('.')} has no item '${step}'`;
    } else if (value !== undefined && !isMap(value) && !deletes) {
      return `${steps.join('.')} is not a mapping`;
    }
    steps.push(key);
    value = get(value, key);
  }
  return steps;
}

/** The `definition` of `owner`, with its overrides, or only these, applied in order. */
export function applyOverrides(
  definition: JsonMap,
  owner: Overridable,
  evaluation: Evaluation,
  overrides = owner._overrides,
): JsonMap {
  return overrides.reduce((result, override) => {
    const { deletes } = override;
    const origin = originOfGiven(override.value, override.origin, evaluation);
    const value = deletes
      ? undefined
      : convert(override.value, ANY, { evaluation, origin }, String(override.path.at(-1)));
    if (value === FAILED || (value === undefined && !deletes)) return result;
    const path = locate(result, override);
    if (typeof path === 'string') {
      evaluation.report('invalid-override', origin, `the override '${override.path.join('.')}' leads nowhere: ${path}`);
      return result;
    }
    const changed = setIn(result, path, value ?? undefined, origin);
    evaluation.history?.record(owner, { layer: 'override', origin }, changed);
    return changed;
  }, definition);
}

/** A construct whose output can be changed by path, for what its props cannot say. */
export abstract class Overridable extends Declaration {
  /** @internal */
  _overrides: readonly Override[] = [];

  /**
   * Sets a field of this construct's output, before validation.
   *
   * Path and value are in the bundle's own snake_case. Steps are joined by dots (a backslash keeps a dot in a key) or given as
   * an array, and a list item is named by its index or its key. The value may hold references and `perTarget`; where
   * it is `undefined`, the override does nothing.
   *
   * @example
   * job.addOverride('email_notifications.on_failure', ['ops@example.com']);
   */
  addOverride(path: string | readonly (string | number)[], value: unknown): void {
    requireUnread(this, 'addOverride()', true);
    const origin = { ...this._origin, site: new CallSite(this.addOverride) };
    this._overrides = [...this._overrides, { path: parsePath(path), value: snapshot(value), deletes: false, origin }];
  }

  /** Removes a field or list item from this construct's output, before validation. The path is as in `addOverride`. */
  addDeletionOverride(path: string | readonly (string | number)[]): void {
    requireUnread(this, 'addDeletionOverride()', true);
    const origin = { ...this._origin, site: new CallSite(this.addDeletionOverride) };
    this._overrides = [...this._overrides, { path: parsePath(path), value: undefined, deletes: true, origin }];
  }
}

import type { Path } from '../../base/json';
import { CallSite } from '../../base/site';
import { withoutTags } from '../../synth/props/bundle-tags';
import type { PathOverride } from '../../synth/props/overrides';
import { snapshot } from '../../synth/props/snapshot';
import { requireUnread } from '../../synth/tree/guard';
import { Declaration } from './declaration';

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

/** A construct whose output can be changed by path, for what its props cannot say. */
export abstract class Overridable extends Declaration {
  /** @internal */
  _overrides: readonly PathOverride[] = [];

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

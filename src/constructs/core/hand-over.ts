import type { Bundle } from './bundle';

// On the global object, since an app may load another copy of the library than the command line's.
const COLLECTED = Symbol.for('lakeflow-cdk.collected');
const state = globalThis as { [COLLECTED]?: Bundle[] };

/** Makes `synth()` write nothing from now on, and returns the list that gets the bundles on which it is called. */
export function collectBundles(): readonly Bundle[] {
  // Left in place afterwards, so that a late call from a timer cannot write either.
  state[COLLECTED] = [];
  return state[COLLECTED];
}

/** Gives the bundle to the command line, if that is what runs the app. */
export function handOver(bundle: Bundle): boolean {
  state[COLLECTED]?.push(bundle);
  return state[COLLECTED] !== undefined;
}

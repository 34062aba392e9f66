import type { Bundle } from './bundle';

// On the global object, since an app may load another copy of the library than the command line's.
const COLLECTED = Symbol.for('lakeflow-cdk.collected');
const state = globalThis as { [COLLECTED]?: HandedOver };

/** The bundles on which `synth()` has been called, and the user's files that have called it. */
type HandedOver = Bundle[] & { readonly callers: (string | undefined)[] };

/** Makes `synth()` write nothing from now on, and returns the list that gets the bundles on which it is called. */
export function collectBundles(): Readonly<HandedOver> {
  // Left in place afterwards, so that a late call from a timer cannot write either.
  state[COLLECTED] = Object.assign([], { callers: [] });
  return state[COLLECTED];
}

/** Gives the bundle to the command line, if that is what runs the app. */
export function handOver(bundle: Bundle, caller: string | undefined): boolean {
  state[COLLECTED]?.push(bundle);
  // The command may be that of an earlier copy, which has no such list.
  state[COLLECTED]?.callers?.push(caller);
  return state[COLLECTED] !== undefined;
}

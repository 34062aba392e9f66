import type { Bundle } from './bundle';

// On the global object, since an app may load another copy of the library than the command line's.
const COLLECTED = Symbol.for('lakeflow-cdk.collected');
const state = globalThis as { [COLLECTED]?: Bundle[] };

/** Runs an app, and returns the bundles on which it called `synth()`. Those calls write nothing. */
export async function collectBundles(runApp: () => Promise<void>): Promise<Bundle[]> {
  // Left in place afterwards, so that a late call from a timer cannot write either.
  const collected: Bundle[] = [];
  state[COLLECTED] = collected;
  await runApp();
  return collected;
}

/** Gives the bundle to the command line, if that is what runs the app. */
export function handOver(bundle: Bundle): boolean {
  state[COLLECTED]?.push(bundle);
  return state[COLLECTED] !== undefined;
}

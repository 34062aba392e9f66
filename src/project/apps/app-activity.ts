import { promiseHooks } from 'node:v8';
import { CallSite, type Site, userFrame } from '../../base/site';

/** The frame of the code that made a promise. */
function callerIn({ stack = '' }: CallSite): string {
  const [, ...frames] = stack.split('\n');
  return frames.find((frame) => !/node:internal\/(?:promise|async)_hooks|at Promise\.then /.test(frame)) ?? '';
}

/** Watches the promises that are made from now on. */
export class AppActivity {
  /** When the user's code was last seen to start or finish a wait. */
  lastProgress = performance.now();
  /** The pending promises that follow another. Most settle at once, so who made them is only asked of the rest. */
  private readonly unsorted = new Map<
    Promise<unknown>,
    { readonly parent: Promise<unknown>; readonly madeAt: CallSite }
  >();
  private readonly waits = new Map<Promise<unknown>, Site>();

  private readonly onPromise = (promise: Promise<unknown>, parent?: Promise<unknown>): void => {
    if (parent) this.unsorted.set(promise, { parent, madeAt: new CallSite(this.onPromise, 4) });
  };

  private readonly stopPromiseHook = promiseHooks.createHook({
    init: this.onPromise,
    settled: (promise) => {
      if (!this.unsorted.delete(promise) && this.waits.delete(promise)) this.lastProgress = performance.now();
    },
  });

  /** A line at which the user's code is still waiting. */
  waitingAt(): Site | undefined {
    for (const [promise, { parent, madeAt }] of this.unsorted) {
      const caller = callerIn(madeAt);
      // The loser of a race is not waited for, and whoever awaits the race is seen to.
      if (/at (?:Function|Promise)\.(?:race|any) /.test(caller)) this.waits.delete(parent);
      // Packages leave promises pending on purpose, so only an `await` or a `.then()` of the user's own counts.
      const site = userFrame(caller);
      if (!site.file) continue;
      this.waits.set(promise, site);
      this.lastProgress = performance.now();
    }
    this.unsorted.clear();
    return this.waits.values().next().value;
  }

  stop(): void {
    this.stopPromiseHook();
  }
}

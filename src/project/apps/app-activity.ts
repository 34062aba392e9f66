import { createHook } from 'node:async_hooks';
import { promiseHooks } from 'node:v8';
import { CallSite, type Site, userFrame } from '../../base/site';

/** What Node keeps on a timer. It has no public way to ask when one is due. */
interface NodeTimer extends NodeJS.Timeout {
  readonly _idleTimeout: number;
  readonly _repeat: number | null;
  readonly _destroyed: boolean;
}

/** A timer that keeps the process alive. */
export interface OpenTimer {
  readonly timer: NodeJS.Timeout;
  readonly repeats: boolean;
  /** When it first fires, on the clock of `performance.now()`. */
  readonly due: number;
}

/** The frame of the code that made a promise. */
function callerIn({ stack = '' }: CallSite): string {
  const [, ...frames] = stack.split('\n');
  return frames.find((frame) => !/node:internal\/(?:promise|async)_hooks|at Promise\.then /.test(frame)) ?? '';
}

/** Watches the promises and timers that are made from now on. */
export class AppActivity {
  /** When the user's code was last seen to start or finish a wait. */
  lastProgress = performance.now();
  /** The pending promises that follow another. Most settle at once, so who made them is only asked of the rest. */
  private readonly unsorted = new Map<
    Promise<unknown>,
    { readonly parent: Promise<unknown>; readonly madeAt: CallSite }
  >();
  private readonly waits = new Map<Promise<unknown>, Site>();
  private readonly timers = new Map<NodeTimer, number>();

  private readonly timerHook = createHook({
    init: (_id, type, _trigger, resource) => {
      if (type === 'Timeout') this.timers.set(resource as NodeTimer, performance.now());
    },
  }).enable();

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

  openTimers(): OpenTimer[] {
    for (const timer of this.timers.keys()) if (timer._destroyed) this.timers.delete(timer);
    return [...this.timers]
      .filter(([timer]) => timer.hasRef())
      .map(([timer, start]) => ({ timer, repeats: timer._repeat !== null, due: start + timer._idleTimeout }));
  }

  stop(): void {
    this.timerHook.disable();
    this.stopPromiseHook();
  }
}

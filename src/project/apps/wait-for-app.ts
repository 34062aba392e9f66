import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { describeSite } from '../../base/site';
import { AppActivity, type OpenTimer } from './app-activity';
import type { AppHost } from './run-app';

const POLL_MILLIS = 25;
/** How long an app may go without progress, unless the host says otherwise. */
const PATIENCE_SECONDS = 15;
/** How long an interval that nothing awaits gets to clear itself. */
const INTERVAL_MILLIS = 2000;
/** The longest sleep that an app which is waiting is taken to mean. */
const LONGEST_SLEEP_MILLIS = 600_000;

/** Whether a timer may yet lead the app to add something. Any other has only been left open. */
function isWorthWaitingFor({ repeats, due }: OpenTimer, isWaiting: boolean, since: number, patience: number): boolean {
  if (repeats) return performance.now() < since + (isWaiting ? patience : Math.min(patience, INTERVAL_MILLIS));
  return due < since + patience + (isWaiting ? LONGEST_SLEEP_MILLIS : 0);
}

/** Keeps what an app has left open from holding the process for ever. */
class Watchdog {
  hasDroppedTimer = false;
  private lastLook = performance.now();

  constructor(
    private readonly activity: AppActivity,
    private readonly patience: number,
  ) {}

  /** Lets go of the timers that are only left open. Returns whether something else has been, for too long. */
  isStuck(isRunning: boolean): boolean {
    const { activity } = this;
    const now = performance.now();
    // Code that has kept the process busy has not been idle.
    if (now - this.lastLook > 10 * POLL_MILLIS) activity.lastProgress = now;
    this.lastLook = now;
    const isWaiting = activity.waitingAt() !== undefined || isRunning;
    const deadline = activity.lastProgress + this.patience;
    const timers = activity.openTimers();
    for (const open of timers.filter(
      (one) => !isWorthWaitingFor(one, isWaiting, activity.lastProgress, this.patience),
    )) {
      open.timer.unref();
      this.hasDroppedTimer = true;
    }
    return !isWaiting && !timers.length && now > deadline;
  }
}

/** Calls `start`, and waits until Node would exit. The result is unset if it has not come by then. */
async function runUntilIdle<T>(
  app: string,
  watchdog: Watchdog,
  start: () => Promise<T>,
): Promise<{ value: T } | undefined> {
  const outcome = new AbortController();
  const fail = (error: unknown): void => outcome.abort(error ?? new InputError(`${app} failed without a reason`));
  const leftOpen = `${app} has left a connection, a server or a process open, so it may not be done; close it, or await it`;
  let result: { value: T } | undefined;
  const poll = setInterval(() => watchdog.isStuck(!result) && fail(new InputError(leftOpen)), POLL_MILLIS).unref();
  process.on('uncaughtException', fail).on('unhandledRejection', fail);
  try {
    const idle = once(process, 'beforeExit', { signal: outcome.signal });
    // Node says that it is idle only after it has had something to do, and this may be a second call.
    void setImmediate()
      .then(start)
      .then((value) => {
        result = { value };
      }, fail);
    await idle.catch(() => Promise.reject(outcome.signal.reason));
    return result;
  } finally {
    clearInterval(poll);
    process.off('uncaughtException', fail).off('unhandledRejection', fail);
  }
}

/**
 * Calls `start`, which runs code of an app, and returns its result once the app has nothing left to do.
 *
 * That is when Node would exit, had the app left no timer open. It throws what the app throws or rejects with at any
 * time until then, and throws if the app has set an exit status or is then still waiting. That is only a warning if the
 * app has said that it `isComplete`.
 */
export async function waitForApp<T>(
  file: string,
  host: AppHost,
  start: () => Promise<T>,
  isComplete = (): boolean => false,
): Promise<T> {
  const app = displayPath(file);
  const activity = new AppActivity();
  const watchdog = new Watchdog(activity, (host.patienceSeconds ?? PATIENCE_SECONDS) * 1000);
  const result = await runUntilIdle(app, watchdog, start).finally(() => activity.stop());
  const waitingAt = activity.waitingAt();
  const waits = `waits${waitingAt ? ` at ${describeSite(waitingAt)}` : ''} for a promise that nothing settles`;
  if (!result) throw new InputError(`${app} never finishes: it ${waits}`);
  if (waitingAt && !isComplete())
    throw new InputError(
      `${app} never finishes: it ${waits}; if that is meant, call bundle.synth() once the bundle is complete`,
    );
  if (waitingAt) host.warn(`${app} still ${waits}, so nothing after that counts`);
  if (process.exitCode)
    throw new InputError(`${app} set the exit status ${process.exitCode}, so its bundle is not used`);
  if (watchdog.hasDroppedTimer)
    host.warn(`${app} left a timer running, and nothing that it adds later counts; clear it, or await it`);
  return result.value;
}

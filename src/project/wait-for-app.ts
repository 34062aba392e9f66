import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../base/errors';
import { displayPath } from '../base/files';
import { describeSite } from '../base/site';
import type { AppHost } from './app';
import type { OpenTimer } from './app-activity';
import { AppActivity } from './app-activity';

const POLL_MILLIS = 25;
/** How long an app may go without progress, unless the host says otherwise. */
const PATIENCE_SECONDS = 15;
/** The longest sleep that an app which is waiting is taken to mean. */
const LONGEST_SLEEP_MILLIS = 600_000;

/** Whether a timer may yet lead the app to add something. Any other has only been left open. */
function isWorthWaitingFor({ repeats, due }: OpenTimer, isWaiting: boolean, deadline: number): boolean {
  if (repeats) return isWaiting && performance.now() < deadline;
  return due < deadline + (isWaiting ? LONGEST_SLEEP_MILLIS : 0);
}

/** Keeps what an app has left open from holding the process for ever. */
class Watchdog {
  /** It has stopped waiting for a timer that would have fired once. */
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
    const isWaiting = isRunning || activity.waitingAt !== undefined;
    const deadline = activity.lastProgress + this.patience;
    const timers = activity.openTimers();
    for (const open of timers.filter((one) => !isWorthWaitingFor(one, isWaiting, deadline))) {
      open.timer.unref();
      this.hasDroppedTimer ||= !open.repeats;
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
 * time until then, and throws if the app is then still waiting or has set an exit status.
 */
export async function waitForApp<T>(file: string, host: AppHost, start: () => Promise<T>): Promise<T> {
  const app = displayPath(file);
  const activity = new AppActivity();
  const watchdog = new Watchdog(activity, (host.patienceSeconds ?? PATIENCE_SECONDS) * 1000);
  const result = await runUntilIdle(app, watchdog, start).finally(() => activity.stop());
  if (!result || activity.waitingAt) {
    const where = activity.waitingAt ? ` at ${describeSite(activity.waitingAt)}` : '';
    throw new InputError(`${app} never finishes: it waits${where} for a promise that nothing settles`);
  }
  if (process.exitCode)
    throw new InputError(`${app} set the exit status ${process.exitCode}, so its bundle is not used`);
  if (watchdog.hasDroppedTimer)
    host.warn(`${app} left a timer running, and nothing that it adds later counts; clear it, or await it`);
  return result.value;
}

import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { describeSite } from '../../base/site';
import { AppActivity } from './app-activity';

/** What running an app needs of its surroundings. */
export interface AppHost {
  warn(message: string): void;
  /** How long to wait for an app that awaits nothing and does not end. Unset for the default. */
  readonly patienceSeconds?: number;
  /** The command has the process to itself, so an app may run in it. */
  readonly ownsProcess?: boolean;
}

const POLL_MILLIS = 25;
const PATIENCE_SECONDS = 15;
/** How many times as long one `await` may take. */
const AWAIT_FACTOR = 40;

/** Gives a test, to be called often, of whether an app has gone on for too long without progress. */
function stuckTest(activity: AppActivity, patience: number): (isRunning: boolean) => boolean {
  let lastLook = performance.now();
  return (isRunning) => {
    const now = performance.now();
    // Code that has kept the process busy has not been idle.
    if (now - lastLook > 10 * POLL_MILLIS) activity.lastProgress = now;
    lastLook = now;
    const isWaiting = activity.waitingAt() !== undefined || isRunning;
    return now - activity.lastProgress > patience * (isWaiting ? AWAIT_FACTOR : 1);
  };
}

/** Calls `start`, and waits until Node would exit or the app is stuck. The result is unset if it has not come by then. */
async function runUntilIdle<T>(
  app: string,
  isStuck: (isRunning: boolean) => boolean,
  start: () => Promise<T>,
): Promise<{ result?: { value: T }; hasEnded: boolean }> {
  const outcome = new AbortController();
  const fail = (error: unknown): void => outcome.abort(error ?? new InputError(`${app} failed without a reason`));
  const stuck = Symbol();
  let result: { value: T } | undefined;
  const poll = setInterval(() => isStuck(!result) && outcome.abort(stuck), POLL_MILLIS).unref();
  process.on('uncaughtException', fail).on('unhandledRejection', fail);
  try {
    const idle = once(process, 'beforeExit', { signal: outcome.signal });
    // Node says that it is idle only after it has had something to do, and this may be a second call.
    void setImmediate()
      .then(start)
      .then((value) => {
        result = { value };
      }, fail);
    await idle.catch(() => outcome.signal.reason === stuck || Promise.reject(outcome.signal.reason));
    return { result, hasEnded: !outcome.signal.aborted };
  } finally {
    clearInterval(poll);
    process.off('uncaughtException', fail).off('unhandledRejection', fail);
  }
}

/**
 * Calls `start`, which runs code of an app, and returns its result once the app has ended, as it would under Node.
 *
 * It throws what the app throws or rejects with until then, and throws if the app sets an exit status, is left waiting or
 * does not end. The last two are only warnings if the app has said that it `isComplete`.
 */
export async function waitForApp<T>(
  file: string,
  { warn, patienceSeconds = PATIENCE_SECONDS }: AppHost,
  start: () => Promise<T>,
  isComplete = (): boolean => false,
): Promise<T> {
  const app = displayPath(file);
  const activity = new AppActivity();
  const isStuck = stuckTest(activity, patienceSeconds * 1000);
  const { result, hasEnded } = await runUntilIdle(app, isStuck, start).finally(() => activity.stop());
  const site = activity.waitingAt();
  const waits = `waits${site ? ` at ${describeSite(site)}` : ''} for a promise that nothing settles`;
  if (!result) throw new InputError(`${app} never finishes: it ${waits}`);
  const isUnfinished = site !== undefined || !hasEnded;
  const problem = site ? waits : 'has left a timer, a connection, a server or a process open';
  if (isUnfinished && !isComplete())
    throw new InputError(
      `${app} never finishes: it ${problem}; ${site ? 'if that is meant,' : 'close it, await it, or'} call bundle.synth() once the bundle is complete`,
    );
  if (isUnfinished) warn(`${app} ${problem}, and is not waited for`);
  const status = process.exitCode;
  process.exitCode = undefined;
  if (status) throw new InputError(`${app} set the exit status ${status}, so its bundle is not used`);
  return result.value;
}

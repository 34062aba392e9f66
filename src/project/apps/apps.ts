// Each app has a process to itself, so nothing passes from one to another.
import { availableParallelism } from 'node:os';
import type { AppOrder, AppQuestions } from './session';
import type { AppHost } from './wait-for-app';

const MOST_AT_ONCE = 8;

let isOwnProcessFree = true;

/** Gives each app its process. The only app of a command gets the command's own, which saves starting one. */
export function processesFor(orders: readonly AppOrder[], host: AppHost): AppQuestions[] {
  if (!orders.length) return [];
  // The loader of TypeScript is heavy, so it is loaded only where an app runs.
  if (orders.length === 1 && host.ownsProcess && isOwnProcessFree) {
    isOwnProcessFree = false;
    const { Session }: typeof import('./session') = require('./session');
    return [new Session(orders[0], host)];
  }
  const { AppProcess }: typeof import('./app-process') = require('./app-process');
  return orders.map((order) => new AppProcess(order, host));
}

/** Does some work for each of some apps, for as many at a time as there are processors. */
export async function forEachApp<T, R>(apps: readonly T[], work: (app: T) => Promise<R>): Promise<R[]> {
  const [results, queue] = [new Array<R>(apps.length), apps.entries()];
  const worker = async (): Promise<void> => {
    for (const [index, app] of queue) results[index] = await work(app);
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_AT_ONCE) }, worker));
  return results;
}

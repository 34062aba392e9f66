// Runs a command again whenever something that it has read changes. The command runs in a worker, so that nothing which
// it does, or which the user's rules do, can end the watch.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { UsageError } from '../../base/errors';
import { programFile } from '../../base/installation';
import { type Reading, readAgain } from '../../base/reads';
import { counted } from '../../base/wording';
import type { Arguments, Io } from '../command';
import { WATCH_LINES } from './lines';
import type { Round } from './worker';

/** Looking at the files, rather than being told, also works on a network drive and in a container's mount. */
const POLL_MILLIS = 50;
/** In a large project, the pauses grow so that looking takes no more than this share of the time. */
const BUSY_SHARE = 0.1;
/** How long what has changed must stay as it is. An editor may save in several steps, or several files. */
const SETTLE_MILLIS = 20;
const CLEAR_SCREEN = '\u001b[2J\u001b[H';

const changedAmong = (readings: readonly Reading[]): Reading[] =>
  readings.flatMap((earlier) => {
    const now = readAgain(earlier);
    return now.state === earlier.state ? [] : now;
  });

async function untilChanged(readings: readonly Reading[]): Promise<void> {
  let changed: Reading[] = [];
  while (!changed.length) {
    const start = performance.now();
    changed = changedAmong(readings);
    if (!changed.length) await setTimeout(Math.max(POLL_MILLIS, (performance.now() - start) / BUSY_SHARE));
  }
  // A file that never rests still gets its answers.
  for (let tries = 0; changed.length && tries < 25; tries++) {
    await setTimeout(SETTLE_MILLIS);
    changed = changedAmong(changed);
  }
}

const startWorker = (): ChildProcess =>
  fork(programFile('watch-worker'), { serialization: 'advanced', stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });

/** What a worker says of one run. Unset if it ends first. */
async function roundIn(worker: ChildProcess, argv: readonly string[]): Promise<Round | undefined> {
  const done = new AbortController();
  worker.send(argv, () => {});
  const answered = once(worker, 'message', done).then(([round]) => round as Round);
  const ended = once(worker, 'exit', done).then(() => undefined);
  return Promise.race([answered, ended]).finally(() => done.abort());
}

/** Runs a command line, which has `--watch` taken out, until the process is ended. It returns only if that is wrong. */
export async function watch(argv: readonly string[], args: Arguments, io: Io): Promise<number> {
  const rash = ['fix', 'force'].find((flag) => args.has(flag));
  if (rash) throw new UsageError(`--${rash} would change files while you edit them; run it once, without --watch`);
  let worker = startWorker();
  let readings: readonly Reading[] = [];
  for (let isFirst = true; ; isFirst = false) {
    if (!worker.connected) worker = startWorker();
    io.err.write(`${io.err.isTerminal && !isFirst ? CLEAR_SCREEN : ''}${WATCH_LINES.start}\n`);
    const before = readings.map(readAgain);
    const round = await roundIn(worker, argv);
    if (isFirst && (!round || round.status === 2)) return round?.status ?? 1;
    if (!round) io.err.write('error: the check has ended before it was done\n');
    if (round?.isSpent) {
      worker.kill();
      worker = startWorker();
    }
    // A run that has failed may have stopped before it came to the file that mends it.
    const known = new Set(round?.readings.map(({ aspect, path }) => aspect + path));
    const unreached = round?.status === 0 ? [] : before.filter(({ aspect, path }) => !known.has(aspect + path));
    readings = [...(round?.readings ?? []), ...unreached];
    const files = readings.filter(({ aspect }) => aspect === 'content').length;
    io.err.write(`${WATCH_LINES.end} ${counted(files, 'file')}; press Ctrl+C to stop\n`);
    await untilChanged(readings);
  }
}

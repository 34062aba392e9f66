import { setImmediate } from 'node:timers/promises';
import type { Io, Stream } from './command';
import { main } from './main';
import { describeThrown } from './thrown';

function streamOf(stream: NodeJS.WriteStream): Stream {
  const write = stream.write.bind(stream);
  const isTerminal = stream.isTTY === true && process.env.TERM !== 'dumb';
  return {
    write: (text) => void write(text),
    flushed: () => new Promise((done) => write('', done)),
    colour: isTerminal && !process.env.NO_COLOR,
    isTerminal,
  };
}

/** Takes this process's streams for a command. `onWriteError` hears why one of them cannot be written to. */
export function processIo(onWriteError: (error: NodeJS.ErrnoException) => void): Io {
  // Deep enough to find the user's line below the library's own frames.
  Error.stackTraceLimit = 50;
  const io = { out: streamOf(process.stdout), err: streamOf(process.stderr), env: process.env };
  // Standard output is for results, which may be JSON, so what an app prints goes to standard error.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.stdout.on('error', onWriteError);
  process.stderr.on('error', onWriteError);
  return io;
}

/** Runs the command line as this process. Only the command decides the exit status, whatever an app or a reader does. */
export async function runProcess(): Promise<void> {
  let hasFailed = false;
  const fail = (text: string): void => {
    if (!hasFailed) io.err.write(text);
    hasFailed = true;
  };
  // A reader that leaves early, as `head` does, is no failure, and must not hide one.
  const io = processIo((error) => error.code === 'EPIPE' || fail(`error: cannot write the output: ${error.message}\n`));
  const onEarlyExit = (code: number): void => {
    io.err.write(
      describeThrown(new Error('the app called process.exit() before the command was done; let it run to its end')),
    );
    process.exitCode = code || 1;
  };
  process.on('exit', onEarlyExit);

  const status = await main(process.argv.slice(2), { ...io, ownsProcess: true });

  // What an app's functions started during synthesis can still fail now.
  process.on('uncaughtException', (error) => status || fail(describeThrown(error)));
  await setImmediate();
  await Promise.all([io.out, io.err].map((stream) => stream.flushed?.()));
  process.off('exit', onEarlyExit);
  // An app may have left something open that would keep Node running.
  process.exit(status || Number(hasFailed));
}

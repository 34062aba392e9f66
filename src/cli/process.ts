import { main } from './main';

/** Runs the command line as this process. */
export async function runProcess(): Promise<void> {
  // Deep enough to find the user's line below the library's own frames.
  Error.stackTraceLimit = 50;
  const write = process.stdout.write.bind(process.stdout);
  // Standard output is for results, which may be JSON, so what an app prints goes to standard error.
  process.stdout.write = process.stderr.write.bind(process.stderr) as typeof write;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.stderr.write(`error: cannot write the output: ${error.message}\n`);
    process.exit(error.code === 'EPIPE' ? undefined : 1);
  });
  const coloured = (stream: NodeJS.WriteStream): boolean =>
    stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  process.exitCode = await main(process.argv.slice(2), {
    out: { write: (text) => void write(text), colour: coloured(process.stdout) },
    err: { write: (text) => void process.stderr.write(text), colour: coloured(process.stderr) },
    env: process.env,
  });
}

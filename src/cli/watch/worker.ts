// The program of a watch's worker. It runs the command line that it is sent, again and again, and so stays warm.
import { noteReads, type Reading, takeReadings } from '../../base/reads';
import { prepareForNextCommand } from '../../project/apps/app-process';
import { hasLoadedRules } from '../../project/config/house-rules';
import { main } from '../main';
import { processIo } from '../process';

/** What came of one run. */
export interface Round {
  readonly status: number;
  readonly readings: readonly Reading[];
  /** It has loaded code of the user's, which Node cannot forget, so the next run needs another worker. */
  readonly isSpent: boolean;
}

/** Answers the watch that has started this process. */
function serve(): void {
  const io = processIo(() => process.exit(1));
  const send = (process.send as (round: Round) => void).bind(process);
  process.send = undefined;
  noteReads();
  process.on('disconnect', () => process.exit());
  process.on('message', async (argv: string[]) => {
    // What a rule starts is waited for until nothing keeps the process alive, so the channel must not.
    process.channel?.unref();
    takeReadings();
    const status = await main(argv, io);
    process.channel?.ref();
    await Promise.all([io.out, io.err].map((stream) => stream.flushed?.()));
    send({ status, readings: takeReadings(), isSpent: hasLoadedRules() });
    prepareForNextCommand();
  });
}

serve();

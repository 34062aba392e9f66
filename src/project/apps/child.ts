// The program of an app's own process. It answers the command's questions, one at a time.
import { noteReads, takeReadings } from '../../base/reads';
import type { AppAnswer, Question } from './app-process';
import { pack } from './portable';
import { loadCompiler } from './run-app';
import { Session } from './session';
import { packThrown } from './thrown';

type Send = (answer: AppAnswer) => void;

let session: Session;

async function answerTo(question: Question, send: Send): Promise<unknown> {
  if ('check' in question) return session.check(question.check);
  if ('explain' in question) return session.explain(question.explain);
  const { load, patienceSeconds, notesReads } = question;
  if (notesReads) noteReads();
  session = new Session(load, { patienceSeconds, warn: (warning) => send({ warning }) });
  const bundles = await session.load();
  const packed = await session.inside(async () => pack(bundles.map(({ compiled }) => compiled)));
  return { packed, rules: bundles.map(({ rules }) => rules) };
}

/** Answers the command that has started this process. */
function serve(): void {
  // Deep enough to find the user's line below the library's own frames.
  Error.stackTraceLimit = 50;
  // The channel is the command's, and an app sees none when it runs in the command's process.
  const send = (process.send as Send).bind(process);
  process.send = undefined;
  const sendReadings = (): void => void (process.connected && send({ readings: takeReadings() }));

  process.on('disconnect', () => process.exit());
  // An app that ends the process is mended in one of the files that it has read.
  process.on('exit', sendReadings);
  process.on('message', async (question: Question) => {
    // The app has ended once nothing keeps the process alive, so the channel must not.
    process.channel?.unref();
    const answer = await answerTo(question, send).then(
      (value): AppAnswer => ({ value }),
      (error): AppAnswer => ({ thrown: packThrown(error) }),
    );
    process.channel?.ref();
    // The command may end this process as soon as it has the answer.
    await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
    sendReadings();
    send(answer);
  });
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  if (process.argv.includes('--spare')) loadCompiler();
}

serve();

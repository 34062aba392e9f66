import { type ChildProcess, fork } from 'node:child_process';
import type { Explanation } from '../../analysis/explain/explain';
import { InputError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { programFile } from '../../base/installation';
import { addReadings, isNoting, type Reading } from '../../base/reads';
import type { RuleFacts } from '../../rules/engine/added-rules';
import type { TeamReport } from '../../rules/engine/team-rules';
import { type Packed, unpack } from './portable';
import type { AppBundle, AppOrder, AppQuestions, CheckQuestion, ExplainQuestion } from './session';
import { type PackedThrown, unpackThrown } from './thrown';
import type { AppHost } from './wait-for-app';

/** What the command sends to an app's process. */
export type Question =
  | { readonly load: AppOrder; readonly patienceSeconds?: number; readonly notesReads: boolean }
  | { readonly check: readonly CheckQuestion[] }
  | { readonly explain: ExplainQuestion };

/** What comes back. Warnings and what was read come before the answer. */
export type AppAnswer =
  | { readonly value: unknown }
  | { readonly thrown: PackedThrown }
  | { readonly warning: string }
  | { readonly readings: readonly Reading[] };

/** How many processes may wait for a question. Each holds about 60 MiB. */
const MOST_WAITING = 16;
const waiting = new Set<ChildProcess>();

/** How many processes a watch keeps ready. */
const MOST_SPARES = 2;
const spares: ChildProcess[] = [];
let started = 0;

// Standard output is for results, so all that the app prints goes to standard error.
const forkApp = (...args: string[]): ChildProcess =>
  fork(programFile('app'), args, { serialization: 'advanced', stdio: ['inherit', 2, 2, 'ipc'] });

function takeProcess(): ChildProcess {
  started++;
  const spare = spares.shift();
  return spare?.connected ? spare : forkApp();
}

/** Keeps a process from holding the command's alive. */
function letWait(child: ChildProcess): ChildProcess {
  child.unref();
  child.channel?.unref();
  return child;
}

/** Ends the processes that a command has left, and starts some for the next, which load the compiler meanwhile. */
export function prepareForNextCommand(): void {
  for (const child of waiting) if (child.connected) child.disconnect();
  waiting.clear();
  while (spares.length < Math.min(started, MOST_SPARES)) spares.push(letWait(forkApp('--spare')));
  started = 0;
}

/** An app in a process of its own. One that has been let go is run again if there is a question for it after all. */
export class AppProcess implements AppQuestions {
  private child?: ChildProcess;

  constructor(
    private readonly order: AppOrder,
    private readonly host: AppHost,
  ) {}

  async load(): Promise<AppBundle[]> {
    const { packed, rules } = await this.start();
    const hasChecks = rules.flat().some(({ isOfPack }) => !isOfPack);
    if (hasChecks && waiting.size < MOST_WAITING) this.keep();
    else this.stop();
    return unpack(packed).map((compiled, index) => ({ compiled, rules: rules[index] }));
  }

  check(check: readonly CheckQuestion[]): Promise<TeamReport[][]> {
    return this.askLast({ check });
  }

  explain(explain: ExplainQuestion): Promise<Explanation[]> {
    return this.askLast({ explain });
  }

  private start(): Promise<{ packed: Packed; rules: RuleFacts[][] }> {
    this.child = takeProcess();
    return this.ask({ load: this.order, patienceSeconds: this.host.patienceSeconds, notesReads: isNoting() });
  }

  /** Lets the process wait, without keeping the command's alive. */
  private keep(): void {
    waiting.add(letWait(this.child as ChildProcess));
  }

  private stop(): void {
    waiting.delete(this.child as ChildProcess);
    if (this.child?.connected) this.child.disconnect();
    this.child?.unref();
    this.child = undefined;
  }

  private async askLast<T>(question: Question): Promise<T> {
    if (!this.child?.connected) await this.start();
    const answer = await this.ask<T>(question);
    this.stop();
    return answer;
  }

  private ask<T>(question: Question): Promise<T> {
    const child = this.child as ChildProcess;
    child.ref();
    child.channel?.ref();
    return new Promise<T>((resolve, reject) => {
      const fail = (error: unknown): void => {
        this.stop();
        reject(error);
      };
      const onEnd = (status: number | null, signal: string | null): void => {
        const how = signal ? `was ended by ${signal}` : `called process.exit() or crashed, with the status ${status},`;
        fail(
          new InputError(`${displayPath(this.order.file)} ${how} before the command was done; let it run to its end`),
        );
      };
      const onAnswer = (answer: AppAnswer): void => {
        if ('value' in answer || 'thrown' in answer) child.off('message', onAnswer).off('close', onEnd);
        if ('warning' in answer) this.host.warn(answer.warning);
        else if ('readings' in answer) addReadings(answer.readings);
        else if ('thrown' in answer) fail(unpackThrown(answer.thrown));
        else resolve(answer.value as T);
      };
      child.on('message', onAnswer).on('close', onEnd).on('error', fail).send(question);
    });
  }
}

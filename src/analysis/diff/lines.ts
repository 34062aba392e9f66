import { fingerprint, groupBy } from '../../base/json';
import { counted, listed, withCommas } from '../../base/wording';
import { describeDifference } from './differences';
import { type Change, isDanger, type PlacedEffect } from './effect';

/** A change in one target. */
export type TargetChange = Omit<Change, 'targets'>;

type Judged = PlacedEffect & Pick<Change, 'allowed'>;

/** How many different lines one topic may take before they are told as one. */
export const DISTINCT_LINES = 10;

const taskOf = ({ inTask }: Judged): string | undefined => inTask?.path[1];

/** Which tasks have some effects, for a sentence about their jobs. Unset if that is one task of one name. */
function tasksIn(effects: readonly Judged[], all: boolean): string | undefined {
  const tasks = [...new Set(effects.flatMap((effect) => taskOf(effect) ?? []))];
  if (tasks.length < 2) return undefined;
  if (effects.some(({ key }) => key !== effects[0].key))
    return `one or more tasks (${withCommas(effects.length)} in all)`;
  if (all || tasks.length <= 3) return `the tasks ${listed(tasks, 'and', Infinity)}`;
  return `${counted(tasks.length, 'task')} (${listed(tasks, 'and', 2)})`;
}

/** What is the same for effects that one sentence can tell. With `all`, each job names its own tasks. */
function likenessOf({ text, key, inTask }: Judged, all: boolean): string {
  if (!inTask) return text;
  const { path, before, after } = inTask;
  // A list may gain the same item in each task, whatever else it holds there.
  const values = Array.isArray(before ?? after) ? [] : [fingerprint(before), fingerprint(after)];
  return JSON.stringify([all && key, path.slice(2), describeDifference(inTask, ''), values]);
}

/** The words that tell all of some effects which are alike. */
function sharedWords(alike: readonly Judged[], all: boolean): string {
  const [{ inTask, text }] = alike;
  const tasks = inTask && tasksIn(alike, all);
  return inTask && tasks ? describeDifference(inTask, tasks) : text;
}

function toLine(effects: readonly Judged[]): TargetChange {
  const [{ kind, allowed, section, key, text }] = effects;
  const danger = isDanger(kind);
  if (section === undefined) return { kind, danger, allowed, resources: [], message: text };
  const keys = [...new Set(effects.map((effect) => effect.key as string))];
  const noun = section.replace(/(?<=x|ch)es$|s$/, '').replaceAll('_', ' ');
  const one = section === 'jobs' ? key : `the ${noun} ${key}`;
  const many =
    keys.length <= 3
      ? `each of the ${section.replaceAll('_', ' ')} ${listed(keys)}`
      : `each of ${counted(keys.length, noun)} (${listed(keys, 'and', 2)})`;
  const subject = keys.length === 1 ? one : many;
  const changes = keys.length === 1 ? `changes in ${counted(effects.length, 'task')}` : 'changes';
  const message = effects.every((effect) => effect.text === text)
    ? `${subject} ${text}`
    : `${subject} ${changes}, not all alike: ${key} ${text} (diff --all shows the rest)`;
  return { kind, danger, allowed, resources: keys.map((name) => `${section}.${name}`), message };
}

function linesOfTopic(topic: readonly Judged[], all: boolean): Judged[][] {
  const alike = [...groupBy(topic, (effect) => likenessOf(effect, all)).values()];
  const words = new Map<Judged, string>();
  for (const group of alike) {
    const text = sharedWords(group, all);
    for (const effect of group) words.set(effect, text);
  }
  const effects = topic.map((effect) => ({ ...effect, text: words.get(effect) as string }));
  const lines = [...groupBy(effects, ({ text }) => text).values()];
  const places = new Set(topic.map((effect) => `${effect.key} ${taskOf(effect)}`));
  return !all && lines.length > DISTINCT_LINES && places.size > DISTINCT_LINES ? [effects] : lines;
}

/**
 * One change in many tasks or resources is one line. So are the changes of one topic if they would take many, unless
 * `all`.
 */
export function toLines(effects: readonly Judged[], all: boolean): TargetChange[] {
  const topics = groupBy(effects, ({ section, kind, allowed, topic }) => `${section} ${kind} ${allowed} ${topic}`);
  return [...topics.values()].flatMap((topic) => linesOfTopic(topic, all).map(toLine));
}

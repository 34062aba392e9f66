import { groupBy } from '../../base/json';
import { counted, listed } from '../../base/wording';
import { type Change, isDanger, type PlacedEffect } from './effect';

/** A change in one target. */
export type TargetChange = Omit<Change, 'targets'>;

type Judged = PlacedEffect & Pick<Change, 'allowed'>;

/** How many different lines one topic may take before they are told as one. */
export const DISTINCT_LINES = 10;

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
  const alike = effects.every((effect) => effect.text === text);
  const message =
    keys.length === 1
      ? `${one} ${text}`
      : alike
        ? `${many} ${text}`
        : `${many} changes, not all alike: ${key} ${text} (diff --all shows the rest)`;
  return { kind, danger, allowed, resources: keys.map((name) => `${section}.${name}`), message };
}

/** Effects with the same words share a line, and so do those of one topic if they would take many, unless `all`. */
export function toLines(effects: readonly Judged[], all: boolean): TargetChange[] {
  return [
    ...groupBy(effects, ({ section, kind, allowed, topic }) => `${section} ${kind} ${allowed} ${topic}`).values(),
  ].flatMap((topic) => {
    const lines = [...groupBy(topic, ({ text }) => text).values()];
    const isFleet = lines.length > DISTINCT_LINES && new Set(topic.map(({ key }) => key)).size > DISTINCT_LINES;
    return (isFleet && !all ? [topic] : lines).map(toLine);
  });
}

// Changes are found on the real values, and told in the words of a second comparison that has never seen those.
import type { Change } from '../../analysis/diff/effect';
import { groupBy } from '../../base/json';
import { listed } from '../../base/wording';
import { compareProject, type DiffScope } from '../compare/compare';
import type { BundlePair } from '../compare/pairs';
import type { ProjectFacts } from '../project';
import { shownPairs, type Withholding } from './withheld';
import { sameAmong } from './wording';

const subjectOf = ({ kind, resources }: Change): string => JSON.stringify([kind, resources]);
const placeOf = (change: Change): string => `${subjectOf(change)} ${change.allowed} ${change.targets}`;

function inGeneral({ kind, resources }: Change): string {
  const subject = listed(resources, 'and', 3) || 'the bundle';
  return `a change to ${subject} (${kind}) rests on a hidden value`;
}

/** The same changes, in words that hold no hidden value. */
export function shownChanges(
  changes: readonly Change[],
  pairs: readonly BundlePair[],
  facts: ProjectFacts,
  scope: DiffScope,
  withheld: Withholding,
): Change[] {
  const shown = compareProject(shownPairs(pairs, withheld), facts, scope).changes;
  const [real, byPlace, bySubject] = [groupBy(changes, placeOf), groupBy(shown, placeOf), groupBy(shown, subjectOf)];
  const wordsFor = (change: Change): string => {
    const [own = [], others = []] = [real, byPlace].map((groups) => groups.get(placeOf(change)));
    // Where both comparisons find as much, they are paired in order. That also holds for a value that is cut short.
    if (own.length === others.length) return others[own.indexOf(change)].message;
    const candidates = (bySubject.get(subjectOf(change)) ?? []).map(({ message }) => message);
    return sameAmong(candidates, change.message) ?? inGeneral(change);
  };
  const spell = withheld.secrets?.spell ?? String;
  return changes.map((change) => ({ ...change, message: spell(wordsFor(change)) }));
}

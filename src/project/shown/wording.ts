import { matchesWithGaps } from '../../base/glob';

/** What stands for a value that is hidden or withheld. A number has no quotes, and its placeholder does. */
const GAP = /['"]?\$\{(?:hidden|var)\.[^{}]*\}['"]?/i;

/** Of some sentences about the bundles as they are shown, the one that says the same as a sentence about the real ones. */
export function sameAmong(shown: readonly string[], real: string): string | undefined {
  return shown.includes(real) ? real : shown.find((one) => matchesWithGaps(one.split(GAP), real));
}

import { compareText } from './json';
import { memo } from './memo';

const MAX_LENGTH = 100;

/** Edits between two words, counting a swap of neighbours as one. */
function distance(a: string, b: string): number {
  let before: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], before[j - 2] + 1);
      }
    }
    [before, previous] = [previous, row];
  }
  return previous[b.length];
}

const fold = (word: string): string => word.toLowerCase().replace(/[-_]/g, '');

/** Whether two words differ in nothing but letter case, `-` and `_`. */
export function isSameWord(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

export const hasSameDigits = (a: string, b: string): boolean => a.replace(/\D/g, '') === b.replace(/\D/g, '');

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_LENGTH) return undefined;
  const folded = fold(word);
  let best: string | undefined;
  let limit = Math.max(1, Math.floor(folded.length / 3));
  for (const candidate of candidates) {
    const other = fold(candidate);
    if (Math.abs(other.length - folded.length) > limit) continue;
    const edits = distance(folded, other);
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}

/** The candidate that `word` is plainly a slip of: another letter case, or an edit or two that changes no digit. */
export function slipOf(word: string, candidates: Iterable<string>): string | undefined {
  const meant = nearest(word, candidates);
  return meant && distance(fold(word), fold(meant)) <= 2 && hasSameDigits(word, meant) ? meant : undefined;
}

const wordsOf = (name: string): string[] => name.toLowerCase().split(/[-_]/);

/** Whether one edit parts two names. It must not be in a short word such as `eu`, nor make one word another, as `last` and `east`. */
function isOneSlipApart(a: string, b: string): boolean {
  const own = (name: string, other: string): string[] => wordsOf(name).filter((word) => !wordsOf(other).includes(word));
  const words = [...own(a, b), ...own(b, a)];
  const startAlike = words.every((word) => word[0] === words[0][0]);
  return distance(fold(a), fold(b)) === 1 && startAlike && words.some((word) => word.length > 3);
}

/** The candidate that `word` is a slip of beyond doubt: the one that is the same word, or else the only one that is near. */
export function onlyCandidate(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_LENGTH) return undefined;
  const others = [...new Set(candidates)].filter((one) => one.length <= MAX_LENGTH);
  if (others.includes(word)) return undefined;
  const same = others.filter((one) => isSameWord(word, one));
  if (same.length) return same.length === 1 ? same[0] : undefined;
  const near = others.filter((one) => hasSameDigits(word, one) && distance(fold(word), fold(one)) <= 2);
  return near.length === 1 && isOneSlipApart(word, near[0]) ? near[0] : undefined;
}

/** The candidate to offer for `word`: a near one, or else one that starts the same, as `maxRetries` for `maxRetry`. */
export function likeliest(word: string, candidates: Iterable<string>): string | undefined {
  const all = [...candidates];
  const stem = fold(word).slice(0, -1);
  return (
    nearest(word, all) ?? (stem.length > 4 ? all.find((candidate) => fold(candidate).startsWith(stem)) : undefined)
  );
}

/** A hint that offers the nearest candidate, or else `otherwise`. */
export function didYouMean(word: string, candidates: Iterable<string>, otherwise: string): string {
  const match = likeliest(word, candidates);
  return match === undefined ? otherwise : `did you mean '${match}'?`;
}

/** How many neighbours on each side {@link NameIndex} looks at. Up to four times as many names, it looks at all. */
const NEIGHBOURS = 10;

interface SortedName {
  readonly key: string;
  readonly name: string;
}

const reversed = (word: string): string => [...fold(word)].reverse().join('');

function sortedBy(names: readonly string[], keyOf: (name: string) => string): SortedName[] {
  return names.map((name) => ({ key: keyOf(name), name })).sort((a, b) => compareText(a.key, b.key));
}

function around(sorted: readonly SortedName[], key: string): string[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareText(sorted[middle].key, key) < 0) low = middle + 1;
    else high = middle;
  }
  return sorted.slice(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS).map(({ name }) => name);
}

/**
 * Names among which many words are looked up. Comparing each word with each name would take quadratic time. A slip
 * leaves the start or the end of a word intact, so the names that sort next to it, from either end, stand for all.
 */
export class NameIndex {
  private readonly byStart: readonly SortedName[];
  private readonly byEnd: readonly SortedName[];

  constructor(private readonly names: readonly string[]) {
    this.byStart = sortedBy(names, fold);
    this.byEnd = sortedBy(names, reversed);
  }

  /** The names that `word` may be a misspelling of. */
  near(word: string): string[] {
    const found =
      this.names.length <= 4 * NEIGHBOURS
        ? this.names
        : [...around(this.byStart, fold(word)), ...around(this.byEnd, reversed(word))];
    return found.filter((name) => name !== word);
  }
}

const indexOfKeys = memo((map: object) => new NameIndex(map instanceof Map ? [...map.keys()] : Object.keys(map)));

/** {@link didYouMean} among the other keys of an object or a `Map` that may be large, and does not change. */
export function didYouMeanKey(word: string, map: object, otherwise: string): string {
  return didYouMean(word, indexOfKeys(map).near(word), otherwise);
}

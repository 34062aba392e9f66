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

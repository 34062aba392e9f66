/** A line of a diff. */
export interface DiffLine {
  readonly sign: ' ' | '-' | '+';
  readonly text: string;
}

/** For each pair of positions, how many lines the two lists have in common from there on. */
function commonCounts(before: string[], after: string[]): number[][] {
  const counts = Array.from({ length: before.length + 1 }, () => new Array<number>(after.length + 1).fill(0));
  for (let i = before.length - 1; i >= 0; i--)
    for (let j = after.length - 1; j >= 0; j--)
      counts[i][j] = before[i] === after[j] ? counts[i + 1][j + 1] + 1 : Math.max(counts[i + 1][j], counts[i][j + 1]);
  return counts;
}

/** Every line of both lists, with as few as possible marked as removed or added. */
export function lineDiff(before: string[], after: string[]): DiffLine[] {
  const counts = commonCounts(before, after);
  const lines: DiffLine[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length; ) {
    if (before[i] === after[j]) {
      lines.push({ sign: ' ', text: before[i++] });
      j++;
    } else if (i < before.length && counts[i + 1][j] === counts[i][j]) lines.push({ sign: '-', text: before[i++] });
    else lines.push({ sign: '+', text: after[j++] });
  }
  return lines;
}

import type { Change } from '../analysis/diff/diff';
import { displayPath } from '../base/files';
import { counted, printable } from '../base/wording';
import type { FileChange } from '../model/write/output';
import { changesAsText } from './changes';

const SHOWN_LINES = 8;

/** The stretch from the first line that differs to the last, as much of each side as fits. */
function differingLines(before: string, after: string): string {
  const [old, next] = [before.split('\n'), after.split('\n')];
  const start = old.findIndex((line, index) => line !== next[index]);
  const first = start < 0 ? old.length : start;
  let common = 0;
  while (common < Math.min(old.length, next.length) - first && old.at(-1 - common) === next.at(-1 - common)) common++;
  const side = (sign: string, lines: string[]): string[] => {
    const stretch = lines.slice(first, lines.length - common);
    const rest = stretch.length - SHOWN_LINES;
    return [...stretch.slice(0, SHOWN_LINES), ...(rest > 0 ? [`... and ${counted(rest, 'more line')}`] : [])].map(
      (line) => `  ${sign} ${printable(line.slice(0, 200))}\n`,
    );
  };
  return [...side('-', old), ...side('+', next)].join('').replace(/^/, `  from line ${first + 1}:\n`);
}

/** What `synth --check` says of files that are not what synth would write. */
export function describeStale(
  changes: readonly FileChange[],
  effectsOf: (file: string) => readonly Change[],
  colour: boolean,
): string {
  const files = changes.map(({ file, before, after }) => {
    if (before === undefined) return `${displayPath(file)} is missing\n`;
    if (after === undefined) return `${displayPath(file)} is no longer generated\n`;
    const effects = effectsOf(file);
    return `${displayPath(file)} is stale\n${differingLines(before, after)}${effects.length ? `\n${changesAsText(effects, colour)}` : ''}`;
  });
  return `${files.join('')}\nrun \`lakeflow-cdk synth\`, and commit the result\n`;
}

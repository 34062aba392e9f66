import { basename } from 'node:path';
import type { Change } from '../analysis/diff/effect';
import { displayPath } from '../base/files';
import { groupBy } from '../base/json';
import { listed, printable, withCommas } from '../base/wording';
import { ROOT_FILE } from '../model/write/generated-files';
import type { FileChange } from '../model/write/output';
import { changeCount, changeLines } from './changes';
import { firstDifference } from './first-difference';

const SHOWN_CHANGES = 10;
const SHOWN_FILES = 3;

function describeEffects(effects: readonly Change[], colour: boolean): string {
  if (!effects.length) return '';
  const hints = [
    effects.length > SHOWN_CHANGES && 'shows them all',
    effects.some(({ kind }) => kind === 'renamed' || kind === 'moved') && 'says how to keep what is renamed or moved',
  ].filter((hint) => hint !== false);
  const hint = hints.length ? `; \`lakeflow-cdk diff\` ${listed(hints)}` : '';
  return `${changeLines(effects.slice(0, SHOWN_CHANGES), colour)}\n${changeCount(effects)}${hint}\n\n`;
}

function stateOf({ before, after }: FileChange): string {
  if (before === undefined) return 'missing';
  return after === undefined ? 'no longer generated' : 'stale';
}

const nameOf = ({ file }: FileChange): string => printable(displayPath(file));

function describeFile(change: FileChange): string {
  const { before, after } = change;
  const lines = before === undefined || after === undefined ? '' : firstDifference(before, after);
  return `${nameOf(change)} is ${stateOf(change)}\n${lines}`;
}

/** The first few files by themselves, root files first, and the rest by their number. */
function describeFiles(changes: readonly FileChange[]): string {
  const isRoot = ({ file }: FileChange): number => Number(basename(file) === ROOT_FILE);
  const sorted = changes.toSorted((a, b) => isRoot(b) - isRoot(a));
  const rest = [...groupBy(sorted.slice(SHOWN_FILES), stateOf)].map(([state, files]) => {
    const [first, { length }] = [files[0], files];
    if (length === 1) return `${nameOf(first)} is ${state}\n`;
    return `${withCommas(length)} more files are ${state}: ${listed(files.map(nameOf), 'and', 2)}\n`;
  });
  return [...sorted.slice(0, SHOWN_FILES).map(describeFile), ...rest].join('');
}

/** What `synth --check` says of files that are not what synth would write. `effects` is what that does to the targets. */
export function describeStale(changes: readonly FileChange[], effects: readonly Change[], colour: boolean): string {
  return `${describeEffects(effects, colour)}${describeFiles(changes)}\nrun \`lakeflow-cdk synth\`, and commit the result\n`;
}

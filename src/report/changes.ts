import { type Change, isOpenDanger } from '../analysis/diff/effect';
import { counted, listed, printable } from '../base/wording';
import type { Script } from './rebind-commands';

/** All that diff has to say. It is also its JSON. */
export interface DiffReport {
  readonly changes: readonly Change[];
  readonly rebindings: readonly Script[];
  readonly unmatchedAllowances: readonly string[];
}

/** GitHub refuses a comment of more than 65,536 characters. */
const MARKDOWN_BUDGET = 60_000;
const HEADINGS = { danger: '**Dangers**', allowed: '**Allowed dangers**', change: '**Changes**' };

const sentence = ({ targets, message }: Change): string =>
  printable(targets.length ? `${targets.join(', ')}: ${message}` : message);

function labelOf({ danger, allowed }: Change): keyof typeof HEADINGS {
  if (!danger) return 'change';
  return allowed ? 'allowed' : 'danger';
}

/** `3 changes, 1 dangerous`. */
export function changeCount(changes: readonly Change[]): string {
  if (!changes.length) return 'no changes';
  const [dangers, allowed] = [changes.filter(isOpenDanger).length, changes.filter((one) => one.allowed).length];
  const parts = [counted(changes.length, 'change'), dangers && `${dangers} dangerous`, allowed && `${allowed} allowed`];
  return parts.filter(Boolean).join(', ');
}

export function describeUnmatched(allowance: string): string {
  const hint = /^(?:renamed|moved):/.test(allowance) ? '; it takes the old key' : '';
  return `--allow ${allowance} matches no danger${hint}`;
}

function introduce({ target, resources, note }: Script): string {
  const keys = resources.map(({ from }) => from.key);
  const advice = `To keep ${listed(keys, 'and', 3)} in ${target}, run this as whoever deploys it, and then deploy.`;
  return printable(note ? `${advice} ${note}` : advice);
}

/** In a subshell, a failure ends the script and not the user's terminal. */
const scriptLines = ({ commands }: Script): string[] => ['(', ...commands.map((command) => `  ${command}`), ')'];

/** One line for each change. */
export function changeLines(changes: readonly Change[], colour: boolean): string {
  const paint = (label: string): string => (colour && label === 'danger' ? `\u001b[31m${label}\u001b[0m` : label);
  const label = (change: Change): string => `${paint(labelOf(change))}${change.allowed ? ' ' : '  '}`;
  return changes.map((change) => `${label(change)}${sentence(change)}\n`).join('');
}

export function changesAsText({ changes, rebindings }: DiffReport, colour: boolean): string {
  const scripts = rebindings.map((script) => `${[introduce(script), '', ...scriptLines(script)].join('\n')}\n`);
  return [changeLines(changes, colour), ...scripts, `${changeCount(changes)}\n`].filter(Boolean).join('\n');
}

/** Text that cannot turn into markup, or mention anyone. */
function asText(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~#$!]|^[-+]|(?<=^\d+)[.)]/g, '\\$&').replace(/(?<!\w)@/g, '@\u200b');
}

/** As many of the blocks as fit. */
function fitting(blocks: readonly string[], room: number): string[] {
  let length = 0;
  return blocks.filter((block) => {
    length += block.length + 1;
    return length <= room;
  });
}

/** A comment for a pull request. What does not fit is left out: changes before scripts, and scripts before dangers. */
export function changesAsMarkdown({ changes, rebindings, unmatchedAllowances }: DiffReport): string {
  const items = changes.map((change, index) => {
    const isFirst = index === 0 || labelOf(change) !== labelOf(changes[index - 1]);
    return `${isFirst ? `\n${HEADINGS[labelOf(change)]}\n\n` : ''}- ${asText(sentence(change))}`;
  });
  // A command is one line, which never starts with a backtick, so nothing in it can close the fence.
  const scripts = rebindings.map((script) =>
    ['', asText(introduce(script)), '', '```sh', ...scriptLines(script), '```'].join('\n'),
  );
  const warnings = unmatchedAllowances.map((text) => `\nWarning: ${asText(printable(describeUnmatched(text)))}`);
  const dangers = changes.filter(({ danger }) => danger).length;
  const shown = [`### Bundle: ${changeCount(changes)}`];
  const parts: [blocks: string[], noun: string][] = [
    [warnings, 'more warning'],
    [items.slice(0, dangers), 'more danger'],
    [scripts, 'script'],
    [items.slice(dangers), 'more change'],
  ];
  const notes = parts.flatMap(([blocks, noun]) => {
    const fit = fitting(blocks, MARKDOWN_BUDGET - shown.join('\n').length);
    shown.push(...fit);
    return fit.length < blocks.length ? counted(blocks.length - fit.length, noun) : [];
  });
  if (notes.length) shown.push('', `${listed(notes)} did not fit; run \`lakeflow-cdk diff\` to see all.`);
  return `${shown.join('\n')}\n`;
}

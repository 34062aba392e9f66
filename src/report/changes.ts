import type { Change } from '../analysis/diff/diff';
import { counted, printable } from '../base/wording';

/** GitHub refuses a comment of more than 65,536 characters. */
const MARKDOWN_BUDGET = 60_000;

const sentence = ({ targets, message }: Change): string => printable(`${targets.join(', ')}: ${message}`);

function summary(changes: readonly Change[]): string {
  const dangers = changes.filter(({ danger }) => danger).length;
  return changes.length
    ? `${counted(changes.length, 'change')}${dangers ? `, ${dangers} dangerous` : ''}`
    : 'no changes';
}

/** One line for each change. */
export function changesAsText(changes: readonly Change[], colour: boolean): string {
  const label = colour ? '\u001b[31mdanger\u001b[0m' : 'danger';
  const lines = changes.map((change) => `${change.danger ? label : 'change'}  ${sentence(change)}\n`);
  return `${lines.join('')}${changes.length ? '\n' : ''}${summary(changes)}\n`;
}

/** A comment for a pull request, in which the user's text cannot turn into markup. */
export function changesAsMarkdown(changes: readonly Change[]): string {
  const lines = [`### Bundle: ${summary(changes)}`];
  let length = 0;
  for (const [index, change] of changes.entries()) {
    const line = `- ${sentence(change)
      .replace(/[\\`*_[\]<>&|~#$!]|^[-+]|(?<=^\d+)[.)]/g, '\\$&')
      .replace(/(?<!\w)@/g, '@\u200b')}`;
    length += line.length + 1;
    if (length > MARKDOWN_BUDGET) {
      lines.push(
        '',
        `${counted(changes.length - index, 'more change')} did not fit; run \`lakeflow-cdk diff\` to see all.`,
      );
      break;
    }
    if (change.danger !== changes[index - 1]?.danger) lines.push('', change.danger ? '**Dangers**' : '**Changes**', '');
    lines.push(line);
  }
  return `${lines.join('\n')}\n`;
}

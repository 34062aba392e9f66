import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Change, diff } from '../analysis/diff';
import { getIn } from '../base/json';
import { counted, printable } from '../base/wording';
import type { BundleSource, ResolveOptions } from '../model/bundle';
import { loadYamlBundle, ROOT_NAMES } from '../model/read/load';
import { resolveTarget } from '../model/resolve/resolve';

/** GitHub refuses a comment of more than 65,536 characters. */
const MARKDOWN_BUDGET = 60_000;

/** The bundle whose root file this is, under this or another of the names for one, or nothing if there is none yet. */
export function bundleOnDisk(file: string): BundleSource | undefined {
  const found = [file, ...ROOT_NAMES.map((name) => join(dirname(file), name))].find((candidate) =>
    existsSync(candidate),
  );
  return found === undefined ? undefined : loadYamlBundle(found);
}

/** What changes in each target, or in just one. */
export function changesBetween(
  before: BundleSource | undefined,
  after: BundleSource,
  options: ResolveOptions = {},
  { only, all }: { only?: string; all?: boolean } = {},
): Change[] {
  const [was, now] = [before, after].map((source) =>
    (source?.targets ?? [])
      .filter(({ name }) => name === (only ?? name))
      .map(({ name }) => resolveTarget(source as BundleSource, name, options).bundle),
  );
  const isDefault = (source: BundleSource | undefined, name: string): boolean =>
    getIn(source?.document, ['targets', name, 'default']) === true;
  const promoted = before
    ? now.map(({ target }) => target.name).filter((name) => isDefault(after, name) && !isDefault(before, name))
    : [];
  const message = 'this is now the default target';
  return [
    ...diff(was, now, all),
    ...promoted.map((name) => ({ kind: 'setting-changed', danger: false, resources: [], message, targets: [name] })),
  ];
}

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

// Which findings a bundle has that an earlier state of it had not.
import { startOf } from '../../base/files';
import { groupBy } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import type { BundleSource } from '../../model/bundle';
import { pathInTarget, worded } from '../../model/findings';
import { LIMITS } from '../../model/limits';
import type { TargetFinding } from '../../rules/engine/collate';

/** The findings of one bundle, before those with one cause are joined. */
export interface BundleFindings {
  readonly source: BundleSource;
  readonly findings: readonly TargetFinding[];
}

/** A message without what changes when its subject moves: files with lines, lines alone, and the folders of paths. */
function placeless(message: string): string {
  return message
    .split(/([\s'"`()]+)/)
    .map((word) => word.replace(/^.*\.\w+:\d+/, '').replace(/^.*\/(?=.)/, ''))
    .join('')
    .replace(/\b(lines?) \d+/g, '$1');
}

/** What a finding keeps when it moves to another line, file or position in a list, and in an app's generated files. */
function kindOf(finding: TargetFinding): string {
  const { rule, severity, target, message } = finding;
  const path = pathInTarget(finding).filter((step) => typeof step === 'string');
  return JSON.stringify([rule, severity, target, path, placeless(worded(message))]);
}

const linesIn = memo(({ files }: BundleSource) =>
  memoByText((file) => startOf(files, file, LIMITS.fileBytes).split(/\r\n?|\n/)),
);

/** The text of the lines that a finding is about. It tells apart those of one kind. */
function textOf({ origins, code }: TargetFinding, source: BundleSource): string {
  const lines = [origins.at(-1)?.site, code].map((at) => at?.file && linesIn(source)(at.file)[(at.line ?? 1) - 1]);
  return lines.map((line) => line?.trim()).join('\n');
}

/** The findings of `now` that are not in `before`. Each earlier one accounts for one alone, so a second of its kind is new. */
export function newAmong(now: BundleFindings, before: BundleFindings): TargetFinding[] {
  const earlier = groupBy(before.findings, kindOf);
  const added = [...groupBy(now.findings, kindOf)].flatMap(([kind, alike]) => {
    const old = earlier.get(kind) ?? [];
    if (alike.length <= old.length) return [];
    if (!old.length) return alike;
    const unmatched = groupBy(old, (finding) => textOf(finding, before.source));
    const rewritten = alike.filter((finding) => !unmatched.get(textOf(finding, now.source))?.pop());
    return rewritten.slice(old.length - alike.length);
  });
  const isNew = new Set(added);
  return now.findings.filter((finding) => isNew.has(finding));
}

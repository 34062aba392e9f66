// Which findings a bundle has that an earlier state of it had not.
import { basename } from 'node:path';
import { pathFrom, startOf } from '../../base/files';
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

const WORDS = /([\s'"`()]+)/;

/** A finding's message without the lines that it names, nor their files. */
function wordsOf({ message }: TargetFinding): string {
  const words = worded(message)
    .split(WORDS)
    .map((word) => word.replace(/^.*\.\w+:\d+/, ''));
  return words.join('').replace(/\b(lines?) \d+/g, '$1');
}

/** The same without the folders of paths and the name of its code's file, which change when a file moves. */
function folderless(finding: TargetFinding): string {
  const words = wordsOf(finding)
    .split(WORDS)
    .map((word) => word.replace(/^.*\/(?=.)/, ''));
  const own = finding.code && basename(finding.code.file);
  return words.filter((word) => word !== own).join('');
}

/** What a finding keeps when it moves to another line, file or position in a list, and in an app's generated files. */
function kindOf(finding: TargetFinding): string {
  const { rule, severity, target } = finding;
  const path = pathInTarget(finding).filter((step) => typeof step === 'string');
  return JSON.stringify([rule, severity, target, path, folderless(finding)]);
}

const linesIn = memo(({ files }: BundleSource) =>
  memoByText((file) => startOf(files, file, LIMITS.fileBytes).split(/\r\n?|\n/)),
);

/** The text of the lines that a finding is about. It tells apart those of one kind. */
function textOf({ origins, code }: TargetFinding, source: BundleSource): string {
  const lines = [origins.at(-1)?.site, code].map((at) => at?.file && linesIn(source)(at.file)[(at.line ?? 1) - 1]);
  return lines.map((line) => line?.trim()).join('\n');
}

const filesOf = ({ origins, code }: TargetFinding, { root }: BundleSource): string =>
  [origins.at(-1)?.site, code].map((at) => at?.file && pathFrom(root, at.file)).join('\n');

/** Those of `now` that no earlier one of their kind accounts for. The closest likeness is tried first. */
function unmatched(now: BundleFindings, before: BundleFindings): readonly TargetFinding[] {
  let [left, old] = [now.findings, before.findings];
  const pairBy = (keyOf: (finding: TargetFinding, source: BundleSource) => string): void => {
    const groups = groupBy(old, (finding) => keyOf(finding, before.source));
    left = left.filter((finding) => !groups.get(keyOf(finding, now.source))?.pop());
    old = [...groups.values()].flat();
  };
  pairBy((finding, source) => wordsOf(finding) + textOf(finding, source));
  pairBy(wordsOf);
  // A path in another folder is the same mistake only if the file that names it, or its code, has moved.
  const places = new Set(left.map((finding) => filesOf(finding, now.source)));
  return left.slice(old.filter((finding) => !places.has(filesOf(finding, before.source))).length);
}

/** The findings of `now` that are not in `before`. Each earlier one accounts for one alone, so a second of its kind is new. */
export function newAmong(now: BundleFindings, before: BundleFindings): TargetFinding[] {
  const earlier = groupBy(before.findings, kindOf);
  const added = [...groupBy(now.findings, kindOf)].flatMap(([kind, findings]) => {
    const old = earlier.get(kind);
    return old ? unmatched({ ...now, findings }, { ...before, findings: old }) : findings;
  });
  const isNew = new Set(added);
  return now.findings.filter((finding) => isNew.has(finding));
}

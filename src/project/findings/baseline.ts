// What a project was found to have at a git revision.
import { disk, realPlace, startOf } from '../../base/files';
import type { BundleSource, ResolveOptions } from '../../model/bundle';
import type { EarlyRule } from '../../model/findings';
import { normalizeText } from '../../model/write/generated-files';
import type { TargetFinding } from '../../rules/engine/collate';
import type { AppHost } from '../apps/wait-for-app';
import { checkProject, type ProjectCheck } from '../check';
import { type BundlePair, projectOf } from '../compare/pairs';
import { pairsWithRevision } from '../git/revision-pairs';
import { configured } from '../load-project';
import { LoadedBundle } from '../loaded-bundle';
import type { LoadedProject } from '../project';
import { type BundleFindings, newAmong } from './novelty';

/** What says that a file was not checked. That is never old, since anything may have changed in it. */
const UNREAD: readonly string[] = ['yaml-syntax', 'input-too-large'] satisfies EarlyRule[];

/**
 * The earlier self of a bundle, under today's configuration and with today's rules. The checks of an app's own rules need
 * the app as it was, which cannot be run, so they find nothing.
 */
function asCheckedToday(
  { before, after, whyNotCompared }: BundlePair,
  project: LoadedProject,
): LoadedBundle | undefined {
  if (!before || !after) return before;
  if (whyNotCompared) return undefined;
  const process = { load: async () => [], check: async () => [], explain: async () => [] };
  return configured(new LoadedBundle(before.source, after.app && { ...after.app, process }), project.chainOf(after));
}

/** Both sides are checked under today's configuration, so what stands in one that has been edited may not have been there. */
function withoutEditedConfigs({ source, findings }: BundleFindings, configs: readonly string[]): BundleFindings {
  const hasChanged = (file: string): boolean =>
    normalizeText(startOf(disk, file)) !== normalizeText(startOf(source.files, realPlace(file)));
  const edited = configs.filter(hasChanged);
  return { source, findings: findings.filter(({ origins }) => !edited.includes(origins.at(-1)?.site.file ?? '')) };
}

/** Checks a project as it was at a revision. The result gives those of a bundle's findings today that are new. */
export async function baselineAt(
  revision: string,
  project: LoadedProject,
  options: ResolveOptions,
  host: AppHost,
  check: ProjectCheck,
): Promise<(now: BundleFindings) => readonly TargetFinding[]> {
  const pairs = pairsWithRevision(project, revision, host.warn).map((pair) => ({
    ...pair,
    before: asCheckedToday(pair, project),
  }));
  for (const { name, isChosen, after, whyNotCompared } of pairs)
    if (isChosen && after && whyNotCompared)
      host.warn(`each finding in ${name} counts as new, since ${whyNotCompared}`);
  const found = new Map<BundleSource | undefined, BundleFindings>();
  const review: ProjectCheck['review'] = (findings, source) => {
    found.set(source, { source, findings: findings.filter(({ rule }) => !UNREAD.includes(rule)) });
    return [];
  };
  const earlier = projectOf(pairs, 'before', { ...project.facts, failures: [], stale: [] });
  await checkProject(earlier.withOptions(options), host, { ...check, review });
  const bySource = new Map(pairs.map((pair) => [pair.after?.source, pair]));
  return (now) => {
    const { before, after } = bySource.get(now.source) ?? {};
    const old = found.get(before?.source);
    if (!old || !after) return now.findings;
    const configs = project.chainOf(after).map(({ file }) => file);
    return newAmong(now, withoutEditedConfigs(old, configs));
  };
}

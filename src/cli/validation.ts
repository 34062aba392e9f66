// One check of the bundles that the arguments of `validate` name.
import type { ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import type { EditedTexts } from '../model/write/edits';
import { checkProject, type ProjectCheck } from '../project/check';
import type { BundleFindings } from '../project/findings/novelty';
import type { Inspection } from '../project/findings/proposals';
import { loadProject } from '../project/load-project';
import type { LoadedProject } from '../project/project';
import { PACK_RULES, type RuleFacts } from '../rules/engine/added-rules';
import type { TargetFinding } from '../rules/engine/collate';
import type { Arguments, Io } from './command';
import { appHostOf, givenSchema, resolveOptions, warnOfPython } from './sources';

/** The check of a project. The hand-written bundle that an app is to replace is a project of its own. */
export interface Checked {
  readonly project: LoadedProject;
  readonly options: ResolveOptions;
  readonly check: ProjectCheck;
  readonly diagnostics: readonly Diagnostic[];
  readonly added: readonly RuleFacts[];
  /** All findings before they were joined, and those of them that `diagnostics` come from. */
  readonly found: readonly BundleFindings[];
  readonly reported: readonly TargetFinding[];
}

async function checked(
  project: LoadedProject,
  options: ResolveOptions,
  check: ProjectCheck,
  args: Arguments,
  io: Io,
): Promise<Checked> {
  const host = appHostOf(io);
  const revision = args.one('git');
  const baseline = (): typeof import('../project/findings/baseline') => require('../project/findings/baseline');
  const newAmong =
    revision === undefined ? undefined : await baseline().baselineAt(revision, project, options, host, check);
  const found: BundleFindings[] = [];
  const reported: (readonly TargetFinding[])[] = [];
  const review: ProjectCheck['review'] = (findings, source) => {
    const kept = newAmong?.({ source, findings }) ?? findings;
    found.push({ source, findings });
    reported.push(kept);
    return kept;
  };
  const result = await checkProject(project, host, { ...check, review });
  return { ...result, project, options, check, found, reported: reported.flat() };
}

/** Loads the project that the arguments name. */
export function loadForCheck(args: Arguments, io: Io, edited?: EditedTexts): Promise<LoadedProject> {
  const request = { paths: args.positionals, areChanged: args.has('changed') };
  return loadProject(request, appHostOf(io), { overrideFiles: true, schema: givenSchema(args), edited });
}

/** Checks one target of a project that has chosen bundles, or all. */
export async function checkLoaded(
  project: LoadedProject,
  target: string | undefined,
  args: Arguments,
  io: Io,
): Promise<Checked[]> {
  const { chosen, facts } = project;
  const withLinks = args.has('changed');
  // The target or a variable may be declared in a file that cannot be read, and that is the finding to show.
  const isWhole = !facts.failures.length && !chosen.some(({ bundle }) => bundle.source.incomplete);
  if (target !== undefined && isWhole && !withLinks) project.targetNamed(target);
  const options = resolveOptions(args, io, project.bundles, project.hasGaps);
  warnOfPython(chosen, io);
  const check = { target, rules: args.has('rules') ? PACK_RULES : [], withLinks, eachPlace: args.has('git') };
  const results: Checked[] = [];
  for (const one of [project, ...project.replaced])
    results.push(await checked(one.withOptions(options), options, check, args, io));
  return results;
}

/** What the check would say with some edited texts. It looks at every target, since an edit may reach each, and warns of nothing. */
export async function inspect(args: Arguments, io: Io, edited: EditedTexts): Promise<Inspection> {
  const quiet = { ...io, err: { ...io.err, write: () => {} } };
  const project = await loadForCheck(args, quiet, edited);
  const results = project.chosen.length ? await checkLoaded(project, undefined, args, quiet) : [];
  const isAsked = ({ target }: TargetFinding): boolean => target === (args.one('target') ?? target);
  return {
    bundles: results.flatMap((one) => one.project.bundles),
    found: results.flatMap(({ found }) => found),
    reported: new Set(results.flatMap(({ reported }) => reported).filter(isAsked)),
  };
}

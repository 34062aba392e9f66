import { Allowances } from '../../analysis/diff/allowances';
import { isOpenDanger } from '../../analysis/diff/effect';
import { UsageError } from '../../base/errors';
import { displayPath } from '../../base/files';
import type { ResolveOptions } from '../../model/bundle';
import { fails } from '../../model/diagnostics';
import { checkProject } from '../../project/check';
import { compareProject } from '../../project/compare/compare';
import {
  type BundlePair,
  bundlesOf,
  notCompared,
  pairsBetween,
  pairsWith,
  pairsWithDisk,
  projectOf,
} from '../../project/compare/pairs';
import { type DiffSources, rebindingsOf } from '../../project/compare/rebindings';
import { pairsWithRevision } from '../../project/git/revision-pairs';
import { loadProject } from '../../project/load-project';
import type { LoadedProject } from '../../project/project';
import { shownChanges } from '../../project/shown/changes';
import type { Withholding } from '../../project/shown/withheld';
import { changesAsMarkdown, changesAsText, type DiffReport, describeUnmatched } from '../../report/changes';
import { scriptOf } from '../../report/rebind-commands';
import type { Arguments, Command, Io } from '../command';
import { discreetReport, secretsOf } from '../discretion';
import {
  appHostOf,
  givenSchema,
  reportLosses,
  resolveOptions,
  TARGET_FLAGS,
  warn,
  warnOfPython,
  withChosenBundle,
} from '../sources';

/** Each bundle of a project beside its earlier self. */
async function pairsOf(project: LoadedProject, args: Arguments, io: Io): Promise<BundlePair[]> {
  const [host, revision] = [appHostOf(io), args.one('git')];
  if (args.positionals.length === 2) {
    const request = { paths: args.positionals.slice(0, 1), isAlone: true };
    const earlier = await loadProject(request, host, { schema: givenSchema(args) });
    earlier.requireLoaded();
    return pairsBetween(earlier.alone, project, args.one('bundle'));
  }
  const pairs = revision === undefined ? pairsWithDisk(project) : pairsWithRevision(project, revision, host.warn);
  const name = args.one('bundle');
  return pairs.map((pair) =>
    name === undefined || pair.name === name || (pair.after ?? pair.before)?.name === name
      ? pair
      : { ...pair, isChosen: false },
  );
}

/**
 * The pairs as a gate needs them. It cannot pass while a bundle that may depend on the chosen ones is out of sight, or
 * while an app has no file to be compared with. Without the gate, the first is a warning and the second is new.
 */
function forGate(pairs: readonly BundlePair[], { facts }: LoadedProject, isWithDisk: boolean): BundlePair[] {
  const unseen = 'it cannot be loaded, and `lakeflow-cdk validate` says why';
  const isUnwritten = ({ before, after, isChosen }: BundlePair): boolean =>
    isWithDisk && isChosen && !before && !pairs.some((one) => one.before && one.after?.file === after?.file);
  return [
    ...pairs.map((pair) => {
      if (isUnwritten(pair)) return notCompared(pair, 'it has no file on disk; commit what synth writes');
      return !pair.isChosen && pair.after?.source.incomplete ? notCompared(pair, unseen) : pair;
    }),
    ...facts.unloaded.map((file) => ({ name: displayPath(file), isChosen: false, whyNotCompared: unseen })),
  ];
}

/** Where the earlier side is, and how synth is told of each side. */
function sourcesOf(args: Arguments, { chosen }: LoadedProject): DiffSources {
  const { positionals } = args;
  const schema = args.all('schema').map((file) => `--schema=${file}`);
  const synthOf = (paths: readonly string[]): string[] => [
    ...paths.map((path) => path.replace(/^-/, './-')),
    ...schema,
  ];
  return {
    revision: args.one('git'),
    earlier: positionals.length === 2 ? synthOf(positionals.slice(0, 1)) : undefined,
    later: synthOf(positionals.slice(-1)),
    chosen: new Set(chosen.map(({ bundle }) => bundle.source.rootFile)),
  };
}

const hidesValues = (args: Arguments): boolean => args.one('format') === 'markdown';

/** What the changes are told without. Text and JSON may end up in a log, so those lack the secrets that are passed. */
function withheldFor(pairs: BundlePair[], options: ResolveOptions, args: Arguments, io: Io): Withholding | undefined {
  if (hidesValues(args)) return { ...options, secrets: secretsOf(bundlesOf(pairs), io) };
  const passed = Object.entries(options.variables ?? {});
  if (!passed.length) return undefined;
  const { secret } = secretsOf(bundlesOf(pairs), io).uses.variables;
  const those = (isSecret: boolean) => Object.fromEntries(passed.filter(([name]) => secret.has(name) === isSecret));
  return Object.keys(those(true)).length ? { ...options, variables: those(true), kept: those(false) } : undefined;
}

function print(report: DiffReport, format: string | undefined, io: Io): void {
  for (const text of report.unmatchedAllowances) warn(io, describeUnmatched(text));
  if (format === 'json') io.out.write(`${JSON.stringify(report, null, 2)}\n`);
  else io.out.write(format === 'markdown' ? changesAsMarkdown(report) : changesAsText(report, io.out.colour));
}

export const diffCommand: Command = {
  summary: 'Say what changes in each target, dangers first',
  positionals: ['before', 'after'],
  details: 'With one source or none, each app is compared with its databricks.yml on disk, or at a git revision.',
  flags: {
    git: { value: 'REVISION', help: 'Compare with the databricks.yml of this revision' },
    format: { choices: ['text', 'markdown', 'json'], help: 'How changes are printed (default text)' },
    all: { help: 'Give each different change a line, however many there are' },
    'fail-on-danger': { help: 'Exit with 1 if a change is dangerous' },
    allow: {
      value: 'KIND[:KEY]',
      repeats: true,
      help: 'Accept the dangers of this kind, or only that of one key; may be repeated',
    },
    ...TARGET_FLAGS,
    target: { ...TARGET_FLAGS.target, help: 'Compare only this target' },
  },
  hidesValues,
  async run(args, io) {
    const allowances = new Allowances(args.all('allow'));
    const [isGate, hasTwo] = [args.has('fail-on-danger'), args.positionals.length === 2];
    if (hasTwo && args.has('git')) throw new UsageError('--git is the earlier side, so give one source with it');
    const host = appHostOf(io);
    const asked = await loadProject({ paths: args.positionals.slice(-1) }, host, { schema: givenSchema(args) });
    const project = withChosenBundle(asked, args, io);
    for (const { bundle } of project.chosen)
      if (hidesValues(args)) io.err.write(discreetReport(bundle.requireWhole(), io));
      else reportLosses(bundle, io);
    warnOfPython(project.chosen, io);
    const found = await pairsOf(project, args, io);
    const loaded = isGate
      ? forGate(found, project, !hasTwo && !args.has('git'))
      : found.map((pair) => (pair.isChosen ? pair : { ...pair, whyNotCompared: undefined }));
    const options = resolveOptions(args, io, bundlesOf(loaded));
    const pairs = pairsWith(loaded, options);
    const target = args.one('target');
    const chosen = bundlesOf(pairs.filter(({ isChosen }) => isChosen));
    if (target !== undefined && !chosen.some((bundle) => bundle.hasTarget(target))) project.targetNamed(target);
    const scope = { only: target, all: args.has('all'), allowances };
    const { changes, successions } = compareProject(pairs, project.facts, scope);
    const { diagnostics } = await checkProject(projectOf(pairs, 'after', project.facts), host);
    if (fails(diagnostics, false)) warn(io, 'the new side has errors; `lakeflow-cdk validate` shows them');
    const rebindings = rebindingsOf(successions, pairs, sourcesOf(args, asked)).map(scriptOf);
    const withheld = changes.length ? withheldFor(pairs, options, args, io) : undefined;
    // The comparison that gives the words asks the allowances too, and must not count as a match.
    const unmatchedAllowances = allowances.unmatched;
    const shown = withheld ? shownChanges(changes, pairs, project.facts, scope, withheld) : changes;
    print({ changes: shown, rebindings, unmatchedAllowances }, args.one('format'), io);
    return changes.some((change) => isOpenDanger(change) && (isGate || change.kind === 'not-compared')) ? 1 : 0;
  },
};

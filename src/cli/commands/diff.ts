import { UsageError } from '../../base/errors';
import { fails } from '../../model/diagnostics';
import { targetNamed } from '../../model/resolve/resolve';
import { changesBetween } from '../../project/compare';
import { bundleAtRevision } from '../../project/earlier';
import { chooseBundle, loadBundles, loadIfThere } from '../../project/load';
import type { LoadedBundle } from '../../project/loaded-bundle';
import { changesAsMarkdown, changesAsText } from '../../report/changes';
import type { Arguments, Command, Io } from '../command';
import { givenSchema, hostOf, reportLosses, resolveOptions, TARGET_FLAGS } from '../sources';

/** A bundle's earlier self. `given` holds the bundles of the first of two sources. */
function earlierOf(
  bundle: LoadedBundle,
  given: readonly LoadedBundle[] | undefined,
  args: Arguments,
  io: Io,
): LoadedBundle | undefined {
  const revision = args.one('git');
  if (given)
    return given.length === 1 ? given[0] : chooseBundle(given, (bundle.app && bundle.name) ?? args.one('bundle'));
  if (revision !== undefined) return bundleAtRevision(bundle, revision, hostOf(io).warn);
  if (!bundle.app)
    throw new UsageError('there is nothing to compare this YAML with; give two sources, or --git REVISION');
  return loadIfThere(bundle.source.rootFile, { schema: bundle.source.schema });
}

/** Each bundle that the arguments choose, after its earlier self. */
async function loadPairs(args: Arguments, io: Io): Promise<(readonly [LoadedBundle | undefined, LoadedBundle])[]> {
  const hasTwo = args.positionals.length === 2;
  if (hasTwo && args.has('git')) throw new UsageError('--git is the earlier side, so give one source with it');
  const schema = givenSchema(args);
  const all = await loadBundles(args.positionals.at(-1), hostOf(io), { schema });
  const given = hasTwo ? await loadBundles(args.positionals[0], hostOf(io), { schema }) : undefined;
  const chosen = args.has('bundle') ? [chooseBundle(all, args.one('bundle'))] : all;
  const pairs = chosen.map((bundle) => [earlierOf(bundle, given, args, io), bundle] as const);
  const options = resolveOptions(
    args,
    io,
    pairs.flat().filter((bundle) => bundle !== undefined),
  );
  return pairs.map(([before, after]) => [before?.withOptions(options), after.withOptions(options)]);
}

export const diffCommand: Command = {
  summary: 'Say what changes in each target, dangers first',
  positionals: ['before', 'after'],
  details: 'With one source or none, the app is compared with its databricks.yml on disk, or at a git revision.',
  flags: {
    git: { value: 'REVISION', help: 'Compare with the databricks.yml of this revision' },
    format: { choices: ['text', 'markdown', 'json'], help: 'How changes are printed (default text)' },
    all: { help: 'Give each different change a line, however many there are' },
    'fail-on-danger': { help: 'Exit with 1 if a change is dangerous' },
    ...TARGET_FLAGS,
    target: { ...TARGET_FLAGS.target, help: 'Compare only this target' },
  },
  async run(args, io) {
    const pairs = await loadPairs(args, io);
    const bundles = pairs.flat().filter((bundle) => bundle !== undefined);
    for (const bundle of bundles) reportLosses(bundle, io);
    const target = args.one('target');
    if (target !== undefined && !bundles.some((bundle) => bundle.hasTarget(target)))
      targetNamed(pairs[0][1].source, target);
    const changes = pairs
      .flatMap(([before, after]) =>
        changesBetween(before, after, { only: target, all: args.has('all') }).map((change) =>
          pairs.length > 1 ? { ...change, targets: change.targets.map((name) => `${after.name}/${name}`) } : change,
        ),
      )
      .sort((a, b) => Number(b.danger) - Number(a.danger));
    if (pairs.some(([, after]) => fails(after.validate(), false))) {
      io.err.write('warning: the new side has errors; `lakeflow-cdk validate` shows them\n');
    }
    const format = args.one('format');
    if (format === 'json') io.out.write(`${JSON.stringify({ changes }, null, 2)}\n`);
    else io.out.write(format === 'markdown' ? changesAsMarkdown(changes) : changesAsText(changes, io.out.colour));
    return args.has('fail-on-danger') && changes.some(({ danger }) => danger) ? 1 : 0;
  },
};

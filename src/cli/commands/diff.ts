import { UsageError } from '../../base/errors';
import type { BundleSource } from '../../model/bundle';
import { targetNamed } from '../../model/resolve/resolve';
import { atRevision } from '../../project/git';
import { bundleOnDisk, changesAsMarkdown, changesAsText, changesBetween } from '../../report/changes';
import { fails } from '../../report/diagnostics';
import { validate } from '../../rules/engine';
import type { Arguments, Command, Io } from '../command';
import { chooseBundle, type Loaded, loadSources, requireWhole, resolveOptions, TARGET_FLAGS } from '../sources';

async function earlierOf({ source, bundle }: Loaded, args: Arguments, io: Io): Promise<BundleSource | undefined> {
  const revision = args.one('git');
  const whole = (earlier: BundleSource | undefined): BundleSource | undefined => earlier && requireWhole(earlier, io);
  if (args.positionals.length === 2) {
    if (revision !== undefined) throw new UsageError('--git is the earlier side, so give one source with it');
    const all = await loadSources(args.positionals[0], {});
    return whole((all.length === 1 ? all[0] : chooseBundle(all, bundle?.name ?? args.one('bundle'))).source);
  }
  if (revision !== undefined) return atRevision(source.rootFile, revision, (copy) => whole(bundleOnDisk(copy)));
  if (!bundle) throw new UsageError('there is nothing to compare this YAML with; give two sources, or --git REVISION');
  return whole(bundleOnDisk(source.rootFile));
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
    const all = await loadSources(args.positionals.at(-1), {});
    const pairs: [BundleSource | undefined, BundleSource][] = [];
    for (const loaded of args.has('bundle') ? [chooseBundle(all, args.one('bundle'))] : all) {
      pairs.push([await earlierOf(loaded, args, io), requireWhole(loaded.source, io)]);
    }
    const sources = pairs.flat().filter((source) => source !== undefined);
    const target = args.one('target');
    if (target !== undefined && !sources.some(({ targets }) => targets.some(({ name }) => name === target)))
      targetNamed(pairs[0][1], target);
    const options = resolveOptions(args, io, sources);
    const changes = pairs
      .flatMap(([before, after], index) =>
        changesBetween(before, after, options, { only: target, all: args.has('all') }).map((change) =>
          pairs.length > 1
            ? { ...change, targets: change.targets.map((name) => `${all[index].bundle?.name}/${name}`) }
            : change,
        ),
      )
      .sort((a, b) => Number(b.danger) - Number(a.danger));
    if (pairs.some(([, after]) => fails(validate(after, options), false))) {
      io.err.write('warning: the new side has errors; `lakeflow-cdk validate` shows them\n');
    }
    const format = args.one('format');
    if (format === 'json') io.out.write(`${JSON.stringify({ changes }, null, 2)}\n`);
    else io.out.write(format === 'markdown' ? changesAsMarkdown(changes) : changesAsText(changes, io.out.colour));
    return args.has('fail-on-danger') && changes.some(({ danger }) => danger) ? 1 : 0;
  },
};

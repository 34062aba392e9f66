import { UsageError } from '../../base/errors';
import { fails } from '../../model/diagnostics';
import { checkProject } from '../../project/check';
import { changesInProject } from '../../project/compare';
import { loadProject } from '../../project/load-project';
import { type Pair, pairsBetween, pairsWithDisk, pairsWithRevision, projectOf } from '../../project/pairs';
import type { Project } from '../../project/project';
import { changesAsMarkdown, changesAsText } from '../../report/changes';
import type { Arguments, Command, Io } from '../command';
import { givenSchema, hostOf, reportLosses, resolveOptions, TARGET_FLAGS, withChosenBundle } from '../sources';

/** The project as it is, and each of its bundles beside its earlier self. */
async function loadPairs(args: Arguments, io: Io): Promise<{ project: Project; pairs: Pair[] }> {
  const [host, revision, hasTwo] = [hostOf(io), args.one('git'), args.positionals.length === 2];
  if (hasTwo && revision !== undefined) throw new UsageError('--git is the earlier side, so give one source with it');
  const options = { schema: givenSchema(args) };
  const project = withChosenBundle(await loadProject({ paths: args.positionals.slice(-1) }, host, options), args, io);
  if (!hasTwo) {
    const pairs =
      revision === undefined ? pairsWithDisk(project, host.warn) : pairsWithRevision(project, revision, host.warn);
    return {
      project,
      pairs: pairs.map((pair) => (pair.after || !args.has('bundle') ? pair : { ...pair, isChosen: false })),
    };
  }
  const earlier = await loadProject({ paths: args.positionals.slice(0, 1), isAlone: true }, host, options);
  earlier.requireLoaded();
  return { project, pairs: pairsBetween(earlier, project, args.one('bundle')) };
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
    ...TARGET_FLAGS,
    target: { ...TARGET_FLAGS.target, help: 'Compare only this target' },
  },
  async run(args, io) {
    const { project, pairs: loaded } = await loadPairs(args, io);
    const sidesOf = ({ before, after }: Pair) => [...new Set([before, after])].filter((bundle) => bundle !== undefined);
    const options = resolveOptions(args, io, loaded.flatMap(sidesOf));
    const pairs = loaded.map((pair) => ({
      ...pair,
      before: pair.before?.withOptions(options),
      after: pair.after?.withOptions(options),
    }));
    const bundles = pairs.filter(({ isChosen, after }) => isChosen && after).flatMap(sidesOf);
    for (const bundle of bundles) reportLosses(bundle, io);
    const target = args.one('target');
    if (
      target !== undefined &&
      !pairs.some((pair) => pair.isChosen && sidesOf(pair).some((bundle) => bundle.hasTarget(target)))
    )
      project.targetNamed(target);
    const changes = changesInProject(pairs, project.facts, { only: target, all: args.has('all') });
    if (fails((await checkProject(projectOf(pairs, 'after', project.facts), hostOf(io))).diagnostics, false)) {
      io.err.write('warning: the new side has errors; `lakeflow-cdk validate` shows them\n');
    }
    const format = args.one('format');
    if (format === 'json') io.out.write(`${JSON.stringify({ changes }, null, 2)}\n`);
    else io.out.write(format === 'markdown' ? changesAsMarkdown(changes) : changesAsText(changes, io.out.colour));
    return args.has('fail-on-danger') && changes.some(({ danger }) => danger) ? 1 : 0;
  },
};

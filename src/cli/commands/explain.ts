import { resolve } from 'node:path';
import { findPath, splitPath, stepsByTaskKey } from '../../analysis/explain/find-path';
import { UsageError } from '../../base/errors';
import { disk } from '../../base/files';
import { formatPath, getIn, toJsonText } from '../../base/json';
import { quoted } from '../../base/wording';
import { without } from '../../model/origins';
import { targetNamed } from '../../model/resolve/resolve';
import type { LoadedBundle } from '../../project/loaded-bundle';
import type { LoadedProject } from '../../project/project';
import { explanationText } from '../../report/explanation';
import type { Command } from '../command';
import { chooseOne, loadChosen, TARGET_FLAGS } from '../sources';

/** A path in YAML may lead through a target, which is then the one that is meant. */
function withoutTarget(steps: string[], given: string | undefined): [steps: string[], target: string | undefined] {
  const [section, name, ...rest] = steps;
  if (section !== 'targets' || !rest.length) return [steps, given];
  if ((given ?? name) !== name)
    throw new UsageError(`the path is in the target ${quoted(name)}, but --target names ${quoted(given)}`);
  return [['mode', 'cluster_id', 'git'].includes(rest[0]) ? ['bundle', ...rest] : rest, name];
}

/** The only bundle, or the only one that has the resource. */
function bundleWith(project: LoadedProject, steps: readonly string[], target: string | undefined): LoadedBundle {
  const all = project.chosen.map(({ bundle }) => bundle);
  const has = (bundle: LoadedBundle): boolean => bundle.models(target).some((model) => getIn(model, steps.slice(0, 3)));
  const found = all.length > 1 ? all.filter(has) : all;
  if (found.length !== 1) throw chooseOne(project);
  return found[0];
}

export const explainCommand: Command = {
  summary: 'Say why a value is what it is, and which layers lost',
  positionals: ['path', 'source'],
  details:
    'The path is that of a value, as in resources.jobs.orders.tasks.copy.max_retries, or of a job, a task or any other block.',
  flags: { ...TARGET_FLAGS, format: { choices: ['text', 'json'], help: 'How the answer is printed (default text)' } },
  async run(args, io) {
    const [text, ...paths] = args.positionals;
    if (!text) throw new UsageError('give a path, as in resources.jobs.orders; see lakeflow-cdk explain --help');
    if (paths[0]?.startsWith('resources.') && disk.kindOf(resolve(text)))
      throw new UsageError(`the value's path comes first, and then the source, ${quoted(text)}`);
    const typed = splitPath(text);
    const [inTarget, wanted] = withoutTarget(typed, args.one('target'));
    const bundle = bundleWith(await loadChosen(args, io, { paths, dropUnknown: true }), inTarget, wanted);
    const [steps] = withoutTarget(stepsByTaskKey(bundle.source.document, typed), wanted);
    const target = targetNamed(bundle.source, wanted);
    const model = without(bundle.model(target), ['target']);
    const place = findPath(model, bundle.source.schema.root, steps, target);
    const [path, fields] = [formatPath(place), await bundle.explain(target, place)];
    const answer = fields[0].path === path ? fields[0] : { path, fields };
    io.out.write(
      args.one('format') === 'json' ? `${toJsonText({ target, ...answer })}\n` : explanationText(path, target, fields),
    );
    return 0;
  },
};

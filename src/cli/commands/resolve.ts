import { type JsonMap, toJsonText } from '../../base/json';
import { toYaml } from '../../model/write/write-yaml';
import type { Command } from '../command';
import { chooseOne, loadChosen, TARGET_FLAGS } from '../sources';

export const resolveCommand: Command = {
  summary: 'Print what one target would deploy',
  positionals: ['source'],
  details: 'The target is merged, variables are replaced, and mode, presets and defaults are applied.',
  flags: { ...TARGET_FLAGS, format: { choices: ['yaml', 'json'], help: 'How the model is printed (default yaml)' } },
  async run(args, io) {
    const project = await loadChosen(args, io, { dropUnknown: true });
    if (project.chosen.length > 1) throw chooseOne(project);
    const bundle = project.bundles[0].model(args.one('target'));
    // The model always has `jobs`, for the sake of rules; the CLI leaves an empty section out.
    const { jobs, ...others } = bundle.resources;
    const printed = { ...bundle, resources: Object.keys(jobs).length ? bundle.resources : others };
    io.out.write(args.one('format') === 'json' ? `${toJsonText(printed)}\n` : toYaml(printed as unknown as JsonMap));
    return 0;
  },
};

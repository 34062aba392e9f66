import { relative, resolve, sep } from 'node:path';
import { targetNamed } from '../../model/resolve/resolve';
import { fails, githubReport, sarifReport, textReport } from '../../report/diagnostics';
import { validate } from '../../rules/engine';
import { reliabilityRules } from '../../rules/reliability';
import type { Command } from '../command';
import { loadSources, RESOLVE_FLAGS, resolveOptions } from '../sources';

export const validateCommand: Command = {
  summary: 'Check every target of an app or of existing YAML, offline',
  positionals: ['source'],
  details: 'A correct bundle prints nothing.',
  flags: {
    target: { value: 'NAME', short: 't', help: 'Check only this target' },
    strict: { help: 'Treat warnings as errors' },
    format: { choices: ['text', 'json', 'github', 'sarif'], help: 'How findings are printed (default text)' },
    rules: { choices: ['reliability'], help: 'Also run an opt-in pack of rules' },
    ...RESOLVE_FLAGS,
  },
  async run(args, io) {
    const all = await loadSources(args.positionals[0]);
    const target = args.one('target');
    const having = all.filter(
      ({ source }) => source.incomplete || source.targets.some(({ name }) => name === (target ?? name)),
    );
    if (!having.length) targetNamed(all[0].source, target);
    const options = resolveOptions(
      args,
      io,
      all.map(({ source }) => source),
    );
    const rulesOf = ({ bundle }: (typeof all)[number]) => [
      ...(args.has('rules') ? reliabilityRules : []),
      ...(bundle?._rules ?? []),
    ];
    const diagnostics = having.flatMap((loaded) => {
      // The target may be declared in a file that cannot be read, and that is the finding to show.
      const declared = loaded.source.targets.some(({ name }) => name === target);
      return validate(loaded.source, { ...options, target: declared ? target : undefined, rules: rulesOf(loaded) });
    });

    // GitHub wants paths from the repository's root, whichever folder the step runs in.
    const fromRepository = (file: string): string =>
      relative(io.env.GITHUB_WORKSPACE ?? '.', resolve(file))
        .split(sep)
        .join('/');
    const reports: Record<string, () => string> = {
      text: () => textReport(diagnostics, io.out),
      json: () => `${JSON.stringify({ diagnostics }, null, 2)}\n`,
      github: () => githubReport(diagnostics, fromRepository),
      sarif: () => sarifReport(diagnostics, having.flatMap(rulesOf), fromRepository),
    };
    io.out.write(reports[args.one('format') ?? 'text']());
    return fails(diagnostics, args.has('strict')) ? 1 : 0;
  },
};

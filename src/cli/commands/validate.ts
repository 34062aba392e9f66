import { pathFrom } from '../../base/files';
import { fails } from '../../model/diagnostics';
import { targetNamed } from '../../model/resolve/resolve';
import { checkToTheEnd, loadBundles } from '../../project/load';
import { githubReport, sarifReport } from '../../report/ci';
import { textReport } from '../../report/diagnostics';
import { reliabilityRules } from '../../rules/reliability';
import type { Command } from '../command';
import { givenSchema, hostOf, RESOLVE_FLAGS, resolveOptions, SCHEMA_FLAG } from '../sources';
import { VERSION } from '../version';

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
    ...SCHEMA_FLAG,
  },
  async run(args, io) {
    const all = await loadBundles(args.positionals[0], hostOf(io), { overrideFiles: true, schema: givenSchema(args) });
    const target = args.one('target');
    // The target may be declared in a file that cannot be read, and that is the finding to show.
    const having = all.filter((bundle) => target === undefined || bundle.hasTarget(target) || bundle.source.incomplete);
    if (!having.length) targetNamed(all[0].source, target);
    const options = resolveOptions(args, io, all);
    const rules = args.has('rules') ? reliabilityRules : [];
    const diagnostics = await checkToTheEnd(having, hostOf(io), (bundle) =>
      bundle.withOptions(options).validate({ rules, target: bundle.hasTarget(target) ? target : undefined }),
    );

    // GitHub wants paths from the repository's root, whichever folder the step runs in.
    const fromRepository = (file: string): string => pathFrom(io.env.GITHUB_WORKSPACE ?? '.', file);
    const extraRules = having.flatMap(({ app }) => app?.rules ?? []);
    const sourceFile = all[0].app?.file ?? all[0].source.rootFile;
    const reports: Record<string, () => string> = {
      text: () => textReport(diagnostics, io.out.colour),
      json: () => `${JSON.stringify({ diagnostics }, null, 2)}\n`,
      github: () => githubReport(diagnostics, fromRepository),
      sarif: () => sarifReport(diagnostics, { extraRules, fromRepository, sourceFile, version: VERSION }),
    };
    io.out.write(reports[args.one('format') ?? 'text']());
    return fails(diagnostics, args.has('strict')) ? 1 : 0;
  },
};

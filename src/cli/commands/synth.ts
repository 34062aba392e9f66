import { displayPath } from '../../base/files';
import { fails } from '../../model/diagnostics';
import { applyChanges } from '../../model/write/output';
import { changesContent, plannedChanges, requireUnforced } from '../../model/write/plan';
import { checkProject } from '../../project/check';
import { loadProject } from '../../project/load-project';
import { textReport } from '../../report/diagnostics';
import { describeStale } from '../../report/stale';
import type { Command } from '../command';
import { appHostOf, givenSchema, SCHEMA_FLAG, WATCH_FLAG } from '../sources';

export const synth: Command = {
  summary: 'Check an app and write its databricks.yml',
  positionals: ['app...'],
  details: 'In a project, every app is synthesized. Nothing is written if any has errors.',
  flags: {
    check: { help: 'Write nothing; exit with 1 and show what differs if the files on disk are stale' },
    force: { help: 'Replace files that this app did not generate, and remove generated files that nothing lists' },
    strict: { help: 'Treat warnings as errors' },
    ...WATCH_FLAG,
    ...SCHEMA_FLAG,
  },
  async run(args, io) {
    const host = appHostOf(io);
    const project = await loadProject({ paths: args.positionals, wantsApp: true }, host, { schema: givenSchema(args) });
    const bundles = project.chosen.map(({ bundle }) => bundle);
    const { diagnostics } = await checkProject(project, host, { needsApps: true });
    io.err.write(textReport(diagnostics, io.err.colour));
    if (fails(diagnostics, args.has('strict'))) return 1;
    const planned = plannedChanges(
      bundles.map((one) => ({ app: one.file, source: one.source, files: one.render(diagnostics) })),
    );
    const changes = args.has('check') ? planned.filter(changesContent) : planned;
    if (args.has('check') && changes.length) {
      // Comparing is loaded only here, to keep a small synth quick.
      const {
        changesOnDisk,
      }: typeof import('../../project/compare/compare') = require('../../project/compare/compare');
      const stale = new Set(changes.map(({ file }) => file));
      io.out.write(describeStale(changes, changesOnDisk(project.chosen, stale), io.out.colour));
      return 1;
    }
    if (!args.has('force')) requireUnforced(changes);
    applyChanges(changes);
    for (const { file, after } of changes)
      io.out.write(`${after === undefined ? 'removed' : 'wrote'} ${displayPath(file)}\n`);
    if (!changes.length) io.out.write('up to date\n');
    return 0;
  },
};

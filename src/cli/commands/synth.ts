import type { Change } from '../../analysis/diff/diff';
import { displayPath } from '../../base/files';
import { render } from '../../constructs/core/render';
import { fails } from '../../model/diagnostics';
import { applyChanges, checkOwnership, pendingChanges } from '../../model/write/output';
import { loadConstructs } from '../../project/load';
import { textReport } from '../../report/diagnostics';
import { describeStale } from '../../report/stale';
import type { Command } from '../command';
import { hostOf } from '../sources';

export const synth: Command = {
  summary: 'Check an app and write its databricks.yml',
  positionals: ['app'],
  details: 'Nothing is written if there are errors.',
  flags: {
    check: { help: 'Write nothing; exit with 1 and show what differs if the files on disk are stale' },
    force: { help: 'Replace files that lakeflow-cdk did not generate' },
    strict: { help: 'Treat warnings as errors' },
  },
  async run(args, io) {
    const bundles = await loadConstructs(args.positionals[0], hostOf(io));
    const rendered = bundles.map((bundle) => render(bundle));
    const diagnostics = rendered.flatMap((one) => one.diagnostics);
    io.err.write(textReport(diagnostics, io.err.colour));
    if (fails(diagnostics, args.has('strict'))) return 1;
    const changes = rendered.flatMap(({ source, files = {} }) => pendingChanges(source.root, files));
    if (args.has('check') && changes.length) {
      // Comparing is loaded only here, to keep a small synth quick.
      const { changesOnDisk }: typeof import('../../project/compare') = require('../../project/compare');
      const effectsOf = (file: string): Change[] =>
        rendered.flatMap(({ source }) => (source.rootFile === file ? changesOnDisk(source) : []));
      io.out.write(describeStale(changes, effectsOf, io.out.colour));
      return 1;
    }
    if (!args.has('force')) checkOwnership(changes);
    applyChanges(changes);
    for (const { file, after } of changes)
      io.out.write(`${after === undefined ? 'removed' : 'wrote'} ${displayPath(file)}\n`);
    if (!changes.length) io.out.write('up to date\n');
    return 0;
  },
};

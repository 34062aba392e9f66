import { basename, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, realPath, realPlace } from '../../base/files';
import { importBundle } from '../../import/import-bundle';
import { readJobExport } from '../../import/job/export';
import { importJob } from '../../import/job/import-job';
import { differs } from '../../import/proof';
import { type ImportOutcome, importSummary } from '../../import/summary';
import type { Diagnostic } from '../../model/diagnostics';
import { ROOT_NAMES } from '../../model/read/loader';
import { locateYaml } from '../../project/discovery/locate';
import { loadYaml } from '../../project/load';
import { textReport } from '../../report/diagnostics';
import type { Command, Io } from '../command';
import { createFiles, inScratchFolder } from '../new-files';
import { givenSchema, SCHEMA_FLAG } from '../sources';

const NEEDS_OUT = 'import needs --out DIR, the folder to write bundle.ts to; only a file with one job is printed';

/** Prints an import, and gives its exit status. Code to paste has standard output to itself. */
function print(outcome: ImportOutcome, { out, err }: Io): number {
  const stream = outcome.snippet ? err : out;
  if (outcome.snippet) out.write(outcome.snippet);
  stream.write(importSummary(outcome, (diagnostics) => textReport(diagnostics, stream.colour)));
  return outcome.left.length || differs(outcome) ? 1 : 0;
}

export const importCommand: Command = {
  summary: 'Turn an existing bundle, or one job, into code that deploys the same thing',
  positionals: ['source'],
  details: [
    "The source is a bundle, or a file with one job: the workspace's YAML or JSON, or that of `databricks jobs get`.",
    'No existing file is changed. The exit status is 1 if the code differs from its source.',
  ].join('\n'),
  flags: {
    out: { value: 'DIR', help: 'The folder to write to; without it, one job is printed as code to paste' },
    ...SCHEMA_FLAG,
  },
  async run(args, io) {
    const [out, [named]] = [args.one('out'), args.positionals];
    if (out === '' || (out === undefined && named === undefined)) throw new UsageError(NEEDS_OUT);
    // Node reports a file's place without links.
    const path = realPlace(locateYaml(named));
    const folder = out === undefined ? undefined : realPath(resolve(out));
    const schema = givenSchema(args);
    const isBundle = disk.kindOf(path) === 'folder' || ROOT_NAMES.includes(basename(path));
    const job = isBundle ? undefined : readJobExport(disk, path);
    const showFindings = (found: readonly Diagnostic[]): void => io.err.write(textReport(found, io.err.colour));
    const host = { createFiles, inScratchFolder, showFindings };
    if (job) return print(await importJob(job, folder, schema, host), io);
    const yaml = loadYaml(path, { schema });
    if (yaml.source.incomplete) {
      showFindings(yaml.validate());
      io.err.write('error: nothing was imported, because a file cannot be read\n');
      return 1;
    }
    if (folder === undefined) throw new UsageError(NEEDS_OUT);
    return print(await importBundle(yaml, folder, host), io);
  },
};

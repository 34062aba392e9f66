import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, realPath } from '../../base/files';
import { generateApp } from '../../import/generate';
import { readJobExport } from '../../import/job/export';
import { importJob } from '../../import/job/import-job';
import { nextSteps } from '../../import/next-steps';
import { silencesFor, writeAndProve } from '../../import/proof';
import { importSummary, statusOf, verdictLines } from '../../import/summary';
import { ROOT_NAMES } from '../../model/read/loader';
import { locateYaml } from '../../project/discovery/locate';
import { loadYaml } from '../../project/load';
import type { LoadedBundle } from '../../project/loaded-bundle';
import { textReport } from '../../report/diagnostics';
import type { Command, Io } from '../command';
import { importExtensionIn } from '../new-files';
import { givenSchema, SCHEMA_FLAG } from '../sources';

const NEEDS_OUT = 'import needs --out DIR, the folder to write bundle.ts to; only a file with one job is printed';

async function importBundle(yaml: LoadedBundle, folder: string | undefined, io: Io): Promise<number> {
  const { source } = yaml;
  if (folder === undefined && !source.incomplete) throw new UsageError(NEEDS_OUT);
  const diagnostics = yaml.validate();
  io.err.write(textReport(diagnostics, io.err.colour));
  if (folder === undefined || source.incomplete) {
    io.err.write('error: nothing was imported, because a file cannot be read\n');
    return 1;
  }
  const steps = nextSteps(source, folder);
  const app = generateApp(source, yaml.resolutions(), {
    folder,
    importExtension: importExtensionIn(folder),
    silences: await silencesFor(yaml, diagnostics),
  });
  const proof = await writeAndProve(yaml, app, folder);
  const wrote = Object.keys(app.files).map((path) => join(folder, path));
  const lines = [...proof.comparisons].flatMap(([target, comparison]) => verdictLines(target, comparison));
  const compared = ['What each target deploys, compared with the YAML:', lines] as const;
  io.out.write(importSummary({ app, wrote, diagnostics, proof, compared, steps }, io.out.colour));
  return statusOf(proof);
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
    const given = locateYaml(named);
    // Node reports a file's place without links.
    const path = join(realpathSync(dirname(given)), basename(given));
    const folder = out === undefined ? undefined : realPath(resolve(out));
    const schema = givenSchema(args);
    const isBundle = disk.kindOf(path) === 'folder' || ROOT_NAMES.includes(basename(path));
    const job = isBundle ? undefined : readJobExport(disk, path);
    return job ? importJob(job, folder, schema, io) : importBundle(loadYaml(path, { schema }), folder, io);
  },
};

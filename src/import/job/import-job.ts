import { dirname, join } from 'node:path';
import { isInside } from '../../base/files';
import { printable } from '../../base/wording';
import type { Diagnostic } from '../../model/diagnostics';
import { localPaths } from '../../model/files/paths';
import { LoadedBundle } from '../../project/loaded-bundle';
import { OUR_SCHEMA, type Schema } from '../../schema/types';
import { APP_FILE, generateApp } from '../generate';
import { type ImportHost, Prover } from '../proof';
import type { ImportOutcome } from '../summary';
import { commentLines } from '../typescript/code';
import { jobModule, jobSnippet, moduleNames } from './code';
import type { JobExport } from './export';
import { type Home, homeNotes, homeOf, includes } from './home';
import { adoptionSteps, appSteps, moduleSteps, newAppSteps } from './next-steps';
import { jobNotes, referenceTexts } from './notes';
import { jobSource } from './source';

/** The rules that miss a declaration, which the app may have. */
const UNDECLARED = ['undefined-variable', 'unknown-reference'];

type WrittenJob = Omit<ImportOutcome, 'compared'>;

async function asSnippet(prover: Prover, exported: JobExport, home: Home | undefined): Promise<WrittenJob> {
  const app = await prover.prove(jobSnippet);
  const todo = commentLines(`TODO: ${adoptionSteps(exported, home).map(printable).join('\n')}`);
  const paste = 'paste the code into the app, merge its imports with those there, and do what its last comment says';
  return { ...app, wrote: [], snippet: `${app.code}\n${todo}`, steps: [...appSteps(home), paste] };
}

async function asModule(prover: Prover, exported: JobExport, home: Home, folder: string): Promise<WrittenJob> {
  const app = await prover.prove(jobModule);
  const { file } = moduleNames(exported.key);
  prover.host.createFiles(folder, { [file]: app.code });
  return { ...app, wrote: [join(folder, file)], steps: moduleSteps(exported, home, folder) };
}

async function asApp(prover: Prover, exported: JobExport, root: string, folder: string): Promise<WrittenJob> {
  const app = await prover.prove(generateApp, folder);
  return { ...app, wrote: [join(folder, APP_FILE)], steps: newAppSteps(exported, root, folder) };
}

/** Where a job's local paths are to start. A file from elsewhere is taken with the files that lie beside it. */
function rootFor({ file, settings }: JobExport, home: Home | undefined, folder: string | undefined): string {
  const root = home?.root ?? folder ?? dirname(file);
  return localPaths('jobs', settings).length && !isInside(root, file) ? dirname(file) : root;
}

/** The API keeps `${...}` as text, so a bundle cannot deploy the same. */
function misreadTexts(exported: JobExport): string[] {
  const texts = exported.form === 'api' ? referenceTexts(exported) : [];
  return texts.map((text) => `the job has ${text} as plain text, which the CLI takes for a reference`);
}

/** Imports one job: as code to paste or, with a folder, as a file for the project there or as a new app. */
export async function importJob(
  exported: JobExport,
  folder: string | undefined,
  schema: Schema | undefined,
  host: ImportHost,
): Promise<ImportOutcome> {
  const home = homeOf(exported, folder ?? process.cwd());
  const isIncluded = includes(home, exported);
  const root = rootFor(exported, home, folder);
  const { source, dropped } = jobSource(exported, { root, schema: schema ?? OUR_SCHEMA, isIncluded });
  const isPart = exported.form === 'bundle' && (home !== undefined || folder === undefined);
  const counts = ({ rule }: Diagnostic): boolean =>
    rule !== 'several-root-files' && !(isPart && UNDECLARED.includes(rule));
  const prover = new Prover(new LoadedBundle(source), host, counts);
  const written = await (folder === undefined
    ? asSnippet(prover, exported, home)
    : home
      ? asModule(prover, exported, home, folder)
      : asApp(prover, exported, root, folder));
  const notes = [
    ...jobNotes(exported, dropped, isIncluded),
    ...homeNotes(home, exported),
    ...(home && root !== home.root
      ? ["its local paths start at its file's folder; put those files at the bundle's root"]
      : []),
    ...written.notes,
  ];
  const [{ alwaysWritten, other }] = written.verdicts.values();
  const verdicts = new Map([[exported.key, { alwaysWritten, other: [...other, ...misreadTexts(exported)] }]]);
  const compared = 'What the code deploys without a mode or presets, compared with the file:';
  return { ...written, notes, verdicts, compared };
}

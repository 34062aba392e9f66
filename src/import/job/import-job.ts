import { dirname, join } from 'node:path';
import { isInside } from '../../base/files';
import { printable } from '../../base/wording';
import type { Io } from '../../cli/command';
import { createFiles, importExtensionIn } from '../../cli/new-files';
import { localPaths } from '../../model/files/paths';
import { LoadedBundle } from '../../project/loaded-bundle';
import { textReport } from '../../report/diagnostics';
import { OUR_SCHEMA, type Schema } from '../../schema/types';
import { type GeneratedApp, generateApp, type Silence } from '../generate';
import { type Counts, inScratchFolder, type Proof, silencesFor, writeAndProve } from '../proof';
import { importSummary, type Outcome, statusOf, verdictLines } from '../summary';
import { commentLines } from '../typescript/code';
import { jobModule, jobSnippet, moduleNames } from './code';
import type { JobExport } from './export';
import { type Home, homeNotes, homeOf, includes } from './home';
import { adoptionSteps, appSteps, moduleSteps, newAppSteps } from './next-steps';
import { jobNotes, referenceTexts } from './notes';
import { jobSource } from './source';

/** The rules that miss a declaration, which the app may have. */
const UNDECLARED = ['undefined-variable', 'unknown-reference'];

/** A job that is ready to be written as code. */
interface PreparedJob {
  readonly exported: JobExport;
  readonly yaml: LoadedBundle;
  readonly silences: readonly Silence[];
  readonly counts: Counts;
}

type WrittenJob = Pick<Outcome, 'app' | 'wrote' | 'proof' | 'steps'>;

/** Generates code for an existing app, and proves it in a scratch one. */
function proven<T extends GeneratedApp>(
  { yaml, silences, counts }: PreparedJob,
  generate: (...args: Parameters<typeof generateApp>) => T,
): Promise<{ app: T; proof: Proof }> {
  return inScratchFolder(async (folder) => {
    const app = generate(yaml.source, yaml.resolutions(), { folder, silences });
    return { app, proof: await writeAndProve(yaml, app, folder, counts) };
  });
}

async function printSnippet(work: PreparedJob, home: Home | undefined, io: Io): Promise<WrittenJob> {
  const { app, proof } = await proven(work, jobSnippet);
  const steps = adoptionSteps(work.exported, home).map(printable);
  io.out.write(`${app.code}\n${commentLines(`TODO: ${steps.join('\n')}`)}`);
  return {
    app,
    proof,
    wrote: [],
    steps: [
      ...appSteps(home),
      'paste the code into the app, merge its imports with those there, and do what its last comment says',
    ],
  };
}

async function writeModule(work: PreparedJob, home: Home, folder: string): Promise<WrittenJob> {
  const { app, proof } = await proven(work, jobModule);
  const { file } = moduleNames(work.exported.key);
  createFiles(folder, { [file]: app.code });
  const steps = moduleSteps(work.exported, home, folder, importExtensionIn(folder));
  return { app, proof, wrote: [join(folder, file)], steps };
}

async function writeApp({ exported, yaml, silences, counts }: PreparedJob, folder: string): Promise<WrittenJob> {
  const app = generateApp(yaml.source, yaml.resolutions(), { folder, silences });
  const proof = await writeAndProve(yaml, app, folder, counts);
  const wrote = Object.keys(app.files).map((file) => join(folder, file));
  return { app, proof, wrote, steps: newAppSteps(exported, yaml.source.root, folder) };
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

/** Imports one job: as code on standard output or, with a folder, as a file for the project there or as a new app. */
export async function importJob(
  exported: JobExport,
  folder: string | undefined,
  schema: Schema | undefined,
  io: Io,
): Promise<number> {
  const home = homeOf(exported, folder ?? process.cwd());
  const isIncluded = includes(home, exported);
  const root = rootFor(exported, home, folder);
  const { source, dropped } = jobSource(exported, { root, schema: schema ?? OUR_SCHEMA, isIncluded });
  const yaml = new LoadedBundle(source);
  const isPart = exported.form === 'bundle' && (home !== undefined || folder === undefined);
  const counts: Counts = ({ rule }) => rule !== 'several-root-files' && !(isPart && UNDECLARED.includes(rule));
  const diagnostics = yaml.validate().filter(counts);
  io.err.write(textReport(diagnostics, io.err.colour));

  const work = { exported, yaml, counts, silences: await silencesFor(yaml, diagnostics, counts) };
  const written = await (folder === undefined
    ? printSnippet(work, home, io)
    : home
      ? writeModule(work, home, folder)
      : writeApp(work, folder));
  const misread = misreadTexts(exported);
  const proof = { ...written.proof, differs: written.proof.differs || misread.length > 0 };
  const notes = [
    ...jobNotes(exported, dropped, isIncluded),
    ...homeNotes(home, exported),
    ...(home && root !== home.root
      ? ["its local paths start at its file's folder; put those files at the bundle's root"]
      : []),
    ...written.app.notes,
  ];
  const lines = [...proof.comparisons.values()].flatMap((one) => verdictLines(exported.key, one, misread));
  const compared = ['What the code deploys without a mode or presets, compared with the file:', lines] as const;
  const stream = folder === undefined ? io.err : io.out;
  stream.write(
    importSummary({ ...written, app: { ...written.app, notes }, diagnostics, proof, compared }, stream.colour),
  );
  return statusOf(proof);
}

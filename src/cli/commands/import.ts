import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { describeDifference } from '../../analysis/diff/differences';
import { type Comparison, compareTargets } from '../../analysis/diff/sameness';
import { UsageError } from '../../base/errors';
import { displayPath, realPath } from '../../base/files';
import { counted, printable } from '../../base/wording';
import { APP_FILE, type GeneratedApp, generateApp, type Silence } from '../../import/generate';
import type { Diagnostic } from '../../model/diagnostics';
import { loadImportedApp, loadYaml } from '../../project/load';
import type { LoadedBundle } from '../../project/loaded-bundle';
import { locate } from '../../project/locate';
import { textReport } from '../../report/diagnostics';
import { CATALOGUE } from '../../rules/catalogue';
import type { Command } from '../command';
import { nextSteps } from '../import-steps';
import { createFiles } from '../new-files';
import { givenSchema, SCHEMA_FLAG } from '../sources';

/** The rules that report something in the YAML that never reaches the model. */
const LOSSES = ['wrong-type', 'duplicate-yaml-key', 'ignored-yaml-document', 'misread-scalar', 'merge-conflict'];

function written(app: GeneratedApp, folder: string): Promise<LoadedBundle> {
  createFiles(folder, app.files);
  return loadImportedApp(join(folder, APP_FILE));
}

/** The findings that would stop synth. Removing a second root file is one of the next steps, and no fault of the app. */
const blocking = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity, rule }) => severity === 'error' && rule !== 'several-root-files');

/** What the app has to acknowledge: its errors, and what the YAML acknowledged. A draft in a scratch folder shows both. */
async function silencesFor(yaml: LoadedBundle, reported: readonly Diagnostic[]): Promise<Silence[]> {
  const { source } = yaml;
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lakeflow-cdk-')));
  try {
    const diagnostics = (
      await written(generateApp(source, yaml.resolutions(), { folder: scratch }), scratch)
    ).validate();
    return diagnostics.flatMap((diagnostic) => {
      const { rule, path, otherPaths = [] } = diagnostic;
      const earlier = reported.some((one) => one.rule === rule)
        ? undefined
        : source.acknowledgements.find((one) => one.rule === rule);
      if (CATALOGUE.get(rule)?.acknowledgeable === false || !(earlier || blocking([diagnostic]).length)) return [];
      const reason = earlier?.reason ?? 'TODO: imported with this mistake; fix it, then remove this line';
      return [path, ...otherPaths].map((place) => ({ id: place.split('/')[1], rule, reason }));
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function isEsModule(folder: string): boolean {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
  return dirname(folder) !== folder && isEsModule(dirname(folder));
}

function section(title: string, lines: readonly string[]): string {
  return lines.length ? `\n${title}\n${lines.map((line) => `  ${printable(line)}\n`).join('')}` : '';
}

function describeProof(comparisons: ReadonlyMap<string, Comparison>): string {
  const lines = [...comparisons].flatMap(([target, { alwaysWritten, other }]) => [
    `${target}: ${other.length ? counted(other.length, 'difference') : 'identical'}${!other.length && alwaysWritten.length ? ', apart from values that are always written' : ''}`,
    ...other.map((difference) => `  the app ${describeDifference(difference)}`),
    ...alwaysWritten.map((difference) => `  always written: the app ${describeDifference(difference)}`),
  ]);
  return section('What each target deploys, compared with the YAML:', lines);
}

export const importCommand: Command = {
  summary: 'Turn an existing bundle into an app that deploys the same thing',
  positionals: ['source'],
  details: 'No existing file is changed. The exit status is 1 if the app differs from the YAML.',
  flags: { out: { value: 'DIR', help: 'The folder for bundle.ts and the files beside it (required)' }, ...SCHEMA_FLAG },
  async run(args, io) {
    const out = args.one('out');
    if (!out) throw new UsageError('import needs --out DIR, the folder to write bundle.ts to');
    const given = locate(args.positionals[0], 'yaml');
    const yaml = loadYaml(join(realpathSync(dirname(given)), basename(given)), { schema: givenSchema(args) });
    const { source } = yaml;
    const diagnostics = yaml.validate();
    io.err.write(textReport(diagnostics, io.err.colour));
    if (source.incomplete) {
      io.err.write('error: nothing was imported, because a file cannot be read\n');
      return 1;
    }

    // Node reports a file's place without links.
    const folder = realPath(resolve(out));
    const steps = nextSteps(source, folder);
    const app = generateApp(source, yaml.resolutions(), {
      folder,
      importExtension: isEsModule(folder) ? '.js' : '',
      silences: await silencesFor(yaml, diagnostics),
    });
    const imported = await written(app, folder);
    const comparisons = compareTargets(yaml.models(), imported.models());
    const left = blocking(imported.validate());
    const differs = [...comparisons.values()].some(({ other }) => other.length);
    const { jobs, tasks, others } = app.counts;
    io.out.write(
      [
        `Imported ${counted(jobs, 'job')}, ${counted(tasks, 'task')} and ${counted(others, 'other resource')}.\n`,
        section(
          'Wrote:',
          Object.keys(app.files).map((path) => displayPath(join(folder, path))),
        ),
        section('Through an escape hatch:', app.hatches),
        section('Notes:', app.notes),
        section(
          'Not imported, because the CLI drops it too; fix these before you remove the YAML:',
          diagnostics
            .filter(({ rule }) => LOSSES.includes(rule))
            .map(({ location, message }) => `${location?.file}:${location?.line}: ${message}`),
        ),
        describeProof(comparisons),
        left.length ? `\nThese still stop synth:\n${textReport(left, io.out.colour)}` : '',
        section('Next:', [...(differs ? ['mend the differences above in the code'] : []), ...steps]),
      ].join(''),
    );
    return left.length || differs ? 1 : 0;
  },
};

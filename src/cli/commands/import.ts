import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { describeDifference } from '../../analysis/differences';
import { type Comparison, compareTargets } from '../../analysis/sameness';
import { UsageError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { counted, printable } from '../../base/wording';
import { compile } from '../../constructs/core/compile';
import { APP_FILE, type GeneratedApp, generateApp, type Silence } from '../../import/generate';
import type { BundleSource, ResolvedBundle } from '../../model/bundle';
import type { Diagnostic } from '../../model/diagnostics';
import { loadYamlBundle, ROOT_NAMES } from '../../model/read/load';
import { resolveTarget } from '../../model/resolve/resolve';
import { ROOT_FILE } from '../../model/write/output';
import { textReport } from '../../report/diagnostics';
import { CATALOGUE } from '../../rules/catalogue';
import { validate } from '../../rules/engine';
import type { Command } from '../command';
import { createFiles } from '../new-files';
import { loadBundles, locate } from '../sources';

/** The rules that report something in the YAML that never reaches the model. */
const LOSSES = ['wrong-type', 'duplicate-yaml-key', 'ignored-yaml-document', 'misread-scalar', 'merge-conflict'];

const resolveAll = (source: BundleSource): ResolvedBundle[] =>
  source.targets.map(({ name }) => resolveTarget(source, name).bundle);

async function written(app: GeneratedApp, folder: string): Promise<BundleSource> {
  createFiles(folder, app.files);
  const [bundle] = await loadBundles(join(folder, APP_FILE));
  return compile(bundle).source;
}

/** The findings that would stop synth. Removing a second root file is one of the next steps, and no fault of the app. */
const blocking = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity, rule }) => severity === 'error' && rule !== 'several-root-files');

/** What the app has to acknowledge: its errors, and what the YAML acknowledged. A draft in a scratch folder shows both. */
async function silencesFor(source: BundleSource, reported: readonly Diagnostic[]): Promise<Silence[]> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lakeflow-cdk-')));
  try {
    const diagnostics = validate(await written(generateApp(source, { folder: scratch }), scratch));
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

/** The real path of a folder that may not exist yet, since Node reports a file's place without links. */
function realFolder(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realFolder(dirname(path)), basename(path));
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

function nextSteps({ root, rootFile, files }: BundleSource, folder: string): string[] {
  const output = join(root, ROOT_FILE);
  const isSecondRoot = rootFile !== output && ROOT_NAMES.includes(basename(rootFile));
  const redundant = files.filter((file) => file !== output && !(isSecondRoot && file === rootFile)).map(displayPath);
  return [
    'commit what you have, and read the code',
    ...(isSecondRoot ? [`remove ${displayPath(rootFile)}, since a bundle may have only one root file`] : []),
    `lakeflow-cdk synth --force ${displayPath(join(folder, APP_FILE))}    # replaces ${displayPath(output)}`,
    ...(redundant.length
      ? [
          'remove these files, which are then redundant unless another bundle includes them:',
          ...redundant.map((file) => `  ${file}`),
        ]
      : []),
  ];
}

export const importCommand: Command = {
  summary: 'Turn an existing bundle into an app that deploys the same thing',
  positionals: ['source'],
  details: 'No existing file is changed. The exit status is 1 if the app differs from the YAML.',
  flags: { out: { value: 'DIR', help: 'The folder for bundle.ts and the files beside it (required)' } },
  async run(args, io) {
    const out = args.one('out');
    if (!out) throw new UsageError('import needs --out DIR, the folder to write bundle.ts to');
    const given = locate(args.positionals[0], 'yaml');
    const source = loadYamlBundle(join(realpathSync(dirname(given)), basename(given)));
    const diagnostics = validate(source);
    io.err.write(textReport(diagnostics, io.err));
    if (source.incomplete) {
      io.err.write('error: nothing was imported, because a file cannot be read\n');
      return 1;
    }

    const folder = realFolder(resolve(out));
    const app = generateApp(source, {
      folder,
      importExtension: isEsModule(folder) ? '.js' : '',
      silences: await silencesFor(source, diagnostics),
    });
    const imported = await written(app, folder);
    const comparisons = compareTargets(resolveAll(source), resolveAll(imported));
    const left = blocking(validate(imported));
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
        left.length ? `\nThese still stop synth:\n${textReport(left, io.out)}` : '',
        section('Next:', [
          ...(differs ? ['mend the differences above in the code'] : []),
          ...nextSteps(source, folder),
        ]),
      ].join(''),
    );
    return left.length || differs ? 1 : 0;
  },
};

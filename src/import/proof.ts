import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFiles } from '../cli/new-files';
import type { Diagnostic } from '../model/diagnostics';
import { compareTargets, type TargetVerdict } from '../project/compare/sameness';
import { loadImportedApp } from '../project/load';
import type { LoadedBundle } from '../project/loaded-bundle';
import { CATALOGUE } from '../rules/catalogue';
import { APP_FILE, type GeneratedApp, generateApp, type Silence } from './generate';

/** How an app that has been written compares with what it was imported from. */
export interface Proof {
  readonly comparisons: ReadonlyMap<string, TargetVerdict>;
  readonly differs: boolean;
  /** The findings that would stop synth. */
  readonly left: readonly Diagnostic[];
}

/** Whether a finding is a fault of what is imported. */
export type Counts = (diagnostic: Diagnostic) => boolean;

/** The findings that would stop synth. Removing a second root file is one of the next steps, and no fault of the app. */
const blocking = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity, rule }) => severity === 'error' && rule !== 'several-root-files');

function written(app: GeneratedApp, folder: string): Promise<LoadedBundle> {
  createFiles(folder, app.files);
  return loadImportedApp(join(folder, APP_FILE));
}

/** Does some work in a new folder, which is then removed. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lakeflow-cdk-')));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** What the app has to acknowledge: its errors, and what the YAML acknowledged. A draft in a scratch folder shows both. */
export async function silencesFor(
  yaml: LoadedBundle,
  reported: readonly Diagnostic[],
  counts: Counts = () => true,
): Promise<Silence[]> {
  const { source } = yaml;
  const diagnostics = await inScratchFolder(async (folder) =>
    (await written(generateApp(source, yaml.resolutions(), { folder }), folder)).validate(),
  );
  return diagnostics.filter(counts).flatMap((diagnostic) => {
    const { rule, path, otherPaths = [] } = diagnostic;
    const earlier = reported.some((one) => one.rule === rule)
      ? undefined
      : source.acknowledgements.find((one) => one.rule === rule);
    if (CATALOGUE.get(rule)?.acknowledgeable === false || !(earlier || blocking([diagnostic]).length)) return [];
    const reason = earlier?.reason ?? 'TODO: imported with this mistake; fix it, then remove this line';
    return [path, ...otherPaths].map((place) => ({ id: place.split('/')[1], rule, reason }));
  });
}

/** Writes an app to a folder, runs it, and compares each of its targets with the YAML's. */
export async function writeAndProve(
  yaml: LoadedBundle,
  app: GeneratedApp,
  folder: string,
  counts: Counts = () => true,
): Promise<Proof> {
  const imported = await written(app, folder);
  const comparisons = compareTargets(yaml.models(), imported.models());
  const differs = [...comparisons.values()].some(({ other }) => other.length);
  return { comparisons, differs, left: blocking(imported.validate().filter(counts)) };
}

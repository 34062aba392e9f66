import { dirname } from 'node:path';
import { disk } from '../base/files';
import type { Bundle } from '../constructs/core/bundle';
import { type LoadOptions, loadYamlBundle, rootFileIn } from '../model/read/yaml-bundle';
import { compile } from '../synth/compile';
import { LoadedBundle } from './loaded-bundle';

/** The bundle in a folder, or the one whose root file is `path`. */
export function loadYaml(path: string, options?: LoadOptions): LoadedBundle {
  return new LoadedBundle(loadYamlBundle(path, options));
}

/** The constructs of an app that `import` or `init` has just written. */
export function runWrittenApp(file: string): Promise<Bundle> {
  // The loader of TypeScript is heavy, so it is loaded only for an app.
  const { runPlainApp }: typeof import('./apps/run-app') = require('./apps/run-app');
  return runPlainApp(file);
}

/** The bundle of an app that `import` has just written, which has no rules of its own. */
export async function loadImportedApp(file: string): Promise<LoadedBundle> {
  return new LoadedBundle(compile(await runWrittenApp(file)).source);
}

/** The bundle whose root file this is, under this or another of the names for one, or nothing if there is none. */
export function loadIfThere(file: string, { files = disk, schema }: LoadOptions = {}): LoadedBundle | undefined {
  const found = files.kindOf(file) ? file : rootFileIn(files, dirname(file));
  return found === undefined ? undefined : loadYaml(found, { files, schema });
}

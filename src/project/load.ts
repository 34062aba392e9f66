import { dirname } from 'node:path';
import { disk } from '../base/files';
import type { Bundle } from '../constructs/core/bundle';
import { compile, compileStages, otherBundles } from '../constructs/core/compile';
import type { OtherBundles } from '../constructs/core/foreign-jobs';
import { type LoadOptions, loadYamlBundle, rootFileIn } from '../model/read/yaml-bundle';
import type { Schema } from '../schema/types';
import type { AppHost } from './apps/run-app';
import { LoadedBundle } from './loaded-bundle';

/** The loader of TypeScript is heavy, so it is loaded only for an app. */
const apps = (): typeof import('./apps/run-app') => require('./apps/run-app');

function fromApp(file: string, bundle: Bundle, schema?: Schema, others?: OtherBundles): LoadedBundle {
  const compiled = compile(bundle, schema, others);
  return new LoadedBundle(compiled.source, {
    file,
    rules: bundle._rules.all,
    compiled,
    stages: (target, path) => compileStages(bundle, compiled.source.schema, target, path),
  });
}

/** The bundles of an app. `schema` wins over a bundle's own, and that over `fallback`. */
export async function loadApp(
  file: string,
  host: AppHost,
  schema?: Schema,
  fallback?: Schema,
): Promise<LoadedBundle[]> {
  const others = otherBundles();
  return (await apps().runApp(file, host)).map((bundle) =>
    fromApp(file, bundle, schema ?? (bundle._props.schema === undefined ? fallback : undefined), others),
  );
}

/** The bundle in a folder, or the one whose root file is `path`. */
export function loadYaml(path: string, options?: LoadOptions): LoadedBundle {
  return new LoadedBundle(loadYamlBundle(path, options));
}

/** The constructs of an app that `import` or `init` has just written. */
export function runWrittenApp(file: string): Promise<Bundle> {
  return apps().runPlainApp(file);
}

/** The bundle of an app that `import` has just written. */
export async function loadImportedApp(file: string): Promise<LoadedBundle> {
  return fromApp(file, await runWrittenApp(file));
}

/** The bundle whose root file this is, under this or another of the names for one, or nothing if there is none. */
export function loadIfThere(file: string, { files = disk, schema }: LoadOptions = {}): LoadedBundle | undefined {
  const found = files.kindOf(file) ? file : rootFileIn(files, dirname(file));
  return found === undefined ? undefined : loadYaml(found, { files, schema });
}

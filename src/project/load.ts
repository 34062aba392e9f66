import { dirname } from 'node:path';
import { UsageError } from '../base/errors';
import { disk } from '../base/files';
import { listed } from '../base/wording';
import type { Bundle } from '../constructs/core/bundle';
import { compile } from '../constructs/core/compile';
import type { Diagnostic } from '../model/diagnostics';
import { type LoadOptions, loadYamlBundle, rootFileIn } from '../model/read/yaml-bundle';
import type { Schema } from '../schema/types';
import type { AppHost } from './app';
import { LoadedBundle } from './loaded-bundle';
import { isApp, locate } from './locate';
import { waitForApp } from './wait-for-app';

/** The loader of TypeScript is heavy, so it is loaded only for an app. */
const apps = (): typeof import('./app') => require('./app');

function fromApp(file: string, bundle: Bundle, schema?: Schema): LoadedBundle {
  const compiled = compile(bundle, schema);
  return new LoadedBundle(compiled.source, { file, rules: bundle._rules, compiled });
}

/** The bundles of the app that the user means. Apps run one at a time, since waiting for one watches the whole process. */
export async function loadApp(given: string | undefined, host: AppHost, schema?: Schema): Promise<LoadedBundle[]> {
  const file = locate(given, 'app');
  return (await apps().runApp(file, host)).map((bundle) => fromApp(file, bundle, schema));
}

/** The bundle in a folder, or the one whose root file is `path`. */
export function loadYaml(path: string, options?: LoadOptions): LoadedBundle {
  return new LoadedBundle(loadYamlBundle(path, options));
}

/** The bundles of the app, YAML file or folder that the user means. */
export async function loadBundles(
  given: string | undefined,
  host: AppHost,
  options?: LoadOptions,
): Promise<LoadedBundle[]> {
  const path = locate(given, 'either');
  return isApp(path) ? loadApp(path, host, options?.schema) : [loadYaml(path, options)];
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

/** The bundle with this name, or the only one. */
export function chooseBundle(all: readonly LoadedBundle[], name: string | undefined): LoadedBundle {
  const found = name === undefined ? (all.length === 1 ? all[0] : undefined) : all.find((one) => one.name === name);
  if (!found)
    throw new UsageError(
      `choose a bundle with --bundle: ${listed(
        all.map((one) => String(one.name)),
        'or',
      )}`,
    );
  return found;
}

/** The findings that `check` gives. If an app has rules of its own, what they start is waited for, since it may report too late. */
export async function checkToTheEnd(
  bundles: readonly LoadedBundle[],
  host: AppHost,
  check: (bundle: LoadedBundle) => Diagnostic[],
): Promise<Diagnostic[]> {
  const app = bundles.find((bundle) => bundle.app?.rules.length)?.app;
  const checkAll = async (): Promise<Diagnostic[]> => bundles.flatMap(check);
  return app ? waitForApp(app.file, host, checkAll) : checkAll();
}

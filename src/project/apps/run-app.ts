import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { createJiti } from 'jiti';
import { InputError, reasonOf, UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp, showingPathsFrom } from '../../base/files';
import { isUsersFile } from '../../base/site';
import type { Bundle } from '../../constructs/core/bundle';
import { kindOf } from '../../constructs/core/declaration';
import { collectBundles } from '../../constructs/core/hand-over';
import * as library from '../../index';
import { waitForApp } from './wait-for-app';

type Jiti = ReturnType<typeof createJiti>;

/** What running an app needs of its surroundings. */
export interface AppHost {
  warn(message: string): void;
  /** How long to wait for an app that makes no progress. Unset for the default. */
  readonly patienceSeconds?: number;
  /** The working directory to run the app in. Unset for the command's own. */
  readonly folder?: string;
}

/** The app gets this copy of the library, so that it needs none installed and cannot disagree with the command line. */
function loaderFor(file: string, tsconfigPaths: boolean): Jiti {
  return createJiti(file, { virtualModules: { 'lakeflow-cdk': library }, tsconfigPaths });
}

/** A loader with the path aliases of the nearest `tsconfig.json`, which are all that is needed of it. */
function loaderWithAliases(file: string, host: AppHost): Jiti {
  try {
    return loaderFor(file, true);
  } catch (error) {
    const config = foldersUp(dirname(file))
      .map((folder) => join(folder, 'tsconfig.json'))
      .find(disk.kindOf);
    if (!config) throw error;
    host.warn(
      `${displayPath(config)} or a file that it extends cannot be read, so its path aliases are not used: ${reasonOf(error)}`,
    );
    return loaderFor(file, false);
  }
}

/** The bundles in a default export: a bundle, or promises and lists of them. `onStray` gets any other item of a list. */
async function bundlesIn(exported: unknown, onStray: (item: unknown) => void, isItem = false): Promise<Bundle[]> {
  const value = await exported;
  if (Array.isArray(value)) return (await Promise.all(value.map((item) => bundlesIn(item, onStray, true)))).flat();
  if (kindOf(value) === 'bundle') return [value as Bundle];
  if (isItem && value !== false && value !== null) onStray(value);
  return [];
}

async function runOnce(file: string, host: AppHost): Promise<Bundle[]> {
  const loader = loaderWithAliases(file, host);
  const handedOver = collectBundles();
  const onStray = (item: unknown): void =>
    host.warn(
      `the list that ${displayPath(file)} exports holds ${inspect(item, { depth: -1 })}, which is no bundle and is left out`,
    );
  let exported: unknown;
  const load = async (): Promise<Bundle[]> => {
    exported = await loader.import(file, { default: true });
    return bundlesIn(exported, onStray);
  };
  let found = await waitForApp(file, host, load, () => handedOver.length > 0 || typeof exported === 'function');
  // An app that has called its own function already would build everything twice.
  const build = handedOver.length ? undefined : exported;
  if (typeof build === 'function')
    found = await waitForApp(
      file,
      host,
      () => bundlesIn(build(), onStray),
      () => true,
    );

  const bundles = [...new Set([...found, ...handedOver])];
  if (!bundles.length)
    throw new UsageError(`${displayPath(file)} gives no bundle; end it with \`export default bundle;\``);
  const twin = bundles.find((bundle, index) => bundles.findIndex(({ outdir }) => outdir === bundle.outdir) < index);
  if (twin)
    throw new InputError(`two bundles have the outdir ${displayPath(twin.outdir)}; give '${twin.name}' its own`);
  return bundles;
}

/** Runs an app as if it were the only one: in its folder, and with no module of the user's left over from another. */
async function runApart(file: string, host: AppHost): Promise<Bundle[]> {
  const [here, loaded] = [process.cwd(), new Set(Object.keys(require.cache))];
  if (host.folder) process.chdir(host.folder);
  try {
    return await showingPathsFrom(here, () => runOnce(file, host));
  } finally {
    if (host.folder) process.chdir(here);
    process.exitCode = undefined;
    for (const path of Object.keys(require.cache))
      if (!loaded.has(path) && isUsersFile(path)) delete require.cache[path];
  }
}

const results = new Map<string, Promise<Bundle[]>>();

/** Runs an app to its end, and returns the bundles that it exports as its default or calls `synth()` on. */
export function runApp(file: string, host: AppHost): Promise<Bundle[]> {
  // Node runs an ES module once in a process, so a second import would not hand its bundles over again.
  const result = results.get(file) ?? runApart(file, host);
  results.set(file, result);
  return result;
}

/** Runs an app that `import` or `init` has written, which uses no alias, waits for nothing and exports one bundle. */
export function runPlainApp(file: string): Promise<Bundle> {
  return loaderFor(file, false).import<Bundle>(file, { default: true });
}

/** The default export of a module of rules, or of a package that is installed above `folder`. Unset if there is no such module. */
export async function importRules(specifier: string, folder: string): Promise<unknown> {
  const loader = loaderFor(join(folder, 'index.js'), false);
  if (!loader.esmResolve(specifier, { try: true })) return undefined;
  return (await loader.import(specifier, { default: true })) ?? null;
}

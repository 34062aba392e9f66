import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { createJiti } from 'jiti';
import { InputError, reasonOf, UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp, realPath } from '../../base/files';
import type { Bundle } from '../../constructs/core/bundle';
import { collectBundles } from '../../constructs/core/hand-over';
import * as library from '../../index';
import { isKind } from '../../synth/tree/nodes';
import { type AppHost, waitForApp } from './wait-for-app';

type Jiti = ReturnType<typeof createJiti>;

/** The app gets this copy of the library, so that it needs none installed and cannot disagree with the command line. */
function loaderFor(file: string, tsconfigPaths: boolean): Jiti {
  return createJiti(file, { virtualModules: { 'lakeflow-cdk': library }, tsconfigPaths });
}

/** Loads the compiler of TypeScript, which otherwise happens only once a file is found to have changed. */
export function loadCompiler(): void {
  const source = "import { a } from 'a';\nexport const b: string = a({ c: [1] });";
  createJiti(__filename, { fsCache: false }).transform({ source, filename: 'warm.ts', ts: true, async: true });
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
  if (isKind(value, 'bundle')) return [value as Bundle];
  if (isItem && value !== false && value !== null) onStray(value);
  return [];
}

/** What an app gives. */
export interface Given {
  /** Those that it exports as its default or calls `synth()` on. */
  readonly bundles: readonly Bundle[];
  /** Whether its own file has called `synth()`, and so said that what it leaves running adds nothing. */
  readonly isComplete: () => boolean;
}

/** Runs an app to its end, in this process. */
export async function runApp(file: string, host: AppHost): Promise<Given> {
  const loader = loaderWithAliases(file, host);
  const handedOver = collectBundles();
  // An app that this one imports may call it too.
  const isComplete = (): boolean => handedOver.callers.some((caller) => caller && realPath(caller) === realPath(file));
  const onStray = (item: unknown): void => {
    const message = `the list that ${displayPath(file)} exports holds ${inspect(item, { depth: -1 })}, which is no bundle`;
    if (item) throw new InputError(message);
    host.warn(`${message} and is left out`);
  };
  let exported: unknown;
  const load = async (): Promise<Bundle[]> => {
    exported = await loader.import(file, { default: true });
    return bundlesIn(exported, onStray);
  };
  let found = await waitForApp(file, host, load, () => isComplete() || typeof exported === 'function');
  // An app that has called its own function already would build everything twice.
  const build = isComplete() ? undefined : exported;
  if (typeof build === 'function') found = await waitForApp(file, host, () => bundlesIn(build(), onStray), isComplete);

  const bundles = [...new Set([...found, ...handedOver])];
  if (!bundles.length)
    throw new UsageError(`${displayPath(file)} gives no bundle; end it with \`export default bundle;\``);
  const twin = bundles.find((bundle, index) => bundles.findIndex(({ outdir }) => outdir === bundle.outdir) < index);
  if (twin) {
    const orCall =
      typeof build === 'function' ? ', or if the app calls the function that it exports, drop that call' : '';
    throw new InputError(
      `two bundles have the outdir ${displayPath(twin.outdir)}; give '${twin.name}' its own${orCall}`,
    );
  }
  return { bundles, isComplete };
}

/** Runs an app that `import` or `init` has written, which uses no alias, waits for nothing and exports one bundle. */
export function runPlainApp(file: string): Promise<Bundle> {
  return loaderFor(file, false).import<Bundle>(file, { default: true });
}

/** The default export of a module of rules, or of a package that is installed above `folder`. Unset if there is no such module. */
export async function importRules(specifier: string, folder: string): Promise<unknown> {
  const loader = loaderWithAliases(join(folder, 'index.js'), { warn: () => {} });
  if (!loader.esmResolve(specifier, { try: true })) return undefined;
  return (await loader.import(specifier, { default: true })) ?? null;
}

import { dirname, join } from 'node:path';
import { createJiti } from 'jiti';
import { InputError, reasonOf, UsageError } from '../base/errors';
import { disk, displayPath, foldersUp } from '../base/files';
import type { Bundle } from '../constructs/core/bundle';
import { kindOf } from '../constructs/core/declaration';
import { forgetReferenceTexts } from '../constructs/core/foreign-text';
import { collectBundles } from '../constructs/core/hand-over';
import * as library from '../index';
import { waitForApp } from './wait-for-app';

type Jiti = ReturnType<typeof createJiti>;

/** What running an app needs of its surroundings. */
export interface AppHost {
  warn(message: string): void;
  /** How long to wait for an app that makes no progress. Unset for the default. */
  readonly patienceSeconds?: number;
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
    host.warn(`${displayPath(config)} cannot be read, so its path aliases are not used: ${reasonOf(error)}`);
    return loaderFor(file, false);
  }
}

/** The bundles in a default export: a bundle, or a promise or a list of them. */
async function bundlesIn(exported: unknown): Promise<Bundle[]> {
  const values = await Promise.all([await exported].flat());
  return values.filter((value) => kindOf(value) === 'bundle') as Bundle[];
}

async function runOnce(file: string, host: AppHost): Promise<Bundle[]> {
  const loader = loaderWithAliases(file, host);
  const handedOver = collectBundles();
  forgetReferenceTexts();
  let exported: unknown;
  let found = await waitForApp(file, host, async () => {
    exported = await loader.import(file, { default: true });
    return bundlesIn(exported);
  });
  // An app that has called its own function already would build everything twice.
  const build = handedOver.length ? undefined : exported;
  if (typeof build === 'function') found = await waitForApp(file, host, () => bundlesIn(build()));

  const bundles = [...new Set([...found, ...handedOver])];
  if (!bundles.length)
    throw new UsageError(`${displayPath(file)} gives no bundle; end it with \`export default bundle;\``);
  const twin = bundles.find((bundle, index) => bundles.findIndex(({ outdir }) => outdir === bundle.outdir) < index);
  if (twin)
    throw new InputError(`two bundles have the outdir ${displayPath(twin.outdir)}; give '${twin.name}' its own`);
  return bundles;
}

const results = new Map<string, Promise<Bundle[]>>();

/** Runs an app to its end, and returns the bundles that it exports as its default or calls `synth()` on. */
export function runApp(file: string, host: AppHost): Promise<Bundle[]> {
  // A module runs once in a process, so a second import would not hand its bundles over again.
  const result = results.get(file) ?? runOnce(file, host);
  results.set(file, result);
  return result;
}

/** Runs an app that `import` or `init` has written, which uses no alias, waits for nothing and exports one bundle. */
export function runPlainApp(file: string): Promise<Bundle> {
  forgetReferenceTexts();
  return loaderFor(file, false).import<Bundle>(file, { default: true });
}

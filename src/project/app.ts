import { createJiti } from 'jiti';
import { InputError, UsageError } from '../base/errors';
import { displayPath } from '../base/files';
import type { Bundle } from '../constructs/core/bundle';
import { kindOf } from '../constructs/core/declaration';
import { collectBundles } from '../constructs/core/hand-over';
import * as library from '../index';

/** Runs an app, and returns the bundles that it exports as its default or calls `synth()` on. */
export async function loadApp(file: string): Promise<Bundle[]> {
  // The app gets this copy of the library, so that it needs none installed and cannot disagree with the command line.
  const jiti = createJiti(file, { virtualModules: { 'lakeflow-cdk': library }, tsconfigPaths: true });
  let exported: unknown;
  const handedOver = await collectBundles(async () => {
    exported = await jiti.import(file, { default: true });
  });
  const bundles = [
    ...new Set([...[exported].flat().filter((value) => kindOf(value) === 'bundle'), ...handedOver]),
  ] as Bundle[];
  if (!bundles.length)
    throw new UsageError(`${displayPath(file)} gives no bundle; end it with \`export default bundle;\``);
  const twin = bundles.find((bundle, index) => bundles.findIndex(({ outdir }) => outdir === bundle.outdir) < index);
  if (twin)
    throw new InputError(`two bundles have the outdir ${displayPath(twin.outdir)}; give '${twin.name}' its own`);
  return bundles;
}

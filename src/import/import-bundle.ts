import { join } from 'node:path';
import type { LoadedBundle } from '../project/loaded-bundle';
import { generateApp } from './generate';
import { nextSteps } from './next-steps';
import { type ImportHost, Prover } from './proof';
import type { ImportOutcome } from './summary';

/** Imports a bundle as an app in a folder. */
export async function importBundle(yaml: LoadedBundle, folder: string, host: ImportHost): Promise<ImportOutcome> {
  const steps = nextSteps(yaml.source, folder);
  const app = await new Prover(yaml, host).prove(generateApp, folder);
  const wrote = Object.keys(app.files).map((path) => join(folder, path));
  return { ...app, wrote, steps, compared: 'What each target deploys, compared with the YAML:' };
}

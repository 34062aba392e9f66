import { join } from 'node:path';
import type { LoadedBundle } from '../project/loaded-bundle';
import { generateApp } from './generate';
import { projectAround, stepsToJoin, stepsToReplace } from './next-steps';
import { type ImportHost, Prover } from './proof';
import type { ImportOutcome } from './summary';

/** Imports a bundle as an app in a folder. */
export async function importBundle(yaml: LoadedBundle, folder: string, host: ImportHost): Promise<ImportOutcome> {
  const project = projectAround(yaml.source);
  const app = await new Prover(yaml, host).prove(generateApp, folder);
  const steps = project
    ? stepsToJoin(yaml.source, folder, project)
    : stepsToReplace(yaml.source, folder, app.keptFiles);
  const wrote = Object.keys(app.files).map((path) => join(folder, path));
  return { ...app, wrote, steps, compared: 'What each target deploys, compared with the YAML:' };
}

import { join, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp } from '../../base/files';
import { listed } from '../../base/wording';
import { ROOT_NAMES } from '../../model/read/loader';
import { rootFileIn } from '../../model/read/yaml-bundle';

/** The name of an app that is found without being named. */
export const DEFAULT_APP = 'bundle.ts';
const APP = /\.[cm]?[jt]s$/;

/** What a command can work on. */
type Accepts = 'app' | 'yaml' | 'either';

const WANTED: Readonly<Record<Accepts, string>> = {
  app: 'an app such as bundle.ts',
  yaml: 'a YAML file or its folder',
  either: 'an app, a YAML file or a folder',
};

/** Whether a path that {@link locate} gave is an app. */
export function isApp(path: string): boolean {
  return APP.test(path) && disk.kindOf(path) !== 'folder';
}

/** The app with the default name in a folder, if there is one. */
export function appIn(folder: string): string | undefined {
  return disk.kindOf(join(folder, DEFAULT_APP)) && join(folder, DEFAULT_APP);
}

/** Whether a file's name is that of YAML or JSON. */
export function isYaml(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}

/** The app in a folder, or the folder of the bundle there. A folder that `isGiven` and has both means the YAML. */
export function locateIn(folder: string, accepts: Accepts, isGiven: boolean): string | undefined {
  const app = accepts === 'yaml' ? undefined : appIn(folder);
  // As the Databricks CLI does, look upwards for the bundle that the working directory is in.
  const folders = accepts === 'app' ? [] : isGiven ? [folder] : foldersUp(folder);
  const yaml = folders.find((candidate) => rootFileIn(disk, candidate));
  return isGiven ? (yaml ?? app) : (app ?? yaml);
}

/** The absolute path of the app file, YAML file or folder that the user means. */
export function locate(given: string | undefined, accepts: Accepts): string {
  const path = resolve(given ?? '.');
  if (!disk.kindOf(path)) throw new UsageError(`${given} does not exist`);
  if (disk.kindOf(path) !== 'folder') {
    if (APP.test(path) ? accepts !== 'yaml' : accepts !== 'app' && isYaml(path)) return path;
    throw new UsageError(`${given} is not ${WANTED[accepts]}`);
  }
  const found = locateIn(path, accepts, given !== undefined);
  if (found) return found;
  const names = [...(accepts === 'yaml' ? [] : [DEFAULT_APP]), ...(accepts === 'app' ? [] : [ROOT_NAMES[0]])];
  throw new UsageError(
    `there is no ${listed(names, 'or')} in ${given === undefined ? 'this folder' : displayPath(path)}; name a source, or start with \`lakeflow-cdk init\``,
  );
}

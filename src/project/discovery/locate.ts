import { join, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, displayPath, foldersUp } from '../../base/files';
import { listed } from '../../base/wording';
import { ROOT_NAMES } from '../../model/read/loader';
import { rootFileIn } from '../../model/read/yaml-bundle';
import { DEFAULT_APP } from '../../model/write/generated-files';

const APP = /\.[cm]?[jt]s$/;

/** What a command can work on. */
export type Accepts = 'app' | 'yaml' | 'either';

const WANTED: Readonly<Record<Accepts, string>> = {
  app: 'an app such as bundle.ts',
  yaml: 'a YAML file or its folder',
  either: 'an app, a YAML file or a folder',
};

/** Whether a path has the name of an app. */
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

/** The absolute path of something that the user names. Throws unless it is a folder, or a file that the command takes. */
export function namedPath(given: string, accepts: Accepts): string {
  const path = resolve(given);
  if (!disk.kindOf(path)) throw new UsageError(`${given} does not exist`);
  const isTaken = APP.test(path) ? accepts !== 'yaml' : accepts !== 'app' && isYaml(path);
  if (!isTaken && disk.kindOf(path) !== 'folder') throw new UsageError(`${given} is not ${WANTED[accepts]}`);
  return path;
}

/** The refusal of a folder that has nothing for the command. Without one, it is the working directory. */
export function nothingIn(folder: string | undefined, accepts: Accepts): UsageError {
  const names = [...(accepts === 'yaml' ? [] : [DEFAULT_APP]), ...(accepts === 'app' ? [] : [ROOT_NAMES[0]])];
  return new UsageError(
    `there is no ${listed(names, 'or')} in ${folder === undefined ? 'this folder' : displayPath(folder)}; name a source, or start with \`lakeflow-cdk init\``,
  );
}

/** The YAML file that the user names, or the folder of the one bundle. Without a path, that is at or above here. */
export function locateYaml(given: string | undefined): string {
  const path = namedPath(given ?? '.', 'yaml');
  if (disk.kindOf(path) !== 'folder') return path;
  const found = (given === undefined ? foldersUp(path) : [path]).find((folder) => rootFileIn(disk, folder));
  if (!found) throw nothingIn(given && path, 'yaml');
  return found;
}

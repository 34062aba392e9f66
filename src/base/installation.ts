// Where this copy of the library is. Its code runs from `dist/`, or for the tests from the modules in `lib/`.
import { join } from 'node:path';
import { disk, foldersUp } from './files';

/** The folder of the package. */
export const PACKAGE_ROOT =
  foldersUp(__dirname).find((folder) => disk.kindOf(join(folder, 'package.json'))) ?? __dirname;

/** The script that starts one of the programs which the command runs in other processes. */
export const programFile = (name: 'app' | 'watch-worker'): string => join(PACKAGE_ROOT, 'dist', `${name}.js`);

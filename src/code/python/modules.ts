import { dirname, join } from 'node:path';
import { isInside } from '../../base/files';
import type { CodeBase } from '../code-base';

/** The file of a module such as `shop.load`, below the first of some folders that has it. */
export function moduleFile(
  code: Pick<CodeBase, 'isFile'>,
  module: string,
  folders: readonly string[],
): string | undefined {
  return folders
    .map((folder) => join(folder, ...module.split('.')))
    .flatMap((path) => [`${path}.py`, join(path, '__init__.py')])
    .find((file) => code.isFile(file));
}

/** The folders in which a project's own modules are usually found, from a file's own up to `top`. */
export function foldersAround(file: string, top: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); isInside(top, folder); folder = dirname(folder)) {
    folders.push(folder, join(folder, 'src'));
    if (folder === top) break;
  }
  return folders;
}

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { disk, foldersUp, pathFrom, repositoryAround } from '../../base/files';
import { memoByText } from '../../base/memo';
import { ignoreTest } from '../upload';

function askGit(top: string, folder: string): Set<string> | undefined {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const { status, stdout } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '--literal-pathspecs', ...args, '--', pathFrom(top, folder) || '.'],
    { cwd: top, encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  return status === 0 ? new Set(stdout.split('\0').map((path) => join(top, path.replace(/\/$/, '')))) : undefined;
}

/**
 * A test of whether git ignores a path below `folder`. Where there is no repository to ask, as in an unpacked archive,
 * the `.gitignore` files at and below the folder decide.
 */
export function ignoredBelow(folder: string): (path: string, isFolder: boolean) => boolean {
  const top = repositoryAround(folder);
  const ignored = top && askGit(top, folder);
  if (ignored) return (path) => ignored.has(path);
  const testOf = memoByText((file) =>
    disk.kindOf(file) === 'file' ? ignoreTest(disk.read(file, 2 ** 20).toString()) : undefined,
  );
  return (path, isFolder) =>
    foldersUp(path)
      .slice(1)
      .filter(({ length }) => length >= folder.length)
      .some((above) => testOf(join(above, '.gitignore'))?.(pathFrom(above, path) + (isFolder ? '/' : '')));
}

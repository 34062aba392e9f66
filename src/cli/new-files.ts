import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, reasonOf } from '../base/errors';
import { disk, displayPath } from '../base/files';

/** Whether anything is at this path, even a link that leads nowhere. */
export const isTaken = (path: string): boolean => Boolean(disk.kindOf(path) ?? disk.isLink?.(path));

/** Creates files that do not exist yet: all of them, or none. */
export function createFiles(root: string, files: Readonly<Record<string, string>>): void {
  const taken = Object.keys(files).find((path) => isTaken(join(root, path)));
  if (taken)
    throw new InputError(
      `${displayPath(join(root, taken))} exists already, and nothing is overwritten; move it away, or choose another folder`,
    );
  const created: string[] = [];
  for (const [path, text] of Object.entries(files)) {
    const file = join(root, path);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, '', { flag: 'wx' });
      created.push(file);
      writeFileSync(file, text);
    } catch (error) {
      for (const done of created) rmSync(done, { force: true });
      throw new InputError(`cannot write ${displayPath(file)}: ${reasonOf(error)}`);
    }
  }
}

/** Does some work in a new folder, which is then removed. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lakeflow-cdk-')));
  try {
    return await work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

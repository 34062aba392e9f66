import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, reasonOf } from '../../base/errors';
import { disk, displayPath, foldersUp } from '../../base/files';
import { OWN_FOLDER } from './generated-files';

/** How many of the library's own folders an asset is in. */
const OWN_DEPTH = 3;
const LEFTOVER_MILLIS = 3_600_000;

/** A file on disk that is not what synth would write. `after` is unset for one that it would remove. */
export interface FileChange {
  readonly file: string;
  readonly before?: string;
  readonly after?: string;
}

/** What is the same for all paths to one file, through links or in another letter case. */
export function identityOf(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : join(identityOf(dirname(file)), basename(file));
}

/** Removes what a killed synth left beside `file`, once it is too old to belong to one that is still running. */
function removeLeftovers(file: string): void {
  for (const name of fs.readdirSync(dirname(file))) {
    if (!name.startsWith(`.${basename(file)}.`) || !/\.[\da-f-]{36}\.tmp$/.test(name)) continue;
    const leftover = join(dirname(file), name);
    const written = fs.statSync(leftover, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - written > LEFTOVER_MILLIS) fs.rmSync(leftover, { force: true });
  }
}

type StagedFiles = Map<string, [temporary: string, destination: string]>;

/** Writes `text` in full beside `file`, and notes in `staged` which file it is to replace. */
function stage(file: string, text: string, staged: StagedFiles): void {
  const exists = fs.existsSync(file);
  const destination = exists ? fs.realpathSync(file) : file;
  const temporary = join(dirname(destination), `.${basename(destination)}.${randomUUID()}.tmp`);
  fs.mkdirSync(dirname(destination), { recursive: true });
  removeLeftovers(destination);
  const descriptor = fs.openSync(temporary, 'wx');
  staged.set(file, [temporary, destination]);
  try {
    if (exists) fs.fchmodSync(descriptor, fs.statSync(destination).mode);
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Removes a generated file, and those of the library's own folders that it leaves empty. */
function remove(file: string): void {
  fs.rmSync(file, { force: true });
  const folders = foldersUp(dirname(file)).slice(0, OWN_DEPTH);
  for (const folder of folders.slice(0, folders.findIndex((one) => basename(one) === OWN_FOLDER) + 1))
    if (!disk.isLink?.(folder) && disk.kindOf(folder) && !disk.list(folder).length) fs.rmdirSync(folder);
}

/** Makes the changes in their order. Every new file is complete on disk before any old one is replaced, each by one rename. */
export function applyChanges(changes: readonly FileChange[]): void {
  const staged: StagedFiles = new Map();
  let current = '';
  try {
    for (const { file, after } of changes) {
      current = file;
      if (after !== undefined) stage(file, after, staged);
    }
    for (const { file } of changes) {
      current = file;
      const rename = staged.get(file);
      if (rename) fs.renameSync(...rename);
      else remove(file);
    }
  } catch (error) {
    for (const [temporary] of staged.values()) fs.rmSync(temporary, { force: true });
    throw new InputError(`cannot write ${displayPath(current)}: ${reasonOf(error)}`);
  }
}

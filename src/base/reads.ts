// What a process has learnt from the disk, so that a watch can tell when any of it has changed. It is noted at Node's own
// functions, which the library, the loader of TypeScript and an app's own code all go through.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foldersUp } from './files';

/** What was learnt of a path: what kind of thing is there, what a file holds, or the names in a folder. */
type Aspect = 'kind' | 'content' | 'names';

/** How one aspect of a path was, just before it was read. */
export interface Reading {
  readonly aspect: Aspect;
  readonly path: string;
  readonly state: string;
}

const READERS: Readonly<Record<Aspect, readonly string[]>> = {
  kind: ['access', 'exists', 'lstat', 'stat'],
  content: ['open', 'readFile'],
  names: ['opendir', 'readdir'],
};
const WRITERS = ['mkdirSync', 'renameSync', 'rmdirSync', 'rmSync', 'writeFileSync'];
/** What an editor keeps beside a file while it is open or being saved. */
const SCRATCH = /^\.#|~$|\.sw[a-p]$|\.tmp$|___jb_\w+___$|^4913$/;
const NOT_FOLLOWED = /[\\/](?:node_modules|\.git)[\\/]/;

/** Unset unless this process is noting. */
let readings: Map<string, Reading> | undefined;

/** Does some work whose reads are not noted. */
export function unnoted<T>(work: () => T): T {
  const noted = readings;
  readings = undefined;
  try {
    return work();
  } finally {
    readings = noted;
  }
}

function stateOf(aspect: Aspect, path: string): string {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats || aspect === 'kind') return String(stats?.mode);
    if (aspect === 'content') return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    return fs
      .readdirSync(path)
      .filter((name) => !SCRATCH.test(name))
      .sort()
      .join('/');
  } catch (error) {
    return String((error as NodeJS.ErrnoException).code);
  }
}

/** The same aspect of the same path, as it is now. */
export function readAgain({ aspect, path }: Omit<Reading, 'state'>): Reading {
  return { aspect, path, state: unnoted(() => stateOf(aspect, path)) };
}

const keyOf = ({ aspect, path }: Omit<Reading, 'state'>): string => `${aspect} ${path}`;

function pathIn(given: unknown): string | undefined {
  if (given instanceof URL) return given.protocol === 'file:' ? fileURLToPath(given) : undefined;
  return typeof given === 'string' ? resolve(given) : undefined;
}

function noteRead(aspect: Aspect, given: unknown): void {
  const path = readings && pathIn(given);
  if (path === undefined || NOT_FOLLOWED.test(path) || readings?.has(keyOf({ aspect, path }))) return;
  readings?.set(keyOf({ aspect, path }), readAgain({ aspect, path }));
}

/** What the process has written itself is no news to it. */
function noteWrite(given: unknown): void {
  const written = readings && pathIn(given);
  for (const path of written === undefined ? [] : foldersUp(written)) {
    for (const aspect of Object.keys(READERS) as Aspect[])
      if (readings?.has(keyOf({ aspect, path }))) readings.set(keyOf({ aspect, path }), readAgain({ aspect, path }));
  }
}

/** Puts something around each call of a function of a module. */
function around(module: object, name: string, wrapper: (args: unknown[], call: () => unknown) => unknown): void {
  const original = Reflect.get(module, name);
  const apply = (target: () => unknown, self: unknown, args: unknown[]): unknown =>
    wrapper(args, () => Reflect.apply(target, self, args));
  if (original) Reflect.set(module, name, new Proxy(original, { apply }));
}

/** Starts to note what this process reads. Call it once. */
export function noteReads(): void {
  for (const [aspect, names] of Object.entries(READERS) as [Aspect, string[]][]) {
    for (const name of names) {
      const noting = ([path, flags]: unknown[], call: () => unknown): unknown => {
        if (name !== 'open' || !/[wa]/.test(typeof flags === 'string' ? flags : '')) noteRead(aspect, path);
        return call();
      };
      for (const [module, form] of [
        [fs, name],
        [fs, `${name}Sync`],
        [fs.promises, name],
      ] as const)
        around(module, form, noting);
    }
  }
  for (const name of WRITERS) {
    around(fs, name, ([path, other], call) => {
      const result = unnoted(call);
      noteWrite(name === 'renameSync' ? other : path);
      return result;
    });
  }
  syncBuiltinESMExports();
  readings = new Map();
}

/** Whether this process notes what it reads. */
export const isNoting = (): boolean => readings !== undefined;

/** Adds what another process has read for this one. */
export function addReadings(others: readonly Reading[]): void {
  for (const reading of others) if (!readings?.has(keyOf(reading))) readings?.set(keyOf(reading), reading);
}

/** What has been read since this was last called. */
export function takeReadings(): Reading[] {
  const taken = [...(readings?.values() ?? [])];
  readings?.clear();
  return taken;
}

import type { SpawnSyncReturns } from 'node:child_process';
import { join } from 'node:path';

/** Runs git so that it starts no monitor and fetches nothing. */
export function runGit(cwd: string, args: readonly string[], input?: string): SpawnSyncReturns<Buffer> {
  // Most runs start no process, and Node takes long to load what that needs.
  const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1' };
  return spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], { cwd, env, input, maxBuffer: 2 ** 30 });
}

/** The files and folders that git has listed with `-z` in the work tree `top`. */
export function pathsListed(top: string, output: Buffer): Set<string> {
  const paths = output.toString().split('\0').filter(Boolean);
  return new Set(paths.map((path) => join(top, path.replace(/\/$/, ''))));
}

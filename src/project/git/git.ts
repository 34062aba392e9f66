import { join, resolve } from 'node:path';
import { UsageError } from '../../base/errors';
import { pathFrom } from '../../base/files';
import { pathsListed, runGit } from '../../base/git';

function run(cwd: string, args: readonly string[], input?: string): { status: number | null; stdout: Buffer } {
  const { status, stdout, error } = runGit(cwd, args, input);
  if (error) throw new UsageError(`--git needs git, which cannot be run: ${error.message}`);
  return { status, stdout };
}

/** What git prints. Throws `problem` if it fails. */
export function git(cwd: string, args: readonly string[], problem: string, input?: string): Buffer {
  const { status, stdout } = run(cwd, args, input);
  if (status !== 0) throw new UsageError(problem);
  return stdout;
}

/** The files that git tracks and has left out of the work tree on purpose, as a sparse checkout does. */
export function notCheckedOut(top: string): Set<string> {
  const lines = git(top, ['ls-files', '-t', '-z'], 'git cannot list its files').toString().split('\0');
  return new Set(lines.flatMap((line) => (line.startsWith('S ') ? join(top, line.slice(2)) : [])));
}

/** Those of some files of a work tree that git ignores, and so has in no revision. */
export function ignoredAmong(top: string, files: readonly string[]): Set<string> {
  const input = files.map((file) => `${pathFrom(top, file)}\0`).join('');
  // It fails if there are none.
  return pathsListed(top, run(top, ['check-ignore', '-z', '--stdin'], input).stdout);
}

/** The repository of which this one is a submodule, if it is one. */
export function superprojectOf(top: string): string | undefined {
  const path = run(top, ['rev-parse', '--show-superproject-working-tree']).stdout.toString().trim();
  return path ? resolve(path) : undefined;
}

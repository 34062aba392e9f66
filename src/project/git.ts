import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { UsageError } from '../base/errors';

function git(cwd: string, args: readonly string[], problem: string, input?: string): Buffer {
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1' };
  const { status, stdout, error } = spawnSync('git', args, { cwd, env, input, maxBuffer: 2 ** 30 });
  if (error) throw new UsageError(`--git needs git, which cannot be run: ${error.message}`);
  if (status !== 0) throw new UsageError(problem);
  return stdout;
}

/**
 * Calls `use` with the place of `file` in a scratch copy of a revision's YAML and JSON files.
 *
 * The blobs are read as they are stored, so no filter or hook runs, and the working tree is not touched.
 */
export function atRevision<T>(file: string, revision: string, use: (copy: string) => T): T {
  let folder = dirname(file);
  while (!existsSync(folder)) folder = dirname(folder);
  const prefix = git(folder, ['rev-parse', '--show-prefix'], '--git needs the bundle to be in a git repository')
    .toString()
    .replace(/\n$/, '');
  const unknown = `git has no revision '${revision}'; in CI, fetch it first`;
  const tree = git(folder, ['rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`], unknown)
    .toString()
    .trim();
  const listing = git(folder, ['ls-tree', '-r', '-z', '--full-tree', tree], unknown).toString();
  const blobs = listing.split('\0').flatMap((line) => {
    const [, id, path] = /^100\d+ blob (\w+)\t(.*\.(?:ya?ml|json))$/s.exec(line) ?? [];
    return id && !path.split('/').includes('..') && (!path.endsWith('.json') || path.startsWith(prefix))
      ? { id, path }
      : [];
  });
  const contents = git(folder, ['cat-file', '--batch'], unknown, blobs.map(({ id }) => `${id}\n`).join(''));
  const scratch = mkdtempSync(join(tmpdir(), 'lakeflow-cdk-'));
  try {
    let offset = 0;
    for (const { path } of blobs) {
      const start = contents.indexOf('\n', offset) + 1;
      const size = Number(contents.toString('utf8', offset, start).split(' ')[2]);
      if (Number.isNaN(size)) throw new UsageError(`the clone lacks ${path} at '${revision}'; fetch it first`);
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      writeFileSync(join(scratch, path), contents.subarray(start, start + size));
      offset = start + size + 1;
    }
    return use(join(scratch, prefix, relative(folder, dirname(file)), basename(file)));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

// A local path that is wrong only in its letter case, or in its extension.
import { extname, join } from 'node:path';
import type { BundleSource } from '../../model/bundle';
import { finderOf } from '../../model/files/notebooks';
import type { LocalPath } from '../../model/files/paths';
import type { Mend } from '../../model/mends';

const only = (names: readonly string[]): string | undefined => (names.length === 1 ? names[0] : undefined);
const stemOf = (name: string): string => name.slice(0, name.length - extname(name).length);

/** Whether a file has the name that was written, with an extension added, or as a notebook that was saved in the other format. */
function hasOtherExtension(name: string, written: string): boolean {
  const isJupyter = [name, written].some((one) => one.endsWith('.ipynb'));
  return stemOf(name) === written || (isJupyter && stemOf(name) === stemOf(written));
}

/** The mend of a path that leads nowhere, if each of its steps has one candidate. */
export function mendPath(source: BundleSource, { path, kind }: LocalPath): Mend | undefined {
  const steps = path.replace(/\/$/, '').split('/');
  const found: string[] = [];
  for (const [index, step] of steps.entries()) {
    const folder = join(source.root, ...found);
    const names = source.files.list(folder);
    const like = (test: (name: string, written: string) => boolean): string[] =>
      names.filter((name) => test(name.toLowerCase(), step.toLowerCase()));
    const inOtherCase = like((name, written) => name === written);
    const isFile = index === steps.length - 1 && kind !== 'directory';
    const candidates = isFile && !inOtherCase.length ? like(hasOtherExtension) : inOtherCase;
    const name = source.files.kindOf(join(folder, step)) ? step : only(candidates);
    if (name === undefined) return undefined;
    found.push(name);
  }
  const first = steps.findIndex((step, index) => step !== found[index]);
  if (first < 0 || finderOf(source)(found.join('/')) !== kind) return undefined;
  const end = path.endsWith('/') ? '/' : '';
  return { part: 'end', from: steps.slice(first).join('/') + end, to: found.slice(first).join('/') + end };
}

import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { disk, startOf } from '../base/files';
import { PACKAGE_ROOT } from '../base/installation';
import { getIn, jsonMapIn } from '../base/json';

const NAME = 'lakeflow-cdk';

/** Not every installer leaves such a file. */
const readJson = (file: string): unknown => jsonMapIn(startOf(disk, file, Infinity).replace(/^\uFEFF/, ''));

/**
 * How another project can depend on the running copy, since the name alone would find nothing or a stranger's package:
 * by the git URL or tarball that it was installed from, or else by its folder.
 */
export function ownSpec(packageRoot = PACKAGE_ROOT): string {
  const asFile = (path: string): string => `file:${path.split(sep).join('/')}`;
  for (let folder = dirname(packageRoot); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) !== 'node_modules') continue;
    const project = dirname(folder);
    const manifest = readJson(join(project, 'package.json'));
    const spec =
      getIn(manifest, ['dependencies', NAME]) ??
      getIn(manifest, ['devDependencies', NAME]) ??
      getIn(readJson(join(folder, '.package-lock.json')), ['packages', `node_modules/${NAME}`, 'resolved']);
    if (typeof spec !== 'string' || spec.startsWith('workspace:')) continue;
    if (!/^(?:file:|\.)/.test(spec) && !isAbsolute(spec)) return spec;
    const path = resolve(project, spec.replace(/^file:/, ''));
    if (existsSync(path)) return asFile(path);
  }
  return asFile(packageRoot);
}

import { basename, dirname, join } from 'node:path';
import { disk, displayPath, type Files, foldersIn, foldersUp, startOf } from '../../base/files';
import { compareText } from '../../base/json';
import { bundleName } from '../../model/bundle';
import { ROOT_NAMES } from '../../model/read/loader';
import { ignoredBelow } from '../../model/read/walk';
import { loadYamlBundle, rootFileIn } from '../../model/read/yaml-bundle';
import { isGenerated } from '../../model/write/generated-files';
import { mayGiveBundle, quotes, usesLibrary } from './app-files';
import { appIn, DEFAULT_APP } from './locate';

/** The folders that hold copies of bundles, if any. */
export const PASSED_OVER = ['node_modules', '.git', '.databricks'];

/** Whether a YAML or JSON file has a `bundle` section. */
export function namesBundle(files: Files, file: string): boolean {
  return /^\uFEFF?(?:\{?\s*"bundle"|'?bundle'?)\s*:/m.test(startOf(files, file));
}

/** Whether synth wrote a file. */
export function isGeneratedFile(files: Files, file: string): boolean {
  return isGenerated(startOf(files, file));
}

/** Whether a file with one of the names for a root file is one. Other tools have a `bundle.yml` too. */
export function isRootFile(files: Files, file: string): boolean {
  return files.kindOf(file) === 'file' && (basename(file).startsWith('databricks.') || namesBundle(files, file));
}

/** A folder and those below it, but for links, what git ignores and {@link PASSED_OVER}. Each has its files of these names. */
export function* filesNamed(names: readonly string[], top: string): Generator<string[]> {
  const queue = [{ folder: top, isIgnored: ignoredBelow(top) }];
  for (const { folder, isIgnored } of queue) {
    yield names.map((name) => join(folder, name)).filter((file) => disk.kindOf(file) && !isIgnored(file, false));
    for (const name of foldersIn(folder)) {
      const inner = join(folder, name);
      if (PASSED_OVER.includes(name) || isIgnored(inner, true)) continue;
      queue.push({ folder: inner, isIgnored: disk.kindOf(join(inner, '.git')) ? ignoredBelow(inner) : isIgnored });
    }
  }
}

/** The root files at or below a folder. */
export function rootFilesBelow(folder: string): string[] {
  return [...filesNamed(ROOT_NAMES, folder)].flatMap((files) => files.find((file) => isRootFile(disk, file)) ?? []);
}

/**
 * The apps and root files at or below a folder. Finding an app leads to running it, and a build script may have the same
 * name, so one counts only if it uses this library or has a generated file beside it.
 */
export function sourcesBelow(folder: string, warn: (message: string) => void): string[] {
  const found = [...filesNamed([DEFAULT_APP, ...ROOT_NAMES], folder)].flatMap((files) => {
    const app = files.find((file) => basename(file) === DEFAULT_APP);
    const root = files.find((file) => file !== app && isRootFile(disk, file));
    if (app && root && isGeneratedFile(disk, root)) return app;
    if (app && usesLibrary(app)) return root ? [app, root] : app;
    if (app && mayGiveBundle(app))
      warn(
        `${displayPath(app)} does not seem to use lakeflow-cdk, so it is not run; if it is an app, list it in \`sources\``,
      );
    return root ?? [];
  });
  return found.sort(compareText);
}

/**
 * The folder that an app of a project runs in, which is its default `outdir`. That is its own, unless it has been
 * synthesized from one above: the file there is generated, has no app beside it, and has a name that this app holds.
 */
export function workingFolderOf(app: string): string {
  const own = dirname(app);
  const folder = foldersUp(own).find((one) => rootFileIn(disk, one) || (one !== own && appIn(one)));
  const root = folder && folder !== own && !appIn(folder) && rootFileIn(disk, folder);
  const name = root && isGeneratedFile(disk, root) && bundleName(loadYamlBundle(root));
  return root && name && quotes(app, name) ? dirname(root) : own;
}

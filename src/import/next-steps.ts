import { basename, dirname, join } from 'node:path';
import { disk, displayPath, foldersUp } from '../base/files';
import { shellWord } from '../base/shell';
import { listed } from '../base/wording';
import { type BundleSource, bundleName } from '../model/bundle';
import { ROOT_NAMES } from '../model/read/loader';
import { rootFileIn } from '../model/read/yaml-bundle';
import { ROOT_FILE } from '../model/write/generated-files';
import { appIn, isApp } from '../project/discovery/locate';
import { APP_FILE } from './generate';

/**
 * The app or root file of the project that a YAML file lies in without being its root file. Ask before the new app is
 * written, since it looks for other apps.
 */
export function projectAround(source: BundleSource): string | undefined {
  const { root, rootFile } = source;
  if (basename(rootFile) === ROOT_FILE) return undefined;
  if (ROOT_NAMES.includes(basename(rootFile))) return disk.kindOf(join(root, ROOT_FILE)) && join(root, ROOT_FILE);
  // A file that names a bundle is one, and only has to mind its own folder.
  const folders = bundleName(source) === undefined ? foldersUp(root) : [root];
  return folders.map((folder) => appIn(folder) ?? rootFileIn(disk, folder)).find(Boolean);
}

/** What to do with an app in `folder` that is a part of such a project. */
export function stepsToJoin({ root, rootFile }: BundleSource, folder: string, project: string): string[] {
  const [app, whole] = [join(folder, APP_FILE), project].map(displayPath);
  const mistake =
    root === dirname(project)
      ? `replace the bundle of ${whole}, and a deploy would delete its jobs`
      : `make a second bundle inside that of ${whole}`;
  return [
    isApp(project)
      ? `move the resources from ${app} into ${whole}, leaving out its new Bundle(), and remove ${app}`
      : `${displayPath(rootFile)} is not the root of its bundle; to import all of that, run import on ${whole}`,
    ...(root === dirname(project)
      ? []
      : [`its local paths start at ${displayPath(root)}, and there they must start at the bundle's root`]),
    `do not synthesize ${app} by itself: it would ${mistake}`,
  ];
}

/** What to do with an app in `folder` that stands for its whole bundle. */
export function stepsToReplace(
  { root, rootFile, yamlFiles }: BundleSource,
  folder: string,
  keptFiles: readonly string[],
): string[] {
  const output = join(root, ROOT_FILE);
  const isSecondRoot = rootFile !== output && ROOT_NAMES.includes(basename(rootFile));
  const replaced = [output, ...keptFiles.map((path) => join(root, path))];
  const redundant = yamlFiles
    .filter((file) => !replaced.includes(file) && !(isSecondRoot && file === rootFile))
    .map(displayPath);
  return [
    'commit what you have, and read the code',
    ...(isSecondRoot ? [`remove ${displayPath(rootFile)}, since a bundle may have only one root file`] : []),
    `lakeflow-cdk synth --force ${shellWord(displayPath(join(folder, APP_FILE)))}    # replaces ${listed(replaced.map(displayPath), 'and', 3)}`,
    ...(redundant.length
      ? [
          'remove these files, which are then redundant unless another bundle includes them:',
          ...redundant.map((file) => `  ${file}`),
        ]
      : []),
  ];
}

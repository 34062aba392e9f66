import { dirname, join } from 'node:path';
import { displayPath, pathFrom } from '../../base/files';
import { get } from '../../base/json';
import { shellWord } from '../../base/shell';
import { APP_FILE } from '../generate';
import { importExtensionIn, specifier } from '../typescript/program';
import { moduleNames } from './code';
import type { JobExport } from './export';
import { type Home, includes, targetsOf } from './home';

/** The flag for the one target that can hold the real job, or a gap for it. Without it, bind would take the default. */
function targetFlag(home: Home | undefined): string[] {
  const targets = targetsOf(home);
  if (home?.source && !home.source.incomplete && !targets.length) return [];
  const live = targets.filter(([, target]) => get(target, 'mode') !== 'development');
  return ['--target', live.length === 1 ? shellWord(live[0][0]) : 'TARGET'];
}

function bindSteps({ key, id }: JobExport, flags: readonly string[]): string[] {
  const words = [shellWord(key), id ?? 'JOB_ID'];
  const args = key.startsWith('-') ? [...flags, '--', ...words] : [...words, ...flags];
  return [
    'after synth and before the first deploy, bind the job, or that deploy creates a second one:',
    `  databricks bundle deployment bind ${args.join(' ')}`,
    ...(id ? [] : ["JOB_ID is the number in the address of the job's page; `databricks jobs list` shows it too"]),
    ...(flags.includes('TARGET')
      ? ['TARGET is not one in development mode, which would rename and pause the job']
      : []),
  ];
}

/** How the project takes over the job, once its app has the code. */
export function adoptionSteps(exported: JobExport, home: Home | undefined): string[] {
  if (!includes(home, exported)) return bindSteps(exported, targetFlag(home));
  return [
    `remove ${displayPath(exported.file)} and check with lakeflow-cdk diff; the key stays the same, so the job needs no bind`,
  ];
}

/** What it takes for a project to have an app. */
export const appSteps = (home: Home | undefined): string[] =>
  home?.handWritten
    ? [`${displayPath(home.handWritten)} is not written by an app yet; to get one, run import on it first`]
    : [];

/** What to do with the file that `--out` has added to a project. */
export function moduleSteps(exported: JobExport, home: Home, folder: string): string[] {
  const { file, name } = moduleNames(exported.key);
  const path = pathFrom(home.app ? dirname(home.app) : home.root, join(folder, file));
  return [
    ...appSteps(home),
    `add to ${home.app ? displayPath(home.app) : 'the app'}:`,
    `  import { ${name} } from ${specifier(path, importExtensionIn(folder))};`,
    `  ${name}(bundle);`,
    ...adoptionSteps(exported, home),
  ];
}

/** What to do with the app that `--out` has written where there was no project. */
export function newAppSteps(exported: JobExport, root: string, folder: string): string[] {
  const isElsewhere = displayPath(root) !== '.';
  return [
    `lakeflow-cdk synth ${shellWord(displayPath(join(folder, APP_FILE)))}`,
    ...(isElsewhere ? [`cd ${shellWord(displayPath(root))}`] : []),
    ...bindSteps(exported, []),
  ];
}

import { dirname } from 'node:path';
import { disk, foldersUp, isInside } from '../../base/files';
import { asMap, getIn } from '../../base/json';
import type { BundleSource } from '../../model/bundle';
import { markerOf } from '../../model/read/markers';
import { loadYamlBundle, rootFileIn } from '../../model/read/yaml-bundle';
import { appIn } from '../../project/discovery/locate';
import type { JobExport } from './export';

/** The project that one job is imported into. Its app is not run: what is known of it comes from its root file. */
export interface Home {
  readonly root: string;
  /** Its app, if the root file names it or it has the usual name and place. */
  readonly app?: string;
  /** Its root file, if there is no app that writes it. */
  readonly handWritten?: string;
  readonly source?: BundleSource;
}

function homeAround(start: string): Home | undefined {
  const folders = foldersUp(start);
  const app = folders.map(appIn).find(Boolean);
  const rootFile = folders.map((folder) => rootFileIn(disk, folder)).find(Boolean);
  if (!rootFile) return app ? { root: dirname(app), app } : undefined;
  const root = dirname(rootFile);
  const marker = markerOf(rootFile);
  // An app further up is that of another bundle, unless it has written this file.
  const isOwn = app !== undefined && (marker || isInside(root, app));
  const own = marker?.app ?? (isOwn ? app : undefined);
  return { root, source: loadYamlBundle(rootFile), ...(own ? { app: own } : marker ? {} : { handWritten: rootFile }) };
}

/** Whether the project deploys a job's file already. */
export const includes = (home: Home | undefined, { file }: JobExport): boolean =>
  home?.source?.yamlFiles.includes(file) ?? false;

/** The project that includes the job's file, or else the one around `destination`, or else the one that its YAML lies in. */
export function homeOf(exported: JobExport, destination: string): Home | undefined {
  const own = exported.form === 'bundle' ? homeAround(dirname(exported.file)) : undefined;
  return includes(own, exported) ? own : (homeAround(destination) ?? own);
}

/** The targets of the project, each with what it says. */
export const targetsOf = (home: Home | undefined): [string, unknown][] =>
  Object.entries(asMap(home?.source?.document.targets));

/** What the project says of the same key, which the code does not have. */
export function homeNotes(home: Home | undefined, exported: JobExport): string[] {
  const place = ['resources', 'jobs', exported.key];
  const overlays = targetsOf(home).filter(([, target]) => getIn(target, place) !== undefined);
  if (includes(home, exported))
    return overlays.map(([name]) => `the target ${name} changes this job elsewhere, which is not in the code`);
  return overlays.length || getIn(home?.source?.document, place) !== undefined
    ? [
        `the bundle has a job with the key ${exported.key} already; if this is another, give it another key, also for bind`,
      ]
    : [];
}

// Which bundles of a git revision were in the project, and which of those the user asks about.
import { dirname, join } from 'node:path';
import { UsageError } from '../../base/errors';
import { disk, foldersUp, isInside, realPath, realPlace } from '../../base/files';
import { memoByText } from '../../base/memo';
import { ROOT_NAMES } from '../../model/read/loader';
import { markerOf } from '../../model/read/markers';
import { reaches } from '../../model/read/walk';
import { DEFAULT_APP } from '../../model/write/generated-files';
import { ValidationError } from '../../synth/validation-error';
import { configFileIn } from '../config/config';
import { readConfig } from '../config/configs';
import { matchesOf } from '../discovery/search';
import { isRootFile } from '../discovery/survey';
import type { LoadedProject } from '../project';
import type { Revision } from './revision';

/** A root file of a revision. */
export interface FormerFile {
  readonly file: string;
  /** It was at or below a path that is asked about, or an app that is has generated it. */
  readonly isAsked: boolean;
  /** It was in a configured project that is loaded. */
  readonly isInProject: boolean;
}

/** What the `sources` of a configuration file of a revision matched. Unset if it left nothing out. */
function listedAt(revision: Revision, file: string): string[] | undefined {
  try {
    const { folder, settings } = readConfig(file, revision);
    return settings.sources?.flatMap((entry) => matchesOf(entry, folder, revision));
  } catch (error) {
    if (error instanceof ValidationError || error instanceof UsageError) return undefined; // What it said then cannot be mended now.
    throw error;
  }
}

/** A test of whether a path was in its project at a revision, or held something that was. */
export function listedTest(revision: Revision): (path: string) => boolean {
  const listedIn = memoByText((file) => listedAt(revision, file));
  return (path) => {
    const folders = foldersUp(dirname(path)).filter((folder) => revision.holds(folder));
    const outermost = folders.flatMap((folder) => configFileIn(revision, folder) ?? []).at(-1);
    return (
      (outermost ? listedIn(outermost) : undefined)?.some((one) => reaches(one, path) || isInside(path, one)) ?? true
    );
  };
}

/** The root files of a revision, but for those that its `sources` left out. An app cannot be run as it was, so they stand for it. */
export function formerFiles(
  revision: Revision,
  project: LoadedProject,
  wasListed: (path: string) => boolean,
): FormerFile[] {
  const searched = project.facts.searched.map(realPath);
  const homes = project.bundles.flatMap((bundle) => project.chainOf(bundle)[0]?.folder ?? []);
  const realHomes = [...new Set(homes)].map(realPath);
  const apps = new Set(project.chosen.flatMap(({ bundle: { app } }) => (app ? realPlace(app.file) : [])));
  return revision.named(ROOT_NAMES).flatMap((file) => {
    if (!reaches(revision.top, file) || !revision.kindOf(file) || !isRootFile(revision, file)) return [];
    const marker = markerOf(file, revision);
    const named = marker && (marker.app ?? join(dirname(file), DEFAULT_APP));
    const app = named && revision.kindOf(named) ? named : undefined;
    const places = [file, ...(app ? [app] : [])];
    const liesIn = (folders: readonly string[]): boolean =>
      folders.some((folder) => places.some((place) => isInside(folder, place)));
    const isOfApp = app !== undefined && apps.has(app);
    // A file that names no app may be that of any app above it.
    const mayBeOfApp = marker && !app && [...apps].some((one) => isInside(dirname(one), file)) && !disk.kindOf(file);
    if (!isOfApp && !mayBeOfApp && !places.some(wasListed)) return [];
    return {
      file,
      isAsked: isOfApp || !!mayBeOfApp || liesIn(searched),
      isInProject: liesIn(realHomes),
    };
  });
}

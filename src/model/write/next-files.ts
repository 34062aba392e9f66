// The files of a bundle as the next synth will leave them.
import { join, posix } from 'node:path';
import { disk, type Files, filesBelow, NO_FILES, startOf, withTexts } from '../../base/files';
import { markerOf } from '../read/markers';
import { listedIn, OWN_FOLDER, ROOT_FILE, unwritable, withMarker } from './generated-files';

/** The files that the last synth wrote beside the root file, and that still have the marker. */
export function lastGenerated(root: string): string[] {
  const { files, folders } = listedIn(startOf(disk, join(root, ROOT_FILE)));
  const nearby = [
    ...filesBelow(disk, root, OWN_FOLDER),
    ...folders.flatMap((folder) => disk.list(join(root, folder)).map((name) => posix.join(folder, name))),
  ];
  const own = nearby.filter((path) => !unwritable(path) && markerOf(join(root, path))?.path === path);
  const listed = files.filter((path) => markerOf(join(root, path)));
  return [...new Set([...own.sort(), ...listed])].map((path) => join(root, path));
}

/** The disk with these texts beside the root file, in place of what the last synth wrote there. */
export function nextFiles(root: string, texts: ReadonlyMap<string, string>, seesNoFiles: boolean): Files {
  const removed = seesNoFiles ? [] : lastGenerated(root).map((file) => [file, undefined] as const);
  const written = [...texts].map(([path, text]) => [join(root, path), withMarker(path, text)] as const);
  return withTexts(seesNoFiles ? NO_FILES : disk, new Map([...removed, ...written]));
}

// The files of a bundle as the next synth will leave them.
import { join } from 'node:path';
import { disk, type Files, NO_FILES, startOf, withTexts } from '../../base/files';
import { markerOf } from '../read/markers';
import { listedFiles, ROOT_FILE, withMarker } from './generated-files';

/** The files that the last synth wrote beside the root file, and that still have the marker. */
export function lastGenerated(root: string): string[] {
  const listed = listedFiles(startOf(disk, join(root, ROOT_FILE)));
  return listed.map((path) => join(root, path)).filter((file) => markerOf(file));
}

/** The disk with these texts beside the root file, in place of what the last synth wrote there. */
export function nextFiles(root: string, texts: ReadonlyMap<string, string>, seesNoFiles: boolean): Files {
  const removed = seesNoFiles ? [] : lastGenerated(root).map((file) => [file, undefined] as const);
  const written = [...texts].map(([path, text]) => [join(root, path), withMarker(path, text)] as const);
  return withTexts(seesNoFiles ? NO_FILES : disk, new Map([...removed, ...written]));
}

import { dirname, resolve } from 'node:path';
import { disk, type Files, realPath, startOf } from '../../base/files';
import { appNamedIn, isGenerated } from '../write/generated-files';

/** Enough of a file to hold its marker. */
const MARKER_BYTES = 16_384;

/** What the marker of a generated file says. */
export interface Marker {
  /** The app that wrote the file, without links in its folder. Unset if the file names none. */
  readonly app?: string;
}

/** The marker in the text of a file, if synth wrote it. */
export function markerIn(text: string, file: string): Marker | undefined {
  if (!isGenerated(text)) return undefined;
  const name = appNamedIn(text);
  return name === undefined ? {} : { app: resolve(realPath(dirname(file)), name) };
}

/** The marker of a file, if synth wrote it. */
export function markerOf(file: string, files: Files = disk): Marker | undefined {
  return markerIn(startOf(files, file, MARKER_BYTES), file);
}

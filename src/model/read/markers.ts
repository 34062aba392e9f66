import { dirname, resolve } from 'node:path';
import { disk, type Files, realPath, startOf } from '../../base/files';
import { unnoted } from '../../base/reads';
import { isGenerated, signatureIn } from '../write/generated-files';

/** Enough of a file to hold its marker. */
const MARKER_BYTES = 16_384;

/** What the marker of a generated file says. */
export interface Marker {
  /** The app that wrote the file, without links in its folder. Unset if the file names none. */
  readonly app?: string;
  /** The path from the bundle's root at which the file was written. Unset if the file names none. */
  readonly path?: string;
}

/** The marker in the text of a file, if synth wrote it. */
export function markerIn(text: string, file: string): Marker | undefined {
  if (!isGenerated(text)) return undefined;
  const { app, path } = signatureIn(text);
  return { app: app && resolve(realPath(dirname(file)), app), path };
}

/** The marker of a file, if synth wrote it. */
export function markerOf(file: string, files: Files = disk): Marker | undefined {
  // Synth looks at the start of every file, such as a log of its own output, which a watch must not follow.
  return unnoted(() => markerIn(startOf(files, file, MARKER_BYTES), file));
}

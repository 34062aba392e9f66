// The generated root files that no app gives.
import { dirname } from 'node:path';
import { disk, displayPath, type Files, realPath, realPlace, startOf } from '../base/files';
import { groupBy } from '../base/json';
import { quoted } from '../base/wording';
import { bundleName } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { markerOf } from '../model/read/markers';
import { loadYamlBundle } from '../model/read/yaml-bundle';
import { comparableText } from '../model/write/generated-files';
import { fileFinding } from './file-finding';
import type { LoadedBundle } from './loaded-bundle';

/** A generated root file that no app of the project gives. */
export interface StaleBundle {
  readonly file: string;
  /** The app that has run, and no longer gives it. Unset if no app is found for the file. */
  readonly formerApp?: string;
}

/** The text of a root file, whichever app it names. */
export function rootFileText(file: string, files: Files = disk): string {
  return comparableText(startOf(files, file, Number.POSITIVE_INFINITY));
}

/** Tells what a root file is to the bundles that some apps have given. */
export class Generated {
  private readonly apps: ReadonlyMap<string, string>;
  private readonly outdirs: ReadonlySet<string>;
  private copies?: ReadonlySet<string>;
  /** The bundles that have no root file yet, by name. */
  private readonly unwritten: ReadonlyMap<string | undefined, readonly LoadedBundle[]>;

  constructor(private readonly given: readonly LoadedBundle[]) {
    this.apps = new Map(given.map(({ file }) => [realPlace(file), file]));
    this.outdirs = new Set(given.map(({ source }) => realPath(source.root)));
    this.unwritten = groupBy(
      given.filter(({ source }) => !disk.kindOf(source.rootFile)),
      ({ name }) => name,
    );
  }

  /** Whether an app gives the bundle in the file's folder. */
  isGiven(file: string): boolean {
    return this.outdirs.has(realPath(dirname(file)));
  }

  /** Whether a file has just the text of one that is given, and includes nothing, as a test's copy does. */
  isCopy(file: string): boolean {
    this.copies ??= new Set(this.given.map(({ source }) => rootFileText(source.rootFile)));
    return this.copies.has(rootFileText(file)) && loadYamlBundle(file).yamlFiles.length === 1;
  }

  /** The app that has left a file behind. If the file names none, that is one whose bundle of that name is now elsewhere. */
  formerAppOf(file: string): string | undefined {
    const marker = this.isGiven(file) ? undefined : markerOf(file);
    if (marker?.app) return this.apps.get(marker.app);
    return marker && this.unwritten.size ? this.unwritten.get(bundleName(loadYamlBundle(file)))?.[0].file : undefined;
  }
}

/** Why a generated file has no app. */
export function whyWithoutApp(file: string): string {
  const { app } = markerOf(file) ?? {};
  return app ? `its app, ${displayPath(app)}, is not there` : 'it does not name its app';
}

export function staleFinding({ file, formerApp }: StaleBundle): Diagnostic {
  const [shown, folder] = [displayPath(file), quoted(displayPath(dirname(file)))];
  const words = formerApp
    ? {
        message: `${displayPath(formerApp)} no longer gives a bundle with the outdir ${folder}, but ${shown} can still be deployed`,
        hint: 'set `outdir`, which starts at the folder of the app; or delete the file, after `databricks bundle destroy` if what it deployed is to go too',
      }
    : {
        message: `${shown} is generated, but ${whyWithoutApp(file)}, so it may be stale`,
        hint: 'name its app to `lakeflow-cdk synth` once, with --force if that has moved; or delete the file, or its first line to keep it by hand',
      };
  return fileFinding('stale-bundle', words, file);
}

import { resolve } from 'node:path';
import { InputError, UsageError } from '../base/errors';
import { disk, displayPath, realPlace, withTexts } from '../base/files';
import { get } from '../base/json';
import { memo } from '../base/memo';
import { listed } from '../base/wording';
import type { Diagnostic } from '../model/diagnostics';
import { markerOf } from '../model/read/markers';
import { readTeamSchema } from '../model/read/team-schema';
import type { LoadOptions } from '../model/read/yaml-bundle';
import type { EditedTexts } from '../model/write/edits';
import type { Schema } from '../schema/types';
import { explainThrown } from './apps/thrown';
import type { AppHost } from './apps/wait-for-app';
import type { Config } from './config/config';
import type { Chain } from './config/configs';
import type { PlaceFinder } from './discovery/finder';
import { findSources, type Request, type SourceFile, type Sources } from './discovery/sources';
import { appOf } from './discovery/survey';
import { fileFinding } from './file-finding';
import { loadYaml } from './load';
import { loadApps, oneForEachOutdir, type UnnamedEntry } from './load-apps';
import { LoadedBundle } from './loaded-bundle';
import { LoadedProject, withDistinctNames } from './project';
import { Generated, type StaleBundle, whyWithoutApp } from './stale-bundles';

const schemaIn = memo((config: Config): Schema => {
  try {
    return readTeamSchema(resolve(config.folder, `${config.settings.schema}`), 'the schema');
  } catch (error) {
    if (error instanceof UsageError) config.refuse([{ at: ['schema'], message: error.message }]);
    throw error;
  }
});

function schemaOf(chain: Chain): Schema | undefined {
  const nearest = chain.findLast(({ settings }) => settings.schema !== undefined);
  return nearest && schemaIn(nearest);
}

/** A bundle with what the configurations say of its targets, where it does not say so itself. */
export function configured(bundle: LoadedBundle, chain: Chain): LoadedBundle {
  if (!chain.some(({ settings }) => settings.targets)) return bundle;
  const targets = bundle.source.targets.map((own) =>
    Object.assign({}, ...chain.map(({ settings }) => get(settings.targets, own.name)), own),
  );
  return new LoadedBundle({ ...bundle.source, targets }, bundle.app);
}

function failureOf(file: string, error: unknown): Diagnostic {
  const { message, site } = explainThrown(error);
  const at = error instanceof InputError || !site.file ? {} : site;
  const words = { message: `${displayPath(file)} fails to load, so it is not checked: ${message}` };
  return fileFinding('bundle-not-loaded', words, at.file ?? file, { line: at.line });
}

/** The root files of those bundles that cannot be read whole. */
export function brokenFiles(found: readonly Pick<UnnamedEntry, 'bundle'>[]): string[] {
  return found.flatMap(({ bundle: { source } }) => (source.incomplete ? displayPath(source.rootFile) : []));
}

/** Says that some bundles, which the user has not asked about, are out of sight. */
export function warnOfUnseen(files: readonly string[], warn: (message: string) => void): void {
  if (files.length)
    warn(`${listed(files, 'and', 3)} cannot be loaded, so the links to it are not seen; validate says why`);
}

/** How {@link loadProject} reads. */
interface ProjectOptions extends Omit<LoadOptions, 'files'> {
  /** What some files of YAML are taken to hold. */
  readonly edited?: EditedTexts;
}

/** The loading of one request. */
class Loading {
  readonly found: UnnamedEntry[] = [];
  readonly failed: (SourceFile & { readonly thrown: unknown })[];
  readonly stale: StaleBundle[] = [];
  readonly replaced: LoadedBundle[] = [];
  private readonly asWritten: ReadonlySet<string>;

  constructor(
    private readonly request: Request,
    private readonly sources: Sources,
    private readonly options: ProjectOptions,
  ) {
    this.asWritten = new Set(sources.finder.asWritten.map(realPlace));
    this.failed = sources.closed.map(({ reason, ...one }) => ({
      ...one,
      thrown: new InputError(`the folder cannot be read: ${reason}`),
    }));
  }

  /** Runs the apps, and returns every bundle that they give. */
  async runApps(host: AppHost): Promise<LoadedBundle[]> {
    const { apps, rootFiles, configs } = this.sources;
    const schema = this.options.schema?.file;
    const orders = apps.map(({ file }) => ({
      file,
      schema,
      fallbackSchema: schema ?? schemaOf(configs.of(file))?.file,
      edited: this.options.edited,
    }));
    const askedFiles = new Set(rootFiles.flatMap(({ file, asked }) => (asked === 'no' ? [] : realPlace(file))));
    const isAsked = (rootFile: string, asked: SourceFile['asked']): boolean =>
      askedFiles.has(realPlace(rootFile)) || (asked === 'files' && this.sources.isSearched(rootFile));
    const given = (await loadApps(orders, host)).flatMap((result, index) => {
      const { file, asked } = apps[index];
      if ('thrown' in result) this.failed.push({ file, asked, ...result });
      return ('thrown' in result ? [] : result).map((bundle) => ({
        bundle: configured(bundle, configs.of(file, bundle.source.rootFile)),
        isChosen: asked === 'whole' || isAsked(bundle.source.rootFile, asked),
      }));
    });
    this.found.push(
      ...oneForEachOutdir(given.filter(({ bundle }) => !this.asWritten.has(realPlace(bundle.source.rootFile)))),
    );
    return given.map(({ bundle }) => bundle);
  }

  /** Reads the root files that no app stands for, with those that the apps have left behind elsewhere. */
  readRootFiles(given: readonly LoadedBundle[]): void {
    const { apps, rootFiles, finder } = this.sources;
    const generated = new Generated(given);
    const asked = new Set(apps.flatMap(({ file, asked }) => (asked === 'whole' ? file : [])));
    const around = new Set([...asked].flatMap((app) => finder.rootFilesAround(app)));
    const left = new Map(
      [...around].flatMap((file) => (asked.has(`${generated.formerAppOf(file)}`) ? [[realPlace(file), file]] : [])),
    );
    const all = new Map(rootFiles.map((one) => [realPlace(one.file), one]));
    for (const [place, file] of left) all.set(place, { file, asked: 'whole' });
    for (const source of all.values()) {
      if (this.asWritten.has(realPlace(source.file))) this.add(source);
      else if (markerOf(source.file)) this.addGenerated(source, generated);
      else if (!generated.isGiven(source.file)) this.add(source);
      else if (source.asked !== 'no' && !this.request.wantsApp) this.replaced.push(this.read(source.file));
    }
  }

  private addGenerated(source: SourceFile, generated: Generated): void {
    const { file, asked } = source;
    const app = appOf(file);
    const hasFailed = app && this.failed.some((one) => realPlace(one.file) === realPlace(app));
    if (generated.isGiven(file) || hasFailed || generated.isCopy(file)) return;
    if (asked !== 'no') this.stale.push({ file, formerApp: generated.formerAppOf(file) });
    this.add(source);
  }

  private add(source: SourceFile): void {
    const asked = this.request.wantsApp ? 'no' : source.asked;
    try {
      this.found.push({ bundle: this.read(source.file), isChosen: asked !== 'no' });
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      this.failed.push({ ...source, asked, thrown });
    }
  }

  private read(file: string): LoadedBundle {
    const chain = this.sources.configs.of(file);
    const { edited, schema = schemaOf(chain), ...options } = this.options;
    return configured(loadYaml(file, { ...options, schema, files: edited && withTexts(disk, edited) }), chain);
  }
}

function requireIncluded({ toBeIncluded }: PlaceFinder, found: readonly UnnamedEntry[]): void {
  const stray = toBeIncluded.find((file) => !found.some(({ bundle }) => bundle.source.yamlFiles.includes(file)));
  if (stray && !found.some(({ bundle }) => bundle.source.incomplete))
    throw new UsageError(
      `no bundle includes ${displayPath(stray)}, so nothing in it is deployed; add it to \`include\``,
    );
}

/** Loads the bundles that the user means, and the rest of their project. One of several that fails is a finding, and the only one throws. */
export async function loadProject(
  request: Request,
  host: AppHost,
  options: ProjectOptions = {},
): Promise<LoadedProject> {
  const sources = findSources(request, host.warn);
  const loading = new Loading(request, sources, options);
  loading.readRootFiles(await loading.runApps(host));
  const { found, failed, stale, replaced } = loading;
  const failures = failed.filter(({ asked }) => asked !== 'no');
  const isOnlyOne = failures.length === 1 && !found.some(({ isChosen }) => isChosen) && !request.areChanged;
  if (isOnlyOne && !sources.closed.length) throw failures[0].thrown;
  if (!failed.length) requireIncluded(sources.finder, found);
  const missed = failed.flatMap(({ file, asked }) => (asked === 'no' ? displayPath(file) : []));
  warnOfUnseen([...missed, ...brokenFiles(found.filter(({ isChosen }) => !isChosen))], host.warn);
  for (const { file } of request.wantsApp ? [] : stale.filter(({ formerApp }) => !formerApp))
    host.warn(`${displayPath(file)} is read as it was last generated, since ${whyWithoutApp(file)}`);
  return new LoadedProject(withDistinctNames(found), {
    configs: sources.configs,
    failures: failures.map(({ file, thrown }) => failureOf(file, thrown)),
    unloaded: failed.map(({ file }) => file),
    searched: sources.finder.searched,
    stale,
    replaced,
  });
}

import { dirname, resolve } from 'node:path';
import { InputError, UsageError } from '../base/errors';
import { disk, displayPath, isInside, realPath } from '../base/files';
import { get, groupBy } from '../base/json';
import { listed } from '../base/wording';
import type { Diagnostic } from '../model/diagnostics';
import { readTeamSchema } from '../model/read/team-schema';
import type { LoadOptions } from '../model/read/yaml-bundle';
import type { Schema } from '../schema/types';
import type { AppHost } from './apps/run-app';
import { explainThrown } from './apps/thrown';
import type { Config } from './config/config';
import type { Request } from './discovery/finder';
import { isApp } from './discovery/locate';
import { findSources, type Sources } from './discovery/sources';
import { isGeneratedFile, workingFolderOf } from './discovery/survey';
import { loadApp, loadYaml } from './load';
import { LoadedBundle } from './loaded-bundle';
import { Project, withDistinctNames } from './project';

interface Found {
  readonly bundle: LoadedBundle;
  readonly isChosen: boolean;
}

function schemaOf(config: Config | undefined): Schema | undefined {
  const path = config?.settings.schema;
  try {
    return config && path !== undefined ? readTeamSchema(resolve(config.folder, path), 'the schema') : undefined;
  } catch (error) {
    if (error instanceof UsageError) config?.refuse([{ at: ['schema'], message: error.message }]);
    throw error;
  }
}

/** A bundle with what the configuration says of its targets, where it does not say so itself. */
function configured(bundle: LoadedBundle, config: Config | undefined): LoadedBundle {
  const described = config?.settings.targets;
  if (!described) return bundle;
  const targets = bundle.source.targets.map((own) => ({ ...(get(described, own.name) as object), ...own }));
  return new LoadedBundle({ ...bundle.source, targets }, bundle.app);
}

function failureOf(source: string, error: unknown): Diagnostic {
  const { message, site } = explainThrown(error);
  const isOwnLine = !(error instanceof InputError) && site.file !== undefined;
  return {
    rule: 'bundle-not-loaded',
    severity: 'error',
    message: `${displayPath(source)} fails to load, so it is not checked: ${message}`,
    targets: [],
    path: '',
    location: { file: displayPath((isOwnLine && site.file) || source), line: (isOwnLine && site.line) || 1 },
  };
}

/** Each bundle once. An app stands for the file that it generates, unless only that file is chosen. */
function countedOnce(found: readonly Found[]): Found[] {
  const placeOf = ({ bundle: { app, source } }: Found): string =>
    `${app !== undefined || isGeneratedFile(disk, source.rootFile)} ${realPath(source.rootFile)}`;
  const rank = ({ bundle, isChosen }: Found): number => 2 * Number(isChosen) + Number(bundle.app !== undefined);
  return [...groupBy(found, placeOf).values()].map((same) => {
    const apps = same.flatMap(({ bundle }) => (bundle.app ? bundle : []));
    const twin = apps.find(({ name }) => name !== apps[0].name);
    if (twin)
      throw new InputError(
        `the bundles '${apps[0].name}' and '${twin.name}' both have the outdir ${displayPath(twin.source.root)}; give each its own, as in outdir: fromThisFile('.')`,
      );
    return same.reduce((best, one) => (rank(one) > rank(best) ? one : best));
  });
}

/** The bundles without the copies of an app's generated file below that app, such as a test's. */
function withoutCopies(found: readonly Found[]): Found[] {
  const byName = groupBy(found, ({ bundle }) => bundle.name);
  const isCopy = ({ bundle: { app, name, source }, isChosen }: Found): boolean =>
    !app &&
    (byName.get(name) ?? []).some(
      (one) => one.bundle.app && (one.isChosen || !isChosen) && isInside(dirname(one.bundle.app.file), source.root),
    ) &&
    isGeneratedFile(disk, source.rootFile);
  return found.filter((one) => !isCopy(one));
}

/** The root files of those bundles that cannot be read whole. */
export function brokenFiles(found: readonly Pick<Found, 'bundle'>[]): string[] {
  return found.flatMap(({ bundle: { source } }) => (source.incomplete ? displayPath(source.rootFile) : []));
}

/** Says that some bundles, which the user has not asked about, are out of sight. */
export function warnOfUnseen(files: readonly string[], warn: (message: string) => void): void {
  if (files.length)
    warn(`${listed(files, 'and', 3)} cannot be loaded, so the links to it are not seen; validate says why`);
}

function requireIncluded({ toBeIncluded }: Sources, found: readonly Found[], isWhole: boolean): void {
  const stray = toBeIncluded.find((file) => !found.some(({ bundle }) => bundle.source.yamlFiles.includes(file)));
  if (stray && isWhole && !found.some(({ bundle }) => bundle.source.incomplete))
    throw new UsageError(
      `no bundle includes ${displayPath(stray)}, so nothing in it is deployed; add it to \`include\``,
    );
}

/**
 * Loads the bundles that the user means, and the rest of their project. One of several that fails is a finding, and the
 * only one throws. Apps run one at a time, since waiting for one watches the whole process.
 */
export async function loadProject(request: Request, host: AppHost, options: LoadOptions = {}): Promise<Project> {
  const sources = findSources(request, host.warn);
  const { config, chosen, others, lone, searched, apart } = sources;
  const fallback = options.schema ? undefined : schemaOf(config);
  const load = async (source: string): Promise<LoadedBundle[]> =>
    isApp(source)
      ? loadApp(
          source,
          { ...host, folder: source === lone ? undefined : workingFolderOf(source) },
          options.schema,
          fallback,
        )
      : [loadYaml(source, { ...options, schema: options.schema ?? fallback })];

  const [found, failures, missed]: [Found[], Diagnostic[], string[]] = [[], [], []];
  for (const [index, source] of [...chosen, ...others].entries()) {
    const isChosen = index < chosen.length && (!request.wantsApp || isApp(source));
    try {
      for (const bundle of await load(source)) found.push({ bundle: configured(bundle, config), isChosen });
    } catch (error) {
      if (isChosen && chosen.length === 1 && !request.areChanged) throw error;
      if (isChosen) failures.push(failureOf(source, error));
      else missed.push(displayPath(source));
    }
  }
  warnOfUnseen([...missed, ...brokenFiles(found.filter(({ isChosen }) => !isChosen))], host.warn);
  const hasGaps = failures.length + missed.length > 0;
  requireIncluded(sources, found, !hasGaps);
  return new Project(withDistinctNames(withoutCopies(countedOnce(found))), {
    config,
    failures,
    hasGaps,
    searched,
    apart,
  });
}

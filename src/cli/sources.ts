import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../base/errors';
import { displayPath } from '../base/files';
import { asMap, get } from '../base/json';
import { didYouMean } from '../base/suggest';
import { listed, quoted } from '../base/wording';
import type { Bundle } from '../constructs/core/bundle';
import { compile } from '../constructs/core/compile';
import { ValidationError } from '../constructs/core/validation-error';
import type { BundleSource, ResolvedBundle, ResolveOptions } from '../model/bundle';
import { type LoadOptions, loadYamlBundle, ROOT_NAMES } from '../model/read/load';
import { resolveTarget, targetNamed } from '../model/resolve/resolve';
import { textReport } from '../report/diagnostics';
import { CATALOGUE } from '../rules/catalogue';
import { validate } from '../rules/engine';
import type * as model from '../schema/generated/model';
import type { Arguments, Flag, Io } from './command';

/** A bundle from an app or from YAML. */
export interface Loaded {
  readonly source: BundleSource;
  /** Unset for YAML. */
  readonly bundle?: Bundle;
}

const DEFAULT_APP = 'bundle.ts';
const APP = /\.[cm]?[jt]s$/;

/** The flags that give variables and the user. */
export const RESOLVE_FLAGS: Readonly<Record<string, Flag>> = {
  var: { value: 'NAME=VALUE', repeats: true, help: 'Set a variable, as BUNDLE_VAR_<name> also does' },
  user: { value: 'NAME', help: 'The user who deploys; without it, references to the user stay as they are' },
};

/** The flags of commands that look at one target of one bundle. */
export const TARGET_FLAGS: Readonly<Record<string, Flag>> = {
  target: { value: 'NAME', short: 't', help: 'The target; without it, the default or only one' },
  bundle: { value: 'NAME', help: 'The bundle, where an app gives several' },
  ...RESOLVE_FLAGS,
};

const hasRootFile = (folder: string): boolean => ROOT_NAMES.some((name) => existsSync(join(folder, name)));

/** The absolute path of the app file, YAML file or folder that the user means. */
export function locate(given: string | undefined, accepts: 'app' | 'yaml' | 'either'): string {
  const path = resolve(given ?? '.');
  if (!existsSync(path)) throw new UsageError(`${given} does not exist`);
  if (!statSync(path).isDirectory()) {
    if (APP.test(path) ? accepts !== 'yaml' : accepts !== 'app' && /\.(?:ya?ml|json)$/i.test(path)) return path;
    const wanted = {
      app: 'an app such as bundle.ts',
      yaml: 'a YAML file or its folder',
      either: 'an app, a YAML file or a folder',
    };
    throw new UsageError(`${given} is not ${wanted[accepts]}`);
  }
  const app = accepts !== 'yaml' && existsSync(join(path, DEFAULT_APP)) ? join(path, DEFAULT_APP) : undefined;
  const yaml = accepts !== 'app' && hasRootFile(path) ? path : undefined;
  const found = given === undefined ? (app ?? yaml) : (yaml ?? app);
  if (found) return found;
  // As the Databricks CLI does, look upwards for the bundle that the working directory is in.
  for (
    let folder = path;
    given === undefined && accepts !== 'app' && dirname(folder) !== folder;
    folder = dirname(folder)
  ) {
    if (hasRootFile(dirname(folder))) return dirname(folder);
  }
  const names = [...(accepts === 'yaml' ? [] : [DEFAULT_APP]), ...(accepts === 'app' ? [] : [ROOT_NAMES[0]])];
  throw new UsageError(
    `there is no ${listed(names, 'or')} in ${given === undefined ? 'this folder' : displayPath(path)}; name a source, or start with \`lakeflow-cdk init\``,
  );
}

/** The bundles of an app. */
export function loadBundles(file: string): Promise<Bundle[]> {
  return (require('../project/app') as typeof import('../project/app')).loadApp(file);
}

/** The bundles that a source gives. */
export async function loadSources(
  given: string | undefined,
  options: LoadOptions = { overrideFiles: true },
): Promise<Loaded[]> {
  const path = locate(given, 'either');
  if (!APP.test(path) || statSync(path).isDirectory()) return [{ source: loadYamlBundle(path, options) }];
  return (await loadBundles(path)).map((bundle) => ({ bundle, source: compile(bundle).source }));
}

/** What `--user`, `--var` and the environment say. */
export function resolveOptions(args: Arguments, io: Io, sources: readonly BundleSource[]): ResolveOptions {
  const declared = new Map(sources.flatMap(({ document }) => Object.entries(asMap(document.variables))));
  const fromEnvironment = [...declared.keys()].flatMap((name) =>
    io.env[`BUNDLE_VAR_${name}`] === undefined ? [] : [[name, io.env[`BUNDLE_VAR_${name}`] as string]],
  );
  const fromFlags = args
    .all('var')
    .flatMap((text) => text.split(','))
    .map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (name === undefined)
        throw new UsageError(
          `--var takes NAME=VALUE, not ${quoted(pair)}; for a value with a comma, use BUNDLE_VAR_<name>`,
        );
      if (!declared.has(name) && !sources.some(({ incomplete }) => incomplete)) {
        throw new UsageError(
          `--var sets ${quoted(name)}, which is not declared; ${didYouMean(name, declared.keys(), 'declare it first')}`,
        );
      }
      return [name, value];
    });
  const given = [...fromEnvironment, ...fromFlags];
  const complex = given.find(([name]) => get(declared.get(name), 'type') === 'complex');
  if (complex)
    throw new UsageError(
      `the variable ${quoted(complex[0])} is complex, so neither --var nor BUNDLE_VAR_${complex[0]} can set it`,
    );
  return { user: args.one('user'), variables: Object.fromEntries(given) };
}

/**
 * `source`, for a command that shows its model. Values that were dropped or changed on the way are reported, and a
 * file or construct that was lost as a whole is an error, since the model would then mislead.
 */
export function requireWhole(source: BundleSource, io: Io): BundleSource {
  const early = new Set(source.findings.map(({ rule }) => rule));
  const diagnostics = early.size ? validate(source).filter(({ rule }) => early.has(rule)) : [];
  if (diagnostics.some(({ rule }) => CATALOGUE.get(rule)?.acknowledgeable === false))
    throw new ValidationError(diagnostics);
  io.err.write(textReport(diagnostics, io.err));
  return source;
}

/** The bundle with this name, or the only one. */
export function chooseBundle(all: readonly Loaded[], name: string | undefined): Loaded {
  const names = all.map(({ source }) => String(get(source.document.bundle, 'name')));
  const loaded = name === undefined ? (all.length === 1 ? all[0] : undefined) : all[names.indexOf(name)];
  if (!loaded) throw new UsageError(`choose a bundle with --bundle: ${listed(names, 'or')}`);
  return loaded;
}

/** The resolved model of the one target that the arguments choose. */
export async function loadTarget(args: Arguments, io: Io, options?: LoadOptions): Promise<ResolvedBundle> {
  const source = requireWhole(
    chooseBundle(await loadSources(args.positionals[0], options), args.one('bundle')).source,
    io,
  );
  return resolveTarget(source, targetNamed(source, args.one('target')), resolveOptions(args, io, [source])).bundle;
}

/** The job that `--job` names. */
export function jobNamed({ resources: { jobs }, target }: ResolvedBundle, key: string): model.Job {
  if (Object.hasOwn(jobs, key)) return jobs[key];
  throw new UsageError(
    `${target.name} has no job ${quoted(key)}; ${didYouMean(key, Object.keys(jobs), `it has ${listed(Object.keys(jobs)) || 'none'}`)}`,
  );
}

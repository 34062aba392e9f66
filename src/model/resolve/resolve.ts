import { UsageError } from '../../base/errors';
import { asMap, get, getIn, isMap, type Json, type JsonMap } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { listed } from '../../base/wording';
import type * as model from '../../schema/generated/model';
import type { BundleSource, ResolvedBundle, ResolvedTarget, ResolveOptions } from '../bundle';
import { type Finding, type Flaws, Log } from '../findings';
import { copy, mapChildren, originOf, setIn } from '../origins';
import { rebasePaths } from '../paths';
import { foldKeyedLists, selectTarget } from './merge';
import { dropEmpty, finishJob, finishPipeline, presetsOf, type TargetEffects } from './presets';
import { Substitution } from './variables';

/** One target of a bundle, at the stages that rules look at. */
export interface Resolution {
  /** The configuration after the target merge, with references as they were written. */
  readonly written: JsonMap;
  /** The resources of `written` with references replaced, and nothing else changed. */
  readonly substituted: JsonMap;
  /** The resources after variables and folding, before presets and the CLI's fix-ups. */
  readonly declared: model.Resources;
  readonly bundle: ResolvedBundle;
  readonly findings: readonly Finding[];
  readonly flaws: Flaws;
}

const USER = '${workspace.current_user.userName}';
/** The folder below `root_path` that each other workspace path defaults to. */
export const WORKSPACE_FOLDERS = {
  file_path: 'files',
  resource_path: 'resources',
  artifact_path: 'artifacts',
  state_path: 'state',
};

/** The five paths of `workspace`. */
export const WORKSPACE_PATHS = ['root_path', ...Object.keys(WORKSPACE_FOLDERS)];

function shortName(user: string): string {
  return user
    .split('@')[0]
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
}

/** Adds what the CLI works out before it resolves references: the target's name, the user and the workspace paths. */
function withContext(written: JsonMap, target: string, { user, variables = {} }: ResolveOptions): JsonMap {
  const config = setIn(setIn(written, ['bundle', 'target'], target), ['bundle', 'environment'], target);
  const workspace = copy(asMap(config.workspace));
  if (user) {
    const short = shortName(user);
    workspace.current_user = { userName: user, short_name: short, domain_friendly_name: short.replaceAll('_', '-') };
  }
  workspace.root_path = String(workspace.root_path || '~/.bundle/${bundle.name}/${bundle.target}').replace(
    /^~\//,
    () => `/Workspace/Users/${USER}/`,
  );
  for (const [field, folder] of Object.entries(WORKSPACE_FOLDERS))
    workspace[field] ||= `\${workspace.root_path}/${folder}`;
  for (const field of WORKSPACE_PATHS)
    workspace[field] = String(workspace[field]).replace(/^\/(?!Workspace\/|Volumes\/)/, '/Workspace/');
  config.workspace = workspace;
  if (isMap(config.variables)) {
    // A lookup wins over a default beside it, and is only answered at deploy time.
    config.variables = mapChildren(config.variables, (variable) =>
      get(variable, 'lookup') ? setIn(asMap(variable), ['default'], undefined) : variable,
    );
  }
  return Object.entries(variables).reduce((result, [name, value]) => {
    const variable = get(result.variables, name);
    if (variable === undefined) return result;
    const origin = originOf(variable);
    const given = setIn(asMap(variable), ['default'], value, origin && { ...origin, layer: 'target' });
    return setIn(result, ['variables', name], setIn(given, ['lookup'], undefined));
  }, config);
}

/** Applies `change` to each resource of a `resources` section. */
export function mapResources(
  resources: JsonMap,
  change: (resource: JsonMap, kind: string, key: string) => Json,
): JsonMap {
  return mapChildren(resources, (entries, kind) =>
    isMap(entries) && Object.keys(entries).length
      ? mapChildren(entries, (resource, key) =>
          isMap(resource) ? change(resource, kind as string, key as string) : undefined,
        )
      : undefined,
  );
}

/** A resource as the CLI has it before presets: paths from the root, keyed lists folded, and nothing empty. */
function normalize(resource: JsonMap, kind: string, key: string, { root, schema }: BundleSource, log: Log): JsonMap {
  const type = schema.resourceType(kind);
  return dropEmpty(foldKeyedLists(rebasePaths(kind, resource, root), type, ['resources', kind, key], log), type);
}

function finish(resource: JsonMap, kind: string, effects: TargetEffects): JsonMap {
  if (kind === 'jobs') return finishJob(resource, effects);
  if (kind === 'pipelines') return finishPipeline(resource, effects);
  return kind === 'alerts' && effects.runAs && !resource.run_as ? setIn(resource, ['run_as'], effects.runAs) : resource;
}

/** The target with this name or, without a name, the one that the CLI would choose. Throws if there is none. */
export function targetNamed(source: BundleSource, name: string | undefined): string {
  const names = source.targets.map((target) => target.name);
  const choices = `the targets are ${listed(names)}`;
  if (name !== undefined) {
    if (names.includes(name)) return name;
    throw new UsageError(`there is no target '${name}'; ${didYouMean(name, names, choices)}`);
  }
  const defaults =
    names.length === 1 ? names : names.filter((one) => getIn(source.document, ['targets', one, 'default']) === true);
  if (defaults.length !== 1) throw new UsageError(`name a target, since none is the default; ${choices}`);
  return defaults[0];
}

/** Works out what one target deploys, in the order in which the CLI does. */
export function resolveTarget(source: BundleSource, name: string, options: ResolveOptions = {}): Resolution {
  const log = new Log(name);
  const written = selectTarget(source.document, name, log);
  const context = withContext(written, name, options);
  const substitution = new Substitution(context, log, source);
  const config = mapChildren(context, (value, section) => {
    if (section === 'variables') return substitution.variables();
    // Scripts are shell text, and `include` is read before any variable has a value.
    return ['scripts', 'experimental', 'include'].includes(section as string)
      ? value
      : (substitution.at([section]) ?? undefined);
  });

  const declared = mapResources(asMap(config.resources), (resource, kind, key) =>
    normalize(resource, kind, key, source, log),
  );
  const settings = asMap(config.bundle);
  const presets = presetsOf(config, options.user ? shortName(options.user) : '${workspace.current_user.short_name}');
  const effects = {
    presets,
    runAs: config.run_as,
    clusterId: (settings.cluster_id || settings.compute_id) as string | undefined,
  };

  const bundle = copy(config);
  bundle.resources = copy(mapResources(declared, (resource, kind) => finish(resource, kind, effects)));
  bundle.resources.jobs ??= {};
  if (Object.keys(presets).length) bundle.presets = presets;
  if (isMap(bundle.sync)) bundle.sync = rebasePaths('sync', bundle.sync, source.root);
  if (isMap(bundle.artifacts)) {
    bundle.artifacts = mapChildren(bundle.artifacts, (artifact) =>
      isMap(artifact) ? rebasePaths('artifacts', artifact, source.root) : artifact,
    );
  }
  const mode = getIn(config, ['bundle', 'mode']);
  const target: ResolvedTarget = {
    ...source.targets.find((candidate) => candidate.name === name),
    name,
    ...(mode === 'development' || mode === 'production' ? { mode } : {}),
  };
  return {
    written,
    substituted: asMap(config.resources),
    declared,
    bundle: Object.assign(bundle, { target }) as unknown as ResolvedBundle,
    findings: log.findings,
    flaws: log.flaws,
  };
}

/** Each target of a bundle, resolved. */
export function resolveTargets(source: BundleSource): Resolution[] {
  return source.targets.map(({ name }) => resolveTarget(source, name));
}

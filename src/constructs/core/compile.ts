import { join } from 'node:path';
import { asList, asMap, get, getIn, groupBy, type JsonMap, put } from '../../base/json';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import type { Finding } from '../../model/diagnostics';
import { describeOrigin, originOf, setIn, trail } from '../../model/origins';
import { Loader } from '../../model/read/load';
import { applyTarget, merge } from '../../model/resolve/merge';
import { layOut, rootOnlyConflict, type TargetConfig } from '../../model/write/layout';
import { ROOT_FILE } from '../../model/write/output';
import type { Bundle } from './bundle';
import { type Declaration, kindOf } from './declaration';
import { Evaluation, type Shared } from './evaluation';
import { applyOverrides } from './overridable';
import type { Resource } from './resource';
import { overridesFor, settingsOf } from './settings';
import { Target } from './target';
import type { Variable } from './variable';
import { addVariables } from './variable-values';

/** The oldest CLI that deploys a `triggers` array and then plans no further change. */
const ARRAY_FORM_FLOOR = '>= 1.15.0';

/** A construct tree as data. */
export interface Compiled {
  /** What rules and the read-only commands work on. */
  readonly source: BundleSource;
  /** What `databricks.yml` holds, which is `source.document` without the included files. */
  readonly document: JsonMap;
}

/** Stands in for the target that the CLI makes up when a bundle has none. It is not added to the user's tree. */
function implicitTarget(bundle: Bundle): Target {
  const target = new Target(bundle, `default-${bundle.node.children.length}`);
  bundle.node.tryRemoveChild(target.node.id);
  return Object.assign(target, { name: 'default', _origin: bundle._origin });
}

function resourcesOf(resources: readonly Resource[], evaluation: Evaluation): JsonMap {
  const sections: JsonMap = {};
  for (const resource of resources) {
    if (!evaluation.includes(resource._props.onlyIn, resource._origin)) continue;
    const section = asMap(get(sections, resource.resourceType));
    put(sections, resource.resourceType, section);
    for (const [key, definition] of resource._entries(evaluation)) {
      const first = get(section, key);
      if (first === undefined) put(section, key, definition);
      else
        evaluation.report(
          'duplicate-key',
          originOf(definition) ?? resource._origin,
          `the key ${quoted(key)} is also used by ${describeOrigin(originOf(first))}`,
          'change one id, or set `key` on one of them',
        );
    }
  }
  return sections;
}

function withVersionFloor(configs: readonly JsonMap[]): JsonMap[] {
  const path = ['bundle', 'databricks_cli_version'];
  const usesArray = configs.some((config) =>
    Object.values(asMap(getIn(config, ['resources', 'jobs']))).some(
      (job) => asList(get(job, 'triggers') as JsonMap[]).length,
    ),
  );
  return configs.map((config) =>
    usesArray && getIn(config, path) === undefined ? setIn(config, path, ARRAY_FORM_FLOOR) : config,
  );
}

/** What keeps a set of configurations from being written as one file. */
function layoutFindings(targets: readonly TargetConfig[], included: readonly JsonMap[]): Finding[] {
  const findings: Finding[] = [];
  const path = rootOnlyConflict(targets);
  if (path) {
    const message = `\`${path.at(-1)}\` differs between targets, but the CLI reads it once for all`;
    findings.push({ rule: 'same-in-every-target', message, path, origins: trail(targets[0].config, path) });
  }
  for (const file of included) {
    for (const name of Object.keys(asMap(file.targets))) {
      if (targets.some((target) => target.name === name)) continue;
      const message = `the target ${quoted(name)} is in an included file, but not in the app`;
      const at = ['targets', name];
      findings.push({
        rule: 'unknown-target',
        message,
        hint: `add new Target(bundle, ${quoted(name)})`,
        path: at.slice(0, 1),
        origins: trail(file, at),
      });
    }
  }
  return findings;
}

/** Works out each target's configuration and lays them out as one document. Nothing is checked by rules or written. */
export function compile(bundle: Bundle): Compiled {
  const declarations = bundle.node.findAll().filter(kindOf) as Declaration[];
  const byKind = groupBy(declarations, kindOf);
  const declaredTargets = (byKind.get('target') ?? []) as Target[];
  const targets = declaredTargets.length ? declaredTargets : [implicitTarget(bundle)];
  const shared: Shared = {
    evaluations: [],
    targetNames: targets.map(({ name }) => name),
    members: groupBy(declarations, (declaration) => declaration._owner),
    cache: new Map(),
  };
  const { evaluations } = shared;
  evaluations.push(...targets.map((target) => new Evaluation(target, shared)));

  const parts = evaluations.map((evaluation) => {
    const first = targets.find(({ name }) => name === evaluation.target.name) as Target;
    if (first !== evaluation.target) {
      evaluation.report(
        'duplicate-key',
        evaluation.target._origin,
        `the target ${quoted(first.name)} is also declared at ${describeOrigin(first._origin)}`,
      );
    }
    const { header, config } = settingsOf(bundle, evaluation);
    const overrides = groupBy(overridesFor(bundle, evaluation), ({ path }) =>
      path[0] === 'resources' || path[0] === 'variables' ? path[0] : 'settings',
    );
    return { header, overrides, settings: applyOverrides(config, overrides.get('settings') ?? [], evaluation) };
  });

  const loader = new Loader(bundle.outdir);
  const included = loader.readIncludes(parts[0].settings);
  const withResources = parts.map(({ header, overrides, settings }, index) => {
    const evaluation = evaluations[index];
    // Included files can set the mode and presets too, and triggers follow those.
    const whole = included.reduce(
      (sum, file) => merge(sum, setIn(file, ['resources'], undefined)),
      setIn(settings, ['targets', targets[index].name], header),
    );
    evaluation.settings = applyTarget(whole, asMap(getIn(whole, ['targets', targets[index].name])));
    const resources = resourcesOf((byKind.get('resource') ?? []) as Resource[], evaluation);
    const config = Object.keys(resources).length ? setIn(settings, ['resources'], resources) : settings;
    return applyOverrides(config, overrides.get('resources') ?? [], evaluation);
  });
  const withVariables = addVariables(
    withResources,
    (byKind.get('variable') ?? []) as Variable<unknown>[],
    evaluations,
    included,
  ).map((config, index) => applyOverrides(config, parts[index].overrides.get('variables') ?? [], evaluations[index]));
  const configs = withVersionFloor(withVariables).map((config, index) => ({
    name: targets[index].name,
    header: parts[index].header,
    config,
  }));

  const document = loader.coerce(declaredTargets.length ? layOut(configs) : configs[0].config);
  const source: BundleSource = {
    root: bundle.outdir,
    rootFile: join(bundle.outdir, ROOT_FILE),
    document: loader.mergeIncludes(document, included, withVariables),
    targets: targets.map(({ name, previews, _props: { fileEvents } }) => ({
      name,
      previews,
      ...(fileEvents === undefined ? {} : { fileEvents }),
    })),
    findings: [
      ...evaluations.flatMap(({ findings }) => findings),
      ...layoutFindings(configs, included),
      ...loader.findings,
    ],
    acknowledgements: [...bundle._acknowledgements, ...loader.acknowledgements],
    files: loader.files,
    generatedFiles: [...bundle._files.keys()].map((path) => join(bundle.outdir, path)),
    incomplete: loader.incomplete,
  };
  return { source, document };
}

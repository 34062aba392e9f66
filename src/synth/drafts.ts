import { asList, asMap, get, getIn, groupBy, type JsonMap, put } from '../base/json';
import { quoted } from '../base/wording';
import { shippedFiles } from '../constructs/core/asset';
import type { Bundle } from '../constructs/core/bundle';
import { applyOverrides, type Override } from '../constructs/core/overridable';
import type { Resource } from '../constructs/core/resource';
import type { Target } from '../constructs/core/target';
import { latestOf, TRIGGERS_SINCE } from '../model/cli-versions';
import { describeOrigin, originOf, setIn } from '../model/origins';
import { applyTarget, merge } from '../model/resolve/merge';
import type { Step } from '../model/stages';
import type { TargetConfig } from '../model/write/layout';
import { AssetPaths, copiesIn } from './asset-copies';
import { ForeignJobs, type OtherBundles } from './foreign-jobs';
import type { History } from './history';
import { Evaluation, type Shared } from './props/evaluation';
import { overridesFor, settingsOf } from './settings';
import type { Tree } from './tree/tree';
import { addVariables } from './variables';
import { withWheels } from './wheels';

/** One target on its way from props to a whole configuration. */
export interface Draft extends TargetConfig {
  readonly evaluation: Evaluation;
  /** The bundle's overrides, by the phase that applies them. */
  readonly overrides: ReadonlyMap<'settings' | 'resources' | 'variables', readonly Override[]>;
}

const STEPS = {
  floor: { layer: 'library', reason: 'an older CLI would drop fields that the bundle uses' },
  lookups: { layer: 'library', reason: 'a task runs a job of another bundle, which is looked up by its name' },
  assets: { layer: 'library', reason: 'synth copies the asset into the bundle', keeps: true },
} as const;

function recorded(config: JsonMap, evaluation: Evaluation, step: Step): JsonMap {
  evaluation.history?.record(evaluation.shared.bundle as Bundle, step, config);
  return config;
}

const changed = (draft: Draft, config: JsonMap, step: Step): Draft => ({
  ...draft,
  config: recorded(config, draft.evaluation, step),
});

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

/** An older CLI would drop what it does not know, and deploy the rest. A range of the user's own stands. */
function withVersionFloor(configs: readonly JsonMap[], forProps: readonly string[]): JsonMap[] {
  const path = ['bundle', 'databricks_cli_version'];
  const usesArray = configs.some((config) =>
    Object.values(asMap(getIn(config, ['resources', 'jobs']))).some(
      (job) => asList(get(job, 'triggers') as JsonMap[]).length,
    ),
  );
  const floor = latestOf(usesArray ? [TRIGGERS_SINCE, ...forProps] : forProps);
  return configs.map((config) =>
    floor && getIn(config, path) === undefined ? setIn(config, path, `>= ${floor}`) : config,
  );
}

/** An evaluation for each target, all sharing what does not depend on one. */
export function startEvaluations({ bundle, targets, members }: Tree, history: History | undefined): Evaluation[] {
  const targetNames = targets.map(({ name }) => name);
  const shared: Shared = {
    bundle,
    evaluations: [],
    targetNames,
    members,
    cache: new Map(),
    flaws: new Map(),
    cliFloors: new Set(),
    foreignJobs: new ForeignJobs(),
    history,
  };
  shared.evaluations.push(...targets.map((target) => new Evaluation(target, shared)));
  return shared.evaluations;
}

/** Everything but resources and variables. */
export function draftSettings({ bundle, targets, wheels }: Tree, evaluation: Evaluation): Draft {
  const { target } = evaluation;
  const first = targets.find(({ name }) => name === target.name) as Target;
  if (first !== target) {
    const message = `the target ${quoted(first.name)} is also declared at ${describeOrigin(first._origin)}`;
    evaluation.report('duplicate-key', target._origin, message);
  }
  const { header, config } = settingsOf(bundle, evaluation);
  const overrides = groupBy(overridesFor(bundle, evaluation), ({ path: [section] }) =>
    section === 'resources' || section === 'variables' ? section : 'settings',
  );
  const declared = recorded(withWheels(config, wheels, evaluation), evaluation, { layer: 'prop' });
  const settings = applyOverrides(declared, bundle, evaluation, overrides.get('settings') ?? []);
  return { name: target.name, header, config: settings, evaluation, overrides };
}

/** Adds the resources. Included files can set the mode and presets too, and triggers follow those. */
export function draftResources(draft: Draft, tree: Tree, included: readonly JsonMap[]): Draft {
  const { name, header, config: settings, evaluation, overrides } = draft;
  const whole = included.reduce(
    (sum, file) => merge(sum, setIn(file, ['resources'], undefined)),
    setIn(settings, ['targets', name], header),
  );
  evaluation.settings = applyTarget(whole, asMap(getIn(whole, ['targets', name])));
  const resources = resourcesOf(tree.resources, evaluation);
  const config = Object.keys(resources).length ? setIn(settings, ['resources'], resources) : settings;
  recorded(config, evaluation, { layer: 'prop' });
  return { ...draft, config: applyOverrides(config, tree.bundle, evaluation, overrides.get('resources') ?? []) };
}

/** Adds the variables, and the version of the CLI. Both depend on what all targets have. */
export function finishDrafts(drafts: readonly Draft[], tree: Tree, included: readonly JsonMap[]): Draft[] {
  const configs = addVariables(
    drafts.map(({ config }) => config),
    tree.variables,
    drafts.map(({ evaluation }) => evaluation),
    included,
  ).map((config, index) => {
    const { evaluation, overrides } = drafts[index];
    recorded(config, evaluation, { layer: 'prop' });
    return applyOverrides(config, tree.bundle, evaluation, overrides.get('variables') ?? []);
  });
  // A team's own schema says what its CLI has, which may be older than the one in which we first saw a prop.
  const forProps = tree.bundle._props.schema ? [] : [...drafts[0].evaluation.shared.cliFloors];
  return withVersionFloor(configs, forProps).map((config, index) => changed(drafts[index], config, STEPS.floor));
}

/** Adds the assets that any target uses to the bundle's files, and gives their paths to each target. */
export function addAssets(drafts: readonly Draft[], bundle: Bundle): Draft[] {
  if (!shippedFiles.size) return [...drafts];
  const copies = copiesIn(drafts.map(({ config }) => config));
  const result = drafts.map((draft) =>
    changed(draft, new AssetPaths(copies, draft.evaluation, bundle).apply(draft.config), STEPS.assets),
  );
  for (const { path, file } of copies.values()) bundle._files.set(path, file);
  return result;
}

/** Adds the variables that look up the jobs of other bundles. */
export function addLookups(draft: Draft, others: OtherBundles | undefined): Draft {
  const { config, evaluation } = draft;
  return changed(draft, evaluation.shared.foreignJobs.addTo(config, evaluation, others), STEPS.lookups);
}

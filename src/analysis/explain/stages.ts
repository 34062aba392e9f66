import { asMap, get, getIn, isMap, type JsonMap, type Path } from '../../base/json';
import type { BundleSource, ResolveOptions } from '../../model/bundle';
import { mapChildren, mapResources, originAt, originsOnPath, setIn } from '../../model/origins';
import { withContext } from '../../model/resolve/context';
import { type Finishing, finishingSteps } from '../../model/resolve/finish';
import { applyTarget, foldKeyedLists, merge } from '../../model/resolve/merge';
import type { Resolution } from '../../model/resolve/resolve';
import { type AppStages, indexedPath, type Sighting, type Step, sight } from '../../model/stages';

/** One target of a bundle, with all that is needed to say where its values come from. */
export interface Explained {
  readonly source: BundleSource;
  readonly resolution: Resolution;
  readonly options: ResolveOptions;
  /** Unset for YAML. */
  readonly app?: AppStages;
}

interface ConfigStage {
  readonly step: Step;
  readonly config: JsonMap;
}

const REASONS = {
  passed: 'given at deploy time, by --var, BUNDLE_VAR_<name> or variable-overrides.json',
  context: 'it follows from the bundle, the target and the user',
  declared: "it takes a local path from the bundle's root, and drops an empty value",
  mode: 'development mode fills it in',
  rest: 'it follows from other values',
};

/** A section of a document with no other resource than the one at `place`, since a fleet is too large to merge again. */
function withOnly(section: JsonMap, place: Path): JsonMap {
  const rest = setIn(setIn(section, ['targets'], undefined), ['resources'], undefined);
  return place.length ? setIn(rest, place, getIn(section, place)) : rest;
}

/** The model shows a value that was passed as the variable's default. */
function withPassedAsDefault(config: JsonMap, context: JsonMap): JsonMap {
  const variables = mapChildren(asMap(context.variables), (variable) => {
    const passed = get(variable, 'value') ?? undefined;
    return passed === undefined ? variable : setIn(asMap(variable), ['default'], passed, originAt(variable, 'value'));
  });
  return setIn(config, ['variables'], variables);
}

/** The stages of one resource, or of all but resources, from the files to what is deployed. */
export class Stages {
  private readonly stages: ConfigStage[];
  private readonly finishing: readonly Finishing[];

  constructor(
    private readonly explained: Explained,
    /** The path of the resource, or none. */
    private readonly place: Path,
  ) {
    const { source, resolution, options } = explained;
    const deployed = resolution.bundle as object as JsonMap;
    const config = setIn(deployed, ['resources'], resolution.substituted);
    this.finishing = place.length ? finishingSteps(resolution.declared as JsonMap, config, source, options.user) : [];
    const later = place.length ? this.ofResource() : this.ofSettings();
    this.stages = [...this.ofFiles(), ...later, { step: { layer: 'cli', reason: REASONS.rest }, config: deployed }];
  }

  /** What each stage holds at a place, first to last. */
  at(path: Path): Sighting[] {
    const seen = this.stages.map(({ step, config }) => sight(step, config, path));
    return [...(this.explained.app?.at(path) ?? []), ...seen];
  }

  /** What presets and the CLI would each put at a place if it were empty, the strongest first. */
  fallbacksAt(path: Path): Sighting[] {
    // Neither fills in anything of a task.
    if (path[3] === 'tasks') return [];
    const declared = this.holding(getIn(this.explained.resolution.declared, this.place.slice(1)));
    const empty = emptied(declared, indexedPath(declared, path), path.length);
    if (sight({ layer: 'cli' }, empty, path).value !== undefined) return [];
    return this.finishing
      .filter(({ layer }) => layer !== 'cli')
      .map((finishing) => sight(finishing, this.finished(empty, finishing), path))
      .filter(({ value }) => value !== undefined);
  }

  private holding(resource: unknown): JsonMap {
    return setIn({}, this.place, asMap(resource));
  }

  private finished(config: JsonMap, { apply }: Finishing): JsonMap {
    return { resources: mapResources(asMap(config.resources), apply) };
  }

  private folded(config: JsonMap): JsonMap {
    const resource = this.place.length ? getIn(config, this.place) : undefined;
    const type = this.explained.source.schema.resourceType(String(this.place[1]));
    return isMap(resource) ? setIn(config, this.place, foldKeyedLists(resource, type, [])) : config;
  }

  /** What all targets share, file by file, and then the target's overlay from each file. */
  private ofFiles(): ConfigStage[] {
    const { source, resolution, app } = this.explained;
    const [main, ...included] = source.parts;
    const files = [app?.document ?? main, ...included];
    const stages: ConfigStage[] = [];
    let [base, overlay]: JsonMap[] = [{}, {}];
    const add = (layer: 'base' | 'overlay'): void =>
      void stages.push({ step: { layer }, config: this.folded(applyTarget(base, overlay)) });
    for (const file of files) {
      base = merge(base, withOnly(file, this.place));
      add('base');
    }
    for (const file of files) {
      overlay = merge(overlay, withOnly(asMap(getIn(file, ['targets', resolution.bundle.target.name])), this.place));
      add('overlay');
    }
    return stages;
  }

  private ofResource(): ConfigStage[] {
    const { substituted, declared } = this.explained.resolution;
    const inside = this.place.slice(1);
    const stages: ConfigStage[] = [
      { step: { layer: 'variable', keeps: true }, config: this.folded(this.holding(getIn(substituted, inside))) },
      { step: { layer: 'cli', reason: REASONS.declared, keeps: true }, config: this.holding(getIn(declared, inside)) },
    ];
    for (const step of this.finishing)
      stages.push({ step, config: this.finished(stages[stages.length - 1].config, step) });
    return stages;
  }

  private ofSettings(): ConfigStage[] {
    const { resolution, options } = this.explained;
    const { written, bundle, settings } = resolution;
    const context = withContext(written, bundle.target.name, options);
    const withPresets = setIn(settings, ['presets'], bundle.presets as JsonMap | undefined);
    return [
      { step: { layer: 'passed', reason: REASONS.passed }, config: withPassedAsDefault(written, context) },
      { step: { layer: 'cli-default', reason: REASONS.context }, config: withPassedAsDefault(context, context) },
      { step: { layer: 'variable', keeps: true }, config: settings },
      {
        step: { layer: 'preset', reason: REASONS.mode, origin: originsOnPath(written, ['bundle', 'mode']).at(-1) },
        config: withPresets,
      },
    ];
  }
}

/** A configuration without the value at the end of `found`, and without the mappings in a resource that this empties. */
function emptied(config: JsonMap, found: Path, length: number): JsonMap {
  if (found.length < length || typeof found.at(-1) === 'number') return config;
  const [result, parent] = [setIn(config, found, undefined), found.slice(0, -1)];
  const isEmpty = parent.length > 3 && !Object.keys(asMap(getIn(result, parent))).length;
  return isEmpty ? emptied(result, parent, parent.length) : result;
}

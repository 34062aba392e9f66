import { UsageError } from '../../base/errors';
import { displayPath } from '../../base/files';
import { equal, formatPath, getIn, isContainer, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { memoByText } from '../../base/memo';
import type { SourceLocation } from '../../model/diagnostics';
import { treePathOf } from '../../model/origins';
import { findReferences } from '../../model/references';
import { indexedPath, type LayerName, type Sighting, sight } from '../../model/stages';
import { itemSteps } from './find-path';
import { type Explained, Stages } from './stages';

/** What one layer says of a value. */
export interface LayerValue {
  readonly layer: LayerName;
  /** Unset where the layer removes the value. */
  readonly value?: Json;
  readonly location?: SourceLocation;
  /** In an app, the place in its tree. */
  readonly construct?: string;
  readonly reason?: string;
}

/** Why one value is what it is. */
export interface Explanation {
  readonly path: string;
  /** Unset if the target deploys none. */
  readonly value?: Json;
  /** Unset if no layer has anything to say. */
  readonly setBy?: LayerValue;
  /** The layers that worked on the value afterwards, in order. */
  readonly changedBy: readonly LayerValue[];
  /** The layers that would give a value, the strongest first. One without a value removed those after it. */
  readonly lost: readonly LayerValue[];
  /** The variables and presets that went into it. */
  readonly uses: readonly Explanation[];
}

/** The layers in which the user writes values out, so that saying the same again counts. */
const WRITTEN: readonly LayerName[] = ['prop', 'defaults', 'override', 'base', 'overlay'];

/** The preset behind each field that one can fill. A tag has the preset tag of its own key. */
const PRESETS: Readonly<Record<string, string | undefined>> = {
  ...Object.fromEntries(
    ['name', 'display_name', 'cluster_name', 'instance_pool_name', 'title'].map((field) => [field, 'name_prefix']),
  ),
  max_concurrent_runs: 'jobs_max_concurrent_runs',
  development: 'pipelines_development',
  pause_status: 'trigger_pause_status',
  continuous: 'trigger_pause_status',
};

function presetBehind(path: Path): Path | undefined {
  const [field, parent] = [String(path.at(-1)), path.at(-2)];
  if (parent === 'tags' || parent === 'custom_tags') return ['presets', 'tags', field];
  return Object.hasOwn(PRESETS, field) ? ['presets', String(PRESETS[field])] : undefined;
}

/** The stages that changed the value, or wrote it again in another place. */
function changesIn(sightings: readonly Sighting[]): Sighting[] {
  return sightings.filter(({ step, value, origin }, index) => {
    const before: Sighting | undefined = sightings[index - 1];
    if (!equal(before?.value, value)) return true;
    const isElsewhere = origin?.site.file !== undefined && origin.site !== before?.origin?.site;
    return value !== undefined && WRITTEN.includes(step.layer) && isElsewhere;
  });
}

/** Whether a change builds on the value before it, as a prefix does, or a list that is appended. */
function buildsOn({ step, value, origin }: Sighting, { value: before }: Sighting): boolean {
  if (before === undefined || value === undefined) return false;
  if (step.keeps || origin?.adds) return true;
  if (Array.isArray(before) && Array.isArray(value))
    return (
      !['prop', 'defaults'].includes(step.layer) &&
      before.length < value.length &&
      before.every((item, at) => equal(item, value[at]))
    );
  const isAutomatic = ['preset', 'cli', 'cli-default', 'library'].includes(step.layer);
  return isAutomatic && typeof before === 'string' && before !== '' && String(value).includes(before);
}

function layerOf({ step, value, origin: exact }: Sighting): LayerValue {
  const isWritten = WRITTEN.includes(step.layer);
  const origin = step.origin ?? (isWritten || step.layer === 'library' ? exact : undefined);
  const { file, line = 1, column } = origin?.site ?? {};
  const isChoice = isWritten && origin?.isChoice;
  const within =
    step.layer === 'prop' ? undefined : `in ${step.layer === 'defaults' ? 'Defaults' : `an ${step.layer}`}`;
  return {
    layer: isChoice ? 'perTarget' : step.layer,
    value,
    location: file === undefined ? undefined : { file: displayPath(file), line, column },
    construct: treePathOf(origin),
    reason: isChoice ? within : step.reason,
  };
}

/** The places of the values at or below a path. A list of plain values is one, unless several layers fill it. */
function leavesOf(value: Json | undefined, path: Path): Path[] {
  if (isMap(value) && Object.keys(value).length)
    return Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...path, key]));
  const isFilled = /dependencies$/.test(String(path.at(-1)));
  if (!Array.isArray(value) || !value.some((item) => isFilled || isContainer(item))) return [path];
  return itemSteps(value).flatMap((step, index) => leavesOf(value[index], [...path, step]));
}

class Explainer {
  private readonly model: JsonMap;
  private readonly stagesOf: (place: string) => Stages;

  constructor(explained: Explained) {
    this.model = explained.resolution.bundle as object as JsonMap;
    this.stagesOf = memoByText((place) => new Stages(explained, JSON.parse(place)));
  }

  /** Each value at or below a path. */
  below(path: Path): Explanation[] {
    const found = indexedPath(this.model, path);
    const value = found.length === path.length ? getIn(this.model, found) : undefined;
    // A value may be used many times over, and is told once.
    return leavesOf(value, path).map((leaf) => this.one(leaf, new Set([formatPath(leaf)])));
  }

  private one(path: Path, told: Set<string>): Explanation {
    const stages = this.stagesOf(JSON.stringify(path[0] === 'resources' ? path.slice(0, 3) : []));
    const changes = changesIn(stages.at(path));
    const start = changes.findLastIndex((change, index) => !index || !buildsOn(change, changes[index - 1]));
    const standing = changes.slice(start);
    const fallbacks = stages.fallbacksAt(path).filter(({ step }) => !changes.some((one) => one.step === step));
    const lost = [...changes.slice(0, start).reverse(), ...fallbacks];
    const [setBy, ...changedBy] = standing.map(layerOf);
    const uses = this.usedBy(standing, path).flatMap((used) => {
      if (told.has(formatPath(used))) return [];
      const explanation = this.one(used, told.add(formatPath(used)));
      return explanation.setBy ? explanation : [];
    });
    const { value } = sight({ layer: 'cli' }, this.model, path);
    return { path: formatPath(path), value, setBy, changedBy, lost: lost.map(layerOf), uses };
  }

  /** The variables that the standing layers refer to, and the preset that is among them. */
  private usedBy(standing: readonly Sighting[], path: Path): Path[] {
    const variables = standing.flatMap(({ value, inside }) =>
      [value]
        .flat()
        .flatMap((text) => (typeof text === 'string' ? findReferences(text) : []))
        .filter(({ valid, path: [root] }) => valid && root === 'var')
        .map(({ path: [, name, ...rest] }) =>
          getIn(this.model, ['variables', name, 'lookup'])
            ? ['variables', name, 'lookup']
            : ['variables', name, 'default', ...rest, ...inside],
        ),
    );
    const isPreset =
      path[0] === 'resources' &&
      standing.some(
        ({ step, origin }) => step.layer === 'preset' || (step.layer === 'library' && origin?.layer === 'preset'),
      );
    const preset = isPreset ? presetBehind(path) : undefined;
    return preset ? [...variables, preset] : variables;
  }
}

/** The model hides a secret's value, and so does each layer. */
function withoutSecret({ path, value, setBy }: Explanation): Explanation {
  return { path, value, setBy: setBy && { ...setBy, value }, changedBy: [], lost: [], uses: [] };
}

/** Why each value at or below a place in the model is what it is. */
export function explain(explained: Explained, path: Path): Explanation[] {
  if (path[0] === 'resources' && path.length < 3)
    throw new UsageError('name one resource, as in resources.jobs.orders; `lakeflow-cdk resolve` prints them all');
  const isSecret = (one: Explanation): boolean => path[1] === 'secrets' && one.value === '[redacted]';
  return new Explainer(explained).below(path).map((one) => (isSecret(one) ? withoutSecret(one) : one));
}

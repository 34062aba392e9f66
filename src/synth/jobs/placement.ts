import { asList, equal, get, getIn, isMap, type Json, type JsonMap } from '../../base/json';
import { describeSite, type Site } from '../../base/site';
import { quoted } from '../../base/wording';
import { copy, mark, markAt, type Origin, originOf, setIn } from '../../model/origins';
import { typeNamed } from '../../schema/types';
import { FAILED } from '../props/brands';
import { type Conversion, convert, fail } from '../props/convert';
import type { PropSetting } from '../props/layers';
import { isKind } from '../tree/nodes';

const KINDS = {
  jobCluster: { list: 'job_clusters', key: 'job_cluster_key', spec: 'new_cluster', type: 'ClusterSpec' },
  serverless: { list: 'environments', key: 'environment_key', spec: 'spec', type: 'Environment' },
} as const;

/** What `runsOn` holds. */
export interface ComputeChoice {
  readonly kind: keyof typeof KINDS | 'existingCluster';
  /** For an existing cluster, its id. */
  readonly _key: unknown;
  readonly _spec: unknown;
  readonly _site: Site;
}

/** A job cluster or environment that a task needs its job to list. */
export interface RequiredCompute {
  readonly kind: keyof typeof KINDS;
  readonly entry: JsonMap;
  /** The task only names the key, so the job has to list it by itself. */
  readonly isNamedOnly?: boolean;
  /** The task's libraries, as entries of the environment's lists. */
  readonly additions: readonly (readonly [list: string, entry: Json, origin?: Origin])[];
}

/** A library as an environment names it, if it can. */
function asDependency(library: Json): RequiredCompute['additions'][number] | undefined {
  if (!isMap(library) || Object.keys(library).length !== 1) return undefined;
  if (library.jar) return ['java_dependencies', library.jar];
  if (library.requirements) return ['dependencies', `-r ${library.requirements}`];
  const entry = library.whl ?? (get(library.pypi, 'repo') ? undefined : get(library.pypi, 'package'));
  if (typeof entry !== 'string') return undefined;
  // Without a folder in front, the CLI would take the name of a wheel for a package.
  return ['dependencies', library.whl && !/^[./$]|:/.test(entry) ? `./${entry}` : entry];
}

/** Takes the wanted libraries that an environment can name off a task. */
function takeLibraries(task: JsonMap, isWanted: (library: Json) => boolean): RequiredCompute['additions'] {
  const { libraries } = task;
  if (!Array.isArray(libraries)) return [];
  const taken = libraries.map((library) => (isWanted(library) ? asDependency(library) : undefined));
  const left = libraries.filter((_, index) => !taken[index]);
  if (left.length) task.libraries = mark(left, originOf(libraries));
  else delete task.libraries;
  return taken.flatMap((one, index) => (one ? [[one[0], one[1], originOf(libraries[index])] as const] : []));
}

/** Puts a task on its compute. `task` is changed in place. */
export function putOnCompute(task: JsonMap, runsOn: PropSetting): RequiredCompute | undefined {
  const { value, evaluation } = runsOn;
  const compute = value as ComputeChoice;
  if (!(typeof value === 'object' && '_site' in compute)) {
    const hint = 'use Compute.jobCluster(), Compute.serverless() or Compute.existingCluster()';
    fail(runsOn, '`runsOn` must be a Compute', hint);
    return undefined;
  }
  const own: Origin = { site: compute._site, layer: 'base', construct: evaluation.shared.bundle };
  if (compute.kind === 'existingCluster') {
    const id = convert(compute._key, typeNamed('string'), { evaluation, origin: own }, 'existingCluster');
    if (id !== FAILED && id !== undefined) task.existing_cluster_id = id;
    return undefined;
  }
  const kind = KINDS[compute.kind];
  const entry = evaluation.once(compute, () => {
    const place = { evaluation, origin: own, keepNullInClusters: true };
    const spec = convert(compute._spec, typeNamed(kind.type), place, 'spec');
    const result = mark<JsonMap>({ [kind.key]: evaluation.textOf(String(compute._key), own) }, own);
    if (spec === FAILED) markAt(result, kind.spec, evaluation.failedAt(own));
    else if (spec !== undefined) result[kind.spec] = spec;
    return result;
  });
  task[kind.key] = entry[kind.key];
  return { kind: compute.kind, entry, additions: [] };
}

/**
 * Moves a task's libraries to its environment: all of them if `runsOn` gave that, and otherwise each `PythonWheel`.
 * `task` is changed in place. The result is what its job has to list, with `placed`.
 */
export function moveLibraries(task: JsonMap, placed: RequiredCompute | undefined): RequiredCompute[] {
  if (placed?.kind === 'serverless' && typeof placed.entry.spec !== 'string')
    return [{ ...placed, additions: takeLibraries(task, () => true) }];
  const required = placed ? [placed] : [];
  const isWheel = (library: Json): boolean => isKind(originOf(library)?.construct, 'artifact');
  if (!task.environment_key || !asList(task.libraries as Json[]).some(isWheel)) return required;
  const entry = { environment_key: task.environment_key };
  return [...required, { kind: 'serverless', entry, isNamedOnly: true, additions: takeLibraries(task, isWheel) }];
}

/** Reports that a job cannot list what its tasks need, at the job's line unless another is given. */
type ComputeRefusal = (message: string, hint?: string, site?: Site) => void;

/** Adds a task's libraries to the environment at `index` of a job, which is changed in place. */
function addLibraries(
  job: JsonMap,
  index: number,
  { entry, additions }: RequiredCompute,
  refuse: ComputeRefusal,
): void {
  for (const [list, dependency, from] of additions) {
    const path = [index, 'spec', list];
    const [spec, present = []] = [path.slice(0, -1), path].map((at) => getIn(job.environments, at));
    if (index < 0)
      refuse(
        `a wheel has to go into the environment ${quoted(entry.environment_key)}, and the job's props list none with that key`,
        'list it in `environments` under a plain key, or use `runsOn`',
      );
    else if (typeof spec === 'string' || !Array.isArray(present))
      refuse(
        `\`libraries\` cannot be added to \`${typeof spec === 'string' ? 'spec' : list}\`, which is a reference`,
        'list them in that variable; for a PythonWheel, list its `whl` there, and give the task `packageName` in place of `wheel`',
      );
    else if (!present.includes(dependency))
      job.environments = setIn(job.environments as Json[], path, setIn(present, [present.length], dependency, from));
  }
}

/** Adds to `job`, in place, the job clusters and environments that its tasks need, after those that it lists itself. */
export function listRequiredCompute(job: JsonMap, computes: readonly RequiredCompute[], place: Conversion): void {
  const refuse: ComputeRefusal = (message, hint, site) =>
    place.evaluation.report('compute-key-conflict', site ? { ...place.origin, site } : place.origin, message, hint);
  const indexOf = ({ kind, entry }: RequiredCompute): number => {
    const { list, key } = KINDS[kind];
    return asList(job[list] as Json[]).findIndex((item) => get(item, key) === entry[key]);
  };
  for (const required of computes.filter(({ isNamedOnly }) => !isNamedOnly)) {
    const { list, key } = KINDS[required.kind];
    if (job[list] !== undefined && !Array.isArray(job[list])) {
      refuse(`\`runsOn\` cannot add to \`${list}\`, which is not a written list`, 'name the key on the task instead');
      return;
    }
    const listed = get(job[list], indexOf(required));
    if (listed === undefined) {
      job[list] = copy((job[list] ?? []) as Json[]);
      job[list].push(required.entry);
    } else if (!equal(listed, required.entry)) {
      const message = `the key ${quoted(required.entry[key])} already has another spec in this job, from ${describeSite(originOf(listed)?.site)}`;
      refuse(message, undefined, originOf(required.entry)?.site);
    }
  }
  for (const required of computes) addLibraries(job, indexOf(required), required, refuse);
}

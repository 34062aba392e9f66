import { dirname, posix } from 'node:path';
import { pathFrom } from '../base/files';
import { asList, get, groupBy, type Json, type JsonMap, type Path } from '../base/json';
import { memo } from '../base/memo';
import type * as model from '../schema/generated/model';
import { tasksOf } from './jobs';
import { isFromApp, originsOnPath, setIn, variableUseOnPath } from './origins';

/** What a local path must lead to. A `pattern` is expanded when the bundle is built, and may match nothing until then. An
 * `absolute` path is one in the workspace to the CLI, but may have been meant as a local one. */
export type PathKind = 'notebook' | 'file' | 'directory' | 'pattern' | 'absolute';

/** A field whose value the CLI takes for a path on the deployer's disk. */
export interface LocalPath {
  readonly at: Path;
  readonly kind: PathKind;
  readonly path: string;
  /** A pip flag in front of the path, with its space. */
  readonly flag: string;
}

/** The steps to a field that holds a path. `*` stands for each item of a list. */
interface Place {
  readonly steps: readonly string[];
  readonly kind: PathKind | 'dependency';
}

/** Places by their first step. */
type Places = ReadonlyMap<string, readonly Place[]>;

function places(...rows: [pattern: string, kind: Place['kind']][]): Places {
  return groupBy(
    rows.map(([pattern, kind]) => ({ steps: pattern.split('.'), kind })),
    ({ steps }) => steps[0],
  );
}

const TASK_PLACES = places(
  ['notebook_task.notebook_path', 'notebook'],
  ['spark_python_task.python_file', 'file'],
  ['sql_task.file.path', 'file'],
  ['alert_task.workspace_path', 'file'],
  ['dbt_task.project_directory', 'directory'],
  ['ai_runtime_task.deployments.*.command_path', 'file'],
  ['ai_runtime_task.code_source_path', 'pattern'],
  ['libraries.*.requirements', 'file'],
  ['libraries.*.whl', 'pattern'],
  ['libraries.*.jar', 'pattern'],
);

const RESOURCE_PLACES: Readonly<Record<string, Places | undefined>> = {
  jobs: places(['environments.*.spec.dependencies.*', 'dependency']),
  pipelines: places(
    ['libraries.*.notebook.path', 'notebook'],
    ['libraries.*.file.path', 'file'],
    ['libraries.*.glob.include', 'pattern'],
    ['root_path', 'directory'],
    ['environment.dependencies.*', 'dependency'],
  ),
  alerts: places(['file_path', 'file']),
  apps: places(['source_code_path', 'directory']),
  clusters: places(['libraries.*.whl', 'pattern'], ['libraries.*.jar', 'pattern']),
  dashboards: places(['file_path', 'file']),
  genie_spaces: places(['file_path', 'file']),
  artifacts: places(['path', 'directory'], ['files.*.source', 'pattern']),
  sync: places(['paths.*', 'directory'], ['include.*', 'pattern'], ['exclude.*', 'pattern']),
};

const PACKAGE_SPEC = /^[\w-]+\s?(?:\[[^\]]*\])?\s?(?:(?:[=!~<>]=|[<>])\s?[\w.+!-]+,?){0,20}$/;

/** Whether a path is in the workspace or in cloud storage, or starts with a reference that may lead there. */
export function isRemotePath(path: string): boolean {
  return /^(?:\/|[a-zA-Z][a-zA-Z\d+.-]+:|\$\{)/.test(path);
}

/** Whether the CLI takes an entry of `dependencies` for a local file. */
export function isLocalDependency(text: string): boolean {
  return (
    text.startsWith('.') ||
    !(/(?:^|\s)--?[a-zA-Z\d-]/.test(text) || isRemotePath(text) || text.includes(' @ ') || PACKAGE_SPEC.test(text))
  );
}

/** Whether a dependency reads as a file to a person too, and not as a package that the CLI's pattern misses. */
export function looksLikeFile(text: string): boolean {
  return /^\.|^[^@;]*\/|\.(?:whl|jar|zip|gz)$/.test(text);
}

function localPath(text: string, kind: Place['kind']): Omit<LocalPath, 'at'> | undefined {
  const flag = (kind === 'dependency' && /^(?:-r|-e|--editable|--requirement) +/.exec(text)?.[0]) || '';
  const path = text.slice(flag.length);
  if (/^\/(?!Workspace\/|Volumes\/)/.test(path)) return { kind: 'absolute', path, flag };
  // Other files may be on the cluster's own disk, but a notebook never is.
  if (kind === 'notebook' && path.startsWith('file:///'))
    return { kind: 'absolute', path: path.slice('file://'.length), flag };
  if (isRemotePath(path)) return undefined;
  if (kind !== 'dependency') return { kind, path, flag };
  if (flag) return { kind: /^-+r/.test(flag) ? 'file' : 'pattern', path, flag };
  return isLocalDependency(path) && looksLikeFile(path) ? { kind: 'pattern', path, flag } : undefined;
}

/** Follows a place from its step `depth`. `at` is reused, so that a remote path allocates nothing. */
function collect(value: unknown, place: Place, depth: number, at: (string | number)[], found: LocalPath[]): void {
  const step = place.steps[depth];
  if (step === undefined) {
    const local = typeof value === 'string' && value !== '' && localPath(value, place.kind);
    if (local) found.push({ at: [...at], ...local });
    return;
  }
  for (const key of step === '*' ? asList(value as Json[]).keys() : [step]) {
    at.push(key);
    collect(get(value, key), place, depth + 1, at, found);
    at.pop();
  }
}

function search(value: JsonMap, known: Places, at: Path, found: LocalPath[]): void {
  for (const field in value) {
    const here = known.get(field);
    if (here) for (const place of here) collect(value, place, 0, [...at], found);
  }
}

const pathsInTasks = memo((tasks: model.Task[]): LocalPath[] => {
  const found: LocalPath[] = [];
  for (const { task, path } of tasksOf({ tasks })) search(task as JsonMap, TASK_PLACES, path, found);
  return found;
});

/** The local paths in a resource of the type `kind`, an artifact or the `sync` section. */
export function localPaths(kind: string, resource: JsonMap): LocalPath[] {
  const found: LocalPath[] = [];
  // The CLI leaves every path of a job alone once it has a git source.
  if (kind === 'jobs' && resource.git_source) return found;
  const known = RESOURCE_PLACES[kind];
  if (known) search(resource, known, [], found);
  return kind === 'jobs' && Array.isArray(resource.tasks)
    ? [...found, ...pathsInTasks(resource.tasks as model.Task[])]
    : found;
}

/** `path`, written in a file in `folder`, as a path from the bundle's root. */
export function fromRoot(path: string, folder: string): string {
  const joined = posix.join(folder, path);
  return /^\.\.?(?:\/|$)/.test(joined) ? joined : `./${joined}`;
}

/** The folder, seen from `root`, of the file in which a value counts as written. A construct's is the root. */
export function folderOf(resource: JsonMap, at: Path, root: string): string {
  const origin = variableUseOnPath(resource, at) ?? originsOnPath(resource, at).at(-1);
  return origin?.site.file && !isFromApp(origin) ? pathFrom(root, dirname(origin.site.file)) : '';
}

/** A resource whose local paths all start at the bundle's root. */
export function rebasePaths(kind: string, resource: JsonMap, root: string): JsonMap {
  return localPaths(kind, resource).reduce((result, { at, path, flag, kind: wanted }) => {
    if (wanted === 'absolute') return result;
    const folder = folderOf(resource, at, root);
    // Sync patterns follow the rules of .gitignore, where a leading ./ changes the meaning.
    const rebased = kind !== 'sync' ? fromRoot(path, folder) : folder ? posix.join(folder, path) : path;
    return rebased === path ? result : setIn(result, at, flag + rebased);
  }, resource);
}

/** Whether a URL ends in the name of a data file, and so cannot be meant as a folder. */
export function namesDataFile(url: string): boolean {
  return (
    /\/\/.*\/|^(?:dbfs:)?\//.test(url) && /\.(?:csv|tsv|json|jsonl|parquet|avro|orc|xml|txt|xlsx?|gz|zip)$/i.test(url)
  );
}

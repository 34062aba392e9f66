import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { type Files, pathFrom } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { asList, compareText, getIn, type JsonMap, type Path } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { NameIndex, nearest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import { fromRoot, isLocalDependency, type LocalPath, localPaths, looksLikeFile } from '../../model/paths';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, type ResourceContext, SOURCES } from '../built-in';

const HEADERS: Readonly<Record<string, string | undefined>> = Object.fromEntries(
  Object.entries({ '.py': '#', '.r': '#', '.scala': '//', '.sql': '--' }).map(([extension, comment]) => [
    extension,
    `${comment} Databricks notebook source`,
  ]),
);

type Found = 'notebook' | 'file' | 'directory' | undefined;

const firstLine = (files: Files, file: string): string => files.read(file, 40).toString().split(/\r?\n/, 1)[0];

function inspect(files: Files, file: string): Found {
  const kind = files.kindOf(file);
  if (kind !== 'file') return kind && (kind === 'folder' ? 'directory' : 'file');
  const extension = extname(file).toLowerCase();
  try {
    return extension === '.ipynb' || firstLine(files, file) === HEADERS[extension] ? 'notebook' : 'file';
  } catch {
    return undefined; // The CLI cannot read it either.
  }
}

/** What is at a path from the bundle's root. Hundreds of jobs share a few notebooks, so each is looked at once. */
const finderOf = memo(({ files, root }: BundleSource) => memoByText((path) => inspect(files, resolve(root, path))));

/** The names in a folder. */
const listerOf = memo(({ files }: BundleSource) =>
  memoByText((folder) => new NameIndex([...files.list(folder)].sort(compareText))),
);

/** The paths of a resource that must exist before anything is built. */
function checkedPaths({ kind, resource }: ResourceContext): LocalPath[] {
  return localPaths(kind, resource as JsonMap).filter(
    (found) => found.kind !== 'pattern' && found.kind !== 'absolute' && isKnownText(found.path),
  );
}

function whereInstead(source: BundleSource, path: string): string {
  const file = join(source.root, path);
  const siblings = listerOf(source)(dirname(file)).near(basename(file));
  const withExtension = siblings.find((name) => name.startsWith(`${basename(file)}.`));
  const meant = withExtension ?? nearest(basename(file), siblings);
  if (meant) return `did you mean ${quoted(meant)}?${withExtension ? ' A local path includes its extension' : ''}`;
  return 'create it, or correct the path: in YAML it starts at the file that holds it, and in an app at `outdir`';
}

function kindHint({ files, root }: BundleSource, { path, kind }: LocalPath): string {
  const header = HEADERS[extname(path).toLowerCase()];
  if (kind === 'file')
    return header ? `remove its first line, '${header}', or run it as a notebook` : 'run it as a notebook';
  if (!header) return 'use a .py, .sql, .scala, .r or .ipynb notebook';
  const line = firstLine(files, join(root, path));
  if (line.startsWith('\ufeff')) return 'save it without a byte-order mark';
  return `make its first line exactly '${header}'`;
}

/** How many folders two absolute paths share at their start. */
function sharedDepth(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split('/').filter(Boolean));
  const differs = first.findIndex((name, index) => name !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** Reports an absolute path that is meant for this machine: a file is there, or it lies close to the bundle. */
function checkAbsolute({ path, at }: LocalPath, { source, report }: ResourceContext): void {
  const found = finderOf(source)(path);
  const shared = sharedDepth(path, source.root);
  const isThere = found !== undefined && (found !== 'directory' || shared > 0);
  if (!isThere && shared < 2) return;
  const local = fromRoot(pathFrom(source.root, path), '');
  report(
    `${quoted(path)} ${isThere ? 'is' : 'looks like a path'} on this machine, but an absolute path is looked for in the workspace`,
    {
      at,
      hint: `write ${quoted(local)}${local.startsWith('..') ? ', and add its folder to `sync.paths`' : ''}`,
      severity: isThere ? undefined : 'warning',
    },
  );
}

function eachDependency({ kind, resource }: ResourceContext, visit: (text: string, at: Path) => void): void {
  const lists =
    kind === 'pipelines'
      ? [['environment', 'dependencies']]
      : kind === 'jobs' && !resource.git_source
        ? asList(resource.environments as unknown[]).map((_, index) => ['environments', index, 'spec', 'dependencies'])
        : [];
  for (const at of lists)
    asList(getIn(resource, at) as string[]).forEach((text, index) => void visit(text, [...at, index]));
}

/** Rules about the local files that a bundle names. */
export const fileRules: BuiltInRule[] = [
  {
    id: 'missing-file',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      'A local path leads to nothing, or is absolute and so is looked for in the workspace. Wheels and JARs are not checked, since a build makes them.',
    fix: 'Create the file, or correct the path.',
    checkBundle({ bundle, source, report }) {
      asList(bundle.sync?.paths).forEach((path, index) => {
        if (!path.startsWith('/') || finderOf(source)(`.${path}`) || !finderOf(source)(path)) return;
        report(`${quoted(path)} is on this machine, but the CLI looks for it below the bundle's root`, {
          at: ['sync', 'paths', index],
          hint: `write ${quoted(pathFrom(source.root, path) || '.')}`,
        });
      });
    },
    checkResource(context) {
      const { source, kind, resource, report } = context;
      for (const local of localPaths(kind, resource as JsonMap))
        if (local.kind === 'absolute') checkAbsolute(local, context);
      for (const { path, at, kind: wanted } of checkedPaths(context)) {
        if (
          finderOf(source)(path) ||
          (kind === 'pipelines' && isGlob(path) && glob(source.files, source.root, path).length)
        )
          continue;
        report(`the ${wanted} ${quoted(path)} does not exist in the bundle's folder`, {
          at,
          hint: whereInstead(source, path),
        });
      }
    },
  },
  {
    id: 'wrong-file-kind',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      'A notebook stands where a plain file is wanted, or the reverse. A source file is a notebook only if its first line says so.',
    fix: 'Add or remove the line `# Databricks notebook source`, or use the other task type.',
    checkResource(context) {
      for (const local of checkedPaths(context)) {
        const found = finderOf(context.source)(local.path);
        if (!found || found === local.kind) continue;
        const hint =
          found === 'directory' || local.kind === 'directory'
            ? `name a ${local.kind}`
            : kindHint(context.source, local);
        context.report(
          `${quoted(local.path)} must be a ${local.kind}, but is a ${found === 'file' ? 'plain file' : found}`,
          { at: local.at, hint },
        );
      }
    },
  },
  {
    id: 'path-outside-bundle',
    severity: 'error',
    source: SOURCES.cli,
    summary: "A file lies outside the bundle's folder and `sync.paths`, so it would not be uploaded.",
    fix: 'Move it inside, or add its folder to `sync.paths`.',
    checkResource(context) {
      const { bundle, source, kind, report } = context;
      for (const { path, at } of kind === 'jobs' || kind === 'pipelines' ? checkedPaths(context) : []) {
        const synced = bundle.sync?.paths;
        if (
          !path.startsWith('..') ||
          !finderOf(source)(path) ||
          typeof synced === 'string' ||
          !asList(synced).every(isKnownText)
        )
          continue;
        const levelsUp = (to: string): number =>
          relative(source.root, resolve(source.root, to))
            .split(sep)
            .filter((step) => step === '..').length;
        if (levelsUp(path) > Math.max(0, ...asList(synced).map(levelsUp)))
          report(`${quoted(path)} is outside the folders that are uploaded`, { at });
      }
    },
  },
  {
    id: 'dependency-read-as-path',
    severity: 'warning',
    source: SOURCES.cli,
    summary:
      'The CLI takes some package specs for local files, and then fails to find them: names with a dot, `*`, a space after a comma, and markers.',
    fix: 'Write it as in `ruamel-yaml` or `pandas>=1,<3`, or move it to a requirements file.',
    checkResource(context) {
      eachDependency(context, (text, at) => {
        if (isKnownText(text) && isLocalDependency(text) && !looksLikeFile(text))
          context.report(`the CLI takes the dependency ${quoted(text)} for a local file`, { at });
      });
    },
  },
  {
    id: 'git-source-path',
    severity: 'error',
    source: SOURCES.report('databricks/cli', 402),
    summary:
      "A task's path does not fit its source. With `git_source`, paths start at the repository's root and the CLI translates none of them.",
    fix: 'Use a relative path for `GIT`, and an absolute one for `WORKSPACE`.',
    checkTask({ task, job, report }) {
      const places: [Path, { source?: string } | undefined, string][] = [
        [['notebook_task'], task.notebook_task, 'notebook_path'],
        [['spark_python_task'], task.spark_python_task, 'python_file'],
        [['sql_task', 'file'], task.sql_task?.file, 'path'],
      ];
      for (const [at, settings, field] of places) {
        if (!settings || !(job.git_source || settings.source === 'GIT')) continue;
        const path = String(getIn(settings, [field]) ?? '');
        // A Python file is in the workspace unless it says otherwise.
        const source = settings.source ?? (field === 'python_file' ? undefined : 'GIT');
        if (!job.git_source)
          report((spell) => `\`source\` is GIT, but the job has no ${spell('git_source')}`, {
            at: [...at, 'source'],
            hint: (spell) => `add ${spell('git_source')}, or remove \`source\``,
          });
        else if (source === 'GIT' && path.startsWith('/')) {
          report(`the path ${quoted(path)} is read from the git repository, where paths must not begin with '/'`, {
            at: [...at, field],
            hint: 'make it relative to the repository, or set `source` to WORKSPACE',
          });
        } else if (source === 'WORKSPACE' && path && !/^[/$]|:/.test(path)) {
          report(
            (spell) => `the path ${quoted(path)} is not translated, because the job has a ${spell('git_source')}`,
            {
              at: [...at, field],
              hint: 'start it with ${workspace.file_path}/',
            },
          );
        }
      }
    },
  },
];

import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { pathFrom } from '../../base/files';
import { asList, compareText, getIn, type JsonMap, type Path } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { NameIndex, nearest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import { finderOf, firstLine, notebookHeader } from '../../model/notebooks';
import type { PathKind } from '../../model/paths';
import {
  dependenciesOf,
  fromRoot,
  isMistakenForFile,
  isRemotePath,
  type LocalPath,
  localPaths,
  urlProblem,
} from '../../model/paths';
import { isKnownText } from '../../model/references';
import { INLINED_FIELDS } from '../../model/resolve/local-files';
import { asDeclared } from '../as-declared';
import { type BuiltInRule, type ResourceContext, SOURCES } from '../built-in';
import { checkArtifactFiles, checkSyncPaths } from './uploads';

/** The types whose `file_path` the CLI reads itself, and does not upload. */
const READ_FROM_DISK = ['alerts', ...INLINED_FIELDS.keys()];

/** The names in a folder. */
const listerOf = memo(({ files }: BundleSource) =>
  memoByText((folder) => new NameIndex([...files.list(folder)].sort(compareText))),
);

/** The paths of a resource that must exist before anything is built. */
function checkedPaths({ kind, resource }: ResourceContext): LocalPath[] {
  return localPaths(kind, resource as JsonMap).filter(
    (found) => ['notebook', 'file', 'directory'].includes(found.kind) && isKnownText(found.path),
  );
}

/** The one reference to a resource that the CLI replaces in time, and which then makes the path absolute. */
const VOLUME_PATH = /^\$\{resources\.volumes\.[^.]+\.volume_path\}/;

const URL_PROBLEMS = {
  percent: ['a % that starts no escape', 'rename it, so that it has no %'],
  colon: [
    'a colon in its first step',
    'for a package, write name @ url, with the spaces and a remote URL; for a file, start with ./',
  ],
  control: ['a control character', 'remove it; a block after | or > ends in a line break'],
};

/** Reports a path that stops the CLI or that it cannot follow, whatever is on the disk. */
function checkForm({ kind: wanted, path, at }: LocalPath, report: ResourceContext['report']): void {
  const problem = wanted === 'unreadable' && (urlProblem(path) ?? 'colon');
  if (problem) {
    const [what, hint] = URL_PROBLEMS[problem];
    report(`the CLI parses each path as a URL, and ${quoted(path)} has ${what}`, { at, hint });
  } else if (path.includes('${resources.') && wanted !== 'absolute' && !VOLUME_PATH.test(path)) {
    report(`the CLI looks for ${quoted(path)} on the disk, before it replaces references to resources`, {
      at,
      hint: 'start it with a fixed folder, such as /Volumes/ or ${workspace.file_path}/',
    });
  }
}

/** The paths that lead to something which has to be among the bundle's files. Wheels and JARs may lie anywhere. */
function mustBeUploaded(context: ResourceContext): LocalPath[] {
  const patterns = localPaths(context.kind, context.resource as JsonMap).filter(({ at }) => at.includes('glob'));
  return [...checkedPaths(context).filter(({ path }) => finderOf(context.source)(path)), ...patterns];
}

function checkKind(local: LocalPath, { kind, source, report }: ResourceContext): void {
  const { path, at, flag } = local;
  const found = finderOf(source)(path);
  if (!found || found === local.kind || (READ_FROM_DISK.includes(kind) && found !== 'directory')) return;
  if (found === 'broken notebook' && local.kind !== 'directory') {
    const hint = 'save it from Jupyter or Databricks, as JSON with cells, metadata and an nbformat of 4 or more';
    report(`${quoted(path)} is not a Jupyter notebook that the CLI can read`, { at, hint });
    return;
  }
  let hint = found === 'directory' || local.kind === 'directory' ? `name a ${local.kind}` : kindHint(source, local);
  if (flag === '-e ' && found === 'directory') hint = `write --editable ${posix.join('${workspace.file_path}', path)}`;
  report(`${quoted(path)} must be a ${local.kind}, but is a ${found === 'file' ? 'plain file' : found}`, { at, hint });
}

function whereInstead(source: BundleSource, path: string, wanted: PathKind): string {
  const file = join(source.root, path);
  const siblings = listerOf(source)(dirname(file))
    .near(basename(file))
    .filter((name) => wanted !== 'directory' || finderOf(source)(join(dirname(file), name)) === wanted);
  const withExtension = siblings.find((name) => name.startsWith(`${basename(file)}.`));
  const meant = withExtension ?? nearest(basename(file), siblings);
  if (meant) return `did you mean ${quoted(meant)}?${withExtension ? ' A local path includes its extension' : ''}`;
  return 'create or build it first, or correct the path: in YAML it starts at the file that holds it, and in an app at `outdir`';
}

function kindHint({ files, root }: BundleSource, { path, kind }: LocalPath): string {
  const header = notebookHeader(path);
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

/** Rules about the local files that a bundle names. */
export const fileRules: BuiltInRule[] = [
  {
    id: 'missing-file',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      'A local path leads to nothing, or is absolute and so is looked for in the workspace. Wheels and JARs are not checked, since a build makes them.',
    fix: 'Create the file, or correct the path.',
    checkBundle(context) {
      checkSyncPaths(context);
      checkArtifactFiles(context);
    },
    checkResource(context) {
      const { source, kind, resource, report } = context;
      for (const local of localPaths(kind, resource as JsonMap))
        if (local.kind === 'absolute' && !READ_FROM_DISK.includes(kind)) checkAbsolute(local, context);
      for (const { path, at, kind: wanted } of checkedPaths(context)) {
        if (finderOf(source)(path)) continue;
        report(`the ${wanted} ${quoted(path)} does not exist in the bundle's folder`, {
          at,
          hint: whereInstead(source, path, wanted),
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
      for (const local of checkedPaths(context)) checkKind(local, context);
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
      for (const { path, at } of kind === 'alerts' ? [] : mustBeUploaded(context)) {
        const synced = bundle.sync?.paths;
        if (!path.startsWith('..') || typeof synced === 'string' || !asList(synced).every(isKnownText)) continue;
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
      const { resource, report } = asDeclared(context);
      for (const { text, at } of dependenciesOf(context.kind, resource)) {
        if (isMistakenForFile(text) && !urlProblem(text))
          report(`the CLI takes the dependency ${quoted(text)} for a local file`, { at });
      }
    },
  },
  {
    id: 'invalid-path',
    severity: 'error',
    source: SOURCES.cli,
    summary:
      'The CLI cannot follow a path: it is no URL, starts with a reference to a resource, or is not local where it must be. A relative path after a pip flag that the CLI does not translate is a warning.',
    fix: 'Write the path another way.',
    checkBundle({ source, report }) {
      const [char] = /[*?[\]^]/.exec(source.root) ?? [];
      if (char)
        report(`the path of the bundle's folder holds ${quoted(char)}, which the CLI refuses`, {
          at: ['bundle'],
          hint: 'rename the folder',
        });
    },
    checkResource(context) {
      const { kind, source } = context;
      const { resource, report } = asDeclared(context);
      for (const local of localPaths(kind, resource)) checkForm(local, report);
      const file = READ_FROM_DISK.includes(kind) && resource.file_path;
      const isRemote = typeof file === 'string' && isRemotePath(file) && !file.startsWith('${');
      if (isRemote && !(kind === 'alerts' && finderOf(source)(file))) {
        report((spell) => `${spell('file_path')} is read from the bundle's folder, so it cannot be ${quoted(file)}`, {
          at: ['file_path'],
          hint: 'write a relative path',
        });
      }
      for (const { text, at } of dependenciesOf(kind, resource)) {
        const [, flag, path] = /^(--editable|--requirement)[ =]+(\.[^\n]*)$/.exec(text) ?? [];
        if (!flag) continue;
        report(`the CLI does not translate the path after ${flag}, so ${quoted(path)} is sent as it stands`, {
          at,
          hint: 'start it with ${workspace.file_path}/',
          severity: 'warning',
        });
      }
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

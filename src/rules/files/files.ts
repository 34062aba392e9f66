import { basename, dirname, join, posix, resolve } from 'node:path';
import { leadsUp, pathFrom } from '../../base/files';
import { nearest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import { ignoredBy } from '../../model/files/ignored';
import { finderOf, hasByteOrderMark, notebookHeader } from '../../model/files/notebooks';
import { fromRoot, type LocalPath, type PathKind } from '../../model/files/paths';
import { hasKnownSyncRoot, isOutsideSyncRoot } from '../../model/files/sync-root';
import type { Wording } from '../../model/findings';
import { isKnownText } from '../../model/references';
import { READ_FROM_DISK } from '../../model/resolve/local-files';
import { SINCE } from '../../schema/cli-changes';
import { type BuiltInRule, type ResourceContext, SOURCES } from '../built-in';
import { asWritten, correctThePath, listerOf, pathsOf } from './named-paths';
import { mendPath } from './path-mends';
import { checkArtifactFiles, checkSyncPaths, checkSyncRoot } from './uploads';

/** The paths of a resource that must exist before anything is built. */
function checkedPaths(context: ResourceContext): LocalPath[] {
  return pathsOf(context).filter(
    (found) => ['notebook', 'file', 'directory'].includes(found.kind) && isKnownText(found.path),
  );
}

/** The paths that lead to something which has to be among the bundle's files. Wheels and JARs may lie anywhere. */
function mustBeUploaded(context: ResourceContext): LocalPath[] {
  const patterns = pathsOf(context).filter(({ at }) => at.includes('glob'));
  return [...checkedPaths(context).filter(({ path }) => finderOf(context.source)(path)), ...patterns];
}

function checkKind(local: LocalPath, context: ResourceContext): void {
  const { kind, source, report } = context;
  const { path, at, flag } = local;
  const found = finderOf(source)(path);
  if (!found || (READ_FROM_DISK.includes(kind) && found !== 'directory')) return;
  if (local.kind === 'notebook' && hasByteOrderMark(source, path)) {
    report(`${asWritten(context, local)} starts with a byte-order mark, so it cannot run as a notebook`, {
      at,
      hint: 'save it without a byte-order mark',
      // The failure of a run is on record for these.
      severity: found === 'file' || /\.(?:py|sql)$/i.test(path) ? undefined : 'warning',
    });
    return;
  }
  if (found === local.kind) return;
  const shown = asWritten(context, local);
  if (found === 'directory' || local.kind === 'directory') {
    const isEditable = flag === '-e ' && found === 'directory';
    const hint = isEditable ? `write --editable ${posix.join('${workspace.file_path}', path)}` : `name a ${local.kind}`;
    report(`${shown} must be a ${local.kind}, but is a ${found === 'directory' ? found : 'file'}`, { at, hint });
  } else if (found === 'broken notebook') {
    const hint = 'save it from Jupyter or Databricks, as JSON with cells, metadata and an nbformat of 4 or more';
    report(`${shown} is not a Jupyter notebook that the CLI can read`, { at, hint });
  } else if (found === 'disputed') {
    const message = `${shown} must be a ${local.kind}, but is a plain file before CLI ${SINCE.looseMarker} and a notebook from then on`;
    report(message, { at, hint: kindHint(local), severity: 'warning' });
  } else {
    const message = `${shown} must be a ${local.kind}, but is a ${found === 'file' ? 'plain file' : found}`;
    report(message, { at, hint: kindHint(local) });
  }
}

function whereInstead(source: BundleSource, path: string, wanted: PathKind): Wording {
  const file = join(source.root, path);
  const siblings = listerOf(source)(dirname(file))
    .near(basename(file))
    .filter((name) => wanted !== 'directory' || finderOf(source)(join(dirname(file), name)) === wanted);
  const withExtension = siblings.find((name) => name.startsWith(`${basename(file)}.`));
  const meant = withExtension ?? nearest(basename(file), siblings);
  if (meant) return `did you mean ${quoted(meant)}?${withExtension ? ' A local path includes its extension' : ''}`;
  const isBuilt = ignoredBy(source, file) ?? ignoredBy(source, join(file, 'file'));
  if (isBuilt)
    return "git ignores it, so a build probably makes it: run the build first, since the CLI looks for it before any artifact's `build`";
  return (spell) => `create or build it first, or ${correctThePath(spell)}`;
}

function kindHint({ path, kind }: LocalPath): string {
  const header = notebookHeader(path);
  if (kind !== 'file')
    return header ? `make its first line exactly '${header}'` : 'use a .py, .sql, .scala, .r or .ipynb notebook';
  return header ? "take the notebook's marker off its first line, or run it as a notebook" : 'run it as a notebook';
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
  const message = `${quoted(path)} ${isThere ? 'is' : 'looks like a path'} on this machine, but an absolute path is looked for in the workspace`;
  const hint = /(?:^|\/)node_modules\//.test(local)
    ? 'ship it with Asset.fromPath()'
    : `write ${quoted(local)}${leadsUp(local) ? ', and add its folder to `sync.paths`' : ''}`;
  report(message, { at, hint, severity: isThere ? undefined : 'warning' });
}

/** Rules about the local files that a bundle names. */
export const fileRules: BuiltInRule[] = [
  {
    id: 'missing-file',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A local path leads to nothing that can be opened. A wheel is left to `wheel-not-built`, since a build makes it.',
    fix: 'Create the file, or correct the path.',
    needs: ['a local path'],
    checkBundle(context) {
      checkSyncPaths(context);
      checkArtifactFiles(context);
    },
    checkResource(context) {
      const { source, report } = context;
      for (const local of checkedPaths(context)) {
        const { path, at, kind: wanted } = local;
        if (finderOf(source)(path)) continue;
        const [problem, hint] = source.files.kindOf(resolve(source.root, path))
          ? ['cannot be opened', 'correct its permissions, since the CLI has to read it']
          : ['does not exist', whereInstead(source, path, wanted)];
        report(`the ${wanted} ${asWritten(context, { path, at })} ${problem}`, {
          at,
          hint,
          mend: () => mendPath(source, local),
        });
      }
    },
  },
  {
    id: 'absolute-local-path',
    severity: 'error',
    strikes: 'run',
    source: SOURCES.cli,
    summary:
      'A path on this machine is absolute, and so is looked for in the workspace. It is a warning where nothing is there, but it lies close to the bundle.',
    fix: 'Write a relative path.',
    needs: ['a local path'],
    checkResource(context) {
      const paths = READ_FROM_DISK.includes(context.kind) ? [] : pathsOf(context);
      for (const local of paths) if (local.kind === 'absolute') checkAbsolute(local, context);
    },
  },
  {
    id: 'wrong-file-kind',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A notebook stands where a plain file is wanted, or the reverse. A source file is a notebook only if its first line says so. It is a warning where the CLIs that the bundle allows read that line differently.',
    fix: 'Add or remove the line `# Databricks notebook source`, or use the other task type.',
    needs: ['a local path'],
    checkResource(context) {
      for (const local of checkedPaths(context)) checkKind(local, context);
    },
  },
  {
    id: 'path-outside-bundle',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: "A file lies outside the bundle's folder and `sync.paths`, so it would not be uploaded.",
    fix: 'Move it inside, or add its folder to `sync.paths`.',
    needs: ['a local path'],
    checkBundle: checkSyncRoot,
    checkResource(context) {
      const { bundle, source, kind, report } = context;
      for (const { path, at } of kind === 'alerts' ? [] : mustBeUploaded(context)) {
        if (leadsUp(path) && hasKnownSyncRoot(bundle) && isOutsideSyncRoot(path, bundle, source.root))
          report(`${asWritten(context, { path, at })} is outside the folders that are uploaded`, { at });
      }
    },
  },
];

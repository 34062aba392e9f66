import { posix } from 'node:path';
import { filesBelow, leadsUp, pathFrom } from '../../base/files';
import { glob, ignorePattern, isValidGlob } from '../../base/glob';
import { asList, asMap, entriesOf, get, getIn, isMap, type JsonMap, type Path } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import type { Severity } from '../../model/diagnostics';
import { finderOf } from '../../model/files/notebooks';
import { folderOf } from '../../model/files/paths';
import { syncRootOf } from '../../model/files/sync-root';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

/** A file that is missing now is only a warning where the bundle's own commands may make it before it is needed. */
function unlessMadeBy(commands: unknown[]): Severity | undefined {
  return commands.some(Boolean) ? 'warning' : undefined;
}

/** Reports the entries of `sync.paths` that lead to nothing. */
export function checkSyncPaths({ bundle, source, report }: TargetContext): void {
  const builds = entriesOf(bundle.artifacts).map(([, artifact]) => artifact?.build);
  const severity = unlessMadeBy([...builds, ...Object.values(bundle.experimental?.scripts ?? {})]);
  asList(bundle.sync?.paths).forEach((path, index) => {
    const at = ['sync', 'paths', index];
    if (!isKnownText(path) || finderOf(source)(`./${path}`)) return;
    if (path.startsWith('/') && finderOf(source)(path)) {
      const hint = `write ${quoted(pathFrom(source.root, path) || '.')}`;
      report(`${quoted(path)} is on this machine, but the CLI looks for it below the bundle's root`, { at, hint });
    } else report(`${quoted(path)} does not exist, so the CLI cannot list the files to upload`, { at, severity });
  });
}

/** Reports an artifact's folder that is not there, and the files that are not there although nothing builds them. */
export function checkArtifactFiles({ bundle, source, report }: TargetContext): void {
  const severity = unlessMadeBy([get(bundle.experimental?.scripts, 'preinit')]);
  for (const [key, artifact] of entriesOf(bundle.artifacts)) {
    const { path, build, files } = artifact ?? {};
    if (isKnownText(path) && !path.startsWith('/') && finderOf(source)(path) !== 'directory')
      report(`the artifact's folder ${quoted(path)} does not exist`, {
        at: ['artifacts', key, 'path'],
        severity,
        hint: 'name the folder that the build runs in',
      });
    (build ? [] : asList(files)).forEach(({ source: pattern }, index) => {
      if (!isKnownText(pattern) || glob(source.files, pattern.startsWith('/') ? '/' : source.root, pattern).length)
        return;
      const at = ['artifacts', key, 'files', index, 'source'];
      if (!isValidGlob(pattern))
        report(`the CLI cannot read the pattern ${quoted(pattern)}`, { at, hint: 'close the [' });
      else {
        const hint = 'build it before the CLI runs, or give the artifact a `build` command';
        report(`no file matches ${quoted(pattern)}, and the artifact has no command that builds one`, {
          at,
          hint,
          severity,
        });
      }
    });
  }
}

/** The files below the bundle's root. They are listed once, and only as far as anyone has asked. */
const listingOf = memo(({ files, root }: BundleSource) => ({ seen: [] as string[], rest: filesBelow(files, root) }));

function someFile(source: BundleSource, test: (path: string) => boolean): boolean {
  const { seen, rest } = listingOf(source);
  if (seen.some(test)) return true;
  for (let next = rest.next(); !next.done; next = rest.next()) {
    seen.push(next.value);
    if (test(next.value)) return true;
  }
  return false;
}

const matcherOf = memo((source: BundleSource) => memoByText((pattern) => someFile(source, ignorePattern(pattern))));

function checkPattern(context: TargetContext, pattern: string, at: Path): void {
  const { bundle, source, report } = context;
  const pathToRoot = pathFrom(syncRootOf(bundle, source.root), source.root);
  const cleaned = (prefix: string): string => posix.join('.', prefix, pattern).replace(/^!/, '');
  // The CLI makes that folder itself.
  if (!isKnownText(pattern) || pattern.includes('.databricks') || matcherOf(source)(cleaned(pathToRoot))) return;
  if (pathToRoot && (leadsUp(pattern) || matcherOf(source)(cleaned('')))) {
    report(
      `the CLI warns that ${quoted(pattern)} matches nothing, as it does of patterns when \`sync.paths\` reach above the bundle`,
      {
        at,
        hint: 'the pattern still applies; acknowledge this, and do without `bundle validate --strict`',
      },
    );
    return;
  }
  const start = folderOf(bundle.sync as JsonMap, at.slice(1), source.root)
    ? 'a pattern starts at the file that holds it; '
    : '';
  // Removing an exclusion could upload a secret from another machine.
  const way =
    at[1] === 'exclude'
      ? 'correct it; if it guards against files that only some machines have, move it to .gitignore or acknowledge this'
      : 'correct it, or acknowledge this if the files exist only at deploy time';
  report(`the pattern ${quoted(pattern)} matches no file`, { at, hint: start + way });
}

function uploadsNothing(sync: model.Sync, source: BundleSource): boolean {
  const [paths, exclude] = [sync.paths ?? ['.'], sync.exclude ?? []];
  if (![paths, exclude].every((list) => Array.isArray(list) && list.every(isKnownText)) || sync.include?.length)
    return false;
  if (!paths.length || !paths.every((path) => finderOf(source)(`./${path}`)) || exclude.some((one) => one[0] === '!'))
    return false;
  const tests = exclude.map((pattern) => ignorePattern(posix.join('.', pattern)));
  for (const start of paths) {
    for (const file of filesBelow(source.files, source.root, posix.join('.', start)))
      if (!tests.some((test) => test(file))) return false;
  }
  return true;
}

/** Rules about what is built and uploaded beside the resources. */
export const uploadRules: BuiltInRule[] = [
  {
    id: 'sync-matches-nothing',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: 'A pattern of `sync.include` or `sync.exclude` matches no file. `bundle validate --strict` fails.',
    fix: 'Correct the pattern. Acknowledge this if the files exist only on some machines.',
    checkBundle(context) {
      const { sync } = context.bundle;
      if (!sync) return;
      for (const list of ['include', 'exclude'] as const)
        asList(sync[list]).forEach((pattern, index) => void checkPattern(context, pattern, ['sync', list, index]));
    },
  },
  {
    id: 'nothing-to-upload',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: '`sync` leaves no file to upload. `bundle validate --strict` fails.',
    fix: 'Correct `sync`, or set its `paths` to [] if that is meant.',
    checkBundle({ bundle: { sync }, source, report }) {
      if (sync && uploadsNothing(sync, source)) report('no file is left to upload', { at: ['sync'] });
    },
  },
  {
    id: 'incomplete-artifact',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'An artifact is empty, or is not a wheel and has neither `build` nor `files`.',
    fix: 'Set `type` to whl, or give it `build` or `files`.',
    checkBundle({ bundle, resolution: { written }, reportIn }) {
      for (const key of Object.keys(asMap(written.artifacts))) {
        const artifact = getIn(bundle, ['artifacts', key]) ?? {};
        if (!isMap(artifact) || droppedKeys(artifact).length || artifact.type === 'whl') continue;
        if (!isKnownText(artifact.type ?? '') || hasNewerField(artifact, objectType('Artifact'))) continue;
        if (!artifact.build && !Object.keys(artifact.files ?? []).length)
          reportIn(written, `the artifact ${quoted(key)} says neither how it is built nor what its files are`, {
            at: ['artifacts', key],
          });
      }
    },
  },
];

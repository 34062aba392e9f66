import { posix, resolve } from 'node:path';
import { filesBelow, isInside, leadsUp, pathFrom } from '../../base/files';
import { glob, ignorePattern, isValidGlob } from '../../base/glob';
import { asList, asMap, entriesOf, get, getIn, holdsText, isMap, type JsonMap, type Path } from '../../base/json';
import { memo, memoByText } from '../../base/memo';
import { listed, quoted } from '../../base/wording';
import type { BundleSource } from '../../model/bundle';
import type { Severity } from '../../model/diagnostics';
import { folderIgnoredBy, ignoredBy } from '../../model/files/ignored';
import { finderOf } from '../../model/files/notebooks';
import { folderOf, localPaths, rebasePaths } from '../../model/files/paths';
import { syncRootOf } from '../../model/files/sync-root';
import { type Clash, uploadOf } from '../../model/files/upload';
import { droppedKeys } from '../../model/origins';
import { isKnownText } from '../../model/references';
import { objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';
import { named } from '../code/in-code';

/** A file that is missing now is only a warning where the bundle's own commands may make it before it is needed. */
function unlessMadeBy(commands: unknown[]): Severity | undefined {
  return commands.some(Boolean) ? 'warning' : undefined;
}

/** Reports the entries of `sync.paths` that lead to nothing. */
export function checkSyncPaths({ bundle, source, resolution, report }: TargetContext): void {
  const builds = entriesOf(bundle.artifacts).map(([, artifact]) => artifact?.build);
  const severity = unlessMadeBy([...builds, ...Object.values(bundle.experimental?.scripts ?? {})]);
  asList(bundle.sync?.paths).forEach((path, index) => {
    const at = ['sync', 'paths', index];
    if (!isKnownText(path) || finderOf(source)(`./${path}`)) return;
    if (path.startsWith('/') && finderOf(source)(path)) {
      const hint = `write ${quoted(pathFrom(source.root, path) || '.')}`;
      report(`${quoted(path)} is on this machine, but the CLI looks for it below the bundle's root`, { at, hint });
    } else
      report(`${quoted(getIn(resolution.settings, at))} does not exist, so the CLI cannot list the files to upload`, {
        at,
        severity,
      });
  });
}

/** Reports the entries of `sync.paths` that a reference leads above the top of the upload, which is fixed before that. */
export function checkSyncRoot({ bundle, source, resolution, report }: TargetContext): void {
  const written = getIn(resolution.written, ['sync', 'paths']);
  if (!holdsText(written, '${')) return;
  const top = syncRootOf({ sync: rebasePaths('sync', asMap(resolution.written.sync), source.root) }, source.root);
  asList(bundle.sync?.paths).forEach((path, index) => {
    if (isKnownText(path) && !isInside(top, resolve(source.root, `./${path}`)))
      report(
        `the CLI works out the top of the upload before it replaces references, so ${quoted(path)} is outside it`,
        {
          at: ['sync', 'paths', index],
          hint: 'write out the .. in this entry',
        },
      );
  });
}

/** Reports an artifact's folder that is not there, and the files that are not there although nothing builds them. */
export function checkArtifactFiles({ bundle, source, resolution, report }: TargetContext): void {
  const severity = unlessMadeBy([get(bundle.experimental?.scripts, 'preinit')]);
  const written = (at: Path): string => quoted(getIn(resolution.settings, at));
  for (const [key, artifact] of entriesOf(bundle.artifacts)) {
    const { path, build, files } = artifact ?? {};
    if (isKnownText(path) && !path.startsWith('/') && finderOf(source)(path) !== 'directory')
      report(`the artifact's folder ${written(['artifacts', key, 'path'])} does not exist`, {
        at: ['artifacts', key, 'path'],
        severity,
        hint: 'name the folder that the build runs in',
      });
    (build ? [] : asList(files)).forEach(({ source: pattern }, index) => {
      if (!isKnownText(pattern) || glob(source.files, pattern.startsWith('/') ? '/' : source.root, pattern).length)
        return;
      const at = ['artifacts', key, 'files', index, 'source'];
      if (!isValidGlob(pattern)) report(`the CLI cannot read the pattern ${written(at)}`, { at, hint: 'close the [' });
      else {
        const hint = 'build it before the CLI runs, or give the artifact a `build` command';
        report(`no file matches ${written(at)}, and the artifact has no command that builds one`, {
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

/** A pattern of `sync` that the CLI warns of. */
interface IdlePattern {
  readonly at: Path;
  /** It does match, but the CLI tries it from the wrong folder when `sync.paths` reach above the bundle. */
  readonly applies: boolean;
  /** It is about files that only some machines have, such as a build's output or a virtual environment. */
  readonly isLocal: boolean;
}

const LOCAL_NAMES =
  /(?:^|\/)(?:\.?venv|\.env[\w.*]*|\.DS_Store|\.git|\.idea|\.vscode|\.\w+_cache|__pycache__|node_modules|\*\.py[co]|\*\.egg-info)(?:\/|$)/;

function isAboutLocalFiles(pattern: string, source: BundleSource): boolean {
  const sample = resolve(source.root, `./${pattern.replace(/^!/, '').replaceAll(/\*+/g, 'a')}`);
  return LOCAL_NAMES.test(pattern) || !!(ignoredBy(source, sample) ?? folderIgnoredBy(source, sample));
}

function idlePatterns({ bundle, source }: TargetContext, list: 'include' | 'exclude'): IdlePattern[] {
  const pathToRoot = pathFrom(syncRootOf(bundle, source.root), source.root);
  return asList(bundle.sync?.[list]).flatMap((pattern, index) => {
    const matchesFrom = (prefix: string): boolean =>
      matcherOf(source)(posix.join('.', prefix, pattern).replace(/^!/, ''));
    // The CLI makes that folder itself.
    if (!isKnownText(pattern) || pattern.includes('.databricks') || matchesFrom(pathToRoot)) return [];
    const applies = !!pathToRoot && (leadsUp(pattern) || matchesFrom(''));
    return { at: ['sync', list, index], applies, isLocal: isAboutLocalFiles(pattern, source) };
  });
}

/** Such patterns do no harm, so all of them are one finding, and only where one of them may be a slip. */
function checkPatterns(context: TargetContext): void {
  const { bundle, resolution, source, report } = context;
  const idle = [...idlePatterns(context, 'include'), ...idlePatterns(context, 'exclude')];
  const doubtful = idle.find((one) => !one.isLocal);
  if (!doubtful) return;
  const patterns = listed(idle.map(({ at }) => quoted(getIn(resolution.settings, at))));
  const isInIncludedFile = idle.some(({ at }) => folderOf(bundle.sync as JsonMap, at.slice(1), source.root));
  // Removing an exclusion could upload a secret from another machine.
  const hint = idle.every(({ applies }) => applies)
    ? 'it says so when `sync.paths` reach above the bundle, and the pattern still applies; acknowledge this'
    : `correct any that is a slip${isInIncludedFile ? ' (a pattern starts at the file that holds it)' : ''}; move one that guards against local files to .gitignore, or acknowledge this`;
  report(
    `\`bundle validate --strict\` fails, since the CLI finds that ${patterns} ${idle.length > 1 ? 'match' : 'matches'} no file`,
    {
      at: doubtful.at,
      hint,
    },
  );
}

function uploadsNothing(context: TargetContext): boolean {
  const { isKnown, starts, holds } = uploadOf(context);
  const isThere = (start: string): boolean => !!context.source.files.kindOf(start);
  return (
    isKnown &&
    !context.bundle.sync?.include?.length &&
    starts.length > 0 &&
    starts.every(isThere) &&
    !starts.some(holds)
  );
}

/** Where a target names a file of a clash, or else what makes it upload the file. */
function placeOf({ notebook, other }: Clash, { bundle, source }: TargetContext): Path {
  for (const [kind, resources] of Object.entries(bundle.resources)) {
    for (const [key, resource] of entriesOf<JsonMap>(resources)) {
      const found = localPaths(kind, resource).find(({ path }) =>
        [notebook, other].includes(resolve(source.root, path)),
      );
      if (found) return ['resources', kind, key, ...found.at];
    }
  }
  return [bundle.sync ? 'sync' : 'bundle'];
}

/** The CLI stops at the first clash, so those after a few are only counted. */
const CLASHES_SHOWN = 10;

function checkClashes(context: TargetContext): void {
  const { source, report } = context;
  const { clashes } = uploadOf(context);
  const most = context.eachPlace ? clashes.length : CLASHES_SHOWN;
  clashes.slice(0, most).forEach((clash, index) => {
    const { notebook, other } = clash;
    const kinds = [notebook, other].map(finderOf(source));
    const rest = index === most - 1 ? clashes.length - most : 0;
    const rival = `${kinds[1] === 'directory' ? 'the folder ' : ''}${named(context, other)}`;
    report(
      `the notebook ${named(context, notebook)} loses its extension in the workspace, and so has the path of ${rival}${rest ? `; ${rest} more clash too` : ''}`,
      { at: placeOf(clash, context), severity: kinds.includes('disputed') ? 'warning' : undefined },
    );
  });
}

/** Rules about what is built and uploaded beside the resources. */
export const uploadRules: BuiltInRule[] = [
  {
    id: 'sync-matches-nothing',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      'Patterns of `sync.include` or `sync.exclude` match no file, so `bundle validate --strict` fails. All of them are one finding. There is none if each is about files that git ignores or that are plainly local, such as `.venv`.',
    fix: 'Correct the pattern. Acknowledge this if the files exist only on some machines.',
    checkBundle: checkPatterns,
  },
  {
    id: 'nothing-to-upload',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.cli,
    summary: '`sync` leaves no file to upload. `bundle validate --strict` fails.',
    fix: 'Correct `sync`, or set its `paths` to [] if that is meant.',
    checkBundle(context) {
      if (context.bundle.sync && uploadsNothing(context)) context.report('no file is left to upload', { at: ['sync'] });
    },
  },
  {
    id: 'notebook-name-clash',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.recorded}; ${SOURCES.inCli('libs/sync/snapshot_state.go')}`,
    summary:
      'A notebook loses its extension in the workspace, and then has the path of another notebook, a file or a folder that is uploaded. It need not be one that a task runs.',
    fix: 'Rename or remove one of them, or list it in `sync.exclude`.',
    checkBundle: checkClashes,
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

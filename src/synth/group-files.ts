// The resources of a `Group` with a `file` are written there, and not to the root file.
import { join, posix } from 'node:path';
import { glob } from '../base/glob';
import { asMap, compareText, get, getIn, groupBy, isMap, type Json, type JsonMap, put } from '../base/json';
import { quoted } from '../base/wording';
import type { BundleSource } from '../model/bundle';
import { pathsFrom } from '../model/files/moved-paths';
import { Log } from '../model/findings';
import { concat, describeOrigin, mapResources, originsOnPath, setIn } from '../model/origins';
import { withContext } from '../model/resolve/context';
import { selectTarget } from '../model/resolve/merge';
import { Substitution } from '../model/resolve/variables';
import type { Draft } from './drafts';
import type { Synthesis } from './synthesis';
import { type GroupNode, ofKind } from './tree/nodes';

/** The file of a resource, by its type and key. Unset for the root file. */
type FileOf = (kind: string, key: string) => string | undefined;

/** Whoever deploys, a path that starts with their name is a local one. */
const ANY_DEPLOYER = { user: 'deployer@example.com' };

/** The groups that name a file. */
export const groupsWithFiles = ({ constructs }: Synthesis): (GroupNode & { _file: string })[] =>
  ofKind(constructs, 'group').filter((group): group is GroupNode & { _file: string } => group._file !== undefined);

const fileFinder =
  ({ groupFiles }: Synthesis): FileOf =>
  (kind, key) =>
    groupFiles.get(`${kind}.${key}`);

/** Reports each group whose file is also one that `addFile` generates. */
export function reportTakenFiles(synthesis: Synthesis): void {
  for (const { _file, _origin } of groupsWithFiles(synthesis)) {
    const site = synthesis.bundle._files.get(_file)?.site;
    if (!site) continue;
    const message = `the file ${quoted(_file)} is also generated at ${describeOrigin({ site, layer: 'base' })}`;
    for (const evaluation of synthesis.evaluations)
      evaluation.report('duplicate-key', _origin, message, 'give each its own path');
  }
}

/** A target whose local paths start at the folder of the file that each resource goes to, as the CLI reads them. */
export function withPathsFromFiles(draft: Draft, source: BundleSource): Draft {
  const { name, config, evaluation } = draft;
  const fileOf = fileFinder(evaluation.shared);
  const settings = setIn(selectTarget(source.document, name), ['resources'], config.resources);
  const substitution = new Substitution(withContext(settings, name, ANY_DEPLOYER), new Log(), source);
  const resources = mapResources(asMap(config.resources), (written, kind, key) => {
    const folder = posix.dirname(fileOf(kind, key) ?? '.');
    if (folder === '.') return written;
    const substituted = asMap(substitution.at(['resources', kind, key]));
    const { resource, stuck } = pathsFrom(folder, kind, written, substituted);
    for (const at of stuck) {
      evaluation.report(
        'invalid-value',
        originsOnPath(written, at).at(-1) ?? evaluation.shared.bundle._origin,
        `in a file in ${folder}/, the path ${quoted(getIn(written, at))} would not lead where it does from the bundle's root`,
        'give the group a file in the root folder, or write a path that starts with a slash',
      );
    }
    return resource;
  });
  return { ...draft, config: setIn(config, ['resources'], config.resources && resources) };
}

/** A resource, or its overrides for one target. */
interface Entry {
  /** The path of the `resources` that holds it. */
  readonly at: readonly string[];
  readonly kind: string;
  readonly key: string;
  readonly value: Json;
}

/** Where a document can have resources. */
const resourcePlaces = (document: JsonMap): string[][] => [
  ['resources'],
  ...Object.keys(asMap(document.targets)).map((name) => ['targets', name, 'resources']),
];

function entriesIn(document: JsonMap): Entry[] {
  return resourcePlaces(document).flatMap((at) =>
    Object.entries(asMap(getIn(document, at))).flatMap(([kind, section]) =>
      Object.entries(asMap(section)).map(([key, value]) => ({ at, kind, key, value })),
    ),
  );
}

function documentOf(entries: readonly Entry[]): JsonMap {
  const document: JsonMap = {};
  for (const { at, kind, key, value } of entries) {
    let holder = document;
    for (const step of [...at, kind]) {
      if (!isMap(get(holder, step))) put(holder, step, {});
      holder = holder[step] as JsonMap;
    }
    put(holder, key, value);
  }
  return document;
}

/** A document without the resources that go to other files, and without the sections that this leaves empty. */
function withoutMoved(document: JsonMap, fileOf: FileOf): JsonMap {
  return resourcePlaces(document).reduce((result, at) => {
    const kept = Object.entries(asMap(getIn(document, at))).flatMap(([kind, section]) => {
      if (!isMap(section)) return [[kind, section]];
      const entries = Object.entries(section).filter(([key]) => !fileOf(kind, key));
      return entries.length ? [[kind, Object.fromEntries(entries)]] : [];
    });
    return setIn(result, at, kept.length ? Object.fromEntries(kept) : undefined);
  }, document);
}

/**
 * The root file's `include`. The files of groups come first, so that a hand-written file still overrides them. One that a
 * pattern takes in needs no entry otherwise, and so a new group changes no line that another branch may change.
 */
function includeFor(paths: readonly string[], source: BundleSource, fileOf: FileOf): Json[] {
  const [main, ...included] = source.parts;
  const own = Array.isArray(main.include) ? main.include : [];
  const matched = new Set(own.flatMap((entry) => glob(source.files, source.root, String(entry))));
  const overridden = new Set(included.flatMap(entriesIn).map(({ kind, key }) => fileOf(kind, key)));
  const added = paths.filter((path) => overridden.has(path) || !matched.has(join(source.root, path)));
  return concat(added, own);
}

/** What the root file and the file of each group hold of a document. A group without resources has an empty file. */
export function splitByFile(
  whole: JsonMap,
  source: BundleSource,
  synthesis: Synthesis,
): { document: JsonMap; groupFiles: Map<string, JsonMap> } {
  const fileOf = fileFinder(synthesis);
  const byFile = groupBy(entriesIn(whole), ({ kind, key }) => fileOf(kind, key));
  const paths = [...new Set(groupsWithFiles(synthesis).map(({ _file }) => _file))].sort(compareText);
  return {
    document: setIn(withoutMoved(whole, fileOf), ['include'], includeFor(paths, source, fileOf)),
    groupFiles: new Map(paths.map((path) => [path, documentOf(byFile.get(path) ?? [])])),
  };
}

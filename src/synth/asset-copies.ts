import { posix } from 'node:path';
import { pathFrom } from '../base/files';
import { eachString, getIn, groupBy, isContainer, isMap, type Json, type JsonMap, type Path } from '../base/json';
import { quoted } from '../base/wording';
import type { ResolvedBundle } from '../model/bundle';
import { ASSETS } from '../model/files/assets';
import { notebookHeader } from '../model/files/notebooks';
import { localPaths } from '../model/files/paths';
import { syncRootOf } from '../model/files/sync-root';
import { tasksOf } from '../model/jobs';
import {
  mapChildren,
  mapStrings,
  markAt,
  type Origin,
  originAt,
  originOf,
  originsOnPath,
  setIn,
} from '../model/origins';
import { type Draft, redraft } from './drafts';
import type { Evaluation } from './props/evaluation';
import { ANY_PLACEHOLDER, hashOf, PLACEHOLDER, type ShippedFile, shippedFiles, withAssetNames } from './shipped-files';
import type { BundleNode } from './tree/nodes';

/** A placeholder that is a whole path, with nothing joined to it. */
const WHOLE = new RegExp(String.raw`(?<![./])(?:\./)?(${ANY_PLACEHOLDER.source})(?![\w/]|\.\w)`, 'g');

/** The fields of a task that name code which a job with a git source would look for in the repository. */
const SOURCED: readonly (readonly [field: Path, wantsNotebook: boolean])[] = [
  [['notebook_task', 'notebook_path'], true],
  [['spark_python_task', 'python_file'], false],
  [['sql_task', 'file', 'path'], false],
];

/** Where an asset is in one bundle. */
interface AssetCopy {
  /** From the bundle's root. */
  readonly path: string;
  readonly file: ShippedFile;
}

/** A path for each asset in the configurations, by its placeholder. Two versions of one package are told apart by their text. */
function copiesIn(configs: readonly JsonMap[]): ReadonlyMap<string, AssetCopy> {
  const used = new Map<string, ShippedFile>();
  eachString(configs, PLACEHOLDER, (text) => {
    for (const placeholder of text.match(ANY_PLACEHOLDER) ?? []) {
      const file = shippedFiles.get(placeholder);
      if (file) used.set(placeholder, file);
    }
  });
  const byPlace = groupBy(used, ([, { folder, name }]) => `${folder}/${name}`);
  return new Map(
    [...byPlace.values()].flatMap((rivals) =>
      rivals.map(([placeholder, file]): [string, AssetCopy] => {
        const folder = rivals.length > 1 ? `${file.folder}-${hashOf(8, file.text)}` : file.folder;
        return [placeholder, { path: `${ASSETS}/${folder}/${file.name}`, file }];
      }),
    ),
  );
}

function isNotebook({ name, text }: ShippedFile): boolean {
  return /\.ipynb$/i.test(name) || text.split('\n', 1)[0] === notebookHeader(name);
}

/** Puts the paths of assets into the configuration of one target. */
class AssetPaths {
  /** The bundle's root in the workspace. */
  private readonly uploads: string;

  constructor(
    private readonly copies: ReadonlyMap<string, AssetCopy>,
    private readonly evaluation: Evaluation,
    private readonly bundle: BundleNode,
  ) {
    const syncRoot = syncRootOf(evaluation.settings as Pick<ResolvedBundle, 'sync'>, bundle.outdir);
    this.uploads = posix.join('${workspace.file_path}', pathFrom(syncRoot, bundle.outdir));
  }

  /** The configuration without placeholders. One that cannot be replaced, there or in a generated file, is reported. */
  apply(config: JsonMap): JsonMap {
    for (const { text, site } of this.bundle._files.values()) this.refuse(text, { ...this.bundle._origin, site });
    return this.withoutLeftovers(
      mapChildren(config, (value, section) => this.inSection(value, String(section))),
      this.bundle._origin,
    );
  }

  private inSection(value: Json, section: string): Json {
    // Both start at the bundle's root, and in a pattern of `sync` a leading ./ matches nothing.
    if (section === 'sync' || section === 'scripts') return this.replaced(value, ({ path }) => path);
    if (section === 'variables') return this.inWorkspace(value);
    if (section !== 'resources' || !isMap(value)) return value;
    const withLocal = (entries: Json, kind: string | number): Json =>
      isMap(entries) ? mapChildren(entries, (one) => (isMap(one) ? this.inResource(one, String(kind)) : one)) : entries;
    return this.inWorkspace(mapChildren(value, withLocal));
  }

  private replaced(value: Json, pathOf: (copy: AssetCopy) => string): Json {
    return mapStrings(value, PLACEHOLDER, (text) =>
      text.replace(WHOLE, (whole, placeholder: string) => {
        const copy = this.copies.get(placeholder);
        return copy ? pathOf(copy) : whole;
      }),
    );
  }

  /** A notebook is uploaded without its extension. */
  private inWorkspace(value: Json): Json {
    return this.replaced(
      value,
      ({ path, file }) => `${this.uploads}/${isNotebook(file) ? path.slice(0, -posix.extname(path).length) : path}`,
    );
  }

  /** A resource with a local path wherever the CLI takes one. */
  private inResource(resource: JsonMap, kind: string): JsonMap {
    if (kind === 'jobs' && resource.git_source) return this.withWorkspaceSources(resource);
    const local = (at: Path): Json => this.replaced(String(getIn(resource, at)), ({ path }) => `./${path}`);
    return localPaths(kind, resource)
      .filter(({ path }) => path.includes(PLACEHOLDER))
      .reduce((result, { at }) => setIn(result, at, local(at)), resource);
  }

  /** A job with a git source, whose tasks take their assets from the workspace. The CLI checks none of its paths. */
  private withWorkspaceSources(job: JsonMap): JsonMap {
    let result = job;
    for (const { path } of tasksOf(job)) {
      for (const [field, wantsNotebook] of SOURCED) {
        const at = [...path, ...field];
        const { file } = this.copies.get(String(getIn(job, at)).replace(/^\.\//, '')) ?? {};
        if (!file) continue;
        result = setIn(result, [...at.slice(0, -1), 'source'], 'WORKSPACE');
        if (isNotebook(file) === wantsNotebook) continue;
        const message = `the asset ${quoted(file.name)} must ${wantsNotebook ? '' : 'not '}be a notebook here`;
        const hint = `${wantsNotebook ? 'add' : 'remove'} the first line that marks a notebook, or use the other task type`;
        this.evaluation.report('invalid-value', originsOnPath(job, at).at(-1) ?? this.bundle._origin, message, hint);
      }
    }
    return result;
  }

  private withoutLeftovers<T extends Json[] | JsonMap>(container: T, around: Origin): T {
    const origin = originOf(container) ?? around;
    return mapChildren(container, (child, key, edit) => {
      this.refuse(key, origin);
      if (isContainer(child)) return this.withoutLeftovers(child, origin);
      const own = originAt(container, key) ?? origin;
      if (this.refuse(child, own)) markAt(edit(), key, this.evaluation.failedAt(own));
      return child;
    });
  }

  /** Reports text that still holds a placeholder, and says whether it did. */
  private refuse(text: unknown, origin: Origin): boolean {
    if (typeof text !== 'string' || !text.includes(PLACEHOLDER)) return false;
    const [placeholder] = text.match(ANY_PLACEHOLDER) ?? [];
    if (!placeholder) return false;
    this.evaluation.report(
      'invalid-value',
      origin,
      `synth cannot put the path of ${withAssetNames(placeholder)} here`,
      'give the asset as a whole path, with nothing joined to it, in a value of a resource or a variable; to code, pass it as a parameter',
    );
    return true;
  }
}

/** Adds the assets that any target uses to the bundle's files, and gives their paths to each target. */
export function addAssets(drafts: readonly Draft[], bundle: BundleNode): readonly Draft[] {
  if (!shippedFiles.size) return drafts;
  const copies = copiesIn(drafts.map(({ config }) => config));
  const step = { layer: 'library', reason: 'synth copies the asset into the bundle', keeps: true } as const;
  const result = drafts.map((draft) =>
    redraft(draft, new AssetPaths(copies, draft.evaluation, bundle).apply(draft.config), step),
  );
  for (const { path, file } of copies.values()) bundle._files.set(path, file);
  return result;
}

import { join, resolve } from 'node:path';
import { UsageError } from '../base/errors';
import { asMap, type JsonMap, type Path } from '../base/json';
import { memo, memoByText } from '../base/memo';
import { quoted } from '../base/wording';
import type { Bundle } from '../constructs/core/bundle';
import type { Target } from '../constructs/core/target';
import type { BundleSource } from '../model/bundle';
import type { Finding } from '../model/findings';
import { describeOrigin, originsOnPath } from '../model/origins';
import { withImpliedNotes } from '../model/read/implied-notes';
import { Loader } from '../model/read/loader';
import { readTeamSchema } from '../model/read/team-schema';
import { resolveTarget } from '../model/resolve/resolve';
import type { AppStages } from '../model/stages';
import { ROOT_FILE } from '../model/write/generated-files';
import { layOut, rootOnlyConflict, type TargetConfig } from '../model/write/layout';
import { nextFiles } from '../model/write/next-files';
import { OUR_SCHEMA, type Schema } from '../schema/types';
import { treeDataNotes } from './data-notes';
import { addAssets, addLookups, draftResources, draftSettings, finishDrafts, startEvaluations } from './drafts';
import type { OtherBundles } from './foreign-jobs';
import { History } from './history';
import { withoutTags } from './props/bundle-tags';
import { guardingTree } from './tree/guard';
import { treeAcknowledgements, treeFindings, treeNotes } from './tree/remarks';
import { readTree } from './tree/tree';

/** What a bundle of an app is checked as, and what is written of it. */
export interface Written {
  /** What rules and the read-only commands work on. */
  readonly source: BundleSource;
  /** What `databricks.yml` holds, which is `source.document` without the included files. */
  readonly document: JsonMap;
  /** The text of each other generated file, by its path from the root. */
  readonly otherFiles: ReadonlyMap<string, string>;
}

/** A construct tree as data. */
export interface Compiled extends Written {
  /** The bundles whose jobs its tasks run, by name. Each is worked out when it is asked for. */
  readonly neighbours: ReadonlyMap<string, () => Compiled>;
}

/** What keeps a set of configurations from being written as one file. */
function layoutFindings(targets: readonly TargetConfig[], included: readonly JsonMap[]): Finding[] {
  const findings: Finding[] = [];
  const path = rootOnlyConflict(targets);
  if (path) {
    const message = `\`${path.at(-1)}\` differs between targets, but the CLI reads it once for all`;
    findings.push({ rule: 'same-in-every-target', message, path, origins: originsOnPath(targets[0].config, path) });
  }
  for (const file of included) {
    for (const name of Object.keys(asMap(file.targets))) {
      if (targets.some((target) => target.name === name)) continue;
      const message = `the target ${quoted(name)} is in an included file, but not in the app`;
      const at = ['targets', name];
      findings.push({
        rule: 'unknown-target',
        message,
        hint: `add new Target(bundle, ${quoted(name)})`,
        path: at.slice(0, 1),
        origins: originsOnPath(file, at),
      });
    }
  }
  return findings;
}

function describeTarget({ name, previews, _props: { fileEvents } }: Target): BundleSource['targets'][number] {
  return { name, previews: [...previews], ...(fileEvents === undefined ? {} : { fileEvents }) };
}

function textsOf({ _files }: Bundle): Map<string, string> {
  return new Map([..._files].map(([path, { text }]) => [path, withoutTags(text)]));
}

/** The phases: the tree, settings, includes, resources, variables, assets and layout. */
function runPhases(bundle: Bundle, schema: Schema, others: OtherBundles | undefined, history?: History): Compiled {
  const { outdir: root } = bundle;
  history?.start();
  const tree = readTree(bundle);
  const settings = startEvaluations(tree, history).map((evaluation) => draftSettings(tree, evaluation));
  const loader = new Loader(nextFiles(root, textsOf(bundle), bundle._seesNoFiles), root, schema);
  const included = loader.readIncludes(settings[0].config);
  const { foreignJobs } = settings[0].evaluation.shared;
  foreignJobs.avoid([
    ...tree.variables.map(({ key }) => key),
    ...included.flatMap((file) => Object.keys(asMap(file.variables))),
  ]);
  const finished = finishDrafts(
    settings.map((draft) => draftResources(draft, tree, included)),
    tree,
    included,
  ).map((draft) => addLookups(draft, others));
  const drafts = addAssets(finished, bundle);
  // Adjustments may have added files since the includes were read.
  const otherFiles = textsOf(bundle);
  for (const { evaluation } of drafts)
    for (const { text, site } of bundle._files.values()) evaluation.textOf(text, { ...bundle._origin, site });

  history?.finish(drafts);
  const dataNotes = treeDataNotes(
    tree,
    drafts.map(({ evaluation }) => evaluation),
  );
  const document = loader.coerce(tree.declaresTargets ? layOut(drafts) : drafts[0].config);
  const merged = loader.mergeIncludes(
    document,
    included,
    drafts.map(({ config }) => config),
  );
  const neighbours = new Map(
    foreignJobs.bundles().map((other) => [other.name, () => compile(other, undefined, others)]),
  );
  const source: BundleSource = {
    root,
    rootFile: join(root, ROOT_FILE),
    document: merged,
    parts: [document, ...included],
    schema,
    targets: tree.targets.map(describeTarget),
    findings: [
      ...treeFindings(tree),
      ...drafts.flatMap(({ evaluation }) => evaluation.log.findings),
      ...layoutFindings(drafts, included),
      ...loader.log.findings,
    ],
    flaws: new Map([...drafts[0].evaluation.shared.flaws, ...loader.log.flaws]),
    acknowledgements: [...treeAcknowledgements(tree), ...loader.acknowledgements],
    notes: withImpliedNotes([...treeNotes(tree, drafts), ...loader.notes], merged),
    dataNotes: [...dataNotes, ...loader.dataNotes],
    files: nextFiles(root, otherFiles, bundle._seesNoFiles),
    yamlFiles: [...loader.yamlFiles],
    generatedAt: new Map([...bundle._files].map(([path, { site }]) => [join(root, path), site])),
    neighbours: new Map([...neighbours].map(([name, load]) => [name, () => load().source])),
    incomplete: loader.incomplete,
    seesNoFiles: bundle._seesNoFiles,
  };
  return { source, document, otherFiles, neighbours };
}

/** Runs `work`, and then takes the files and acknowledgements that adjustments added during it off the bundle again. */
function withScratchLists<T>(bundle: Bundle, work: () => T): T {
  const { _files, _acknowledgements } = bundle;
  Object.assign(bundle, {
    _files: new Map(_files),
    _acknowledgements: [..._acknowledgements],
  });
  try {
    return work();
  } finally {
    Object.assign(bundle, { _files, _acknowledgements });
  }
}

function schemaOf({ _props: { schema }, _origin, outdir }: Bundle): Schema {
  if (schema === undefined || schema === null) return OUR_SCHEMA;
  const place = `the schema of ${describeOrigin(_origin)}`;
  if (typeof schema !== 'string') throw new UsageError(`${place} must be the path of a file`);
  return readTeamSchema(resolve(outdir, schema), place);
}

function compileWith(bundle: Bundle, schema: Schema, others: OtherBundles | undefined, history?: History): Compiled {
  const countYaml = (): number => [...bundle._files.keys()].filter((path) => /\.ya?ml$/.test(path)).length;
  const once = (): Compiled => guardingTree(bundle, undefined, () => runPhases(bundle, schema, others, history));
  return withScratchLists(bundle, () => {
    const before = countYaml();
    const compiled = once();
    // An adjustment that adds YAML does so after `include` has been read.
    return countYaml() > before ? once() : compiled;
  });
}

/**
 * Works out each bundle whose jobs are looked up, once. Their own lookups are left open, which changes no job's name, so
 * bundles may run each other's jobs.
 */
export function otherBundles(): OtherBundles {
  return memo((bundle) => {
    const { source } = compileWith(bundle, schemaOf(bundle), undefined);
    return { source, resolved: memoByText((target) => resolveTarget(source, target).bundle) };
  });
}

/** Works out each target's configuration and lays them out as one document. The tree is left as it was, and no rule runs. */
export function compile(bundle: Bundle, schema = schemaOf(bundle), others = otherBundles()): Compiled {
  return compileWith(bundle, schema, others);
}

/** Works the bundle out again, and keeps how one target arrives at what it has at `path`. */
export function compileStages(bundle: Bundle, schema: Schema, target: string, path: Path): AppStages {
  const history = new History(target, path[0] === 'resources' ? path.slice(1, 3) : []);
  compileWith(bundle, schema, otherBundles(), history);
  return history;
}

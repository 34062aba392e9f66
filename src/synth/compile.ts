import { join, resolve } from 'node:path';
import { UsageError } from '../base/errors';
import { withTexts } from '../base/files';
import { asMap, type JsonMap, type Path } from '../base/json';
import { memo, memoByText } from '../base/memo';
import { quoted } from '../base/wording';
import type { BundleSource } from '../model/bundle';
import type { Finding } from '../model/findings';
import { describeOrigin, originsOnPath, setIn } from '../model/origins';
import { withImpliedNotes } from '../model/read/implied-notes';
import { Loader } from '../model/read/loader';
import { readTeamSchema } from '../model/read/team-schema';
import { resolveTarget } from '../model/resolve/resolve';
import type { AppStages } from '../model/stages';
import type { EditedTexts } from '../model/write/edits';
import { ROOT_FILE } from '../model/write/generated-files';
import { layOut, rootOnlyConflict, type TargetConfig } from '../model/write/layout';
import { nextFiles } from '../model/write/next-files';
import { OUR_SCHEMA, type Schema } from '../schema/types';
import { addAssets } from './asset-copies';
import { sharedOrEach, treeDataNotes } from './data-notes';
import { treeDeadlines } from './deadlines';
import type { Draft } from './drafts';
import type { OtherBundles } from './foreign-jobs';
import { groupsWithFiles, reportTakenFiles, splitByFile, withPathsFromFiles } from './group-files';
import { History } from './history';
import { addPauses, pauseNotes } from './pauses';
import { withoutTags } from './props/bundle-tags';
import { addResources } from './resources';
import { addVersionFloor, draftSettings } from './settings';
import { Synthesis } from './synthesis';
import { guardingTree } from './tree/guard';
import { type BundleNode, ofKind, type TargetNode } from './tree/nodes';
import { nodeFindings, treeAcknowledgements, treeNotes } from './tree/remarks';
import { addVariables } from './variables';

/** What a bundle of an app is checked as, and what is written of it. */
export interface BundleOutput {
  /** What rules and the read-only commands work on. */
  readonly source: BundleSource;
  /** What `databricks.yml` holds. */
  readonly document: JsonMap;
  /** What the file of each group holds, by its path from the root. */
  readonly groupFiles: ReadonlyMap<string, JsonMap>;
  /** The text of each other generated file. That of a group is empty here, since `source` has its resources already. */
  readonly otherFiles: ReadonlyMap<string, string>;
}

/** A construct tree as data. */
export interface CompiledBundle extends BundleOutput {
  /** The bundles whose jobs its tasks run, by name. Each is worked out when it is asked for. */
  readonly neighbours: ReadonlyMap<string, () => CompiledBundle>;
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

function describeTarget({ name, previews, _props: { fileEvents } }: TargetNode): BundleSource['targets'][number] {
  return { name, previews: [...previews], ...(fileEvents === undefined ? {} : { fileEvents: fileEvents as boolean }) };
}

function textsOf(synthesis: Synthesis): Map<string, string> {
  return new Map([
    ...Array.from(synthesis.bundle._files, ([path, { text }]) => [path, withoutTags(text)] as const),
    ...groupsWithFiles(synthesis).map(({ _file }) => [_file, ''] as const),
  ]);
}

const laidOut = (drafts: readonly Draft[], { declaresTargets }: Synthesis): JsonMap =>
  declaresTargets ? layOut(drafts) : drafts[0].config;

/** What the root file and the files of groups hold. */
function documentsOf(source: BundleSource, drafts: readonly Draft[], synthesis: Synthesis) {
  if (!groupsWithFiles(synthesis).length) return { document: source.parts[0], groupFiles: new Map<string, JsonMap>() };
  reportTakenFiles(synthesis);
  const moved = drafts.map((draft) => withPathsFromFiles(draft, source));
  // What coercion has to say is among the findings already.
  const whole = new Loader(source.files, source.root, source.schema).coerce(laidOut(moved, synthesis));
  return splitByFile(whole, source, synthesis);
}

/** The phases of each target: settings, includes, resources, variables, lookups and assets. */
function draftTargets(synthesis: Synthesis, loader: Loader, others: OtherBundles | undefined) {
  const { bundle, constructs, evaluations, foreignJobs } = synthesis;
  const settings = evaluations.map(draftSettings);
  const included = loader.readIncludes(settings[0].config);
  foreignJobs.avoid([
    ...ofKind(constructs, 'variable').map(({ key }) => key),
    ...included.flatMap((file) => Object.keys(asMap(file.variables))),
  ]);
  const withResources = settings.map((draft) => addPauses(addResources(draft, included)));
  const declared = addVersionFloor(addVariables(withResources, included, synthesis), synthesis);
  const withLookups = declared.map((draft) => foreignJobs.addTo(draft, others));
  const drafts = addAssets(withLookups, bundle);
  // This reports the references of other bundles in generated files.
  for (const evaluation of evaluations)
    for (const { text, site } of bundle._files.values()) evaluation.textOf(text, { ...bundle._origin, site });
  return { drafts, included };
}

/** Works out each target, and lays them out. */
function runPhases(synthesis: Synthesis, schema: Schema, others?: OtherBundles, edited?: EditedTexts): CompiledBundle {
  const { bundle, history } = synthesis;
  const { outdir: root } = bundle;
  const files = nextFiles(root, textsOf(synthesis), bundle._seesNoFiles);
  const loader = new Loader(edited ? withTexts(files, edited) : files, root, schema);
  const { drafts, included } = draftTargets(synthesis, loader, others);
  // Adjustments may have added files since the includes were read.
  const otherFiles = textsOf(synthesis);
  history?.finish(drafts);
  const dataNotes = [...treeDataNotes(synthesis), ...sharedOrEach(drafts.map((one) => pauseNotes(one, included)))];
  const deadlines = treeDeadlines(synthesis);
  const configs = drafts.map(({ config }) => config);
  const document = loader.coerce(laidOut(drafts, synthesis));
  const merged = loader.mergeIncludes(document, included, configs);
  const neighbours = new Map(
    synthesis.foreignJobs.bundles().map((other) => [other.name, () => compile(other, undefined, others)]),
  );
  const source: BundleSource = {
    root,
    rootFile: join(root, ROOT_FILE),
    document: merged,
    parts: [document, ...included],
    schema,
    targets: synthesis.targets.map(describeTarget),
    findings: [],
    flaws: new Map([...synthesis.flaws, ...loader.log.flaws]),
    acknowledgements: [...treeAcknowledgements(synthesis), ...loader.acknowledgements],
    notes: withImpliedNotes([...treeNotes(synthesis, drafts), ...loader.notes], merged),
    dataNotes: [...dataNotes, ...loader.dataNotes],
    deadlines: [...deadlines, ...loader.deadlines],
    files: nextFiles(root, otherFiles, bundle._seesNoFiles),
    yamlFiles: [...loader.yamlFiles],
    generatedAt: new Map([...bundle._files].map(([path, { site }]) => [join(root, path), site])),
    neighbours: new Map([...neighbours].map(([name, load]) => [name, () => load().source])),
    incomplete: loader.incomplete,
    seesNoFiles: bundle._seesNoFiles,
  };
  const documents = documentsOf(source, drafts, synthesis);
  const findings = [
    ...synthesis.constructs.flatMap(nodeFindings),
    ...synthesis.evaluations.flatMap(({ log }) => log.findings),
    ...layoutFindings(drafts, included),
    ...loader.log.findings,
  ];
  const { include } = documents.document;
  const whole = documents.groupFiles.size ? setIn(merged, ['include'], include) : merged;
  return { source: { ...source, document: whole, findings }, ...documents, otherFiles, neighbours };
}

function schemaOf({ _props: { schema }, _origin, outdir }: BundleNode): Schema {
  if (schema === undefined || schema === null) return OUR_SCHEMA;
  const place = `the schema of ${describeOrigin(_origin)}`;
  if (typeof schema !== 'string') throw new UsageError(`${place} must be the path of a file`);
  return readTeamSchema(resolve(outdir, schema), place);
}

/** Runs `phases` once or twice, and then takes the files and acknowledgements that adjustments added off the bundle. */
function inRounds<T>(bundle: BundleNode, phases: () => T): T {
  const countYaml = (): number => [...bundle._files.keys()].filter((path) => /\.ya?ml$/.test(path)).length;
  const { _files, _acknowledgements } = bundle;
  Object.assign(bundle, { _files: new Map(_files), _acknowledgements: [..._acknowledgements] });
  try {
    const before = countYaml();
    const result = guardingTree(bundle, undefined, phases);
    // An adjustment that adds YAML does so after `include` has been read.
    return countYaml() > before ? guardingTree(bundle, undefined, phases) : result;
  } finally {
    Object.assign(bundle, { _files, _acknowledgements });
  }
}

/**
 * Works out each bundle whose jobs are looked up, once. Their own lookups are left open, which changes no job's name, so
 * bundles may run each other's jobs.
 */
export function otherBundles(): OtherBundles {
  return memo((bundle) => {
    const { source } = inRounds(bundle, () => runPhases(new Synthesis(bundle), schemaOf(bundle)));
    return { source, resolved: memoByText((target) => resolveTarget(source, target).bundle) };
  });
}

/** Works out each target's configuration and lays them out as one document. The tree is left as it was, and no rule runs. */
export function compile(
  bundle: BundleNode,
  schema = schemaOf(bundle),
  others = otherBundles(),
  edited?: EditedTexts,
): CompiledBundle {
  return inRounds(bundle, () => runPhases(new Synthesis(bundle), schema, others, edited));
}

/** Works the bundle out again, and keeps how one target arrives at what it has at `path`. */
export function compileStages(bundle: BundleNode, schema: Schema, target: string, path: Path): AppStages {
  return inRounds(bundle, () => {
    const history = new History(target, path[0] === 'resources' ? path.slice(1, 3) : []);
    runPhases(new Synthesis(bundle, history), schema, otherBundles());
    return history;
  });
}

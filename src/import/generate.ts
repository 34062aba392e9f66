import { pathFrom } from '../base/files';
import { asMap, getIn, groupBy, isMap, type JsonMap } from '../base/json';
import type { BundleSource } from '../model/bundle';
import { triggersOf } from '../model/jobs';
import { originOf } from '../model/origins';
import { referencesBelow } from '../model/references';
import type { Resolution } from '../model/resolve/resolve';
import { withAllComments } from './comments';
import { Computes } from './compute';
import { Groups, keptFileOf } from './groups';
import { deadlineStatements } from './lineage';
import { planResource, type ResourcePlan, resourceStatements } from './resources';
import { bundleStatements, targetStatements } from './settings';
import { importedTargets } from './targets';
import { hasPlainTriggers } from './triggers';
import { type CodeBlock, type CodeStatement, callCode, library, text } from './typescript/code';
import { printProgram } from './typescript/program';
import { withoutRepeats } from './typescript/repeats';
import { CodeScope, Ids, inDependencyOrder, mapEach, whereSet } from './typescript/scope';
import { overrides } from './values';
import { variableStatements } from './variables';

/** The app that an import writes. */
export const APP_FILE = 'bundle.ts';
const BASE_FILE = 'base.ts';
/** Above this many lines, a bundle that has several files gets several. */
const SINGLE_FILE_LINES = 250;

/** A rule to acknowledge on the resource at or above a path of the tree, or else on the bundle. */
export interface Silence {
  readonly path: string;
  readonly rule: string;
  readonly reason: string;
}

/** How {@link generateApp} writes. */
export interface GenerateOptions {
  /** The folder that the files are for. */
  readonly folder: string;
  /** What relative imports end in: `.js` in an ES module project, and otherwise nothing. */
  readonly importExtension?: string;
  readonly silences?: readonly Silence[];
}

/** An app that deploys what a YAML bundle does. */
export interface GeneratedApp {
  readonly files: Record<string, string>;
  /** Each place where the code leaves the typed API, with the reason. */
  readonly hatches: readonly string[];
  readonly notes: readonly string[];
  /** The files of the YAML that groups keep, from the bundle's root. */
  readonly keptFiles: readonly string[];
  readonly counts: { readonly jobs: number; readonly tasks: number; readonly others: number };
}

/** A file for each YAML file that has resources, at the like place below the app's folder. */
function fileNames(plans: readonly ResourcePlan[], { root, rootFile }: BundleSource): Map<ResourcePlan, string> {
  const taken = new Set([APP_FILE, BASE_FILE]);
  const names = new Map<ResourcePlan, string>();
  for (const [file = rootFile, group] of groupBy(plans, ({ each }) => originOf([...each.values()][0])?.site.file)) {
    const stem = pathFrom(root, file)
      .replace(/^(?:\.\.\/)+|\.\w+$/g, '')
      .replace(/[^\w./-]|\.(?=d$|test$|spec$)/g, '_');
    let name = `${stem}.ts`;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}.ts`;
    taken.add(name.toLowerCase());
    for (const plan of group) names.set(plan, name);
  }
  return names;
}

/** The resources in the order of their files, but each after those that it refers to, where no circle prevents it. */
function ordered(
  plans: readonly ResourcePlan[],
  files: ReadonlyMap<ResourcePlan, string>,
  split: boolean,
): ResourcePlan[] {
  const byId = new Map(plans.map((plan) => [`${plan.kind}.${plan.key}`, plan]));
  const needs = ({ each }: ResourcePlan): ResourcePlan[] =>
    referencesBelow([...each.values()]).flatMap(({ path }) => byId.get(`${path[1]}.${path[2]}`) ?? []);
  const single = inDependencyOrder(plans, needs);
  if (!split) return single;
  const groups = groupBy(single, (plan) => files.get(plan));
  const order = inDependencyOrder([...groups.keys()], (file) =>
    (groups.get(file) ?? []).flatMap(needs).map((plan) => files.get(plan)),
  );
  return order.flatMap((file) => groups.get(file) ?? []);
}

/** The code for a bundle, before it is printed. */
export interface AppDraft extends Omit<GeneratedApp, 'files'> {
  readonly scope: CodeScope;
  /** The bundle, its variables and its targets. */
  readonly head: readonly CodeBlock[];
  /** The resources, and what they share. */
  readonly body: readonly CodeBlock[];
  /** What is left to say of the bundle, and its export. */
  readonly tail: readonly CodeBlock[];
  /** How many YAML files have resources. */
  readonly sourceFiles: number;
}

const blockOf = (file: string, statements: readonly CodeStatement[]): CodeBlock[] =>
  statements.length ? [{ file, statements }] : [];

/** The statements for a bundle. With `split`, the resources of each file stay together. */
export function draftOf(
  source: BundleSource,
  resolutions: readonly Resolution[],
  { folder, silences = [] }: GenerateOptions,
  split = false,
): AppDraft {
  const scope = new CodeScope(source);
  const targets = importedTargets(source, resolutions, scope);
  const configs = mapEach(targets, ({ config }) => config);
  const hasArray = (job: unknown): boolean =>
    isMap(job) && hasPlainTriggers(job) && triggersOf(job).some(({ form }) => form === 'array');
  const jobsIn = (target: string) => Object.values(asMap(getIn(configs.get(target), ['resources', 'jobs'])));
  const previewed = new Set(scope.targetNames.filter((target) => jobsIn(target).some(hasArray)));
  const places = new Map(
    [...configs.values()].flatMap(({ resources }) =>
      Object.entries(asMap(resources)).flatMap(([kind, section]) =>
        Object.keys(asMap(section)).map((key) => [`${kind}.${key}`, [kind, key]] as const),
      ),
    ),
  );
  const all = [...places.values()].map(([kind, key]) => ({
    kind,
    key,
    each: whereSet(mapEach(configs, (config) => getIn(config, ['resources', kind, key]))),
  }));
  const isWritten = ({ each }: (typeof all)[number]): boolean => [...each.values()].every(isMap);
  const plans = all
    .filter(isWritten)
    .map(({ kind, key, each }) => planResource(kind, key, each as Map<string, JsonMap>, targets));
  const files = fileNames(plans, source);

  const kept = new Map(plans.map((plan) => [plan, keptFileOf([...plan.each.values()][0], source)]));
  const keptFiles = [...new Set(kept.values())].filter((file) => file !== undefined);

  const ids = new Ids();
  const outdir = callCode(library('fromThisFile'), text(pathFrom(folder, source.root) || '.'));
  for (const name of scope.targetNames) ids.take(name, 'target');
  const resourceIds = new Map(plans.map((plan) => [plan, ids.take(plan.key, plan.kind)]));
  const head = [
    bundleStatements(source, outdir, keptFiles, scope),
    variableStatements(source.document, configs, ids, scope),
    targetStatements(source, previewed, scope),
  ].flatMap((statements) => blockOf(BASE_FILE, statements));
  const computes = new Computes(scope);
  scope.place = 'the shared compute';
  const body = computes
    .shared(plans.flatMap(({ definitions }) => definitions))
    .flatMap((statement) => blockOf(BASE_FILE, [statement]));

  const known = new Set(resourceIds.values());
  // No group has the id of a resource.
  const silenced = groupBy(silences, ({ path }) =>
    path
      .split('/')
      .slice(1, 3)
      .find((id) => known.has(id)),
  );
  const acknowledge = (owner: CodeStatement['code'], id?: string): CodeStatement[] =>
    [...new Map(silenced.get(id)?.map(({ rule, reason }) => [rule, reason]))].map(([rule, reason]) => ({
      code: callCode(library('acknowledge'), owner, text(rule), text(reason)),
    }));
  const groups = new Groups(ids, scope);
  const context = { scope, targets, computes, previewed };
  for (const plan of ordered(plans, files, split)) {
    const id = resourceIds.get(plan) as string;
    const { parent, statements: group } = groups.scopeFor(kept.get(plan));
    const { constant, compute, statements } = resourceStatements(plan, { parent, id }, context);
    const whole = [...statements, ...acknowledge(constant, id)];
    body.push(...[group, compute, whole].flatMap((part) => blockOf(files.get(plan) as string, part)));
  }

  scope.place = 'the bundle';
  const whole = all.filter((resource) => !isWritten(resource));
  const strays = mapEach(configs, (_, target) =>
    whole.flatMap(({ kind, key, each }) =>
      each.has(target) ? { path: ['resources', kind, key], value: each.get(target) ?? null } : [],
    ),
  );
  const tail = [
    deadlineStatements(ids, scope),
    [...overrides(scope.bundle, strays, scope), ...acknowledge(scope.bundle)],
    [{ code: { join: ['export default ', scope.bundle] } }],
  ].flatMap((statements) => blockOf(APP_FILE, statements));

  const jobs = plans.filter(({ kind }) => kind === 'jobs');
  return {
    scope,
    head,
    body,
    tail,
    hatches: [...scope.hatches],
    notes: scope.notes,
    keptFiles,
    counts: {
      jobs: jobs.length,
      tasks: jobs.reduce((sum, { tasks }) => sum + tasks.length, 0),
      others: all.length - jobs.length,
    },
    sourceFiles: new Set(files.values()).size,
  };
}

/** Blocks of a draft as a reviewer would want them: with every comment of the YAML, and without repeats. */
export function polished(blocks: readonly CodeBlock[], source: BundleSource, { scope }: AppDraft): CodeBlock[] {
  return withoutRepeats(withAllComments(blocks, source, scope.carried), BASE_FILE);
}

/** Writes a YAML bundle as an app. Nothing is written to the disk. */
export function generateApp(
  source: BundleSource,
  resolutions: readonly Resolution[],
  options: GenerateOptions,
): GeneratedApp {
  const generate = (split: boolean): GeneratedApp & AppDraft => {
    const draft = draftOf(source, resolutions, options, split);
    const blocks = polished([...draft.head, ...draft.body, ...draft.tail], source, draft);
    const placed = split ? blocks : blocks.map((block) => ({ ...block, file: APP_FILE }));
    return { ...draft, files: printProgram(placed, options.importExtension ?? '') };
  };
  const single = generate(false);
  const isLarge = single.sourceFiles > 1 && single.files[APP_FILE].split('\n').length > SINGLE_FILE_LINES;
  return isLarge ? generate(true) : single;
}

import { dirname, join } from 'node:path';
import { clusterOf, isServerless } from '../../analysis/code/compute';
import { codeOf, type InBundle, onDisk } from '../../analysis/code/task-code';
import { areSourcesSeen } from '../../analysis/code/traces';
import { projectOfWheel, type Requirement } from '../../analysis/code/wheels';
import { asList, asTexts, toJsonText } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Program } from '../../code/program';
import { foldersAround, moduleFile } from '../../code/python/modules';
import { distributionName, requiredName } from '../../code/python/project';
import type { Facts } from '../../code/trace/facts';
import type { Wording } from '../../model/findings';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import {
  firstOfEach,
  named,
  onCode,
  type RunCode,
  reportAt,
  sureUses,
  type TracedCode,
  toReport,
  traceOfSources,
} from '../code/in-code';
import { hasMlRuntime } from '../compute/compute-of';
import { bringsPackages, howToInstall, installedFor } from './installed';

/** `module=package`, or one name for both. */
const byModule = (list: string): ReadonlyMap<string, string> =>
  new Map(list.split(/\s+/).map((entry) => [entry.split('=')[0], entry.split('=').at(-1) ?? entry]));

/** Much-used packages that no runtime has, and that another package seldom brings with it. */
const IN_NO_RUNTIME = byModule(
  `chispa confluent_kafka dbldatagen docx=python-docx duckdb elasticsearch faker fitz=pymupdf geopandas great_expectations
  gspread kafka=kafka-python kedro loguru oracledb pandera pdfplumber pydeequ pymongo pymssql pymysql pysftp rasterio
  sedona=apache-sedona selenium simple_salesforce slack_sdk structlog xlsxwriter xmltodict yfinance`,
);
/** The same, but for the ML runtimes. */
const IN_ML_RUNTIMES = byModule('lightgbm optuna prophet shap tensorflow torch transformers xgboost');

const CHANGES_PATH = /sys\.path|addsitedir|chdir|import path\b/;

type Import = Facts['imports'][number];

const topOf = ({ module }: Import): string => module.split('.')[0];

const sureImportsIn = ({ imports }: Facts, { file }: Program): Import[] =>
  imports.filter(({ isCertain, place }) => isCertain && place.file === file);

const changesPath = ({ programs }: Facts): boolean => programs.some((program) => program.matches(CHANGES_PATH));

const installsItself = (program: Program): boolean =>
  program.mentions('pip') &&
  (program.cellsIn('pip', 'uv').length > 0 || program.cells.some(({ text }) => /\bpip3?\b/.test(text)));

/** The packages that some requirements install, with those that the project's own wheels need. Unset if more may be. */
function namesOfAll(
  where: InBundle,
  requirements: readonly Pick<Requirement, 'text'>[] | undefined,
): string[] | undefined {
  const names = requirements?.flatMap((requirement) => {
    const project = projectOfWheel(where, requirement);
    if (!project) return [isKnownText(requirement.text) ? requiredName(requirement.text) : undefined];
    return project.dependencies ? [project.name, ...project.dependencies].map(requiredName) : [undefined];
  });
  return names?.every((name) => name !== undefined) ? names : undefined;
}

/** The packages that a task is given. Unset if more may be. */
function packagesFor(context: TaskContext, { programs, isComplete }: RunCode): string[] | undefined {
  if (!isComplete || programs.some((one) => installsItself(one) || one.hasEnvironment)) return undefined;
  return namesOfAll(context, installedFor(context));
}

/** Only the folder of the file that a task runs is on Python's path. */
function checkOwnPackage(context: TaskContext, code: TracedCode): void {
  const [base, folder, { root }] = [codeOf(context), dirname(code.program.file), context.source];
  const isBeside = (one: Import): boolean =>
    base.namesIn(folder).some((name) => name.replace(/\.py$/, '') === topOf(one));
  const isOwn = (one: Import): boolean => !!topOf(one) && !!moduleFile(base, one.module, [root, join(root, 'src')]);
  const own = sureImportsIn(code.facts, code.program).filter((one) => isOwn(one) && !isBeside(one));
  if (!own.length || context.job.git_source || changesPath(code.facts)) return;
  if (installedFor(context)?.some((one) => projectOfWheel(context, one))) return;
  const packages = packagesFor(context, code);
  const lacking = own.filter(
    (one) => packages?.some((name) => name.startsWith(distributionName(topOf(one)))) === false,
  );
  const hint = `${howToInstall(context, "the project's wheel")}, or add its folder to sys.path`;
  for (const { module, place } of toReport(context, lacking)) {
    const problem = `imports ${quoted(module)}, which is not in its folder, and which nothing installs`;
    reportAt(context, place, problem, { at: code.at, hint });
  }
}

/**
 * The first import of each well-known package that the runtime lacks and nothing installs, with its name on the index.
 *
 * @param isPlain - The runtime is none for machine learning.
 * @param installed - Gives the packages that are installed, or nothing if more may be.
 */
function missingPackages(
  facts: Facts,
  isPlain: boolean,
  installed: () => string[] | undefined,
): (Import & { name: string })[] {
  const wanted = facts.imports.flatMap((one) => {
    const name = IN_NO_RUNTIME.get(topOf(one)) ?? (isPlain ? IN_ML_RUNTIMES.get(topOf(one)) : undefined);
    return name && one.isCertain ? { ...one, name } : [];
  });
  const packages = wanted.length && !facts.programs.some(installsItself) ? installed() : undefined;
  return firstOfEach(wanted, ({ name }) => name).filter((one) => {
    const top = topOf(one);
    // Much brings the libraries of machine learning with it.
    const mayBring = (other: string): boolean =>
      IN_ML_RUNTIMES.has(top) || other.includes(top) || other.includes(distributionName(one.name));
    return packages && !packages.some(mayBring) && !facts.programs.some(({ file }) => file.includes(`/${top}`));
  });
}

const notInstalled = ({ module }: Import): string =>
  `imports ${quoted(module)}, which the runtime does not have, and which nothing installs`;

function checkOtherPackages(context: TaskContext, code: TracedCode): void {
  if (!code.facts.imports.length) return;
  const cluster = clusterOf(context);
  const isPlain = isServerless(context.task)
    ? !context.task.compute
    : isKnownText(cluster?.spark_version) && !hasMlRuntime(cluster);
  for (const one of missingPackages(code.facts, isPlain, () => packagesFor(context, code)))
    reportAt(context, one.place, notInstalled(one), { at: code.at, hint: howToInstall(context, one.name) });
}

/** The packages that a pipeline is given. Unset if more may be. */
function packagesOfPipeline(context: ResourceContext, { programs }: Facts): string[] | undefined {
  const { environment, clusters, libraries }: model.Pipeline = context.resource;
  const listed = environment?.dependencies;
  const isOpen = typeof environment === 'string' || typeof listed === 'string' || context.partial;
  const bringsMore = /policy_id|init_scripts|"whl"|\$\{/.test(
    toJsonText([clusters ?? '', asList(libraries).map(({ whl }) => whl && { whl })], 0),
  );
  if (isOpen || bringsMore || !areSourcesSeen(context, context.resource) || programs.some((one) => one.hasEnvironment))
    return undefined;
  return namesOfAll(
    context,
    asTexts(listed).map((text) => ({ text })),
  );
}

function checkPipelinePackages(context: ResourceContext): void {
  const { facts, fieldOf } = traceOfSources(context) ?? {};
  if (!facts || !fieldOf) return;
  for (const one of missingPackages(facts, true, () => packagesOfPipeline(context, facts))) {
    const hint = `add ${one.name} to the \`dependencies\` of the pipeline's \`environment\``;
    reportAt(context, one.place, notInstalled(one), { at: fieldOf(one), hint });
  }
}

/** In a pipeline, `root_path` is on the path too. */
function checkPipeline(context: ResourceContext): void {
  const { root_path: rootPath, environment, clusters } = context.resource;
  const { facts, sources = [] } = (!environment && !clusters && traceOfSources(context)) || {};
  const [base, { root }, own] = [codeOf(context), context.source, onDisk(context, rootPath)];
  if (!facts || (rootPath && !own) || facts.programs.some(installsItself) || changesPath(facts)) return;
  for (const { program, at } of sources) {
    const onPath = [dirname(program.file), ...(own ? [own] : [])];
    const isOwn = (one: Import): boolean =>
      !!topOf(one) && !!moduleFile(base, one.module, foldersAround(program.file, root));
    const lacking = sureImportsIn(facts, program).filter((one) => isOwn(one) && !moduleFile(base, one.module, onPath));
    for (const found of toReport(context, lacking)) {
      const problem = `imports ${quoted(found.module)}, which is neither in its folder nor in the pipeline's root`;
      const hint: Wording = (spell) => `set ${spell('root_path')} to the folder that holds ${quoted(topOf(found))}`;
      reportAt(context, found.place, problem, { at, hint });
    }
  }
}

function checkForms(context: TaskContext, { facts, program, entry, at }: TracedCode): void {
  const relatives = entry ? [] : sureImportsIn(facts, program).filter((one) => !topOf(one));
  for (const relative of toReport(context, relatives)) {
    const problem = `imports ${quoted(relative.module)}, but the file that a task runs is in no package`;
    reportAt(context, relative.place, problem, { at, hint: 'name the module in full, without the dots' });
  }
  const notebooks = facts.files.filter((one) => one.by === 'import' && one.isCertain && one.program?.isNotebook);
  // A wheel's files are plain, whatever their first line.
  const mayHaveWheel = (): boolean => installedFor(context)?.some((one) => projectOfWheel(context, one)) !== false;
  if (!notebooks.length || entry || context.job.git_source || mayHaveWheel()) return;
  const hint = 'remove the first line that marks it as one, or use %run';
  for (const { file, place } of notebooks)
    reportAt(context, place, `imports ${named(context, file)}, which is a notebook`, { at, hint });
}

/** The modules that the `dlt` of dltHub has, and the runtime's has not. */
const OF_DLTHUB = /^dlt\.(?:sources|destinations|extract|common|pipeline)\b/;
const STEERS_IMPORTS = /\b(?:meta_path|sys\.modules|importlib|import modules)\b/;

/** The runtime's own `dlt` is found before one that is installed. */
function checkShadowed(context: TaskContext, { facts, at }: TracedCode): void {
  const imported = facts.imports.filter(({ module, isCertain }) => isCertain && OF_DLTHUB.test(module));
  const [use] = [...imported.map((one) => ({ ...one, shown: one.module })), ...sureUses(facts, 'dltHub')];
  if (!use || facts.hasMissed || bringsPackages(context) || changesPath(facts)) return;
  // There are packages that clear the way as they are imported.
  const hasHelper = facts.imports.some((one) => topOf(one) !== 'dlt' && /(?:^|[._])dlt/.test(one.module));
  if (hasHelper || facts.programs.some((one) => one.matches(STEERS_IMPORTS) || one.cellsIn('sh').length)) return;
  reportAt(context, use.place, `uses ${use.shown} of dltHub, but the runtime's own \`dlt\` is imported in its place`, {
    at,
  });
}

/** Rules about what a task's code imports. */
export const importRules: BuiltInRule[] = [
  {
    id: 'import-fails',
    severity: 'warning',
    strikes: 'run',
    joinsAlike: true,
    source: SOURCES.page('libraries.html'),
    summary:
      "Code imports the project's own package from a folder that is not on its path, a notebook, or a relative name in the task's own file.",
    fix: 'Install it, or move it beside the file.',
    checkResource: (context) => void (context.kind === 'pipelines' && checkPipeline(context)),
    ...onCode((context, code) => {
      if (!code.facts.imports.length) return;
      if (!code.entry) checkOwnPackage(context, code);
      checkForms(context, code);
    }),
    needs: ['code', 'pipelines'],
  },
  {
    id: 'import-not-installed',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('libraries.html'),
    summary: 'Code imports one of about 40 well-known packages that its runtime lacks and nothing installs.',
    fix: "Add it to the task's `libraries` on a cluster, or to the `dependencies` of its environment on serverless or in a pipeline.",
    checkResource: checkPipelinePackages,
    ...onCode(checkOtherPackages),
    needs: ['code', 'pipelines'],
  },
  {
    id: 'package-shadowed',
    severity: 'warning',
    strikes: 'run',
    joinsAlike: true,
    source: `${SOURCES.report('dlt-hub/dlt', 1022)}; ${SOURCES.report('dlt-hub/dlt', 3320)}`,
    summary:
      "Code uses the package `dlt` of dltHub, and the runtime's own module of that name is imported in its place. Code that changes how imports are found, or an init script, counts as a way around it.",
    fix: "Before the import, take the runtime's `dlt` out of sys.meta_path and sys.modules, or use an init script, as dltHub's page on Databricks shows.",
    ...onCode(checkShadowed),
  },
];

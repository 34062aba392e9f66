import { clusterOf, hasCluster, isServerless } from '../../analysis/code/compute';
import { quoted } from '../../base/wording';
import type { Feature } from '../../code/trace/facts';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import { isStandard, runtimeOf } from '../compute/compute-of';
import { fileOf, firstOfEach, onCode, reportAt, sureUses, type TracedCode, toReport, traceOfSources } from './in-code';

/** A feature that fails in some place, the rule that reports it, and what to do where that is not the rule's fix. */
type FeatureRow = readonly [feature: Feature, rule: string, instead?: string];

const ON_STANDARD: readonly FeatureRow[] = [
  ['rdds', 'code-unsupported-on-compute'],
  ['sparkContext', 'code-unsupported-on-compute'],
  ['localDbfs', 'dbfs-unavailable', 'use a path below /Volumes'],
  ['fileNames', 'input-file-name'],
  ['notebookContext', 'notebook-context-unavailable'],
];

const ON_SERVERLESS: readonly FeatureRow[] = [
  ...ON_STANDARD,
  ['mounts', 'dbfs-unavailable'],
  ['caching', 'caching-on-serverless'],
  ['endlessTriggers', 'endless-stream-on-serverless'],
  ['withoutCheckpoint', 'stream-without-checkpoint'],
  ['hiddenSettings', 'spark-setting-on-serverless', 'do without it, or catch the error'],
  ['globalViews', 'global-view-on-serverless'],
  ['managedSettings', 'spark-setting-on-serverless'],
];

/** The editions of a pipeline that lack something, the least first. */
const EDITIONS = ['CORE', 'PRO'];

/** Before this runtime, Python on a standard cluster still had a SparkContext. */
const CONNECT_SINCE = 14;

/** Reports the first place at which each file is sure to use each of some features. */
function checkRows(
  context: TaskContext,
  { facts, at }: TracedCode,
  rows: readonly FeatureRow[],
  verdict: string,
): void {
  const found = rows.flatMap(([feature, rule, hint]) =>
    toReport(context, sureUses(facts, feature), fileOf).map((use) => ({ ...use, rule, hint })),
  );
  for (const { place, shown, rule, hint } of firstOfEach(found, ({ place }) => `${place.line} ${place.file}`))
    reportAt(context, place, `uses ${shown}, ${verdict}`, { at, rule, hint });
}

function checkCompute(context: TaskContext, code: TracedCode): void {
  if (!code.facts.features.length) return;
  const cluster = clusterOf(context);
  if (isServerless(context.task)) checkRows(context, code, ON_SERVERLESS, 'which serverless does not support');
  else if (isStandard(cluster) && (runtimeOf(cluster)?.major ?? 0) >= CONNECT_SINCE)
    checkRows(context, code, ON_STANDARD, 'which the standard access mode does not support');
}

/** A notebook has an experiment of its own. */
function mayHaveExperiment(context: TaskContext, { program }: TracedCode): boolean {
  const cluster = context.task.existing_cluster_id ?? clusterOf(context);
  return (
    program.isNotebook ||
    typeof cluster === 'string' ||
    !!cluster?.spark_env_vars ||
    !!context.job.environment_variables
  );
}

/** What fails in any task, each with the words that show that the code has seen to it. */
const IN_TASKS: readonly [row: FeatureRow, verdict: string, unless?: RegExp][] = [
  [['ownFile', 'own-file-undefined'], 'which is not defined in the file that a task runs', /["']__file__["']/],
  [
    ['notebookGlobals', 'notebook-global-in-module'],
    'which is not defined in a module',
    /\bbuiltins\b|\bglobals\(|\b(?!self\b)\w{1,100}\.(?:spark|dbutils) *=/,
  ],
  [['removedInstalls', 'library-utility-removed'], 'which runtime 11 removed'],
  [['exits', 'exit-fails-task'], 'which is reported to fail the task even with status 0', /except SystemExit/],
  [
    ['mlflowRuns', 'mlflow-without-experiment'],
    'but chooses no experiment, and only a notebook has one of its own',
    /experiment|run_id/i,
  ],
];

function checkInTask(context: TaskContext, code: TracedCode): void {
  const { facts, at } = code;
  if (!facts.features.length) return;
  for (const [row, verdict, unless] of IN_TASKS) {
    if (!sureUses(facts, row[0]).length || (row[0] === 'mlflowRuns' && mayHaveExperiment(context, code))) continue;
    if (!unless || !facts.programs.some((program) => program.matches(unless))) checkRows(context, code, [row], verdict);
  }
  // A command of click ends in `SystemExit`, even when all went well.
  for (const { shown, place } of toReport(context, sureUses(facts, 'clickCommands')))
    context.report(
      `the click command ${quoted(shown)} ends in SystemExit, which is reported to fail the task even with status 0`,
      { at, code: place, hint: 'let the entry point be a function that calls it with standalone_mode=False' },
    );
}

/** What the sources of a pipeline cannot do, or not in its edition. */
function checkPipeline(context: ResourceContext): void {
  const { facts, fieldOf } = traceOfSources(context) ?? {};
  if (!facts || !fieldOf) return;
  const check = (verdict: string, ...[feature, rule, hint]: FeatureRow): void => {
    for (const use of toReport(context, sureUses(facts, feature), fileOf))
      reportAt(context, use.place, `uses ${use.shown}, ${verdict}`, { at: fieldOf(use), rule, hint });
  };
  const { edition, serverless, catalog } = context.resource;
  const level = serverless === true ? -1 : EDITIONS.indexOf(String(edition).toUpperCase());
  const widgets = facts.parameters.filter(
    ({ form, isCertain, hasDefault }) => form === 'widget' && isCertain && !hasDefault,
  );
  for (const read of toReport(context, widgets, fileOf))
    reportAt(context, read.place, 'uses widgets.get(), but a pipeline has no widgets', { at: fieldOf(read) });
  check('but a pipeline writes only its own datasets', 'writes', 'write-in-pipeline');
  check('which does not exist', 'unknownExpectations', 'unknown-expectation');
  if (catalog) check('which Unity Catalog does not support', 'fileNames', 'input-file-name');
  if (level === 0)
    check('which the edition CORE lacks', 'changeCapture', 'pipeline-edition', 'set `edition` to PRO or ADVANCED');
  if (level >= 0) check(`which the edition ${EDITIONS[level]} lacks`, 'expectations', 'pipeline-edition');
}

function checkPipelineCode(context: TaskContext, { facts, at }: TracedCode): void {
  const { task } = context;
  const datasets = sureUses(facts, 'datasets');
  const isOnCluster = hasCluster(task) && !task.notebook_task?.warehouse_id;
  const standalone = isOnCluster && !datasets.length ? sureUses(facts, 'standaloneDatasets') : [];
  for (const { place, shown } of toReport(context, datasets))
    reportAt(context, place, `uses ${shown}, which only a pipeline runs`, { at });
  for (const { place, shown } of toReport(context, standalone))
    reportAt(context, place, `uses ${shown}, which a classic cluster does not run`, {
      at,
      hint: 'run it on a pro or serverless SQL warehouse, on serverless, or in a pipeline',
    });
}

const FAILS_THE_RUN = { severity: 'warning', strikes: 'run' } as const;
const OF_COMPUTE = { ...FAILS_THE_RUN, source: SOURCES.page('aws/en/compute/serverless/limitations') };
const OF_PIPELINES = {
  ...FAILS_THE_RUN,
  source: 'https://learn.microsoft.com/azure/databricks/ldp/developer/python-ref',
};
const OF_TASKS = { ...FAILS_THE_RUN, source: SOURCES.report('databrickslabs/dbx', 680) };

/** Rules about code that cannot run where it is put. One without a check is reported by the last check above it. */
export const featureRules: BuiltInRule[] = [
  {
    id: 'code-unsupported-on-compute',
    ...OF_COMPUTE,
    summary: 'Code that is sure to run uses RDDs or the SparkContext, which serverless and a standard cluster lack.',
    fix: 'Use the DataFrame API, or a cluster in the dedicated access mode.',
    ...onCode(checkCompute),
  },
  {
    id: 'dbfs-unavailable',
    ...OF_COMPUTE,
    summary: 'Code uses a path below /dbfs on serverless or a standard cluster, or mounts storage on serverless.',
    fix: 'Use a volume or an external location.',
  },
  {
    id: 'input-file-name',
    ...OF_COMPUTE,
    summary: 'Code uses `input_file_name` on serverless, on a standard cluster, or in a pipeline with Unity Catalog.',
    fix: 'Select the column _metadata.file_path.',
  },
  {
    id: 'notebook-context-unavailable',
    ...OF_COMPUTE,
    source: SOURCES.page('aws/en/jobs/dynamic-value-references'),
    summary:
      "Code asks the notebook's internal context for the run's id, or for all of itself as JSON, which serverless and a standard cluster do not allow.",
    fix: 'Pass {{job.run_id}}, or the value that it needs, as a parameter.',
  },
  {
    id: 'caching-on-serverless',
    ...OF_COMPUTE,
    summary: 'Code caches or persists a DataFrame or a table, which serverless does not support.',
    fix: 'Remove it, or write the result to a table.',
  },
  {
    id: 'endless-stream-on-serverless',
    ...OF_COMPUTE,
    summary: 'Code starts a stream that never ends, which serverless does not support.',
    fix: 'Use trigger(availableNow=True), a pipeline or a cluster.',
  },
  {
    id: 'stream-without-checkpoint',
    ...OF_COMPUTE,
    summary: 'Code starts a stream without a checkpoint, which serverless does not support.',
    fix: 'Set the option checkpointLocation to a folder in a volume.',
  },
  {
    id: 'spark-setting-on-serverless',
    ...OF_COMPUTE,
    summary: 'Code sets or reads a Spark setting that serverless keeps to itself.',
    fix: 'Remove it, or use a cluster.',
  },
  {
    id: 'global-view-on-serverless',
    ...OF_COMPUTE,
    summary: 'Code makes a global temporary view, which serverless does not support.',
    fix: 'Use a temporary view or a table.',
  },
  {
    id: 'widget-in-pipeline',
    needs: ['pipelines'],
    ...OF_PIPELINES,
    summary: "A pipeline's source reads a widget, and a pipeline has none.",
    fix: "Put the value in the pipeline's `configuration`, and read it with spark.conf.get.",
    checkResource: checkPipeline,
  },
  {
    id: 'write-in-pipeline',
    ...OF_PIPELINES,
    summary: "A pipeline's source writes a DataFrame itself, and a pipeline writes only its own datasets.",
    fix: 'Return the DataFrame from a function with @dp.table.',
  },
  {
    id: 'unknown-expectation',
    ...OF_PIPELINES,
    summary: "A pipeline's source uses an expectation that does not exist, such as `expect_or_warn`.",
    fix: 'Use expect, expect_or_drop or expect_or_fail; the first only warns.',
  },
  {
    id: 'pipeline-edition',
    ...OF_PIPELINES,
    summary: "A pipeline's source uses expectations or change data capture, and its edition lacks them.",
    fix: 'Set `edition` to ADVANCED.',
  },
  {
    id: 'code-unsupported-in-task',
    ...OF_PIPELINES,
    summary:
      "A task runs code that defines a pipeline's datasets, or makes or refreshes a materialized view or a streaming table on a classic cluster.",
    fix: (spell) => `List the file in a pipeline's \`libraries\`, and run that with a ${spell('pipeline_task')}.`,
    ...onCode(checkPipelineCode),
  },
  {
    id: 'exit-fails-task',
    ...OF_TASKS,
    summary:
      'Code ends in `sys.exit(0)`, or is a command of click, which is reported to fail the task even with status 0.',
    fix: 'Return instead, and raise an error to fail.',
    ...onCode(checkInTask),
  },
  {
    id: 'own-file-undefined',
    ...OF_TASKS,
    summary: 'The notebook or script that a task runs uses `__file__`, which is not defined there.',
    fix: 'Pass ${workspace.file_path} as a parameter, or use os.getcwd() in a notebook.',
  },
  {
    id: 'notebook-global-in-module',
    ...OF_TASKS,
    summary: 'A module uses `spark` or `dbutils` without importing it, and only the file that a task runs has those.',
    fix: 'Import it from databricks.sdk.runtime, or pass it in.',
  },
  {
    id: 'library-utility-removed',
    ...OF_TASKS,
    summary: 'Code installs a package through `dbutils.library`, which runtime 11 removed.',
    fix: "Use %pip install, `libraries` on a cluster, or an environment's `dependencies` on serverless.",
  },
  {
    id: 'mlflow-without-experiment',
    ...OF_TASKS,
    summary: 'A script or a wheel starts an MLflow run and chooses no experiment. Only a notebook has one of its own.',
    fix: 'Call mlflow.set_experiment first.',
  },
];

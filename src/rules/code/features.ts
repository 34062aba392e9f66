import { quoted } from '../../base/wording';
import { type Feature, usagesOf } from '../../code/features';
import type { Running } from '../../code/python/execution';
import type { Wording } from '../../model/findings';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import { clusterOf, isServerless, isStandard, runtimeOf } from '../compute/compute-of';
import { codeRunBy, executionFor, named, type RunCode, reportInCode, sourcesOf } from './in-code';

/** A feature that fails in some place, and what to do instead. */
type Row = readonly [feature: Feature, instead: Wording];

const FILE_PATH = 'select the column _metadata.file_path';
const DATAFRAMES = 'use the DataFrame API, or a cluster in the dedicated access mode';

const ON_STANDARD: readonly Row[] = [
  ['rdds', DATAFRAMES],
  ['sparkContext', DATAFRAMES],
  ['localDbfs', 'use a path below /Volumes'],
  ['fileNames', FILE_PATH],
];

const ON_SERVERLESS: readonly Row[] = [
  ...ON_STANDARD,
  ['mounts', 'use a volume or an external location'],
  ['caching', 'remove it, or write the result to a table'],
  ['endlessTriggers', 'use trigger(availableNow=True), a pipeline or a cluster'],
  ['withoutCheckpoint', 'set the option checkpointLocation to a folder in a volume'],
  ['hiddenSettings', 'do without it, or catch the error'],
  ['globalViews', 'use a temporary view or a table'],
  ['managedSettings', 'remove it, or use a cluster'],
];

const OWN_FILE: Row = ['ownFile', 'pass ${workspace.file_path} as a parameter, or use os.getcwd() in a notebook'];
const GLOBALS: Row = ['notebookGlobals', 'import it from databricks.sdk.runtime, or pass it in'];
const EXITS: Row = ['exits', 'return instead, and raise an error to fail'];

/** The editions of a pipeline that lack something, the least first. */
const EDITIONS = ['CORE', 'PRO'];

/** Before this runtime, Python on a standard cluster still had a SparkContext. */
const CONNECT_SINCE = 14;

const IN_A_PIPELINE: Wording = (spell) =>
  `list the file in a pipeline's \`libraries\`, and run that with a ${spell('pipeline_task')}`;

/** Reports the first place at which each of some files is sure to use each of some features. */
function checkRows(context: TaskContext, files: readonly Running[], rows: readonly Row[], verdict: string): void {
  const at = codeRunBy(context)?.at;
  for (const { program, runs } of files) {
    const lines = new Set<number>();
    for (const [feature, hint] of rows) {
      const usage = usagesOf(program, feature).find(runs);
      if (!usage || lines.has(usage.line)) continue;
      lines.add(usage.line);
      const message = `${named(context, program.file)} uses ${usage.shown}, ${verdict}`;
      reportInCode(context, message, { program, line: usage.line, at, hint });
    }
  }
}

function checkCompute(context: TaskContext): void {
  const cluster = clusterOf(context);
  const major = runtimeOf(cluster)?.major ?? 0;
  if (isServerless(context.task))
    checkRows(context, executionFor(context), ON_SERVERLESS, 'which serverless does not support');
  else if (isStandard(cluster) && major >= CONNECT_SINCE)
    checkRows(context, executionFor(context), ON_STANDARD, 'which the standard access mode does not support');
}

/** A notebook has an experiment of its own. */
function checkExperiment(context: TaskContext, files: readonly Running[]): void {
  const cluster = context.task.existing_cluster_id ?? clusterOf(context);
  const maySet = typeof cluster === 'string' || cluster?.spark_env_vars || context.job.environment_variables;
  if (maySet || files.some(({ program }) => program.python.matches(/experiment|run_id/i))) return;
  const verdict = 'but chooses no experiment, and only a notebook has one of its own';
  checkRows(context, files, [['mlflowRuns', 'call mlflow.set_experiment first']], verdict);
}

function checkInTask(context: TaskContext, code: RunCode): void {
  const files = executionFor(context);
  const isModule = ({ importedBy }: Running): boolean => !!importedBy || !!code.entry;
  checkRows(
    context,
    files.filter((one) => !isModule(one)),
    [OWN_FILE],
    'which is not defined in the file that a task runs',
  );
  const handsOver = files.some(({ program }) => program.python.matches(/\b(?!self\b)\w{1,100}\.(?:spark|dbutils) *=/));
  checkRows(context, handsOver ? [] : files.filter(isModule), [GLOBALS], 'which is not defined in a module');
  checkRows(context, files, [['removedInstalls', 'use %pip install, or `libraries`']], 'which runtime 11 removed');
  if (!files.some(({ program }) => program.mentions('except SystemExit')))
    checkRows(context, files, [EXITS], 'which is reported to fail the task even with status 0');
  if (!code.program.isNotebook) checkExperiment(context, files);
}

/** What the sources of a pipeline cannot do, or not in its edition. */
function checkPipeline(context: ResourceContext): void {
  const { edition, serverless } = context.resource;
  const level = serverless === true ? -1 : EDITIONS.indexOf(String(edition).toUpperCase());
  const rows: [Feature, verdict: string, hint: string][] = [
    [
      'widgets',
      'but a pipeline has no widgets',
      "put the value in the pipeline's `configuration`, and read it with spark.conf.get",
    ],
    ['writes', 'but a pipeline writes only its own datasets', 'return the DataFrame from a function with @dp.table'],
    [
      'unknownExpectations',
      'which does not exist',
      'use expect, expect_or_drop or expect_or_fail; the first only warns',
    ],
  ];
  if (context.resource.catalog) rows.push(['fileNames', 'which Unity Catalog does not support', FILE_PATH]);
  if (level === 0) rows.push(['changeCapture', 'which the edition CORE lacks', 'set `edition` to PRO or ADVANCED']);
  if (level >= 0)
    rows.push(['expectations', `which the edition ${EDITIONS[level]} lacks`, 'set `edition` to ADVANCED']);
  for (const [feature, verdict, hint] of rows) {
    for (const { program, at } of sourcesOf(context)) {
      const usage = usagesOf(program, feature).find(({ isGuarded, within }) => !isGuarded && !within);
      if (!usage || (feature === 'widgets' && program.mentions('widgets.text'))) continue;
      reportInCode(context, `${named(context, program.file)} uses ${usage.shown}, ${verdict}`, {
        program,
        line: usage.line,
        at,
        hint,
      });
    }
  }
}

function checkPipelineCode(context: TaskContext, code: RunCode): void {
  const { program, at } = code;
  const isOnWarehouse = context.task.sql_task ?? context.task.notebook_task?.warehouse_id;
  const [usage] = [
    ...usagesOf(program, 'datasets'),
    ...(isOnWarehouse ? [] : usagesOf(program, 'streamingTables')),
  ].filter(({ isGuarded, within }) => !isGuarded && !within);
  if (usage)
    reportInCode(context, `${named(context, program.file)} uses ${usage.shown}, which only a pipeline runs`, {
      program,
      line: usage.line,
      at,
      hint: IN_A_PIPELINE,
    });
}

/** A command of click ends in `SystemExit`, even when all went well. */
function checkCommand(context: TaskContext, { program, entry, at }: RunCode): void {
  const { python } = program;
  if (!entry || python.mentions('standalone_mode') || !python.mentions('click.command')) return;
  const defined = python
    .uses(entry)
    .find(({ definition }) => definition?.decorators.some((one) => one.startsWith('click.command')));
  if (defined)
    reportInCode(
      context,
      `the click command ${quoted(entry)} ends in SystemExit, which is reported to fail the task even with status 0`,
      {
        program,
        line: defined.line,
        at,
        hint: 'let the entry point be a function that calls it with standalone_mode=False',
      },
    );
}

/** Rules about code that cannot run where it is put. */
export const featureRules: BuiltInRule[] = [
  {
    id: 'code-unsupported-on-compute',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('aws/en/compute/serverless/limitations'),
    summary:
      'Code that is sure to run uses what serverless lacks: RDDs, the SparkContext, caching, a stream that never ends, global views or most Spark settings. A standard cluster lacks the first two. A pipeline lacks widgets, and what its edition does not have.',
    fix: 'Do without it, or use a cluster in the dedicated access mode.',
    checkTask: (context) => void (codeRunBy(context) && checkCompute(context)),
    checkResource: checkPipeline,
  },
  {
    id: 'code-unsupported-in-task',
    severity: 'warning',
    strikes: 'run',
    source: `${SOURCES.report('databrickslabs/dbx', 680)}; https://learn.microsoft.com/azure/databricks/ldp/developer/python-ref`,
    summary:
      "A task runs code that works elsewhere: a pipeline's datasets, `__file__` in a notebook or script, `spark` in a module, an MLflow run without an experiment, or `sys.exit(0)`, which fails the task.",
    fix: 'Use what that kind of task has; each finding says how.',
    checkTask(context) {
      const code = codeRunBy(context);
      if (!code) return;
      checkPipelineCode(context, code);
      checkCommand(context, code);
      checkInTask(context, code);
    },
  },
];

import { type Lineage, lineageOf } from '../../analysis/lineage/lineage';
import { type Data, dataNamed } from '../../analysis/lineage/links';
import { worksIn } from '../../analysis/operations/launches';
import { withNames } from '../../analysis/project/known-names';
import type { Unit } from '../../analysis/project/project-target';
import { leadsUp } from '../../base/files';
import { asList } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Wording } from '../../model/findings';
import { checkedTables, isFreshnessCheck, isOutputCheck } from '../../model/freshness';
import { hasUnknownTriggers, notifiesOn } from '../../model/jobs';
import { isKnownText } from '../../model/references';
import { OWN_FOLDER } from '../../model/write/generated-files';
import type * as model from '../../schema/generated/model';
import { isTimeTrigger, mayBeTimeTrigger } from '../../schema/trigger-kinds';
import { type BuiltInRule, type JobContext, SOURCES, type TaskContext } from '../built-in';
import { unitOf } from '../timing/context';
import { allTriggersOf } from './companion-of';

/** A check of each task that a `FreshnessCheck` wrote. These read the job's triggers, so they are checks of the job. */
function onChecks(
  check: (task: model.Task, context: JobContext) => Wording | false,
  withOutput = false,
): Pick<BuiltInRule, 'needs' | 'checkJob'> {
  return {
    needs: ['a check of freshness'],
    checkJob(context) {
      for (const { task, path } of context.tasks) {
        const isMeant =
          isFreshnessCheck(task, context.key, context.source.notes) || (withOutput && isOutputCheck(task));
        const message = isMeant && check(task, context);
        if (message) context.report(message, { at: path });
      }
    },
  };
}

const PART = /[A-Za-z_]\w*|`(?:[^`]|``)+`/g;

/** Why a name that reaches the check's SQL is unlikely to be found. */
function nameProblem(name: string, isTable: boolean): string | false {
  if (!isKnownText(name) || name.includes('{{')) return false;
  const shape = name.replace(PART, 'x');
  const said = `the check's ${isTable ? 'table' : 'column'} ${quoted(name)}`;
  if (!/^x(?:\.x)*$/.test(shape)) return `${said} is not a name; a variable's value needs no backticks`;
  if (!isTable) return /^`\w+\(.*\)`$/.test(name) && `${said} is an expression, but is read as a name`;
  if (name.includes('*')) return `${said} is a pattern, but is read as a name`;
  return shape !== 'x.x' && shape !== 'x.x.x' && `${said} is not written as catalog.schema.table`;
}

function parameterProblem(task: model.Task): string | false {
  const { freshness_column: column, freshness_max_age_seconds: age } = task.notebook_task?.base_parameters ?? {};
  const tables = checkedTables(task);
  if (!tables.length) return 'the check has no table in this target';
  if (age === '0') return "the check's `maxAge` is 0, so every table is too old";
  return tables.map((table) => nameProblem(table, true)).find(Boolean) || nameProblem(column, false);
}

/** Whether a job is known not to write a table. Where some of its writes are unknown, a table that it takes in counts. */
function isNoOutput(table: Data, unit: Unit, lineage: Lineage): boolean {
  const works = lineage.worksOf(unit).flatMap(worksIn);
  const isAmong = (all: readonly Data[]): boolean => all.some(({ name }) => name === table.name);
  const parts = works.flatMap(lineage.partsOf);
  if (isAmong(parts.flatMap(({ writes }) => writes.flatMap((link) => [link, ...lineage.changedBy(link)]))))
    return false;
  const inputs = [
    ...parts.flatMap(({ reads }) => reads),
    ...works.flatMap(({ starts }) => starts.flatMap(({ data }) => data)),
  ];
  return isAmong(inputs) || !parts.some(({ doubt }) => doubt);
}

function checkOutputs(context: TaskContext): void {
  const unit = isOutputCheck(context.task) ? unitOf(context) : undefined;
  for (const name of unit ? checkedTables(context.task) : []) {
    const table = dataNamed(withNames(context.bundle, name));
    if (unit && table && isNoOutput(table, unit, lineageOf(context.project(), context.now)))
      context.report(
        `the job does not write ${quoted(table.name)}, so scheduled runs are skipped whether or not its work is done`,
      );
  }
}

/** Rules about `FreshnessCheck`. */
export const freshnessRules: BuiltInRule[] = [
  {
    id: 'freshness-check-without-schedule',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.library,
    summary:
      'A job has a freshness check and no schedule in this target, so the check never runs. A paused schedule counts as one.',
    fix: 'Add a Schedule, or limit the check to the targets that have one with `onlyIn`.',
    ...onChecks((_, context) => {
      const scheduled =
        hasUnknownTriggers(context.job) || allTriggersOf(context).some(({ kind }) => mayBeTimeTrigger(kind));
      return !scheduled && 'the check only runs when a schedule starts the job, and the job has none';
    }),
  },
  {
    id: 'freshness-check-unheard',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('notifications'),
    summary:
      'Nobody is told when a freshness check fails. Development targets, where the schedule is paused, are passed over.',
    fix: (spell) => `Add an address or a webhook for ${spell('on_failure')}, to the job or to the check.`,
    ...onChecks((task, context) => {
      const isIdle =
        context.target.mode === 'development' &&
        allTriggersOf(context).every(({ kind, entry }) => !isTimeTrigger(kind) || entry.pause_status === 'PAUSED');
      return !isIdle && !notifiesOn(task, 'on_failure') && 'nobody is told when the check finds stale data';
    }),
  },
  {
    id: 'freshness-check-input',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.library,
    summary:
      'A freshness check would fail on fresh data too: it has no table, a name that is none, or no age to allow.',
    fix: 'Name each table in full and one column, with no expression or wildcard, and give a `maxAge` above 0.',
    ...onChecks(parameterProblem, true),
  },
  {
    id: 'skip-table-not-written',
    severity: 'warning',
    strikes: 'never',
    seesProject: true,
    source: SOURCES.library,
    summary:
      '`skipIfFresh` names a table that its job does not write. While something else keeps that fresh, no scheduled run does the work.',
    fix: 'Name the tables that the job writes, or declare them with `writes`.',
    needs: ['a check of freshness'],
    checkTask: checkOutputs,
  },
  {
    id: 'freshness-check-runtime',
    severity: 'warning',
    strikes: 'run',
    source: 'https://docs.databricks.com/aws/en/notebooks/legacy-widgets',
    summary:
      "A freshness check runs on a Databricks Runtime before 15.2, which does not bind a notebook's `:name` markers.",
    fix: 'Give the check a newer cluster or serverless compute in `runsOn`, or a `warehouseId`.',
    ...onChecks((task, { job }) => {
      const shared = asList(job.job_clusters).find(({ job_cluster_key: key }) => key === task.job_cluster_key);
      const [version, major, minor] =
        /^(\d+)\.(\d+)/.exec((task.new_cluster ?? shared?.new_cluster)?.spark_version ?? '') ?? [];
      const isOld = Number(major) < 15 || (major === '15' && Number(minor) < 2);
      return isOld && `the check runs on Databricks Runtime ${version}, and needs 15.2 or later`;
    }, true),
  },
  {
    id: 'freshness-check-not-found',
    severity: 'error',
    strikes: 'run',
    source: SOURCES.cli,
    summary:
      "In a job with `git_source`, a freshness check looks for its notebook under `${workspace.file_path}`, and `sync.paths` above the bundle's root moves it from there.",
    fix: "Override the check's notebook_task.notebook_path, with the bundle's folder after ${workspace.file_path}.",
    ...onChecks((task, { job, bundle }) => {
      const isMoved = asList(bundle.sync?.paths).some(leadsUp);
      const atRoot = task.notebook_task?.notebook_path?.startsWith(`${bundle.workspace?.file_path}/${OWN_FOLDER}/`);
      return (
        Boolean(job.git_source && isMoved && atRoot) &&
        "`sync.paths` reaches above the bundle, so the check's notebook is uploaded to another folder"
      );
    }, true),
  },
];

import { basename, join } from 'node:path';
import { asList, asMap, entriesOf, get, getIn, isMap, type Path } from '../../base/json';
import { didYouMean, didYouMeanKey } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { deployerOf } from '../../model/bundle';
import type { Wording } from '../../model/findings';
import { kindsOf, tasksOf, usesPython } from '../../model/jobs';
import { isFromApp, originAt, originOf } from '../../model/origins';
import { ROOT_NAMES } from '../../model/read/loader';
import { isKnownText } from '../../model/references';
import { WORKSPACE_PATHS } from '../../model/resolve/context';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, SOURCES, type TargetContext } from '../built-in';

const DEFINE_IT = 'correct the key, or define it in full';

/** Whether something stands in a hand-written target with nothing of its key in the base. */
export function onlyInOverlay(value: unknown): boolean {
  const origin = originOf(value);
  return origin?.layer === 'target' && !isFromApp(origin);
}

/** Whether a job is an overlay that found nothing to lie on: only a target has it, and it runs nothing. */
export function isStrayJob(job: model.Job): boolean {
  return (
    onlyInOverlay(job) &&
    typeof job.tasks !== 'string' &&
    asList(job.tasks).every((task) => isMap(task) && !kindsOf(task).length)
  );
}

/** The same for a job cluster: only a target has it, no task uses it, and it is not a whole cluster. */
export function isStrayCluster(job: model.Job, { job_cluster_key: key, new_cluster: spec }: model.JobCluster): boolean {
  const item = asList(job.job_clusters).find((one) => one.job_cluster_key === key);
  if (
    !onlyInOverlay(item) ||
    isStrayJob(job) ||
    typeof spec === 'string' ||
    tasksOf(job).some(({ task }) => task.job_cluster_key === key)
  )
    return false;
  return !spec?.policy_id && !(spec?.spark_version && (spec.node_type_id || spec.instance_pool_id));
}

/** Whether text may hold the deployer's name. Without `--user`, only text that plainly holds nobody's does not. */
function mayNameDeployer(text: unknown, { bundle }: TargetContext): boolean {
  // References to resources are not replaced here.
  if (typeof text !== 'string' || !isKnownText(text.replaceAll('${resources.', ''))) return true;
  const names = Object.values(asMap(get(bundle.workspace, 'current_user')));
  return names.length ? names.some((name) => text.includes(String(name))) : /\/Users\/|@/.test(text);
}

function checkDevelopment(context: TargetContext): void {
  const { bundle, resolution, report } = context;
  if (bundle.presets?.trigger_pause_status === 'UNPAUSED') {
    const hint = 'remove the preset, and unpause single triggers in this target';
    report((spell) => `development mode refuses the preset ${spell('trigger_pause_status')} UNPAUSED`, {
      at: ['presets', 'trigger_pause_status'],
      hint,
    });
  }
  const written = [...WORKSPACE_PATHS.map((field) => ['workspace', field]), ['presets', 'name_prefix']].filter((at) =>
    getIn(resolution.written, at),
  );
  for (const at of written.filter((path) => !mayNameDeployer(getIn(bundle, path), context))) {
    const message: Wording = (spell) =>
      `development mode needs the deployer's name in ${spell(at[1])}, which is ${quoted(getIn(bundle, at))}`;
    report(message, { at, hint: 'put ${workspace.current_user.short_name} in it' });
  }
}

/** Reports an item from the target that is the like of one from the base. */
function checkAppended(
  list: string[] | undefined,
  likeness: (item: string) => string | undefined,
  at: Path,
  report: TargetContext['report'],
): void {
  const fromTarget = (index: number): boolean => originAt(list, index)?.layer === 'target';
  const inherited = new Map(
    asList(list).flatMap((item, index) => (fromTarget(index) || !likeness(item) ? [] : [[likeness(item), item]])),
  );
  const index = asList(list).findIndex((item, position) => fromTarget(position) && inherited.has(likeness(item)));
  if (!list || index < 0) return;
  report(
    (spell) =>
      `the target adds ${quoted(list[index])} to ${spell(String(at.at(-1)))}, and the inherited ${quoted(inherited.get(likeness(list[index])))} stays`,
    { at: [...at, index] },
  );
}

/** Rules about targets, their modes, and the bundle's own settings. */
export const targetRules: BuiltInRule[] = [
  {
    id: 'override-misses',
    severity: 'error',
    strikes: 'never',
    source: SOURCES.cli,
    summary:
      'A target overrides a job, pipeline, task or job cluster that nothing defines, so the CLI adds an empty one and the intended one is unchanged. Except for a task, it is a warning where no other key is close.',
    fix: 'Correct the key, or define it in full.',
    checkResource({ kind, key, resource, bundle, partial, report }) {
      if (partial || !onlyInOverlay(resource)) return;
      const runsNothing =
        kind === 'pipelines' && !resource.libraries && !resource.ingestion_definition && !resource.gateway_definition;
      if (!runsNothing && !(kind === 'jobs' && isStrayJob(resource))) return;
      const hint = didYouMeanKey(key, asMap(get(bundle.resources, kind)), DEFINE_IT);
      report(`the target overrides the ${kind.slice(0, -1)} ${quoted(key)}, which nothing defines`, {
        hint,
        severity: hint === DEFINE_IT ? 'warning' : undefined,
      });
    },
    checkJob({ job, partial, report }) {
      asList(job.job_clusters).forEach((cluster, index, all) => {
        if (partial || !isStrayCluster(job, cluster)) return;
        const key = cluster.job_cluster_key ?? '';
        const others = all.flatMap((other) => (other !== cluster && other.job_cluster_key) || []);
        const hint = didYouMean(key, others, DEFINE_IT);
        report(`the target overrides the job cluster ${quoted(key)}, which the job does not have`, {
          at: ['job_clusters', index],
          hint,
          severity: hint === DEFINE_IT ? 'warning' : undefined,
        });
      });
    },
    checkTask({ task, job, loop, partial, report }) {
      if (partial || loop || !task.task_key || !onlyInOverlay(task) || kindsOf(task).length || isStrayJob(job)) return;
      const others = asList(job.tasks).flatMap((other) => (other !== task && other.task_key) || []);
      report(`the target overrides the task ${quoted(task.task_key)}, which the job does not have`, {
        hint: didYouMean(task.task_key, others, 'correct the key, or define the task in full'),
      });
    },
  },
  {
    id: 'list-appended',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 864),
    summary:
      "A target seems to replace a task's arguments or a trigger's tables, but lists are appended, so the inherited items stay.",
    fix: 'Set the list only in the targets, or use a variable for what differs.',
    checkTask({ task, report }) {
      for (const kind of ['spark_python_task', 'python_wheel_task', 'spark_jar_task', 'spark_submit_task'] as const) {
        const flagOf = (item: string): string | undefined => (/^--(?!conf\b)[\w-]+/.exec(item) ?? undefined)?.[0];
        if (task[kind]) checkAppended(task[kind].parameters, flagOf, [kind, 'parameters'], report);
      }
    },
    checkTrigger({ entry, setting, report }) {
      if (entry.table_update)
        checkAppended(entry.table_update.table_names, (name) => name.split('.').at(-1), setting('table_names'), report);
    },
  },
  {
    id: 'development-mode-conflict',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      "A development target unpauses every trigger by preset, or has a path or name prefix without the deployer's name.",
    fix: 'Remove the setting, or put `${workspace.current_user.short_name}` in it.',
    checkBundle: (context) => void (context.target.mode === 'development' && checkDevelopment(context)),
  },
  {
    id: 'production-mode-conflict',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A production target has a pipeline in development. Overriding all compute with `cluster_id` there is a warning.',
    fix: 'Set it only in development targets.',
    checkBundle({ target, bundle, report }) {
      if (target.mode !== 'production') return;
      for (const [key, pipeline] of entriesOf(bundle.resources.pipelines)) {
        if (pipeline.development !== true) continue;
        const at =
          bundle.presets?.pipelines_development === true
            ? ['presets', 'pipelines_development']
            : ['resources', 'pipelines', key, 'development'];
        report('production mode refuses a pipeline with `development` on', { at });
      }
      if (bundle.bundle?.cluster_id) {
        report((spell) => `${spell('cluster_id')} moves every task of a production target to one all-purpose cluster`, {
          at: ['bundle', 'cluster_id'],
          severity: 'warning',
        });
      }
    },
  },
  {
    id: 'production-root-path',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A production target has no `workspace.root_path` of its own. The CLI refuses that unless a service principal deploys or every job has `run_as`.',
    fix: (spell) => `Set ${spell('workspace.root_path')} on the target.`,
    checkBundle({ target, bundle, source, report }) {
      if (target.mode !== 'production' || getIn(source.document, ['targets', target.name, 'workspace', 'root_path']))
        return;
      const user = deployerOf(bundle);
      if (Object.values(bundle.resources.jobs).every((job) => job.run_as) || (user && !user.includes('@'))) return;
      const message: Wording = (spell) =>
        `the production target has no ${spell('workspace.root_path')} of its own, so the CLI refuses it unless a service principal deploys`;
      report(message, { at: ['bundle', 'mode'], severity: user ? 'error' : undefined });
    },
  },
  {
    id: 'several-default-targets',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'More than one target is the default, so every CLI command without `--target` fails.',
    fix: 'Keep one default.',
    checkBundle({ target, source, reportIn }) {
      const defaults = source.targets
        .map(({ name }) => name)
        .filter((name) => getIn(source.document, ['targets', name, 'default']) === true);
      if (defaults.indexOf(target.name) > 0)
        reportIn(source.document, `${listed(defaults.map(quoted))} are all marked as the default`, {
          at: ['targets', target.name, 'default'],
        });
    },
  },
  {
    id: 'several-root-files',
    severity: 'error',
    strikes: 'validate',
    source: SOURCES.cli,
    summary: 'A folder has two root files, such as `databricks.yml` and `databricks.yaml`.',
    fix: 'Remove one.',
    checkBundle({ source, report }) {
      const own = basename(source.rootFile);
      const other =
        ROOT_NAMES.includes(own) &&
        ROOT_NAMES.find((name) => name !== own && source.files.kindOf(join(source.root, name)));
      if (other)
        report(`${other} lies beside ${own}, and the CLI refuses a folder with both`, {
          at: ['bundle'],
          hint: `remove ${other}`,
        });
    },
  },
  {
    id: 'variable-without-value',
    severity: 'warning',
    strikes: 'validate',
    source: SOURCES.cli,
    summary:
      'A variable has a value in some targets and none in this one, or is empty where a value is needed, so deploying it fails unless one is passed. A variable that no target sets counts as passed at deploy time.',
    fix: 'Give it a value in this target, or acknowledge that it is passed at deploy time.',
    checkBundle({ bundle, source, report }) {
      const hasValue = (variable: unknown): boolean =>
        (get(variable, 'default') ?? get(variable, 'lookup') ?? null) !== null;
      for (const [name, variable] of entriesOf(bundle.variables)) {
        if (
          hasValue(variable) ||
          !source.targets.some((other) => hasValue(getIn(source.document, ['targets', other.name, 'variables', name])))
        )
          continue;
        report(`the variable ${quoted(name)} has a value in other targets, but none here`, { at: ['variables', name] });
      }
    },
  },
  {
    id: 'python-not-checked',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.library,
    summary:
      'Python code defines or changes resources. It is never run here, so those are not checked, and nothing is reported as missing.',
    fix: 'Acknowledge this to accept the partial check.',
    checkBundle({ bundle, report }) {
      if (usesPython(bundle))
        report('resources that Python code defines or changes are not checked', {
          at: bundle.python ? ['python'] : ['experimental', 'python'],
        });
    },
  },
];

import { asList, get, isContainer, isMap, type Json, keysOf, type Path } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { clisSince, versionRangeOf } from '../../model/cli-versions';
import type { Wording } from '../../model/findings';
import { SINGLE_FORMS, triggerKinds } from '../../model/jobs';
import { droppedKeys, originOf } from '../../model/origins';
import { NAMES_SINCE, SINCE } from '../../schema/cli-changes';
import { isContinuous, isKnownEventTrigger, JOB_FIELD_KINDS, TRIGGER_KINDS } from '../../schema/trigger-kinds';
import { childType, type Type } from '../../schema/types';
import { type BuiltInRule, type JobContext, SOURCES, type TargetContext } from '../built-in';
import { allTriggersOf } from './companion-of';

/** The CLIs that may have a field which the oldest lacks: from `first` on, and surely from `sure` on. */
function versionsWith(type: Type, field: string): { first: string; sure: string } | undefined {
  const first = NAMES_SINCE.get(`${type.name}.${field}`);
  if (first) return { first, sure: first };
  const sure = type.kind === 'object' ? type.fields.get(field)?.since : undefined;
  return sure ? { first: SINCE.untested, sure } : undefined;
}

/** Reports the fields that came after every CLI that a bundle allows. A team's schema says itself what its CLI has. */
function checkLaterFields({ source, resolution: { written }, reportIn }: TargetContext): void {
  const isTooOld = (version: string): boolean => clisSince(source, version) === 'none';
  if (source.schema.file || ![...NAMES_SINCE.values()].some(isTooOld)) return;
  const range = quoted(versionRangeOf(source));
  const visit = (value: Json | undefined, type: Type, path: Path): void => {
    if (!isContainer(value) || type.kind === 'any') return;
    for (const key of keysOf(value)) {
      const [versions, at] = [versionsWith(type, String(key)), [...path, key]];
      if (!versions || !isTooOld(versions.first)) visit(get(value, key), childType(type, key), at);
      else
        reportIn(written, (spell) => `each CLI in the range ${range} drops ${spell(String(key))}`, {
          at,
          hint: (spell) => `set ${spell('databricks_cli_version')} to '>= ${versions.sure}'`,
          severity: 'error',
        });
    }
  };
  visit(written, source.schema.root, []);
}

function checkForms({ job, report }: JobContext): void {
  const set = [
    ...SINGLE_FORMS.filter((form) => isMap(get(job, form))),
    ...(asList(job.triggers).length ? ['triggers'] : []),
  ];
  if (set.length < 2) return;
  const message: Wording = (spell) => `${listed(set.map(spell))} cannot be set together`;
  if (set.includes('schedule') && !job.schedule?.quartz_cron_expression)
    report(message, { at: ['schedule'], hint: 'remove the `schedule`, which counts even without a cron expression' });
  else
    report(message, { at: [set.find((form) => originOf(get(job, form))?.layer === 'target') ?? set[set.length - 1]] });
}

/** Rules about which form a job's triggers have, and how they work together. */
export const triggerFormRules: BuiltInRule[] = [
  {
    id: 'trigger-forms-mixed',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.recorded}; ${SOURCES.field}`,
    summary:
      'A job has more than one of `schedule`, `trigger`, `continuous` and `triggers`. A target that adds one cannot remove the inherited one.',
    fix: "Keep one; where targets differ, put each target's trigger inside that target.",
    checkJob: checkForms,
  },
  {
    id: 'trigger-kind',
    severity: 'error',
    strikes: 'deploy',
    replacesBlock: true,
    source: SOURCES.schema,
    summary: 'A trigger has no kind, or several. One that holds no more than `pause_status` is a warning.',
    fix: (spell) => `Give it exactly one, such as ${spell('file_arrival')}. A target cannot swap one for another.`,
    checkTrigger({ trigger: { entry, path }, report }) {
      const kinds = triggerKinds(entry);
      if (kinds.length > 1) report(`the trigger has more than one kind: ${listed(kinds)}`, { at: path });
      else if (!kinds.length && !droppedKeys(entry).length)
        report('the trigger has no kind, so nothing would start the job', {
          at: path,
          hint: (spell) =>
            `add one, such as \`periodic\` or ${spell('file_arrival')}; a cron expression goes ${spell.inApp ? 'in a Schedule' : 'under `schedule`, in place of the trigger'}`,
          severity: Object.keys(entry).every((field) => field === 'pause_status') ? 'warning' : undefined,
        });
      else if (path[0] === 'trigger' && JOB_FIELD_KINDS.includes(kinds[0])) {
        report((spell) => `${spell(kinds[0])} is not a kind of \`trigger\``, {
          at: path,
          hint: ({ inApp }) =>
            inApp
              ? `use a ${TRIGGER_KINDS.get(kinds[0])?.className}`
              : 'move it up, beside `tasks`, and remove `trigger`',
        });
      }
    },
  },
  {
    id: 'triggers-need-preview',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.field,
    summary:
      'A job needs the `triggers` array in a target that does not declare the Multiple Triggers preview. Hand-written YAML is checked only if `lakeflow-cdk.yml` lists the `previews` of the target.',
    fix: ({ inApp }) =>
      inApp
        ? "Set companionJobs: true on the job, keep one trigger here with `onlyIn`, or have an admin turn on Multiple Triggers and add previews: ['multiple-triggers'] to the target."
        : "Keep one trigger, as `schedule`, `trigger` or `continuous`, or have an admin turn on Multiple Triggers and add multiple-triggers to the target's `previews` in lakeflow-cdk.yml.",
    needs: ['triggers'],
    checkJob({ job, target, report }) {
      const { length } = asList(job.triggers);
      const lacksPreview = target.previews?.includes('multiple-triggers') === false;
      if (!length || !lacksPreview || SINGLE_FORMS.some((form) => job[form])) return;
      if (length > 1 && asList(job.triggers).some((entry) => entry.continuous)) return; // No preview would help.
      const what = length > 1 ? `the job has ${length} triggers` : 'the job has a `triggers` array';
      report(
        `${what}, but the target lacks the Multiple Triggers preview; Databricks would answer FEATURE_DISABLED ("private preview")`,
        { at: ['triggers', length - 1] },
      );
    },
  },
  {
    id: 'triggers-in-production',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.field,
    summary: 'A production target uses the `triggers` array, a Beta that an admin can turn off.',
    fix: 'Use the single form in production, or acknowledge the risk.',
    checkBundle({ bundle, target, report }) {
      if (target.mode !== 'production' || target.previews?.includes('multiple-triggers') === false) return;
      for (const [key, job] of Object.entries(bundle.resources.jobs)) {
        if (!asList(job.triggers).length || SINGLE_FORMS.some((form) => job[form])) continue;
        report('`triggers` is in Beta, and deploys fail once its preview is turned off', {
          at: ['resources', 'jobs', key, 'triggers'],
        });
      }
    },
  },
  {
    id: 'cli-version-too-old',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary:
      'The bundle uses `triggers` and allows a CLI before 1.15.0. Before 1.13 the job deploys with no trigger and no error. It is an error where the bundle has a field that came after every CLI that it allows.',
    fix: (spell) => `Set ${spell('bundle.databricks_cli_version')} to '>= 1.15.0' at the top level.`,
    checkBundle(context) {
      const { bundle, source, report } = context;
      checkLaterFields(context);
      const key = Object.keys(bundle.resources.jobs).find((one) => asList(bundle.resources.jobs[one].triggers).length);
      if (key === undefined || clisSince(source, SINCE.triggers) === 'all') return;
      const range = versionRangeOf(source);
      const problem = range ? `the range ${quoted(range)} allows` : 'nothing rules out';
      report(`${problem} a CLI before 1.15.0, which drops \`triggers\` or never finishes planning them`, {
        at: range ? ['bundle', 'databricks_cli_version'] : ['bundle'],
      });
    },
  },
  {
    id: 'trigger-queue-off',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary: 'A job has several triggers and no queue, so one that fires during a run is skipped.',
    fix: 'Turn `queue` on.',
    checkJob(context) {
      if (context.job.queue?.enabled === false && allTriggersOf(context).length > 1)
        context.report('the queue is off, so a trigger that fires during a run is skipped', {
          at: ['queue', 'enabled'],
        });
    },
  },
  {
    id: 'event-trigger-concurrency',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary: 'An event-triggered job allows parallel runs, which then write the same tables.',
    fix: 'Use 1, and let the queue hold further runs.',
    checkJob({ declared: { max_concurrent_runs: runs }, triggers, report }) {
      if (typeof runs !== 'number' || runs < 2 || !triggers.some(({ kind }) => isKnownEventTrigger(kind))) return;
      const effect = 'so events can start runs that write the same tables at once';
      report((spell) => `${spell('max_concurrent_runs')} is ${runs}, ${effect}`, { at: ['max_concurrent_runs'] });
    },
  },
  {
    id: 'continuous-conflict',
    severity: 'warning',
    strikes: 'deploy',
    source: `${SOURCES.docs('continuous')}; ${SOURCES.field}`,
    summary:
      'A continuous job has task dependencies or a SQL condition, which the docs rule out. Another trigger beside it is an error.',
    fix: 'Remove them, or use a schedule.',
    checkTrigger({ trigger, job, tasks, report }) {
      if (!isContinuous(trigger.kind)) return;
      if (trigger.form === 'array' && asList(job.triggers).length > 1)
        report('a continuous trigger must be the only trigger', {
          at: trigger.path,
          hint: 'remove it, or the others',
          severity: 'error',
        });
      if (trigger.entry.sql_condition)
        report((spell) => `a continuous trigger cannot have a ${spell('sql_condition')}`, {
          at: [...trigger.path, 'sql_condition'],
          hint: 'remove it',
        });
      for (const { task, path } of tasks) {
        if (asList(task.depends_on).length)
          report('tasks of a continuous job cannot depend on each other', {
            at: [...path, 'depends_on'],
            hint: 'remove the dependency, or use a schedule',
          });
      }
    },
  },
  {
    id: 'continuous-retries-ignored',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('continuous'),
    summary: 'A task of a continuous job has retries, which are reported to be ignored there.',
    fix: (spell) => `Set ${spell('task_retry_mode')} to ON_FAILURE.`,
    needs: ['max_retries'],
    checkTask({ task: { max_retries: retries }, triggers, report }) {
      if (typeof retries === 'number' && retries !== 0 && triggers.some(({ kind }) => isContinuous(kind)))
        report((spell) => `a continuous job does not use ${spell('max_retries')}`, { at: ['max_retries'] });
    },
  },
];

import { asList, entriesOf, get, getIn, type Json } from '../../base/json';
import { slipOf } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { namesDataFile } from '../../model/files/paths';
import type { Wording } from '../../model/findings';
import type { Mender } from '../../model/mends';
import { findReferences, isKnownText, pureReference, replaceReferences } from '../../model/references';
import { COMPLETION_STATUSES } from '../../schema/trigger-kinds';
import { childType } from '../../schema/types';
import { type BuiltInRule, SOURCES, type TargetContext, type TriggerContext } from '../built-in';

const MIN_TIMER = 60;
const MAX_WATCHED_JOBS = 10;
const WITHOUT_ALIASES: readonly unknown[] = ['MODEL_CREATED', 'MODEL_VERSION_READY'];
/** How many tables one trigger may watch. */
export const MAX_TABLES = { withoutFileEvents: 10, withFileEvents: 25 };
const IN_VOLUME = 'write /Volumes/<catalog>/<schema>/<volume>/';
const NOTED = 'Refusals that users have noted in public repositories';

const lacksSlash = (url: string): boolean => !/[/}]$/.test(url);
const isAboveVolumes = (url: string): boolean =>
  isKnownText(url) && url.startsWith('/Volumes/') && url.split('/').filter(Boolean).length < 4;

/** The parts of a dotted name. A part in backticks may hold dots. */
const partsOf = (name: string): string[] => name.split(/\.(?=(?:[^`]*`[^`]*`)*[^`]*$)/);

/** What is wrong with the URL of a file trigger, and the way out. */
function urlProblem(url: string): [problem: string, hint: string] | undefined {
  if (/[*?]/.test(replaceReferences(url, () => 'x')))
    return ['has a wildcard', `watch the folder ${quoted(url.replace(/[^/]*[*?].*/s, ''))}, and filter in the task`];
  if (!url.startsWith('${') && !/^(?:(?:dbfs:)?\/Volumes\/|(?!dbfs:|file:)\w+:\/\/)/.test(url))
    return ['is neither in a volume nor in cloud storage', `${IN_VOLUME}, or an s3://, abfss:// or gs:// URL`];
  if (isAboveVolumes(url)) return ['does not reach a volume', IN_VOLUME];
  if (namesDataFile(url))
    return [
      'names a file, but a trigger watches a folder that ends in a slash',
      `write ${quoted(url.replace(/[^/]*$/, ''))}`,
    ];
  return lacksSlash(url) ? ['does not end in a slash', `write ${quoted(`${url}/`)}`] : undefined;
}

function checkUrl({ entry, setting, report }: TriggerContext): void {
  const url = entry.file_arrival?.url;
  const [problem, hint] = (url && urlProblem(url)) || [];
  if (!url || !problem) return;
  const severity = lacksSlash(url) || isAboveVolumes(url) ? 'error' : 'warning';
  // A last step with a dot may be meant as a file, and so may one such as _SUCCESS.
  const [from] = /(?<=\/)(?!_)[^/.]+$/.exec(url) ?? [];
  const mend: Mender = () => (from && !urlProblem(`${url}/`) ? { part: 'end', from, to: `${from}/` } : undefined);
  report(`the URL ${quoted(url)} ${problem}`, { at: setting('url'), hint, severity, mend });
}

function checkTableName(name: string, index: number, { setting, report }: TriggerContext): void {
  const parts = partsOf(name);
  const mayExist = parts.length <= 3 && parts.every((part) => part && (part.startsWith('`') || !part.includes('*')));
  if (mayExist && parts.length === 3) return;
  report(`${quoted(name)} is not a table name in three parts`, {
    at: setting('table_names', index),
    hint: 'write catalog.schema.table',
    severity: mayExist ? 'warning' : 'error',
  });
}

/** The key of a schema or catalog that this bundle creates and that the table lies in. */
export function createdAround(table: string, { bundle }: TargetContext): string | undefined {
  const referred = findReferences(table).find(
    ({ path }) => path[0] === 'resources' && (path[1] === 'schemas' || path[1] === 'catalogs'),
  );
  if (referred) return String(referred.path[2]);
  return entriesOf(bundle.resources.schemas).find(([, schema]) =>
    table.startsWith(`${schema.catalog_name}.${schema.name}.`),
  )?.[0];
}

/** Whether a value is plainly not a job's id: it is a name, or a reference to a name or to another type of resource. */
function isNoJobId(id: Json | undefined): boolean {
  const [root, type, , field] = pureReference(id)?.path ?? [];
  if (root === 'resources') return type === 'jobs' ? field === 'name' || field === 'url' : field === 'id';
  return typeof id === 'boolean' || (isKnownText(id) && !/^\d+$/.test(id) && !id.includes('${'));
}

function checkWatchedJobs({ entry, bundle, setting, report }: TriggerContext): void {
  const jobs = getIn(entry, ['job_completion', 'jobs']);
  if (!Array.isArray(jobs)) return;
  if (!jobs.length) report('the trigger watches no job', { at: setting('jobs'), hint: 'list at least one' });
  if (jobs.length > MAX_WATCHED_JOBS)
    report(`the trigger watches ${jobs.length} jobs, and the limit is ${MAX_WATCHED_JOBS}`, {
      at: setting('jobs'),
      hint: 'watch fewer, or one job that waits for the others',
      severity: 'warning',
    });
  jobs.forEach((job, index) => {
    const id = get(job, 'job_id');
    if (!isNoJobId(id)) return;
    const key = get(bundle.resources.jobs, String(id)) ? id : '<key>';
    report(`${quoted(id)} is not the id of a job`, {
      at: setting('jobs', index, 'job_id'),
      hint: ({ inApp }) =>
        `write its number, or ${inApp ? 'pass the job itself' : `refer to a job of the bundle, as in \${resources.jobs.${key}.id}`}`,
    });
  });
}

/** Reports a slip in `if_status`, unless the team's schema has the trigger, and so says what the values are. */
function checkStatus({ entry, source, setting, report }: TriggerContext): void {
  const status = getIn(entry, ['job_completion', 'if_status']);
  if (!isKnownText(status) || COMPLETION_STATUSES.includes(status)) return;
  const type = ['trigger', 'job_completion'].reduce(childType, source.schema.resourceType('jobs'));
  const meant = type.kind === 'any' && slipOf(status, COMPLETION_STATUSES);
  if (meant)
    report((spell) => `${spell('if_status')} cannot be ${quoted(status)}`, {
      at: setting('if_status'),
      hint: `did you mean '${meant}'?`,
    });
}

/** Rules about file, table, model and job completion triggers. */
export const eventTriggerRules: BuiltInRule[] = [
  {
    id: 'trigger-timer-too-short',
    severity: 'error',
    strikes: 'deploy',
    source: `${NOTED}; ${SOURCES.schema}`,
    summary: 'A cooldown or debounce is shorter than 60 seconds. One of 0, which may be read as none, is a warning.',
    fix: 'Use 60 seconds or more, or leave it out.',
    needs: ['file_arrival', 'table_update', 'model'],
    checkTrigger({ entry, setting, report }) {
      for (const field of ['min_time_between_triggers_seconds', 'wait_after_last_change_seconds'] as const) {
        const seconds = (entry.file_arrival ?? entry.table_update ?? entry.model)?.[field];
        if (typeof seconds === 'number' && seconds < MIN_TIMER)
          report((spell) => `${spell(field)} is ${seconds} seconds, and the minimum is ${MIN_TIMER}`, {
            at: setting(field),
            severity: seconds === 0 ? 'warning' : undefined,
          });
      }
    },
  },
  {
    id: 'invalid-file-url',
    severity: 'error',
    strikes: 'deploy',
    source: `${NOTED}; ${SOURCES.docs('file-arrival-triggers')}`,
    summary:
      'A file arrival URL lacks its last slash, or stops short of a volume. A folder that has a wildcard, or is neither in a volume nor in cloud storage, is a warning.',
    fix: 'Name a folder, ending in `/`.',
    needs: ['file_arrival'],
    checkTrigger: checkUrl,
  },
  {
    id: 'invalid-table-name',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.report('databricks/cli', 4437)}; ${SOURCES.schema}`,
    summary:
      'A table trigger watches no table, or a name that no table can have, such as a pattern. A name that only lacks its catalog or schema is a warning.',
    fix: 'Write all three parts of each name, without wildcards.',
    needs: ['table_update'],
    checkTrigger(context) {
      const { entry, setting, report } = context;
      const names = entry.table_update?.table_names;
      if (names?.length === 0)
        report((spell) => `${spell('table_names')} is empty`, {
          at: setting('table_names'),
          hint: 'list at least one table',
        });
      asList(names).forEach((name, index) => {
        if (isKnownText(name) && name.length < 2000) checkTableName(name, index, context);
      });
    },
  },
  {
    id: 'too-many-tables',
    severity: 'error',
    strikes: 'deploy',
    source: `${NOTED}; ${SOURCES.docs('trigger-table-update')}`,
    summary:
      'A table trigger watches more than 10 tables, or 25 with file events. From 11 to 25 it is a warning where file events are not known.',
    fix: 'Watch fewer tables, or one table that is written last.',
    needs: ['table_update'],
    checkTrigger({ entry, target, setting, report }) {
      const { length } = asList(entry.table_update?.table_names);
      const at = setting('table_names');
      if (length > MAX_TABLES.withFileEvents)
        report(`the trigger watches ${length} tables, and the limit is ${MAX_TABLES.withFileEvents}`, { at });
      else if (length > MAX_TABLES.withoutFileEvents && !target.fileEvents) {
        const hint: Wording = ({ inApp }) =>
          `watch fewer, or turn file events on for every table and set \`fileEvents\` on the target${inApp ? '' : ' in lakeflow-cdk.yml'}`;
        report(`the trigger watches ${length} tables, and more than ${MAX_TABLES.withoutFileEvents} need file events`, {
          at,
          hint,
          severity: target.fileEvents === false ? 'error' : 'warning',
        });
      }
    },
  },
  {
    id: 'table-condition-missing',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.field,
    summary: 'A trigger on several tables has no `condition`, and sources disagree on the default.',
    fix: "Set `condition` to 'ANY_UPDATED' or 'ALL_UPDATED'.",
    needs: ['table_update'],
    checkTrigger({ entry: { table_update: settings }, setting, report }) {
      const { length } = asList(settings?.table_names);
      if (length < 2 || settings?.condition) return;
      report(`the trigger watches ${length} tables, and does not say whether any or all must change`, {
        at: setting('condition'),
      });
    },
  },
  {
    id: 'table-not-created-yet',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.report('databricks/cli', 4437),
    summary:
      'A trigger watches a table in a schema that the same bundle creates. The table must exist when the job is created, so the first deploy fails.',
    fix: 'Deploy in the steps that `lakeflow-cdk stages` prints, then acknowledge this.',
    needs: ['table_update'],
    checkTrigger(context) {
      const names = asList(context.entry.table_update?.table_names);
      const index = names.findIndex((name) => createdAround(name, context) !== undefined);
      if (index < 0) return;
      const message = `this bundle creates ${quoted(createdAround(names[index], context))}, so a table in it cannot exist on the first deploy`;
      context.report(message, { at: context.setting('table_names', index) });
    },
  },
  {
    id: 'invalid-model-trigger',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.docs('model-update-triggers'),
    summary:
      'A model trigger names neither a schema nor a model, has more than 10 aliases, or has aliases without `MODEL_ALIAS_SET`.',
    fix: 'Write catalog.schema or catalog.schema.model, and list up to 10 aliases only with MODEL_ALIAS_SET.',
    needs: ['model'],
    checkTrigger({ entry, setting, report }) {
      const { securable_name: name, aliases, condition } = entry.model ?? {};
      if (name && isKnownText(name) && name.length < 2000 && ![2, 3].includes(partsOf(name).length))
        report(`${quoted(name)} is neither a schema nor a model`, { at: setting('securable_name') });
      const { length } = asList(aliases);
      if (length > 10) report(`the trigger has ${length} aliases, and the limit is 10`, { at: setting('aliases') });
      if (length && WITHOUT_ALIASES.includes(condition))
        report(`\`aliases\` cannot be used with ${condition}`, { at: setting('aliases') });
    },
  },
  {
    id: 'invalid-completion-trigger',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.docs('job-completion-triggers'),
    summary:
      'A job completion trigger watches no job, names one by something other than its id, or misspells its status. More than 10 jobs are a warning.',
    fix: 'List 1 to 10 jobs by their ids, and wait for SUCCESS, FAILED or DONE.',
    checkTrigger(context) {
      checkWatchedJobs(context);
      checkStatus(context);
    },
  },
];

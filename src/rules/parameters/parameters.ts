import { asList, entriesOf, get, getIn } from '../../base/json';
import { nearest } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { isKnownText, referencedKey } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { runValueStep } from '../../schema/run-values';
import { type BuiltInRule, SOURCES } from '../built-in';

const MAX_SIZE = 10_000;
/** What the server counts for each parameter beside its name and its default, and for the brackets around all. */
const OVERHEAD = { each: 29, list: 2 };
const KEY_VALUE = [
  ['notebook_task', 'base_parameters'],
  ['python_wheel_task', 'named_parameters'],
  ['sql_task', 'parameters'],
  ['run_job_task', 'job_parameters'],
];
const LEGACY = [
  'notebook_params',
  'python_params',
  'python_named_params',
  'jar_params',
  'spark_submit_params',
  'sql_params',
  'dbt_commands',
];

/** The size of parameters as the server counts it. Its message speaks of bytes, but any character counts as one. */
function sizeOf(parameters: readonly model.JobParameterDefinition[]): number {
  const escaped = (text = ''): number => [...JSON.stringify(text)].length - '""'.length;
  const commas = parameters.length - 1;
  return parameters.reduce(
    (sum, one) => sum + OVERHEAD.each + escaped(one.name) + escaped(one.default),
    OVERHEAD.list + commas,
  );
}

/** Rules about the parameters of jobs and tasks. */
export const parameterRules: BuiltInRule[] = [
  {
    id: 'invalid-parameter-name',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: "A job parameter's name holds other characters than letters, digits, `_`, `-` and `.`.",
    fix: 'Rename it.',
    needs: ['parameters'],
    checkJob({ job, report }) {
      asList(job.parameters).forEach(({ name }, index) => {
        if (!name || !isKnownText(name) || /^[\w.-]+$/.test(name)) return;
        report(`the parameter name ${quoted(name)} may only hold letters, digits, _, - and .`, {
          at: ['parameters', index, 'name'],
          hint: `use ${quoted(name.replace(/[^\w.-]+/g, '_'))}`,
        });
      });
    },
  },
  {
    id: 'parameters-too-large',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.plugin,
    summary: "A job's parameters, as JSON, are longer than 10,000 characters.",
    fix: 'Put large values in a file or a table, and pass its name.',
    needs: ['parameters'],
    checkJob({ job, report }) {
      const size = sizeOf(asList(job.parameters));
      if (size > MAX_SIZE)
        report(`the parameters take ${size} characters as JSON, and cannot exceed ${MAX_SIZE}`, { at: ['parameters'] });
    },
  },
  {
    id: 'parameter-shadowed',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.docs('job-parameters'),
    summary:
      'A task sets a parameter that its job has too, to another value. The job parameter wins, so the task never sees its own.',
    fix: 'Rename one of them.',
    needs: ['parameters'],
    checkTask({ task, job, report }) {
      for (const at of job.parameters ? KEY_VALUE : []) {
        for (const { name = '', default: fromJob } of asList(job.parameters)) {
          const value = getIn(task, [...at, name]);
          if (typeof value !== 'string' || value === '' || value === fromJob) continue;
          if ([name, runValueStep(name)].some((step) => value.replaceAll(' ', '') === `{{job.parameters.${step}}}`))
            continue;
          if (isKnownText(value) && isKnownText(fromJob))
            report(`the job parameter ${quoted(name)} wins over the value that the task sets`, { at: [...at, name] });
        }
      }
    },
  },
  {
    id: 'named-parameter-dashes',
    severity: 'warning',
    strikes: 'run',
    source: 'https://github.com/kedro-org/kedro/pull/3744',
    summary: "A wheel's named parameter starts with a dash. Databricks adds `--` itself, so the dashes are doubled.",
    fix: 'Remove the dashes.',
    needs: ['python_wheel_task'],
    checkTask({ task, report }) {
      for (const [name] of entriesOf(task.python_wheel_task?.named_parameters)) {
        if (name.startsWith('-'))
          report(`the named parameter ${quoted(name)} is passed as ${quoted(`--${name}`)}`, {
            at: ['python_wheel_task', 'named_parameters', name],
            hint: `write ${quoted(name.replace(/^-+/, ''))}`,
          });
      }
    },
  },
  {
    id: 'run-job-parameters',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.plugin,
    summary: 'A run-job task misspells a parameter of the job that it runs, which is accepted in silence.',
    fix: (spell) => `Pass ${spell('job_parameters')} under the names that the job declares.`,
    needs: ['run_job_task'],
    checkTask({ task: { run_job_task: settings }, bundle, report }) {
      const key = settings && referencedKey(settings.job_id, 'jobs');
      const names = asList((key ? (get(bundle.resources.jobs, key) as model.Job) : undefined)?.parameters).map(
        ({ name }) => name ?? '',
      );
      if (!settings || !names.length) return;
      for (const field of LEGACY.filter((one) => get(settings, one)))
        report((spell) => `${quoted(key)} has job parameters, so it cannot be given ${spell(field)}`, {
          at: ['run_job_task', field],
          rule: 'run-job-legacy-parameters',
        });
      for (const [name] of entriesOf(settings.job_parameters)) {
        if (names.includes(name)) continue;
        const notPassed = names.filter((one) => get(settings.job_parameters, one) === undefined);
        const meant = nearest(name, notPassed);
        if (meant)
          report(`${quoted(key)} has no parameter ${quoted(name)}`, {
            at: ['run_job_task', 'job_parameters', name],
            hint: `did you mean ${quoted(meant)}?`,
          });
      }
    },
  },
  {
    id: 'run-job-legacy-parameters',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.plugin,
    summary: 'A run-job task passes legacy parameters, such as `notebook_params`, to a job that has job parameters.',
    fix: (spell) => `Pass ${spell('job_parameters')} under the names that the job declares.`,
  },
];

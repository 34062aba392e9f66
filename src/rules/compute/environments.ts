import { asList, entriesOf, get, isMap, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { objectType } from '../../schema/types';
import { hasNewerField } from '../../schema/unknown-names';
import { type BuiltInRule, type Reporter, SOURCES } from '../built-in';

/** What gives an environment its version, unless a project does. */
export const VERSION_FIELDS = ['environment_version', 'base_environment', 'client', 'image_uri'];
const VARIABLE_LIMITS = { sets: 10, variables: 20, files: 5, value: 512 };

function checkEnvironment({ environment_key: key, spec = {} }: model.JobEnvironment, at: Path, report: Reporter): void {
  if (typeof spec === 'string') return;
  if (spec.project_environment || VERSION_FIELDS.some((field) => get(spec, field))) return;
  if (hasNewerField(spec, objectType('Environment'))) return;
  report((spell) => `the environment ${quoted(key)} has no ${spell('environment_version')}`, {
    at: [...at, 'environment_version'],
  });
}

/** The limits are those of a Beta, which may be raised. */
function checkLimit(count: number, limit: number, what: string, at: Path, report: Reporter): void {
  if (count > limit)
    report(`there are ${count} ${what}, and the limit is ${limit}`, { at, rule: 'environment-variables-limit' });
}

function checkVariables({ files, variables }: model.JobEnvironmentVariablesSpec, at: Path, report: Reporter): void {
  const entries = entriesOf(variables);
  checkLimit(asList(files).length, VARIABLE_LIMITS.files, 'files', [...at, 'files'], report);
  checkLimit(entries.length, VARIABLE_LIMITS.variables, 'variables', [...at, 'variables'], report);
  for (const [name, value] of entries) {
    const place = [...at, 'variables', name];
    if (!/^[A-Za-z_]\w*$/.test(name))
      report(`${quoted(name)} cannot be the name of an environment variable`, { at: place });
    if (isKnownText(value))
      checkLimit([...value].length, VARIABLE_LIMITS.value, 'characters in the value', place, report);
  }
}

/** Rules about a job's environments and environment variables. */
export const environmentRules: BuiltInRule[] = [
  {
    id: 'environment-version',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'An environment has none of `environment_version`, `base_environment` and `project_environment`.',
    fix: (spell) => `Set ${spell('environment_version')}.`,
    needs: ['environments'],
    checkJob({ job, report }) {
      asList(job.environments).forEach((environment, index) => {
        if (typeof environment !== 'string') checkEnvironment(environment, ['environments', index, 'spec'], report);
      });
    },
  },
  {
    id: 'invalid-environment-variables',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: "An environment variable's name is not valid.",
    fix: 'Use letters, digits and `_`, and do not start with a digit.',
    needs: ['environment_variables'],
    checkJob({ job, report }) {
      const sets = asList(job.environment_variables);
      checkLimit(sets.length, VARIABLE_LIMITS.sets, 'sets of environment variables', ['environment_variables'], report);
      sets.forEach(({ environment_variables_key: key, spec }, index) => {
        const at = ['environment_variables', index];
        if (isMap(spec)) checkVariables(spec, [...at, 'spec'], report);
        if (key && sets.findIndex((other) => other.environment_variables_key === key) < index)
          report(`two sets of environment variables have the key ${quoted(key)}, which must be unique`, {
            at,
            rule: 'duplicate-environment-variables',
          });
      });
    },
  },
  {
    id: 'environment-variables-limit',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary:
      'A job has more than 10 sets of environment variables, or a set more than 20 variables, 5 files, or 512 characters in a value.',
    fix: 'Use fewer.',
  },
  {
    id: 'duplicate-environment-variables',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.schema,
    summary: 'Two sets of environment variables have one key.',
    fix: 'Keep one; where targets differ, set it only in the targets.',
  },
];

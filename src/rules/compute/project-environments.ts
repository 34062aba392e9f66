import { codeOf, onDisk } from '../../analysis/code/task-code';
import { asList, get, isMap, type Path } from '../../base/json';
import { listed, quoted } from '../../base/wording';
import { projectEnvironmentIn } from '../../code/python/project';
import { isRemotePath } from '../../model/files/path-forms';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import { type BuiltInRule, type JobContext, SOURCES } from '../built-in';
import { named } from '../code/in-code';
import { VERSION_FIELDS } from './environments';

const PACKAGE_FIELDS = ['dependencies', 'java_dependencies'] as const;
const FIRST_VERSION = 5;
const TABLE = '[tool.databricks.environment]';

/** The other sources of a version or of packages that an environment has. */
function rivalsIn(spec: model.Environment): string[] {
  return [
    ...VERSION_FIELDS.filter((field) => get(spec, field) && isKnownText(get(spec, field))),
    ...PACKAGE_FIELDS.filter((field) => asList(spec[field]).length),
  ];
}

function checkFile(context: JobContext, path: string, at: Path): void {
  // The CLI leaves the paths of a job from git alone.
  const file = (isRemotePath(path) || !context.job.git_source) && onDisk(context, path);
  const found = file && projectEnvironmentIn(codeOf(context), file);
  if (!file || !found || found.hasBase) return;
  const { version, place } = found;
  const report = (problem: string): void =>
    context.report(`${named(context, file)} ${problem}`, { at, code: place, rule: 'project-environment-version' });
  if (!version) report(`has no environment_version or base_environment under ${TABLE}`);
  else if (Number(version) < FIRST_VERSION)
    report(`has the environment version ${quoted(version)}, and a project needs ${FIRST_VERSION} or later`);
}

function checkProject({ environment_key: key, spec }: model.JobEnvironment, at: Path, context: JobContext): void {
  if (!isMap(spec as unknown) || !spec?.project_environment) return;
  const { project_environment: path } = spec;
  const rivals = isKnownText(path) ? rivalsIn(spec) : [];
  if (rivals.length)
    context.report(
      (spell) => `${spell('project_environment')} cannot be set together with ${listed(rivals.map(spell))}`,
      {
        at: [...at, rivals[0], 0],
        hint: (spell) =>
          `put the version and the packages${spell.inApp ? ", a task's `libraries` too," : ''} in that pyproject.toml`,
      },
    );
  else if (context.tasks.some(({ task }) => task.environment_key === key))
    checkFile(context, path, [...at, 'project_environment']);
}

/** Rules about environments that a `pyproject.toml` defines. */
export const projectEnvironmentRules: BuiltInRule[] = [
  {
    id: 'project-environment-conflict',
    severity: 'error',
    strikes: 'deploy',
    source: SOURCES.recorded,
    summary: 'An environment has a version, a base, an image or packages beside `project_environment`.',
    fix: 'Put the version and the packages in that pyproject.toml.',
    needs: ['environments'],
    checkJob(context) {
      asList(context.job.environments).forEach(
        (environment, index) => void checkProject(environment, ['environments', index, 'spec'], context),
      );
    },
  },
  {
    id: 'project-environment-version',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.recorded,
    summary: `The pyproject.toml of a task's \`project_environment\` names no version or base, or a version before ${FIRST_VERSION}.`,
    fix: `Set environment_version = "${FIRST_VERSION}", or a later one, under ${TABLE}.`,
  },
];

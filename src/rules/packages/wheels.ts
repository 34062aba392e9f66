import { basename, dirname, join, resolve } from 'node:path';
import { isServerless } from '../../analysis/code/compute';
import { codeOf } from '../../analysis/code/task-code';
import {
  type Build,
  buildsOf,
  isLocalWheel,
  mayMakeFiles,
  projectOfWheel,
  type Requirement,
  requirementsOf,
} from '../../analysis/code/wheels';
import { pathFrom } from '../../base/files';
import { glob, isGlob } from '../../base/glob';
import { memo, memoByText } from '../../base/memo';
import { nearest } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { distributionName, type PythonProject, requiredName } from '../../code/python/project';
import type { BundleSource } from '../../model/bundle';
import { ignoredBy } from '../../model/files/ignored';
import type { Wording } from '../../model/findings';
import { isKnownText } from '../../model/references';
import {
  type BuiltInRule,
  type FindingOptions,
  type ResourceContext,
  SOURCES,
  type TargetContext,
  type TaskContext,
} from '../built-in';
import { named } from '../code/in-code';
import { pythonOf } from '../compute/releases';
import { asWritten, correctThePath, listerOf, pathsOf } from '../files/named-paths';

/** Reports at a requirement, be it the task's own or its environment's. */
function reportAt(
  context: TaskContext,
  { at, isInEnvironment }: Requirement,
  message: Wording,
  options: FindingOptions,
): void {
  if (isInEnvironment)
    context.reportIn(context.bundle, message, { ...options, at: ['resources', 'jobs', context.key, ...at] });
  else context.report(message, { ...options, at });
}

/** Whether a file name, up to its first wildcard, can be that of a project's wheel. */
function mayBeWheelOf({ name, version = '' }: PythonProject, pattern: string): boolean {
  const fold = (text: string): string => text.toLowerCase().replace(/^[^-]*/, (first) => first.replace(/[_.]+/g, '_'));
  const [start] = fold(pattern).split(/[*?[]/, 1);
  const expected = `${distributionName(name)}-${/^(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*))*$/.test(version) ? `${version}-` : ''}`;
  return expected.startsWith(start) || start.startsWith(expected);
}

const matchesFile = memo(({ files, root }: BundleSource) => memoByText((path) => glob(files, root, path).length > 0));

/** Why no build gives a file, and what to do about it. */
interface NotBuilt {
  readonly reason: string;
  readonly options: FindingOptions;
}

/** The reason for a file in a folder that no build writes to. Unset if the file plainly comes from elsewhere. */
function outsideBuilds(context: TargetContext, text: string, builds: readonly Build[]): NotBuilt | undefined {
  const { source } = context;
  const path = resolve(source.root, text);
  const hasProject = projectOfWheel(context, { text }) !== undefined;
  const beside = nearest(basename(path), listerOf(source)(dirname(path)).near(basename(path)));
  // What git ignores is made or fetched before the deploy.
  if (!builds.length && !hasProject && !beside && ignoredBy(source, path)) return undefined;
  const outputs = builds.map((build) => `${pathFrom(source.root, build.outputs.at(-1) ?? '')}/*.whl`);
  const build = 'add an artifact with a `build` command, or acknowledge this if the file is made before the deploy';
  const hint: Wording = (spell) => (hasProject && !builds.length ? build : `${correctThePath(spell)}; or ${build}`);
  return {
    reason: builds.length
      ? `the build writes ${listed(outputs)}, seen from the bundle's root`
      : 'the bundle builds none',
    options: { hint: beside ? `did you mean ${quoted(beside)}?` : hint },
  };
}

/** Why no build gives a wheel or JAR that is not there. Unset if one may, or if it plainly comes from elsewhere. */
function whyNotBuilt(context: TargetContext, text: string): NotBuilt | undefined {
  const path = resolve(context.source.root, text);
  const builds = text.endsWith('.whl') ? buildsOf(context) : [];
  const there = builds.filter(({ outputs }) => outputs.includes(dirname(path)));
  if (!there.length) return outsideBuilds(context, text, builds);
  if (!there.every(({ project }) => project && !mayBeWheelOf(project, basename(path)))) return undefined;
  const { name, version, placeOf } = there[0].project as PythonProject;
  const start = `${distributionName(name)}-`;
  return {
    reason: `the build makes a wheel of ${name}${version ? ` ${version}` : ''}`,
    options: {
      hint: `write ${start}*.whl`,
      code: placeOf(basename(path).toLowerCase().startsWith(start) ? 'version' : 'name'),
    },
  };
}

/** The CLI uploads each local wheel and JAR of a resource, whether or not a task uses it. */
function checkLocalLibraries(context: ResourceContext): void {
  const { bundle, source, partial, report } = context;
  for (const { path, at, kind } of partial || typeof bundle.artifacts === 'string' ? [] : pathsOf(context)) {
    if (kind !== 'pattern' || !/^\S+\.(?:whl|jar)$/.test(path) || !isKnownText(path) || isGlob(dirname(path))) continue;
    // A volume's path after a folder has a finding of its own.
    if (path.includes('//Volumes/')) continue;
    const problem = !mayMakeFiles(context) && !matchesFile(source)(path) && whyNotBuilt(context, path);
    if (problem)
      report(`no file matches ${asWritten(context, { path, at })}, and ${problem.reason}`, { at, ...problem.options });
  }
}

/** Without a command, the CLI runs `setup.py`. */
function checkDefaultBuild(context: TargetContext, { key, artifact, folder, isPlain }: Build): void {
  const setup = join(folder, 'setup.py');
  if (!key || artifact.build || !isPlain || context.bundle.experimental?.scripts) return;
  if (codeOf(context).isFile(setup) || context.source.files.kindOf(folder) !== 'folder') return;
  if (ignoredBy(context.source, setup)) return;
  const message = `the artifact has no \`build\` command, so the CLI runs ${named(context, setup)}, which does not exist`;
  context.report(message, { at: ['artifacts', key] });
}

function checkFixedVersion(context: TaskContext, wheel: Requirement): void {
  const project = projectOfWheel(context, wheel);
  const build = buildsOf(context).find((one) => one.project === project);
  if (!project?.version || !build?.isPlain || build.artifact.dynamic_version || context.bundle.experimental?.scripts)
    return;
  const message = `the wheel always has the version ${project.version}, so a cluster that keeps running keeps the code that it got first`;
  reportAt(context, wheel, message, { code: project.placeOf('version') });
}

/** Whether a range such as `>=3.10,<3.13` or Poetry's `^3.11` leaves out every release of Python 3.`minor`. */
function excludes(range: string, minor: number): boolean {
  return (
    !range.includes('|') &&
    range.split(',').some((clause) => {
      const [, operator, bound, patch] = /^\s*(>=|<=|<|==|~=|\^|~)\s*3\.(\d+)(\.[\d*]+)?\s*$/.exec(clause) ?? [];
      if (operator === '<') return patch && patch !== '.0' ? minor > Number(bound) : minor >= Number(bound);
      if (operator === '<=') return minor > Number(bound);
      const isExact = operator === '==' || operator === '~' || (operator === '~=' && patch);
      return isExact ? minor !== Number(bound) : minor < Number(bound);
    })
  );
}

function checkPython(context: TaskContext, wheel: Requirement): void {
  const { requiresPython: range, name, placeOf } = projectOfWheel(context, wheel) ?? {};
  const python = range && pythonOf(context);
  if (python && placeOf && excludes(range, python.minor))
    reportAt(context, wheel, `${name} requires Python ${range}, but ${python.compute} has 3.${python.minor}`, {
      code: placeOf(
        ['requires-python', 'python_requires', 'python'].find((key) => placeOf(key).line !== placeOf('name').line) ??
          'name',
      ),
    });
}

/** Serverless has its own build of PySpark, which another would replace. */
function checkSpark(context: TaskContext): void {
  const { job, task } = context;
  for (const requirement of task.environment_key && isServerless(task) ? requirementsOf(job, task) : []) {
    const project = projectOfWheel(context, requirement);
    const isSpark = (text: string): boolean => requiredName(text) === 'pyspark' && !text.includes(';');
    if (!(project ? project.dependencies : [requirement.text])?.some(isSpark)) continue;
    const subject = project ? `${project.name} depends on pyspark, which` : 'pyspark';
    reportAt(context, requirement, `${subject} breaks the session when it is installed on serverless`, {
      code: project?.placeOf('dependencies'),
    });
  }
}

/** A check of each wheel that a task takes from the deployer's disk. */
function eachLocalWheel(check: (context: TaskContext, wheel: Requirement) => void): (context: TaskContext) => void {
  return (context) => {
    const { job, task, partial } = context;
    if (partial || job.git_source || !(task.libraries ?? task.environment_key)) return;
    for (const wheel of requirementsOf(job, task).filter(isLocalWheel)) check(context, wheel);
  };
}

/** Rules about the wheels that a bundle builds. */
export const wheelRules: BuiltInRule[] = [
  {
    id: 'wheel-not-built',
    severity: 'warning',
    strikes: 'deploy',
    source: SOURCES.inCli('bundle/artifacts/prepare.go'),
    summary:
      'A local wheel or JAR is not there, and no artifact builds one at that path or of that name and version. The deploy fails, unless something makes it first.',
    fix: 'Build it with an artifact, and name it as in ./dist/*.whl.',
    needs: ['a local path'],
    checkResource: checkLocalLibraries,
  },
  {
    id: 'artifact-cannot-build',
    severity: 'error',
    strikes: 'deploy',
    source: `${SOURCES.recorded}; ${SOURCES.inCli('bundle/artifacts/prepare.go')}`,
    summary: 'A wheel artifact has neither a `build` command nor a setup.py.',
    fix: 'Set `build`, for example to uv build --wheel.',
    checkBundle(context) {
      for (const build of context.bundle.artifacts ? buildsOf(context) : []) checkDefaultBuild(context, build);
    },
  },
  {
    id: 'wheel-version-fixed',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 2502),
    summary:
      'A wheel with a fixed version goes to an existing cluster, which does not install that version again, so later deploys run old code.',
    fix: (spell) => `Set ${spell('dynamic_version')} on the artifact, or use a job cluster.`,
    needs: ['libraries', 'environment_key'],
    checkTask: eachLocalWheel((context, wheel) => {
      if (context.task.existing_cluster_id && !context.bundle.presets?.artifacts_dynamic_version)
        checkFixedVersion(context, wheel);
    }),
  },
  {
    id: 'pyspark-on-serverless',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('aws/en/compute/serverless/dependencies'),
    summary:
      'A serverless environment installs `pyspark`, itself or through a wheel of the bundle, which stops the session.',
    fix: 'Remove it, or make it a dependency for development alone.',
    needs: ['environment_key'],
    checkTask: checkSpark,
  },
  {
    id: 'wheel-python-version',
    severity: 'warning',
    strikes: 'run',
    source: 'https://learn.microsoft.com/azure/databricks/release-notes/serverless/environment-version/',
    summary: "A wheel requires another Python than the task's runtime or environment has, so pip refuses it.",
    fix: 'Use another runtime or environment version, or widen `requires-python`.',
    needs: ['libraries', 'environment_key'],
    checkTask: eachLocalWheel(checkPython),
  },
];

import { dirname, join } from 'node:path';
import { codeOf } from '../../analysis/code/task-code';
import { mayDefine } from '../../analysis/code/traces';
import { projectOfTask, projectOfWheel, requirementsOf, splitTarget } from '../../analysis/code/wheels';
import { isInside } from '../../base/files';
import { didYouMean, likeliest } from '../../base/suggest';
import { listed, quoted } from '../../base/wording';
import { distributionName, moduleOfProject, type PythonProject, requiredName } from '../../code/python/project';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { named, traceOf } from '../code/in-code';
import { installedFor } from './installed';

function checkPackageName(context: TaskContext, name: string): void {
  const requirements = installedFor(context) ?? requirementsOf(context.job, context.task);
  const projects = requirements.flatMap((one) => projectOfWheel(context, one) ?? []);
  const others = requirements.filter((one) => !projectOfWheel(context, one)).map(({ text }) => text);
  const brought = [...others, ...projects.flatMap(({ dependencies = [] }) => dependencies)].map(requiredName);
  const isSeen = others.every(requiredName) && typeof context.task.libraries !== 'string';
  const wheelNames = projects.map((one) => one.name);
  // On a cluster that others use too, the package may be there already.
  const isAlone = !context.task.existing_cluster_id || likeliest(name, wheelNames) !== undefined;
  if (projects.length && isSeen && isAlone && !brought.includes(distributionName(name)))
    context.report(
      `the task's ${projects.length > 1 ? 'wheels are' : 'wheel is'} called ${listed(wheelNames.map((one) => quoted(one)))}, not ${quoted(name)}`,
      {
        at: ['python_wheel_task', 'package_name'],
        hint: `write the name of the project, ${quoted(projects[0].name)}, which need not be that of its folder`,
        code: projects[0].placeOf('name'),
      },
    );
}

function checkTarget(context: TaskContext, project: PythonProject, entry: string, target: string): void {
  const code = codeOf(context);
  const { module, name } = splitTarget(target) ?? {};
  if (!module || !name) return;
  const file = moduleOfProject(code, project, module);
  const isPackageThere = module.includes('.') && moduleOfProject(code, project, module.split('.')[0]);
  if (file ? mayDefine(context, project.folder, file, name) : !isPackageThere) return;
  const problem = file
    ? `${named(context, file)} has no ${quoted(name)}`
    : `the project has no module ${quoted(module)}`;
  context.report(`the entry point ${quoted(entry)} leads to ${quoted(target)}, but ${problem}`, {
    at: ['python_wheel_task', 'entry_point'],
    hint: 'correct it in the project',
    code: project.placeOf(entry),
  });
}

function checkEntryPoint(context: TaskContext, project: PythonProject, entry: string): void {
  const { entryPoints } = project;
  const target = entryPoints?.get(entry);
  if (target) checkTarget(context, project, entry, target);
  if (!entryPoints || target !== undefined) return;
  const own = moduleOfProject(codeOf(context), project, context.task.python_wheel_task?.package_name ?? '');
  const isElsewhere =
    !own &&
    /where|package.dir|sources|from *=|module-root/.test(codeOf(context).text(project.placeOf('name').file) ?? '');
  if (isElsewhere && !entryPoints.size) return;
  if (own && /^[\w.]+$/.test(entry) && mayDefine(context, project.folder, own, entry.split('.')[0])) return;
  const names = [...entryPoints.keys()];
  const byFunction = names.find((name) =>
    [entryPoints.get(name), splitTarget(entryPoints.get(name) ?? '')?.name].includes(entry),
  );
  const otherwise = names.length
    ? `write ${listed(names.map(quoted), 'or')}`
    : 'add it to the project, under [project.scripts]';
  context.report(`the project ${quoted(project.name)} has no entry point ${quoted(entry)}`, {
    at: ['python_wheel_task', 'entry_point'],
    hint: byFunction ? `write ${quoted(byFunction)}` : didYouMean(entry, names, otherwise),
    code: project.placeOf(names[0] ?? 'name'),
  });
}

/** `find_packages()` passes over a folder without an `__init__.py`. */
function checkPackages(context: TaskContext, { folder, placeOf }: PythonProject): void {
  const code = codeOf(context);
  const setup = code.text(join(folder, 'setup.py')) ?? '';
  if (
    !/packages *= *(?:setuptools\.)?find_packages\([^()]*\) *[,)]/.test(setup) ||
    /py_modules|package_data/.test(setup)
  )
    return;
  const files =
    traceOf(context)?.facts.files.filter(({ file, isCertain }) => isCertain && isInside(folder, file)) ?? [];
  const folders = files.map(({ file }) => dirname(file));
  const left = folders.find(
    (one) => ![folder, join(folder, 'src')].includes(one) && !code.isFile(join(one, '__init__.py')),
  );
  if (left)
    context.report(`find_packages leaves ${named(context, left)} out of the wheel, since it has no __init__.py`, {
      at: ['python_wheel_task', 'entry_point'],
      rule: 'wheel-omits-folder',
      code: placeOf('packages'),
    });
}

/** Rules about what a wheel task calls. */
export const entryPointRules: BuiltInRule[] = [
  {
    id: 'wheel-entry-point',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/python-wheel.html'),
    summary:
      'A wheel task names a package or an entry point that its project does not have, or the entry point leads to no function.',
    fix: 'Use the names in pyproject.toml or setup.py.',
    needs: ['python_wheel_task'],
    checkTask(context) {
      const { job, task } = context;
      const { package_name: name, entry_point: entry } = task.python_wheel_task ?? {};
      if (!name || !isKnownText(name) || job.git_source) return;
      const project = projectOfTask(context, job, task);
      if (!project) checkPackageName(context, name);
      if (!project || !entry || !isKnownText(entry)) return;
      checkEntryPoint(context, project, entry);
      checkPackages(context, project);
    },
  },
  {
    id: 'wheel-omits-folder',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/python-wheel.html'),
    summary:
      '`find_packages()` leaves a folder whose code a task runs out of the wheel, since it has no `__init__.py`.',
    fix: 'Add an empty __init__.py.',
  },
];

import { dirname, join, resolve } from 'node:path';
import { codeOf, onDisk } from '../../analysis/code/task-code';
import { asList, asMap, get, isMap } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { type SettingsFile, settingsIn } from '../../code/settings-file';
import { isKnownText } from '../../model/references';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { named } from './in-code';

const PROJECT = 'dbt_project.yml';
const NEEDS_NO_TARGET = /^\s*dbt +(?:deps|clean|--version)/;

/** The value of a flag in a command. */
const flagIn = (command: string, flag: string): string | undefined =>
  new RegExp(`\\s(?:${flag})[ =]+["']?([^\\s"']+)`).exec(command)?.[1];

const commandsOf = ({ task }: TaskContext): string[] => asList(task.dbt_task?.commands).map(String);

/** The `dbt_project.yml` and `profiles.yml` that a task will look for, as far as they are among the bundle's files. */
export function dbtFilesOf(context: TaskContext): string[] {
  const { dbt_task: dbt } = context.task;
  const folder = dbt && !context.job.git_source ? onDisk(context, dbt.project_directory) : undefined;
  if (!dbt || !folder || typeof dbt.commands === 'string') return [];
  const commands = commandsOf(context);
  if (commands.some((command) => !isKnownText(command.split(' ', 1)[0]) || flagIn(command, '--project-dir'))) return [];
  const { profiles_directory: profiles = '.', warehouse_id: warehouse } = dbt;
  const isOwn = !warehouse && !commands.some((command) => flagIn(command, '--profiles-dir'));
  const place =
    isOwn &&
    (profiles.startsWith('/') ? onDisk(context, profiles) : isKnownText(profiles) && resolve(folder, profiles));
  return place ? [join(folder, PROJECT), join(place, 'profiles.yml')] : [join(folder, PROJECT)];
}

function reportNoProject(context: TaskContext, folder: string): void {
  const code = codeOf(context);
  const inner = code.files.list(folder).find((name) => code.isFile(join(folder, name, PROJECT)));
  context.report(
    `the task looks for its project in ${named(context, folder).replace("''", "'.'")}, which has no ${PROJECT}`,
    {
      at: ['dbt_task', 'project_directory'],
      hint: inner && `there is one in ${named(context, join(folder, inner))}`,
    },
  );
}

function checkProfiles(context: TaskContext, projectFile: string, profilesFile: string): void {
  const code = codeOf(context);
  const at = ['dbt_task', 'profiles_directory'];
  if (!code.isFile(profilesFile)) {
    context.report(`the task has no warehouse, and ${named(context, profilesFile)} does not exist`, {
      at,
      hint: (spell) =>
        `set ${spell('warehouse_id')}, or a ${spell('profiles_directory')} that starts at the project's folder`,
    });
    return;
  }
  const [project, profiles] = [projectFile, profilesFile].map(settingsIn(code));
  const name = project?.values.profile;
  if (!project || !profiles || typeof name !== 'string' || name.includes('{{')) return;
  if (commandsOf(context).some((command) => flagIn(command, '--profile'))) return;
  if (get(profiles.values, name) === undefined) {
    const hint = didYouMean(name, Object.keys(profiles.values), 'add it there');
    context.report(`the project's profile ${quoted(name)} is not in ${named(context, profilesFile)}`, {
      at,
      hint,
      code: project.placeOf(['profile']),
    });
  } else checkTargets(context, profiles, name);
}

function checkTargets(context: TaskContext, profiles: SettingsFile, name: string): void {
  const { outputs, target: usual } = asMap(get(profiles.values, name));
  const targets = commandsOf(context).map((command) =>
    NEEDS_NO_TARGET.test(command)
      ? undefined
      : (flagIn(command, '--target|-t') ?? (typeof usual === 'string' ? usual : undefined)),
  );
  const index = targets.findIndex(
    (target) => /^[\w-]+$/.test(target ?? '') && get(outputs, String(target)) === undefined,
  );
  if (typeof outputs !== 'string' && index >= 0)
    context.report(`the profile ${quoted(name)} has no target ${quoted(targets[index])}`, {
      at: ['dbt_task', 'commands', index],
      hint: didYouMean(String(targets[index]), Object.keys(asMap(outputs)), 'add it to its `outputs`'),
      code: profiles.placeOf([name, 'outputs']),
    });
}

/** With a warehouse, Databricks writes the profile, whose one target has a name of its own. */
function checkGeneratedProfile(context: TaskContext): void {
  const isChosen = (command: string): boolean =>
    /^(?!databricks_cluster$)[\w-]+$/.test(flagIn(command, '--target|-t') ?? '') && !flagIn(command, '--profiles-dir');
  const index = commandsOf(context).findIndex(isChosen);
  if (index >= 0 && !context.task.dbt_task?.profiles_directory)
    context.report(
      (spell) => `with a ${spell('warehouse_id')}, Databricks writes the profile, which has none of your targets`,
      {
        at: ['dbt_task', 'commands', index],
        hint: (spell) => `remove --target, or set ${spell('profiles_directory')} instead of the warehouse`,
      },
    );
}

/** Rules about the project that a dbt task runs. */
export const dbtRules: BuiltInRule[] = [
  {
    id: 'dbt-project',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.terraform,
    summary: 'A dbt task has no project where it will look.',
    fix: (spell) => `Set ${spell('project_directory')} to the folder that holds ${PROJECT}.`,
    needs: ['dbt_task'],
    checkTask(context) {
      const { task, job, report } = context;
      if (!isMap(task.dbt_task)) return;
      if (task.dbt_task.project_directory === undefined && (!job.git_source || task.dbt_task.source === 'WORKSPACE'))
        report((spell) => `the task has no ${spell('project_directory')}, and no git repository to look in`, {
          at: ['dbt_task'],
        });
      const [project] = dbtFilesOf(context);
      if (project && context.source.files.kindOf(dirname(project)) === 'folder' && !codeOf(context).isFile(project))
        reportNoProject(context, dirname(project));
    },
  },
  {
    id: 'dbt-profile',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.terraform,
    summary: 'A dbt task lacks its profile, or the target that a command names.',
    fix: 'Name a profile and a target that profiles.yml has, or let Databricks write them for a warehouse.',
    needs: ['dbt_task'],
    checkTask(context) {
      if (context.task.dbt_task?.warehouse_id) checkGeneratedProfile(context);
      const [project, profiles] = dbtFilesOf(context);
      if (profiles && codeOf(context).isFile(project)) checkProfiles(context, project, profiles);
    },
  },
];

import { dirname, join, resolve } from 'node:path';
import { codeOf, onDisk, uploadedFrom } from '../../analysis/code/task-code';
import { displayPath, isInside } from '../../base/files';
import { get, getIn, groupBy, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import { lineFinder } from '../../code/cells';
import { installedFilesOf } from '../../code/notebook-links';
import type { CodePlace, Program } from '../../code/program';
import { importedFiles } from '../../code/python/modules';
import { requiredName } from '../../code/python/project';
import { assetsIn } from '../../model/files/assets';
import { syncRootOf } from '../../model/files/sync-root';
import { type Obstacle, obstaclesIn } from '../../model/files/upload';
import { findReferences } from '../../model/references';
import { READ_FROM_DISK } from '../../model/resolve/local-files';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext, type TaskContext } from '../built-in';
import { type FieldAtHand, tableChecks } from '../fields/field-table';
import { pathsOf } from '../files/files';
import { installedFor } from '../packages/installed';
import { APP_FILES } from './apps';
import { dbtFilesOf } from './dbt';
import { codeRunBy, executionFor, named, reportInCode, sourcesOf } from './in-code';

const SETTINGS = /^(?:bundle\.(?:name|target|environment|git)|workspace\.(?:host|current_user|\w+_path))$/;

/** The first `${...}` in a text that is plainly meant for the CLI. */
function bundleReferenceIn(text: string, { bundle }: TargetContext): string | undefined {
  const isOurs = ([root, name]: Path): boolean =>
    root === 'var' || root === 'resources'
      ? get(root === 'var' ? bundle.variables : bundle.resources, name) !== undefined
      : SETTINGS.test(`${root}.${name}`);
  return findReferences(text).find(({ valid, path }) => valid && path.length > 1 && isOurs(path))?.text;
}

/** The files that may say how a resource starts, if it is an app. */
function appFilesOf(context: ResourceContext): string[] {
  const folder = context.kind === 'apps' && onDisk(context, context.resource.source_code_path);
  return folder ? APP_FILES.map((name) => join(folder, name)) : [];
}

const asItIs = (context: TargetContext, file: string, reference: string): string =>
  `${named(context, file)} is uploaded as it is, so ${reference} in it is not replaced`;

function checkProgram(context: TargetContext, program: Program, at: Path, hint: string, settings?: unknown): void {
  if (!program.mentions('${')) return;
  const inSql = program.sql.markers.filter(
    ({ form, name }) => form === 'substitution' && get(settings, name) === undefined,
  );
  const candidates = [
    ...program.python.inStrings('${'),
    ...inSql.map(({ name, line }) => ({ rest: `\${${name}}`, line })),
  ];
  for (const { rest, line } of candidates) {
    const reference = bundleReferenceIn(rest.slice(0, rest.indexOf('}') + 1), context);
    // Code that writes bundles, or looks for a reference that was not replaced, means it.
    if (!reference || program.mentions('databricks.yml') || program.python.matches(/(?:startswith|replace)\(["']\$\{/))
      continue;
    reportInCode(context, asItIs(context, program.file, reference), { program, line, at, hint });
    return;
  }
}

/** Checks a file in which `#` starts a comment. */
function checkText(context: TargetContext, file: string, at: Path, hint: string): void {
  const text = codeOf(context).text(file) ?? '';
  for (const { 0: line, index } of text.matchAll(/^[^#\n]*/gm)) {
    const reference = bundleReferenceIn(line, context);
    if (!reference) continue;
    context.report(asItIs(context, file, reference), { at, hint, code: { file, line: lineFinder(text)(index) } });
    return;
  }
}

function checkResourceFiles(context: ResourceContext): void {
  const hint = "put it in the pipeline's `configuration`, and read it by its key";
  for (const { program, at } of sourcesOf(context))
    checkProgram(context, program, at, hint, context.resource.configuration);
  for (const file of appFilesOf(context))
    checkText(context, file, ['source_code_path'], "move it to the app's `config` in the bundle");
  for (const { path, at, flag } of pathsOf(context)) {
    const file = (flag === '-r ' || at.at(-1) === 'requirements') && onDisk(context, path);
    if (file) checkText(context, file, at, 'list that entry in the bundle itself');
  }
}

function explain(obstacle: Obstacle): { cause: string; hint: string; code?: CodePlace } {
  if (obstacle.by === 'sync.paths') return { cause: 'it is in none of `sync.paths`', hint: 'add its folder there' };
  if (obstacle.by === 'sync.exclude')
    return {
      cause: `\`sync.exclude\` has ${quoted(obstacle.pattern)}`,
      hint: 'narrow that pattern; it matches at any depth, even with a leading /',
    };
  return {
    cause: `${displayPath(obstacle.site.file)} has ${quoted(obstacle.pattern)}`,
    hint: 'list it in `sync.include`, or narrow that pattern',
    code: obstacle.site,
  };
}

/** Reports a file that is there and is not uploaded, or a folder of which no file is. */
function checkUploaded(context: TargetContext, path: string, at: Path): void {
  const { bundle, source, report } = context;
  const obstacleTo = obstaclesIn(bundle)(source);
  const kind = source.files.kindOf(path);
  // Listing a folder may take long, so a name that could be in it is tried first.
  const obstacle = kind && obstacleTo(kind === 'folder' ? join(path, 'file') : path);
  if (!obstacle || bundle.presets?.source_linked_deployment === true) return;
  if (kind === 'folder' && !codeOf(context).filesBelow(path).every(obstacleTo)) return;
  const { cause, hint, code } = explain(obstacle);
  report(`${named(context, path)} is not uploaded, since ${cause}`, { at, hint, code });
}

/** Checks some files of one folder, unless none of it is uploaded, which has a finding of its own. */
function checkInFolder(context: TargetContext, files: readonly string[], at: Path): void {
  if (!files.length || obstaclesIn(context.bundle)(context.source)(join(dirname(files[0]), 'file'))) return;
  for (const file of files) checkUploaded(context, file, at);
}

function checkNamedFiles(context: ResourceContext): void {
  const { kind, resource } = context;
  if (READ_FROM_DISK.includes(kind)) return;
  for (const { path, at, kind: wanted } of pathsOf(context)) {
    const isSynced = ['notebook', 'file', 'directory'].includes(wanted) || at.includes('glob');
    const file = isSynced && onDisk(context, path.replace(/\/\*\*$/, ''));
    if (file) checkUploaded(context, file, at);
  }
  for (const { file, at } of assetsIn(resource, context.source)) checkUploaded(context, file, at);
  checkInFolder(context, appFilesOf(context), ['source_code_path']);
}

/** The files that a task's code takes in, installs, or may import from the workspace. */
function filesUsedBy(context: TaskContext, first: Program): string[] {
  const running = executionFor(context);
  const top = syncRootOf(context.bundle, context.source.root);
  const imported = running.flatMap(({ program }) => importedFiles(codeOf(context), program, top));
  // A module from another folder than the task's own file may come in a wheel.
  const mayBeInstalled = (file: string): boolean =>
    !isInside(dirname(first.file), file) &&
    (installedFor(context)?.every(({ text }) => requiredName(text)) !== true || first.mentions('pip'));
  return [
    ...running.flatMap(({ program, importedBy }) => (importedBy ? [] : program.file)),
    ...installedFilesOf(first).map(({ file }) => file),
    ...[...running.flatMap(({ program, importedBy }) => (importedBy ? program.file : [])), ...imported].filter(
      (file) => !mayBeInstalled(file),
    ),
  ];
}

/** The files that a task needs, and that the bundle does not name by a local path. */
function checkNeededFiles(context: TaskContext): void {
  const { task, job, bundle, source } = context;
  if (job.git_source) return;
  const obstacleTo = obstaclesIn(bundle)(source);
  const { at = [], entry, program } = codeRunBy(context) ?? {};
  const isNamed = !String(getIn(task, at)).startsWith('/');
  const used = program && !entry && !(isNamed && obstacleTo(program.file)) ? filesUsedBy(context, program) : [];
  // One pattern mostly hides several files.
  for (const [file] of groupBy(used.filter(obstacleTo), (one) => JSON.stringify(obstacleTo(one))).values())
    checkUploaded(context, file, at);
  checkInFolder(context, dbtFilesOf(context), ['dbt_task']);
}

const PATHS = {
  at: `task.notebook_task.notebook_path task.spark_python_task.python_file task.sql_task.file.path
    task.dbt_task.project_directory task.libraries.*.requirements cluster.init_scripts.*.workspace.destination
    pipelines.libraries.*.notebook.path pipelines.libraries.*.file.path apps.source_code_path`,
};

function checkBesideFiles(_: unknown, { value, context, report }: FieldAtHand): void {
  const { root_path: root, file_path: folder } = context.bundle.workspace ?? {};
  if (typeof value !== 'string' || !root || !folder || !value.startsWith(root)) return;
  if (/\/files\/?$/.test(root) || root === folder) return;
  const rest = value.slice(root.length).replace(/\/$/, '');
  const local =
    !`${value}/`.startsWith(`${folder.replace(/\/$/, '')}/`) &&
    /^(?:\/|$)/.test(rest) &&
    uploadedFrom(context, `${folder}${rest}/`);
  const isThere = (path: string): boolean =>
    !!context.source.files.kindOf(path) || codeOf(context).namesakesOf(path).length > 0;
  if (local && isThere(resolve(local)))
    report("the path is below the bundle's root in the workspace, but files are uploaded to its folder `files`", {
      hint: `write \${workspace.file_path}${rest}, or a relative path`,
    });
}

/** Rules about what the CLI does, and does not do, with the files that it uploads. */
export const uploadedFileRules: BuiltInRule[] = [
  {
    id: 'reference-in-uploaded-file',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 3679),
    summary:
      "A notebook, a script, SQL, a requirements file, dbt's settings or an app's `app.yml` holds a `${...}` of the bundle. The CLI replaces those only in the bundle's own YAML.",
    fix: 'Pass the value as a parameter.',
    checkResource: checkResourceFiles,
    checkTask(context) {
      const { programs = [], at = [] } = codeRunBy(context) ?? {};
      for (const program of programs) checkProgram(context, program, at, 'pass the value as a parameter of the task');
      for (const file of dbtFilesOf(context))
        checkText(context, file, ['dbt_task'], "pass the value with --vars or --target in the task's commands");
    },
  },
  {
    id: 'file-not-uploaded',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.inCli('libs/git/repository.go'),
    summary:
      'A file that a task, pipeline or app needs is there, but `.gitignore`, `sync.exclude` or `sync.paths` keeps the CLI from uploading it.',
    fix: 'List it in `sync.include`, or narrow the pattern.',
    checkResource: checkNamedFiles,
    checkTask: checkNeededFiles,
  },
  {
    id: 'path-beside-uploads',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.inCli('bundle/config/mutator/default_workspace_paths.go'),
    summary:
      'A path names a file of the bundle below `workspace.root_path`, and it is uploaded to `workspace.file_path`.',
    fix: 'Start it with ${workspace.file_path}.',
    ...tableChecks([PATHS], checkBesideFiles),
  },
];

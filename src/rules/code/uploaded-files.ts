import { join, resolve } from 'node:path';
import { codeOf, onDisk, uploadedFrom } from '../../analysis/code/task-code';
import { get, type Path } from '../../base/json';
import { lineFinder } from '../../code/cells';
import type { Facts } from '../../code/trace/facts';
import { findReferences } from '../../model/references';
import { type BuiltInRule, type ResourceContext, SOURCES, type TargetContext } from '../built-in';
import { type FieldAtHand, tableChecks } from '../fields/field-table';
import { pathsOf } from '../files/named-paths';
import { APP_FILES } from './apps';
import { dbtFilesOf } from './dbt';
import { fileOf, named, toReport, traceOf, traceOfSources } from './in-code';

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
export function appFilesOf(context: ResourceContext): string[] {
  const folder = context.kind === 'apps' && onDisk(context, context.resource.source_code_path);
  return folder ? APP_FILES.map((name) => join(folder, name)) : [];
}

const asItIs = (context: TargetContext, file: string, reference: string): string =>
  `${named(context, file)} is uploaded as it is, so ${reference} in it is not replaced`;

/** Code that writes bundles, or looks for a reference that was not replaced, means it. */
const MEANS_IT = /databricks\.yml|(?:startswith|replace)\(["']\$\{/;

/** The first reference of the bundle in each file that runs. `settings` are what Spark fills in. */
function referencesIn(context: TargetContext, facts: Facts, settings?: unknown): Facts['references'] {
  const inSql = facts.parameters
    .filter(({ form, name }) => form === 'substitution' && get(settings, name) === undefined)
    .map((marker) => ({ ...marker, text: `\${${marker.name}}` }));
  const ours = [...facts.references, ...inSql].filter(({ text }) => bundleReferenceIn(text, context));
  return toReport(context, ours, fileOf).filter(({ place }) => !codeOf(context).program(place.file)?.matches(MEANS_IT));
}

/** Checks a file in which `#` starts a comment. */
function checkText(context: TargetContext, file: string, at: Path, hint: string): void {
  const text = codeOf(context).text(file) ?? '';
  for (const { 0: line, index } of text.matchAll(/^[^#\n]*/gm)) {
    const reference = bundleReferenceIn(line, context);
    if (!reference) continue;
    context.report(asItIs(context, file, reference), { at, hint, code: { file, line: lineFinder(text)(index) } });
    if (!context.eachPlace) return;
  }
}

function checkResourceFiles(context: ResourceContext): void {
  const hint = "put it in the pipeline's `configuration`, and read it by its key";
  const traced = traceOfSources(context);
  for (const one of traced ? referencesIn(context, traced.facts, context.resource.configuration) : [])
    context.report(asItIs(context, one.place.file, one.text), { code: one.place, at: traced?.fieldOf(one), hint });
  for (const file of appFilesOf(context))
    checkText(context, file, ['source_code_path'], "move it to the app's `config` in the bundle");
  for (const { path, at, flag } of pathsOf(context)) {
    const file = (flag === '-r ' || at.at(-1) === 'requirements') && onDisk(context, path);
    if (file) checkText(context, file, at, 'list that entry in the bundle itself');
  }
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
    needs: ['code', 'dbt_task', 'a local path', 'pipelines', 'apps'],
    checkResource: checkResourceFiles,
    checkTask(context) {
      const { facts, at } = traceOf(context) ?? {};
      const hint = 'pass the value as a parameter of the task';
      for (const { place, text } of facts ? referencesIn(context, facts) : [])
        context.report(asItIs(context, place.file, text), { code: place, at, hint });
      for (const file of dbtFilesOf(context))
        checkText(context, file, ['dbt_task'], "pass the value with --vars or --target in the task's commands");
    },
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

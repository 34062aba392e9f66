import { basename, join } from 'node:path';
import { codeOf, onDisk } from '../../analysis/code/task-code';
import { mayMakeFiles } from '../../analysis/code/wheels';
import { asList, asTexts, get, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { neededVariables } from '../../code/python/environment';
import { executionOf } from '../../code/python/execution';
import { mayDefine, moduleFile } from '../../code/python/modules';
import { alwaysRuns } from '../../code/python/reach';
import { settingsIn } from '../../code/settings-file';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import type { BuiltInRule, ResourceContext } from '../built-in';
import { named, reportOfFile } from './in-code';

/** The names of the file that says how an app starts. */
export const APP_FILES = ['app.yaml', 'app.yml'];

/** What is read from that file. */
const KEYS = ['command', 'env'];

const AT_SOURCE = ['source_code_path'];

/** Reports a rule's problem at a place in an app's settings, be they in its file or in the bundle. */
type AppReporter = (rule: string, problem: string, hint: string | undefined, path: Path) => void;

function checkEnvironment(env: Json | undefined, field: string, app: model.App, report: AppReporter): void {
  const names = asList(app.resources).map((one) => one.name);
  const isKnown = typeof app.resources !== 'string' && names.every(isKnownText);
  asList(env as Json[]).forEach((entry, index) => {
    const [from, value] = [get(entry, field), get(entry, 'value')];
    if (isKnown && isKnownText(from) && !names.includes(from))
      report(
        'app-settings',
        `takes a value from ${quoted(from)}, which is none of the app's \`resources\``,
        didYouMean(from, names.map(String), 'add a resource of that name'),
        ['env', index, field],
      );
    if (field === 'valueFrom' && get(entry, 'value_from') !== undefined)
      report('app-setting-ignored', 'has `value_from`, which is spelt `valueFrom` in this file', 'write valueFrom', [
        'env',
        index,
        'value_from',
      ]);
    if (typeof value === 'string' && value.startsWith('{{secrets/'))
      report(
        'app-setting-ignored',
        `has ${quoted(value)}, which reaches an app as text`,
        `add the secret to the app's \`resources\`, and name it in ${field}`,
        ['env', index, 'value'],
      );
  });
}

function checkCommand(context: ResourceContext, command: Json | undefined, folder: string, report: AppReporter): void {
  const words = asTexts(command);
  const operator = words.findIndex((word) => ['&&', '||', '|', ';'].includes(word));
  if (operator >= 0)
    report(
      'app-command',
      `has ${words[operator]} in its command, which no shell runs`,
      'start it with sh -c, or move it to a script',
      ['command', operator],
    );
  const index = /^python3?$/.test(words[0]) ? 1 : words[0] === 'streamlit' ? 2 : -1;
  const script = words[index];
  if (
    /^[\w./-]+\.py$/.test(script ?? '') &&
    !script.startsWith('/') &&
    !mayMakeFiles(context) &&
    !codeOf(context).isFile(join(folder, script))
  )
    report(
      'app-command',
      `starts ${quoted(script)}, which is not in the app's folder`,
      didYouMean(script, context.source.files.list(folder), "correct the path, which starts at the app's folder"),
      ['command', index],
    );
}

/** Checks the `module:object` that uvicorn or gunicorn is to serve. */
function checkServed(context: ResourceContext, command: Json | undefined, folder: string, report: AppReporter): void {
  const words = asTexts(command);
  const index = words.findIndex((word) => /^[A-Za-z_][\w.]*:[A-Za-z_]\w*$/.test(word));
  if (
    index < 0 ||
    !words.some((word) => /^[ug]\w*icorn$/.test(word)) ||
    words.some((word) => /-dir|chdir|pythonpath/.test(word))
  )
    return;
  const [module, name] = words[index].split(':');
  const file = moduleFile(codeOf(context), module, [folder]);
  // A file with nothing in it is yet to be written.
  if (file && codeOf(context).text(file) && !mayDefine(codeOf(context), file, name))
    report(
      'app-command',
      `serves ${quoted(words[index])}, but ${named(context, file)} has no ${quoted(name)}`,
      'name the object that the module defines',
      ['command', index],
    );
}

function checkLevel(values: JsonMap, report: AppReporter): void {
  for (const [key, value] of Object.entries(values)) {
    const inner = KEYS.find((one) => get(value, one) !== undefined && values[one] === undefined && !KEYS.includes(key));
    const meant =
      inner ??
      (KEYS.includes(key) || !Array.isArray(value)
        ? undefined
        : KEYS.find((one) => key.startsWith(one) && values[one] === undefined));
    if (meant)
      report(
        'app-setting-ignored',
        `has \`${inner ? `${key}.${inner}` : key}\`, which is not read`,
        `write \`${meant}\` at the top level`,
        [key],
      );
  }
}

/** The port that Databricks sends an app's requests to, unless its framework is told of another. */
const APP_PORT = '8000';

function checkPort(context: ResourceContext, command: Json | undefined, folder: string, report: AppReporter): void {
  const words = asTexts(command);
  const [, flag] = /(?:--(?:server\.)?port[ =]|0\.0\.0\.0:)(\d+)/.exec(words.join(' ')) ?? [];
  if (flag && flag !== APP_PORT) report('app-port', `listens on the fixed port ${flag}`, undefined, ['command']);
  const program = /^python3?$/.test(words[0]) && words[1] ? codeOf(context).program(join(folder, words[1])) : undefined;
  if (!program?.mentions('port') || program.mentions('DATABRICKS_APP')) return;
  const call = ['run', 'run_server']
    .flatMap((name) => program.python.calls(name))
    .filter(alwaysRuns(program.python))
    .find(({ given }) => given?.named.has('port'));
  const port = call?.given?.named.get('port')?.source ?? '';
  if (call && /^\d+$/.test(port) && port !== APP_PORT)
    reportOfFile(context, `listens on the fixed port ${port}`, {
      program,
      line: call.line,
      at: AT_SOURCE,
      rule: 'app-port',
    });
}

/** Those that Databricks gives an app, for itself, a framework or a database. */
const GIVEN_TO_APPS =
  /^(?:DATABRICKS_(?:APP_|CLIENT_|HOST$|WORKSPACE_ID$)|PG|PORT$|(?:STREAMLIT|UVICORN|GRADIO|FLASK)_)/;

function checkVariables(
  context: ResourceContext,
  { command, env }: { command?: unknown; env?: unknown },
  folder: string,
): void {
  const script = asTexts(command).find((word) => word.endsWith('.py'));
  const program = script && typeof env !== 'string' ? codeOf(context).program(join(folder, script)) : undefined;
  if (!program?.mentions('environ')) return;
  const files = executionOf(codeOf(context), [program], [folder]);
  const names = asList(env as Json[]).map((entry) => get(entry, 'name'));
  for (const { name, ...place } of neededVariables(files)) {
    if (names.includes(name) || GIVEN_TO_APPS.test(name) || !names.every(isKnownText)) continue;
    const hint = didYouMean(name, asTexts(names), 'add it there');
    reportOfFile(context, `needs the environment variable ${name}, which the app's \`env\` lacks`, {
      ...place,
      rule: 'app-variable-not-set',
      at: AT_SOURCE,
      hint,
    });
  }
}

function checkStart(context: ResourceContext, command: Json | undefined, folder: string, report: AppReporter): void {
  for (const check of [checkCommand, checkServed, checkPort]) check(context, command, folder, report);
}

function checkApp(context: ResourceContext): void {
  const app: model.App = context.resource;
  const folder = onDisk(context, app.source_code_path);
  if (!folder || context.source.files.kindOf(folder) !== 'folder') return;
  const file = APP_FILES.map((name) => join(folder, name)).find(codeOf(context).isFile);
  const settings = file && !app.config ? settingsIn(codeOf(context))(file) : undefined;
  if (isMap(app.config)) {
    const report: AppReporter = (rule, problem, hint, path) =>
      context.report(`the app's \`config\` ${problem}`, { rule, at: ['config', ...path], hint });
    checkEnvironment(app.config.env, 'value_from', app, report);
    checkStart(context, app.config.command, folder, report);
    if (!file) checkVariables(context, app.config, folder);
  } else if (file && settings) {
    const report: AppReporter = (rule, problem, hint, path) =>
      context.report(`${basename(file)} ${problem}`, { rule, at: AT_SOURCE, hint, code: settings.placeOf(path) });
    checkLevel(settings.values, report);
    if (Array.isArray(settings.values.resources) && settings.values.resources.length && !app.resources)
      report(
        'app-setting-ignored',
        'has `resources`, which a deploy does not read',
        "move them to the app's `resources` in the bundle",
        ['resources'],
      );
    else checkEnvironment(settings.values.env, 'valueFrom', app, report);
    checkStart(context, settings.values.command, folder, report);
    checkVariables(context, settings.values, folder);
  }
}

const OF_APPS = {
  severity: 'warning',
  source: 'https://learn.microsoft.com/azure/databricks/dev-tools/databricks-apps/app-runtime',
} as const;

/** Rules about how an app starts. The check of the first reports for all. */
export const appRules: BuiltInRule[] = [
  {
    id: 'app-settings',
    ...OF_APPS,
    strikes: 'run',
    summary: "An app's `app.yml` or `config` takes a value from a resource that the app lacks.",
    fix: "Name one of the app's `resources`.",
    checkResource: (context) => void (context.kind === 'apps' && checkApp(context)),
  },
  {
    id: 'app-setting-ignored',
    ...OF_APPS,
    strikes: 'never',
    summary:
      "An app's `app.yml` has a key that is not read there, or its settings hold `{{secrets/...}}`, which reaches the app as text.",
    fix: "Keep `command` and `env` at the top level, and name one of the app's `resources` in the bundle with `valueFrom`.",
  },
  {
    id: 'app-command',
    ...OF_APPS,
    strikes: 'run',
    summary: "An app's command starts a script or an object that is not there, or counts on a shell.",
    fix: "Name a file in the app's folder, and start a shell with sh -c.",
  },
  {
    id: 'app-port',
    ...OF_APPS,
    strikes: 'run',
    summary: 'An app listens on a fixed port other than 8000, where no request reaches it.',
    fix: 'Listen on the port in the environment variable DATABRICKS_APP_PORT.',
  },
  {
    id: 'app-variable-not-set',
    ...OF_APPS,
    strikes: 'run',
    summary: "An app's script needs an environment variable that its `env` lacks.",
    fix: 'Add it there.',
  },
];

import { basename, join } from 'node:path';
import { codeOf, onDisk } from '../../analysis/code/task-code';
import { factsOfFile, mayDefine, projectOf } from '../../analysis/code/traces';
import { mayMakeFiles } from '../../analysis/code/wheels';
import { asList, asTexts, get, isContainer, isMap, type Json, type JsonMap, type Path } from '../../base/json';
import { didYouMean } from '../../base/suggest';
import { quoted } from '../../base/wording';
import { isMachineVariable } from '../../code/platform';
import { moduleFile } from '../../code/python/modules';
import { settingsIn } from '../../code/settings-file';
import type { Facts } from '../../code/trace/facts';
import { isKnownText } from '../../model/references';
import type * as model from '../../schema/generated/model';
import type { BuiltInRule, FindingOptions, ResourceContext } from '../built-in';
import { neededVariables } from './environment';
import { named, reportAt, sureUses } from './in-code';

/** The names of the file that says how an app starts. */
export const APP_FILES = ['app.yaml', 'app.yml'];

/** What is read from that file. */
const KEYS = ['command', 'env'];

const AT_SOURCE = ['source_code_path'];

/** Reports a problem, with `at` from the top of an app's settings, be they in its file or in the bundle. */
type AppReporter = (problem: string, options: FindingOptions & { readonly at: Path }) => void;

function checkEnvironment(env: Json | undefined, field: string, app: model.App, report: AppReporter): void {
  const names = asList(app.resources).map((one) => one.name);
  const isKnown = typeof app.resources !== 'string' && names.every(isKnownText);
  asList(env as Json[]).forEach((entry, index) => {
    const [from, value] = [get(entry, field), get(entry, 'value')];
    if (field === 'valueFrom' && isContainer(from))
      report('has a `valueFrom` that is no name, so the file cannot be read', {
        at: ['env', index, field],
        hint: "write the name of one of the app's `resources` right after it",
      });
    if (isKnown && isKnownText(from) && !names.includes(from))
      report(`takes a value from ${quoted(from)}, which is none of the app's \`resources\``, {
        at: ['env', index, field],
        hint: didYouMean(from, names.map(String), 'add a resource of that name'),
      });
    if (field === 'valueFrom' && get(entry, 'value_from') !== undefined)
      report('has `value_from`, which is spelt `valueFrom` in this file', {
        rule: 'app-setting-ignored',
        at: ['env', index, 'value_from'],
        hint: 'write valueFrom',
      });
    if (typeof value === 'string' && value.startsWith('{{secrets/'))
      report(`has ${quoted(value)}, which reaches an app as text`, {
        rule: 'app-setting-ignored',
        at: ['env', index, 'value'],
        hint: `add the secret to the app's \`resources\`, and name it in ${field}`,
      });
  });
}

function checkCommand(context: ResourceContext, words: string[], folder: string, report: AppReporter): void {
  const rule = 'app-command';
  const operator = words.findIndex((word) => ['&&', '||', '|', ';'].includes(word));
  if (operator >= 0) {
    const hint = 'start it with sh -c, or move it to a script';
    report(`has ${words[operator]} in its command, which no shell runs`, { rule, at: ['command', operator], hint });
  }
  const index = /^python3?$/.test(words[0]) ? 1 : words[0] === 'streamlit' ? 2 : -1;
  const script = words[index];
  const isLocal = /^[\w./-]+\.py$/.test(script ?? '') && !script.startsWith('/');
  if (!isLocal || mayMakeFiles(context) || codeOf(context).isFile(join(folder, script))) return;
  const hint = didYouMean(
    script,
    context.source.files.list(folder),
    "correct the path, which starts at the app's folder",
  );
  report(`starts ${quoted(script)}, which is not in the app's folder`, { rule, at: ['command', index], hint });
}

/** Checks the `module:object` that uvicorn or gunicorn is to serve. */
function checkServed(context: ResourceContext, words: string[], folder: string, report: AppReporter): void {
  const index = words.findIndex((word) => /^[A-Za-z_][\w.]*:[A-Za-z_]\w*$/.test(word));
  const isServer = words.some((word) => /^[ug]\w*icorn$/.test(word));
  if (index < 0 || !isServer || words.some((word) => /-dir|chdir|pythonpath/.test(word))) return;
  const [module, name] = words[index].split(':');
  const file = moduleFile(codeOf(context), module, [folder]);
  // A file with nothing in it is yet to be written.
  if (file && codeOf(context).text(file) && !mayDefine(context, folder, file, name))
    report(`serves ${quoted(words[index])}, but ${named(context, file)} has no ${quoted(name)}`, {
      rule: 'app-command',
      at: ['command', index],
      hint: 'name the object that the module defines',
    });
}

function checkLevel(values: JsonMap, report: AppReporter): void {
  const missing = KEYS.filter((one) => values[one] === undefined);
  for (const [key, value] of Object.entries(values)) {
    if (KEYS.includes(key)) continue;
    const inner = missing.find((one) => get(value, one) !== undefined);
    const meant = inner ?? missing.find((one) => Array.isArray(value) && key.startsWith(one));
    if (meant)
      report(`has \`${inner ? `${key}.${inner}` : key}\`, which is not read`, {
        rule: 'app-setting-ignored',
        at: [key],
        hint: `write \`${meant}\` at the top level`,
      });
  }
}

/** What a script of an app does. Unset if it cannot be read, or does not parse. */
function traceOfScript(context: ResourceContext, folder: string, script: string | undefined): Facts | undefined {
  const program = script ? codeOf(context).program(join(folder, script)) : undefined;
  const facts = program && factsOfFile(projectOf(context, [folder]), { parameters: new Map(), isOpen: true }, program);
  return facts?.isSound ? facts : undefined;
}

/** The port that Databricks sends an app's requests to, unless its framework is told of another. */
const APP_PORT = '8000';

function checkPort(context: ResourceContext, words: string[], folder: string, report: AppReporter): void {
  const rule = 'app-port';
  const [, flag] = /(?:--(?:server\.)?port[ =]|0\.0\.0\.0:)(\d+)/.exec(words.join(' ')) ?? [];
  if (flag && flag !== APP_PORT) report(`listens on the fixed port ${flag}`, { rule, at: ['command'] });
  const facts = /^python3?$/.test(words[0]) ? traceOfScript(context, folder, words[1]) : undefined;
  if (!facts || facts.programs.some((program) => program.mentions('DATABRICKS_APP'))) return;
  const [use] = sureUses(facts, 'fixedPorts').filter(({ shown }) => shown !== APP_PORT);
  if (use) reportAt(context, use.place, `listens on the fixed port ${use.shown}`, { at: AT_SOURCE, rule });
}

/** Those that Databricks gives an app, for itself, a framework or a database. */
const GIVEN_TO_APPS =
  /^(?:DATABRICKS_(?:APP_|CLIENT_|HOST$|WORKSPACE_ID$)|PG|PORT$|(?:STREAMLIT|UVICORN|GRADIO|FLASK)_)/;

function checkVariables(context: ResourceContext, words: string[], env: unknown, folder: string): void {
  const script = words.find((word) => word.endsWith('.py'));
  const facts = typeof env === 'string' ? undefined : traceOfScript(context, folder, script);
  const names = asList(env as Json[]).map((entry) => get(entry, 'name'));
  for (const { name, place } of facts && names.every(isKnownText) ? neededVariables(facts) : []) {
    if (names.includes(name) || GIVEN_TO_APPS.test(name) || isMachineVariable(name)) continue;
    reportAt(context, place, `needs the environment variable ${name}, which the app's \`env\` lacks`, {
      rule: 'app-variable-not-set',
      at: AT_SOURCE,
      hint: didYouMean(name, asTexts(names), 'add it there'),
    });
  }
}

function checkApp(context: ResourceContext): void {
  const app: model.App = context.resource;
  const folder = onDisk(context, app.source_code_path);
  if (!folder || context.source.files.kindOf(folder) !== 'folder') return;
  const file = APP_FILES.map((name) => join(folder, name)).find(codeOf(context).isFile);
  const settings = file && !app.config ? settingsIn(codeOf(context))(file) : undefined;
  const words = asTexts((settings?.values ?? app.config)?.command);
  const checkStart = (report: AppReporter): void => {
    for (const check of [checkCommand, checkServed, checkPort]) check(context, words, folder, report);
  };
  if (isMap(app.config)) {
    const report: AppReporter = (problem, options) =>
      context.report(`the app's \`config\` ${problem}`, { ...options, at: ['config', ...options.at] });
    checkEnvironment(app.config.env, 'value_from', app, report);
    checkStart(report);
    if (!file) checkVariables(context, words, app.config.env, folder);
  } else if (file && settings) {
    const { values } = settings;
    const report: AppReporter = (problem, options) =>
      context.report(`${basename(file)} ${problem}`, { ...options, at: AT_SOURCE, code: settings.placeOf(options.at) });
    checkLevel(values, report);
    if (Array.isArray(values.resources) && values.resources.length && !app.resources)
      report('has `resources`, which a deploy does not read', {
        rule: 'app-setting-ignored',
        at: ['resources'],
        hint: "move them to the app's `resources` in the bundle",
      });
    else checkEnvironment(values.env, 'valueFrom', app, report);
    checkStart(report);
    checkVariables(context, words, values.env, folder);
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
    needs: ['apps'],
    ...OF_APPS,
    strikes: 'run',
    summary:
      "An app's `app.yml` or `config` takes a value from a resource that the app lacks, or from something that is no name.",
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

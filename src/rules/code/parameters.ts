import { isSameWord, nearest, slipOf } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Facts, ParameterFact, Placed } from '../../code/trace/facts';
import { isExact } from '../../code/trace/text';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { checkEnvironment } from './environment';
import { firstOfEach, onCode, reportAt, type TracedCode } from './in-code';
import { checkPipelineSettings } from './pipeline-settings';
import { written } from './sql-parameters';
import { jobParametersOf, suppliedTo } from './supplied';

type ParameterRead = ParameterFact & Placed;

/** How many names that a task lacks are looked into. Each is compared with all that it has. */
const MAX_NAMES = 200;

/** Whether code is sure to get to a read, and has no way out if the parameter is missing. */
function isNeeded(read: ParameterRead, { program, programs }: TracedCode): boolean {
  const { name, form, spot, isCertain, hasDefault, mayBeDeclared } = read;
  // `${name}` may be a Spark setting, and only the file of a SQL task has `{{name}}`.
  const isBound =
    form === 'widget' || (/^\w+$/.test(name) && (form === 'colon' || (form === 'mustache' && !program.isNotebook)));
  const isSaved = programs.some(({ savedWidgets }) => savedWidgets.includes(name));
  return isCertain && isBound && (!spot || spot === 'name') && !hasDefault && !mayBeDeclared && !isSaved;
}

/** A script is given a command line. */
function checkScript(context: TaskContext, code: TracedCode): void {
  const shared = code.facts.parameters.length ? jobParametersOf(context) : undefined;
  const read =
    shared &&
    code.facts.parameters.find((one) => isExact(one.name) && isNeeded(one, code) && !shared.includes(one.name));
  const hint = 'read it with argparse, or run the file as a notebook';
  if (read)
    reportAt(context, read.place, `reads ${written(read)}, but a script's parameters come as a command line`, {
      at: code.at,
      hint,
    });
}

/** Why the widget of a read that needs one is not there. */
function lackOf({ name, place }: ParameterRead, { widgets }: Facts): string {
  const declared = widgets.find((one) => one.name === name)?.place;
  if (!declared) return 'which nothing supplies or declares';
  const isBefore = declared.file === place.file && declared.line < place.line;
  return `which is not passed, and is ${isBefore ? 'removed before that' : 'only declared further down'}`;
}

function checkWidgets(context: TaskContext, code: TracedCode): void {
  const { facts } = code;
  const supplied = facts.parameters.length && code.isComplete ? suppliedTo(context) : undefined;
  if (!supplied) return;
  const given = new Set([...supplied.own, ...supplied.shared]);
  const lacking = facts.parameters.filter(({ name }) => !given.has(name) && isExact(name));
  if (!lacking.length) return;
  const used = new Set([...facts.parameters, ...facts.widgets].map(({ name }) => name));
  const readsMore = facts.hasMissed || ![...used].every(isExact);
  const [own, shared] = [supplied.own, supplied.shared].map((names) =>
    names.filter((one) => !readsMore && !used.has(one)),
  );
  const needed = new Set(lacking.filter((read) => isNeeded(read, code)));
  const reads = firstOfEach([...needed, ...lacking], ({ name }) => name);
  for (const read of context.eachPlace ? reads : reads.slice(0, MAX_NAMES)) {
    const { name } = read;
    // A job's parameters are for all its tasks, so only the same word in another style is taken for this one's.
    const slip = slipOf(name, own) ?? shared.find((other) => isSameWord(name, other));
    if (!needed.has(read) && !slip) continue;
    const meant = slip ?? nearest(name, [...own, ...shared]);
    const instead = meant ? `, while ${quoted(meant)} is passed and never read` : '';
    const lack = needed.has(read) ? lackOf(read, facts) : 'which is not passed';
    reportAt(context, read.place, `reads ${written(read)}, ${lack}${instead}`, {
      rule: needed.has(read) ? 'parameter-not-supplied' : 'parameter-keeps-default',
      at: meant && own.includes(meant) ? [...supplied.at, meant] : code.at,
      hint: meant
        ? `use one spelling, ${quoted(meant)} or ${quoted(name)}, in both places`
        : (spell) => `add it to the task's ${spell(String(supplied.at[1]))} or to the job's \`parameters\``,
    });
  }
}

/** Rules about the parameters that notebooks, SQL and pipelines read. */
export const codeParameterRules: BuiltInRule[] = [
  {
    id: 'parameter-not-supplied',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/task-parameters.html'),
    summary: 'Code reads a widget or a SQL parameter that nothing supplies or declares, or a script reads a widget.',
    fix: 'Pass it, under the name that the code reads.',
    ...onCode((context, code) => {
      const { notebook_task: notebook, sql_task: sql, spark_python_task: script } = context.task;
      if (notebook || sql) checkWidgets(context, code);
      if (script) checkScript(context, code);
    }),
  },
  {
    id: 'parameter-keeps-default',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.page('jobs/task-parameters.html'),
    summary: 'A parameter is passed under another spelling than the code reads, so the code goes on with its default.',
    fix: 'Use one spelling in both places.',
  },
  {
    id: 'environment-variable-not-set',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/task-parameters.html'),
    summary: 'Code looks for an environment variable that nothing sets, often since it is passed as a parameter.',
    fix: 'Pass it as a parameter and read that, or read it from a secret.',
    ...onCode(checkEnvironment),
  },
  {
    id: 'pipeline-setting-not-set',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.page('jobs/task-parameters.html'),
    summary: "A pipeline's source reads a setting that its `configuration` lacks.",
    fix: "Add it to the pipeline's `configuration`.",
    needs: ['pipelines'],
    checkResource: checkPipelineSettings,
  },
];

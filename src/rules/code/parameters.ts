import { codeOf } from '../../analysis/code/task-code';
import { groupBy } from '../../base/json';
import { memoLatest } from '../../base/memo';
import { isSameWord, nearest, slipOf } from '../../base/suggest';
import { quoted } from '../../base/wording';
import type { Program } from '../../code/program';
import { mayBeInModules } from '../../code/python/modules';
import { namesInSight, type WidgetRead, widgetsOf, written } from '../../code/widgets';
import { syncRootOf } from '../../model/files/sync-root';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { checkEnvironment } from './environment';
import { codeRunBy, onCode, type RunCode, reportOfFile } from './in-code';
import { checkPipelineSettings } from './pipeline-settings';
import { jobParametersOf, suppliedTo } from './supplied';

/** How many names that a task lacks are looked into. Each is compared with all that it has. */
const MAX_NAMES = 200;

/** Whether a module of the project that a task's code imports has anything to do with widgets. */
const hasWidgetHelper = memoLatest((context: TaskContext): boolean => {
  const top = syncRootOf(context.bundle, context.source.root);
  return mayBeInModules(codeOf(context), codeRunBy(context)?.programs ?? [], top, 'widgets');
});

/** The first place at which each name is read, or the first at which it is needed. */
function firstReads({ programs }: RunCode): (WidgetRead & { program: Program })[] {
  const all = programs.flatMap((program) => widgetsOf(program).reads.map((read) => ({ ...read, program })));
  return Array.from(
    groupBy(all, ({ name }) => name).values(),
    (reads) => reads.find((one) => one.isNeeded) ?? reads[0],
  );
}

/** A script is given a command line. */
function checkScript(context: TaskContext, { program, at }: RunCode): void {
  const { reads, declared, declaresMore } = widgetsOf(program);
  const shared = reads.length && !declaresMore ? jobParametersOf(context) : undefined;
  const read =
    shared &&
    reads.find(
      ({ name, isNeeded }) => isNeeded && !declared.some((one) => one.name === name) && !shared.includes(name),
    );
  const hint = 'read it with argparse, or run the file as a notebook';
  if (read)
    reportOfFile(context, `reads ${written(read)}, but a script's parameters come as a command line`, {
      program,
      line: read.line,
      at,
      hint,
    });
}

/** Whether the widget of a read is there by then, going by the declarations in the task's code. */
function declarationOf(
  read: WidgetRead & { program: Program },
  { programs }: RunCode,
): 'in time' | 'too late' | 'none' {
  const all = programs.map((program) => ({ program, ...widgetsOf(program) }));
  const found = all.flatMap(({ program, declared }) =>
    declared.filter(({ name }) => name === read.name).map((one) => ({ program, ...one })),
  );
  const isLater = ({ program, line }: (typeof found)[0]): boolean =>
    program === read.program && read.isAtTop && line > read.line;
  if (all.some(({ declaresMore }) => declaresMore) || !found.every(isLater)) return 'in time';
  return found.length ? 'too late' : 'none';
}

const EFFECTS = {
  'in time': 'which is not passed',
  'too late': 'which is not passed, and is only declared further down',
  none: 'which nothing supplies or declares',
};

function checkWidgets(context: TaskContext, code: RunCode): void {
  const supplied = code.isComplete ? suppliedTo(context) : undefined;
  const given = new Set(supplied && [...supplied.own, ...supplied.shared]);
  // Most notebooks read just what they are given, and then the parser need not be loaded.
  if (!supplied || code.programs.every((one) => namesInSight(one)?.every((name) => given.has(name)))) return;
  const reads = firstReads(code);
  const widgets = code.programs.map(widgetsOf);
  const used = new Set([...reads, ...widgets.flatMap(({ declared }) => declared)].map(({ name }) => name));
  const isUnused = (name: string): boolean => !used.has(name) && !widgets.some(({ readsMore }) => readsMore);
  const [own, shared] = [supplied.own.filter(isUnused), supplied.shared.filter(isUnused)];
  for (const read of reads.filter(({ name }) => !given.has(name)).slice(0, MAX_NAMES)) {
    const { name, program, line } = read;
    const declaration = read.isNeeded ? declarationOf(read, code) : 'in time';
    // A job's parameters are for all its tasks, so only the same word in another style is taken for this one's.
    const slip = slipOf(name, own) ?? shared.find((other) => isSameWord(name, other));
    if ((declaration === 'in time' && !slip) || hasWidgetHelper(context)) continue;
    const meant = slip ?? nearest(name, [...own, ...shared]);
    const instead = meant ? `, while ${quoted(meant)} is passed and never read` : '';
    reportOfFile(context, `reads ${written(read)}, ${EFFECTS[declaration]}${instead}`, {
      program,
      line,
      rule: declaration === 'in time' ? 'parameter-keeps-default' : 'parameter-not-supplied',
      alongWith: code.programs,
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
    checkResource: checkPipelineSettings,
  },
];

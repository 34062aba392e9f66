import { isServerless } from '../../analysis/code/compute';
import type { NamedCode } from '../../analysis/code/task-code';
import type { Cell } from '../../code/cells';
import type { Program } from '../../code/program';
import { type BuiltInRule, type ResourceContext, SOURCES, type TaskContext } from '../built-in';
import { codeRunBy, named, type RunCode, sourcesOf } from './in-code';

const LANGUAGES: Readonly<Record<string, string | undefined>> = {
  python: 'Python',
  scala: 'Scala',
  r: 'R',
  sql: 'SQL',
  sh: 'shell',
};

const INDENTED_SEPARATOR = /^[ \t]+# COMMAND -{10}$/m;

/** The line of the first thing in a cell that is no comment. Unset if there is none. */
function firstCodeIn({ text, lineAt }: Cell): number | undefined {
  const offset = text.search(/^[ \t]*(?!#|\/\/|--)\S/m);
  return offset < 0 ? undefined : lineAt(offset);
}

/** The first code in any of some languages. */
function codeIn(program: Program, ...languages: string[]): { language: string; line: number } | undefined {
  for (const cell of program.cellsIn(...languages)) {
    const line = firstCodeIn(cell);
    if (line) return { language: LANGUAGES[cell.language] ?? `%${cell.language}`, line };
  }
  return undefined;
}

function checkWarehouse(context: TaskContext, { program, at }: RunCode): void {
  const found = codeIn(program, 'python', 'scala', 'r', 'sh', 'fs', 'pip');
  if (found)
    context.report(
      `a SQL warehouse runs only SQL cells, and ${named(context, program.file)} has ${found.language} code`,
      {
        at,
        code: program.placeOf(found),
        // The task's revision in git may be another.
        severity: context.job.git_source ? 'warning' : undefined,
        hint: (spell) =>
          `remove ${spell('warehouse_id')}, so that it runs on serverless or a cluster, or write it in SQL`,
      },
    );
}

function checkServerless(context: TaskContext, { programs, at }: RunCode): void {
  for (const program of programs) {
    const found = codeIn(program, 'scala', 'r');
    if (!found) continue;
    const message = `serverless runs no ${found.language} in notebooks, and ${named(context, program.file)} has some`;
    context.report(message, { at, code: program.placeOf(found), hint: 'run it on a cluster', severity: 'warning' });
  }
}

function checkPipelineCells(context: ResourceContext, { program, at }: NamedCode): void {
  const others = ['run', 'python', 'sql', 'scala', 'r', 'sh'].filter((language) => language !== program.language);
  const found = codeIn(program, ...others);
  if (!found) return;
  const message = `a pipeline passes over cells that start with a magic, such as the ${found.language} cell in ${named(context, program.file)}`;
  const hint = found.language === '%run' ? 'import the code from a Python file' : undefined;
  context.report(message, { at, code: program.placeOf(found), hint });
}

/** Reports the mark between two cells where it is indented, as a formatter or a refactoring may leave it. */
function checkSeparators(context: TaskContext, { programs, at }: RunCode): void {
  for (const program of programs) {
    const cell = program
      .cellsIn('python')
      .find(({ text }) => text.includes('# COMMAND -') && INDENTED_SEPARATOR.test(text));
    if (!cell) continue;
    const message = `${named(context, program.file)} has an indented cell separator, which is reported to split the block around it`;
    context.report(message, { at, code: program.placeOf({ line: cell.lineAt(cell.text.search(INDENTED_SEPARATOR)) }) });
  }
}

/** Rules about the cells of a notebook. */
export const cellRules: BuiltInRule[] = [
  {
    id: 'notebook-language',
    severity: 'error',
    strikes: 'run',
    joinsAlike: true,
    source: 'Failed runs that public repositories quote: "SQL warehouses only support executing SQL cells"',
    summary: 'A notebook on a SQL warehouse has other cells than SQL. Scala or R on serverless is a warning.',
    fix: 'Run it on compute that has the language.',
    needs: ['code'],
    checkTask(context) {
      const { notebook_task: notebook } = context.task;
      const code = notebook && codeRunBy(context);
      if (code && notebook.warehouse_id) checkWarehouse(context, code);
      else if (code && isServerless(context.task)) checkServerless(context, code);
    },
  },
  {
    id: 'pipeline-cell-skipped',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.descriptions,
    summary: 'The source of a pipeline has a cell that starts with a magic, which is passed over.',
    fix: 'Move it to a source file of its own.',
    needs: ['pipelines'],
    checkResource: (context) => sourcesOf(context).forEach((source) => void checkPipelineCells(context, source)),
  },
  {
    id: 'cell-split-in-block',
    severity: 'warning',
    strikes: 'run',
    source:
      'https://github.com/databricks-solutions/workspace-migration/commit/2bdb18e9960fe24061501dccebd7c05892b727ef',
    summary: 'A source notebook has `# COMMAND ----------` inside a function or another block.',
    fix: 'Remove that line.',
    needs: ['code'],
    checkTask(context) {
      const code = context.task.notebook_task && codeRunBy(context);
      if (code?.program.file.endsWith('.py')) checkSeparators(context, code);
    },
  },
];

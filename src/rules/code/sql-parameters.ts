import { asList, entriesOf, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Program } from '../../code/program';
import { lineAsName } from '../../code/python/names-in-sql';
import type { ParameterMarker } from '../../code/sql/sql';
import { written } from '../../code/widgets';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { codeRunBy, named, reportInCode, reportOfFile } from './in-code';
import { suppliedTo } from './supplied';

/** What is wrong with a marker, and what to do. `isGiven` says that the task has a parameter of its name. */
function problemOf(
  marker: ParameterMarker,
  { isNotebook }: Program,
  isGiven: boolean,
): [problem: string, hint: string] | undefined {
  const { name, form, isName, isQuoted } = marker;
  const text = written(marker);
  const isBound = form === 'colon' || (form === 'mustache' && !isNotebook);
  if (isName && isBound && /^\w+$/.test(name)) {
    const hint = `write IDENTIFIER(${text}), and join it to any other parts of the name with || inside the brackets`;
    return ['in the name of a table or schema, but a parameter arrives as a quoted value', hint];
  }
  if (!isGiven) return undefined;
  if (form === 'colon' && isQuoted) return ['in quotes, where it is plain text', 'remove the quotes'];
  if (form === 'mustache' && isNotebook) return ['in a notebook, where it is not replaced', `write :${name}`];
  return undefined;
}

function checkMarkers(context: TaskContext, program: Program, at: Path): void {
  const { markers } = program.sql;
  const supplied = markers.length ? suppliedTo(context) : undefined;
  const names = new Set(supplied && [...supplied.own, ...supplied.shared]);
  const reported = new Set<string>();
  for (const marker of markers) {
    const [problem, hint] = problemOf(marker, program, names.has(marker.name)) ?? [];
    if (!problem || reported.has(problem)) continue;
    reported.add(problem);
    reportOfFile(context, `has ${written(marker)} ${problem}`, { program, line: marker.line, at, hint });
  }
}

/** Reports a value with a hyphen that the code uses as a name, without backticks. */
function checkHyphens(context: TaskContext, program: Program, at: Path): void {
  const { task, job } = context;
  // A job's parameter wins over the task's.
  const values = new Map<string, unknown>([
    ...entriesOf(task.notebook_task?.base_parameters ?? task.sql_task?.parameters),
    ...asList(job.parameters).map(({ name = '', default: value }) => [name, value] as const),
  ]);
  for (const [name, value] of values) {
    const line =
      typeof value === 'string' && /^[a-z_][\w.]*-[\w.-]+$/i.test(value) ? lineAsName(program, name) : undefined;
    if (!line) continue;
    const message = `${quoted(name)} is ${quoted(value)}, which ${named(context, program.file)} uses as a name without the backticks that a hyphen needs`;
    reportInCode(context, message, {
      program,
      line,
      at,
      hint: 'use _ in the name, or put each part of it in backticks',
    });
  }
}

/** Rules about how a parameter gets into SQL. */
export const sqlParameterRules: BuiltInRule[] = [
  {
    id: 'sql-parameter-misplaced',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2564),
    summary:
      'SQL has a parameter where the name of a table or schema belongs, `:name` inside quotes, or `{{name}}` in a notebook. Or a value with a hyphen becomes a name without backticks.',
    fix: 'Wrap a name in `IDENTIFIER()`, and leave a value without quotes.',
    checkTask(context) {
      const { programs = [], at = [] } = codeRunBy(context) ?? {};
      for (const program of programs) {
        checkMarkers(context, program, at);
        checkHyphens(context, program, at);
      }
    },
  },
];

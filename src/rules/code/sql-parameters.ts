import { asList, entriesOf, type Path } from '../../base/json';
import { quoted } from '../../base/wording';
import type { Program } from '../../code/program';
import { lineAsName } from '../../code/python/names-in-sql';
import type { ParameterMarker } from '../../code/sql/sql';
import { written } from '../../code/widgets';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { named, onCode, reportInCode, reportOfFile } from './in-code';
import { suppliedTo } from './supplied';

/** What is wrong with a marker, and what to do. `isGiven` says that the task has a parameter of its name. */
function problemOf(
  marker: ParameterMarker,
  { isNotebook }: Program,
  isGiven: boolean,
): [rule: string, problem: string, hint: string] | undefined {
  const { name, form, isName, isQuoted } = marker;
  const text = written(marker);
  const isBound = form === 'colon' || (form === 'mustache' && !isNotebook);
  if (isName && isBound && /^\w+$/.test(name)) {
    const hint = `write IDENTIFIER(${text}), and join it to any other parts of the name with || inside the brackets`;
    return [
      'sql-parameter-misplaced',
      'in the name of a table or schema, but a parameter arrives as a quoted value',
      hint,
    ];
  }
  if (!isGiven) return undefined;
  if (form === 'colon' && isQuoted)
    return ['sql-parameter-as-text', 'in quotes, where it is plain text', 'remove the quotes'];
  if (form === 'mustache' && isNotebook)
    return ['sql-parameter-as-text', 'in a notebook, where it is not replaced', `write :${name}`];
  return undefined;
}

function checkMarkers(context: TaskContext, program: Program, at: Path): void {
  const { markers } = program.sql;
  const supplied = markers.length ? suppliedTo(context) : undefined;
  const names = new Set(supplied && [...supplied.own, ...supplied.shared]);
  const reported = new Set<string>();
  for (const marker of markers) {
    const [rule, problem, hint] = problemOf(marker, program, names.has(marker.name)) ?? [];
    if (!problem || reported.has(problem)) continue;
    reported.add(problem);
    reportOfFile(context, `has ${written(marker)} ${problem}`, { program, line: marker.line, at, hint, rule });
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
    reportInCode(context, message, { program, line, at });
  }
}

/** Rules about how a parameter gets into SQL. */
export const sqlParameterRules: BuiltInRule[] = [
  {
    id: 'sql-parameter-misplaced',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2564),
    summary: 'SQL has a parameter where the name of a table or schema belongs.',
    fix: 'Wrap it in `IDENTIFIER()`.',
    ...onCode((context, { programs, at }) => programs.forEach((program) => void checkMarkers(context, program, at))),
  },
  {
    id: 'sql-parameter-as-text',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 2564),
    summary: 'SQL has `:name` inside quotes, or `{{name}}` in a notebook, where it is not replaced.',
    fix: 'Write `:name`, without quotes.',
  },
  {
    id: 'sql-name-needs-backticks',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2564),
    summary: 'A parameter with a hyphen in its value becomes a name in SQL, without backticks.',
    fix: 'Use _ in the name, or put each part of it in backticks.',
    ...onCode((context, { programs, at }) => programs.forEach((program) => void checkHyphens(context, program, at))),
  },
];

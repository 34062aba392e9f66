import { asList, entriesOf } from '../../base/json';
import { quoted } from '../../base/wording';
import type { ParameterFact } from '../../code/trace/facts';
import { type BuiltInRule, SOURCES, type TaskContext } from '../built-in';
import { named, onCode, reportAt, sureUses, type TracedCode, toReport } from './in-code';
import { suppliedTo } from './supplied';

type MarkerProblem = [rule: string, problem: string, hint: string];

/** The read of a parameter as a message shows it. */
export function written({ name, form }: ParameterFact): string {
  const forms = {
    widget: `the widget ${quoted(name)}`,
    colon: `:${name}`,
    mustache: `{{${name}}}`,
    substitution: `\${${name}}`,
  };
  return forms[form];
}

const asName = (marker: ParameterFact, where: string): MarkerProblem => [
  'sql-parameter-misplaced',
  `${where}, but a parameter arrives as a quoted value`,
  `write IDENTIFIER(${written(marker)}), and join it to any other parts of the name with || inside the brackets`,
];

/** In the file of a SQL task, `{{name}}` is replaced wherever it stands, by the value with its quotes. */
function problemOfBraces(marker: ParameterFact, isGiven: boolean | undefined): MarkerProblem | undefined {
  const { spot, name } = marker;
  if (spot === 'name') return asName(marker, 'in the name of a table or schema');
  if (!spot || isGiven === undefined) return undefined;
  if (!isGiven)
    return [
      'sql-parameter-as-text',
      'in quotes, and nothing passes it, so it stays as text',
      `pass ${quoted(name)}, and remove the quotes`,
    ];
  if (spot === 'backticks') return asName(marker, 'in backticks');
  return [
    'sql-parameter-misplaced',
    'in quotes, but its value arrives with quotes of its own',
    'remove the quotes, and join it to any other text with ||',
  ];
}

/** What is wrong with a marker. `isGiven` says whether the task has a parameter of its name, if that is known. */
function problemOf(
  marker: ParameterFact,
  isNotebook: boolean,
  isGiven: boolean | undefined,
): MarkerProblem | undefined {
  const { name, form, spot } = marker;
  if (!/^\w+$/.test(name)) return undefined;
  if (form === 'mustache' && !isNotebook) return problemOfBraces(marker, isGiven);
  if (form === 'colon' && spot === 'name') return asName(marker, 'in the name of a table or schema');
  if (!isGiven) return undefined;
  if (form === 'mustache')
    return ['sql-parameter-as-text', 'in a notebook, where it is not replaced', `write :${name}`];
  const isQuoted = form === 'colon' && spot === 'string';
  return isQuoted ? ['sql-parameter-as-text', 'in quotes, where it is plain text', 'remove the quotes'] : undefined;
}

function checkMarkers(context: TaskContext, { facts, program, at }: TracedCode): void {
  const markers = facts.parameters.filter(({ form, spot }) => form === 'mustache' || spot);
  const supplied = markers.length ? suppliedTo(context) : undefined;
  const names = supplied && new Set([...supplied.own, ...supplied.shared]);
  const found = markers.flatMap((marker) => {
    const [rule, problem, hint] = problemOf(marker, program.isNotebook, names?.has(marker.name)) ?? [];
    return problem ? { marker, place: marker.place, rule, problem, hint } : [];
  });
  for (const { marker, place, problem, ...options } of toReport(context, found, (one) => one.problem + one.place.file))
    reportAt(context, place, `has ${written(marker)} ${problem}`, { at, ...options });
}

/** Reports a value with a hyphen that the code uses as a name, without backticks. */
function checkHyphens(context: TaskContext, { facts, at }: TracedCode): void {
  const { task, job } = context;
  const uses = sureUses(facts, 'hyphenatedNames');
  if (!uses.length) return;
  // A job's parameter wins over the task's.
  const values = new Map<string, unknown>([
    ...entriesOf(task.notebook_task?.base_parameters ?? task.sql_task?.parameters),
    ...asList(job.parameters).map(({ name = '', default: value }) => [name, value] as const),
  ]);
  for (const [name, value] of values) {
    if (typeof value !== 'string' || !/^[a-z_][\w.]*-[\w.-]+$/i.test(value)) continue;
    const parts = value.split('.').filter((part) => part.includes('-'));
    const code = uses.find(({ shown }) => parts.some((part) => shown.includes(part)))?.place;
    if (!code) continue;
    const message = `${quoted(name)} is ${quoted(value)}, which ${named(context, code.file)} uses as a name without the backticks that a hyphen needs`;
    context.report(message, { code, at });
  }
}

/** Rules about how a parameter gets into SQL. */
export const sqlParameterRules: BuiltInRule[] = [
  {
    id: 'sql-parameter-misplaced',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2564),
    summary: 'SQL has a parameter where the name of a table or schema belongs, or `{{name}}` in quotes or backticks.',
    fix: 'Wrap a name in `IDENTIFIER()`, and write a value without quotes.',
    ...onCode(checkMarkers),
  },
  {
    id: 'sql-parameter-as-text',
    severity: 'warning',
    strikes: 'never',
    source: SOURCES.report('databricks/cli', 2564),
    summary:
      'SQL has `:name` inside quotes, or `{{name}}` in a notebook or in quotes without a value, where it is not replaced.',
    fix: 'Write `:name`, without quotes.',
  },
  {
    id: 'sql-name-needs-backticks',
    severity: 'warning',
    strikes: 'run',
    source: SOURCES.report('databricks/cli', 2564),
    summary: 'A parameter with a hyphen in its value becomes a name in SQL, without backticks.',
    fix: 'Use _ in the name, or put each part of it in backticks.',
    ...onCode(checkHyphens),
  },
];

import { memo } from '../base/memo';
import { quoted } from '../base/wording';
import { includesOf } from './notebook-links';
import type { Program } from './program';
import { alwaysRuns } from './python/reach';
import type { NameUse } from './python/uses';
import { argument } from './python/values';
import type { ParameterMarker } from './sql/sql';

/** A place where code reads a parameter by name. */
export interface WidgetRead {
  readonly name: string;
  readonly line: number;
  readonly form: 'widget' | ParameterMarker['form'];
  /** The code is sure to get here, and has no way out if the parameter is missing. */
  readonly isNeeded: boolean;
  /** It is in no function, and so runs before the lines below it. */
  readonly isAtTop: boolean;
}

/** The parameters that one file reads and declares. */
export interface Widgets {
  readonly reads: readonly WidgetRead[];
  /** The line is 0 where it does not tell when the widget is made. */
  readonly declared: readonly { name: string; line: number }[];
  /** It may read names that cannot be told. */
  readonly readsMore: boolean;
  /** It may declare names that cannot be told. */
  readonly declaresMore: boolean;
}

/** A read as a message shows it. */
export function written({ name, form }: Pick<WidgetRead, 'name' | 'form'>): string {
  return {
    widget: `the widget ${quoted(name)}`,
    colon: `:${name}`,
    mustache: `{{${name}}}`,
    substitution: `\${${name}}`,
  }[form];
}

const DECLARING = ['text', 'dropdown', 'combobox', 'multiselect'];
const READING = ['get', 'getArgument'];
const HARMLESS = ['remove', 'removeAll', 'help'];

const memberOf = ({ path }: NameUse): string => path.slice(path.lastIndexOf('.') + 1);

/** Whether `dbutils` or its widgets go to code that is not followed. */
function handsOver(program: Program): boolean {
  const { python } = program;
  const isHanded = (name: string): boolean => python.uses(name).some(({ role }) => role === 'value');
  return (
    isHanded('widgets') ||
    isHanded('dbutils') ||
    python.imports().some(({ module, names }) => /widget/i.test([module.replace('ipywidgets', ''), ...names].join())) ||
    python.matches(/create widget/i) ||
    program.cells.some(({ language, text }) => !['python', 'sql', 'md'].includes(language) && text.includes('widgets'))
  );
}

function inPython({ python }: Program): Widgets {
  const runs = alwaysRuns(python);
  const uses = [
    ...python.usesAfter('widgets').filter(({ path }) => path.includes('.widgets.')),
    ...python.uses('getArgument').filter(({ path }) => path === 'getArgument'),
  ];
  const [reads, declared]: [WidgetRead[], Widgets['declared'][0][]] = [[], []];
  let [readsMore, declaresMore] = [false, false];
  for (const use of uses.filter((one) => !HARMLESS.includes(memberOf(one)))) {
    const name = python.textOf(argument(use.given, 0, 'name'));
    const hasDefault = (use.given?.positional.length ?? 0) + (use.given?.named.size ?? 0) > 1;
    if (DECLARING.includes(memberOf(use))) {
      if (name === undefined) declaresMore = true;
      else declared.push({ name, line: use.within ? 0 : use.line });
    } else if (name === undefined || !READING.includes(memberOf(use))) readsMore = true;
    else reads.push({ name, line: use.line, form: 'widget', isNeeded: !hasDefault && runs(use), isAtTop: !use.within });
  }
  return { reads, declared, readsMore, declaresMore };
}

function isNeeded({ form, isQuoted, name }: ParameterMarker, { isNotebook }: Program): boolean {
  // `${name}` may be a Spark setting, and only the file of a SQL task has `{{name}}`.
  return !isQuoted && /^\w+$/.test(name) && (form === 'colon' || (form === 'mustache' && !isNotebook));
}

/** The names that a program's text may read as parameters, found without a parser. Unset if one is not spelt out. */
export const namesInSight = memo((program: Program): string[] | undefined => {
  const names = program
    .cellsIn('python')
    .flatMap(({ text }) =>
      Array.from(
        text.matchAll(/(?:widgets\b[\s\\]*\.|getArgument)(?:\w*\((["'])([\w.-]+)\1[,)])?/g),
        (found) => found[2],
      ),
    );
  return !names.every(Boolean) ? undefined : [...names, ...program.sql.markers.map(({ name }) => name)];
});

/** What a notebook or a file of SQL does with parameters. */
export const widgetsOf = memo((program: Program): Widgets => {
  const own = inPython(program);
  const { markers, widgets } = program.sql;
  const isHandedOver =
    (own.reads.length > 0 || markers.length > 0 || program.mentions('dbutils')) && handsOver(program);
  const inSql = markers.map(
    (marker): WidgetRead => ({ ...marker, isNeeded: isNeeded(marker, program), isAtTop: true }),
  );
  return {
    reads: [...own.reads, ...inSql].sort((a, b) => a.line - b.line),
    declared: [
      ...own.declared,
      ...widgets,
      ...[...program.savedWidgets, ...includesOf(program).flatMap(({ passes }) => passes)].map((name) => ({
        name,
        line: 0,
      })),
    ],
    readsMore: own.readsMore || isHandedOver || program.mentions('getCurrentBindings'),
    declaresMore: own.declaresMore || isHandedOver,
  };
});

import type { Program } from '../program';
import type { NameUse } from './uses';
import { argument } from './values';

const TAKE_A_NAME = ['table', 'saveAsTable', 'toTable', 'writeTo', 'insertInto'];
const KEYWORD = String.raw`\b(?:from|join|into|update|table|view|exists|use|catalog|schema|database|volume)\s+[\w.{}]{0,100}\{`;
const BEFORE_NAME = new RegExp(`${KEYWORD}$`, 'i');
/** A variable may be in most statements of a notebook, and they are parsed only if one has this before it. */
const BEFORE_VARIABLE = String.raw`${KEYWORD}|(?:${TAKE_A_NAME.join('|')})\(\s*(?:f["'][\w.{}]{0,100}\{)?`;

function isUnquotedName({ passedTo, before }: NameUse): boolean {
  if (passedTo === 'sql') return BEFORE_NAME.test(before ?? '') && !/[^f]'[^'\n]*$/.test(before ?? '');
  return TAKE_A_NAME.includes(passedTo ?? '') && !before?.includes('`');
}

/** The first line at which a widget's value goes, without backticks, into the name of a table, a schema or a catalog. */
export function lineAsName({ python, sql }: Program, widget: string): number | undefined {
  const variables = python
    .calls('widgets.get')
    .filter(({ given }) => argument(given, 0, 'name')?.text === widget)
    .flatMap(({ assignedTo }) => assignedTo ?? []);
  const mayBeName = (variable: string): boolean =>
    /^\w+$/.test(variable) && python.matches(new RegExp(`(?:${BEFORE_VARIABLE})${variable}\\b`, 'i'));
  const uses = variables
    .filter(mayBeName)
    .map(python.uses)
    .filter((all) => all.filter(({ role }) => role === 'bound').length === 1);
  const inPython = uses.flat().find((use) => !use.isGuarded && isUnquotedName(use));
  const inSql = sql.markers.find(({ name, isWholeName }) => name === widget && isWholeName);
  return (inPython ?? inSql)?.line;
}

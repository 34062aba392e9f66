import type { Cell } from '../cells';
import { keywordOf, statementsOf, type Token, tokensOf } from './tokens';

/** A place where SQL takes a parameter. */
export interface ParameterMarker {
  readonly name: string;
  /** `:name`, `{{name}}` or `${name}`. */
  readonly form: 'colon' | 'mustache' | 'substitution';
  readonly line: number;
  /** It stands where the name of a table or schema belongs. */
  readonly isName: boolean;
  /** It is all that is in `IDENTIFIER()`. */
  readonly isWholeName?: boolean;
  /** It is inside a string or backticks. There, `:name` is only text. */
  readonly isQuoted: boolean;
}

/** The first words of a statement. */
export interface Opening {
  /** In lower case, with one space between them. */
  readonly words: string;
  readonly line: number;
}

/** What the SQL cells of a file say. */
export interface Sql {
  readonly markers: readonly ParameterMarker[];
  /** The names in `CREATE WIDGET`. */
  readonly widgets: readonly { name: string; line: number }[];
  readonly openings: readonly Opening[];
  /** The first line at which each function is called, by its name in lower case. */
  readonly calls: ReadonlyMap<string, number>;
  /** The line of the first table name that has a catalog. */
  readonly firstFullName?: number;
  /** Every string, name and comment closes. */
  readonly isSound: boolean;
}

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

const BEFORE_NAME = words(
  'from join into update overwrite table view exists use catalog schema database volume optimize vacuum',
);
/** After another word, a colon starts a path into JSON or the type of a field. */
const BEFORE_VALUE = words(
  'select from where and or not when then else case between in like ilike rlike limit offset by on having values return default is div location interval immediate using of distinct',
);
/** Functions in which `FROM` is followed by a value. */
const WITH_FROM = words('extract substring substr trim overlay position');
const TYPES = words('string int bigint double float boolean');
const OPENING_WORDS = 6;

const touches = (first: Token | undefined, second: Token | undefined): boolean =>
  first !== undefined && first.end === second?.start;

/** The indexes of the tokens that are part of a table's or schema's name. */
function namePlaces(tokens: readonly Token[]): Set<number> {
  const places = new Set<number>();
  const calls: string[] = [];
  tokens.forEach((token, index) => {
    const [word, before] = [keywordOf(token), keywordOf(tokens[index - 1])];
    if (word === '(') calls.push(before);
    if (word === ')') calls.pop();
    const isSource = word === 'using' && keywordOf(tokens[0]) === 'merge';
    // `{{name}}` becomes a string, which this one statement takes.
    if (word === 'catalog' && before === 'use' && tokens[index + 1]?.kind === 'mustache') return;
    if (!(BEFORE_NAME.has(word) || isSource) || before === '.' || before === ':' || touches(token, tokens[index + 1]))
      return;
    const isValue = before === 'distinct' || WITH_FROM.has(calls.at(-1) ?? '') || keywordOf(tokens[0]) === 'copy';
    if (word === 'from' && isValue) return;
    for (let next = index + 1; tokens[next] && !/^[(),]$/.test(keywordOf(tokens[next])); next++) {
      places.add(next);
      if (!touches(tokens[next], tokens[next + 1])) break;
    }
  });
  return places;
}

function startsMarker(tokens: readonly Token[], index: number, isName: boolean): boolean {
  const [before, colon, name] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (keywordOf(colon) !== ':' || !touches(colon, name) || name.kind !== 'word' || /^\d/.test(name.value)) return false;
  if (isName || !before) return true;
  if (TYPES.has(name.value) && /^[,>]$/.test(keywordOf(tokens[index + 2])) && before.kind === 'word') return false;
  return before.kind === 'sign'
    ? !')]'.includes(before.value)
    : !touches(before, colon) && BEFORE_VALUE.has(keywordOf(before));
}

function quotedMarkers({ value, start }: Token, cell: Cell): ParameterMarker[] {
  return [...value.matchAll(/^:(\w+)$|\{\{ ?(\w+) ?\}\}|\$\{([\w.-]+)\}/g)].map(
    ({ 1: colon, 2: mustache, 3: other, index }) => ({
      name: colon ?? mustache ?? other,
      form: colon ? 'colon' : mustache ? 'mustache' : 'substitution',
      line: cell.lineAt(start + index),
      isName: false,
      isQuoted: true,
    }),
  );
}

function isInIdentifier(tokens: readonly Token[], index: number, length: number): boolean {
  return [index - 2, index - 1, index + length].map((at) => keywordOf(tokens[at])).join('') === 'identifier()';
}

function markersIn(tokens: readonly Token[], names: ReadonlySet<number>, cell: Cell): ParameterMarker[] {
  const markers: ParameterMarker[] = [];
  tokens.forEach((token, index) => {
    const { kind, value, start } = token;
    const add = (name: string, form: ParameterMarker['form']): void =>
      void markers.push({
        name,
        form,
        line: cell.lineAt(start),
        isName: names.has(index),
        isQuoted: false,
        isWholeName: isInIdentifier(tokens, index, form === 'colon' ? 2 : 1),
      });
    if (kind === 'mustache' || kind === 'substitution') add(value, kind);
    else if (kind === 'string' || kind === 'name')
      for (const marker of quotedMarkers(token, cell)) markers.push(marker);
    else if (value === ':' && startsMarker(tokens, index, names.has(index)))
      add(cell.text.slice(start + 1, tokens[index + 1].end), 'colon');
  });
  return markers;
}

function fullNameIn(tokens: readonly Token[], names: ReadonlySet<number>): Token | undefined {
  const isDot = (index: number): boolean => names.has(index) && keywordOf(tokens[index]) === '.';
  const found = [...names].find((index) => isDot(index + 1) && isDot(index + 3) && !isDot(index - 1));
  return found === undefined || /^(?:hive_metastore|spark_catalog)$/.test(tokens[found].value)
    ? undefined
    : tokens[found];
}

/** Reads SQL cells. */
export function readSql(cells: readonly Cell[]): Sql {
  const markers: ParameterMarker[][] = [];
  const widgets: { name: string; line: number }[] = [];
  const openings: Opening[] = [];
  const calls = new Map<string, number>();
  let [firstFullName, isSound]: [number | undefined, boolean] = [undefined, true];
  for (const cell of cells) {
    const all = tokensOf(cell.text);
    isSound &&= all !== undefined;
    for (const tokens of statementsOf(all ?? [])) {
      const line = cell.lineAt(tokens[0].start);
      const opening = tokens.slice(0, OPENING_WORDS).map(keywordOf).join(' ');
      const names = namePlaces(tokens);
      const fullName = firstFullName ? undefined : fullNameIn(tokens, names);
      if (fullName) firstFullName = cell.lineAt(fullName.start);
      openings.push({ words: opening, line });
      markers.push(markersIn(tokens, names, cell));
      tokens.forEach(({ kind, value, start }, index) => {
        if (kind === 'word' && keywordOf(tokens[index + 1]) === '(' && !calls.has(value))
          calls.set(value, cell.lineAt(start));
      });
      if (opening.startsWith('create widget ') && tokens[3])
        widgets.push({ name: cell.text.slice(tokens[3].start, tokens[3].end).replace(/[`'"]/g, ''), line });
    }
  }
  return { markers: markers.flat(), widgets, openings, calls, firstFullName, isSound };
}

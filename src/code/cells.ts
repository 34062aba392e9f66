import { extname } from 'node:path';
import { asList, get, getIn, isMap, type Json, jsonMapIn } from '../base/json';

/** A stretch of code in one language. A plain file is one cell. */
export interface Cell {
  /** The notebook's language, or the cell's magic without its `%`: `python`, `sql`, `md`, `run`, `pip`. */
  readonly language: string;
  /** The code, without the magic and the comment marks of a source notebook. Its lines end in `\n`. */
  readonly text: string;
  /** The file's line that holds a place in the text. */
  readonly lineAt: (offset: number) => number;
}

/** The code in a file. */
export interface Cells {
  readonly language: string;
  readonly isNotebook: boolean;
  readonly cells: readonly Cell[];
  /** The widgets that a Jupyter notebook was saved with. They are there when it runs. */
  readonly savedWidgets: readonly string[];
  /** The notebook lists packages of its own, for serverless. */
  readonly hasEnvironment: boolean;
}

const LANGUAGES = new Map([
  ['.py', { language: 'python', comment: '#' }],
  ['.r', { language: 'r', comment: '#' }],
  ['.scala', { language: 'scala', comment: '//' }],
  ['.sql', { language: 'sql', comment: '--' }],
]);

/** The extensions that a notebook can have on disk. In the workspace it has none. */
export const NOTEBOOK_EXTENSIONS = ['.ipynb', ...LANGUAGES.keys()];

/** The magics that take a whole cell. In Python, any other takes one line. */
const CELL_MAGICS = /^(?:md|sql|python|py|scala|r|sh|fs|run|skip)$/i;

/** The index of the last of some ascending numbers that is at most `value`, or -1. */
function lastAtMost(ascending: readonly number[], value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function lineStartsIn(text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** Gives the line of a place in a text that starts at line `first`. */
export function lineFinder(text: string, first = 1): Cell['lineAt'] {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStartsIn(text);
    return first + lastAtMost(starts, offset) + 1;
  };
}

function cellOf(source: string, language: string, first: number, isOnOneLine = false): Cell {
  const [start = '', space, signs, magic] = /^(\s*)(%%?)(\w+)/.exec(source) ?? [];
  const isWhole = magic && (language !== 'python' || signs === '%%' || CELL_MAGICS.test(magic));
  const text = isWhole ? space + source.slice(start.length) : source;
  return {
    language: isWhole ? magic.toLowerCase().replace(/^py$/, 'python') : language,
    text,
    lineAt: isOnOneLine ? () => first : lineFinder(text, first),
  };
}

/** The first cell may start with the notebook's serverless environment, in a block of comments. */
function withoutEnvironment(source: string, comment: string): string {
  const end = source.startsWith(`\n${comment} /// script\n`) ? source.indexOf(`\n${comment} ///\n`) : -1;
  return end < 0 ? source : source.slice(0, end + 1).replace(/.+/g, '') + source.slice(source.indexOf('\n', end + 1));
}

/** A cell of a source notebook without its title and, if all of it is behind `MAGIC`, without that. */
function uncommented(source: string, comment: string): string {
  const text = withoutEnvironment(source, comment).replace(new RegExp(`^${comment} DBTITLE .*`, 'm'), '');
  const isMagic = text.includes(' MAGIC') && !new RegExp(`^(?!${comment} MAGIC)[ \\t]*\\S`, 'm').test(text);
  return isMagic ? text.replace(new RegExp(`^${comment} MAGIC ?`, 'gm'), '') : text;
}

function sourceCells(body: string, language: string, comment: string): Cell[] {
  let line = 1;
  return body.split(new RegExp(`^${comment} COMMAND -{10}[ \\t]*$`, 'm')).map((source) => {
    const cell = cellOf(uncommented(source, comment), language, line);
    for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) line++;
    return cell;
  });
}

/** Finds where the `source` of each cell starts in the JSON text, when asked in order. */
function sourceFinder(json: string): (firstPiece: string) => { line: number; isOnOneLine: boolean } {
  const sources = /"source"\s*:\s*(\[\s*)?(?="((?:[^"\\]|\\u....|\\.){0,100}))/g;
  const lineAt = lineFinder(json);
  return (firstPiece) => {
    for (let found = sources.exec(json); found; found = sources.exec(json)) {
      if (firstPiece.startsWith(JSON.parse(`"${found[2]}"`)))
        return { line: lineAt(sources.lastIndex), isOnOneLine: !found[1]?.includes('\n') };
    }
    sources.lastIndex = json.length;
    return { line: 1, isOnOneLine: true };
  };
}

function jupyterCells(json: string): Cells | undefined {
  const { cells, metadata } = jsonMapIn(json) ?? {};
  if (!Array.isArray(cells)) return undefined;
  const own = get(metadata, 'application/vnd.databricks.v1+notebook');
  const named =
    get(own, 'language') ?? getIn(metadata, ['language_info', 'name']) ?? getIn(metadata, ['kernelspec', 'language']);
  const language = typeof named === 'string' && named ? named.toLowerCase() : 'python';
  const placeOf = sourceFinder(json);
  const widgets = get(own, 'widgets');
  return {
    language,
    isNotebook: true,
    hasEnvironment: /"(?:base_environment|dependencies)":(?:"[^"]|\[")/.test(
      JSON.stringify(get(own, 'environmentMetadata') ?? {}),
    ),
    savedWidgets: isMap(widgets) ? Object.keys(widgets) : [],
    cells: cells.flatMap((cell) => {
      const source = get(cell, 'source');
      const pieces = typeof source === 'string' ? [source] : asList(source as Json[]);
      if (typeof pieces[0] !== 'string' || pieces.some((piece) => typeof piece !== 'string')) return [];
      const { line, isOnOneLine } = placeOf(pieces[0]);
      const text = pieces.join('').replace(/\r\n?/g, '\n');
      return get(cell, 'cell_type') === 'code' ? cellOf(text, language, line, isOnOneLine) : [];
    }),
  };
}

const MARKER = 'Databricks notebook source';

/**
 * The cells of a notebook in either format, or of a plain file. Unset if the name or the text is not that of code.
 *
 * @param isMarked - Whether the first line makes it a notebook, although it is not exactly the header.
 */
export function cellsOf(file: string, text: string, isMarked = false): Cells | undefined {
  const extension = extname(file).toLowerCase();
  if (extension === '.ipynb') return jupyterCells(text);
  const known = LANGUAGES.get(extension);
  if (!known) return undefined;
  const { language, comment } = known;
  const [header] = text.split('\n', 1);
  const isNotebook = header.includes(MARKER) && (header === `${comment} ${MARKER}` || isMarked);
  const cells = isNotebook
    ? sourceCells(text.slice(header.length), language, comment)
    : [{ language, text, lineAt: lineFinder(text) }];
  return { language, isNotebook, cells, savedWidgets: [], hasEnvironment: text.includes('# /// script') };
}

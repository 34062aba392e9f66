import { memo, memoByText } from '../../base/memo';
import { type Cell, lastAtMost } from '../cells';
import { statementsOf } from './statements';
import { childrenOf, parsePython, type SyntaxNode } from './syntax';
import { type NameUse, type Position, positionOf, useOf } from './uses';
import type { WrittenValue } from './values';

/** A module that is imported. */
export interface Import extends Position {
  /** With its leading dots, if it is relative. */
  readonly module: string;
  /** The names after `import`, in `from module import ...`. */
  readonly names: readonly string[];
}

/** A node, in the text of its statement. */
interface Hit {
  readonly node: SyntaxNode;
  readonly code: string;
  /** Where in `code` the search stopped. */
  readonly offset: number;
  readonly line: number;
}

/** How many variables are looked up in one file. Each costs a search of its text. */
const MAX_VARIABLES = 500;

const statementsIn = memo(({ text }: Cell) => ({
  ...statementsOf(text),
  trees: new Map<number, SyntaxNode | undefined>(),
}));

function statementAt(cell: Cell, index: number): { code: string; top: SyntaxNode | undefined } {
  const { text, starts, trees } = statementsIn(cell);
  const code = text.slice(starts[index], starts[index + 1]);
  if (!trees.has(index)) trees.set(index, parsePython(code));
  return { code, top: trees.get(index) };
}

const isWordChar = (char: string | undefined): boolean => char !== undefined && /\w/.test(char);

function importsIn({ node, code, line }: Hit): Import[] {
  const parts = node.parent ? childrenOf(node.parent) : [];
  const words = parts.map((part) => (part.name === 'as' ? ' ' : code.slice(part.from, part.to)));
  const keyword = words.indexOf('import');
  const names = words
    .slice(keyword + 1)
    .join('')
    .replace(/[()]/g, '')
    .split(',')
    .map((name) => name.split(' ')[0]);
  const position = positionOf(node, code, line);
  return keyword
    ? [{ ...position, module: words.slice(1, keyword).join(''), names }]
    : names.map((module) => ({ ...position, module, names: [] }));
}

/**
 * The Python cells of a file. A statement is parsed when a question first names a word in it, and one that does not
 * parse gives no answers, so ask `isSound` before relying on them.
 */
export class Python {
  /** Each appearance of a name or attribute, outside strings and comments. */
  readonly uses = memoByText((name): readonly NameUse[] =>
    this.hits(name, true)
      .filter(({ node }) => node.name === 'VariableName' || node.name === 'PropertyName')
      .filter(({ node }) => node.to - node.from === name.length)
      .map(({ node, code, line }) => useOf(node, code, line)),
  );

  private readonly variables = new Set<string>();
  private sound?: boolean;
  private imported?: readonly Import[];

  constructor(private readonly cells: readonly Cell[]) {}

  /** Whether some text is there at all, be it in a comment. */
  mentions(text: string): boolean {
    return this.cells.some((cell) => cell.text.includes(text));
  }

  /** Whether some text matches a pattern, be it in a comment. */
  matches(pattern: RegExp): boolean {
    return this.cells.some((cell) => pattern.test(cell.text));
  }

  /** The calls whose dotted name ends in `path`: `widgets.get` finds `dbutils.widgets.get(...)`. */
  calls(path: string): NameUse[] {
    const names = path.split('.');
    if (!names.every((name) => this.mentions(name))) return [];
    // A common last name, such as `get`, would have every statement parsed.
    const found = names.length > 1 ? this.usesAfter(names[names.length - 2]) : this.uses(path);
    return found.filter((use) => use.role === 'call' && `.${use.path}`.endsWith(`.${path}`));
  }

  /** Each use of an attribute of something called `owner`. */
  readonly usesAfter = memoByText((owner): readonly NameUse[] =>
    this.hits(owner, true).flatMap(({ node, code, line }) => {
      const dot = (node.name === 'PropertyName' ? node.parent : node)?.nextSibling;
      return node.name.endsWith('Name') && dot?.name === '.' && dot.nextSibling
        ? useOf(dot.nextSibling, code, line)
        : [];
    }),
  );

  /** The text of a string, or of a variable that is given a string once and nothing else. */
  textOf(value: WrittenValue | undefined): string | undefined {
    if (value?.text !== undefined || !value || !/^[A-Za-z_]\w*$/.test(value.source)) return value?.text;
    if (this.variables.add(value.source).size > MAX_VARIABLES) return undefined;
    const bound = this.uses(value.source).filter(({ role }) => ['bound', 'imported', 'defined'].includes(role));
    return bound.length === 1 ? bound[0].assigned?.text : undefined;
  }

  /** What the file imports. */
  imports(): readonly Import[] {
    this.imported ??= this.hits('import', true)
      .filter(({ node }) => node.name === 'import')
      .flatMap(importsIn);
    return this.imported;
  }

  /** The places where strings hold `text`, each with what follows on its line. Docstrings are left out. */
  inStrings(text: string): (Position & { rest: string; isAtStart: boolean })[] {
    return this.hits(text, false)
      .filter(({ node }) => node.name.endsWith('String') && node.parent?.name !== 'ExpressionStatement')
      .map(({ node, code, offset, line }) => ({
        ...positionOf(node, code, line),
        rest: code.slice(offset, offset + 200).split('\n')[0],
        isAtStart: /^\w?["']$/.test(code.slice(node.from, Math.min(offset, node.from + 3))),
      }));
  }

  /** Whether all of it parses. */
  isSound(): boolean {
    this.sound ??= this.cells.every((cell) => {
      const { text, starts } = statementsIn(cell);
      return starts.every((start, index) => parsePython(text.slice(start, starts[index + 1])));
    });
    return this.sound;
  }

  private hits(text: string, isWord: boolean): Hit[] {
    const found: Hit[] = [];
    for (const cell of this.cells) {
      for (let at = cell.text.indexOf(text); at >= 0; at = cell.text.indexOf(text, at + text.length)) {
        if (isWord && (isWordChar(cell.text[at - 1]) || isWordChar(cell.text[at + text.length]))) continue;
        const { starts } = statementsIn(cell);
        const index = lastAtMost(starts, at);
        const { code, top } = statementAt(cell, index);
        const offset = at - starts[index];
        if (top) found.push({ node: top.resolveInner(offset, 1), code, offset, line: cell.lineAt(at) });
      }
    }
    return found;
  }
}

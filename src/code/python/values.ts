import { childrenOf, itemsOf, type SyntaxNode } from './syntax';

/** An expression, as far as it can be read without running it. */
export interface WrittenValue {
  /** As it is written. */
  readonly source: string;
  /** Set for a string with nothing to fill in. */
  readonly text?: string;
  /** Set for a list or a tuple. */
  readonly items?: readonly WrittenValue[];
  /** Set for a dictionary whose keys are all strings. */
  readonly entries?: ReadonlyMap<string, WrittenValue>;
}

/** What a call is given. */
export interface CallArguments {
  readonly positional: readonly WrittenValue[];
  readonly named: ReadonlyMap<string, WrittenValue>;
  /** It has `*` or `**`, and so may be given more. */
  readonly isOpen: boolean;
}

const ESCAPES: Readonly<Record<string, string | undefined>> = { n: '\n', t: '\t', '\n': '' };

function stringIn(node: SyntaxNode, code: string): string | undefined {
  if (node.name === 'ContinuedString') {
    const parts = childrenOf(node).map((part) => stringIn(part, code));
    return parts.includes(undefined) ? undefined : parts.join('');
  }
  if (node.name !== 'String' && (node.name !== 'FormatString' || node.getChild('FormatReplacement'))) return undefined;
  const source = code.slice(node.from, node.to);
  const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(source) ?? [];
  const body = source.slice(opening.length, -quote.length);
  if (/r/i.test(prefix)) return body;
  return /\\[^nt\n\\'"]/.test(body) ? undefined : body.replace(/\\(.)/gs, (_, char) => ESCAPES[char] ?? char);
}

function entriesIn(node: SyntaxNode, code: string): WrittenValue['entries'] {
  const entries = new Map<string, WrittenValue>();
  for (const [key, , value] of itemsOf(node)) {
    const name = stringIn(key, code);
    if (name === undefined || !value) return undefined;
    entries.set(name, valueIn(value, code));
  }
  return entries;
}

/** The value of an expression in `code`. */
export function valueIn(node: SyntaxNode, code: string): WrittenValue {
  const source = code.slice(node.from, node.to);
  if (node.name === 'DictionaryExpression') return { source, entries: entriesIn(node, code) };
  if (node.name === 'ParenthesizedExpression') return valueIn(itemsOf(node)[0]?.at(-1) ?? childrenOf(node)[0], code);
  if (node.name !== 'ArrayExpression' && node.name !== 'TupleExpression') return { source, text: stringIn(node, code) };
  const items = itemsOf(node);
  return items.some((item) => item.length > 1)
    ? { source }
    : { source, items: items.map(([one]) => valueIn(one, code)) };
}

/** The arguments in the brackets of a call. */
export function argumentsOf(list: SyntaxNode, code: string): CallArguments {
  const positional: WrittenValue[] = [];
  const named = new Map<string, WrittenValue>();
  let isOpen = false;
  for (const [first, second, third] of itemsOf(list)) {
    if (!second) positional.push(valueIn(first, code));
    else if (second.name === 'AssignOp' && third) named.set(code.slice(first.from, first.to), valueIn(third, code));
    else isOpen = true;
  }
  return { positional, named, isOpen };
}

/** The argument that is given at a position or under a name. */
export function argument(given: CallArguments | undefined, position: number, name: string): WrittenValue | undefined {
  return given?.positional[position] ?? given?.named.get(name);
}

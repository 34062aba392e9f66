import type { parser } from '@lezer/python';

type ParseTree = ReturnType<typeof parser.parse>;

/** A node of the parser's tree. */
export type SyntaxNode = ParseTree['topNode'];

/** A statement that is nested deeper than this is not read. */
const MAX_DEPTH = 200;

let strictParser: typeof parser | undefined;

function isTooDeep(tree: ParseTree): boolean {
  let [depth, deepest] = [0, 0];
  tree.iterate({
    enter() {
      deepest = Math.max(deepest, ++depth);
    },
    leave() {
      depth--;
    },
  });
  return deepest > MAX_DEPTH;
}

function parse(text: string): SyntaxNode | undefined {
  // Most bundles need no parser, so it is loaded here.
  strictParser ??= (require('@lezer/python') as { parser: typeof parser }).parser.configure({ strict: true });
  try {
    // The grammar lacks a `yield` without a value.
    const tree = strictParser.parse(text.replace(/^([ \t]+)yield(?=[ \t]*(?:#|$))/gm, '$1pass '));
    return text.length > MAX_DEPTH && isTooDeep(tree) ? undefined : tree.topNode;
  } catch {
    return undefined;
  }
}

const CACHE_CHARACTERS = 2 ** 20;
/** The notebooks of a fleet are mostly made from one pattern, and so share most of their statements. */
const parsed = { trees: new Map<string, SyntaxNode | undefined>(), characters: 0 };

/** The tree of some statements. Unset if they are not Python. */
export function parsePython(text: string): SyntaxNode | undefined {
  if (parsed.trees.has(text)) return parsed.trees.get(text);
  parsed.characters += text.length;
  if (parsed.characters > CACHE_CHARACTERS) Object.assign(parsed, { trees: new Map(), characters: text.length });
  return parsed.trees.set(text, parse(text)).get(text);
}

/** A node's children, without comments. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== 'Comment') children.push(child);
  return children;
}

/** The children between a node's brackets, as one list for each item between commas. */
export function itemsOf(node: SyntaxNode): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of childrenOf(node).slice(1, -1)) {
    if (child.name === ',') items.push([]);
    else items[items.length - 1].push(child);
  }
  return items.filter((item) => item.length);
}

import { type Graph, type GraphNode, nodeId } from '../analysis/graph/graph';

const SHAPES: Readonly<Record<GraphNode['kind'], readonly [string, string]>> = {
  files: ['[/', '/]'],
  table: ['[(', ')]'],
  model: ['[(', ')]'],
  schedule: ['([', '])'],
  trigger: ['([', '])'],
  job: ['[', ']'],
  pipeline: ['[[', ']]'],
  task: ['[', ']'],
  condition: ['{{', '}}'],
};

/** A label in which nothing can be read as Mermaid, Markdown or HTML: all but plain characters become entity codes. */
function quote(text: string): string {
  // Inside a word, a single underscore is no emphasis, and between digits a colon names no icon.
  const special = /[^\p{L}\p{N} .,/()_:-]|(?<![a-z\d])_|_(?![a-z\d])|(?<!\d):|:(?!\d)/giu;
  return `"${text.replace(/\p{Cc}/gu, ' ').replace(special, (char) => `#${char.codePointAt(0)};`)}"`;
}

/** A graph as a Mermaid flowchart. Paused triggers are dotted. */
export function toMermaid({ nodes, edges }: Graph): string {
  const ids = new Map<string, string>();
  const lines = ['flowchart LR'];
  const idOf = (node: GraphNode): string => {
    if (!ids.has(nodeId(node))) {
      ids.set(nodeId(node), `n${ids.size + 1}`);
      lines.push(`  n${ids.size}${SHAPES[node.kind].join(quote(node.label || ' '))}`);
    }
    return ids.get(nodeId(node)) as string;
  };
  nodes.forEach(idOf);
  const arrows = edges.map(({ from, to, label, paused }) => {
    const text = [label, paused && 'paused'].filter(Boolean).join(', ');
    return `  ${idOf(from)} ${paused ? '-.->' : '-->'}${text && `|${quote(text)}|`} ${idOf(to)}`;
  });
  return `${[...lines, ...new Set(arrows)].join('\n')}\n`;
}

/** A graph as lines of text. */
export function graphLines({ nodes, edges }: Graph): string[] {
  const name = ({ kind, label }: GraphNode): string =>
    ['job', 'pipeline', 'table', 'files', 'model'].includes(kind) ? `${kind} ${label}` : label;
  const linked = new Set(edges.flatMap(({ from, to }) => [name(from), name(to)]));
  const arrows = edges.map(({ from, to, label, paused }) => {
    const notes = [label, paused && 'paused'].filter(Boolean).join(', ');
    return `${name(from)} -> ${name(to)}${notes && ` [${notes}]`}`;
  });
  return [...new Set(arrows), ...nodes.map(name).filter((node) => !linked.has(node))];
}

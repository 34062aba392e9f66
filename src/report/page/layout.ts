import { Graph, layout } from '@dagrejs/dagre';

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly label?: string;
  readonly look?: 'paused' | 'faint' | 'lost';
}

export interface Layout extends Size {
  /** The top left corner of each box. */
  readonly corners: ReadonlyMap<string, Point>;
  /** Each arrow's line as an SVG path, and the middle of its label. */
  readonly lines: readonly (Point & { readonly path: string })[];
}

/** At this scale, text is still easy to read. */
const FAIR_SCALE = 0.72;
const LETTER_WIDTH = 6.2;

/** A line from the first point to the last, which bends near those between. */
function curveOf([first, ...rest]: readonly Point[]): string {
  const bends = rest.slice(0, -1).map(({ x, y }, index) => {
    const next = rest[index + 1];
    const end = index === rest.length - 2 ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x},${y} ${end.x},${end.y}`;
  });
  return `M${first.x},${first.y} ${bends.join(' ') || `L${rest[0].x},${rest[0].y}`}`;
}

function inDirection(sizes: ReadonlyMap<string, Size>, arrows: readonly Arrow[], rankdir: 'LR' | 'TB'): Layout {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir, nodesep: 18, edgesep: 12, ranksep: rankdir === 'LR' ? 44 : 36, marginx: 20, marginy: 20 });
  // Users' names are no safe keys for the library's plain objects.
  const keys = new Map([...sizes.keys()].map((id, index) => [id, `n${index}`]));
  const keyOf = (id: string): string => keys.get(id) as string;
  const edges = arrows.map(({ from, to }, index) => ({ v: keyOf(from), w: keyOf(to), name: `e${index}` }));
  for (const [id, size] of sizes) graph.setNode(keyOf(id), { ...size });
  for (const [index, { label }] of arrows.entries())
    graph.setEdge(edges[index], label ? { width: label.length * LETTER_WIDTH, height: 14, labelpos: 'c' } : {});
  layout(graph);
  const cornerOf = (id: string): Point => {
    const { x, y, width, height } = graph.node(keyOf(id));
    return { x: x - width / 2, y: y - height / 2 };
  };
  const { width, height } = graph.graph();
  return {
    width,
    height,
    corners: new Map([...sizes.keys()].map((id) => [id, cornerOf(id)])),
    lines: edges.map((edge) => graph.edge(edge)).map(({ points, x, y }) => ({ x, y, path: curveOf(points) })),
  };
}

/** Boxes and arrows from left to right or, where that is too wide for the `room` and it helps, from top to bottom. */
export function layOutDiagram(sizes: ReadonlyMap<string, Size>, arrows: readonly Arrow[], room: number): Layout {
  const across = inDirection(sizes, arrows, 'LR');
  if (across.width * FAIR_SCALE <= room) return across;
  const down = inDirection(sizes, arrows, 'TB');
  return down.width < across.width ? down : across;
}

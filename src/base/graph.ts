/** Cycles of a directed graph that share no node, each as a path that ends where it starts. It does not recurse. */
export function findCycles<T>(edges: ReadonlyMap<T, readonly T[]>): T[][] {
  const cycles: T[][] = [];
  const done = new Set<T>();
  const inCycle = new Set<T>();
  for (const start of edges.keys()) {
    if (done.has(start)) continue;
    const path = [start];
    const next = [0];
    const depth = new Map([[start, 0]]);
    while (path.length) {
      const node = path[path.length - 1];
      const successor = edges.get(node)?.[next[next.length - 1]++];
      if (successor === undefined) {
        done.add(node);
        depth.delete(node);
        path.pop();
        next.pop();
      } else if (depth.has(successor)) {
        const cycle = inCycle.has(successor) || inCycle.has(node) ? [] : path.slice(depth.get(successor));
        if (cycle.length && !cycle.some((member) => inCycle.has(member))) cycles.push([...cycle, successor]);
        for (const member of cycle) inCycle.add(member);
      } else if (!done.has(successor)) {
        depth.set(successor, path.length);
        path.push(successor);
        next.push(0);
      }
    }
  }
  return cycles;
}

/** The nodes that can be reached from `start` in one step or more. */
export function reachable(edges: ReadonlyMap<string, readonly string[]>, start: string): Set<string> {
  const found = new Set(edges.get(start));
  for (const node of found) for (const successor of edges.get(node) ?? []) found.add(successor);
  return found;
}

/** `a -> b -> a`, with the middle of a long path left out. */
export function describePath(path: readonly string[]): string {
  return (path.length > 12 ? [...path.slice(0, 6), `(${path.length - 9} more)`, ...path.slice(-3)] : path).join(' -> ');
}

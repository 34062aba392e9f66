// The part of a flow that is looked at, and the ways to cut it down to what can be drawn.

import type { GraphEdge } from '../../../analysis/graph/graph';
import { nodeId } from '../../../analysis/graph/graph';
import type { Flow, FlowNode } from '../../../analysis/overview/overview';
import { groupBy, groupByEach } from '../../../base/json';
import { memo } from '../../../base/memo';
import type { Sign } from '../words';

/** One node, or several that are alike. */
export interface SceneSpot {
  /** That of its first member. */
  readonly id: string;
  readonly members: readonly FlowNode[];
  readonly signs: readonly Sign[];
}

export interface SceneLink extends Pick<GraphEdge, 'label' | 'paused'> {
  readonly from: string;
  readonly to: string;
  /** A change takes it away. */
  readonly isLost?: boolean;
}

export interface Scene {
  readonly spots: readonly SceneSpot[];
  readonly links: readonly SceneLink[];
  /** Its stacks hold what is equally far from the start, alike or not. */
  readonly isLayered?: boolean;
}

export const nodesIn = (spots: readonly SceneSpot[]): FlowNode[] => spots.flatMap(({ members }) => members);
export const spotKind = ({ members }: SceneSpot): FlowNode['kind'] => members[0].kind;
export const isRunnable = ({ kind }: FlowNode): boolean => kind === 'job' || kind === 'pipeline';
/** Jobs that share one of these have nothing to do with each other. */
export const isClock = ({ kind }: FlowNode): boolean => kind === 'schedule' || kind === 'trigger';

const lostIn = memo(({ lost }: Flow) => new Set(lost));

/** The links of some edges of a flow. */
export const linksOf = (flow: Flow, edges: readonly GraphEdge[]): SceneLink[] =>
  edges.map((edge) => ({ ...edge, from: nodeId(edge.from), to: nodeId(edge.to), isLost: lostIn(flow).has(edge) }));

/** Whether a scene is small enough to be taken in at a glance. */
export const isTidy = ({ spots, links }: Scene): boolean => spots.length <= 24 && links.length <= 30;

/** A whole flow, with a spot for each node. */
export const sceneOf = memo(
  (flow: Flow): Scene => ({
    spots: flow.nodes.map((node) => ({ id: nodeId(node), members: [node], signs: node.marks })),
    links: linksOf(flow, [...flow.edges, ...flow.lost]),
  }),
);

/** A scene with only some of its spots. */
export function only({ spots, links, isLayered }: Scene, ids: ReadonlySet<string>): Scene {
  return {
    isLayered,
    spots: spots.filter(({ id }) => ids.has(id)),
    links: links.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  };
}

/** A whole flow without the data that is only read, and of which nothing else is known. That would crowd out the rest. */
export const withoutSources = memo((flow: Flow): Scene => {
  const written = new Set(flow.lost.map(({ to }) => nodeId(to)));
  const isSource = (node: FlowNode): boolean =>
    node.table?.writers.length === 0 && !node.marks.length && !written.has(nodeId(node));
  return only(sceneOf(flow), new Set(flow.nodes.filter((node) => !isSource(node)).map(nodeId)));
});

/** The ids of the spots that lead directly to one. A pipeline comes with the jobs that run it. */
export function sourcesOf({ links }: Scene, id: string): string[] {
  const direct = new Set(links.flatMap(({ from, to }) => (to === id ? from : [])));
  return [
    ...new Set([...direct, ...links.flatMap((link) => (runsPipeline(link) && direct.has(link.to) ? link.from : []))]),
  ];
}

const runsPipeline = ({ to, label }: SceneLink): boolean => label === 'runs' && to.startsWith('pipeline ');

/** What is at most `reach` links upstream or downstream of some spots. A pipeline upstream brings the jobs that run it. */
export function withinReach(scene: Scene, ids: readonly string[], reach: number): Scene {
  const taken = new Set<SceneLink>();
  for (const [start, end] of [
    ['from', 'to'],
    ['to', 'from'],
  ] as const) {
    const next = groupBy(scene.links, (link) => link[start]);
    const distances = new Map(ids.map((id) => [id, 0]));
    for (const [id, distance] of distances) {
      for (const link of next.get(id) ?? []) {
        if (distance >= reach && !(start === 'to' && runsPipeline(link))) continue;
        taken.add(link);
        if (!distances.has(link[end])) distances.set(link[end], distance + 1);
      }
    }
  }
  const links = scene.links.filter((link) => taken.has(link));
  return only({ ...scene, links }, new Set([...ids, ...links.flatMap(({ from, to }) => [from, to])]));
}

/** Gives the spots that a spot is linked to, in either direction. */
const neighboursIn = memo(({ links }: Scene): ((id: string) => string[]) => {
  const touching = groupByEach(links, ({ from, to }) => [from, to]);
  return (id) => (touching.get(id) ?? []).map(({ from, to }) => (from === id ? to : from));
});

/** No more than `most` spots of a scene: those that are fewest links away from one. */
export function nearestSpots(scene: Scene, id: string, most: number): Scene {
  if (scene.spots.length <= most) return scene;
  const ids = new Set([id]);
  for (const one of ids) for (const other of neighboursIn(scene)(one)) if (ids.size < most) ids.add(other);
  return only(scene, ids);
}

/** The parts of a scene that no table, folder or job joins, largest first. Each is given by its spots, without clocks. */
export function separateParts(scene: Scene): SceneSpot[][] {
  const left = new Map(scene.spots.filter(({ members }) => !isClock(members[0])).map((spot) => [spot.id, spot]));
  const parts: SceneSpot[][] = [];
  for (const [id, first] of left) {
    const part = [first];
    left.delete(id);
    for (const spot of part) {
      for (const other of neighboursIn(scene)(spot.id)) {
        const found = left.get(other);
        if (found) part.push(found);
        left.delete(other);
      }
    }
    parts.push(part);
  }
  return parts.sort((a, b) => b.length - a.length);
}

/** Some spots, with what they are linked to. */
export function withLinkedSpots(scene: Scene, spots: readonly SceneSpot[]): Scene {
  return only(scene, new Set(spots.flatMap(({ id }) => [id, ...neighboursIn(scene)(id)])));
}

/** The jobs and pipelines of a bundle, the data that they touch, and whoever else touches that data on its other side. */
export function ofBundle(scene: Scene, bundle: string): Scene {
  const own = new Set(scene.spots.flatMap(({ id, members }) => (members[0].bundle === bundle ? id : [])));
  const passive = new Set(
    scene.spots.flatMap(({ id, members: [node] }) => (isRunnable(node) || isClock(node) ? [] : id)),
  );
  const inputs = new Set(scene.links.flatMap(({ from, to }) => (own.has(to) && passive.has(from) ? from : [])));
  const outputs = new Set(scene.links.flatMap(({ from, to }) => (own.has(from) && passive.has(to) ? to : [])));
  const links = scene.links.filter(
    ({ from, to }) => own.has(from) || own.has(to) || inputs.has(to) || outputs.has(from),
  );
  const ids = new Set([...own, ...links.flatMap(({ from, to }) => [from, to])]);
  return { spots: scene.spots.filter(({ id }) => ids.has(id)), links };
}

import { Allowances } from '../../analysis/diff/allowances';
import { type ResourceKey, resourceId } from '../../analysis/diff/sides';
import { LineageGraph, nodeOf } from '../../analysis/graph/lineage-graph';
import { lineageOf } from '../../analysis/lineage/lineage';
import type { PlacedChange } from '../../analysis/overview/overview';
import { NOUNS, type ProjectTarget, UNIT_SECTIONS } from '../../analysis/project/project-target';
import type { ProjectFacts } from '../project';
import { compareProject } from './compare';
import type { BundlePair } from './pairs';

/** The node of a job or a pipeline, which may be gone. Any other resource has none. */
function nodeAt({ members }: ProjectTarget, { member, section, key }: ResourceKey): PlacedChange['nodes'] {
  const bundle = member.name;
  const label = members.length === 1 && members[0].name === bundle ? key : `${bundle}/${key}`;
  return UNIT_SECTIONS.filter((one) => one === section).map((one) => ({ kind: NOUNS[one], label, bundle }));
}

/** What changes in a target, each with the nodes of the flow that it is about. */
export function placedChanges(
  project: ProjectTarget,
  pairs: readonly BundlePair[],
  facts: ProjectFacts,
): PlacedChange[] {
  const scope = { only: project.name, all: true, allowances: new Allowances() };
  const { changes, successions, extents } = compareProject(pairs, facts, scope);
  const heirs = new Map(successions.map(({ from, to }) => [resourceId(from), to]));
  const graph = new LineageGraph(lineageOf(project));
  const hasSeveral = pairs.filter(({ isChosen }) => isChosen).length > 1;
  return changes.map((change) => {
    const { kind, danger, message, targets } = change;
    const { changed = [], reached = [] } = extents.get(change) ?? {};
    return {
      kind,
      danger,
      message: hasSeveral && targets.length ? `${targets.join(', ')}: ${message}` : message,
      nodes: [...changed, ...changed.flatMap((one) => heirs.get(resourceId(one)) ?? [])].flatMap((one) =>
        nodeAt(project, one),
      ),
      reached: reached.map((subject) => graph.spelt(nodeOf(subject))),
    };
  });
}

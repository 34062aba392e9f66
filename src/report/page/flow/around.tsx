// The part of the flow around one node, beside what follows from it.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { nodeId } from '../../../analysis/graph/graph';
import type { FlowNode } from '../../../analysis/overview/overview';
import { usePage } from '../context';
import { hrefWith } from '../route';
import { consequencesOf } from './consequences';
import { fold, summarize } from './fold';
import { NodePanel } from './node-panel';
import { isTidy, type Scene, sourcesOf, withinReach } from './scene';
import { MOST, Stage } from './stage';

/** Up to this many of the things that lead to the node are never hidden in a stack. */
const KEPT_SOURCES = 4;

/** The scene up to some links from the node. Without a `reach`, it is whole if that is easy to read. */
function drawnOf(whole: Scene, id: string, ids: readonly string[], given: number | undefined) {
  const sources = sourcesOf(whole, id);
  const kept = new Set([id, ...(sources.length > KEPT_SOURCES ? [] : sources)]);
  const reach = given ?? (isTidy(fold(whole, kept)) ? Infinity : 1);
  const near = withinReach(whole, [id, ...ids], reach);
  const isWhole = near.links.length === whole.links.length;
  return { scene: summarize(fold(near, kept), MOST.whole, kept), reach, isWhole };
}

export function Around({ node }: { node: FlowNode }): JSX.Element {
  const { target, route } = usePage();
  const [id, given] = [nodeId(node), Number(route.reach) >= 1 ? Number(route.reach) : undefined];
  const consequences = useMemo(() => consequencesOf(target.flow, node), [target, node]);
  const { scene, reach, isWhole } = useMemo(
    () => drawnOf(consequences.scene, id, node.subject?.ids ?? [], given),
    [consequences, given],
  );
  const controls = (given !== undefined || !isWhole) && (
    <p class="buttons reach">
      <span class="about">
        {isWhole
          ? 'All that is upstream and downstream'
          : reach > 1
            ? `Up to ${reach} arrows away`
            : 'Direct neighbours'}
      </span>
      {reach > 1 && <a href={hrefWith({ reach: `${Math.ceil(Math.min(reach, 1024) / 2)}` })}>Narrow</a>}
      {!isWhole && (
        <a key="widen" href={hrefWith({ reach: `${reach * 2}` })}>
          Widen
        </a>
      )}
    </p>
  );
  return (
    <Stage
      scene={scene}
      centre={id}
      controls={controls}
      panel={<NodePanel node={node} consequences={consequences} />}
    />
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { NodeLink } from '../links';
import { List } from '../lists';
import { Badges } from '../widgets';
import { byName, nounOf } from '../words';
import { nearestSpots, type Scene, type SceneSpot } from './scene';
import { SceneDiagram } from './scene-diagram';

/** No more boxes than this are drawn, of a whole flow and of a part that was asked for, nor more arrows of the first. */
export const MOST = { whole: 45, part: 70, links: 70 };

function StackPanel({ members, signs }: SceneSpot): JSX.Element {
  return (
    <aside class="card">
      <h1>{counted(members.length, nounOf(members[0].kind))}</h1>
      <p class="line">
        <Badges signs={signs} /> <span class="about">Choose one to see what is around it.</span>
      </p>
      <List name="stack" items={members.toSorted((a, b) => byName(a.label, b.label))} step={24}>
        {(node) => <NodeLink node={node} />}
      </List>
    </aside>
  );
}

interface StageProps {
  readonly scene: Scene;
  /** The id of the spot that has been chosen, or else of the one to draw around. */
  readonly centre?: string;
  /** What is said of a chosen spot. A stack that is chosen next takes its place. */
  readonly panel?: JSX.Element;
  /** What stands above the diagram. */
  readonly controls?: ComponentChildren;
}

/** As much of a scene as can be drawn. */
export function Stage({ scene, centre = scene.spots[0].id, panel, controls }: StageProps): JSX.Element {
  const { route } = usePage();
  const shown = useMemo(() => nearestSpots(scene, centre, MOST.part), [scene, centre]);
  const stack = shown.spots.find(({ id }) => id === route.fleet);
  const left = scene.spots.length - shown.spots.length;
  return (
    <div class={stack || panel ? 'split' : undefined}>
      {stack ? <StackPanel {...stack} /> : panel}
      <div>
        {controls}
        <SceneDiagram scene={shown} chosen={stack?.id ?? (panel || left ? centre : undefined)} />
        <p class="about">
          {scene.isLayered && 'This is a summary: what is equally far from the start of the flow is one stack. '}
          {left > 0 && `Only the nearest boxes are drawn, and ${counted(left, 'other')} lie beyond. `}
          An arrow starts or writes what it points at, and a dotted one only feeds it. Choose a box to see what is
          upstream of it, and what would stop with it.
        </p>
      </div>
    </div>
  );
}

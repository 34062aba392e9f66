import type { JSX } from 'preact';
import type { FlowNode } from '../../../analysis/overview/overview';
import { counted } from '../../../base/wording';
import { usePage } from '../context';
import { type Box, Diagram } from '../diagram';
import type { Arrow } from '../layout';
import { nodeHref } from '../links';
import { hrefWith } from '../route';
import { nounOf } from '../words';
import { type Scene, type SceneLink, type SceneSpot, spotKind } from './scene';

/** The shapes at an arrow's ends say this already. */
const UNSAID = ['writes', 'update', 'new file'];

/** A job's key, without the bundle that its caption has. */
const shortName = ({ label, bundle }: FlowNode): string =>
  label.startsWith(`${bundle}/`) ? label.slice(`${bundle}/`.length) : label;

/** The box of a spot. That of several lists them when it is chosen. */
function boxOf(spot: SceneSpot): Box {
  const { id, signs, members } = spot;
  const [first] = members;
  const [kind, name] = [spotKind(spot), shortName(first)];
  const caption = name === first.label ? nounOf(kind) : `${nounOf(kind)} · ${first.bundle}`;
  if (members.length === 1) return { id, kind, signs, caption, label: name, href: nodeHref(first) };
  const label = counted(members.length, nounOf(kind));
  return { id, kind, signs, caption: `such as ${first.label}`, label, isStack: true, href: hrefWith({ fleet: id }) };
}

function arrowOf({ from, to, label, paused, isLost }: SceneLink): Arrow {
  if (isLost) return { from, to, label: 'no longer', look: 'lost' };
  if (paused) return { from, to, label: 'paused', look: 'paused' };
  const look = label === 'reads' || label === 'overlaps' ? 'faint' : undefined;
  return { from, to, label: UNSAID.includes(label ?? '') ? undefined : label, look };
}

export function SceneDiagram({ scene, chosen }: { scene: Scene; chosen?: string }): JSX.Element {
  const title = `The flow of ${usePage().target.name}`;
  return <Diagram title={title} boxes={scene.spots.map(boxOf)} arrows={scene.links.map(arrowOf)} chosen={chosen} />;
}

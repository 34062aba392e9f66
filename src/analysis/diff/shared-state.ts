// A deploy deletes whatever its state has and its bundle lacks, so two deployments cannot have one state.
import { isDeepStrictEqual } from 'node:util';
import { asMap, getIn, groupByEach } from '../../base/json';
import { listed } from '../../base/wording';
import { conflictsBetween, departuresBetween, isUnplaced, workspaceOf } from '../project/deployment-place';
import type { ProjectMember } from '../project/project-target';
import type { Effect } from './effect';
import { resourcesOf, type Sides } from './sides';

/** A target of a bundle, with itself as it was. */
type Deployment = Pick<Sides, 'before' | 'after'>;

const stateOf = ({ bundle }: ProjectMember): string => String(workspaceOf(bundle).state_path);
const labelOf = ({ name, bundle }: ProjectMember): string => `${name}/${bundle.target.name}`;

/** Where the environment picks the workspace, it is taken to pick one for each name of a target. */
function sharesState(a: ProjectMember | undefined, b: ProjectMember | undefined): boolean {
  if (!a || !b || stateOf(a) !== stateOf(b) || stateOf(a).includes('${var.')) return false;
  const [one, other] = [a, b].map(({ bundle }) => workspaceOf(bundle));
  if (isUnplaced(one) || isUnplaced(other)) return a.bundle.target.name === b.bundle.target.name;
  return !conflictsBetween(one, other).length && !departuresBetween(one, other).length;
}

function effectOn({ before, after }: Deployment & { after: ProjectMember }, other: Deployment): Effect | undefined {
  if (sharesState(before, other.before)) return undefined;
  // Two that name no workspace and deploy the very same are a bundle and its copy.
  if (isUnplaced(workspaceOf(after.bundle)) && isDeepStrictEqual(after.bundle.resources, other.after?.bundle.resources))
    return undefined;
  if (other.after && sharesState(after, other.after))
    return {
      kind: 'deployment-shared',
      text: `the target gets the workspace and state path of ${labelOf(other.after)}, so each deploy replaces what the other made`,
    };
  if (!other.before || !sharesState(after, other.before)) return undefined;
  const lost = resourcesOf(other.before).filter(
    ({ section, key }) => !getIn(asMap(after.bundle.resources), [section, key]),
  );
  const keys = lost.map(({ key }) => key);
  const text = `the target takes over the state of ${labelOf(other.before)}, so its deploy deletes ${listed(keys, 'and', 3)}`;
  return lost.length ? { kind: 'deployment-shared', text } : undefined;
}

/** For each of some deployments that comes to another's state, what follows from that. */
export function sharedStates<T extends Deployment>(all: readonly T[]): Map<T, Effect> {
  const byState = groupByEach(all, ({ before, after }) =>
    [before, after].flatMap((side) => (side ? stateOf(side) : [])),
  );
  return new Map(
    all.flatMap((own) => {
      const { before, after } = own;
      if (!after || sharesState(before, after)) return [];
      const others = (byState.get(stateOf(after)) ?? []).filter((one) => one !== own);
      const effect = others.map((one) => effectOn({ before, after }, one)).find(Boolean);
      return effect ? [[own, effect] as const] : [];
    }),
  );
}

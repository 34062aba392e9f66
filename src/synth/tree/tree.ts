import { Construct, type IConstruct } from 'constructs';
import { groupBy } from '../../base/json';
import { type BundleNode, type DeclaredNode, isDeclared, KIND, ofKind, type TargetNode } from './nodes';
import { requireSameProtocol } from './protocol';

/** A construct tree, sorted for synthesis. */
export interface ConstructTree {
  readonly bundle: BundleNode;
  readonly constructs: readonly IConstruct[];
  /** Never empty: a bundle that declares none has `default`. */
  readonly targets: readonly TargetNode[];
  readonly declaresTargets: boolean;
  /** The tasks and triggers of each job, and the task of each loop. */
  readonly members: ReadonlyMap<IConstruct | undefined, readonly DeclaredNode[]>;
}

/** The target that the CLI makes up when a bundle has none. Its scope is a stand-in, to keep it out of the user's tree. */
function implicitTarget({ node, _origin }: BundleNode): TargetNode {
  const scope = Object.assign(new Construct(undefined as unknown as Construct, node.id), { [KIND]: 'bundle' });
  const fields = { [KIND]: 'target', name: 'default', previews: [], _props: {}, _origin };
  return Object.assign(new Construct(scope, fields.name), fields);
}

/** Sorts the constructs of a bundle. */
export function readTree(bundle: BundleNode): ConstructTree {
  const constructs = bundle.node.findAll();
  const declared = constructs.filter(isDeclared);
  for (const construct of declared) requireSameProtocol(construct);
  const targets = ofKind(declared, 'target');
  return {
    bundle,
    constructs,
    targets: targets.length ? targets : [implicitTarget(bundle)],
    declaresTargets: targets.length > 0,
    members: groupBy(declared, ({ _owner }) => _owner),
  };
}

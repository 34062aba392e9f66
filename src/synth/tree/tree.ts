import type { IConstruct } from 'constructs';
import { groupBy } from '../../base/json';
import type { Bundle } from '../../constructs/core/bundle';
import { type Declaration, kindOf, standInFor } from '../../constructs/core/declaration';
import type { PythonWheel } from '../../constructs/core/python-wheel';
import type { Resource } from '../../constructs/core/resource';
import { Target } from '../../constructs/core/target';
import type { Variable } from '../../constructs/core/variable';
import { requireSameProtocol } from './protocol';

/** A construct tree, sorted for synthesis. */
export interface Tree {
  readonly bundle: Bundle;
  readonly constructs: readonly IConstruct[];
  /** Never empty: a bundle that declares none has `default`. */
  readonly targets: readonly Target[];
  readonly declaresTargets: boolean;
  readonly variables: readonly Variable<unknown>[];
  readonly wheels: readonly PythonWheel[];
  readonly resources: readonly Resource[];
  /** The tasks and triggers of each job, and the task of each loop. */
  readonly members: ReadonlyMap<IConstruct | undefined, readonly Declaration[]>;
}

/** Stands in for the target that the CLI makes up when a bundle has none. */
function implicitTarget(bundle: Bundle): Target {
  return Object.assign(new Target(standInFor(bundle), 'default'), { _origin: bundle._origin });
}

/** Sorts the constructs of a bundle. */
export function readTree(bundle: Bundle): Tree {
  const constructs = bundle.node.findAll();
  const declarations = constructs.filter(kindOf) as Declaration[];
  for (const declaration of declarations) requireSameProtocol(declaration);
  const byKind = groupBy(declarations, kindOf);
  const targets = byKind.get('target') as Target[] | undefined;
  return {
    bundle,
    constructs,
    targets: targets ?? [implicitTarget(bundle)],
    declaresTargets: targets !== undefined,
    variables: (byKind.get('variable') ?? []) as Variable<unknown>[],
    wheels: (byKind.get('artifact') ?? []) as PythonWheel[],
    resources: (byKind.get('resource') ?? []) as Resource[],
    members: groupBy(declarations, (declaration) => declaration._owner),
  };
}

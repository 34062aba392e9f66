import type { IConstruct } from 'constructs';
import { InputError } from '../../base/errors';

/**
 * How the constructs of two installed copies of the library talk to each other: their internal members, and what they
 * keep under global symbols. Raise it whenever a copy with the present number would misread or ignore something.
 */
export const PROTOCOL = 5;

/** Throws if a construct was made by an installed copy of the library that this one cannot work with. */
export function requireSameProtocol(construct: IConstruct): void {
  if (Reflect.get(construct, '_protocol') === PROTOCOL) return;
  throw new InputError(
    `'${construct.node.path}' was made by another version of lakeflow-cdk, which cannot share a bundle with this one; install the same version everywhere (see npm ls lakeflow-cdk)`,
  );
}

import type { Construct } from 'constructs';
import { Declaration } from './declaration';

/**
 * A scope that adds nothing to keys, so that jobs can be regrouped without being recreated.
 *
 * Use it to give a set of jobs their own defaults or acknowledgements.
 */
export class Group extends Declaration {
  constructor(scope: Construct, id: string) {
    super(scope, id, 'group');
  }
}

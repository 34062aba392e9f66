import type { Construct } from 'constructs';
import type { Preview } from '../../model/bundle';
import type * as api from '../../schema/generated/api';
import type { TargetNode } from '../../synth/tree/nodes';
import { Declaration } from './declaration';

/**
 * The props of a {@link Target}.
 *
 * Sections that the bundle sets too are combined with the bundle's: maps merge, lists such as `permissions` are
 * added to, and `runAs` replaces.
 */
export interface TargetProps extends Omit<api.Target, 'mode' | 'default' | 'resources' | 'variables' | 'bundle'> {
  /**
   * `development` prefixes names and pauses triggers. `production` changes no value, and adds checks.
   *
   * @default - neither
   */
  readonly mode?: 'development' | 'production';

  /**
   * Whether the Databricks CLI uses this target when none is named.
   *
   * @default false
   */
  readonly default?: boolean;

  /**
   * The previews that an admin has turned on in this target's workspace.
   *
   * With `multiple-triggers`, every job is written with a `triggers` array.
   *
   * @default - none, so a job has one `schedule`, `trigger` or `continuous`
   */
  readonly previews?: readonly Preview[];

  /**
   * Whether file events are on for the storage that triggers watch, which lifts several limits.
   *
   * @default - not known, so going past those limits is a warning
   */
  readonly fileEvents?: boolean;

  /**
   * Settings of the `bundle` section that differ in this target, such as `deployment`.
   *
   * @default - the bundle's own
   */
  readonly bundle?: Omit<api.Bundle, 'name' | 'databricksCliVersion'>;
}

/** A place to deploy to, such as `dev` or `prod`. Its id is its name. A bundle without targets has one, `default`. */
export class Target extends Declaration {
  /** The name given to `databricks bundle deploy --target`. */
  readonly name: string;
  /** The deployment mode, if it has one. */
  readonly mode?: 'development' | 'production';
  /** The previews that its workspace has. */
  readonly previews: readonly Preview[];

  constructor(scope: Construct, id: string, props: TargetProps = {}) {
    super(scope, id, 'target', props);
    this.name = id;
    this.mode = props.mode;
    this.previews = [props.previews ?? []].flat();
    this satisfies TargetNode;
  }
}

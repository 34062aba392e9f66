import { CallSite, type Site } from '../../base/site';
import type { Value } from '../../base/value';
import type * as api from '../../schema/generated/api';
import type { ComputeChoice } from '../../synth/jobs/placement';
import { IMMUTABLE } from '../../synth/props/brands';
import { snapshot } from '../../synth/props/snapshot';

/**
 * Where a task runs. It is a plain value, so any number of jobs can share one; each job lists those that it uses.
 *
 * @see https://docs.databricks.com/api/workspace/jobs/create
 */
export class Compute {
  /** A cluster that the job starts for a run, and that its tasks share under `key`. */
  static jobCluster(key: string, spec: Value<api.ClusterSpec>): Compute {
    return new Compute('jobCluster', key, spec, Compute.jobCluster);
  }

  /**
   * Serverless compute, with the environment that the job lists under `key`.
   *
   * The PyPI packages, wheels, requirements files and JARs among its tasks' `libraries` are added to the environment.
   * One with `projectEnvironment` takes its version and its packages from that file, and can have no others.
   */
  static serverless(key: string, spec: Value<api.Environment>): Compute {
    return new Compute('serverless', key, spec, Compute.serverless);
  }

  /** An all-purpose cluster that already exists, or that this bundle defines (`cluster.field('id')`). */
  static existingCluster(id: Value<string>): Compute {
    return new Compute('existingCluster', id, undefined, Compute.existingCluster);
  }

  /** Which of the three it is. */
  readonly kind: 'jobCluster' | 'serverless' | 'existingCluster';

  /** @internal */
  readonly _key: Value<string>;
  /** @internal */
  readonly _spec: unknown;
  /** @internal */
  readonly _site: Site;

  private constructor(kind: Compute['kind'], key: Value<string>, spec: unknown, factory: object) {
    if (kind !== 'existingCluster' && (typeof key !== 'string' || typeof spec !== 'object')) {
      throw new Error(`Compute.${kind}() takes a key and a spec, as in Compute.${kind}('main', { ... })`);
    }
    this.kind = kind;
    this._key = key;
    this._spec = snapshot(spec);
    this._site = new CallSite(factory);
    this satisfies ComputeChoice;
  }
}
Object.defineProperty(Compute.prototype, IMMUTABLE, { value: true });

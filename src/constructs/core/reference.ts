import type { IConstruct } from 'constructs';
import type { NotLiteral, Reference } from '../../base/value';
import { snakeCase } from '../../schema/names';
import { ANY, childType, type Type } from '../../schema/types';
import { REFERENCE } from '../../synth/props/brands';
import { withoutTags } from '../../synth/props/bundle-tags';
import { isInSynthesis } from '../../synth/tree/guard';

/** A reference to the place `path`. With a `type`, the names of fields are converted from props to the bundle's own. */
export class PathReference<T> implements Reference<T> {
  declare readonly referenceTo: T;

  constructor(
    private readonly path: string,
    /** The bundle whose variable or resource this is. The path then has its tag. */
    private readonly bundle?: IConstruct,
    private readonly type?: Type,
  ) {}

  field<V, K extends keyof V & (string | number)>(
    this: { readonly referenceTo: V },
    name: K,
  ): Reference<Exclude<V[K], NotLiteral>>;
  field(name: string | number): Reference<unknown> {
    if (typeof name === 'number')
      return new PathReference(`${this.path}[${name}]`, this.bundle, this.type && childType(this.type, name));
    if (!this.type || this.type.kind === 'map')
      return new PathReference(`${this.path}.${name}`, this.bundle, this.type?.item);
    const field = this.type.kind === 'object' ? this.type.props.get(name) : undefined;
    return new PathReference(`${this.path}.${field?.name ?? snakeCase(name)}`, this.bundle, field?.type ?? ANY);
  }

  as<U>(): Reference<U> {
    return new PathReference(this.path, this.bundle, this.type);
  }

  toString(): string {
    // An adjustment may compare the text with what is in its job, which has no tags.
    return `\${${this.bundle && isInSynthesis(this.bundle) ? withoutTags(this.path) : this.path}}`;
  }

  toJSON(): string {
    return this.toString();
  }
}
Object.defineProperty(PathReference.prototype, REFERENCE, { value: true });

const to = <T = string>(path: string): Reference<T> => new PathReference(path);

/** References to what the Databricks CLI knows at deploy time: `${bundle.*}` and `${workspace.*}`. */
export const Ref = {
  /** The bundle being deployed. */
  bundle: {
    /** The bundle's name. */
    name: to('bundle.name'),
    /** The name of the target being deployed. */
    target: to('bundle.target'),
    /** The bundle's `uuid`. */
    uuid: to('bundle.uuid'),
    /** The checkout that is deployed from. */
    git: {
      /** The branch. */
      branch: to('bundle.git.branch'),
      /** The commit's hash. */
      commit: to('bundle.git.commit'),
      /** The URL of the remote `origin`. */
      originUrl: to('bundle.git.origin_url'),
    },
  },

  /** The workspace being deployed to. */
  workspace: {
    /** Its URL. */
    host: to('workspace.host'),
    /** The folder that holds the deployment. */
    rootPath: to('workspace.root_path'),
    /** The folder that the bundle's files are uploaded to. */
    filePath: to('workspace.file_path'),
    /** The folder that wheels and JARs are uploaded to. */
    artifactPath: to('workspace.artifact_path'),
    /** The folder for resources that live in the workspace tree. */
    resourcePath: to('workspace.resource_path'),
    /** The folder for the deployment's state. */
    statePath: to('workspace.state_path'),
    /** Whoever deploys. */
    currentUser: {
      /** The e-mail address, or a service principal's application id. */
      userName: to('workspace.current_user.userName'),
      /** The name up to the `@`, in lower case with underscores. */
      shortName: to('workspace.current_user.short_name'),
      /** The short name with dashes. */
      domainFriendlyName: to('workspace.current_user.domain_friendly_name'),
    },
  },

  /** Any other reference, by its path in the bundle: `Ref.to('resources.jobs.legacy.id')` for a job in included YAML. */
  to,
} as const;

/** A key of a bundle. */
export interface KeyInBundle {
  readonly bundle: string;
  readonly key: string;
}

/** A resource whose deployed self can be handed from its old key to its new one. */
export interface Rebound {
  readonly kind: 'renamed' | 'moved';
  /** The section of `resources`, such as `jobs`. */
  readonly type: string;
  readonly from: KeyInBundle;
  readonly to: KeyInBundle;
}

/** A commit that has to be checked out, since the CLI unbinds only a key that its configuration has. */
export interface Checkout {
  /** The root of the repository, from the working directory. */
  readonly repository: string;
  readonly commit: string;
}

/** Where the CLI finds a bundle. */
export interface BundleFolder {
  /** From the root of the checkout, or else from the working directory. */
  readonly folder: string;
  readonly checkout?: Checkout;
}

/** All that it takes to keep the renamed and moved resources of one target. */
export interface Rebinding {
  readonly target: string;
  readonly resources: readonly Rebound[];
  /** Where each bundle is on each side, by its name. */
  readonly earlier: ReadonlyMap<string, BundleFolder>;
  readonly later: ReadonlyMap<string, BundleFolder>;
  /** The arguments of each synth that has to run before the old keys are unbound. */
  readonly synthFirst: readonly (readonly string[])[];
  /** Those of a synth that has to wait until then, since it replaces the earlier side. */
  readonly synthBetween: readonly (readonly string[])[];
}

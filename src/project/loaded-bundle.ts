import type { Explained } from '../analysis/explain/stages';
import { NO_FILES } from '../base/files';
import type { Path } from '../base/json';
import { memoByText } from '../base/memo';
import type { Compiled } from '../constructs/core/compile';
import { render } from '../constructs/core/render';
import { ValidationError } from '../constructs/core/validation-error';
import { type BundleSource, bundleName, type ResolvedBundle, type ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { type Resolution, resolveTarget, targetNamed } from '../model/resolve/resolve';
import type { AppStages } from '../model/stages';
import type { AddedRule } from '../rules/added-rules';
import { CATALOGUE } from '../rules/catalogue';
import { type ValidateOptions, validate } from '../rules/engine';

/** The app that a bundle came from. */
export interface App {
  readonly file: string;
  readonly rules: readonly AddedRule[];
  readonly compiled: Compiled;
  /** Works the app out again, to see how a target arrives at what it has at a path. */
  readonly stages: (target: string, path: Path) => AppStages;
}

/** What {@link LoadedBundle.validate} checks. */
export interface CheckOptions extends ValidateOptions {
  /** The one target to check. Unset for all. */
  readonly target?: string;
}

/** A bundle from an app or from YAML. Each of its targets is resolved once, when it is first asked for. */
export class LoadedBundle {
  constructor(
    readonly source: BundleSource,
    /** Unset for YAML. */
    readonly app?: App,
    private readonly options: ResolveOptions = {},
    private readonly resolution = memoByText((name) => resolveTarget(source, name, options)),
  ) {}

  get name(): string | undefined {
    return bundleName(this.source);
  }

  /** The same bundle, as it is for this user and these values of variables. Its targets are resolved afresh. */
  withOptions(options: ResolveOptions): LoadedBundle {
    return new LoadedBundle(this.source, this.app, options);
  }

  /** The same bundle, with each target resolved in another way. */
  resolvedBy(resolve: (target: string) => Resolution): LoadedBundle {
    return new LoadedBundle(this.source, this.app, this.options, memoByText(resolve));
  }

  hasTarget(name: string | undefined): boolean {
    return this.source.targets.some((target) => target.name === name);
  }

  /** All targets, or the one with this name if there is one. */
  resolutions(only?: string): Resolution[] {
    return this.source.targets.filter(({ name }) => name === (only ?? name)).map(({ name }) => this.resolution(name));
  }

  /** What those targets deploy. */
  models(only?: string): ResolvedBundle[] {
    return this.resolutions(only).map(({ bundle }) => bundle);
  }

  /** What the target with this name deploys or, without a name, the default one. Throws if there is none. */
  model(name: string | undefined): ResolvedBundle {
    return this.resolution(targetNamed(this.source, name)).bundle;
  }

  /** What `explain` needs to say where the values at a path of a target come from. */
  explained(target: string, path: Path): Explained {
    const { source, options } = this;
    return { source, options, resolution: this.resolution(target), app: this.app?.stages(target, path) };
  }

  /** Everything that is wrong, by the built-in rules, those that are given and the app's own. */
  validate({ target, rules = [], ...options }: CheckOptions = {}): Diagnostic[] {
    return validate(this.source, this.resolutions(target), {
      rules: [...rules, ...(this.app?.rules ?? [])],
      ...options,
    });
  }

  /** The files that synth writes for an app, unless `diagnostics`, which are its findings, hold an error. */
  render(diagnostics: Diagnostic[]): Record<string, string> {
    return this.app ? render(this.app.compiled, diagnostics) : {};
  }

  /**
   * Throws {@link ValidationError} if a file or a construct was lost on the way to the model, which would then mislead.
   * That is what an early rule that cannot be acknowledged means. Otherwise it returns the other early findings.
   */
  requireWhole(): Diagnostic[] {
    const early = new Set<string>(this.source.findings.map(({ rule }) => rule));
    if (!early.size) return [];
    // Rules run only since they decide how grave a misspelling is. That needs no notebook, which git may lack.
    const diagnostics = validate({ ...this.source, files: NO_FILES }, this.resolutions()).filter(({ rule }) =>
      early.has(rule),
    );
    if (diagnostics.some(({ rule }) => CATALOGUE.get(rule)?.acknowledgeable === false))
      throw new ValidationError(diagnostics);
    return diagnostics;
  }
}

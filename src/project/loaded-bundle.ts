import type { Explanation } from '../analysis/explain/explain';
import { NO_FILES } from '../base/files';
import type { Path } from '../base/json';
import { memoByText } from '../base/memo';
import { type BundleSource, bundleName, type ResolvedBundle, type ResolveOptions } from '../model/bundle';
import type { Diagnostic } from '../model/diagnostics';
import { type Resolution, resolveTarget, targetNamed } from '../model/resolve/resolve';
import { CATALOGUE } from '../rules/catalogue';
import { type ValidateOptions, validate } from '../rules/engine/validate';
import { render } from '../synth/render';
import { ValidationError } from '../synth/validation-error';
import type { AppBundle, AppQuestions } from './apps/session';

/** The app that a bundle came from. */
export interface App extends AppBundle {
  readonly file: string;
  /** Where it runs, for what only its code can answer. */
  readonly process: AppQuestions;
}

/** What {@link LoadedBundle.validate} checks. */
export interface CheckOptions extends ValidateOptions {
  /** The one target to check. Unset for all. */
  readonly target?: string;
}

/** Whether a finding cannot be acknowledged. Of an early one, that means that something was lost. */
export const isFirm = ({ rule }: Diagnostic): boolean => CATALOGUE.get(rule)?.acknowledgeable === false;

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

  /** The file that the user keeps it in: its app, or else its root file. */
  get file(): string {
    return this.app?.file ?? this.source.rootFile;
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

  /** Where the values at a path of a target come from. */
  async explain(target: string, path: Path): Promise<Explanation[]> {
    const { source, options, app } = this;
    if (app) return app.process.explain({ root: source.root, targets: source.targets, target, path, options });
    const { explain }: typeof import('../analysis/explain/explain') = require('../analysis/explain/explain');
    return explain({ source, options, resolution: this.resolution(target) }, path);
  }

  /** Everything that is wrong, by the built-in rules and those that are given. */
  validate({ target, ...options }: CheckOptions = {}): Diagnostic[] {
    return validate(this.source, this.resolutions(target), options);
  }

  /** The files that synth writes for an app, unless `diagnostics`, which are its findings, hold an error. */
  render(diagnostics: Diagnostic[]): Record<string, string> {
    return this.app ? render(this.app.compiled, diagnostics) : {};
  }

  /** What came to light on the way to the model. */
  private earlyFindings(): Diagnostic[] {
    const early = new Set<string>(this.source.findings.map(({ rule }) => rule));
    if (!early.size) return [];
    // Rules run only since they decide how grave a misspelling is. That needs no notebook, which git may lack.
    return validate({ ...this.source, files: NO_FILES }, this.resolutions()).filter(({ rule }) => early.has(rule));
  }

  /** The first finding that says that a file or a construct was lost, so that the model would mislead. */
  gravestLoss(): Diagnostic | undefined {
    return this.earlyFindings().find(isFirm);
  }

  /** Throws {@link ValidationError} if there is such a finding. Otherwise it returns the other early findings. */
  requireWhole(): Diagnostic[] {
    const diagnostics = this.earlyFindings();
    if (diagnostics.some(isFirm)) throw new ValidationError(diagnostics);
    return diagnostics;
  }
}

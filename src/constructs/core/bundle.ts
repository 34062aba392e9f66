import { dirname, posix, resolve } from 'node:path';
import type { Construct, IConstruct } from 'constructs';
import { plainCopy } from '../../base/json';
import { CallSite, callingFile } from '../../base/site';
import { type ResolvedBundle, type ResolveOptions, withSource } from '../../model/bundle';
import { formatDiagnostics } from '../../model/diagnostic-text';
import type { Diagnostic } from '../../model/diagnostics';
import { resolveTarget, targetNamed } from '../../model/resolve/resolve';
import { unmarkable, unwritable } from '../../model/write/generated-files';
import { applyChanges } from '../../model/write/output';
import { plannedChanges, requireUnforced } from '../../model/write/plan';
import { RuleSet } from '../../rules/engine/added-rules';
import type { Rule } from '../../rules/rule';
import type * as api from '../../schema/generated/api';
import { compile } from '../../synth/compile';
import { withoutTags } from '../../synth/props/bundle-tags';
import { check, render } from '../../synth/render';
import { type BundleNode, enclosing, isKind } from '../../synth/tree/nodes';
import { handOver } from './hand-over';
import { Overridable } from './overridable';
import { Target } from './target';

/** The props of a {@link Bundle}: the top-level sections of `databricks.yml`, and the fields of its `bundle` section. */
export interface BundleProps
  extends Omit<api.Root, 'bundle' | 'environments' | 'resources' | 'targets' | 'variables'>,
    Omit<api.Bundle, 'name'> {
  /**
   * The bundle's root: where `databricks.yml` is written, and what local paths are relative to.
   *
   * @default - the working directory, which is the app's own folder when the `lakeflow-cdk` command runs it
   */
  readonly outdir?: string;

  /**
   * A file that holds the output of your own `databricks bundle schema`, from the bundle's root. What is written is
   * checked against it, so an escape hatch can use what is newer than this library. `--schema` wins over it.
   *
   * @default - the schema that this library was generated from
   */
  readonly schema?: string;
}

/** The options of {@link Bundle.synth}. */
export interface SynthOptions {
  /**
   * Replaces files that this app did not generate, and removes generated files that nothing lists.
   *
   * @default false
   */
  readonly force?: boolean;
}

/** A folder such as `node_modules/.cache` is no package. */
const isInPackage = (path: string): boolean => /[\\/]node_modules[\\/][^.]/.test(path);

/** The root of a construct tree, which becomes one `databricks.yml`. */
export class Bundle extends Overridable {
  /** The bundle that a construct is in. Throws if it is in none. */
  static of(construct: IConstruct): Bundle {
    const bundle = enclosing<Bundle>(construct, (found) => isKind(found, 'bundle'));
    if (!bundle) throw new Error(`'${construct.node.path}' is not inside a Bundle`);
    return bundle;
  }

  /** The bundle's name. */
  readonly name: string;
  /** The bundle's root folder, as an absolute path. */
  readonly outdir: string;

  /** @internal */
  readonly _acknowledgements: BundleNode['_acknowledgements'] = [];
  /** @internal */
  readonly _rules = new RuleSet();
  /** @internal */
  readonly _files: BundleNode['_files'] = new Map();
  /** @internal Set for a bundle that only tests a construct. */
  _seesNoFiles = false;

  constructor(name: string, props: BundleProps = {}) {
    super(undefined as unknown as Construct, name, 'bundle', props);
    this.name = name;
    this.outdir = resolve(props.outdir ?? '.');
    if (isInPackage(this.outdir) && !isInPackage(process.cwd()))
      throw new Error(
        '`outdir` is inside a package in node_modules; call fromThisFile() in the app, and pass the package its result',
      );
  }

  /** @internal Its scope is a stand-in, to keep it out of the user's tree. */
  _defaultTarget(): Target {
    return Object.assign(new Target(new Bundle(this.name), 'default'), { _origin: this._origin });
  }

  /** Adds a team's own rules, or a pack such as `reliabilityRules`. Adding the same object again does nothing, and another rule with its id throws. */
  addRules(...rules: readonly (Rule | readonly Rule[])[]): void {
    for (const rule of rules.flat()) {
      const refusal = this._rules.add(rule);
      if (refusal) throw new Error(refusal);
    }
  }

  /**
   * Generates a file beside `databricks.yml`, marked, checked and cleaned up in the same way.
   *
   * Adding the same text again does nothing, so a construct can call this each time it is used.
   *
   * @param path - From the bundle's root. It has to carry the marker: `.py`, `.ipynb`, `.sql`, `.scala`, `.r`, `.sh`,
   * `.toml`, `.txt`, `.yml` or `.yaml`.
   * @param text - The content, without the marker.
   */
  addFile(path: string, text: string): void {
    const problem = unwritable(path) ?? unmarkable(path, text);
    if (problem) throw new Error(`the generated file '${path}' ${problem}`);
    const key = posix.normalize(withoutTags(path));
    const first = this._files.get(key);
    if (!first) this._files.set(key, { text, site: new CallSite(this.addFile) });
    else if (withoutTags(first.text) !== withoutTags(text))
      throw new Error(`the file '${key}' was already added with other content`);
  }

  /** Everything that is wrong in any target. Findings never throw. */
  validate(): Diagnostic[] {
    return check(this, this._rules).diagnostics;
  }

  /**
   * The text of each generated file by its path from the root. Throws {@link ValidationError} if there are errors.
   *
   * It is what synth writes, except that the marker names no app, so a snapshot is the same wherever it is taken.
   */
  render(): Record<string, string> {
    const { compiled, diagnostics } = check(this, this._rules);
    return render(compiled, diagnostics);
  }

  /**
   * Renders, prints warnings and writes. With errors it throws {@link ValidationError} and writes nothing.
   *
   * The generated files name the file that calls this as their app. When the `lakeflow-cdk` command runs the app, this
   * only hands the bundle over.
   */
  synth(options: SynthOptions = {}): void {
    if (this._seesNoFiles) throw new Error('a bundle from Testing.bundle() cannot be written; use render()');
    const caller = new CallSite(this.synth).file;
    if (handOver(this, caller)) return;
    const { compiled, diagnostics } = check(this, this._rules);
    const files = render(compiled, diagnostics);
    if (diagnostics.length) console.warn(formatDiagnostics(diagnostics));
    const changes = plannedChanges([{ app: caller, source: compiled.source, files }]);
    if (!options.force) requireUnforced(changes);
    applyChanges(changes);
  }

  /**
   * What one target would deploy, whether or not it is valid, as a copy that is yours to change. A bundle without
   * targets has one, `default`.
   */
  resolve(target: Target | string, options: ResolveOptions = {}): ResolvedBundle {
    const { source } = compile(this);
    const name = targetNamed(source, typeof target === 'string' ? target : target?.name);
    return withSource(plainCopy(resolveTarget(source, name, options).bundle), source);
  }
}

/**
 * A path from the file that calls this, made absolute. It works alike in CommonJS, ES modules and installed packages.
 *
 * @example
 * new Bundle('sales', { outdir: fromThisFile('..') });
 */
export function fromThisFile(path: string): string {
  return resolve(dirname(callingFile(fromThisFile, 'fromThisFile()')), path);
}

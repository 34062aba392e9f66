import { posix, resolve } from 'node:path';
import type { Construct } from 'constructs';
import { disk, pathFrom } from '../../base/files';
import type { Value } from '../../base/value';
import { fromRoot } from '../../model/files/paths';
import { readWheelProject } from '../../rules/packages/wheel-project';
import { bundleOf, type WheelNode } from '../../synth/tree/nodes';
import { keyOf } from './declaration';
import { Overridable } from './overridable';

/** The props of a {@link PythonWheel}. */
export interface PythonWheelProps {
  /** The folder with the `pyproject.toml` or `setup.py`: from the bundle's root, or absolute, as `fromThisFile()` is. */
  readonly path: string;

  /**
   * The command that the Databricks CLI runs in that folder at deploy. It has to leave the wheel in `dist`.
   *
   * @default - `uv build --wheel`, with `--out-dir dist` inside a uv workspace
   */
  readonly build?: Value<string>;

  /**
   * The name that a `PythonWheelTask` calls the package by.
   *
   * @default - the project's name, with `_` for `-`
   */
  readonly packageName?: string;

  /**
   * Gives each deploy a new version. Without it, a cluster that keeps running keeps the code that it got first.
   *
   * @default - the target's `artifactsDynamicVersion` preset, and otherwise off
   */
  readonly dynamicVersion?: Value<boolean>;

  /**
   * The key under `artifacts`.
   *
   * @default - the ids below the bundle, joined by `_`
   */
  readonly key?: string;
}

/**
 * A Python project that the Databricks CLI builds and uploads. Give it to a `PythonWheelTask` as `wheel`, or list it in
 * any task's `libraries`. Equal declarations of one project are built once.
 *
 * @example
 * const wheel = new PythonWheel(bundle, 'shop', { path: './python' });
 * new PythonWheelTask(job, 'load', { wheel, entryPoint: 'load' });
 *
 * @see https://docs.databricks.com/dev-tools/bundles/python-wheel.html
 */
export class PythonWheel extends Overridable {
  /** The key under `artifacts`. */
  readonly key: string;

  /** The built wheel as a local path, for where only text will do, such as a pipeline's `dependencies`. */
  readonly whl: string;

  /** @internal */
  readonly _folder: string;
  /** @internal */
  readonly _project: WheelNode['_project'];

  constructor(scope: Construct, id: string, props: PythonWheelProps) {
    if (typeof props?.path !== 'string' || props.path.includes('${'))
      throw new Error("a PythonWheel needs the folder of its project as plain text, as in { path: './python' }");
    super(scope, id, 'artifact', props);
    this.key = keyOf(this, props.key);
    const { outdir } = bundleOf(this);
    const folder = resolve(outdir, props.path);
    this._folder = fromRoot(pathFrom(outdir, folder), '');
    this._project = readWheelProject(disk, folder);
    this.whl = fromRoot(posix.join(this._folder, 'dist/*.whl'), '');
    this satisfies WheelNode;
  }

  /** The same as `whl`, so that a wheel works in a template string. */
  override toString(): string {
    return this.whl;
  }
}
